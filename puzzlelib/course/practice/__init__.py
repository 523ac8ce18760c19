"""The exercises of the practice notebooks, and the random grids on which they are tried."""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from puzzlelib.course import maps

Grid = list[list[Any]]
SIZES = [*maps.TINY, *maps.SMALL]


def random_grids(
    rng: Random, values: Sequence[Any], sizes: Sequence[tuple[int, int]] = SIZES, each: int = 3
) -> Iterator[Grid]:
    for rows, cols in sizes:
        for _ in range(each):
            yield [[rng.choice(values) for _ in range(cols)] for _ in range(rows)]


def with_cells(rng: Random, grids: Iterator[Grid]) -> Iterator[tuple[Grid, tuple[int, int]]]:
    return ((grid, (rng.randrange(len(grid)), rng.randrange(len(grid[0])))) for grid in grids)
