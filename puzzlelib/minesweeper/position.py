"""What a player knows: the open numbers, and what each still says about the cells around it."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from puzzlelib import grids
from puzzlelib.grids import AnyGrid, Cell, check_number
from puzzlelib.wording import say, say_counted

MAX_CELLS = 40_000


class Clue(NamedTuple):
    """The number `at` a cell needs `need` more mines among these `cells`."""

    at: Cell
    need: int
    cells: frozenset[Cell]


class Position:
    """A view, with each closed cell sorted into `safe`, `mines` or `unknown`."""

    def __init__(self, view: AnyGrid, mine_count: int) -> None:
        self.rows, self.cols = grids.shape(view)
        check_size(self.rows, self.cols)
        self.around = _neighbor_table(self.rows, self.cols)
        self.numbers = _read_numbers(view)
        self.unknown = self.around.keys() - self.numbers.keys()
        name = say("The number of mines under {count} closed cells", count=len(self.unknown))
        self.mine_count = check_number(mine_count, name, 0, len(self.unknown))
        self.safe: set[Cell] = set()
        self.mines: set[Cell] = set()
        self.clues: dict[Cell, Clue] = {}  # the numbers that `settle` could not use up
        self._unread = list(self.numbers)

    @property
    def mines_left(self) -> int:
        return self.mine_count - len(self.mines)

    def clue(self, at: Cell) -> Clue:
        """What the number at this cell says, given the mines found so far."""
        around = self.around[at]
        return Clue(at, self.numbers[at] - len(around & self.mines), around & self.unknown)

    def settle(self) -> None:
        """Mark all that follows from one number at a time."""
        while self._unread:
            at = self._unread.pop()
            # This is `self.clue(at)` spelled out: most numbers are used up, and need no Clue.
            cells = self.around[at] & self.unknown
            need = self.numbers[at] - len(self.around[at] & self.mines)
            if 0 < need < len(cells):
                self.clues[at] = Clue(at, need, cells)
            elif need not in (0, len(cells)):
                raise self._contradiction(at)
            elif cells:
                self.mark(cells, mine=need > 0)

    def mark(self, cells: Collection[Cell], mine: bool) -> None:
        """Record that these cells are proved to be mines, or proved safe."""
        (self.mines if mine else self.safe).update(cells)
        self.unknown.difference_update(cells)
        for cell in cells:
            for at in self.clues.keys() & self.around[cell]:
                del self.clues[at]
                self._unread.append(at)

    def open(self, cell: Cell, number: int) -> None:
        """Record the number that a safe cell turned out to show."""
        self.safe.remove(cell)
        self.numbers[cell] = number
        self._unread.append(cell)

    def _contradiction(self, suspect: Cell) -> ValueError:
        """Blames a number that is impossible by itself, before one that clashes with others."""
        for at, number in self.numbers.items():
            closed = sum(near not in self.numbers for near in self.around[at])
            if number > closed:
                return ValueError(
                    say_counted(
                        "This view is impossible: the {number} at {at} touches {count} closed "
                        "cell.",
                        "This view is impossible: the {number} at {at} touches {count} closed "
                        "cells.",
                        closed,
                        number=number,
                        at=at,
                    )
                )
        return Clash(suspect)


def deductions(view: AnyGrid) -> tuple[set[Cell], set[Cell]]:
    """The safe cells and the mines that follow from one number at a time."""
    position = Position(view, mine_count=0)  # This rule has no use for the total.
    position.settle()
    return position.safe, position.mines


class Clash(ValueError):
    """No arrangement of mines satisfies both the number at this cell and the others."""

    def __init__(self, at: Cell) -> None:
        super().__init__(
            say("This view is impossible: the number at {at} contradicts those near it.", at=at)
        )


def check_size(rows: int, cols: int) -> None:
    if rows * cols > MAX_CELLS:
        raise ValueError(
            say(
                "The solver takes boards of up to {limit:,} cells; {rows}x{cols} has {cells:,}.",
                limit=MAX_CELLS,
                rows=rows,
                cols=cols,
                cells=rows * cols,
            )
        )


def _read_numbers(view: AnyGrid) -> dict[Cell, int]:
    numbers = {
        (row, col): number
        for row, line in enumerate(view)
        for col, number in enumerate(line)
        if number is not None
    }
    for cell, number in numbers.items():
        if type(number) is not int or not 0 <= number <= 8:
            name = say("The cell {cell}, unless closed (None),", cell=cell)
            numbers[cell] = check_number(number, name, 0, 8)
    return numbers


@lru_cache(maxsize=2)
def _neighbor_table(rows: int, cols: int) -> dict[Cell, frozenset[Cell]]:
    cells = grids.all_cells(rows, cols)
    return {cell: frozenset(grids.neighbors(cell, rows, cols)) for cell in cells}
