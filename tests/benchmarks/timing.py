"""What every benchmark shares: a stopwatch, and the row that it reports."""

import time
from typing import NamedTuple


class Row(NamedTuple):
    what: str
    figure: str
    target: str = ""
    met: bool = True


def seconds(work, repeats=3):
    """The least processor time that `work()` takes, which a busy machine disturbs least."""
    times = []
    for _ in range(repeats):
        began = time.process_time()
        work()
        times.append(time.process_time() - began)
    return min(times)


def speedup(what, ours, theirs, at_least):
    """A row that says how many times as fast we are, given both times in seconds."""
    figure = f"{theirs / ours:.1f}x ({ours * 1000:.1f} ms against {theirs * 1000:.1f} ms)"
    return Row(what, figure, f"{at_least}x", theirs / ours >= at_least)
