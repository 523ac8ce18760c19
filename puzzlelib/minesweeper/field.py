"""The minefield: laying mines, counting them, and opening a chain of zeros."""

import random
from collections.abc import Collection, Iterable
from itertools import product

from puzzlelib.grids import Cell, all_cells, neighbors

MINE = -1
Counts = list[list[int]]


def lay_mines(rows: int, cols: int, count: int, first: Cell, rng: random.Random) -> set[Cell]:
    """`count` random cells, none of them `first`."""
    return scatter(rows, cols, count, {first}, rng)


def lay_around_opening(
    rows: int, cols: int, count: int, first: Cell, rng: random.Random
) -> set[Cell]:
    """`count` random cells, none of them `first` or its neighbor, so that `first` is a 0."""
    return scatter(rows, cols, count, {first, *neighbors(first, rows, cols)}, rng)


def scatter(rows: int, cols: int, count: int, spared: set[Cell], rng: random.Random) -> set[Cell]:
    """`count` random cells outside `spared`. Sampling needs no retries, however dense the board."""
    return set(rng.sample([cell for cell in all_cells(rows, cols) if cell not in spared], count))


def count_mines(rows: int, cols: int, mines: Collection[Cell]) -> Counts:
    """A grid with -1 for a mine and, elsewhere, the number of neighboring mines."""
    counts = [[0] * cols for _ in range(rows)]
    for mine in mines:
        for row, col in neighbors(mine, rows, cols):
            counts[row][col] += 1
    for row, col in mines:
        counts[row][col] = MINE
    return counts


def chain_open(
    counts: Counts, cell: Cell, opened: Collection[Cell], flags: Collection[Cell]
) -> Iterable[Cell]:
    """The cells that a click on the safe, closed `cell` newly opens."""
    rows, cols = len(counts), len(counts[0])
    found = {cell}
    stack = [cell]
    while stack:
        row, col = stack.pop()
        if counts[row][col] == 0:
            # Sets do the work of `neighbors` here, since a large opening has thousands of zeros.
            block = set(product((row - 1, row, row + 1), (col - 1, col, col + 1)))
            for near in block - found:
                is_inside = 0 <= near[0] < rows and 0 <= near[1] < cols
                if is_inside and near not in opened and near not in flags:
                    found.add(near)
                    stack.append(near)
    return found
