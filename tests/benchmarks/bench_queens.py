"""Counting by bit masks against the textbook search with sets."""

import random

from puzzlelib import nqueens
from puzzlelib.grids import all_cells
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


def placed_on(cells, count):
    queens = []
    for cell in cells:
        if len(queens) < count and nqueens.can_place(queens, cell):
            queens.append(cell)
    return queens


def scattered(seed):
    """Anywhere, in the first columns, or away from the edges, in turn."""
    rng = random.Random(seed)
    n, count = rng.randint(30, 32), rng.randint(4, 18)
    cells = rng.sample(all_cells(n, n), n * n)
    inner = [cell for cell in cells if min(cell) > 6 and max(cell) < n - 6]
    return n, placed_on((cells, sorted(cells, key=lambda cell: cell[1]), inner)[seed % 3], count)


def crowded(seed):
    """In a small square, in a corner or the middle. Such boards have few solutions, or none."""
    rng = random.Random(seed)
    n, count = rng.randint(30, 32), rng.randint(4, 14)
    side = rng.randint(count + 2, 22)
    top, left = rng.choice([(0, 0), (0, n - side), ((n - side) // 2, (n - side) // 2)])
    cells = rng.sample(all_cells(side, side), side * side)
    return n, placed_on([(top + row, left + col) for row, col in cells], count)


def completing(placing, boards):
    """The first of `solutions` comes from the plain search, which never starts over."""
    jobs = list(map(placing, range(boards)))
    ours = max(seconds(lambda job=job: nqueens.solve(*job), 1) for job in jobs)
    plain = max(seconds(lambda job=job: next(nqueens.solutions(*job), None), 1) for job in jobs)
    what = f"`solve`, n from 30 to 32, {placing.__name__} queens, slowest of {boards:,}"
    return speedup(f"{what}, against `solutions`", ours, plain, 20)


def measure():
    assert textbook_count(8) == nqueens.count(8)
    ours, theirs = seconds(lambda: nqueens.count(12)), seconds(lambda: textbook_count(12))
    yield speedup("`count(12)` against the textbook search with sets", ours, theirs, 8)
    yield completing(scattered, 1000)
    yield completing(crowded, 300)
