"""Counting by bit masks against the textbook search with sets."""

from puzzlelib import nqueens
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


def measure():
    assert textbook_count(8) == nqueens.count(8)
    ours, theirs = seconds(lambda: nqueens.count(12)), seconds(lambda: textbook_count(12))
    yield speedup("`count(12)` against the textbook search with sets", ours, theirs, 8)
