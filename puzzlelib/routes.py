"""Counting the routes across a town in which every step goes right or down."""

from dataclasses import dataclass, replace

from puzzlelib import grids
from puzzlelib.grids import AnyGrid, Cell


@dataclass(frozen=True)
class Town:
    """A grid with some blocked cells. A move never changes a town; it returns the next one."""

    rows: int
    cols: int
    blocked: frozenset[Cell] = frozenset()

    def toggle(self, cell: Cell) -> "Town":
        return replace(self, blocked=self.blocked ^ {cell})

    def walls(self) -> list[list[bool]]:
        return grids.mask(self.blocked, self.rows, self.cols)


def count_routes(walls: AnyGrid, cell: Cell) -> int:
    """The routes from (0, 0) to `cell`. Filling a table in reading order counts each cell once."""
    routes: dict[Cell, int] = {}
    for row, col in grids.all_cells(cell[0] + 1, cell[1] + 1):
        arriving = routes.get((row - 1, col), 0) + routes.get((row, col - 1), 0)
        routes[row, col] = 0 if walls[row][col] else 1 if row == col == 0 else arriving
    return routes[cell]
