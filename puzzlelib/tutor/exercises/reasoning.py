"""Lesson 11."""

import random
from collections.abc import Iterator
from itertools import combinations, product
from math import isclose
from numbers import Real
from typing import Any, NamedTuple

from puzzlelib.grids import Cell, all_cells, neighbors
from puzzlelib.minesweeper import Game
from puzzlelib.minesweeper.counting import linked_clues
from puzzlelib.minesweeper.effort import Effort
from puzzlelib.minesweeper.position import Position
from puzzlelib.minesweeper.sweep import Part
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise, Trial, Unreadable
from puzzlelib.tutor.sketches import sketch
from puzzlelib.tutor.symptoms import always, ever, like

View = list[list[int | None]]
Clue = tuple[set[Cell], int]

IMPORT = "from puzzlelib.grids import neighbors"
SWAPPED = "returns the mines first, but the safe cells come first"


class Verdicts(NamedTuple):
    safe: set[Cell]
    mines: set[Cell]


def _verdicts(value: Any) -> Verdicts:
    wanted = "a pair of two sets of cells: the safe ones, then the mines"
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise Unreadable(wanted)
    return Verdicts(*(set(answers.cells(cells, wanted)) for cells in value))


def _games(sizes: list[tuple[int, int, int]], each: int) -> Iterator[Game]:
    for (rows, cols, mines), seed in product(sizes, range(each)):
        game = Game.new(rows, cols, mines, seed, "opening").open((0, 0))
        if game.status == "playing":
            yield game


def _draw_view(view: View, **layers: Any) -> Picture:
    picture = sketch(len(view), len(view[0]), view=view)
    picture.add((cell for cell in picture.squares if view[cell[0]][cell[1]] is None), "closed")
    for role, (name, cells) in zip(("mine", "hint"), layers.items(), strict=False):
        picture.add(cells, role, name)
    return picture


def _closed(view: View) -> list[Cell]:
    return [(row, col) for row, col in all_cells(len(view), len(view[0])) if view[row][col] is None]


def deduce(view: View) -> tuple[set[Cell], set[Cell]]:
    """Return a pair of sets of closed cells: those proved safe, and those proved mines.

    `view` holds each open cell's number, and None for a closed cell. Find at least all that
    follows from one number at a time, using what you have proved already, until nothing new
    appears. You may prove more, but never guess. Leave `view` unchanged.
    """
    rows, cols = len(view), len(view[0])
    safe: set[Cell] = set()
    mines: set[Cell] = set()
    known = -1
    while known < len(safe) + len(mines):
        known = len(safe) + len(mines)
        for row in range(rows):
            for col in range(cols):
                number = view[row][col]
                if number is not None:
                    around = neighbors((row, col), rows, cols)
                    closed = {(r, c) for r, c in around if view[r][c] is None}
                    if len(closed & mines) == number:
                        safe |= closed - mines
                    if len(closed - safe) == number:
                        mines |= closed - safe
    return safe, mines


def _certain(view: View) -> Verdicts:
    """All that the numbers prove, by any reasoning at all."""
    position = Position(view, mine_count=0)
    position.settle()
    certain = Verdicts(position.safe, position.mines)
    for linked in linked_clues(position.clues.values()):
        part = Part(linked, Effort())
        for cells, mined in part.mined(dict.fromkeys(part.ways, 1)):
            if mined in (0, sum(part.ways.values())):
                certain[mined > 0].update(cells)
    return certain


def _shortfall(answer: Verdicts, least: Verdicts, most: Verdicts) -> str:
    for kind, given, needed, allowed in zip(("safe", "a mine"), answer, least, most, strict=True):
        if given - allowed:
            return f"called {min(given - allowed)} {kind}, which is not proved"
        if needed - given:
            return f"did not find that {min(needed - given)} is {kind}"
    return ""


def _within(answer: Verdicts, most: Verdicts) -> bool:
    return answer.safe <= most.safe and answer.mines <= most.mines


DEDUCE = Exercise(
    deduce,
    "A number with all its mines found makes its other cells safe, and one with just enough cells "
    "left makes them mines. Each discovery can help an earlier number, so the sweep repeats until "
    "it finds nothing new.",
    imports=IMPORT,
    hints=[
        "`sure_mines` has one of the two rules. What follows when a number has all its mines?",
        "For a clue `(cells, number)`: if `len(cells & mines) == number`, `cells - mines` is safe.",
        "And if `len(cells - safe) == number`, then all of `cells - safe` are mines.",
        "Put the sweep inside a `while` loop that ends when a whole sweep has added nothing.",
    ],
    cases=lambda: [
        ([[1, None], [1, 1]],),
        ([[0, None, None]],),
        *((game.view(),) for game in _games([(3, 4, 2), (4, 5, 4), (7, 5, 7), (9, 9, 14)], 14)),
    ],
    tidy=_verdicts,
    judge=lambda t: _shortfall(t.answer, t.expected, _certain(t.args[0])),
    draw=lambda args, found: _draw_view(args[0], mine=found.mines, safe=found.safe),
    mistakes=[
        like("pair-swapped", SWAPPED, lambda view: deduce(view)[::-1]),
        ever(
            "includes-open-cells",
            "lists cells that are open already: only closed cells, which hold None, belong there",
            lambda t: (
                (t.answer.safe | t.answer.mines)
                & set(all_cells(len(t.args[0]), len(t.args[0][0]))) - set(_closed(t.args[0]))
            ),
        ),
        always(
            "stops-early",
            "is right in all it says, but stops too soon: use both rules on every number, zeros "
            "too, and sweep again until nothing new appears",
            lambda t: _within(t.answer, _certain(t.args[0])),
        ),
    ],
)


def compare(big: Clue, small: Clue) -> tuple[set[Cell], set[Cell]]:
    """Return the pair (safe, mines) that follows from two clues, each a pair (cells, number).

    Call the cells that only one clue has its own. If `big`'s number minus `small`'s equals
    the count of `big`'s own cells, those are mines, and `small`'s own cells are safe.
    Otherwise return two empty sets. Try only this order, and leave the clues unchanged.
    """
    big_cells, big_number = big
    small_cells, small_number = small
    if big_number - small_number == len(big_cells - small_cells):
        return small_cells - big_cells, big_cells - small_cells
    return set(), set()


def _clue_pairs() -> Iterator[tuple[Clue, Clue]]:
    spans = [{(0, col) for col in range(a, b)} for a, b in ((1, 4), (0, 3), (0, 2), (1, 3))]
    for big, small, more, fewer in product(spans, spans[1:], (2, 1), (1, 2)):
        yield (big, more), (small, fewer)


COMPARE = Exercise(
    compare,
    "The shared cells hold at most `small`'s number. If `big` can make up the rest only by filling "
    "all its own cells, then the shared cells hold all of `small`'s mines too.",
    hints=[
        "Unpack each clue: `big_cells, big_number = big`.",
        "`big_cells - small_cells` are the cells that only `big` has.",
        "Compare the length of that set with `big_number - small_number`.",
    ],
    cases=_clue_pairs,
    tidy=_verdicts,
    judge=lambda t: _shortfall(t.answer, t.expected, t.expected),
    draw=lambda args, found: sketch(
        1, 4, big=args[0][0], small=args[1][0], mines=found.mines, safe=found.safe
    ),
    mistakes=[
        like("pair-swapped", SWAPPED, lambda big, small: compare(big, small)[::-1]),
        always(
            "half-the-rule",
            "finds only part of what follows: the rule gives mines and safe cells together, and "
            "neither clue has to lie inside the other",
            lambda t: _within(t.answer, t.expected),
        ),
    ],
)


def explains(view: View, mines: set[Cell]) -> bool:
    """Return whether this set of mines gives every open cell of `view` its number.

    `view` holds None for a closed cell. Leave both arguments unchanged.
    """
    rows, cols = len(view), len(view[0])
    for row in range(rows):
        for col in range(cols):
            if view[row][col] is not None:
                around = set(neighbors((row, col), rows, cols))
                if len(around & mines) != view[row][col]:
                    return False
    return True


def _guesses() -> Iterator[tuple[View, set[Cell]]]:
    yield [[0, None], [None, None]], {(1, 1)}
    rng = random.Random(14)
    for game in _games([(3, 4, 2), (5, 4, 4)], 8):
        view = game.view()
        yield from ((view, set(game.mines)), (view, set(rng.sample(_closed(view), 2))))


EXPLAINS = Exercise(
    explains,
    "`if view[row][col]:` is false for None, but also for 0, so the zeros were never tested. "
    "`is not None` tells a closed cell from an open 0.",
    imports=IMPORT,
    starter="""
    rows, cols = len(view), len(view[0])
    for row in range(rows):
        for col in range(cols):
            if view[row][col]:
                around = set(neighbors((row, col), rows, cols))
                if len(around & mines) != view[row][col]:
                    return False
    return True""",
    hints=[
        "Which open cell has the wrong number of mines around it? Is that cell ever tested?",
        "Which values does an `if` take as false?",
        "The test should let 0 through, and stop only None.",
    ],
    cases=_guesses,
    tidy=answers.whether,
    judge=answers.same_verdict,
    draw=lambda args, _: _draw_view(args[0], mines=args[1]),
    mistakes=[
        like(
            "skips-zeros",
            "still passes over the zeros, as if they were closed: test with `is not None`",
            lambda view, mines: explains([[k or None for k in row] for row in view], mines),
        )
    ],
)


def mine_odds(view: View, mine_count: int) -> dict[Cell, float]:
    """Return a dict from each closed cell to its chance of holding a mine, from 0 to 1.

    Every arrangement of exactly `mine_count` mines that fits the numbers is equally likely,
    and there is at least one. At most 12 cells are closed. Leave `view` unchanged.
    """
    closed = []
    for row in range(len(view)):
        for col in range(len(view[0])):
            if view[row][col] is None:
                closed.append((row, col))
    fitting = [mines for mines in combinations(closed, mine_count) if explains(view, set(mines))]
    odds = {}
    for cell in closed:
        odds[cell] = sum(cell in mines for mines in fitting) / len(fitting)
    return odds


def _odds(value: Any) -> dict[Cell, float]:
    wanted = "a dict from cells to numbers"
    if not isinstance(value, dict) or not all(isinstance(odds, Real) for odds in value.values()):
        raise Unreadable(wanted)
    return {answers.one_cell(cell, wanted): float(odds) for cell, odds in value.items()}


def _judge_odds(trial: Trial) -> str:
    if trial.answer.keys() != trial.expected.keys():
        return answers.same_cells(trial)
    for cell, odds in trial.expected.items():
        if not isclose(trial.answer[cell], odds, abs_tol=1e-6):
            return f"gave {cell} the chance {trial.answer[cell]:.3g} in place of {odds:.3g}"
    return ""


def _scaled(trial: Trial) -> bool:
    """Whether the answer is the right one times some factor."""
    factor = sum(trial.answer.values()) / trial.args[1]
    return all(
        isclose(trial.answer.get(c, -1), odds * factor) for c, odds in trial.expected.items()
    )


def _draw_odds(args: tuple[Any, ...], odds: dict[Cell, float]) -> Picture:
    picture = _draw_view(args[0])
    for cell, chance in odds.items():
        picture.annotate(cell, f"{chance:.2g}")
    return picture


MINE_ODDS = Exercise(
    mine_odds,
    "A cell's chance is the share of the fitting arrangements that put a mine on it.",
    imports="from itertools import combinations",
    hints=[
        "`arrangements` lists the possibilities. In how many of them is a given cell a mine?",
        "Loop over all the closed cells, so that one which is never a mine gets its 0 too.",
        "Divide each cell's count by the number of fitting arrangements.",
    ],
    cases=lambda: [
        ([[1, None, None], [None, None, None]], 1),
        ([[None, 1, None, 1, None, None]], 2),
        *((game.view(), game.mine_count) for game in _games([(3, 4, 2), (4, 4, 3), (3, 5, 4)], 6)),
    ],
    tidy=_odds,
    judge=_judge_odds,
    draw=_draw_odds,
    mistakes=[
        always(
            "omits-safe-cells",
            "leaves out the cells that are never mines, but they belong in the dict with chance 0",
            lambda t: t.answer.keys() == {cell for cell, odds in t.expected.items() if odds},
        ),
        always(
            "wrong-divisor",
            "counts rightly but scales wrongly: divide by the number of arrangements that fit",
            _scaled,
        ),
    ],
)

EXERCISES = [DEDUCE, COMPARE, EXPLAINS, MINE_ODDS]
