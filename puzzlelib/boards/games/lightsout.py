"""The board for Lights Out."""

from puzzlelib import grids
from puzzlelib.boards.board import Board
from puzzlelib.grids import Cell
from puzzlelib.lightsout import Game
from puzzlelib.pictures.picture import Picture
from puzzlelib.running.learner import Function
from puzzlelib.wording import plural


class LightsOutBoard(Board[Game]):
    """Lights Out. A click flips a cell, and each cell that `neighbors` returns for it."""

    title = "Lights Out"

    def __init__(
        self,
        rows: int = 4,
        cols: int = 6,
        *,
        presses: int = 3,
        seed: int | None = None,
        neighbors: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._size, self._presses = (rows, cols), presses
        self._neighbors = self._plug("neighbors", neighbors, grids.neighbors)
        controls = self._history_controls() + self._seed_controls(seed)
        self._deal()
        self._open(controls)

    def _deal(self) -> None:
        self._begin(Game.new(*self._size, self._presses, self._seed.value))

    def _click(self, cell: Cell) -> None:
        if not self.state.won:
            around = self._neighbors.cells(self._neighbors(cell, *self._size), *self._size)
            self._play(self.state.press(cell, around))

    def _picture(self) -> Picture:
        picture = Picture(*self._size)
        picture.add(picture.squares.keys() - self.state.lit, "off")
        picture.add(self.state.lit, "on")
        return picture

    def _status(self) -> str:
        if self.state.won:
            return f"Lights out! You won in {plural(self._history.moves, 'move')}."
        return f"{plural(len(self.state.lit), 'light')} on. Turn them all off."

    def _over(self) -> bool:
        return self.state.won
