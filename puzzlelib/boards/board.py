"""The base of every game's board: history, cursor, seed, and the learner's functions."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Generic, NamedTuple, Protocol, TypeVar

import ipywidgets

from puzzlelib.boards.history import History
from puzzlelib.boards.plugins import Plugin, Trouble
from puzzlelib.boards.stage import Stage
from puzzlelib.boards.view import Note, Scene
from puzzlelib.grids import Cell, check_cell
from puzzlelib.pictures.picture import Picture
from puzzlelib.running.learner import Function
from puzzlelib.seeds import choose_seed

ARROWS = {"ArrowUp": (-1, 0), "ArrowDown": (1, 0), "ArrowLeft": (0, -1), "ArrowRight": (0, 1)}


class Sized(Protocol):
    @property
    def rows(self) -> int: ...
    @property
    def cols(self) -> int: ...


State = TypeVar("State", bound=Sized)


class Turn(NamedTuple, Generic[State]):
    """A state, and what the learner's functions had to say about it."""

    state: State
    findings: Any


class Board(Stage, Generic[State]):
    """A game fills in `_click`, `_picture` and `_status`, and starts with `_begin`."""

    key_help = "Keys: arrows move, Enter clicks, Z undoes, Y redoes."
    timed = True

    def __init__(self, coordinates: bool = True) -> None:
        super().__init__(coordinates)
        self._plugins: list[Plugin] = []
        self._cursor: Cell = (0, 0)
        self._clear()

    @property
    def state(self) -> State:
        """The game as it stands."""
        return self._history.now.state

    def click(self, cell: Cell) -> None:
        with self._input():
            self._click(self._aim(cell))

    def right_click(self, cell: Cell) -> None:
        with self._input():
            self._right_click(self._aim(cell))

    def undo(self) -> None:
        self._travel(self._history.undo)

    def redo(self) -> None:
        self._travel(self._history.redo)

    def restart(self) -> None:
        self._travel(self._history.restart)

    # What a game fills in

    def _click(self, cell: Cell) -> None:
        raise NotImplementedError

    def _right_click(self, cell: Cell) -> None:
        self._click(cell)

    def _picture(self) -> Picture:
        raise NotImplementedError

    def _status(self) -> str:
        raise NotImplementedError

    def _counters(self) -> dict[str, object]:
        return {"Moves": self._history.moves}

    def _over(self) -> bool:
        return False

    def _examine(self, state: State) -> Any:
        """What the learner's functions say about a state. If they fail, it is not entered."""

    def _travel(self, journey: Callable[[], None]) -> None:
        """Go to another turn of the history."""
        self._act(journey)

    def _clear(self) -> None:
        """Forget whatever was shown for one move only."""
        self._remark = ""  # stands in for the status
        self._trouble: Note | None = None
        for plugin in self._plugins:
            plugin.printed = ""

    # What a game calls

    def _plug(self, name: str, theirs: Function | None, own: Function) -> Plugin:
        self._plugins.append(Plugin(name, theirs, own))
        return self._plugins[-1]

    def _begin(self, state: State) -> None:
        """Start a new game, even if the learner's functions fail on it."""
        self._history: History[Turn[State]] = History(Turn(state, None))
        self._cursor = min(self._cursor[0], state.rows - 1), min(self._cursor[1], state.cols - 1)
        with self._handling(fresh=False):
            self._history = History(Turn(state, self._examine(state)))

    def _play(self, state: State) -> None:
        if state != self.state:
            self._history.push(Turn(state, self._examine(state)))

    @property
    def _findings(self) -> Any:
        return self._history.now.findings

    def _history_controls(self) -> list[ipywidgets.Widget]:
        actions = {"Undo": self.undo, "Redo": self.redo, "Restart": self.restart}
        return [self._button(label, action) for label, action in actions.items()]

    def _seed_controls(self, seed: int | None, label: str = "New game") -> list[ipywidgets.Widget]:
        """A field for the seed, and a button that draws a fresh one. Both call `_deal`."""

        def fresh() -> None:
            self._seed.value = choose_seed()
            self._deal_again()

        self._seed = self._number("Seed", choose_seed(seed), self._deal_again)
        return [self._button(label, fresh), self._seed]

    def _deal(self) -> None:
        """Begin the game that the controls describe."""
        raise NotImplementedError

    def _deal_again(self) -> None:
        with refusals():
            self._deal()

    # The rest

    def _aim(self, cell: Cell) -> Cell:
        self._cursor = check_cell(cell, self.state.rows, self.state.cols)
        return self._cursor

    def _key(self, key: str) -> None:
        if key in ARROWS:
            (row, col), (down, right) = self._cursor, ARROWS[key]
            if 0 <= row + down < self.state.rows and 0 <= col + right < self.state.cols:
                self._cursor = row + down, col + right
        elif key in ("Enter", " "):
            self._click(self._cursor)
        elif key in ("z", "y"):
            self.undo() if key == "z" else self.redo()

    def press(self, key: str) -> None:
        # A hint has to stay on the board while the cursor walks over to it.
        with self._input(fresh=key not in ARROWS):
            super().press(key)

    def _receive(self, message: dict[str, Any]) -> None:
        if message["kind"] == "click":
            self.click(message["cell"])
        elif message["kind"] == "right_click":
            self.right_click(message["cell"])
        else:
            super()._receive(message)

    @contextmanager
    def _handling(self, fresh: bool) -> Iterator[None]:
        if fresh:
            self._clear()
        try:
            yield
        except Trouble as trouble:
            self._trouble = trouble.note

    def _notes(self) -> Sequence[Note]:
        return [note for plugin in self._plugins for note in plugin.notes()]

    def _scene(self) -> Scene:
        return Scene(
            self._picture(),
            self._remark or self._status(),
            self._counters(),
            [*([self._trouble] if self._trouble else []), *self._notes()],
            self._cursor,
            self._history.clock(self._over()) if self.timed else None,
        )


@contextmanager
def refusals() -> Iterator[None]:
    """Show a game's refusal beside the board. Raised in a handler, it would show nowhere."""
    try:
        yield
    except ValueError as error:
        raise Trouble(str(error)) from None
