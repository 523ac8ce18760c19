"""The rules of Lights Out: a press flips a light and all eight around it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from puzzlelib import grids, seeds
from puzzlelib.grids import Cell, check_number

MIN_SIDE, MAX_SIDE = 3, 12


@dataclass(frozen=True)
class Game:
    """Which lights are on. A move never changes a game; it returns the next one."""

    rows: int
    cols: int
    lit: frozenset[Cell] = frozenset()

    @classmethod
    def new(
        cls,
        rows: int,
        cols: int,
        presses: int,
        seed: int | None,
        around: Callable[[Cell], Iterable[Cell]] | None = None,
    ) -> "Game":
        """A dark board after some presses. Pressing the same cells again solves it."""
        rows = check_number(rows, "rows", MIN_SIDE, MAX_SIDE)
        cols = check_number(cols, "cols", MIN_SIDE, MAX_SIDE)
        presses = check_number(presses, "presses", 1, rows * cols)
        game, cells = cls(rows, cols), grids.all_cells(rows, cols)
        for cell in seeds.generator(seed).sample(cells, presses):
            game = game.press(cell, around(cell) if around else None)
        for cell in cells:  # Some presses cancel each other.
            game = game if game.lit else game.press(cell, around(cell) if around else None)
        return game

    @property
    def won(self) -> bool:
        return not self.lit

    def press(self, cell: Cell, around: Iterable[Cell] | None = None) -> "Game":
        """Flip `cell` and its neighbors, or else each cell that `around` lists."""
        lit = self.lit ^ {cell}
        for near in grids.neighbors(cell, self.rows, self.cols) if around is None else around:
            lit ^= {near}
        return replace(self, lit=lit)
