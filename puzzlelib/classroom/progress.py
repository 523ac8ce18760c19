"""`puzzlelib progress`: which of a learner's exercises pass, as the notebooks are saved."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from puzzlelib.classroom.handins.files import files_in
from puzzlelib.classroom.handins.senders import HandIn, Sender
from puzzlelib.classroom.handins.sorting import sort
from puzzlelib.classroom.marking.marks import ERROR, NOT_YET, PASSED, Job, Mark
from puzzlelib.classroom.results.outputs import printable
from puzzlelib.wording import say, say_counted


def notebooks_in(folder: Path) -> dict[str, Job]:
    """By their paths within the folder."""
    hand_ins = [HandIn(file, Sender(), file.parts) for file in files_in(folder, None)]
    jobs = {it.hand_in.file.label: it.job for it in sort(hand_ins, scripts=False) if it.job}
    if not jobs:
        raise ValueError(say("There are no notebooks in {path}.", path=folder))
    return jobs


def lines_of(results: Iterable[tuple[str, list[Mark]]]) -> Iterator[str]:
    """An exercise counts once, however many copies of its notebook there are."""
    passes: dict[str, bool] = {}
    for label, marks in results:
        yield printable(label)
        for mark in marks:
            if mark.is_blank:
                yield "  " + say("It holds none of the course's exercises.")
                continue
            why = printable(mark.message) if mark.outcome in (NOT_YET, ERROR) else ""
            yield f"  {mark.outcome:14} {mark.exercise:18} {why}".rstrip()
            if mark.exercise:
                passes[mark.exercise] = passes.get(mark.exercise) or mark.outcome == PASSED
    yield say_counted(
        "{passed} of {count} exercise passed.",
        "{passed} of {count} exercises passed.",
        len(passes),
        passed=sum(passes.values()),
    )
