"""Lesson 08."""

import random
from collections.abc import Iterator
from typing import Any

from puzzlelib import sudoku
from puzzlelib.grids import Cell, all_cells
from puzzlelib.sudoku.cover import to_options
from puzzlelib.sudoku.plain import fits
from puzzlelib.sudoku.rules import Grid
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Case, Exercise, Trial
from puzzlelib.tutor.exercises import sudoku_grids as kit
from puzzlelib.tutor.symptoms import always, ever, like, overall
from puzzlelib.tutor.trials import failed
from puzzlelib.wording import plural


def count_solutions(grid: Grid, limit: int) -> int:
    """Return the number of solutions, but stop counting at `limit`, which is 1 or more.

    The grid is 4x4 or 9x9, with 0 for a blank, and may have countless solutions. Its givens
    do not clash, and it is easy enough for plain backtracking. It must end as it began.
    """
    size = len(grid)
    for row in range(size):
        for col in range(size):
            if grid[row][col] == 0:
                count = 0
                for digit in range(1, size + 1):
                    if count < limit and fits(grid, (row, col), digit):
                        grid[row][col] = digit
                        count += count_solutions(grid, limit - count)
                        grid[row][col] = 0
                return count
    return 1


def _countings() -> Iterator[tuple[Grid, int]]:
    for grid in kit.puzzles():
        yield from ((grid, limit) for limit in ((2, 1, 3, 5, 50) if len(grid) == 4 else (2, 4)))
    yield from (([[0] * 4 for _ in range(4)], limit) for limit in (2, 7, 300))
    nearly = kit.full_grid(9, random.Random(11))[:7] + [[0] * 9 for _ in range(2)]
    yield from ((nearly, limit) for limit in (1, 3, 100))


def _countless() -> Iterator[tuple[Grid, int]]:
    top = kit.full_grid(9, random.Random(11))[:3]
    yield top + [[0] * 9 for _ in range(6)], 2


def _total(trial: Trial) -> int:
    return sudoku.count_solutions(trial.args[0], 1000)


NO_LIMIT = "does not stop at `limit`: leave the search as soon as that many have been found"

COUNT_SOLUTIONS = Exercise(
    count_solutions,
    "A full grid is one solution, and any other has as many as its first blank's digits lead to. "
    "Each call is asked only for what is still missing, `limit - count`, so the total never "
    "passes the limit. Every digit is taken back, so the grid ends as it began.",
    hints=[
        "This is to `solve` what `all_queens` was to `first_solution`: a success does not end it.",
        "A grid with no blank counts 1. Otherwise add up the counts for the first blank's digits.",
        "Put the 0 back after every try, and do so before any `return`.",
        "Stop trying digits once `count` reaches `limit`, and pass `limit - count` down.",
    ],
    cases=_countings,
    large=_countless,
    tidy=answers.number,
    judge=answers.same_verdict,
    draw=lambda args, _: kit.draw_grid(args[0]),
    replay_options=kit.AS_SUDOKU,
    mistakes=[
        ever("ignores-limit", NO_LIMIT, lambda t: t.large and t.endless, readable=False),
        always("ignores-limit", NO_LIMIT, lambda t: t.answer == _total(t)),
        like(
            "base-case-zero",
            "always counts 0: a full grid must count 1, and the recursive counts must be added up",
            lambda grid, limit: 0,
        ),
        like(
            "drops-result",
            "counts a full grid, but loses what its recursive calls count: add up what they return",
            lambda grid, limit: int(all(map(all, grid))),
        ),
        like(
            "stops-at-first",
            "stops at the first solution, so it cannot tell one from several: count it and go on",
            lambda grid, limit: sudoku.count_solutions(grid, 1),
        ),
        overall(
            "no-undo",
            "leaves its tries in the grid, where they block later ones: put the 0 back after each",
            lambda trials: any(
                t.readable and t.answer < t.expected and t.after[0] != t.args[0] for t in trials
            ),
        ),
        like(
            "fixed-limit",
            "always stops at 2, whatever `limit` is",
            lambda grid, limit: sudoku.count_solutions(grid, 2),
            lambda grid, limit: sudoku.count_solutions(grid, min(limit, 2)),
        ),
        always(
            "overshoots-limit",
            "counts past `limit`: stop when the count reaches it, and ask each recursive call only "
            "for the number that is still missing",
            lambda t: t.args[1] < t.answer <= _total(t),
        ),
        *kit.FIXED_SIZE,
        overall(
            "counts-too-many",
            "counts more solutions than exist: it lets digits clash, or fills the same blanks in "
            "several orders because it does not return after the first blank",
            lambda trials: all(t.readable and t.answer > _total(t) for t in failed(trials)),
        ),
    ],
)


def dig_holes(grid: Grid, count: int, rng: random.Random) -> Grid:
    """Return a copy of the full grid in which exactly `count` random cells are blank.

    Take all randomness from `rng`, and leave `grid` unchanged.
    """
    size = len(grid)
    puzzle = [list(row) for row in grid]
    for index in rng.sample(range(size * size), count):
        puzzle[index // size][index % size] = 0
    return puzzle


def _diggings() -> Iterator[Case]:
    grid = kit.full_grid(4, random.Random(12))
    for seed, count in enumerate((6, 8, 0, 1, 3, 10, 12, 15, 16)):
        text = f"{grid}, {count}, random.Random({seed})"
        yield Case((grid, count, random.Random(seed)), text, "import random")


def _holes(trial: Trial) -> int:
    return sum(row.count(0) for row in trial.answer)


def _judge_holes(trial: Trial) -> str:
    if not set(to_options(trial.answer)) <= set(to_options(trial.args[0])):
        return "changed some digits"
    wanted = trial.args[1]
    return (
        ""
        if _holes(trial) == wanted
        else f"dug {plural(_holes(trial), 'hole')} in place of {wanted}"
    )


DIG_HOLES = Exercise(
    dig_holes,
    "Independent draws can hit the same cell, and digging a hole twice leaves one hole. "
    "`rng.sample` never repeats an item.",
    starter="""
    size = len(grid)
    puzzle = [list(row) for row in grid]
    for _ in range(count):
        index = rng.randrange(size * size)
        puzzle[index // size][index % size] = 0
    return puzzle""",
    hints=[
        "The loop does run `count` times. Does every pass make a new hole?",
        "Print `index` in each pass, and look for a number that comes twice.",
        "Draw all the indexes at once, as `lay_mines` did, with `rng.sample`.",
    ],
    cases=_diggings,
    tidy=kit.as_grid,
    judge=_judge_holes,
    draw=lambda args, grid: kit.draw_grid(grid),
    changes=2,
    one_of_many=True,
    replay_options=kit.AS_SUDOKU,
    mistakes=[
        always(
            "same-hole-twice",
            "can still dig the same hole twice, and so ends with too few",
            lambda t: 1 <= _holes(t) < t.args[1],
        )
    ],
)


def dig_pairs(grid: Grid, order: list[Cell]) -> Grid:
    """Return a puzzle dug from a copy of the full 4x4 `grid`, two cells at a time.

    For each cell of `order` in turn, blank it together with its partner, the cell
    (3 - row, 3 - col). Put both back unless exactly one solution remains.
    No pair comes twice in `order`. Leave both arguments unchanged.
    """
    puzzle = [list(row) for row in grid]
    for row, col in order:
        puzzle[row][col] = 0
        puzzle[3 - row][3 - col] = 0
        if count_solutions(puzzle, 2) != 1:
            puzzle[row][col] = grid[row][col]
            puzzle[3 - row][3 - col] = grid[3 - row][3 - col]
    return puzzle


def _orders() -> Iterator[tuple[Grid, list[Cell]]]:
    rng = random.Random(13)
    for length in (1, 2, 4, 6, 8, 8, 8, 8, 8, 8):
        yield kit.full_grid(4, rng), rng.sample(all_cells(2, 4), length)


def _lopsided(grid: Any) -> bool:
    return any(bool(grid[r][c]) != bool(grid[-1 - r][-1 - c]) for r, c in all_cells(4, 4))


DIG_PAIRS = Exercise(
    dig_pairs,
    "Both cells go before the count, because each might be spared alone but not the two together. "
    "The untouched `grid` still has the digits to put back.",
    hints=[
        "Start from `dig`. What has to happen twice now, and what still only once?",
        "Blank both cells first, and only then count the solutions.",
        "If the count is not 1, copy both digits back from `grid`.",
    ],
    cases=_orders,
    tidy=kit.as_grid,
    judge=lambda t: "" if t.answer == t.expected else "dug other cells than it should have",
    draw=lambda args, grid: kit.draw_grid(grid),
    replay_options=kit.AS_SUDOKU,
    mistakes=[
        ever(
            "breaks-pairs",
            "parts a cell from its partner: blank both, and put both back",
            lambda t: _lopsided(t.answer),
        ),
        ever(
            "no-uniqueness-test",
            "leaves puzzles with several solutions: count them after each dig, with a limit of 2",
            lambda t: sudoku.count_solutions(t.answer) > 1,
        ),
    ],
)

EXERCISES = [DIG_HOLES, COUNT_SOLUTIONS, DIG_PAIRS]
