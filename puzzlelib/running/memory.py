"""Notices a call that keeps taking memory, wherever the system will say how much is in use."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

MAX_NEW = 400 * 2**20  # bytes


class Watch:
    """The memory of one call. Most calls are over before the first look."""

    def __init__(self, allowed: int) -> None:
        self._allowed, self._least = allowed, float("inf")

    def is_spent(self) -> bool:
        now = _in_use()
        self._least = min(self._least, now)
        return now - self._least > self._allowed


@contextmanager
def capped() -> Iterator[None]:
    """One huge request comes between two looks. On Linux, the system can refuse it."""
    if sys.platform != "linux":
        yield
        return
    import resource

    soft, hard = resource.getrlimit(resource.RLIMIT_DATA)
    cap = _from_linux("data") + 2 * MAX_NEW
    if soft == resource.RLIM_INFINITY or cap < soft:
        resource.setrlimit(resource.RLIMIT_DATA, (cap, hard))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_DATA, (soft, hard))


def _in_use() -> int:
    if sys.platform == "linux":
        return _from_linux("resident")
    if sys.platform == "emscripten":  # A browser's memory only grows, but a runaway makes it grow.
        return int(sys.modules["pyodide_js"]._module.HEAP8.length)
    try:
        import psutil
    except ImportError:
        return 0
    return psutil.Process().memory_info().rss


def _from_linux(kind: str) -> int:
    with open("/proc/self/statm", "rb") as file:  # noqa: PTH123 - pathlib would take steps
        pages = file.read().split()[{"resident": 1, "data": 5}[kind]]
    return int(pages) * os.sysconf("SC_PAGE_SIZE")
