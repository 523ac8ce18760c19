"""The chance of a mine in each closed cell, and the moves that follow from it."""

from puzzlelib.grids import AnyGrid, Cell
from puzzlelib.minesweeper.counting import solve
from puzzlelib.minesweeper.effort import Effort, TooLarge
from puzzlelib.minesweeper.guessing import best_guess
from puzzlelib.minesweeper.position import Position


def probabilities(view: AnyGrid, mine_count: int) -> dict[Cell, float]:
    """For each closed cell, the share of all fitting arrangements that put a mine on it.

    `view` holds the number of each open cell and None for a closed one.
    """
    position = Position(view, mine_count)
    tally = solve(position, Effort())
    odds = {cell: mined / tally.total for cell, mined in tally.mined.items()}
    odds |= dict.fromkeys(position.safe, 0.0) | dict.fromkeys(position.mines, 1.0)
    return dict(sorted(odds.items()))


def best_moves(view: AnyGrid, mine_count: int) -> list[Cell]:
    """The cells that are proved safe or, if there are none, the one best guess.

    The list is empty when every closed cell is a mine.
    """
    position = Position(view, mine_count)
    try:
        tally = solve(position, Effort())
    except TooLarge:
        if not position.safe:
            raise
    if position.safe or not position.unknown:
        return sorted(position.safe)
    return [best_guess(position, tally)]
