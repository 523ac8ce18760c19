"""The rules of Minesweeper. A move never changes a game; it returns the next one."""

import random
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import lru_cache

from puzzlelib import grids
from puzzlelib.grids import Cell, check_cell, check_choice, check_number
from puzzlelib.minesweeper import field
from puzzlelib.minesweeper.noguess import lay_without_guessing
from puzzlelib.minesweeper.position import check_size
from puzzlelib.seeds import choose_seed
from puzzlelib.wording import say

MAX_SIDE = 1000
LEVELS = {"easy": (9, 9, 10), "medium": (16, 16, 40), "hard": (16, 30, 99)}  # rows, cols, mines

LayMines = Callable[[int, int, int, Cell, random.Random], Iterable[Cell]]
ChainOpen = Callable[[field.Counts, Cell, frozenset[Cell], frozenset[Cell]], Iterable[Cell]]

STARTS: dict[str, LayMines] = {
    "safe": field.lay_mines,
    "opening": field.lay_around_opening,
    "no-guess": lay_without_guessing,
}

# The moves of one game share their mines, so they can share the counting too.
_counts = lru_cache(maxsize=4)(field.count_mines)


def most_mines(rows: int, cols: int, start: str) -> int:
    """What is left when the first click has its room."""
    return rows * cols - (1 if start == "safe" else min(rows, 3) * min(cols, 3))


@dataclass(frozen=True, repr=False)
class Game:
    """One moment of a game. Make the first with `Game.new` or `Game.from_text`."""

    rows: int
    cols: int
    mine_count: int
    seed: int = 0
    start: str = "safe"
    laid: bool = False
    mines: frozenset[Cell] = frozenset()
    opened: frozenset[Cell] = frozenset()
    flags: frozenset[Cell] = frozenset()
    exploded: frozenset[Cell] = frozenset()

    @classmethod
    def new(
        cls, rows: int, cols: int, mine_count: int, seed: int | None = None, start: str = "safe"
    ) -> "Game":
        """A game whose mines are laid by the first click.

        With `start="safe"` that click hits no mine. With "opening" it also opens an area. With
        "no-guess", reasoning alone can then clear the board; where the mines are too dense for
        that, the first click raises a ValueError.
        """
        rows = check_number(rows, "rows", 1, MAX_SIDE)
        cols = check_number(cols, "cols", 1, MAX_SIDE)
        check_choice(start, "start", STARTS)
        if start == "no-guess":
            check_size(rows, cols)
        name = say(
            "The number of mines on {rows}x{cols} with start={start!r}",
            rows=rows,
            cols=cols,
            start=start,
        )
        mine_count = check_number(mine_count, name, 0, most_mines(rows, cols, start))
        return cls(rows, cols, mine_count, choose_seed(seed), start)

    @classmethod
    def from_text(cls, text: str) -> "Game":
        """A game that has begun, with all cells closed: `*` is a mine and `.` is none."""
        grid = grids.from_text(text, {"*": True, ".": False})
        mines = frozenset(grids.true_cells(grid))
        return replace(cls.new(*grids.shape(grid), len(mines), seed=0), laid=True, mines=mines)

    @property
    def status(self) -> str:
        """One of "ready" (no mines laid yet), "playing", "won" and "lost"."""
        if not self.laid:
            return "ready"
        if self.exploded:
            return "lost"
        return "won" if len(self.opened) + len(self.mines) == self.rows * self.cols else "playing"

    def open(
        self,
        cell: Cell,
        *,
        lay_mines: LayMines | None = None,
        chain_open: ChainOpen = field.chain_open,
    ) -> "Game":
        """Open a closed cell that has no flag. Other functions may lay the mines and spread."""
        cell = check_cell(cell, self.rows, self.cols)
        game = self if self.laid else self._lay(cell, lay_mines or STARTS[self.start])
        return game._reveal([cell], chain_open) if game.status == "playing" else game

    def flag(self, cell: Cell) -> "Game":
        """Put a flag on a closed cell or take it off. There is one flag for each mine."""
        cell = check_cell(cell, self.rows, self.cols)
        flags = self.flags ^ {cell}
        if self.status != "playing" or cell in self.opened or len(flags) > self.mine_count:
            return self
        return replace(self, flags=flags)

    def chord(self, cell: Cell, *, chain_open: ChainOpen = field.chain_open) -> "Game":
        """Open all around an open number, if that many of its neighbors are flagged."""
        cell = check_cell(cell, self.rows, self.cols)
        if self.status != "playing" or cell not in self.opened:
            return self
        around = grids.neighbors(cell, self.rows, self.cols)
        if len(self.flags.intersection(around)) != len(self.mines.intersection(around)):
            return self
        return self._reveal(around, chain_open)

    def view(self) -> list[list[int | None]]:
        """What the player sees: the count of each open cell, and None for a closed one."""
        counts = _counts(self.rows, self.cols, self.mines)
        view: list[list[int | None]] = [[None] * self.cols for _ in range(self.rows)]
        for row, col in self.opened:
            view[row][col] = counts[row][col]
        return view

    def _lay(self, first: Cell, lay_mines: LayMines) -> "Game":
        mines = lay_mines(self.rows, self.cols, self.mine_count, first, random.Random(self.seed))
        return replace(self, laid=True, mines=frozenset(mines))

    def _reveal(self, cells: list[Cell], chain_open: ChainOpen) -> "Game":
        counts = _counts(self.rows, self.cols, self.mines)
        opened = self.opened
        for cell in cells:
            if cell not in opened and cell not in self.flags:
                found = (
                    [cell] if cell in self.mines else chain_open(counts, cell, opened, self.flags)
                )
                opened = opened.union(found)
        return replace(
            self,
            opened=opened - self.mines,
            exploded=opened & self.mines,
            flags=self.flags - opened,
        )

    def __repr__(self) -> str:
        """Tells no more than the player knows."""
        return (
            f"<Game {self.rows}x{self.cols}, {self.mine_count} mines, "
            f"{self.status}, {len(self.opened)} cells open>"
        )
