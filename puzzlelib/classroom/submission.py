"""Reads a submitted notebook: its lesson, and the code that marking has to run."""

import ast
import json
import re
import warnings
from pathlib import Path
from typing import Any, NamedTuple

from IPython.core.inputtransformer2 import TransformerManager

import puzzlelib
from puzzlelib import boards
from puzzlelib.classroom.handout import EDITION, MAX_BYTES, edition_of
from puzzlelib.course import LESSONS, names_in
from puzzlelib.textfiles import read_text

FORMAT = 1

# A statement that only calls one of these shows something, and defines nothing.
_SHOWING = {*puzzlelib.__all__, *boards.__all__}
_DEFINING = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
_HARMLESS_CALLS = {"set", "list", "dict", "tuple", "range", "frozenset", "len"}


class Cell(NamedTuple):
    number: int  # counting all the notebook's cells from 1
    source: str
    code: str = ""  # what is worth running
    definitions: str = ""  # what can still be run if the rest fails
    flaw: str = ""  # why it cannot be run at all

    def defines(self, name: str) -> bool:
        return bool(re.search(rf"^\s*def\s+{name}\b", self.source, re.MULTILINE))


class Submission(NamedTuple):
    lesson: str
    names: list[str]  # of its exercises
    cells: list[Cell]
    inferred: bool


def read_submission(path: Path) -> Submission:
    """Raises ValueError, with a reason for the teacher, if the file cannot be marked."""
    try:
        notebook = json.loads(read_text(path, MAX_BYTES))
        sources = [
            (number, "".join(cell["source"]))
            for number, cell in enumerate(notebook["cells"], start=1)
            if cell["cell_type"] == "code"
        ]
    except OSError as error:
        raise ValueError(f"The file cannot be read: {error.strerror}.") from None
    except json.JSONDecodeError as error:
        raise ValueError(f"This is not a notebook: line {error.lineno} is not JSON.") from None
    except (KeyError, TypeError, RecursionError):
        raise ValueError("This is not a notebook: it has no list of cells.") from None
    cells = [_prepare(number, source) for number, source in sources]
    if lesson := _named_lesson(notebook):
        return Submission(lesson, names_in(lesson, edition_of(notebook)), cells, inferred=False)
    lesson, edition = _likeliest_lesson(cells)
    return Submission(lesson, names_in(lesson, edition), cells, inferred=True)


def _named_lesson(notebook: Any) -> str:
    try:
        label = notebook["metadata"]["puzzlelib"]
        if label.get("format", FORMAT) > FORMAT or edition_of(notebook) > EDITION:
            raise ValueError("This notebook is from a later release. Upgrade puzzlelib to mark it.")
        return str(label["lesson"]) if label["lesson"] in LESSONS else ""
    except (AttributeError, KeyError, TypeError):
        return ""


def _likeliest_lesson(cells: list[Cell]) -> tuple[str, int]:
    """The lesson and its edition."""

    def defined(candidate: tuple[str, int]) -> int:
        return sum(any(cell.defines(name) for cell in cells) for name in names_in(*candidate))

    # Later lessons reuse earlier functions, and a tie never goes to practice or to a new edition.
    order = sorted(LESSONS, key=lambda name: (not name.endswith("_practice"), name), reverse=True)
    lesson = max(((name, edition) for name in order for edition in (1, EDITION)), key=defined)
    if not defined(lesson):
        raise ValueError("This notebook names no lesson, and defines none of the exercises.")
    return lesson


def _prepare(number: int, source: str) -> Cell:
    try:
        with warnings.catch_warnings(action="ignore"):
            body = ast.parse(TransformerManager().transform_cell(source)).body
        code = [ast.unparse(node) for node in body if not _only_shows(node)]
        definitions = [ast.unparse(node) for node in body if _only_defines(node)]
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        where = f" in line {error.lineno}: {error.msg}" if isinstance(error, SyntaxError) else ""
        return Cell(number, source, flaw=f"has a syntax error{where}")
    return Cell(number, source, "\n".join(code), "\n".join(definitions))


def _called(node: ast.AST) -> str:
    return node.func.id if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) else ""


def _only_shows(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assert):
        return _called(node.test) in _SHOWING
    return isinstance(node, ast.Expr) and _called(node.value) in _SHOWING


def _only_defines(node: ast.stmt) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        calls = [inner for inner in ast.walk(node) if isinstance(inner, ast.Call)]
        return all(_called(call) in _HARMLESS_CALLS for call in calls)
    return isinstance(node, _DEFINING)
