"""The board for Sudoku."""

from collections.abc import Sequence
from functools import partial

import ipywidgets

from puzzlelib import grids, sudoku
from puzzlelib.boards.board import Board, refusals
from puzzlelib.boards.games.digging import dig
from puzzlelib.boards.plugins import Trouble
from puzzlelib.boards.view import Note
from puzzlelib.grids import AnyGrid, Cell, check_choice
from puzzlelib.pictures.picture import Picture
from puzzlelib.running.learner import Function
from puzzlelib.sudoku import grading, plain
from puzzlelib.sudoku.cover import to_options
from puzzlelib.sudoku.game import Game
from puzzlelib.sudoku.generator import LEVELS_OF_SIZE
from puzzlelib.sudoku.rules import BOX_SHAPES, Grid, check_grid, peers
from puzzlelib.sudoku.techniques import Step
from puzzlelib.wording import plural

DIGIT_KEYS = "123456789abcdefg"


class SudokuBoard(Board[Game]):
    """Sudoku on `puzzle`, which is a grid or text, or else on a generated one.

    `fits` decides which digits clash, and `solve_sudoku` answers the Solve button. With
    `count_solutions`, new puzzles are dug under that function in place of the generator.
    """

    title = "Sudoku"
    key_help = (
        "Keys: arrows move, digits write (A to G for 10 to 16), Backspace erases, "
        "P switches the pencil, H hints, Z undoes, Y redoes."
    )

    _explained: Sequence[Step] = ()  # the steps of a hint that is not yet filled in

    def __init__(
        self,
        puzzle: AnyGrid | str | None = None,
        *,
        difficulty: str = "easy",
        size: int | None = None,
        seed: int | None = None,
        fits: Function | None = None,
        solve_sudoku: Function | None = None,
        count_solutions: Function | None = None,
        coordinates: bool = True,
    ) -> None:
        super().__init__(coordinates)
        self._fits = self._plug("fits", fits, plain.fits)
        self._solver = self._plug("solve_sudoku", solve_sudoku, plain.solve_sudoku)
        self._count = self._plug("count_solutions", count_solutions, sudoku.count_solutions)
        sizes = (4, 9) if self._count.given else tuple(LEVELS_OF_SIZE)
        size = check_choice(size or (4 if self._count.given else 9), "size", sizes)
        difficulty = check_choice(difficulty, "difficulty", grading.LEVELS)
        self._size = self._menu("Size", sizes, size, self._deal_again)
        self._level = self._menu("Level", grading.LEVELS, difficulty, self._deal_again)
        settings = [*self._seed_controls(seed), self._size, self._level]
        self._pencil = self._switch("Pencil")
        self._rescue = self._button("Use the library's solver", partial(self._solve, own=True))
        helps = [self._button("Hint", self._hint), self._button("Solve", self._solve), self._rescue]
        self._pad = [self._button(str(k), partial(self._write, k)) for k in range(1, 17)]
        erase = self._button("Erase", partial(self._key, "Delete"))
        self._pasted = ipywidgets.Textarea(description="Paste a puzzle", rows=1)
        if puzzle is None:
            self._deal()
        else:
            self._load(sudoku.parse(puzzle) if isinstance(puzzle, str) else check_grid(puzzle))
        self._open(
            settings[:-1] if self._count.given else settings,
            [*self._history_controls(), *helps, self._pasted, self._button("Load", self._paste)],
            [*self._pad, erase, self._pencil],
        )

    # Puzzles

    def _deal(self) -> None:
        size, seed = self._size.value, self._seed.value
        if not self._count.given:
            self._load(sudoku.generate(self._level.value, size, seed))
            return
        puzzle, note = dig(size, seed, self._count)
        self._load(puzzle)
        if note:
            self._about.append(note)

    def _paste(self) -> None:
        with refusals():
            self._load(sudoku.parse(self._pasted.value))

    def _load(self, puzzle: Grid) -> None:
        count = sudoku.count_solutions(puzzle)
        self._solution = sudoku.solve(puzzle) if count == 1 else None
        self._about: list[Note] = []
        if count != 1:
            found = "several solutions" if count else "no solution"
            self._about.append(Note("trouble", f"This puzzle has {found}."))
        elif self._count.given:
            givens, level = plural(len(to_options(puzzle)), "given"), sudoku.grade(puzzle).level
            self._about.append(Note("notice", f"Dug down to {givens}. Its level is {level}."))
        for digit, button in enumerate(self._pad, start=1):
            button.layout.display = None if digit <= len(puzzle) else "none"
        self._begin(Game.new(puzzle))

    # Moves

    def _clear(self) -> None:
        super()._clear()
        self._last_explained, self._explained = self._explained, []
        self._pointed: list[Cell] = []
        self._offering = False

    def _click(self, cell: Cell) -> None:
        """A click selects the cell, and the cursor has done that."""

    def _key(self, key: str) -> None:
        if key in tuple(DIGIT_KEYS[: self.state.size]):
            self._write(DIGIT_KEYS.index(key) + 1)
        elif key in ("Backspace", "Delete", "0"):
            self._change(self.state.erase(self._cursor))
        elif key == "p":
            self._pencil.value = not self._pencil.value
        elif key == "h":
            self._hint()
        else:
            super()._key(key)

    def _write(self, digit: int) -> None:
        move = self.state.mark if self._pencil.value else self.state.enter
        self._change(move(self._cursor, digit))

    def _change(self, game: Game) -> None:
        if self._cursor in dict(game.givens):
            self._remark = f"The digit in {self._cursor} is given, so it stays."
        self._play(game)

    def _examine(self, game: Game) -> list[Cell]:
        """The filled cells whose digit does not fit."""
        grid = game.grid()
        filled = to_options(grid)
        calls = [(grid, cell, digit) for cell, digit in filled]
        # The exercise promises only 4x4 and 9x9.
        fitting = self._fits.each(calls) if game.size in (4, 9) else [plain.fits(*c) for c in calls]
        verdicts = zip(filled, map(self._fits.whether, fitting), strict=True)
        return [cell for (cell, _), fits in verdicts if not fits]

    def _solve(self, own: bool = False) -> None:
        game = self.state
        if sudoku.conflicts(game.grid()):
            raise Trouble("Some digits clash. Mend that first.")

        def attempt(solve: Function, puzzle: Grid) -> tuple[object, Grid]:
            grid = [list(row) for row in puzzle]
            return solve(grid), grid

        try:
            with refusals():
                theirs = not own and game.size in (4, 9)
                solve = (
                    partial(self._solver.run, attempt)
                    if theirs
                    else partial(attempt, plain.solve_sudoku)
                )
                solved, grid = solve(game.grid())
        except Trouble as trouble:
            if not trouble.ran_out:
                raise
            self._offering = True
            raise Trouble(
                "Your solve_sudoku was still searching when it was stopped. The exercise promises "
                "only easy puzzles, and plain backtracking can need hours for a hard one. "
                "The library's solver can take over."
            ) from None
        try:
            filled = frozenset(to_options(check_grid(grid)))
        except ValueError as error:
            raise Trouble(f"Your solve_sudoku damaged the grid. {error}") from None
        self._play(Game(game.size, game.givens & filled, filled - game.givens))
        if not game.givens <= filled:
            self._remark = "Your solve_sudoku changed some of the givens."
        elif not self._solver.whether(solved):
            self._remark = f"The solver returned {solved!r}: it found no solution from here."
        elif not self.state.won:
            self._remark = "The solver reported success, but this is no solution."

    def _hint(self) -> None:
        """Point out a wrong entry; else explain the next digit; and at the next press write it."""
        game = self.state
        if game.won:
            return
        with refusals():
            solution = self._solution or sudoku.solve(game.grid()) or sudoku.solve(game.puzzle())
        if not solution:
            raise Trouble("No hint can help, because the givens allow no solution.")
        if wrong := sorted(cell for cell, k in game.entries if solution[cell[0]][cell[1]] != k):
            self._pointed, self._cursor = wrong[:1], wrong[0]
            self._remark = f"First: the entry in {wrong[0]} is wrong. Erase it."
            return
        steps = grading.next_steps(game.grid())
        blanks = sorted(
            set(grids.all_cells(game.size, game.size)) - dict(game.givens | game.entries).keys()
        )
        if steps and steps[-1].placement:
            self._cursor = steps[-1].placement[0]
        elif self._cursor not in blanks:
            self._cursor = blanks[0]
        digit = solution[self._cursor[0]][self._cursor[1]]
        if steps and steps != self._last_explained:
            self._explained = steps
            sentences = [
                f"{step.technique[0].upper()}{step.technique[1:]}: {step.sentence}"
                for step in steps
            ]
            self._remark = "\n".join([*sentences, "Press Hint again to fill it in."])
            return
        self._play(game.enter(self._cursor, digit))
        self._remark = f"{self._cursor} is {digit}."
        if not steps:
            self._remark = (
                f"The techniques run out here, so the hint reveals a cell: {self._remark}"
            )
        if self.state.won:
            self._remark += f" {self._status()}"

    # What the player sees

    def _picture(self) -> Picture:
        game = self.state
        picture = Picture(game.size, game.size)
        picture.boxes = BOX_SHAPES[game.size]
        digits = dict(game.givens | game.entries)
        for role, filled in (("given", game.givens), ("entry", game.entries)):
            for cell, digit in filled:
                picture.write(cell, digit, role)
        for cell in {cell for cell, _ in game.marks}:
            picture.annotate(cell, _pencil_marks(game.marks_in(cell), game.size))
        if not game.won:
            picture.add(peers(self._cursor, game.size), "peer")
            picture.add(
                (cell for cell in digits if digits[cell] == digits.get(self._cursor)), "twin"
            )
        for step in self._explained:
            picture.add(step.cells, "proof", "part of the reason")
            if step.eliminations:
                picture.add(dict(step.eliminations), "ruled out", "loses a candidate")
        picture.add([*(self._findings or ()), *self._pointed], "conflict")
        picture.add([self._cursor], "selected")
        return picture

    def _status(self) -> str:
        game = self.state
        blanks = game.size**2 - len(game.givens | game.entries)
        if game.won:
            return "You won! The puzzle is solved."
        if not blanks:
            return "The grid is full but not solved: some digits clash."
        clashing = f" Digits that clash: {len(self._findings)}." if self._findings else ""
        return f"{plural(blanks, 'cell')} to fill.{clashing}"

    def _over(self) -> bool:
        return self.state.won

    def _notes(self) -> list[Note]:
        self._rescue.layout.display = None if self._offering else "none"
        return [*self._about, *super()._notes()]


def _pencil_marks(digits: list[int], size: int) -> str:
    """Each digit in its own place, as on paper."""
    across, width = BOX_SHAPES[size][1], len(str(size))
    places = [str(k if k in digits else "").rjust(width) for k in range(1, size + 1)]
    return "\n".join(" ".join(places[left : left + across]) for left in range(0, size, across))
