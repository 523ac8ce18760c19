"""Counting by bit masks against the textbook search with sets."""

import random
import time

from puzzlelib import nqueens
from puzzlelib.grids import all_cells
from puzzlelib.nqueens.solver import _attempts
from tests.benchmarks.timing import seconds, speedup


def textbook_count(n):
    rows, rising, falling = set(), set(), set()

    def count_from(col):
        if col == n:
            return 1
        total = 0
        for row in range(n):
            if row not in rows and row + col not in rising and row - col not in falling:
                rows.add(row)
                rising.add(row + col)
                falling.add(row - col)
                total += count_from(col + 1)
                rows.remove(row)
                rising.remove(row + col)
                falling.remove(row - col)
        return total

    return count_from(0)


def placed_at_random(seed):
    """Anywhere, in the first columns, or near the middle, in turn."""
    rng = random.Random(seed)
    n, count, queens = rng.randint(30, 32), rng.randint(4, 18), []
    cells = rng.sample(all_cells(n, n), n * n)
    inner = [cell for cell in cells if min(cell) > 6 and max(cell) < n - 6]
    for cell in (cells, sorted(cells, key=lambda cell: cell[1]), inner)[seed % 3]:
        if len(queens) < count and nqueens.can_place(queens, cell):
            queens.append(cell)
    return n, queens


def slowest_plain_search(jobs, limit):
    """The search of `solutions`, which is given up once a board has taken `limit` seconds."""
    slowest = 0
    for job in jobs:
        began = time.process_time()
        for queens in _attempts(*job):
            if queens or time.process_time() - began > limit:
                break
        if (slowest := max(slowest, time.process_time() - began)) > limit:
            break
    return slowest


def completing():
    jobs = list(map(placed_at_random, range(1000)))
    ours = max(seconds(lambda job=job: nqueens.solve(*job), 1) for job in jobs)
    what = "`solve`, n from 30 to 32 with placed queens, slowest of 1,000, against `solutions`"
    theirs = slowest_plain_search(jobs, limit := 50 * ours)
    row = speedup(what, ours, theirs, 20)
    return row._replace(figure=f"over {row.figure}") if theirs > limit else row


def measure():
    assert textbook_count(8) == nqueens.count(8)
    ours, theirs = seconds(lambda: nqueens.count(12)), seconds(lambda: textbook_count(12))
    yield speedup("`count(12)` against the textbook search with sets", ours, theirs, 8)
    yield completing()
