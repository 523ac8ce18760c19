"""Boards that need no guess: lay mines, let the solver play, and retry if it gets stuck."""

import random
from contextlib import suppress

from puzzlelib.grids import Cell
from puzzlelib.minesweeper import field
from puzzlelib.minesweeper.counting import solve
from puzzlelib.minesweeper.effort import Effort, TooLarge
from puzzlelib.minesweeper.position import Position
from puzzlelib.wording import say


def lay_without_guessing(
    rows: int, cols: int, count: int, first: Cell, rng: random.Random
) -> set[Cell]:
    """Mines around an opening at `first`, from which reasoning alone clears the board."""
    effort = Effort()
    with suppress(TooLarge):
        while True:  # Every try spends effort, so this ends.
            effort.spend(10 + rows * cols)
            mines = field.lay_around_opening(rows, cols, count, first, rng)
            if _clears(field.count_mines(rows, cols, mines), count, first, effort):
                return mines
    raise ValueError(
        say(
            "No board of {rows}x{cols} with {count} mines was found that needs no guess. Try "
            "fewer mines.",
            rows=rows,
            cols=cols,
            count=count,
        )
    )


def _clears(counts: field.Counts, mine_count: int, first: Cell, effort: Effort) -> bool:
    position = Position([[None] * len(row) for row in counts], mine_count)
    position.mark([first], mine=False)
    while position.safe:
        for row, col in list(position.safe):
            position.open((row, col), counts[row][col])
        position.settle()
        if not position.safe:
            solve(position, effort)
    return not position.unknown
