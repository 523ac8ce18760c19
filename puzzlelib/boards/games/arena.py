"""The board for building an arena and watching it flood."""

from puzzlelib import paths
from puzzlelib.arena.maps import MAX_SIDE, SYMMETRIES, Arena, new_arena
from puzzlelib.boards.board import Board
from puzzlelib.grids import Cell, check_choice, check_number, true_cells
from puzzlelib.pictures.picture import LAWN, Picture, check_size
from puzzlelib.running.learner import Function
from puzzlelib.wording import plural


class ArenaBoard(Board[Arena]):
    """Click to build or remove mirrored walls. The water is what `flood_fill` returns."""

    title = "Arena"
    timed = False

    def __init__(
        self,
        rows: int = 13,
        cols: int = 13,
        walls: int = 20,
        symmetry: str = "diagonal",
        seed: int | None = None,
        *,
        flood_fill: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._size = rows, cols
        self._flood_fill = self._plug("flood_fill", flood_fill, paths.flood_fill)
        symmetry = check_choice(symmetry, "symmetry", SYMMETRIES)
        walls = check_number(walls, "The number of walls", 0, MAX_SIDE**2)
        self._walls = self._number("Walls", walls, self._deal_again)
        self._symmetry = self._menu("Mirror", SYMMETRIES, symmetry, self._deal_again)
        self._flooding = self._switch("Flood", value=True)
        settings = [*self._seed_controls(seed, "New map"), self._walls, self._symmetry]
        self._deal()
        self._open([*self._history_controls(), self._flooding, *settings])

    def _deal(self) -> None:
        dealt = new_arena(*self._size, self._walls.value, self._symmetry.value, self._seed.value)
        check_size(dealt.rows, dealt.cols)
        self._begin(dealt)

    def _examine(self, state: Arena) -> set[Cell]:
        flood = self._flood_fill(state.walls(), state.starts[0])
        return set(self._flood_fill.cells(flood, state.rows, state.cols))

    def _click(self, cell: Cell) -> None:
        if cell in self.state.starts:
            self._remark = "The two starts stay free."
        elif cell not in self.state.inside():
            self._remark = "The border stays as it is."
        else:
            self._play(self.state.toggle(cell))

    def _pockets(self) -> set[Cell]:
        """The free cells that the water misses, and that player B cannot reach either."""
        state = self.state
        dry: set[Cell] = set(state.inside()) - state.inner_walls - self._findings
        return dry if self._connected() else dry - paths.flood_fill(state.walls(), state.starts[1])

    def _connected(self) -> bool:
        return self.state.starts[1] in self._findings

    def _picture(self) -> Picture:
        picture = Picture(self.state.rows, self.state.cols, LAWN)
        picture.add(true_cells(self.state.walls()), "wall")
        if self._findings is not None and self._flooding.value:
            picture.add(self._findings, "flood", "reached from A")
            picture.add(self._pockets(), "pocket", "sealed pocket")
        picture.write(self.state.starts[0], "A", "start")
        picture.write(self.state.starts[1], "B", "goal")
        return picture

    def _status(self) -> str:
        if self._findings is None:
            return "The arena could not be flooded."
        verdict = "A and B are connected." if self._connected() else "A is cut off from B."
        sealed = len(self._pockets())
        return f"{verdict} Sealed off: {plural(sealed, 'cell')}." if sealed else verdict

    def _counters(self) -> dict[str, object]:
        return {"Walls": len(self.state.inner_walls), "Flooded": len(self._findings or ())}
