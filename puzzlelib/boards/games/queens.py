"""The board for N queens."""

from collections import deque
from collections.abc import Callable
from itertools import count, groupby
from pathlib import Path
from typing import Any, NamedTuple

from puzzlelib import grids, nqueens
from puzzlelib.boards.board import Board, refusals
from puzzlelib.boards.plugins import Trouble
from puzzlelib.boards.terms import budget_for
from puzzlelib.boards.view import Scene
from puzzlelib.grids import Cell, check_number
from puzzlelib.nqueens import game, plain
from puzzlelib.nqueens.game import Game
from puzzlelib.pictures.picture import CHESS, Line, Picture
from puzzlelib.running.learner import Function
from puzzlelib.running.recorder import Recording, record
from puzzlelib.running.shapes import brief
from puzzlelib.wording import join, plural

SIZES = range(4, 13)
FRAMES_A_SECOND, LONGEST_FILM = 7, 12  # a search is played back in at most 12 seconds


class Findings(NamedTuple):
    objected: list[Cell]  # standing queens whose own squares `can_place` refuses
    solution: list[Cell] | None


class QueensBoard(Board[Game]):
    """N queens. A queen may go wherever `can_place` allows.

    With `complete_queens` or `all_queens`, the board also gets buttons that run them.
    """

    title = "Queens"

    def __init__(
        self,
        n: int = 8,
        *,
        can_place: Function | None = None,
        complete_queens: Function | None = None,
        all_queens: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        n = check_number(n, "n", SIZES[0], SIZES[-1])
        self._can_place = self._plug("can_place", can_place, game.can_place)
        self._complete = self._plug("complete_queens", complete_queens, plain.complete_queens)
        self._all = self._plug("all_queens", all_queens, nqueens.solutions)
        self._size = self._menu("Size", SIZES, n, self._deal)
        self._shading = self._switch("Shade attacked", action=self._shade)
        hint = self._button("Hint", self._hint)
        solvers = {
            "Complete": self._finish,
            "Previous solution": lambda: self._browse(-1),
            "Next solution": lambda: self._browse(1),
            "Save solutions": self._save,
        }
        wanted = self._complete.given or self._all.given
        self._deal()
        self._open(
            [*self._history_controls(), hint, self._shading, self._size],
            [self._button(label, action) for label, action in solvers.items() if wanted],
        )

    def _deal(self) -> None:
        self._solutions: list[frozenset[Cell]] = []
        self._browsed: int | None = None
        self._shaded: dict[Game, list[Cell]] = {}
        self._begin(Game(self._size.value))

    def _clear(self) -> None:
        super()._clear()
        self._refused: Cell | None = None
        self._hinted: Cell | None = None
        self._film: deque[frozenset[Cell]] = deque()

    def _refusals(self, state: Game, cells: list[Cell]) -> list[Cell]:
        calls = [(state.queens, cell) for cell in cells]
        answers = map(self._can_place.whether, self._can_place.each(calls))
        return [cell for cell, allowed in zip(cells, answers, strict=True) if not allowed]

    def _examine(self, state: Game) -> Findings:
        self._shade(state)
        objected = self._refusals(state, sorted(state.queens))
        return Findings(objected, nqueens.solve(state.n, state.queens))

    def _shade(self, state: Game | None = None) -> None:
        state = state or self.state
        if self._shading.value and state not in self._shaded:
            empty = sorted(set(grids.all_cells(state.n, state.n)) - state.queens)
            self._shaded[state] = self._refusals(state, empty)

    def _travel(self, journey: Callable[[], None]) -> None:
        with self._input():
            super()._travel(journey)
            self._shade()

    def _click(self, cell: Cell) -> None:
        queens = self.state.queens
        if cell in queens or self._can_place.whether(answer := self._can_place(queens, cell)):
            self._play(self.state.toggle(cell))
            return
        self._refused = cell
        if attackers := game.attackers(queens, cell):
            self._remark = f"{cell} is attacked from {join(attackers)}."
        else:
            self._remark = (
                f"Your can_place returned {brief(answer)} for {cell}, but no queen attacks it."
            )

    def _hint(self) -> None:
        queens, n = self.state.queens, self.state.n
        if self.state.won:
            return
        if solution := nqueens.solve(n, queens):
            self._hinted = min(set(solution) - queens)
            self._remark = f"A queen on {self._hinted} still leads to a solution."
        elif blame := [queen for queen in sorted(queens) if nqueens.solve(n, queens - {queen})]:
            self._hinted = blame[0]
            self._remark = f"Take back the queen on {blame[0]}, and a solution can follow."
        else:
            self._remark = "No solution can follow until you take back two queens or more."

    def _finish(self) -> None:
        """Run `complete_queens`, and play back the boards that it tried."""
        n, placed = self.state.n, self.state.queens
        if game.clashes(placed):
            raise Trouble("Two queens attack each other. Take one of them back first.")
        job = n, set(placed)
        recording = record(
            self._complete.function, *job, budget=budget_for(self._complete.name, job)
        )
        if not self._complete.accept(recording.outcome, job):
            self._finish()
            return
        if (answer := recording.outcome.value) is None:
            self._remark = "complete_queens found no solution with these queens."
            if nqueens.solve(n, placed):
                self._remark += " But there is one: try Hint."
        else:
            self._play(Game(n, frozenset(self._complete.cells(answer, n, n))))
        self._film = _boards_tried(recording, placed)
        self._pace = max(FRAMES_A_SECOND, len(self._film) / LONGEST_FILM)
        self._due = 0.0

    def _frame(self, seconds: float) -> None:
        self._due += seconds * self._pace
        while self._due >= 1 and self._film:
            self._due -= 1
            self._film.popleft()

    def _all_solutions(self) -> list[frozenset[Cell]]:
        n = self.state.n
        if not self._solutions:
            found: Any = self._all(n)
            if not isinstance(found, list | tuple | set | frozenset) or not found:
                raise self._all.nonsense(found, "a list of one or more solutions")
            self._solutions = [frozenset(self._all.cells(queens, n, n)) for queens in found]
        return self._solutions

    def _browse(self, step: int) -> None:
        solutions = self._all_solutions()
        place = (min(step, 0) if self._browsed is None else self._browsed + step) % len(solutions)
        self._play(Game(self.state.n, solutions[place]))
        self._browsed = place
        self._remark = f"Solution {place + 1} of {len(solutions):,}."
        if not self.state.won:
            self._remark += " But it does not solve the puzzle."

    def _save(self) -> None:
        solutions, n = self._all_solutions(), self.state.n
        names = (f"queens-{n}{f'-{copy}' if copy > 1 else ''}.txt" for copy in count(1))
        name = next(name for name in names if not Path(name).exists())
        try:
            with refusals():
                nqueens.save(solutions, name)
        except OSError as error:
            raise Trouble(f"{name} could not be saved: {error.strerror}.") from None
        self._remark = f"Saved {plural(len(solutions), 'solution')} in {name}."

    def _picture(self) -> Picture:
        picture = Picture(self.state.n, self.state.n, CHESS)
        if self._film:
            picture.add(self._film[0], "queen")
            return picture
        queens = self.state.queens
        if self._shading.value:
            picture.add(self._shaded.get(self.state, ()), "attacked")
        picture.add(self._findings.objected if self._findings else (), "conflict")
        if self._refused:
            for attacker in game.attackers(queens, self._refused):
                picture.lines.append(Line((attacker, self._refused), "attacker"))
                picture.add([attacker], "attacker")
            picture.add([self._refused], "refused")
        picture.add(queens, "queen")
        picture.add([self._hinted] if self._hinted else [], "hint")
        return picture

    def _status(self) -> str:
        queens, n = self.state.queens, self.state.n
        if clashes := game.clashes(queens):
            return "The queens on {} and {} attack each other.".format(*clashes[0])
        if self._findings and self._findings.objected:
            return f"Your can_place objects to the queen on {self._findings.objected[0]} herself."
        if self.state.won:
            return f"You won! All {n} queens stand in peace."
        if self._findings and not self._findings.solution:
            return "No solution can follow from here. Click a queen to take her back."
        return f"Place {plural(n - len(queens), 'more queen' if queens else 'queen')}."

    def _counters(self) -> dict[str, object]:
        return {
            "Queens": len(self._film[0] if self._film else self.state.queens)
        } | super()._counters()

    def _over(self) -> bool:
        return self.state.won

    def _scene(self) -> Scene:
        scene = super()._scene()
        if self._film:
            scene.status, scene.ticking = "Searching... Click anywhere to skip ahead.", True
        return scene

    def click(self, cell: Cell) -> None:
        with self._input(fresh=not self._film):
            self._film.clear() if self._film else super().click(cell)


def _boards_tried(recording: Recording, placed: frozenset[Cell]) -> deque[frozenset[Cell]]:
    """The successive values of whichever variable looks most like the queens on the board."""
    values: dict[str, list[frozenset[Cell]]] = {}
    for step in recording.steps:
        for name, shape in step.shapes.items():
            if shape.kind == "cells" and not game.clashes(shape.data):
                values.setdefault(name, []).append(placed.union(shape.data))
    films = [deque(board for board, _ in groupby(boards)) for boards in values.values()]
    return max(films, key=len, default=deque())
