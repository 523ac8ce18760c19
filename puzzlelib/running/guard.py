"""Calls a learner's function so that nothing it does can hang, flood or end the notebook.

The guard is there for honest mistakes. It is no sandbox.
"""

import sys
from collections.abc import Callable, Iterator
from copy import copy, deepcopy
from dataclasses import dataclass
from itertools import islice
from random import Random
from typing import Any

from puzzlelib.running import monitoring, shelter, tracing
from puzzlelib.running.failures import Failure, explain, release
from puzzlelib.running.learner import Function, Tracer
from puzzlelib.running.meter import SMALL, Budget, Meter
from puzzlelib.running.shelter import MAX_PRINTED

MAX_YIELDED = 1_000_000

_ATOMS = {int, bool, float, str, type(None)}
_connect = monitoring.connect if sys.version_info >= (3, 12) else tracing.connect


@dataclass(frozen=True)
class Outcome:
    """What came of a call."""

    value: Any = None
    printed: str = ""
    failure: Failure | None = None
    steps: int = 0


def run(work: Callable[[], Any], budget: Budget = SMALL, watcher: Tracer | None = None) -> Outcome:
    """Call `work()` within the budget. Only a KeyboardInterrupt gets out.

    `watcher` is a function such as `sys.settrace` takes. It costs no steps.
    """
    with shelter.sheltered() as around:
        call, outer = shelter.Call(meter := Meter(budget), around), shelter.current()
        try:
            shelter.make_current(call)
            if around.has_alarm:
                meter.clock.set_alarm()
            [(value, error)] = _attempt(work, meter, watcher)
        finally:
            meter.clock.cancel_alarm()
            shelter.make_current(outer)
    if isinstance(error, KeyboardInterrupt) or str(meter.stopped) == "interrupt":
        raise KeyboardInterrupt
    reason = meter.stopped or error  # A function that swallows its stop has been stopped even so.
    failure = None if reason is None else explain(reason, budget)
    for raised in (*meter.overflows, meter.stopped, error):
        if raised is not None:
            release(raised)
    printed = call.printed[:MAX_PRINTED] + "\n..." if call.is_full else call.printed
    return Outcome(None if failure else value, printed, failure, meter.steps)


def _attempt(
    work: Callable[[], Any], meter: Meter, watcher: Tracer | None
) -> Iterator[tuple[Any, BaseException | None]]:
    """Yields once. Stopping code inside an `except` can leave Python believing that it still
    handles that exception. A generator keeps such a belief to itself, and it ends here.
    """
    value, error = None, None
    meter.stack.open(sys._getframe())
    disconnect = _connect(meter, watcher)
    try:
        meter.running = True
        value = work()
    except BaseException as raised:
        error = raised
    finally:
        meter.running = False
        disconnect()
        meter.stack.close()
    yield value, error


def finished(value: Any) -> Any:
    """`value`, as a list if it is a generator, whose code runs only when it is read."""
    if not isinstance(value, Iterator):
        return value
    items = list(islice(value, MAX_YIELDED + 1))
    if len(items) > MAX_YIELDED:
        raise MemoryError
    return items


def copied(value: Any) -> Any:
    """A quick deep copy. Its tuples are new too, so that `is` cannot pass for `==`."""
    kind = type(value)
    if kind in (list, tuple, set, frozenset):
        return kind([item if type(item) in _ATOMS else copied(item) for item in value])
    if kind is dict:
        return {copied(key): copied(item) for key, item in value.items()}
    return value if kind in _ATOMS else copy(value) if kind is Random else deepcopy(value)


def call_on_copies(function: Function, *args: Any) -> Any:
    """The finished result of the function, which cannot harm `args`. Use it inside `run`.

    A game keeps its cells in frozensets, and the function gets those as ordinary sets.
    """
    copies = (copied(set(arg) if type(arg) is frozenset else arg) for arg in args)
    return finished(function(*copies))
