"""How a board calls a learner's function, and what it says when that goes wrong."""

import operator
from collections.abc import Callable, Iterable, Sequence
from typing import Any

from puzzlelib.boards import terms
from puzzlelib.boards.view import Note
from puzzlelib.grids import Cell
from puzzlelib.running import guard
from puzzlelib.running.failures import Failure
from puzzlelib.running.learner import Function, is_stub
from puzzlelib.running.shapes import brief
from puzzlelib.running.shelter import MAX_PRINTED, sheltered


class Trouble(Exception):
    """A move cannot be made. The board says why, and goes on from its last good state."""

    def __init__(self, text: str, failure: Failure | None = None) -> None:
        super().__init__(text)
        self.ran_out = failure is not None and failure.kind in ("steps", "clock")
        self.note = Note("trouble", text, tuple(map(str, failure.lines)) if failure else ())


class Plugin:
    """A job that the learner's function does, or the game's own while theirs is unwritten."""

    def __init__(self, name: str, theirs: Function | None, own: Function) -> None:
        if theirs is not None and not callable(theirs):
            raise ValueError(
                f"{name} must be a function, not {brief(theirs)}. "
                f"Write {name}={name}, without parentheses."
            )
        self.name, self._own = name, own
        self.given = theirs is not None
        self._unwritten = name if theirs and is_stub(theirs) else ""
        self._theirs = None if self._unwritten else theirs
        self.printed = ""
        self.steps = 0  # of all its calls so far

    @property
    def active(self) -> bool:
        """Whether the learner's function is the one in use."""
        return self._theirs is not None

    def __call__(self, *args: Any) -> Any:
        return self.each([args])[0]

    def each(self, calls: Sequence[Sequence[Any]]) -> list[Any]:
        """The result of each call."""
        with sheltered(self._theirs):
            return [self.run(guard.call_on_copies, *args) for args in calls]

    def run(self, call: Callable[..., Any], *args: Any) -> Any:
        """The result of `call(function, *args)`, guarded if the function is the learner's."""
        if (theirs := self._theirs) is None:
            return call(self._own, *args)
        with sheltered(theirs):
            outcome = guard.run(lambda: call(theirs, *args), terms.budget_for(self.name, args))
        return outcome.value if self.accept(outcome, args) else call(self._own, *args)

    @property
    def function(self) -> Function:
        return self._theirs or self._own

    def accept(self, outcome: guard.Outcome, args: tuple[Any, ...]) -> bool:
        """Whether the outcome has a value. If not, the game's own function has now taken over."""
        self.printed = (self.printed + outcome.printed)[: MAX_PRINTED + 4]
        self.steps += outcome.steps
        if not (failure := outcome.failure):
            return True
        if failure.kind != "unwritten":
            whose = "Your" if self.active else "The game's"
            text = f"{whose} {self.name} {failure.what}."
            excuse = terms.beyond_promise(self.name, args)
            trouble = Trouble(f"{text} {excuse}".strip(), failure)
            if excuse and (failure.ran_out or failure.kind == "recursion"):
                trouble.note = Note("notice", trouble.note.text)  # The code may well be right.
            raise trouble
        self._unwritten = failure.lines[-1].function if failure.lines else self.name
        self._theirs = None
        return False

    def notes(self) -> list[Note]:
        notes = []
        if self._unwritten:
            own = "its own" if self._unwritten == self.name else f"its own {self.name}"
            text = f"Your {self._unwritten} is not written yet, so the board uses {own}."
            notes.append(Note("notice", text))
        if self.printed:
            lines = tuple(self.printed.splitlines())
            notes.append(Note("printed", f"Your {self.name} printed:", lines))
        return notes

    def nonsense(self, value: Any, wanted: str) -> Trouble:
        return Trouble(f"Your {self.name} returned {brief(value)}, but the board needs {wanted}.")

    def cells(self, value: Any, rows: int, cols: int) -> list[Cell]:
        """The result as cells of the board, in its own order and with any repeats."""
        if isinstance(value, str) or not isinstance(value, Iterable):
            raise self.nonsense(value, "a collection of (row, col) cells")
        try:
            cells = [(operator.index(row), operator.index(col)) for row, col in value]
        except (TypeError, ValueError):
            raise self.nonsense(value, "a collection of (row, col) cells") from None
        for row, col in cells:
            if not (0 <= row < rows and 0 <= col < cols):
                raise Trouble(f"Your {self.name} returned {(row, col)}, which is off the board.")
        return cells

    def count(self, value: Any) -> int:
        """The result as a whole number."""
        try:
            number = operator.index(value)
        except TypeError:
            raise self.nonsense(value, "a whole number") from None
        if abs(number) > 10**30:
            raise Trouble(f"Your {self.name} returned a number that is too long to show.")
        return number

    def whether(self, value: Any) -> bool:
        """The result as True or False. A NumPy array is neither."""
        try:
            return bool(value)
        except (TypeError, ValueError):
            raise self.nonsense(value, "True or False") from None
