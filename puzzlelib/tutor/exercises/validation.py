"""Lesson 02."""

import random
from collections.abc import Iterator, Sequence
from itertools import permutations
from typing import Any

from puzzlelib.grids import Cell, all_cells
from puzzlelib.nqueens import game
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise, Trial
from puzzlelib.tutor.exercises.queen_lines import Pairs, overlooked
from puzzlelib.tutor.sketches import sketch, with_verdict
from puzzlelib.tutor.symptoms import always, like, only_when, overall
from puzzlelib.tutor.trials import failed


def _board(queens: Any, *others: Cell) -> Picture:
    side = max(4, *(max(cell) + 1 for cell in [(0, 0), *queens, *others]))
    return sketch(side, side, queens=list(queens))


def _pairs() -> Iterator[tuple[Cell, Cell]]:
    yield from permutations(all_cells(4, 4), 2)
    rng = random.Random(2)
    for side in (8, 12):
        for row, col in rng.sample(all_cells(side, side), 12):
            last = side - 1
            far = [(row, last - col), (last - row, col), (col, row), (last - col, last - row)]
            others = [*far, *rng.sample(all_cells(side, side), 4)]
            yield from (((row, col), other) for other in others if other != (row, col))
    yield from (((0, 0), (11, 11)), ((11, 0), (0, 11)), ((0, 11), (0, 0)), ((11, 3), (0, 3)))


INVERTED = "answers the opposite question: its True and False are the wrong way around"
FIXED_SIZE = "works only up to 8x8, but the board can have any size"
FALSE_DIAGONAL = "sees attacks between cells that share no line: on a diagonal, the gap between "
FALSE_DIAGONAL += "the two rows equals the gap between the two columns"


def attacks(a: Cell, b: Cell) -> bool:
    """Return whether queens on the cells `a` and `b` attack each other.

    The two cells are different, and the board can have any size.
    """
    row_a, col_a = a
    row_b, col_b = b
    return (
        row_a == row_b
        or col_a == col_b
        or row_a - col_a == row_b - col_b
        or row_a + col_a == row_b + col_b
    )


def _mirrored(a: Cell, b: Cell) -> bool:
    return a[0] == b[0] or a[1] == b[1] or abs(a[0] - a[1]) == abs(b[0] - b[1])


ATTACKS = Exercise(
    attacks,
    "Each of the four lines through a cell has a number that stays the same along it. Two queens "
    "attack each other if they agree on any one of the four.",
    hints=[
        "Unpack both cells first: `row_a, col_a = a`. You need no loop and no grid.",
        "There are four lines. Which number stays the same along each of them?",
        "Compare the rows, the columns, `row - col` and `row + col`, and join the tests with `or`.",
    ],
    cases=_pairs,
    tidy=answers.whether,
    judge=answers.same_verdict,
    draw=lambda args, hit: with_verdict(
        _board(args[:1], args[1]), args[1], not hit, ("safe", "attacked")
    ),
    mistakes=[
        like("inverted", INVERTED, lambda a, b: not attacks(a, b)),
        like(
            "and-for-or",
            "never finds an attack: any one shared line is enough, so join the tests with `or`",
            lambda a, b: False,
        ),
        like(
            "always-true",
            "always finds an attack: one of its tests is true for any cells, such as a bare value "
            "after `or`, or a cell compared with itself",
            lambda a, b: True,
        ),
        like(
            "one-line-only",
            "sees only one of the four lines: it may say False only after it has tried them all",
            lambda a, b: a[0] == b[0],
            lambda a, b: a[1] == b[1],
        ),
        only_when("fixed-size", FIXED_SIZE, lambda t: max(*t.args[0], *t.args[1]) >= 8),
        *overlooked(lambda t: [(t.args[0], t.args[1])] * t.expected),
        like(
            "misplaced-abs",
            "takes `abs(row - col)` of each cell, which confuses two different diagonals: "
            "compare the gap between the rows with the gap between the columns",
            _mirrored,
            lambda a, b: _mirrored(a, b) or sum(a) == sum(b),
        ),
        always("false-attack", FALSE_DIAGONAL, lambda t: t.answer),
    ],
)


def can_place(queens: set[Cell], cell: Cell) -> bool:
    """Return whether no queen of the set `queens` attacks `cell`.

    A queen who stands on `cell` itself is ignored; the others still count.
    The board can have any size. Leave `queens` unchanged.
    """
    for queen in queens:
        if queen != cell and attacks(queen, cell):
            return False
    return True


def _placements() -> Iterator[tuple[set[Cell], Cell]]:
    yield from (({a}, b) for a, b in _pairs())
    yield from ((queens, cell) for cell in ((1, 2), (0, 0)) for queens in (set(), {cell}))
    rng = random.Random(3)
    for side, count in ((4, 2), (5, 2), (6, 3), (8, 4)):
        for attempt in range(40):
            cell, *queens = rng.sample(all_cells(side, side), count + 1)
            yield {*queens, *([cell] if attempt % 4 == 0 else [])}, cell


def _missed(trial: Trial) -> Pairs:
    return [(queen, trial.args[1]) for queen in game.attackers(*trial.args)] if trial.answer else []


def _one_queen_decides(trials: Sequence[Trial]) -> bool:
    """Right with one queen; with several, it lets through an attack if some queen makes none."""
    wrong = [trial for trial in failed(trials) if trial.args[0]]
    return any(t.args[1] not in t.args[0] for t in wrong) and all(
        (t.answer and len(game.attackers(*t.args)) < len(t.args[0])) or t.args[1] in t.args[0]
        for t in wrong
    )


CAN_PLACE = Exercise(
    can_place,
    "One attacker is enough for a no, so `return False` stands inside the loop. A yes needs every "
    "queen to have been tried, so `return True` stands after it.",
    hints=[
        "Loop over the queens, and ask your `attacks` about each of them.",
        "When can you be sure of False? When can you be sure of True?",
        "Return False in the loop if `queen != cell and attacks(queen, cell)`, and True after it.",
    ],
    cases=_placements,
    tidy=answers.whether,
    judge=answers.same_verdict,
    draw=lambda args, free: with_verdict(_board(*args), args[1], free, ("allowed", "refused")),
    mistakes=[
        overall(
            "inverted",
            INVERTED,
            lambda trials: all(
                t.readable and t.fault
                for t in trials
                if len(t.args[0]) == 1 and t.args[1] not in t.args[0]
            ),
        ),
        always(
            "attacks-herself",
            "lets the queen on `cell` attack herself, so her own square is always refused: "
            "skip the queen who equals `cell`",
            lambda t: t.args[1] in t.args[0] and not t.answer,
        ),
        always(
            "stops-at-own-cell",
            "says yes as soon as a queen stands on `cell`, but the other queens still count: "
            "skip her, and go on",
            lambda t: t.args[1] in t.args[0] and t.answer,
        ),
        only_when(
            "empty-board",
            "fails when there are no queens, where any cell is allowed",
            lambda t: not t.args[0],
        ),
        overall(
            "returns-in-loop",
            "lets a single queen decide, by returning inside the loop or by overwriting its "
            "answer: say yes only after every queen has been tried",
            _one_queen_decides,
        ),
        always(
            "judges-whole-board",
            "also tests the queens against each other, but only attacks on `cell` matter",
            lambda t: not t.answer and game.clashes(t.args[0]),
        ),
        only_when("fixed-size", FIXED_SIZE, lambda t: max(map(max, [*t.args[0], t.args[1]])) >= 8),
        like(
            "and-for-or",
            "never refuses a cell: any one shared line is enough, so join the tests with `or`",
            lambda queens, cell: True,
        ),
        *overlooked(_missed),
        like(
            "never-yes",
            "never says yes: after the loop it needs a `return True`",
            lambda queens, cell: False,
        ),
        always("false-attack", FALSE_DIAGONAL, lambda t: not t.answer),
    ],
)


def all_safe(queens: list[Cell]) -> bool:
    """Return whether no two queens of the list share a row, a column or a diagonal.

    Leave `queens` unchanged.
    """
    for i in range(len(queens)):
        for j in range(i + 1, len(queens)):
            down = queens[i][0] - queens[j][0]
            right = queens[i][1] - queens[j][1]
            if down == 0 or right == 0 or abs(down) == abs(right):
                return False
    return True


def _lineups() -> Iterator[tuple[list[Cell]]]:
    yield ([(0, 0), (1, 2), (3, 2)],)
    rng = random.Random(4)
    for side, count in ((4, 1), (4, 2), (5, 3), (8, 3), (10, 4)):
        yield from ((rng.sample(all_cells(side, side), count),) for _ in range(30))
    yield ([],)


def _draw_lineup(args: tuple[Any, ...], safe: bool) -> Picture:
    picture = _board(args[0])
    blamed = {queen for pair in game.clashes(args[0]) for queen in pair} or args[0]
    picture.add(() if safe else blamed, "attacker", "" if safe else "not safe")
    return picture


ALL_SAFE = Exercise(
    all_safe,
    "`return True` stood inside the outer loop, so only the first queen was ever tested against "
    "the others. A yes has to wait until both loops are over.",
    starter="""
    for i in range(len(queens)):
        for j in range(i + 1, len(queens)):
            down = queens[i][0] - queens[j][0]
            right = queens[i][1] - queens[j][1]
            if down == 0 or right == 0 or abs(down) == abs(right):
                return False
        return True""",
    hints=[
        "Which pair of queens clashes? Does the function ever look at that pair?",
        "Replay the call, and watch the values that `i` takes.",
        "In Python the indentation says which loop a line belongs to. Look at the last line.",
    ],
    cases=_lineups,
    tidy=answers.whether,
    judge=answers.same_verdict,
    draw=_draw_lineup,
    mistakes=[
        overall(
            "returns-in-loop",
            "says yes before it has tried every pair: `return True` belongs after both loops",
            lambda trials: (
                any(t.answer for t in failed(trials))
                and all(
                    len(t.args[0]) < 2 or (t.answer and not attacks(*t.args[0][:2]))
                    for t in failed(trials)
                )
            ),
        ),
    ],
)

EXERCISES = [ATTACKS, CAN_PLACE, ALL_SAFE]
