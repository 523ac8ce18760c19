"""Loads a teacher's file of exercises, and makes sure that it can be marked by."""

import random
import sys
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from inspect import cleandoc
from pathlib import Path
from types import ModuleType
from typing import NamedTuple

from puzzlelib.running.failures import error_text
from puzzlelib.running.learner import is_learners
from puzzlelib.running.shelter import sheltered
from puzzlelib.textfiles import read_text
from puzzlelib.tutor.cases import FaultyExercise, arguments, large_cases, small_cases
from puzzlelib.tutor.checking import assess
from puzzlelib.tutor.exercises import Exercise, collected
from puzzlelib.tutor.source import remember
from puzzlelib.wording import paragraph, say

MAX_BYTES = 10_000_000
MODULE = "teachers_homework"


class Homework(NamedTuple):
    path: Path
    introduction: str  # the file's docstring
    exercises: dict[str, Exercise]

    @property
    def title(self) -> str:
        first = self.introduction.partition("\n")[0]
        return (
            first.lstrip("# ").removesuffix(".").removesuffix("。")
            if 0 < len(first) <= 80
            else self.path.stem
        )


def load(path: Path) -> Homework:
    """Run the file. It may not be the only time, so whatever it draws by lot comes out the same."""
    if path.suffix.lower() == ".ipynb":
        raise ValueError(say("{path} is a notebook. Give the .py file of exercises.", path=path))
    text, file = read_text(path, MAX_BYTES), str(path.resolve())
    remember(file, text)
    sys.modules[MODULE] = module = ModuleType(MODULE)
    module.__file__ = file
    with collected() as found, _beside(Path(file).parent):
        random.seed(0)
        try:
            exec(compile(text, file, "exec"), vars(module))
        except (Exception, SystemExit) as error:
            raise ValueError(_stopped(path, file, error)) from None
    if not found:
        raise ValueError(say("{path} has no function with `@exercise` above it.", path=path))
    return Homework(path, cleandoc(module.__doc__ or ""), {it.name: it for it in found})


@contextmanager
def _beside(folder: Path) -> Iterator[None]:
    """The file may import its neighbors. A student's `helpers` must not turn out to be those."""
    before = set(sys.modules)
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))
        for name in sys.modules.keys() - before:
            if (file := getattr(sys.modules[name], "__file__", None)) and is_learners(file):
                del sys.modules[name]


def _stopped(path: Path, file: str, error: BaseException) -> str:
    lines = [it.lineno for it in traceback.extract_tb(error.__traceback__) if it.filename == file]
    line = lines[-1] if lines else getattr(error, "lineno", 1)
    return say("{path}, line {line}: {error}.", path=path, line=line, error=error_text(error))


def verify(homework: Homework) -> None:
    """Raises ValueError unless every solution passes its own exercise, hidden cases and all."""
    for name, exercise in homework.exercises.items():
        try:
            prepare(exercise)
            trouble = (
                ""
                if (report := assess(with_hidden(exercise), exercise.solution))
                else report.message
            )
        except FaultyExercise as fault:
            trouble = str(fault)
        if trouble:
            text = say("{path}: `{name}` has a fault.", path=homework.path, name=name)
            raise ValueError(paragraph(text, trouble))


def prepare(exercise: Exercise) -> None:
    """Run the solution on every case now, so that no check has to."""
    with sheltered(seed=0) as shelter:
        shelter.pictures_left = 0
        for version in {exercise: None, with_hidden(exercise): None}:
            small_cases(version)
            large_cases(version)


@cache
def with_hidden(exercise: Exercise) -> Exercise:
    """The exercise as it is marked."""
    with sheltered(seed=0):
        if not (hidden := arguments(exercise, exercise.hidden, seed=0)):
            return exercise
        visible = [case.args for case in small_cases(exercise)]
    return replace(exercise, cases=visible + hidden, hidden=exercise.cases)
