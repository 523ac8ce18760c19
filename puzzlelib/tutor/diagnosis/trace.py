"""Watches a function work on one case, and notes the few moments that a report can point at."""

from collections import defaultdict, deque
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import islice
from random import Random
from types import CodeType, FrameType
from typing import Any

from puzzlelib.running.comparison import same
from puzzlelib.running.shapes import is_cell
from puzzlelib.running.values import copied, is_plain

MAX_EVENTS = 6000  # Beyond these, only how the call ends is noted.
MAX_SAMPLES = 30


@dataclass(frozen=True)
class Moment:
    """A place in the code, with the variables there. Lists among them may have changed since."""

    code: CodeType
    line: int
    offset: int
    variables: dict[str, Any]
    scope: dict[str, Any]

    @property
    def position(self) -> tuple[int | None, ...]:
        """The first and last line, and the first and last column, of what was being done."""
        return next(islice(self.code.co_positions(), max(self.offset, 0) // 2, None))


@dataclass
class Facts:
    """What was seen in one call."""

    ran: set[tuple[str, int]] = field(default_factory=set)  # files and lines
    kinds: dict[str, set[str]] = field(default_factory=lambda: defaultdict(set))  # by name
    samples: dict[str, set[Any]] = field(default_factory=lambda: defaultdict(set))
    returned: Moment | None = None  # from the outermost call
    gave_none: list[Moment] = field(default_factory=list)  # the latest for each function
    raised: Moment | None = None  # where the latest exception began
    error: BaseException | None = None
    changed: Moment | None = None
    repeated: Moment | None = None  # a call with the arguments of one that is waiting for it
    is_whole: bool = True


def kind_of(value: Any) -> str:
    """What sort of thing a variable holds, as far as that tells where it could be used."""
    if isinstance(value, tuple):
        return "cell" if is_cell(value) else "tuple"
    if isinstance(value, list):
        return "grid" if value and isinstance(value[0], list) else "list"
    for kind in (bool, int, float, str, set, dict, deque, Random):
        if isinstance(value, kind):
            return kind.__name__
    return "None" if value is None else "function" if callable(value) else "other"


class Watcher:
    """Use `enter` as the guard's watcher.

    It also looks for the line that changes the argument whose place and value are `guarded`.
    """

    def __init__(
        self,
        follows: Callable[[str], bool],
        guarded: tuple[int, Any] | None = None,
    ) -> None:
        self.facts = Facts()
        self._follows, self._guarded = follows, guarded
        self._events = 0
        self._outermost: FrameType | None = None
        self._argument: Any = None
        self._calls: list[tuple[CodeType, list[Any] | None]] = []

    def enter(self, frame: FrameType, *_: Any) -> Any:
        code = frame.f_code
        if not self._follows(code.co_filename) or code.co_name == "<module>":
            return None
        before = _moment(frame)
        args = [before.variables.get(name) for name in code.co_varnames[: code.co_argcount]]
        if self._outermost is None:
            self._outermost = frame
            if self._guarded and self._guarded[0] < len(args):
                self._argument = args[self._guarded[0]]
        is_open = self.facts.is_whole and not self.facts.repeated and code.co_name.isidentifier()
        call = (code, copied(args) if is_open and all(map(is_plain, args)) else None)
        if call[1] and call in self._calls[-50:]:
            self.facts.repeated = _moment(frame.f_back or frame)
        self._calls.append(call)
        unwinding = False

        def follow(frame: FrameType, event: str, value: Any) -> Any:
            nonlocal before, unwinding
            if event == "exception":
                unwinding = True
                if value[1] is not self.facts.error and value[0] is not GeneratorExit:
                    self.facts.error, self.facts.raised = value[1], _moment(frame)
            elif event == "line":
                unwinding = False
                if self.facts.is_whole:
                    before = self._line_is_over(before, frame)
                    self.facts.ran.add((code.co_filename, frame.f_lineno))
            elif event == "return":
                self._calls.pop()
                if not unwinding:
                    self._returns(self._line_is_over(before, frame), frame, value)
            return follow

        return follow

    def _returns(self, now: Moment, frame: FrameType, value: Any) -> None:
        if frame is self._outermost:
            self.facts.returned = now
        if value is None:
            self.facts.gave_none = [m for m in self.facts.gave_none if m.code is not now.code] + [
                now
            ]

    def _line_is_over(self, before: Moment, frame: FrameType) -> Moment:
        facts, now = self.facts, _moment(frame)
        self._events += 1
        facts.is_whole = self._events < MAX_EVENTS
        if not facts.is_whole:
            return now
        done = Moment(
            before.code, before.line, before.offset, before.variables | now.variables, now.scope
        )
        attributes = getattr(now.variables.get("self"), "__dict__", {})
        variables = now.variables | {f"self.{name}": it for name, it in attributes.items()}
        for name, value in variables.items():
            facts.kinds[name].add(kind := kind_of(value))
            if len(facts.samples[name]) < MAX_SAMPLES:
                facts.samples[name].add(_sample_of(value, kind))
        if self._guarded and self._argument is not None:
            is_same = same(self._argument, self._guarded[1])
            facts.changed = None if is_same else facts.changed or done
        return now


def _sample_of(value: Any, kind: str) -> Any:
    """What two variables with the same use have in common: a value, or else a short length."""
    if kind in ("int", "cell", "str"):
        return value
    return len(value) * "." if type(value) in (list, set, dict) and len(value) < 9 else kind


def _moment(frame: FrameType) -> Moment:
    line = frame.f_lineno or frame.f_code.co_firstlineno
    return Moment(frame.f_code, line, frame.f_lasti, dict(frame.f_locals), frame.f_globals)
