"""Copies the lessons to a folder, without their outputs. It never overwrites a file."""

import json
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from puzzlelib.textfiles import read_text

FORMAT = 1  # of a notebook's metadata
EDITION = 2  # of the notebooks. It goes up when a lesson gains or loses an exercise.
MAX_BYTES = 50_000_000  # of a notebook
DEFAULT_FOLDER = "my-lessons"
KERNEL = {"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}

_PACKAGE = Path(__file__).parent.parent
# A wheel holds the lessons inside the package; a checkout holds them beside it.
NOTEBOOKS = (_PACKAGE if (_PACKAGE / "notebooks").is_dir() else _PACKAGE.parent) / "notebooks"


def lessons() -> list[Path]:
    return sorted(NOTEBOOKS.glob("[0-9][0-9]_*.ipynb"))


def practice() -> list[Path]:
    return sorted(NOTEBOOKS.glob("practice/[0-9][0-9]_*.ipynb"))


def learners_folder(given: Path | None) -> Path:
    """Someone who is already inside their lessons means those, and not a new folder in them."""
    if given and (given != Path(DEFAULT_FOLDER) or given.exists()):
        return given
    here = Path.cwd()
    for folder in (here, *here.parents):
        if folder.name == DEFAULT_FOLDER:
            return folder
    if not given and not Path(DEFAULT_FOLDER).exists():
        folder = here.parent if here.name == "practice" else here
        if folder != NOTEBOOKS.resolve() and any((folder / it.name).exists() for it in lessons()):
            return folder
    return Path(DEFAULT_FOLDER)


def edition_of(notebook: Any) -> int:
    """The lessons of the first edition do not say so."""
    try:
        edition = notebook["metadata"]["puzzlelib"].get("edition", 1)
    except (AttributeError, KeyError, TypeError):
        return 1
    return edition if type(edition) is int else 1


def outdated(folder: Path) -> list[str]:
    """The lessons in the folder that are from an earlier edition."""
    names = []
    for path in lessons():
        with suppress(OSError, ValueError, RecursionError):  # It is missing, or is no notebook.
            theirs = json.loads(read_text(folder / path.name, MAX_BYTES))
            names += [path.name] * (edition_of(theirs) < EDITION)
    return names


def copy_lessons(folder: Path, chosen: Sequence[str], solved: bool) -> tuple[int, int]:
    """Copy the chosen lessons with their practice, or all.

    Returns how many notebooks were added, and how many were there.
    """
    paths = list(dict.fromkeys(it for word in chosen for it in _with_practice(_find(word))))
    paths = paths or lessons() + practice()
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file, not a folder.")
    added = 0
    for path in paths:
        text = json.dumps(fresh_copy(path, solved), indent=1, ensure_ascii=False) + "\n"
        added += create(folder / path.relative_to(NOTEBOOKS), text.encode())
        for linked in re.findall(r"pictures/\w+\.png|glossary\.md", text):
            create(folder / linked, (NOTEBOOKS / linked).read_bytes())
    return added, len(paths) - added


def fresh_copy(path: Path, solved: bool) -> Any:
    """The lesson as JSON, as if it had never been run."""
    notebook = json.loads(path.read_text(encoding="utf-8"))
    solutions = _solutions() if solved else {}
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            source = "".join(cell["source"])
            lines = solutions.get(source, source).splitlines(keepends=True)
            cell.update(source=lines, outputs=[], execution_count=None)
    return notebook


def _solutions() -> dict[str, str]:
    from puzzlelib.course import EXERCISES  # Only solved copies need it.

    return {exercise.stub_source(): exercise.solution_source() for exercise in EXERCISES.values()}


def _with_practice(path: Path) -> list[Path]:
    text = path.read_text(encoding="utf-8")
    return [path, *(it for it in practice() if f"practice/{it.name}" in text)]


def _find(wanted: str) -> Path:
    for path in lessons() + practice():
        number, _, title = path.stem.partition("_")
        if wanted in (path.name, path.stem, title) or wanted.zfill(2) == number:
            return path
    names = ", ".join(path.stem for path in lessons())
    raise ValueError(f"There is no lesson {wanted!r}. Give a number or one of: {names}.")


def create(path: Path, content: bytes) -> bool:
    """Write a new file, unless one is there. A failed write leaves none, so a rerun fixes it."""
    if os.path.lexists(path):
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    file = path.open("xb")
    try:
        with file:
            file.write(content)
    except BaseException:
        path.unlink()
        raise
    return True
