"""Lesson 07."""

import random
from collections.abc import Callable, Iterator, Sequence
from itertools import combinations, product
from math import isqrt
from typing import Any, NamedTuple

from puzzlelib import sudoku
from puzzlelib.grids import Cell, all_cells
from puzzlelib.pictures.picture import Picture
from puzzlelib.sudoku.cover import to_grid, to_options
from puzzlelib.sudoku.rules import Grid, peers, units
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise, Mistake, Trial
from puzzlelib.tutor.exercises import sudoku_grids as kit
from puzzlelib.tutor.sketches import with_verdict
from puzzlelib.tutor.symptoms import always, ever, like, overall
from puzzlelib.tutor.trials import failed

Pairs = list[tuple[Cell, Cell]]


def _overlooked(clashes_of: Callable[[Trial], Pairs]) -> list[Mistake]:
    def only(unit: str) -> Callable[[Trial], bool]:
        return lambda t: (
            bool(pairs := clashes_of(t))
            and all(kit.units_shared(a, b, len(t.args[0])) == {unit} for a, b in pairs)
        )

    return [
        always("unit-missing", f"overlooks the same digit in a {unit}", only(unit))
        for unit in ("row", "column", "box")
    ]


def fits(grid: Grid, cell: Cell, digit: int) -> bool:
    """Return whether no other cell of this cell's row, column or box holds `digit`.

    What `cell` itself holds is ignored. The grid is 4x4 or 9x9, with 0 for a blank.
    Leave it unchanged.
    """
    size = len(grid)
    side = isqrt(size)
    row, col = cell
    top, left = row - row % side, col - col % side
    for k in range(size):
        for r, c in [(row, k), (k, col), (top + k // side, left + k % side)]:
            if (r, c) != cell and grid[r][c] == digit:
                return False
    return True


def _questions() -> Iterator[tuple[Grid, Cell, int]]:
    rng = random.Random(9)
    for cell, other in product(all_cells(4, 4), repeat=2):
        yield to_grid([(other, 3)], 4), cell, 3
    for cell in rng.sample(all_cells(9, 9), 24):
        near = sorted(peers(cell, 9))
        boxed = [other for other in near if kit.units_shared(cell, other, 9) == {"box"}]
        ends = [(cell[0], 8), (8, cell[1]), (cell[0], 0), (0, cell[1])]
        for other in [
            cell,
            *rng.sample(boxed, 2),
            rng.choice(near),
            rng.choice(ends),
            *rng.sample(all_cells(9, 9), 3),
        ]:
            yield to_grid([(other, digit := rng.randint(1, 9))], 9), cell, digit
    for size in (4, 9):
        for cell in rng.sample(all_cells(size, size), 14):
            yield to_grid([(cell, 2), (rng.choice(sorted(peers(cell, size))), 2)], size), cell, 2
            yield to_grid([(cell, 1)], size), cell, 2
            yield kit.with_holes(size, size * size * 2 // 3, rng), cell, rng.randint(1, size)


def _holders(trial: Trial) -> Pairs:
    """The cell paired with each peer that holds the digit."""
    grid, cell, digit = trial.args
    return [(cell, (r, c)) for r, c in peers(cell, len(grid)) if grid[r][c] == digit]


def _own(trial: Trial) -> Any:
    return trial.args[0][trial.args[1][0]][trial.args[1][1]]


def _wrong_box(trials: Sequence[Trial]) -> bool:
    """Rows and columns are judged rightly, yet some cells outside them are taken for the box."""
    wrong = failed(trials)
    lines_right = not any(
        t.answer and any(kit.units_shared(*pair, len(t.args[0])) != {"box"} for pair in _holders(t))
        for t in wrong
    )
    top_left_right = not any(
        t.args[1] == (0, 0) and len(t.args[0]) == 4 and not _own(t) for t in wrong
    )
    return lines_right and top_left_right and any(t.answer and t.readable for t in wrong)


def _draw_fit(args: tuple[Any, ...], yes: bool) -> Picture:
    return with_verdict(
        kit.draw_grid(args[0]), args[1], yes, (f"{args[2]} fits", f"{args[2]} does not fit")
    )


FITS = Exercise(
    fits,
    "One loop walks the row, the column and the box together. The box begins at the last multiple "
    "of its side, and `k // side` and `k % side` step through it as in lesson 01.",
    imports="from math import isqrt",
    hints=[
        "Start from `latin_fits`, which tests the row and the column. Two things are missing.",
        "A box has the side `isqrt(len(grid))`. Its top row is `row - row % side`.",
        "Loop over the rows `top` to `top + side - 1`, and likewise over the columns.",
        "In all three units, pass over the cell itself: test `(r, c) != cell`.",
    ],
    cases=_questions,
    tidy=answers.whether,
    judge=answers.same_verdict,
    draw=_draw_fit,
    replay_options=kit.AS_SUDOKU,
    mistakes=[
        like(
            "inverted",
            "answers the opposite question: True should mean that the digit fits",
            lambda *args: not fits(*args),
        ),
        always(
            "counts-itself",
            "finds the digit in `cell` itself and refuses it: only the other cells count",
            lambda t: _own(t) == t.args[2] and not t.answer,
        ),
        always(
            "judges-own-cell",
            "goes by what `cell` holds now, which must be ignored: look at the other cells alone",
            _own,
        ),
        *kit.FIXED_SIZE,
        like(
            "col-row-order",
            "has row and column the wrong way around: a cell is read as `grid[row][col]`",
            lambda grid, cell, digit: fits(grid, cell[::-1], digit),
        ),
        like(
            "unit-missing",
            "overlooks the same digit in a box",
            lambda grid, cell, digit: (
                not any(
                    grid[r][c] == digit
                    for r, c in peers(cell, len(grid))
                    if r == cell[0] or c == cell[1]
                )
            ),
        ),
        overall(
            "wrong-box",
            "looks in the wrong box: a box's top row is `row // side * side`, and its left column "
            "is `col // side * side`",
            _wrong_box,
        ),
        *_overlooked(lambda t: _holders(t) if t.answer else []),
        always(
            "stops-early",
            "says yes before it has looked at every cell: a `return True` stands inside a loop, "
            "a range is too short, or its tests are joined by `or` where all must hold",
            lambda t: t.answer,
        ),
    ],
)


def solve_sudoku(grid: Grid) -> bool:
    """Fill `grid` in place with any solution, and return True.

    If there is none, leave the grid as it was and return False. It is 4x4 or 9x9, with 0
    for a blank. Its givens do not clash, and it is easy enough for plain backtracking.
    """
    size = len(grid)
    for row in range(size):
        for col in range(size):
            if grid[row][col] == 0:
                for digit in range(1, size + 1):
                    if fits(grid, (row, col), digit):
                        grid[row][col] = digit
                        if solve_sudoku(grid):
                            return True
                        grid[row][col] = 0
                return False
    return True


class Solved(NamedTuple):
    success: bool
    grid: Grid


def _blanks(grid: Grid) -> int:
    return sum(row.count(0) for row in grid)


def _lost_givens(trial: Trial) -> set[Cell]:
    return {cell for cell, _ in set(to_options(trial.args[0])) - set(to_options(trial.answer.grid))}


def _judge_solving(trial: Trial) -> str:
    success, grid = trial.answer
    if lost := _lost_givens(trial):
        return f"changed the given in {answers.some(lost)}"
    if not success and trial.expected.success:
        return f"returned {trial.shown} although there is a solution"
    if not success:
        return "" if grid == trial.args[0] else "found no solution, but left digits in the grid"
    if _blanks(grid):
        return "reported success with blanks left in the grid"
    return "reported success with digits that clash" if sudoku.conflicts(grid) else ""


def _clashes(trial: Trial) -> Pairs:
    grid = trial.answer.grid
    return [
        (a, b)
        for a, b in combinations(sorted(sudoku.conflicts(grid)), 2)
        if grid[a[0]][a[1]] == grid[b[0]][b[1]] and b in peers(a, len(grid))
    ]


def _never_succeeds(trials: Sequence[Trial], blanks: int) -> bool:
    solvable = [t for t in trials if t.expected.success and _blanks(t.args[0]) >= blanks]
    return all(t.readable and not t.answer.success for t in solvable)


SOLVE_SUDOKU = Exercise(
    solve_sudoku,
    "It fills the first blank and leaves the rest to a smaller call. If no digit works there, it "
    "returns False at once, since no other cell can mend that. A full grid is the base case.",
    hints=[
        "Start from `fill_latin`. Which cells may the search write in now?",
        "Find the first cell that holds 0. If there is none, the grid is solved.",
        "Try each digit that `fits`: write it, recurse, and return True at once if that works.",
        "After a failed try, put the 0 back. When no digit works in this cell, return False.",
    ],
    cases=lambda: [(grid,) for grid in kit.puzzles()],
    tidy=lambda pair: Solved(bool(pair[0]), kit.as_grid(pair[1])),
    judge=_judge_solving,
    draw=lambda args, solved: kit.draw_grid(solved.grid),
    changes=0,
    in_place=True,
    one_of_many=True,
    replay_options=kit.AS_SUDOKU,
    mistakes=[
        *kit.FIXED_SIZE,
        ever(
            "overwrites-givens",
            "writes over the givens: only cells that hold 0 may change",
            _lost_givens,
        ),
        always(
            "grid-not-filled",
            "reports success but leaves the grid as it was: it undoes its digits even after a "
            "success, or it solves a copy where it should fill `grid` itself",
            lambda t: t.answer.success and t.expected.success and t.answer.grid == t.args[0],
        ),
        overall(
            "no-base-case",
            "never succeeds, even on a full grid: when no blank is left it must return True, and "
            "every call that steps over a filled cell must return what the next one gives",
            lambda trials: _never_succeeds(trials, blanks=0),
        ),
        overall(
            "drops-result",
            "ignores what its recursive call returns: when that call succeeds, return True at once",
            lambda trials: _never_succeeds(trials, blanks=1),
        ),
        *_overlooked(_clashes),
        always(
            "no-undo",
            "leaves its wrong tries in the grid: put the 0 back when a digit leads nowhere",
            lambda t: t.answer.grid != t.args[0] and not t.answer.success,
        ),
        always(
            "false-success",
            "reports success with blanks left: it must return False when no digit works in a cell, "
            "and True only if the recursive call did",
            lambda t: t.answer.success and _blanks(t.answer.grid),
        ),
        overall(
            "digit-range",
            "never tries the highest digit: `range(1, size + 1)` is needed to include `size`",
            lambda trials: all(
                t.readable
                and t.answer.success
                == (sum(row.count(len(row)) for row in t.args[0]) == len(t.args[0]))
                for t in trials
                if t.expected.success
            ),
        ),
        always(
            "gives-up",
            "gives up after the first digit that fits: when that leads nowhere, try the next one",
            lambda t: not t.answer.success and t.answer.grid == t.args[0],
        ),
    ],
)


def is_solved(grid: Grid) -> bool:
    """Return whether every row, column and box holds each digit exactly once.

    The grid is 4x4 or 9x9, with 0 for a blank. Leave it unchanged.
    """
    size = len(grid)
    side = isqrt(size)
    digits = list(range(1, size + 1))
    for i in range(size):
        top, left = i // side * side, i % side * side
        row = [grid[i][k] for k in range(size)]
        column = [grid[k][i] for k in range(size)]
        box = [grid[top + k // side][left + k % side] for k in range(size)]
        for unit in [row, column, box]:
            if sorted(unit) != digits:
                return False
    return True


def _finished_or_not() -> Iterator[tuple[Grid]]:
    yield ([[1, 4, 1, 4], [4, 1, 4, 1], [1, 4, 1, 4], [4, 1, 4, 1]],)
    yield ([[5] * 9 for _ in range(9)],)
    rng = random.Random(10)
    for size in (4, 9, 4, 9):
        grid = kit.full_grid(size, rng)
        yield from ((grid,), (kit.with_holes(size, 1, rng),), ([grid[-1], *grid[1:-1], grid[0]],))
        yield ([[grid[0][1], grid[0][0], *grid[0][2:]], *grid[1:]],)
        yield ([[grid[1][0], *grid[0][1:]], [grid[0][0], *grid[1][1:]], *grid[2:]],)


def _sums_fit(grid: Grid) -> bool:
    sums = {sum(grid[row][col] for row, col in unit.cells) for unit in units(len(grid))}
    return sums == {sum(range(len(grid) + 1))}


IS_SOLVED = Exercise(
    is_solved,
    "Many wrong units have the right sum: 1, 4, 1, 4 adds up to 10 just as 1, 2, 3, 4 does. "
    "Sorting the unit and comparing it with the digits tests the rule itself.",
    imports="from math import isqrt",
    starter="""
    size = len(grid)
    side = isqrt(size)
    digits = list(range(1, size + 1))
    for i in range(size):
        top, left = i // side * side, i % side * side
        row = [grid[i][k] for k in range(size)]
        column = [grid[k][i] for k in range(size)]
        box = [grid[top + k // side][left + k % side] for k in range(size)]
        for unit in [row, column, box]:
            if sum(unit) != sum(digits):
                return False
    return True""",
    hints=[
        "The three lists are built rightly. What is asked about each of them?",
        "Every right unit passes that test. Does every unit that passes it have to be right?",
        "Compare the digits themselves, with `sorted(unit)` or `set(unit)`.",
    ],
    cases=_finished_or_not,
    tidy=answers.whether,
    judge=answers.same_verdict,
    draw=lambda args, _: kit.draw_grid(args[0]),
    replay_options=kit.AS_SUDOKU,
    mistakes=[
        like(
            "full-for-solved",
            "takes any full grid for a solved one, although its digits may clash",
            lambda grid: not _blanks(grid),
        ),
        like("sum-for-valid", "still goes by the sum, which many wrong units have too", _sums_fit),
        always(
            "blank-for-digit",
            "lets a blank pass for a digit: 0 differs from the others, but is not one of them",
            lambda t: t.answer and _blanks(t.args[0]),
        ),
    ],
)

EXERCISES = [IS_SOLVED, FITS, SOLVE_SUDOKU]
