"""Lesson 03."""

from collections.abc import Iterator
from math import comb
from typing import Any

from puzzlelib.grids import Cell
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise, Trial
from puzzlelib.tutor.exercises import edges
from puzzlelib.tutor.sketches import on_map
from puzzlelib.tutor.symptoms import always, like, overall

ZERO = "always counts 0, since adding up zeros gives nothing else: some base case must count 1"


def count_climbs(stairs: int) -> int:
    """Return the number of ways to climb this many stairs, taking 1 or 2 at a time.

    `stairs` is from 1 to 20. Order matters: 3 stairs are 1+1+1, 1+2 or 2+1.
    """
    if stairs == 1:
        return 1
    if stairs == 2:
        return 2
    return count_climbs(stairs - 1) + count_climbs(stairs - 2)


COUNT_CLIMBS = Exercise(
    count_climbs,
    "The last stride covers one stair or two, and what comes before it is a smaller climb. A call "
    "can skip a number on its way down, so two base cases are needed.",
    hints=[
        "Think of the last stride. It covers one stair or two. What has been climbed before it?",
        "So the answer is the sum of two smaller answers. Which two?",
        "Answer 1 stair and 2 stairs directly. For more, add the climbs of `stairs - 1` and "
        "`stairs - 2`.",
    ],
    cases=lambda: [(stairs,) for stairs in range(1, 13)],
    large=lambda: [(20,)],
    tidy=answers.number,
    judge=answers.same_verdict,
    mistakes=[
        like("base-case-zero", ZERO, lambda stairs: 0),
        overall(
            "wrong-base-case",
            "adds up the right smaller climbs, but starts from a wrong base case: "
            "1 stair has one climb, and 2 stairs have two",
            lambda trials: (
                len(trials) > 8
                and all(t.readable for t in trials)
                and all(
                    trials[k].answer == trials[k - 1].answer + trials[k - 2].answer
                    for k in (5, 6, 7)
                )
            ),
        ),
    ],
)


def count_routes(walls: list[list[bool]], cell: Cell) -> int:
    """Return the number of routes from (0, 0) to `cell` that step only right or down.

    `walls` is a grid of at most 8x8, True where a cell is blocked. No route enters
    a blocked cell, and (0, 0) is never blocked. Leave `walls` unchanged.
    """
    row, col = cell
    if row < 0 or col < 0 or walls[row][col]:
        return 0
    if cell == (0, 0):
        return 1
    return count_routes(walls, (row - 1, col)) + count_routes(walls, (row, col - 1))


def _towns() -> Iterator[tuple[edges.Walls, Cell]]:
    for walls, _ in edges.maps([(2, 2), *edges.TINY, *edges.SMALL], each=7, share=0.2):
        walls[0][0] = False
        rows, cols = len(walls), len(walls[0])
        yield from ((walls, cell) for cell in ((rows - 1, cols - 1), (rows // 2, cols // 3)))
    yield edges.walls_of("/".join(["." * 8] * 8)), (7, 7)


def _edges_count_one(walls: edges.Walls, cell: Cell, sees_wall: bool) -> int:
    row, col = cell
    if 0 in cell or walls[row][col]:
        return int(not walls[row][col] or (0 in cell and not sees_wall))
    return sum(_edges_count_one(walls, c, sees_wall) for c in ((row - 1, col), (row, col - 1)))


def _draw_routes(args: tuple[Any, ...], count: int) -> Picture:
    picture = on_map(args[0], start=(0, 0), cell=args[1])
    picture.write(args[1], str(count)[:8])
    return picture


COUNT_ROUTES = Exercise(
    count_routes,
    "A route arrives from above or from the left. Off the board and on a wall there are no routes, "
    "and only the start itself counts as one.",
    hints=[
        "Keep the smaller cases of `open_routes`. Only its base cases have to change.",
        "How many routes end on a wall? Is a cell in row 0 still sure to have one route?",
        "Return 0 for a cell that is off the board or blocked, and 1 for `(0, 0)` alone.",
        "Test `row < 0 or col < 0` before you look at `walls[row][col]`, or -1 will wrap around.",
    ],
    cases=_towns,
    tidy=answers.number,
    judge=answers.same_verdict,
    draw=_draw_routes,
    mistakes=[
        like("base-case-zero", ZERO, lambda walls, cell: 0),
        like(
            "ignores-walls",
            "walks through the walls: a blocked cell has 0 routes",
            lambda walls, cell: comb(sum(cell), cell[0]),
        ),
        like(
            "edge-counts-one",
            "gives every cell of row 0 and column 0 one route, even behind a wall: "
            "only `(0, 0)` is sure to have one",
            lambda walls, cell: _edges_count_one(walls, cell, sees_wall=True),
            lambda walls, cell: _edges_count_one(walls, cell, sees_wall=False),
        ),
        overall(
            "index-wraps",
            edges.NEGATIVE,
            lambda trials: (
                any(t.raised(IndexError) for t in trials)
                and not any(t.fault for t in trials if t.args[1] == (0, 0))
            ),
        ),
    ],
)


def list_routes(cell: Cell) -> list[str]:
    """Return a list of every route from (0, 0) to `cell` on a board without walls.

    A route is a string of the steps "R" (right) and "D" (down), such as "RRD".
    """
    row, col = cell
    if row < 0 or col < 0:
        return []
    if cell == (0, 0):
        return [""]
    routes = []
    for route in list_routes((row - 1, col)):
        routes.append(route + "D")
    for route in list_routes((row, col - 1)):
        routes.append(route + "R")
    return routes


def _same_routes(trial: Trial) -> str:
    if trial.answer == trial.expected:
        return ""
    return f"returned {trial.shown} in place of {answers.some(map(repr, trial.expected))}"


LIST_ROUTES = Exercise(
    list_routes,
    'From `(0, 0)` to itself there is one route, which has no steps. So the base case is `[""]`, '
    "a list of one empty route. With `[]`, there is never a route to add a step to.",
    starter="""
    row, col = cell
    if row < 0 or col < 0:
        return []
    if cell == (0, 0):
        return []
    routes = []
    for route in list_routes((row - 1, col)):
        routes.append(route + "D")
    for route in list_routes((row, col - 1)):
        routes.append(route + "R")
    return routes""",
    hints=[
        "Replay the call. Does either `append` ever run?",
        "`count_routes` counts 1 route from `(0, 0)` to itself. How many does this list hold?",
        'The route with no steps is the empty string `""`. The base case should list it.',
    ],
    cases=lambda: [(cell,) for cell in ((1, 1), (0, 0), (0, 2), (2, 0), (1, 2), (3, 2))],
    tidy=lambda value: sorted(map(str, answers.items(value, "a list of strings"))),
    judge=_same_routes,
    mistakes=[
        like(
            "empty-base-case",
            "never has a route to extend: from `(0, 0)` to itself there is one, with no steps",
            lambda cell: [],
        ),
        always(
            "off-board-route",
            "counts routes that start off the board: only `(0, 0)` has the empty route",
            lambda t: set(t.answer) > set(t.expected),
        ),
    ],
)

EXERCISES = [COUNT_CLIMBS, COUNT_ROUTES, LIST_ROUTES]
