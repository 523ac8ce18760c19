"""The board that counts routes."""

from puzzlelib import grids, routes
from puzzlelib.boards.board import Board
from puzzlelib.grids import Cell, check_number
from puzzlelib.pictures.picture import Picture
from puzzlelib.routes import Town
from puzzlelib.running.learner import Function
from puzzlelib.wording import plural

MAX_SIDE = 8  # Plain recursion makes a call for every step of every route.


class RoutesBoard(Board[Town]):
    """Click to block cells. Each free cell shows what `count_routes` returns for it."""

    title = "Routes"
    timed = False

    def __init__(
        self,
        rows: int = 4,
        cols: int = 6,
        *,
        count_routes: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._count = self._plug("count_routes", count_routes, routes.count_routes)
        rows, cols = (
            check_number(rows, "rows", 2, MAX_SIDE),
            check_number(cols, "cols", 2, MAX_SIDE),
        )
        self._goal = rows - 1, cols - 1
        self._begin(Town(rows, cols))
        self._open(self._history_controls())

    def _examine(self, town: Town) -> dict[Cell, int]:
        free = [cell for cell in grids.all_cells(town.rows, town.cols) if cell not in town.blocked]
        counts = self._count.each([(town.walls(), cell) for cell in free])
        return dict(zip(free, map(self._count.count, counts), strict=True))

    def _click(self, cell: Cell) -> None:
        if cell in ((0, 0), self._goal):
            self._remark = "The start and the goal stay free. Block another cell."
        else:
            self._play(self.state.toggle(cell))

    def _picture(self) -> Picture:
        picture = Picture(self.state.rows, self.state.cols)
        picture.add(self.state.blocked, "wall")
        picture.add([(0, 0)], "layer 0", "start")
        picture.add([self._goal], "layer 1", "goal")
        for cell, count in (self._findings or {}).items():
            picture.write(cell, count if abs(count) < 10**6 else "huge")
        return picture

    def _status(self) -> str:
        if not self._findings:
            return "The routes could not be counted."
        count = self._findings[self._goal]
        return f"{plural(count, 'route')} to the goal. Click a cell to block it or free it."
