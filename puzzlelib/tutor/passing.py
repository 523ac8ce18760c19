"""What a pass needs besides right answers: the learner's own work, and perhaps recursion."""

import linecache
import re
from collections.abc import Iterator
from types import CodeType, FrameType
from typing import Any

from puzzlelib.running.failures import Line
from puzzlelib.running.learner import (
    Function,
    code_of,
    is_learners,
    names_used,
    surroundings,
    with_helpers,
)
from puzzlelib.tutor.exercises import Exercise

_COMPARING = re.compile(r"(assert|print|show)\b")


class Conduct:
    """Watches the calls that a function makes. `watcher` is None where there is nothing to see."""

    def __init__(self, exercise: Exercise, function: Function) -> None:
        twins = [*exercise.twins, *[exercise.solution] * exercise.is_built_in]
        self._twins = {id(code): code for twin in twins if (code := code_of(twin))}
        self._helpers = with_helpers(function)
        self._must_recurse = bool(exercise.recursive)
        self._recursed = False
        self.twin: CodeType | None = self._twins.get(id(code_of(function)))
        self.twin_line: Line | None = None
        self.watcher = self._enter if self._must_recurse or self._may_reach_twin() else None

    def _may_reach_twin(self) -> bool:
        """A module is enough to reach one, and so is an import inside the function."""
        for helper in self._helpers:
            if any(name.startswith("puzzlelib") for name in names_used(helper.__code__)):
                return bool(self._twins)
            for value in surroundings(helper).values():
                is_twin = callable(value) and id(code_of(value)) in self._twins
                if is_twin or (self._twins and not callable(value) and _leads_to_code(value)):
                    return True
        return False

    def _enter(self, frame: FrameType, *_: Any) -> None:
        code, caller = frame.f_code, frame.f_back
        if id(code) in self._twins and caller and is_learners(file := caller.f_code.co_filename):
            text = linecache.getline(file, caller.f_lineno).strip()
            if not self.twin and not _COMPARING.match(
                text
            ):  # It may check itself against the library.
                self.twin = code
                self.twin_line = Line(caller.f_code.co_name, caller.f_lineno, text, file)
        if self._must_recurse and not self._recursed and is_learners(code.co_filename):
            self._recursed = any(other.f_code is code for other in _callers(frame))

    @property
    def recursed(self) -> bool:
        """A function that remembers its answers may have had no need to, this time."""
        return self._recursed or any(
            helper.__name__ in names_used(helper.__code__)
            and any(
                isinstance(it, dict) and it
                for it in [*surroundings(helper).values(), *(helper.__defaults__ or ())]
            )
            for helper in self._helpers
        )


def forget_cached_answers(function: Function) -> None:
    """What `functools.cache` holds may come from code that has been changed since."""
    helpers = with_helpers(function)
    for thing in [function, *(it for helper in helpers for it in surroundings(helper).values())]:
        if callable(thing) and (code := code_of(thing)) and is_learners(code.co_filename):
            getattr(thing, "cache_clear", lambda: None)()


def _leads_to_code(value: Any) -> bool:
    is_ours = getattr(value, "__name__", "").startswith("puzzlelib")
    return is_ours or (isinstance(value, dict) and any(map(callable, value.values())))


def _callers(frame: FrameType) -> Iterator[FrameType]:
    for _ in range(50):
        if not frame.f_back:
            return
        yield (frame := frame.f_back)
