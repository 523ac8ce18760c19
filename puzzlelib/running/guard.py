"""Calls a learner's function so that nothing it does can hang, flood or end the notebook.

The guard is there for honest mistakes. It is no sandbox.
"""

import builtins
import io
import linecache
import sys
import threading
import traceback
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from copy import deepcopy
from dataclasses import dataclass
from itertools import groupby, islice
from typing import Any, NamedTuple, TextIO

from puzzlelib.running.learner import Function, is_learners
from puzzlelib.running.watchdog import Stopped, Watchdog

MAX_PRINTED = 2000  # characters kept
MAX_YIELDED = 1_000_000
MAX_LINES = 4  # lines of a traceback kept

# Widget messages can arrive on other threads, and the streams belong to all threads.
_one_at_a_time = threading.RLock()


class Line(NamedTuple):
    """A line of the learner's code."""

    function: str
    number: int
    text: str

    def __str__(self) -> str:
        return f"{self.function}, line {self.number}: {self.text}"


@dataclass(frozen=True)
class Failure:
    """Why a call gave no result.

    `kind` is "unwritten", "error", "recursion", "time", "memory", "input" or "exit".
    `what` completes the sentence "Your function ...". `lines` end where it happened.
    """

    kind: str
    what: str
    lines: tuple[Line, ...] = ()
    error: type[BaseException] = Stopped


@dataclass(frozen=True)
class Outcome:
    """What came of a call."""

    value: Any = None
    printed: str = ""
    failure: Failure | None = None


class AskedForInput(BaseException):
    """Raised in place of waiting for the keyboard."""


def run(work: Callable[[], Any], seconds: float) -> Outcome:
    """Call `work()` with `seconds` of processor time. Only a KeyboardInterrupt gets out."""
    watchdog = Watchdog(seconds)
    with _one_at_a_time, _sheltered() as printed:
        [(value, failure)] = _attempt(watchdog, work)
    if watchdog.reason and not failure:
        value, failure = None, _explain(Stopped(), watchdog.reason)
    return Outcome(value, printed.text(), failure)


def _attempt(watchdog: Watchdog, work: Callable[[], Any]) -> Iterator[tuple[Any, Failure | None]]:
    """Yields once. Stopping code inside an `except` can leave Python believing that it still
    handles that exception. A generator keeps such a belief to itself, and it ends here.
    """
    try:
        yield watchdog.call(work), None
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        yield None, _explain(error, watchdog.reason)


def finished(value: Any) -> Any:
    """`value`, as a list if it is a generator, whose code runs only when it is read."""
    if not isinstance(value, Iterator):
        return value
    items = list(islice(value, MAX_YIELDED + 1))
    if len(items) > MAX_YIELDED:
        raise MemoryError
    return items


def copied(value: Any) -> Any:
    """A deep copy that is quick for grids and for sets, whose items cannot change."""
    if isinstance(value, set | frozenset):
        return set(value)
    if type(value) is list:
        return [item if type(item) in (int, bool, str) else copied(item) for item in value]
    return deepcopy(value)


def call_on_copies(function: Function, *args: Any) -> Any:
    """The finished result of the function, which cannot harm `args`. Use it inside `run`."""
    return finished(function(*map(copied, args)))


def _explain(error: BaseException, stopped_for: str | None) -> Failure:
    if stopped_for == "memory" or isinstance(error, MemoryError):
        kind, what = "memory", "kept using more and more memory, so it was stopped"
    elif stopped_for or isinstance(error, Stopped):
        kind, what = "time", "was still running when its time was up, so it was stopped"
    elif isinstance(error, NotImplementedError):
        kind, what = "unwritten", "is not written yet"
    elif isinstance(error, RecursionError):
        kind, what = "recursion", "nested more calls than Python allows (RecursionError)"
    elif isinstance(error, AskedForInput):
        kind, what = "input", "called input(), but all that it needs is in its arguments"
    elif isinstance(error, SystemExit):
        kind, what = "exit", "tried to exit Python; to end a function, use return"
    else:
        kind, what = "error", f"raised {type(error).__name__}: {_text_of(error)}".rstrip(": .")
    return Failure(kind, what, _learners_lines(error), type(error))


def _text_of(error: BaseException) -> str:
    try:
        return str(error)[:300]
    except Exception:
        return ""


def _learners_lines(error: BaseException) -> tuple[Line, ...]:
    while isinstance(error, Stopped) and isinstance(error.__context__, Stopped):
        error = error.__context__
    places = (
        (frame.f_code, number)
        for frame, number in traceback.walk_tb(error.__traceback__)
        if number and is_learners(frame.f_code.co_filename)
    )
    last = deque((place for place, _ in groupby(places)), maxlen=MAX_LINES)
    return tuple(
        Line(code.co_name, number, linecache.getline(code.co_filename, number).strip())
        for code, number in last
    )


class _Printed(io.TextIOBase):
    """Keeps the start of what this thread prints, and lets other threads print as usual."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._thread = threading.get_ident()
        self._kept = ""

    def write(self, text: str) -> int:
        if threading.get_ident() != self._thread:
            return self._stream.write(text)
        if len(self._kept) <= MAX_PRINTED:
            self._kept += text[: MAX_PRINTED + 1]
        return len(text)

    def text(self) -> str:
        return self._kept if len(self._kept) <= MAX_PRINTED else self._kept[:MAX_PRINTED] + "\n..."


@contextmanager
def _sheltered() -> Iterator[_Printed]:
    """Collect prints, refuse input, and keep the kernel alive."""
    printed = _Printed(sys.stdout)
    swaps: list[tuple[object, str, object]] = [
        (sys, "stdout", printed),
        (sys, "stderr", printed),
        (sys, "stdin", io.StringIO()),
        (builtins, "input", _refuse_input),
        (sys, "unraisablehook", _ignore),  # A stop may land in some object's finalizer.
    ]
    # In a notebook, exit() and quit() raise nothing: they ask the shell to end the kernel.
    if "IPython" in sys.modules and (shell := sys.modules["IPython"].get_ipython()):
        swaps.append((shell, "ask_exit", sys.exit))
    with ExitStack() as undo:
        for owner, name, stand_in in swaps:
            undo.callback(setattr, owner, name, getattr(owner, name, None))
            setattr(owner, name, stand_in)
        yield printed


def _ignore(_: object) -> None:
    pass


def _refuse_input(*_: object) -> str:
    raise AskedForInput
