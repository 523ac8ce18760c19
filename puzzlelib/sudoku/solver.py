"""Solving a Sudoku and counting its solutions. The search itself is explained in cover.py."""

import sys
from collections.abc import Iterator
from itertools import islice

from puzzlelib.grids import AnyGrid, check_number
from puzzlelib.sudoku.cover import cover, to_grid, to_options
from puzzlelib.sudoku.rules import Grid, check_grid


def solve(grid: AnyGrid) -> Grid | None:
    """A solution as a new grid, or None if there is none."""
    return next(solutions(grid), None)


def count_solutions(grid: AnyGrid, limit: int = 2) -> int:
    """The number of solutions, stopping at `limit`. A proper puzzle has exactly one."""
    limit = check_number(limit, "limit", 1, sys.maxsize)
    return sum(1 for _ in islice(solutions(grid), limit))


def solutions(grid: AnyGrid) -> Iterator[Grid]:
    """Every solution, one at a time.

    Fill in whatever is forced. Then find the cell with the fewest digits left, or the digit with
    the fewest places left in a unit, try each in turn, and back out of every dead end.
    """
    grid = check_grid(grid)
    size = len(grid)
    for options in cover(size).solutions(to_options(grid)):
        yield to_grid(options, size)
