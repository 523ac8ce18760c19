"""What the Sudoku exercises share: puzzles that plain backtracking finds easy, and pictures."""

import random
from collections.abc import Iterator
from typing import Any

from puzzlelib import sudoku
from puzzlelib.grids import Cell, all_cells
from puzzlelib.pictures.picture import Picture
from puzzlelib.sudoku import plain
from puzzlelib.sudoku.cover import cover, to_grid, to_options
from puzzlelib.sudoku.rules import Grid, check_grid, peers
from puzzlelib.tutor.exercise import Mistake, Unreadable
from puzzlelib.tutor.sketches import sketch
from puzzlelib.tutor.symptoms import only_when

AS_SUDOKU = ", boxes=True"

FIXED_SIZE: list[Mistake] = [
    only_when(
        "fixed-size",
        f"works on {right}x{right} but not on {wrong}x{wrong}: take the size, the digits and the "
        "side of a box from `len(grid)`",
        lambda trial, wrong=wrong: len(trial.args[0]) == wrong,  # type: ignore[misc]
    )
    for right, wrong in ((9, 4), (4, 9))
]


def full_grid(size: int, rng: random.Random) -> Grid:
    return to_grid(next(cover(size).solutions([], rng=rng)), size)


def with_holes(size: int, holes: int, rng: random.Random) -> Grid:
    return to_grid(rng.sample(to_options(full_grid(size, rng)), size * size - holes), size)


def puzzles() -> Iterator[Grid]:
    """Grids with one solution, with several and with none. Their givens never clash."""
    rng = random.Random(8)
    for size, holes in [(4, k) for k in (2, 0, 1, 4, 6, 8, 9, 10, 10, 11, 11, 12, 12, 13)] + [
        (9, k) for k in (0, 1, 8, 25, 32, 36, 38, 40)
    ]:
        yield (grid := with_holes(size, holes, rng))
        for row, col in all_cells(size, size)[::-1]:
            slips = [
                d
                for d in range(1, size + 1)
                if not grid[row][col] and plain.fits(grid, (row, col), d)
            ]
            spoiled = [to_grid([*to_options(grid), ((row, col), digit)], size) for digit in slips]
            if hopeless := [other for other in spoiled if not sudoku.solve(other)]:
                yield hopeless[0]
                break
    for rows in ((0, 3, 6), (1, 5, 8)):  # Only the boxes keep these blank rows apart.
        yield [[0] * 9 if k in rows else row for k, row in enumerate(full_grid(9, rng))]


def as_grid(value: Any) -> Grid:
    try:
        return check_grid(value)
    except ValueError:
        raise Unreadable("a Sudoku grid of digits, with 0 for a blank") from None


def units_shared(a: Cell, b: Cell, size: int) -> set[str]:
    """Which of "row" and "column" two cells share; else "box", if they share that alone."""
    lines = {name for name, axis in (("row", 0), ("column", 1)) if a[axis] == b[axis]}
    return lines or ({"box"} if b in peers(a, size) else set())


def draw_grid(grid: Grid, **layers: Any) -> Picture:
    if clashing := sudoku.conflicts(grid):
        layers["conflicts"] = clashing
    return sketch(len(grid), len(grid), boxes=True, grid=grid, **layers)
