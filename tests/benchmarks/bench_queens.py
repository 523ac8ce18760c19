"""Counting by bit masks against the textbook search with sets."""

import random
from itertools import islice, takewhile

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
    rng = random.Random(seed)
    n, count, queens = rng.randint(28, 32), rng.randint(1, 20), []
    for cell in rng.sample(all_cells(n, n), n * n):
        if len(queens) < count and nqueens.can_place(queens, cell):
            queens.append(cell)
    return n, queens


def completing():
    jobs = list(map(placed_at_random, range(1000)))
    ours = max(seconds(lambda job=job: nqueens.solve(*job), 1) for job in jobs)
    # The plain search is slowest where it meets most dead ends.
    lost = [
        job
        for job in jobs
        if len(list(takewhile(lambda it: not it, islice(_attempts(*job), 3000)))) == 3000
    ]
    theirs = max(seconds(lambda job=job: next(nqueens.solutions(*job), None), 1) for job in lost)
    what = "`solve`, n from 28 to 32 with placed queens, slowest of 1,000, against `solutions`"
    return speedup(what, ours, theirs, 20)


def measure():
    assert textbook_count(8) == nqueens.count(8)
    ours, theirs = seconds(lambda: nqueens.count(12)), seconds(lambda: textbook_count(12))
    yield speedup("`count(12)` against the textbook search with sets", ours, theirs, 8)
    yield completing()
