"""Lays out an assignment's notebook, and writes it."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from zlib import crc32

from nbformat import NotebookNode, v4

from puzzlelib.classroom.assigning.answers import call_for, standing_alone
from puzzlelib.classroom.handout import FORMAT, KERNEL, create
from puzzlelib.classroom.homework import Homework
from puzzlelib.running.learner import name_of, plain, with_helpers
from puzzlelib.running.shelter import sheltered
from puzzlelib.textfiles import read_text
from puzzlelib.tutor.exercises import Exercise
from puzzlelib.tutor.listing import Listing
from puzzlelib.wording import ENGLISH, current_language, listed, say, say_counted

MAX_BYTES = 10_000_000
IMPORTS = (
    "from puzzlelib import check, replay, show, show_hint\nfrom puzzlelib.tutor.given import given"
)


def assign(homework: Homework, folder: Path) -> list[str]:
    """Write the notebook, and return what the teacher should know about it."""
    with sheltered(seed=0):
        notebook, notes = _notebook(homework)
    content = (v4.writes(notebook) + "\n").encode()
    if len(content) > MAX_BYTES:
        text = say(
            "The notebook would pass the limit of {limit:,} bytes. Make the largest cases hidden.",
            limit=MAX_BYTES,
        )
        raise ValueError(text)
    if folder.exists() and not folder.is_dir():
        raise ValueError(say("{folder} is a file, not a folder.", folder=folder))
    path = folder / f"{homework.path.stem}.ipynb"
    if _is_untouched(path):
        path.unlink()
    if not create(path, content):
        text = say(
            "{path} is already there, and may hold someone's work. Delete or rename it first.",
            path=path,
        )
        raise ValueError(text)
    if folder.resolve() in homework.path.resolve().parents:
        notes.append(say("Hand out the notebook alone: that folder holds your solutions too."))
    return [say("The notebook to hand out is {path}.", path=path), *notes]


def _notebook(homework: Homework) -> tuple[NotebookNode, list[str]]:
    exercises = list(homework.exercises.values())
    helpers = _supplies(exercises)
    parts = {
        part.__qualname__.split(".")[0] for it in exercises for part in with_helpers(it.solution)
    }
    secret = (parts - {"<lambda>"}) - helpers.definitions.keys()
    calls, notes = [], []
    for exercise in exercises:
        code, rule = call_for(exercise, secret)
        calls.append(code)
        notes += [_on_accept(exercise.name, rule.code)] if rule else []
    comment = say("Run this cell first. It holds the examples that `check` tries.")
    if (language := current_language()) != ENGLISH:
        calls.insert(0, f'from puzzlelib import set_language\n\nset_language("{language}")')
    setup = v4.new_code_cell("\n\n".join([f"# {comment}\n{IMPORTS}", *calls]))
    setup.metadata["jupyter"] = {"source_hidden": True}
    cells = [v4.new_markdown_cell(_introduction(homework)), v4.new_markdown_cell(_manual()), setup]
    if helpers.text():
        heading = say("The exercises use what this cell defines. Run it too.")
        code = "\n".join(map(standing_alone, helpers.text().split("\n")))
        cells += [v4.new_markdown_cell(heading), v4.new_code_cell(code)]
    if helpers.definitions:
        names = listed((f"`{name}`" for name in helpers.definitions), most=99)
        notes.append(
            say("Starters or descriptions use these, so students see them: {names}.", names=names)
        )
    for number, exercise in enumerate(exercises, start=1):
        cells += _cells_of(number, exercise)
    label = {"assignment": homework.path.stem, "format": FORMAT, "digest": _digest(cells)}
    metadata = {"kernelspec": KERNEL, "language_info": {"name": "python"}, "puzzlelib": label}
    return v4.new_notebook(cells=cells, metadata=metadata), notes


def _digest(cells: Sequence[Any]) -> int:
    return crc32(json.dumps(["".join(cell["source"]) for cell in cells]).encode())


def _is_untouched(path: Path) -> bool:
    """Whether `assign` wrote this file, and no cell of it has been edited since."""
    try:
        notebook = json.loads(read_text(path, MAX_BYTES))
        return bool(notebook["metadata"]["puzzlelib"]["digest"] == _digest(notebook["cells"]))
    except (OSError, ValueError, LookupError, TypeError):
        return False


def _supplies(exercises: list[Exercise]) -> Listing:
    """What the starters use, and the constants that a description names.

    Where a starter calls another exercise, it gets the student's own answer to that.
    """
    starters = [it.starter for it in exercises if it.starter]
    listing = Listing(leave_out={it.name for it in exercises})
    for starter in starters:
        listing.add(name_of(starter), plain(starter))
    for starter in starters:
        listing.definitions.pop(name_of(starter), None)
    for exercise in exercises:
        scope = plain(exercise.solution).__globals__
        for word in re.findall(r"\b[A-Z][A-Z\d_]+\b", exercise.solution.__doc__ or "", re.ASCII):
            if word in scope and not callable(scope[word]):
                listing.add_value(word, scope[word], "")
    for exercise in exercises:
        head = rf"^def {exercise.name}\("
        for name, text in listing.definitions.items():
            if re.search(head, text, re.MULTILINE):
                text = say(
                    "A starter uses `{alias}`, which is the solution to `{name}`.",
                    alias=name,
                    name=exercise.name,
                )
                raise ValueError(text)
    return listing


def _on_accept(name: str, code: str) -> str:
    if code:
        text = say("Students can read the `accept` of `{name}`, in this form:", name=name)
        return "\n    ".join([text, *code.splitlines()])
    return say(
        "The `accept` of `{name}` stays with you, since it could not be parted from a solution, "
        "a hidden case or the rest of your file. For an answer other than your solution's, "
        "the notebook says that marking will decide.",
        name=name,
    )


def _introduction(homework: Homework) -> str:
    first, _, rest = homework.introduction.partition("\n")
    is_title = homework.title in first
    return f"# {homework.title}\n\n{(rest if is_title else homework.introduction).strip()}".strip()


def _manual() -> str:
    return say(
        "## How to work\n\n"
        "Click a cell of code and press **Shift+Enter** to run it. Begin with the folded one below."
        " Then, for each exercise, write the function, run its cell, and run the `check` after it."
        "\n\n`check` tries the examples. Marking may try further cases, so do all that the "
        "description asks. Keep the functions' names, **save**, and hand in this file."
    )


def _cells_of(number: int, exercise: Exercise) -> list[NotebookNode]:
    heading = say_counted(
        "## {number}. `{name}` ({count:g} point)",
        "## {number}. `{name}` ({count:g} points)",
        exercise.points,
        number=number,
        name=exercise.name,
    )
    if exercise.is_fill_in:
        heading += "\n\n" + say("Replace each `...` with your code.")
    elif exercise.starter:
        heading += "\n\n" + say("Change this code until it does what its description says.")
    stuck = say("Stuck? Remove the # from the next line.")
    check = f'# {stuck}\n# show_hint("{exercise.name}")\ncheck({exercise.name})'
    return [v4.new_markdown_cell(heading), *map(v4.new_code_cell, [exercise.stub_source(), check])]
