"""Whether load changes a verdict, and how long a runaway takes to be reported."""

import subprocess
import sys
import time
from concurrent.futures import ProcessPoolExecutor

from puzzlelib import check, exercise
from puzzlelib.tutor import checking
from tests.benchmarks.timing import Row
from tests.running.runaways import RUNAWAYS, function_of
from tests.tutor.learners import PROGRAMS, define

BUSY = 8


def verdict(program):
    checking.SEARCH_SECONDS = 0  # The search for a repair comes after the verdict.
    report = check(define(program.source, program.exercise))
    return report.outcome, report.mistake


def verdicts(workers):
    with ProcessPoolExecutor(workers) as pool:
        return list(pool.map(verdict, PROGRAMS))


def runaways():
    @exercise(cases=[1, 2])
    def work(k):
        yield k

    times = {}
    for name, (body, _) in RUNAWAYS.items():
        began = time.perf_counter()
        assert not check(function_of(body, "work(k)"))
        times[name] = time.perf_counter() - began
    slowest = max(times, key=times.get)
    figure = f"slowest {times[slowest]:.1f} s ({slowest})"
    return Row(f"A report on each of {len(times)} runaways", figure, "5 s", times[slowest] < 5)


def measure():
    yield runaways()
    idle = verdicts(2)
    busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(BUSY)]
    try:
        loaded = verdicts(BUSY)
    finally:
        for process in busy:
            process.kill()
            process.wait()
    differing = [
        (p.exercise, a, b) for p, a, b in zip(PROGRAMS, idle, loaded, strict=True) if a != b
    ]
    figure = f"{len(differing)} of {len(PROGRAMS)} {differing or ''}".strip()
    yield Row(f"Verdicts that differ beside {BUSY} busy processes", figure, "0", not differing)
