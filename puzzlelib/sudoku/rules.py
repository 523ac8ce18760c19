"""The shape of a Sudoku, and its one rule: no unit holds a digit twice.

A unit is a row, a column or a box. The peers of a cell are the other cells of its three units.
"""

from functools import cache
from typing import NamedTuple

from puzzlelib.grids import AnyGrid, Cell, all_cells, check_number, shape
from puzzlelib.wording import say

Grid = list[list[int]]  # 0 is a blank

BOX_SHAPES = {4: (2, 2), 6: (2, 3), 9: (3, 3), 16: (4, 4)}  # size: rows and columns of a box


class Unit(NamedTuple):
    key: str  # such as "row 3"
    cells: tuple[Cell, ...]

    @property
    def name(self) -> str:
        """As it stands in a sentence."""
        first, last = self.cells[0], self.cells[-1]
        if first[0] == last[0]:
            return say("row {row}", row=first[0])
        if first[1] == last[1]:
            return say("column {number}", number=first[1])
        return say("the box from {first} to {last}", first=first, last=last)


@cache
def rows(size: int) -> tuple[Unit, ...]:
    span = range(size)
    return tuple(Unit(f"row {row}", tuple((row, col) for col in span)) for row in span)


@cache
def columns(size: int) -> tuple[Unit, ...]:
    span = range(size)
    return tuple(Unit(f"column {col}", tuple((row, col) for row in span)) for col in span)


@cache
def boxes(size: int) -> tuple[Unit, ...]:
    height, width = BOX_SHAPES[size]
    found: list[Unit] = []
    for top in range(0, size, height):
        for left in range(0, size, width):
            cells = tuple((top + row, left + col) for row, col in all_cells(height, width))
            found.append(Unit(f"box {len(found)}", cells))
    return tuple(found)


def lines(size: int) -> tuple[Unit, ...]:
    return rows(size) + columns(size)


def units(size: int) -> tuple[Unit, ...]:
    return boxes(size) + lines(size)


@cache
def peers(cell: Cell, size: int) -> frozenset[Cell]:
    """The other cells of the row, the column and the box of `cell`."""
    own = [unit for unit in units(size) if cell in unit.cells]
    return frozenset(other for unit in own for other in unit.cells if other != cell)


def conflicts(grid: AnyGrid) -> set[Cell]:
    """The cells whose digit stands a second time in their row, column or box."""
    grid = check_grid(grid)
    size = len(grid)
    digits = {(row, col): grid[row][col] for row, col in all_cells(size, size)}
    return {
        cell
        for cell, digit in digits.items()
        if digit and any(digits[peer] == digit for peer in peers(cell, size))
    }


def check_grid(grid: AnyGrid) -> Grid:
    """A copy of `grid` in plain lists and ints. Refuses what is no Sudoku grid."""
    if isinstance(grid, str):
        raise ValueError(say("Expected a grid, not text. sudoku.parse(text) makes one from text."))
    size, cols = shape(grid)
    if size != cols or size not in BOX_SHAPES:
        raise ValueError(
            say(
                "A Sudoku is 4x4, 6x6, 9x9 or 16x16, but this grid is {size}x{cols}.",
                size=size,
                cols=cols,
            )
        )
    if all(type(it) is int and 0 <= it <= size for line in grid for it in line):
        return list(map(list, grid))
    return [
        [
            check_number(digit, say("Cell {cell}", cell=(row, col)), 0, size)
            for col, digit in enumerate(line)
        ]
        for row, line in enumerate(grid)
    ]
