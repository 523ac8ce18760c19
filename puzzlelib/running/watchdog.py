"""Stops a call that has used up its time or its memory, and costs a good call almost nothing.

A second thread watches the clock. When time is up, it has Python raise `Stopped` in the
calling thread, which breaks even a one-line `while True: pass`. That is not enough against a
bare `except:` inside a loop, which swallows anything. So `Stopped` also sets a trap: a trace
function that raises `Stopped` again at the learner's very next instruction. Python removes a
trace function that raises, so each `Stopped` sets the trap twice: when it is made, and when a
handler throws it away. The call is thus driven out of one `try` after another.

One long operation in C, such as `sum(range(10**12))` or `time.sleep(999)`, cannot be stopped.
"""

import ctypes
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType
from typing import Any, TypeVar

import psutil

from puzzlelib.running.learner import is_learners

Result = TypeVar("Result")

MAX_NEW_MEMORY = 400 * 2**20
POLL_SECONDS = 0.02
# The budget is processor time, so that a busy computer gives a function no less work.
# A function that waits uses none, so the clock on the wall may run only this many times as long.
WALL_FACTOR = 4


class Stopped(BaseException):
    """Ends a learner's call. It is no `Exception`, so `except Exception` lets it through."""

    def __init__(self) -> None:
        _set_trap()

    def __del__(self) -> None:
        _set_trap()


class Watchdog:
    """Watches one call. Afterwards, `reason` is "time", "memory", or None if it did not bite."""

    def __init__(self, seconds: float) -> None:
        self.seconds = seconds
        self.reason: str | None = None
        self._thread = threading.get_ident()
        self._running = False
        self._trapped = False
        self._biting = threading.Lock()
        self._done = threading.Event()

    def call(self, work: Callable[[], Result]) -> Result:
        """Return `work()`, or raise `Stopped`."""
        tracer, recursion_limit = sys.gettrace(), sys.getrecursionlimit()
        threading.Thread(target=self._watch, daemon=True).start()
        try:
            with _memory_capped():
                try:
                    self._running = True
                    return work()
                finally:
                    self._running = False
                    with self._biting:
                        _let_it_land()
        finally:
            self._done.set()
            sys.setrecursionlimit(recursion_limit)
            if self.reason:
                _overdue.pop(self._thread, None)
                sys.settrace(tracer)

    def _watch(self) -> None:
        began, began_on_wall = time.process_time(), time.monotonic()
        process, least_memory = psutil.Process(), float("inf")
        while not self._done.wait(POLL_SECONDS):
            memory = process.memory_info().rss
            least_memory = min(least_memory, memory)
            if self._trapped:  # The call is on its way out, and another bite would only hinder.
                self._trapped = False
            elif memory - least_memory > MAX_NEW_MEMORY:
                self._bite("memory")
            elif (
                time.process_time() - began > self.seconds
                or time.monotonic() - began_on_wall > self.seconds * WALL_FACTOR
            ):
                self._bite("time")

    def _bite(self, reason: str) -> None:
        with self._biting:
            if self._running:
                self.reason = self.reason or reason
                _overdue[self._thread] = self
                # A runaway recursion sits at Python's limit, where the trap has no room to run.
                sys.setrecursionlimit(sys.getrecursionlimit() + 50)
                thread, error = ctypes.c_ulong(self._thread), ctypes.py_object(Stopped)
                ctypes.pythonapi.PyThreadState_SetAsyncExc(thread, error)


_overdue: dict[int, Watchdog] = {}  # by thread


@contextmanager
def _memory_capped() -> Iterator[None]:
    """A list that doubles can outrun the watching thread. On Linux, the system can refuse it."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    cap = psutil.Process().memory_info().data + 2 * MAX_NEW_MEMORY
    if soft == resource.RLIM_INFINITY or cap < soft:
        resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _let_it_land() -> None:
    """Entering a function delivers a `Stopped` that was sent just as the call returned."""


def _biting_dog() -> Watchdog | None:
    dog = _overdue.get(threading.get_ident())
    return dog if dog and dog._running else None


def _set_trap() -> None:
    if not (dog := _biting_dog()):
        return
    dog._trapped = True
    sys.settrace(_trap)
    frame: FrameType | None = sys._getframe()
    while frame and frame.f_trace is not _trap and frame.f_code is not Watchdog.call.__code__:
        if is_learners(frame.f_code.co_filename):
            frame.f_trace = _trap
            frame.f_trace_opcodes = True
        frame = frame.f_back


def _trap(frame: FrameType, event: str, _: Any) -> Any:
    if not is_learners(frame.f_code.co_filename) or not _biting_dog():
        return None
    if event in ("call", "line", "opcode"):
        raise Stopped
    return _trap
