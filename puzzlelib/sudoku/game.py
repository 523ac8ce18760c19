"""A Sudoku being played. A move never changes a game; it returns the next one."""

from dataclasses import dataclass, replace

from puzzlelib.grids import AnyGrid, Cell, check_cell, check_number
from puzzlelib.sudoku.cover import to_grid, to_options
from puzzlelib.sudoku.rules import Grid, check_grid, conflicts
from puzzlelib.wording import later

Digits = frozenset[tuple[Cell, int]]


@dataclass(frozen=True)
class Game:
    """One moment of a game. Make the first with `Game.new`.

    A move on a given, or after the game is won, returns the same game.
    """

    size: int
    givens: Digits
    entries: Digits = frozenset()
    marks: Digits = frozenset()

    @classmethod
    def new(cls, puzzle: AnyGrid) -> "Game":
        puzzle = check_grid(puzzle)
        return cls(len(puzzle), frozenset(to_options(puzzle)))

    @property
    def rows(self) -> int:
        return self.size

    cols = rows

    def puzzle(self) -> Grid:
        """The givens alone."""
        return to_grid(self.givens, self.size)

    def grid(self) -> Grid:
        """The givens and the entries."""
        return to_grid(self.givens | self.entries, self.size)

    def marks_in(self, cell: Cell) -> list[int]:
        """The cell's pencil marks, in order."""
        cell = check_cell(cell, self.size, self.size)
        return sorted(digit for place, digit in self.marks if place == cell)

    @property
    def won(self) -> bool:
        """Whether the grid is both full and valid."""
        return len(self.givens | self.entries) == self.size**2 and not conflicts(self.grid())

    def enter(self, cell: Cell, digit: int) -> "Game":
        """Write a digit in place of the cell's entry or pencil marks. It may clash."""
        cell = check_cell(cell, self.size, self.size)
        digit = check_number(digit, later("The digit"), 1, self.size)
        if self._fixed(cell):
            return self
        erased = self.erase(cell)
        return replace(erased, entries=erased.entries | {(cell, digit)})

    def mark(self, cell: Cell, digit: int) -> "Game":
        """Put a pencil mark in a blank cell or take it out."""
        cell = check_cell(cell, self.size, self.size)
        digit = check_number(digit, later("The digit"), 1, self.size)
        if cell in dict(self.givens | self.entries):
            return self
        return replace(self, marks=self.marks ^ {(cell, digit)})

    def erase(self, cell: Cell) -> "Game":
        """Take out the cell's entry or its pencil marks."""
        cell = check_cell(cell, self.size, self.size)
        if self._fixed(cell):
            return self
        return replace(self, entries=_without(self.entries, cell), marks=_without(self.marks, cell))

    def _fixed(self, cell: Cell) -> bool:
        return cell in dict(self.givens) or self.won


def _without(digits: Digits, cell: Cell) -> Digits:
    return frozenset((place, digit) for place, digit in digits if place != cell)
