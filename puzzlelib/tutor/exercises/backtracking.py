"""Lesson 04."""

import random
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlelib import nqueens
from puzzlelib.grids import Cell, all_cells
from puzzlelib.nqueens.game import clashes
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise, Trial
from puzzlelib.tutor.exercises.queen_lines import overlooked
from puzzlelib.tutor.exercises.validation import can_place
from puzzlelib.tutor.sketches import sketch
from puzzlelib.tutor.symptoms import always, ever, only_when, overall
from puzzlelib.tutor.trials import failed
from puzzlelib.wording import plural

Queens = tuple[Cell, ...]

LIVE_BOARD = "stores the one board that the search goes on changing, so every entry ends up the "
LIVE_BOARD += "same: store a copy of it"
DEAD_END = "never recovers from a dead end: after trying a queen it must take her back (undo), "
DEAD_END += "and go on to the next row rather than give up after the first one that fits"
DROPPED = "loses what its recursive calls find: their result has to be kept or returned, and the "
DROPPED += "base case has to hand over the finished board"


def _flaw(queens: Queens, n: int) -> str:
    if off := [cell for cell in queens if not 0 <= min(cell) <= max(cell) < n]:
        return f"{off[0]}, which is off the {n}x{n} board"
    if len(set(queens)) != n or len(queens) != n:
        return f"a board with {plural(len(set(queens)), 'queen')} in place of {n}"
    pairs = clashes(queens)
    return "queens on {} and {}, who attack each other".format(*pairs[0]) if pairs else ""


def _draw(n: int, queens: Sequence[Cell], **layers: Any) -> Picture:
    picture = sketch(n, n, queens=list(queens), **layers)
    if blamed := {queen for pair in clashes(queens[:30]) for queen in pair}:
        picture.add(blamed, "conflict", "under attack")
    return picture


def _boards(value: Any) -> list[Queens]:
    wanted = "a collection of solutions, each a collection of (row, col) cells"
    return sorted(tuple(answers.cells(board, wanted)) for board in answers.items(value, wanted))


def _judge_all(trial: Trial) -> str:
    n = trial.args[0]
    if trial.answer == trial.expected:
        return ""
    if flaw := next(filter(None, (_flaw(queens, n) for queens in trial.answer)), ""):
        return f"returned {flaw}"
    if answers.repeated(trial.answer):
        return "returned the same solution more than once"
    return f"found {len(trial.answer)} of the {plural(len(trial.expected), 'solution')} for n = {n}"


def all_queens(n: int) -> list[set[Cell]]:
    """Return a list of every solution for n queens on an n x n board, each once, in any order.

    A solution is a set or list of cells. `n` is from 1 to 8, and 8 may take a few seconds.
    """
    solutions = []
    queens: set[Cell] = set()

    def extend(col: int) -> None:
        if col == n:
            solutions.append(set(queens))
            return
        for row in range(n):
            if can_place(queens, (row, col)):
                queens.add((row, col))
                extend(col + 1)
                queens.remove((row, col))

    extend(0)
    return solutions


def _telling(args: tuple[Any, ...], boards: list[Queens]) -> Picture:
    """One board stands for all: a flawed one if there is any."""
    flawed = (queens for queens in boards if _flaw(queens, args[0]))
    return _draw(args[0], next(flawed, boards[-1] if boards else ()))


def _genuine(trial: Trial) -> bool:
    return set(trial.answer) <= set(trial.expected)


def _one_for_each_start(trial: Trial) -> bool:
    starts = {queens[0] for queens in trial.expected}
    return _genuine(trial) and len(set(trial.answer)) == len(starts)


def _live(trial: Trial) -> bool:
    return len(trial.answer) == len(trial.expected) and len(set(trial.answer)) == 1


ALL_QUEENS = Exercise(
    all_queens,
    "The search is that of `first_solution`, but a full board no longer ends it: it is copied into "
    "the list, and the search carries on. So every queen is taken back, whatever came of her.",
    hints=[
        "Start from `place_from`. What should happen at a full board now, in place of stopping?",
        "Give your helper a list to collect the solutions in. It no longer has to return anything.",
        "Take every queen back after exploring, and let the loop try the remaining rows.",
        "The set of queens keeps changing, so append a copy: `solutions.append(set(queens))`.",
    ],
    cases=lambda: [(n,) for n in (4, 1, 2, 3, 5, 6)],
    large=lambda: [(7,), (8,)],
    tidy=_boards,
    judge=_judge_all,
    draw=_telling,
    one_of_many=True,
    mistakes=[
        always("stores-live-board", LIVE_BOARD, _live),
        ever(
            "rows-for-cells",
            "gives a solution as plain numbers, but each queen should be a `(row, col)` cell",
            lambda t: isinstance(t.value, list | set) and t.args[0] == 5 and len(t.value) == 10,
            readable=False,
        ),
        ever(
            "returns-count",
            "returns how many solutions there are, and not the solutions themselves",
            lambda t: type(t.value) is int,
            readable=False,
        ),
        overall(
            "drops-result",
            DROPPED,
            lambda trials: all(t.answer == [] for t in trials if t.args[0] > 1),
        ),
        always(
            "first-only",
            "stops at the first solution, where it should note it and search on",
            lambda t: _genuine(t) and len(t.answer) == 1,
        ),
        always(
            "one-for-each-start",
            "finds just one solution for each place of the first queen, so 8 of the 92: "
            "the search must go on after a success at every depth",
            _one_for_each_start,
        ),
        always("no-undo", DEAD_END, lambda t: _genuine(t) and len(t.answer) <= t.args[0] % 2),
        always(
            "duplicates",
            "finds the same solution several times: fill the columns in one fixed order, "
            "and note each full board once",
            lambda t: set(t.answer) == set(t.expected),
        ),
        always(
            "off-by-one",
            "calls a board finished one queen too early or too late: look at its base case",
            lambda t: t.answer and all(abs(len(queens) - t.args[0]) == 1 for queens in t.answer),
        ),
        *overlooked(lambda t: [pair for queens in t.answer[:3000] for pair in clashes(queens)]),
    ],
)


def complete_queens(n: int, placed: set[Cell]) -> set[Cell] | None:
    """Return a solution that includes the queens in `placed`, or None if there is none.

    A solution is a set or list of n cells, and `n` is from 1 to 8. The set `placed` may
    have queens in any columns; they do not attack each other. Leave it unchanged.
    """
    queens = set(placed)
    taken = [col for _, col in placed]

    def extend(col: int) -> bool:
        if col == n:
            return True
        if col in taken:
            return extend(col + 1)
        for row in range(n):
            if can_place(queens, (row, col)):
                queens.add((row, col))
                if extend(col + 1):
                    return True
                queens.remove((row, col))
        return False

    if extend(0):
        return queens
    return None


def _beginnings(sizes: Sequence[int], each: int) -> Iterator[tuple[int, set[Cell]]]:
    rng = random.Random(5)
    for n in sizes:
        yield n, set()
        solutions = list(nqueens.solutions(n))
        for count in range(each if solutions else 0):
            yield n, set(rng.sample(rng.choice(solutions), 1 + count % n))
            if not clashes(queens := rng.sample(all_cells(n, n), min(n, 1 + count % 3))):
                yield n, set(queens)
        yield from ((n, {(row, 0)}) for row in range(n if n < 7 else 0))


def _judge_completion(trial: Trial) -> str:
    n, placed = trial.args
    if trial.answer is None:
        return "" if trial.expected is None else "returned None although there is a solution"
    if trial.expected is None and len(trial.answer) < n:
        return f"returned {trial.shown} although no solution includes these queens"
    if flaw := _flaw(trial.answer, n):
        return f"returned {flaw}"
    lost = placed - set(trial.answer)
    return f"left out the placed {answers.some(lost)}" if lost else ""


def _in_first_lines(placed: set[Cell]) -> bool:
    return any({cell[axis] for cell in placed} == set(range(len(placed))) for axis in (0, 1))


def _only_easy_ones(trials: Sequence[Trial]) -> bool:
    """It says None wrongly and does nothing else wrong, even on an empty board."""
    wrong = failed(trials)
    return all(t.readable and t.answer is None for t in wrong) and any(not t.args[1] for t in wrong)


COMPLETE_QUEENS = Exercise(
    complete_queens,
    "The search starts from a copy of `placed`, so `can_place` sees those queens from the first "
    "move. A column that has its queen is passed over, and hers is never taken back.",
    hints=[
        "Start the search with the placed queens on the board, but work on a copy: `set(placed)`.",
        "What should the search do when it comes to a column that has a queen already?",
        "In such a column, choose nothing and undo nothing: return what the next column gives.",
        "The helper answers True or False. Turn that into the set of queens, or None.",
    ],
    cases=lambda: _beginnings((4, 1, 2, 3, 5, 6), each=10),
    large=lambda: _beginnings((7, 8), each=3),
    tidy=lambda value: (
        None if value is None else tuple(answers.cells(value, f"None or {answers.CELLS}"))
    ),
    judge=_judge_completion,
    draw=lambda args, queens: _draw(args[0], queens or (), given=args[1]),
    one_of_many=True,
    mistakes=[
        overall(
            "not-none",
            "returns something other than None when there is no solution",
            lambda trials: all(
                t.expected is None
                and not t.failure
                and (not t.value or len(t.answer or ()) < t.args[0])
                for t in failed(trials)
            ),
        ),
        ever(
            "returns-flag",
            "returns True or False, where it should return the queens themselves or None",
            lambda t: t.value is True,
            readable=False,
        ),
        always(
            "undo-after-success",
            "takes the queens back even after a success, so the board that it returns is bare "
            "again: return at once, before the undo",
            lambda t: t.expected and t.answer is not None and set(t.answer) == t.args[1],
        ),
        always(
            "omits-placed",
            "returns only the queens that it added, without those in `placed`",
            lambda t: t.answer is not None and not _flaw((*t.answer, *t.args[1]), t.args[0]),
        ),
        always(
            "ignores-placed",
            "returns a solution without the placed queens: they must stand from the start, "
            "and never be moved or taken back",
            lambda t: t.answer and not _flaw(t.answer, t.args[0]),
        ),
        overall(
            "drops-result",
            DROPPED,
            lambda trials: all(
                t.readable and t.answer is None for t in trials if t.args[0] - len(t.args[1]) > 1
            ),
        ),
        overall("no-undo", DEAD_END, _only_easy_ones),
        always(
            "blind-to-placed",
            "puts new queens where a placed one attacks them: test each against all the placed "
            "queens, those in later columns too",
            lambda t: (
                t.answer
                and len(set(t.answer)) == t.args[0]
                and (pairs := clashes(t.answer))
                and all(set(p) & t.args[1] for p in pairs)
            ),
        ),
        only_when(
            "taken-column",
            "goes wrong at a column that has its queen already: the placed queens can stand in "
            "any columns, and the search must pass over exactly those",
            lambda t: (
                t.args[1]
                and (len(set(t.answer or ())) != t.args[0] or not _in_first_lines(t.args[1]))
            ),
        ),
        *overlooked(lambda t: clashes(set(t.answer or ()))),
    ],
)


def all_rooks(n: int) -> list[list[Cell]]:
    """Return every way to place n rooks so that no two share a row or a column.

    Each way is a list of cells. `n` is from 1 to 5.
    """
    solutions = []
    rooks: list[Cell] = []

    def extend(col: int) -> None:
        if col == n:
            solutions.append(list(rooks))
            return
        for row in range(n):
            if row not in [r for r, _ in rooks]:
                rooks.append((row, col))
                extend(col + 1)
                rooks.pop()

    extend(0)
    return solutions


ALL_ROOKS = Exercise(
    all_rooks,
    "`solutions.append(rooks)` stored the one list that the search keeps changing, and in the end "
    "every rook has been taken back. `list(rooks)` stores a copy of it as it is now.",
    starter="""
    solutions = []
    rooks = []

    def extend(col):
        if col == n:
            solutions.append(rooks)
            return
        for row in range(n):
            if row not in [r for r, _ in rooks]:
                rooks.append((row, col))
                extend(col + 1)
                rooks.pop()

    extend(0)
    return solutions""",
    hints=[
        "The number of answers is right. Were they empty at the moment when they were appended?",
        "Remember the rows of lesson 01 that were all one list. How many lists of rooks are made?",
        "Append a copy of `rooks`, which the later `pop` calls cannot reach.",
    ],
    cases=lambda: [(n,) for n in (2, 1, 3, 4, 5)],
    tidy=_boards,
    mistakes=[
        always("stores-live-board", LIVE_BOARD, _live),
        always(
            "no-undo",
            "finds one way only: each rook must be taken back after it has been explored",
            lambda t: len(t.answer) == 1,
        ),
    ],
)

EXERCISES = [ALL_QUEENS, COMPLETE_QUEENS, ALL_ROOKS]
