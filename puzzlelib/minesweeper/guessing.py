"""Choosing a guess: the cell that gives the best chance of surviving this move and the next.

The safest cell often tells the player nothing, and a second guess follows. So for a few of the
safest cells, each number that the cell could show is tried. That number either proves some cell
safe, or leaves another guess, whose chance is counted too.
"""

from collections.abc import Iterator
from contextlib import suppress

from puzzlelib.grids import Cell
from puzzlelib.minesweeper.counting import Tally, combine, split
from puzzlelib.minesweeper.effort import Effort, TooLarge
from puzzlelib.minesweeper.position import Clash, Clue, Position
from puzzlelib.minesweeper.sweep import Part

CANDIDATES = 6


def best_guess(position: Position, tally: Tally) -> Cell:
    """The best of the unknown cells, given their tally. None of them is certain."""

    def risk(cell: Cell) -> tuple[int, int, Cell]:
        return tally.mined[cell], len(position.around[cell] & position.unknown), cell

    candidates = sorted(position.unknown, key=risk)[:CANDIDATES]
    best, most = candidates[0], 0
    effort = Effort()
    with suppress(TooLarge):  # Looking ahead is a luxury; the best cell so far will do.
        parts = split(position.clues.values(), effort)
        for cell in candidates:
            if tally.total - tally.mined[cell] <= most:
                break  # This cell and all later ones fail more often on the first move alone.
            outcomes = _outcomes(position, parts, cell, effort)
            survivals = sum(after.total - min(after.mined.values()) for after in outcomes)
            if survivals > most:
                best, most = cell, survivals
    return best


def _outcomes(position: Position, parts: list[Part], cell: Cell, effort: Effort) -> Iterator[Tally]:
    """The tally after each number that `cell` could show."""
    around = position.around[cell] & position.unknown
    touched = [part for part in parts if cell in part.cells or not part.cells.isdisjoint(around)]
    apart = [part for part in parts if part not in touched]
    clues = [Clue(at, need, cells - {cell}) for part in touched for at, need, cells in part.clues]
    unknown = position.unknown - {cell}
    for need in range(len(around) + 1):
        with suppress(Clash):
            new = [Clue(cell, need, around)] if around else []
            tally = combine(
                apart + split(clues + new, effort), unknown, position.mines_left, effort
            )
            if tally.total:
                yield tally
