"""What the exercises on maps share: cases, a search with parts to break, and edge mistakes."""

import math
import random
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import combinations
from typing import Any

from puzzlelib.grids import SIDES, Cell, all_cells, from_text
from puzzlelib.tutor.exercise import Exercise, Mistake, Trial
from puzzlelib.tutor.symptoms import always, ever, only_when, overall

Walls = list[list[bool]]
Ways = Sequence[Cell]
Reached = Callable[[Trial], Collection[Cell]]
Size = Callable[[Trial], tuple[int, int]]

TINY = [(1, 1), (1, 2), (2, 1), (2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (3, 3)]
SMALL = [(3, 4), (4, 3), (4, 4), (3, 6), (5, 5), (6, 4), (5, 7)]
TOO_FEW_SIDES = [ways for count in (3, 2) for ways in combinations(SIDES, count)]


def walls_of(text: str) -> Walls:
    """A map whose rows are parted by slashes."""
    return from_text(text.replace("/", "\n"), {"#": True, ".": False})


def maps(
    sizes: Sequence[tuple[int, int]], each: int, share: float = 0.3
) -> Iterator[tuple[Walls, list[Cell]]]:
    """Borderless random maps, each with its free cells in a random order."""
    rng = random.Random(1)
    for rows, cols in sizes:
        for _ in range(each):
            walls = [[rng.random() < share for _ in range(cols)] for _ in range(rows)]
            free = [(row, col) for row, col in all_cells(rows, cols) if not walls[row][col]]
            if free:
                yield walls, rng.sample(free, len(free))


def spread(
    start: Cell,
    ways: Ways,
    enters: Callable[[Cell], object],
    goes_on: Callable[[Cell], object] = lambda cell: True,
) -> dict[Cell, int]:
    """The steps to each cell that a search reaches. `enters` must refuse cells off the board."""
    steps = {start: 0}
    queue = [start]
    for row, col in queue:  # the list grows as it is read
        for down, right in ways if goes_on((row, col)) else ():
            if (near := (row + down, col + right)) not in steps and enters(near):
                steps[near] = steps[row, col] + 1
                queue.append(near)
    return steps


def inside(grid: Sequence[Sequence[Any]], cell: Cell, least: int = 0, short: int = 0) -> bool:
    """Whether the cell is on the board; or on it as a wrong bounds test would have it."""
    return least <= cell[0] < len(grid) - short and least <= cell[1] < len(grid[0]) - short


def walk(walls: Walls, start: Cell, ways: Ways = SIDES, **bounds: int) -> dict[Cell, int]:
    return spread(start, ways, lambda c: inside(walls, c, **bounds) and not walls[c[0]][c[1]])


def grid_size(trial: Trial) -> tuple[int, int]:
    return len(trial.args[0]), len(trial.args[0][0])


def swapped(size: Size = grid_size) -> Mistake:
    return only_when(
        "rows-cols-swapped",
        "works only on square boards: somewhere the number of rows and the number of columns "
        "are swapped, or one stands in for both",
        lambda trial: size(trial)[0] != size(trial)[1],
    )


NEGATIVE = "steps off the top or the left edge, where Python reads index -1 as the far side: "
NEGATIVE += "test `0 <= row` and `0 <= col` too"
SKIPS_EDGE = "never enters the cells along an edge: its bounds test is off by one, "
SKIPS_EDGE += "and should be `0 <= row < rows` and `0 <= col < cols`"
MISSING_DIRECTION = "never steps in one of the directions: look over its list of steps"
NO_VISITED = "goes back and forth between the same cells for ever: mark each cell as seen "
NO_VISITED += "before going on from it, and skip the cells that are marked"
REVISITS = "is right on tiny boards but far too slow on larger ones, as it visits cells again and "
REVISITS += "again: mark a cell as soon as it is found, and never take the mark away"


def revisits(reached: Reached) -> list[Mistake]:
    """A search that does not end: on a few cells it is going in circles, on many only slow.

    On a single cell it is neither, so an exercise's first case should have nowhere to go.
    """

    def endless_on(least: int, most: float, name: str, sentence: str) -> Mistake:
        def find(_: Exercise, trials: Sequence[Trial]) -> Trial | None:
            first = next((t for t in trials if t.endless and not t.large), None)
            return first if first and least <= len(reached(first)) <= most else None

        return Mistake(name, sentence, find)

    return [
        endless_on(2, 9, "no-visited-mark", NO_VISITED),
        endless_on(10, math.inf, "revisits", REVISITS),
    ]


def off_the_board(reached: Reached) -> list[Mistake]:
    """Either edge can raise an IndexError. A search that is fenced off from one tells which."""

    def fenced(trial: Trial) -> bool:
        return all(0 not in cell for cell in reached(trial))

    def crashes_at_the_top_left_alone(trials: Sequence[Trial]) -> bool:
        crashes = any(trial.raised(IndexError) for trial in trials)
        return crashes and not any(trial.fault for trial in trials if fenced(trial))

    return [
        ever(
            "past-the-edge",
            "relies on a border, and reads past the last row or column: its bounds test is "
            "missing, comes after the lookup, or has `<=` where it needs `<`",
            lambda t: t.raised(IndexError) and fenced(t),
            readable=False,
        ),
        ever("index-wraps", NEGATIVE, lambda t: any(min(cell) < 0 for cell in t.answer or ())),
        overall("index-wraps", NEGATIVE, crashes_at_the_top_left_alone),
    ]


def _wrapped(trial: Trial) -> bool:
    rows, cols = grid_size(trial)
    beyond = set(trial.answer) - set(trial.expected)
    far = any(row == rows - 1 or col == cols - 1 for row, col in beyond)
    return far and any(0 in cell for cell in trial.expected)


WRAPS_SILENTLY = always("index-wraps", NEGATIVE, _wrapped)
DUPLICATES = always(
    "duplicates",
    "lists some cells more than once: collect them in a set",
    lambda t: set(t.answer) == set(t.expected),
)
