"""The board for shortest paths."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from puzzlelib import paths
from puzzlelib.boards.board import Board, Turn
from puzzlelib.boards.view import Note, Scene
from puzzlelib.grids import Cell, check_number, manhattan
from puzzlelib.paths.frontiers import FRONTIERS, Search
from puzzlelib.paths.trips import Trip
from puzzlelib.pictures.picture import MAX_SIDE, Picture
from puzzlelib.running.learner import Function
from puzzlelib.wording import plural

OWN = "shortest_path"


class Findings(NamedTuple):
    path: list[Cell] | None
    searches: dict[str, Search]


class PathBoard(Board[Trip]):
    """Drag the start, the goal and walls. The line is what `shortest_path` returns."""

    title = "Paths"
    key_help = (
        "Drag to draw or erase walls, or to move S and G. Keys: arrows move, Enter builds, "
        "S and G put the start and goal, Z undoes, Y redoes."
    )
    timed = False

    _held = ""  # the end that the last click picked up

    def __init__(
        self,
        rows: int = 13,
        cols: int = 17,
        seed: int | None = None,
        *,
        shortest_path: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._size = (
            check_number(rows, "rows", 2, MAX_SIDE),
            check_number(cols, "cols", 2, MAX_SIDE),
        )
        self._find = self._plug("shortest_path", shortest_path, paths.shortest_path)
        self._method = self._menu("Show", [OWN, *FRONTIERS], OWN, lambda: None)
        clear = self._button("Clear walls", self._clear_walls)
        controls = [*self._history_controls(), clear, *self._seed_controls(seed, "New map")]
        self._deal()
        self._open([*controls, self._method])

    def drag(self, cells: Sequence[Cell]) -> None:
        """Drag across these cells: from the start or the goal to move it, else to draw walls."""
        with self._input():
            self._before_drag = self._history.now
            self._drag(cells)

    def _deal(self) -> None:
        self._begin(Trip.new(*self._size, self._seed.value))
        self._before_drag = self._history.now

    def _clear_walls(self) -> None:
        self._play(self.state.paint(self.state.blocked, wall=False))

    def _clear(self) -> None:
        super()._clear()
        self._was_held, self._held = self._held, ""

    def _end_at(self, trip: Trip, cell: Cell) -> str:
        return {trip.goal: "goal", trip.start: "start"}.get(cell, "")

    def _click(self, cell: Cell) -> None:
        if self._was_held:
            self._play(self.state.move(self._was_held, cell))
        elif end := self._end_at(self.state, cell):
            self._held, self._remark = end, f"Click a free cell to put the {end} there."
        else:
            self._play(self.state.paint([cell], wall=cell not in self.state.blocked))

    def _key(self, key: str) -> None:
        if key in ("s", "g"):
            self._play(self.state.move("start" if key == "s" else "goal", self._cursor))
        else:
            super()._key(key)

    def _drag(self, cells: Sequence[Cell]) -> None:
        stroke, trip = [self._aim(cell) for cell in cells], self._before_drag.state
        if not stroke:
            return
        if end := self._end_at(trip, stroke[0]):
            trip = trip.move(end, [cell for cell in stroke if cell not in trip.blocked][-1])
        else:
            trip = trip.paint(_without_gaps(stroke), wall=stroke[0] not in trip.blocked)
        if self._history.now is self._before_drag:
            self._play(trip)
        else:
            self._history.amend(Turn(trip, self._examine(trip)))

    def _receive(self, message: dict[str, Any]) -> None:
        if message["kind"] != "drag":
            super()._receive(message)
        elif message["continued"]:
            self._act(lambda: self._drag(message["cells"]))
        else:
            self.drag(message["cells"])

    def _examine(self, trip: Trip) -> Findings:
        job = trip.walls(), trip.start, trip.goal
        path = self._find(*job)
        return Findings(
            None if path is None else self._find.cells(path, trip.rows, trip.cols),
            {method: paths.search(*job, method) for method in FRONTIERS},
        )

    def _picture(self) -> Picture:
        trip = self.state
        picture = Picture(trip.rows, trip.cols)
        picture.add(trip.blocked, "wall")
        if self._findings:
            path = self._findings.path
            if self._method.value != OWN:
                expanded, path = self._findings.searches[self._method.value]
                picture.add(expanded, "expanded", "expanded")
            picture.line(path or (), "path", "path")
        picture.write(trip.start, "S", "start")
        picture.write(trip.goal, "G", "goal")
        return picture

    def _status(self) -> str:
        if not self._findings:
            return "No path could be drawn."
        trip, (path, searches) = self.state, self._findings
        best = searches["breadth-first"].path
        if path is None:
            return "shortest_path found no path, but there is one." if best else "There is no path."
        found = f"shortest_path found a path of {plural(max(len(path) - 1, 0), 'step')}"
        jumps = any(manhattan(a, b) != 1 for a, b in pairwise(path))
        if jumps or path[:1] + path[-1:] != [trip.start, trip.goal] or trip.blocked & set(path):
            return f"{found}, but it is no walk from S to G."
        return (
            f"{found}, but {len(best) - 1} are enough."
            if best and len(best) < len(path)
            else f"{found}."
        )

    def _counters(self) -> dict[str, object]:
        return {}

    def _scene(self) -> Scene:
        scene = super()._scene()
        scene.draggable = True
        if self._findings:
            table = [f"{'':13} expanded  steps"] + [
                f"{method:13} {len(expanded):8} {len(path) - 1 if path else 'none':>6}"
                for method, (expanded, path) in self._findings.searches.items()
            ]
            scene.notes.append(Note("notice", "Three searches on this map", tuple(table)))
        return scene


def _without_gaps(stroke: list[Cell]) -> Iterator[Cell]:
    """A quick mouse skips cells. This fills in the straight line across each skip."""
    yield stroke[0]
    for (row, col), (to_row, to_col) in pairwise(stroke):
        steps = max(abs(to_row - row), abs(to_col - col))
        for k in range(1, steps + 1):
            yield row + round((to_row - row) * k / steps), col + round((to_col - col) * k / steps)
