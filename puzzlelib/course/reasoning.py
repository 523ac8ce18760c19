"""Lesson 11."""

from collections.abc import Iterator
from functools import cache
from itertools import combinations, product
from math import comb
from numbers import Real
from random import Random
from typing import Any, NamedTuple

from puzzlelib.course.maps import turned
from puzzlelib.course.mistakes import PAIR_SWAPPED, Accepted
from puzzlelib.grids import Cell, all_cells, neighbors
from puzzlelib.minesweeper import Game, probabilities
from puzzlelib.minesweeper.counting import linked_clues
from puzzlelib.minesweeper.effort import Effort
from puzzlelib.minesweeper.position import Position, deductions
from puzzlelib.minesweeper.sweep import Part
from puzzlelib.pictures.picture import Picture
from puzzlelib.running import readers
from puzzlelib.tutor import Fault, Mistake, Unreadable, exercise, sketch
from puzzlelib.wording import say

View = list[list[int | None]]
Clue = tuple[set[Cell], int]
SKIPS_ZEROS = {" is not None": ""}


class Verdicts(NamedTuple):
    safe: set[Cell]
    mines: set[Cell]


def _verdicts(value: Any) -> Verdicts:
    if not isinstance(value, tuple | list) or len(value) != 2:
        raise Unreadable(
            say("It should return a pair of sets of cells: the safe ones, then the mines.")
        )
    return Verdicts(*(set(readers.cells(cells)) for cells in value))


def _games(rng: Random, sizes: list[tuple[int, int, int]], each: int) -> Iterator[Game]:
    for (rows, cols, mines), _ in product(sizes, range(each)):
        game = Game.new(rows, cols, mines, rng.randrange(1000), "opening").open((0, 0))
        if game.status == "playing":
            yield game


def _closed(view: View) -> list[Cell]:
    return [(row, col) for row, col in all_cells(len(view), len(view[0])) if view[row][col] is None]


def _draw(view: View, mines: Any = (), safe: Any = (), odds: Any = None) -> Picture:
    picture = sketch(len(view), len(view[0]), view=view)
    picture.add(_closed(view), "closed")
    picture.add(mines, "mine", say("mine") if mines else "")
    picture.add(safe, "hint", say("safe") if safe else "")
    for cell, chance in (odds or {}).items():
        picture.annotate(cell, f"{chance:.2g}")
    return picture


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


@cache
def _bounds(rows: tuple[tuple[int | None, ...], ...]) -> tuple[Verdicts, Verdicts]:
    """The least that has to be found, and the most that may be."""
    view = [list(row) for row in rows]
    return Verdicts(*deduce(view)), _certain(view)


def _is_enough(found: Verdicts, view: View) -> Accepted:
    least, most = _bounds(tuple(map(tuple, view)))
    if found == least:
        return True
    if others := (found.safe | found.mines) - set(_closed(view)):
        return Fault(
            say("In one case it listed {cell}, which is no closed cell.", cell=min(others)),
            "includes-open-cells",
            (min(others),),
        )
    if guessed := found.safe - most.safe:
        return Fault(
            say("In one case it called {cell} safe, which is not proved.", cell=min(guessed)),
            "unproved",
        )
    if guessed := found.mines - most.mines:
        return Fault(
            say("In one case it called {cell} a mine, which is not proved.", cell=min(guessed)),
            "unproved",
        )
    if missed := least.safe - found.safe:
        return Fault(
            say("In one case it did not find that {cell} is safe.", cell=min(missed)), "stops-early"
        )
    if missed := least.mines - found.mines:
        return Fault(
            say("In one case it did not find that {cell} is a mine.", cell=min(missed)),
            "stops-early",
        )
    return True


@exercise(
    cases=lambda rng: [
        ([[1, None], [1, 1]],),
        ([[0, None, None]],),
        # Each step needs the one before it.
        *turned([[None, None, 1, None, 0]]),
        *turned([[None, *[None, 1] * 9, None, 0]]),
        *(
            (game.view(),)
            for game in _games(rng, [(3, 4, 2), (4, 5, 4), (7, 5, 7), (9, 9, 14)], 12)
        ),
    ],
    read=_verdicts,
    accept=_is_enough,
    forbid=[deductions],
    draw=lambda found, view: _draw(view, found.mines, found.safe) if found else _draw(view),
    hints=[
        "`sure_mines` has one of the two rules. What follows when a number has all its mines?",
        "For a clue `(cells, number)`: if `len(cells & mines) == number`, `cells - mines` is safe.",
        "And if `len(cells - safe) == number`, then all of `cells - safe` are mines.",
        "Put the sweep inside a `while` loop that ends when a whole sweep has added nothing.",
    ],
    explanation="A number with all its mines found makes its other cells safe, and one with just "
    "enough cells left makes them mines. Each discovery can help an earlier number, so the sweep "
    "repeats until it finds nothing new.",
    mistakes={PAIR_SWAPPED: lambda view: deduce(view)[::-1]},
)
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


_SPANS = [{(0, col) for col in range(a, b)} for a, b in ((1, 4), (0, 3), (0, 2), (1, 3))]


@exercise(
    cases=[
        ((big, more), (small, fewer))
        for big, small, more, fewer in product(_SPANS, _SPANS[1:], (2, 1), (1, 2))
    ],
    read=lambda value: tuple(_verdicts(value)),
    draw=lambda found, big, small: sketch(
        1, 4, big=big[0], small=small[0], mines=found[1], safe=found[0]
    ),
    hints=[
        "Unpack each clue: `big_cells, big_number = big`.",
        "`big_cells - small_cells` are the cells that only `big` has.",
        "Compare the length of that set with `big_number - small_number`.",
    ],
    explanation="The shared cells hold at most `small`'s number. If `big` can make up the rest "
    "only by filling all its own cells, then the shared cells hold all of `small`'s mines too.",
    mistakes={
        PAIR_SWAPPED: [lambda big, small: compare(big, small)[::-1]],
        Mistake("half-the-rule", "It finds the mines but never the safe cells."): lambda *clues: (
            set(),
            compare(*clues)[1],
        ),
        Mistake(
            "subset-only",
            "It finds something only when `small` lies inside `big`, which it need not.",
        ): (lambda big, small: compare(big, small) if small[0] <= big[0] else (set(), set())),
    },
)
def compare(big: Clue, small: Clue) -> tuple[set[Cell], set[Cell]]:
    """Return the pair of sets (safe, mines) that two clues prove about their unshared cells.

    A clue is a pair (cells, number), and `big` is the one whose number may be larger.
    Pretend that all of `small`'s mines are in the shared cells. If the rest of `big`'s mines
    then exactly fill its other cells, every unshared cell is decided. If not, return two
    empty sets. Leave the clues unchanged.
    """
    big_cells, big_number = big
    small_cells, small_number = small
    if big_number - small_number == len(big_cells - small_cells):
        return small_cells - big_cells, big_cells - small_cells
    return set(), set()


def _guesses(rng: Random) -> Iterator[tuple[View, set[Cell]]]:
    yield [[0, None], [None, None]], {(1, 1)}
    for game in _games(rng, [(3, 4, 2), (5, 4, 4)], 8):
        view = game.view()
        yield from ((view, set(game.mines)), (view, set(rng.sample(_closed(view), 2))))
        yield from ((view, set(_closed(view))), (view, set()))
    # Only the last line has a number that is not explained.
    yield from ((view, set()) for (view,) in turned([[0, None], [None, None], [None, 1]]))


@exercise(
    cases=_guesses,
    starter=SKIPS_ZEROS,
    read="truth",
    draw=lambda _, view, mines: _draw(view, mines),
    hints=[
        "Which open cell has the wrong number of mines around it? Is that cell ever tested?",
        "Which values does an `if` take as false?",
        "The test should let 0 through, and stop only None.",
    ],
    explanation="`if view[row][col]:` is false for None, but also for 0, so the zeros were never "
    "tested. `is not None` tells a closed cell from an open 0.",
    mistakes={
        Mistake("skips-zeros", "It passes over the zeros, as if they were closed."): SKIPS_ZEROS
    },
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


def _odds(value: Any) -> dict[Cell, float]:
    if not all(isinstance(chance, Real) for chance in readers.table(value).values()):
        raise Unreadable(say("Each chance should be a number."))
    return {cell: float(chance) for cell, chance in readers.table(value).items()}


def _counts(view: View, mine_count: int, whole: float) -> dict[Cell, float]:
    fitting = [set(it) for it in combinations(_closed(view), mine_count) if explains(view, set(it))]
    return {cell: sum(cell in mines for mines in fitting) / whole for cell in _closed(view)}


@exercise(
    cases=lambda rng: [
        ([[1, None, None], [None, None, None]], 1),
        ([[None, 1, None, 1, None, None]], 2),
        ([[0, None, None]], 1),  # A game opens all around a 0 at once, so it deals none like this.
        *(
            (game.view(), game.mine_count)
            for game in _games(rng, [(3, 4, 2), (4, 4, 3), (3, 5, 4)], 5)
        ),
    ],
    large=[([[1, None, None, None, 1], [None] * 5, [2, None, None, None, None]], 4)],
    read=_odds,
    tolerance=1e-4,
    forbid=[probabilities],
    draw=lambda odds, view, _: _draw(view, odds=odds),
    hints=[
        "`arrangements` lists the possibilities. In how many of them is a given cell a mine?",
        "Loop over all the closed cells, so that one which is never a mine gets its 0 too.",
        "Divide each cell's count by the number of fitting arrangements.",
    ],
    explanation="A cell's chance is the share of the fitting arrangements that put a mine on it.",
    mistakes={
        Mistake(
            "omits-safe-cells",
            "It leaves out the cells that are never mines, but they belong there with 0.",
        ): (lambda *job: {cell: chance for cell, chance in mine_odds(*job).items() if chance}),
        Mistake(
            "wrong-divisor",
            "It counts the right arrangements, but does not divide by how many of them fit.",
        ): [
            lambda view, count: _counts(view, count, 1),
            lambda view, count: _counts(view, count, len(_closed(view))),
            lambda view, count: _counts(view, count, comb(len(_closed(view)), count)),
        ],
    },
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
