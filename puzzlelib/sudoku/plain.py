"""The lessons' two functions as the library does them, for a board that is given neither."""

from puzzlelib.grids import Cell
from puzzlelib.sudoku.rules import Grid, peers
from puzzlelib.sudoku.solver import solve


def fits(grid: Grid, cell: Cell, digit: int) -> bool:
    """Whether no other cell of the row, column or box holds `digit`."""
    return all(grid[row][col] != digit for row, col in peers(cell, len(grid)))


def solve_sudoku(grid: Grid) -> bool:
    """Fill the grid in place with a solution, and say whether there is one."""
    solution = solve(grid)
    grid[:] = solution or grid
    return solution is not None
