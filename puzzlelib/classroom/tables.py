"""Presents marks: as a CSV file, as the class's commonest mistakes, and as a learner's progress."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import count, groupby
from pathlib import Path

from puzzlelib.classroom.marking import Row
from puzzlelib.wording import plural

MISTAKES_SHOWN = 10


def write_csv(rows: Iterable[Row], path: Path) -> Iterator[Row]:
    """Write each row at once, and pass it on. An earlier file is kept under another name."""
    if path.suffix.lower() == ".ipynb":
        raise ValueError(f"{path} is a notebook's name. Give the marks one that ends in .csv.")
    if path.is_file():
        names = (path.with_name(f"{path.name}.{number}.bak") for number in count(1))
        path.rename(next(name for name in names if not name.exists()))
    # The byte-order mark tells a spreadsheet that the file is UTF-8.
    with path.open("w", encoding="utf-8-sig", errors="backslashreplace", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerow(Row._fields)
        for row in rows:
            writer.writerow(map(_as_text, row))
            file.flush()
            yield row


def _as_text(field: str) -> str:
    """An apostrophe keeps a spreadsheet from running the field as a formula."""
    field = _printable(field)
    return f"'{field}" if field.lstrip().startswith(("=", "+", "-", "@")) else field


def _printable(text: str) -> str:
    """The text on one line, without the control codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def summary_text(rows: Iterable[Row]) -> str:
    outcomes: Counter[str] = Counter()
    mistakes: Counter[tuple[str, str]] = Counter()
    for row in rows:
        outcomes[row.outcome] += 1
        if row.mistake:
            mistakes[row.exercise, row.mistake] += 1
    lines = [", ".join(f"{number} {outcome}" for outcome, number in outcomes.most_common()) + "."]
    lines.append("The commonest mistakes:" if mistakes else "No mistake was diagnosed.")
    for (exercise, mistake), number in mistakes.most_common(MISTAKES_SHOWN):
        lines.append(f"{number:5}  {exercise}: {mistake}")
    return "\n".join(lines)


def progress_text(rows: list[Row]) -> str:
    lines = []
    for file, marks in groupby(rows, key=lambda row: row.file):
        lines.append(_printable(file))
        for row in marks:
            why = _printable(row.message) if row.outcome in ("not yet", "error") else ""
            lines.append(f"  {row.outcome:14} {row.exercise:18} {why}".rstrip())
    passed = sum(row.outcome == "passed" for row in rows)
    total = plural(sum(bool(row.exercise) for row in rows), "exercise")
    return "\n".join([*lines, f"{passed} of {total} passed."])
