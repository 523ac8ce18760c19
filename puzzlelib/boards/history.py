"""Undo, redo, restart and the clock, for any game whose states never change."""

import time
from typing import Generic, TypeVar

Turn = TypeVar("Turn")


class History(Generic[Turn]):
    """The turns of one game. `moves` is the index of the present one."""

    def __init__(self, first: Turn) -> None:
        self._turns = [first]
        self.moves = 0
        self._began: float | None = None
        self._ended: float | None = None

    def __len__(self) -> int:
        return len(self._turns)

    @property
    def now(self) -> Turn:
        return self._turns[self.moves]

    @property
    def before(self) -> Turn:
        """The turn from which the last move was made."""
        return self._turns[max(self.moves - 1, 0)]

    def push(self, turn: Turn) -> None:
        """Make a move, which ends the chance to redo. The first one starts the clock."""
        self.moves += 1
        self._turns[self.moves :] = [turn]
        self._began = self._began or time.monotonic()

    def amend(self, turn: Turn) -> None:
        """Change the last move, so that one undo takes back a whole stroke of the mouse."""
        self._turns[self.moves] = turn

    def go_to(self, moves: int) -> None:
        self.moves = min(max(moves, 0), len(self) - 1)
        if self.moves:
            self._began = self._began or time.monotonic()

    def undo(self) -> None:
        self.go_to(self.moves - 1)

    def redo(self) -> None:
        self.go_to(self.moves + 1)

    def restart(self) -> None:
        """Go back to the first turn. A slip of the hand costs only the time: redo still works."""
        self.moves = 0
        self._began = self._ended = None

    def clock(self, over: bool) -> tuple[float, bool]:
        """The seconds since the first move, and whether they still count. They stop when `over`."""
        if self._began is None:
            return 0, False
        now = time.monotonic()
        self._ended = (self._ended or now) if over else None
        return (self._ended or now) - self._began, not over
