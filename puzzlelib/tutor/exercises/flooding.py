"""Lesson 06."""

import random
from collections.abc import Iterator, Sequence
from functools import partial

from puzzlelib.grids import AROUND, SIDES, Cell, all_cells, neighbors
from puzzlelib.tutor import answers
from puzzlelib.tutor.answers import extra, missing
from puzzlelib.tutor.exercise import Case, Exercise, Trial
from puzzlelib.tutor.exercises import edges
from puzzlelib.tutor.exercises.edges import Walls, walk, walls_of
from puzzlelib.tutor.sketches import on_map, sketch
from puzzlelib.tutor.symptoms import always, ever, like, overall

LEAKS = "leaks through corners: water moves up, down, left and right, but never diagonally"


def flood_fill(walls: Walls, start: Cell) -> set[Cell]:
    """Return the set of cells that can be reached from `start`, which is one of them.

    Steps go up, down, left and right. `walls` is a grid, True where blocked, and `start`
    is free. The map may have no border. Leave `walls` unchanged.
    It must work on a 100x100 map.
    """
    rows, cols = len(walls), len(walls[0])
    seen = {start}
    stack = [start]
    while stack:
        for row, col in neighbors(stack.pop(), rows, cols, diagonal=False):
            if not walls[row][col] and (row, col) not in seen:
                seen.add((row, col))
                stack.append((row, col))
    return seen


def _floods() -> Iterator[tuple[Walls, Cell]]:
    yield walls_of("###/#.#/###"), (1, 1)
    yield walls_of("..#/.#./#.."), (0, 0)
    yield walls_of("###/#../#.."), (1, 1)
    for walls, free in edges.maps([*edges.TINY, *edges.SMALL], each=10):
        yield walls, free[0]
    yield walls_of("#####/#...#/#.#.#/#.#.#/#####"), (3, 1)
    yield walls_of("......./.#####./.#...#./.#.###./.#....."), (2, 4)
    for walls, free in edges.maps([(9, 9), (8, 13), (15, 15)], each=4, share=0.25):
        yield walls, free[0]


def _open_maps() -> Iterator[Case]:
    for rows in (100,):
        text = f"[[False] * 100 for _ in range({rows})], (20, 50)"
        yield Case(([[False] * 100 for _ in range(rows)], (20, 50)), text)


def _flood(walls: Walls, start: Cell, ways: edges.Ways = SIDES, **bounds: int) -> set[Cell]:
    return set(walk(walls, start, ways, **bounds))


def _transposed(trials: Sequence[Trial]) -> bool:
    """Whether, on square maps, it floods the mirror image or reports its cells mirrored."""

    def mirrored(trial: Trial) -> list[list[Cell]]:
        walls, start = trial.args
        flipped = [list(col) for col in zip(*walls, strict=True)]
        return [sorted(walk(flipped, start)), sorted((c, r) for r, c in trial.expected)]

    squares = [trial for trial in trials if len(set(edges.grid_size(trial))) == 1]
    return any(t.fault for t in squares) and all(t.answer in mirrored(t) for t in squares)


FLOOD_FILL = Exercise(
    flood_fill,
    "It is `can_reach` without a goal: the search runs until the stack is empty, and the cells "
    "that it has seen are the answer. `neighbors` keeps it on the map where there is no border.",
    imports="from puzzlelib.grids import neighbors",
    hints=[
        "Start from `can_reach`. What does its `seen` hold if the search never meets a goal?",
        "`can_reach` leans on the border. Without one, a step can leave the map, and -1 wraps.",
        "`neighbors(cell, rows, cols, diagonal=False)` gives only the sides that are on the map.",
        "Loop until the stack is empty, pushing each free, unseen side. Then return `seen`.",
    ],
    cases=_floods,
    large=_open_maps,
    tidy=answers.cells,
    judge=answers.same_cells,
    draw=lambda args, flood: on_map(args[0], flood=flood, start=args[1]),
    mistakes=[
        *edges.revisits(lambda t: t.expected),
        edges.swapped(),
        overall(
            "col-row-order",
            "has row and column the wrong way around: a cell is `(row, col)`, read as "
            "`walls[row][col]`",
            _transposed,
        ),
        *edges.off_the_board(lambda t: t.expected),
        like("leaks-diagonally", LEAKS, partial(_flood, ways=AROUND)),
        edges.DUPLICATES,
        always(
            "omits-start",
            "leaves out `start`, which is reached even when it is walled in",
            lambda t: missing(t) == {t.args[1]} and not extra(t),
        ),
        always(
            "unmarks",
            "ends with nothing marked beyond the start: a flood never takes a mark back as "
            "backtracking does, and what the deeper calls find must reach the result",
            lambda t: set(t.answer) <= {t.args[1]},
        ),
        like(
            "one-step",
            "stops one step from the start: the cells that it finds must be explored too, "
            "and the `return` belongs after the loop",
            lambda walls, start: [cell for cell, steps in walk(walls, start).items() if steps <= 1],
        ),
        like(
            "ignores-walls",
            "floods cells that are cut off by walls: a cell is entered only from a reached "
            "neighbor, and only if it is free",
            lambda walls, start: all_cells(len(walls), len(walls[0])),
            lambda walls, start: [
                c for c in all_cells(len(walls), len(walls[0])) if not walls[c[0]][c[1]]
            ],
        ),
        like(
            "walls-inverted",
            "walks on the walls in place of the floor: True means blocked",
            lambda walls, start: _flood([[not wall for wall in row] for row in walls], start),
        ),
        always(
            "includes-walls",
            "counts the walls that it bumps into as reached: test for a wall before marking a cell",
            lambda t: (
                not missing(t)
                and all(edges.inside(t.args[0], (r, c)) and t.args[0][r][c] for r, c in extra(t))
            ),
        ),
        like(
            "missing-direction",
            edges.MISSING_DIRECTION,
            *(partial(_flood, ways=ways) for ways in edges.TOO_FEW_SIDES),
        ),
        like("skips-edge", edges.SKIPS_EDGE, partial(_flood, least=1), partial(_flood, short=1)),
        edges.WRAPS_SILENTLY,
    ],
)


def count_regions(walls: Walls) -> int:
    """Return the number of separate regions of free cells.

    Two cells are in one region if steps up, down, left and right lead from one to the
    other. The map is at most 15x15, and may have no border. Leave `walls` unchanged.
    """
    seen: set[Cell] = set()
    regions = 0
    for row in range(len(walls)):
        for col in range(len(walls[0])):
            if not walls[row][col] and (row, col) not in seen:
                seen.update(flood_fill(walls, (row, col)))
                regions += 1
    return regions


def _regions(walls: Walls, ways: edges.Ways = SIDES) -> list[frozenset[Cell]]:
    free = [(r, c) for r, c in all_cells(len(walls), len(walls[0])) if not walls[r][c]]
    return list(dict.fromkeys(frozenset(walk(walls, cell, ways)) for cell in free))


COUNT_REGIONS = Exercise(
    count_regions,
    "Each free cell that no flood has covered yet begins a new region. Flooding from it covers the "
    "rest of that region, so it is counted once.",
    hints=[
        "Your `flood_fill` finds one whole region. From which cells should you start one?",
        "Keep one set of all the cells that have been flooded so far.",
        "Go through every cell. If it is free and not in the set, count one and `update` the set "
        "with its flood.",
    ],
    cases=lambda: [*((walls,) for walls, _ in _floods()), (walls_of("#"),)],
    tidy=answers.number,
    judge=answers.same_verdict,
    draw=lambda args, _: on_map(args[0]),
    mistakes=[
        edges.swapped(),
        like("leaks-diagonally", LEAKS, lambda walls: len(_regions(walls, AROUND))),
        like(
            "skips-edge",
            "relies on a border, and never starts a flood from the outer rows and columns",
            lambda walls: sum(
                any(edges.inside(walls, cell, least=1, short=1) for cell in region)
                for region in _regions(walls)
            ),
        ),
        like(
            "counts-cells",
            "counts every free cell as a region: remember all that each flood has covered",
            lambda walls: sum(row.count(False) for row in walls),
        ),
    ],
)


def build_walls(picks: list[Cell], count: int) -> set[Cell]:
    """Return a set of walls, built from the cells of `picks` in order.

    Each pick becomes a wall together with its mirror, (col, row). Pass over a pick that
    would make more than `count` walls in all. Leave `picks` unchanged.
    """
    walls: set[Cell] = set()
    for row, col in picks:
        more = walls | {(row, col), (col, row)}
        if len(more) <= count:
            walls = more
    return walls


def _picks() -> Iterator[tuple[list[Cell], int]]:
    yield [(1, 1), (0, 2), (2, 2)], 4
    yield [(0, 1), (1, 0), (0, 2)], 4
    rng = random.Random(7)
    for count in range(40):
        yield rng.choices(all_cells(5, 5), k=7), count % 10


BUILD_WALLS = Exercise(
    build_walls,
    "A pick on the mirror line is its own mirror, so it adds one wall, and a pick that is a wall "
    "already adds none. The set knows its own size, so no separate counter is needed.",
    starter="""
    walls = set()
    built = 0
    for row, col in picks:
        if (row, col) not in walls and built + 2 <= count:
            walls.add((row, col))
            walls.add((col, row))
            built += 2
    return walls""",
    hints=[
        "Compare `built` with `len(walls)` after each pick. When do they part?",
        "What is the mirror of `(1, 1)`? How many walls does that pick add?",
        "Work out the pair as a set, `{(row, col), (col, row)}`, and use its length in place of 2.",
    ],
    cases=_picks,
    tidy=answers.cells,
    judge=answers.same_cells,
    draw=lambda args, walls: sketch(5, 5, walls=walls),
    mistakes=[
        always(
            "mirror-line-twice",
            "still takes a pick on the mirror line for two walls, when it counts or when it tests "
            "for room: such a pick is its own mirror",
            lambda t: (
                any(row == col for row, col in t.args[0]) and len(t.answer) <= len(t.expected)
            ),
        ),
        ever(
            "too-many-walls",
            "builds more than `count` walls: test for room before building",
            lambda t: len(t.answer) > t.args[1],
        ),
    ],
)

EXERCISES = [FLOOD_FILL, COUNT_REGIONS, BUILD_WALLS]
