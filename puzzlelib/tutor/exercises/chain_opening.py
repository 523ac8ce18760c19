"""Lesson 05."""

import random
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations, groupby, pairwise
from typing import Any

from puzzlelib.grids import AROUND, SIDES, Cell, all_cells, neighbors, true_cells
from puzzlelib.minesweeper.field import Counts, count_mines
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.answers import extra, missing
from puzzlelib.tutor.exercise import Case, Exercise, Trial
from puzzlelib.tutor.exercises import edges
from puzzlelib.tutor.sketches import sketch
from puzzlelib.tutor.symptoms import always, ever, like, overall
from puzzlelib.wording import plural

DRAWS = 70  # A fair draw misses a given cell that many times less than once in a billion.
IMPORT = "from puzzlelib.grids import neighbors"


def lay_mines(rows: int, cols: int, count: int, first: Cell, rng: random.Random) -> set[Cell]:
    """Return a set of exactly `count` cells of the board, chosen at random.

    `first`, the cell of the first click, never gets a mine, and any other cell may.
    `count` is from 0 to rows * cols - 1. Take all randomness from `rng`, so that a seed
    repeats its board.
    """
    cells = []
    for row in range(rows):
        for col in range(cols):
            if (row, col) != first:
                cells.append((row, col))
    return set(rng.sample(cells, count))


def _fields() -> Iterator[Case]:
    jobs = [((3, 3, 3, (1, 1)), DRAWS), ((4, 4, 5, (0, 1)), DRAWS), ((3, 5, 5, (1, 3)), DRAWS)]
    jobs += [((5, 2, 3, (4, 0)), DRAWS), ((9, 9, 10, (4, 4)), 3), ((16, 30, 99, (0, 29)), 1)]
    jobs += [((2, 2, 0, (0, 0)), 1), ((1, 1, 0, (0, 0)), 1), ((1, 4, 3, (0, 2)), 3)]
    jobs += [((3, 3, 8, (1, 1)), 3), ((9, 9, 80, (8, 0)), 1)]
    for args, draws in jobs:
        for seed in (0, *range(draws)):  # The first seed comes twice, and must repeat its board.
            text = f"{repr(args)[1:-1]}, random.Random({seed})"
            yield Case((*args, random.Random(seed)), text, "import random")


def _judge_mines(trial: Trial) -> str:
    rows, cols, count, first, _ = trial.args
    if off := [(r, c) for r, c in trial.answer if not (0 <= r < rows and 0 <= c < cols)]:
        return f"laid a mine on {off[0]}, which is off the board"
    if first in trial.answer:
        return f"laid a mine on the first click, {first}"
    if len(set(trial.answer)) != count or len(trial.answer) != count:
        return f"laid {plural(len(set(trial.answer)), 'different mine')} in place of {count}"
    return ""


def _never_mined(trials: Sequence[Trial]) -> Iterator[tuple[Trial, set[Cell]]]:
    """For each board that was drawn often, the cells besides `first` that never got a mine."""
    for (rows, cols, _, first), same in groupby(trials, key=lambda trial: trial.args[:4]):
        draws = [trial for trial in same if trial.readable]
        if len(draws) > DRAWS:
            mined = {cell for trial in draws for cell in trial.answer}
            yield draws[0], set(all_cells(rows, cols)) - mined - {first}


UNREPEATABLE = "gave two different boards for the same seed"


def _review_mines(trials: Sequence[Trial]) -> None:
    for before, trial in pairwise(trials):
        if (
            before.case.text == trial.case.text
            and before.answer != trial.answer
            and not trial.fault
        ):
            trial.fault = UNREPEATABLE
    for trial, spared in _never_mined(trials):
        if spared and not trial.fault:
            trial.fault = f"never laid a mine on {answers.some(spared)}, with any of {DRAWS} seeds"


def _spares(trials: Sequence[Trial], test: Any) -> bool:
    found = [(t.args, cell) for t, spared in _never_mined(trials) for cell in spared]
    return bool(found) and all(test(cell, args[3], *args[:2]) for args, cell in found)


def _counts_of(trials: Sequence[Trial]) -> list[int]:
    return [len(set(t.answer)) - t.args[2] for t in trials[:DRAWS] if t.readable]


LAY_MINES = Exercise(
    lay_mines,
    "`rng.sample` picks different items, so there are no duplicates and no retries. Leaving "
    "`first` out of the list is all that it takes to keep the first click safe.",
    hints=[
        "Make a list of all the cells that may hold a mine, and only then choose among them.",
        "Compare whole cells, `(row, col) != first`, and not the row and the column apart.",
        "`rng.sample(cells, count)` gives `count` different cells. Turn them into a set.",
    ],
    cases=_fields,
    tidy=answers.cells,
    judge=_judge_mines,
    review=_review_mines,
    draw=lambda args, mines: sketch(args[0], args[1], mines=mines, first=args[3]),
    changes=4,
    one_of_many=True,
    mistakes=[
        ever(
            "ignores-rng",
            "takes its luck from somewhere other than `rng`, so a seed cannot repeat a board: "
            "call `rng.sample` or `rng.randrange`, and not the `random` module",
            lambda t: t.fault == UNREPEATABLE,
        ),
        overall(
            "not-random",
            "lays the same mines whatever the seed: let `rng` choose them, and do not seed it",
            lambda ts: (
                len(ts) > 3 * DRAWS
                and len({t.shown for t in ts[: 3 * DRAWS]}) <= 3
                and ts[0].readable
            ),
        ),
        edges.swapped(lambda t: t.args[:2]),
        ever(
            "past-the-edge",
            "lays mines one past the edge: `randint(a, b)` includes b, and cells count from 0",
            lambda t: any(row == t.args[0] or col == t.args[1] for row, col in t.answer),
        ),
        ever(
            "mines-first",
            "can lay a mine on `first`, which has to stay safe",
            lambda t: t.args[3] in t.answer,
        ),
        overall(
            "spares-row-and-column",
            "keeps the whole row and column of the first click free of mines, not just that cell: "
            "`and` stands where `or` is needed, so compare `(row, col) != first`",
            lambda ts: _spares(
                ts, lambda cell, first, *_: cell[0] == first[0] or cell[1] == first[1]
            ),
        ),
        overall(
            "spares-neighbors",
            "also spares the cells around the first click, but any other cell may be a mine",
            lambda ts: _spares(ts, lambda cell, first, *size: cell in neighbors(first, *size)),
        ),
        overall(
            "skips-edge",
            "never lays a mine along some edge: its range of rows or columns is one too short",
            lambda ts: _spares(
                ts,
                lambda cell, _, rows, cols: 0 in cell or cell[0] == rows - 1 or cell[1] == cols - 1,
            ),
        ),
        overall(
            "off-by-one",
            "always lays one mine too many or too few: look at where its loop stops",
            lambda trials: set(_counts_of(trials)) in ({1}, {-1}),
        ),
        overall(
            "duplicate-mines",
            "sometimes lays too few mines: a draw that hits an earlier mine, or `first`, is lost "
            "and never made up for",
            lambda trials: min(_counts_of(trials), default=0) < 0 and max(_counts_of(trials)) == 0,
        ),
        ever(
            "endless-retry",
            "retries for ever on a crowded board: it waits for a cell that it can never accept",
            lambda t: t.endless and t.args[2] == t.args[0] * t.args[1] - 1,
            readable=False,
        ),
    ],
)


def chain_open(counts: Counts, cell: Cell, opened: set[Cell], flags: set[Cell]) -> set[Cell]:
    """Return the set of cells that a click on `cell` newly opens.

    These are `cell`, and the eight neighbors of every newly opened 0. The spread enters
    no cell in the sets `flags` or `opened`. `counts` is a grid with -1 for a mine, and
    `cell` is closed, unflagged and no mine. Leave all arguments unchanged.
    It must work on a 100x100 board.
    """
    rows, cols = len(counts), len(counts[0])
    found = {cell}
    stack = [cell]
    while stack:
        row, col = stack.pop()
        if counts[row][col] == 0:
            for near in neighbors((row, col), rows, cols):
                if near not in found and near not in opened and near not in flags:
                    found.add(near)
                    stack.append(near)
    return found


def _clicks() -> Iterator[tuple[Counts, Cell, set[Cell], set[Cell]]]:
    rng = random.Random(6)
    yield count_mines(3, 3, set(neighbors((1, 1), 3, 3))), (1, 1), set(), set()
    yield count_mines(2, 3, {(0, 2)}), (0, 0), set(), set()
    yield count_mines(4, 4, {(0, 0), (0, 2), (2, 0)}), (3, 3), set(), set()
    for walls, free in edges.maps([*edges.TINY, *edges.SMALL, (8, 8), (7, 11)], each=9, share=0.1):
        counts = count_mines(len(walls), len(walls[0]), true_cells(walls))
        cell = next((c for c in free if counts[c[0]][c[1]] == 0), free[0])
        others = [other for other in free if other != cell]
        some = set(rng.sample(others, len(others) // 3))
        yield counts, rng.choice([cell, free[0]]), set(), set()
        yield (counts, cell, some, set()) if rng.random() < 0.5 else (counts, cell, set(), some)
    fence = {(row, 2) for row in range(3)}
    for opened, flags in ((fence, set()), (set(), fence), (fence - {(1, 2)}, {(1, 2)})):
        yield count_mines(3, 5, set()), (1, 0), opened, flags
    # These two fields of zeros touch only at a corner.
    yield count_mines(6, 6, {(1, 4), (4, 1)}), (0, 0), set(), set()


def _open_fields() -> Iterator[Case]:
    for rows in (100,):
        text = f"[[0] * 100 for _ in range({rows})], (20, 50), set(), set()"
        yield Case(([[0] * 100 for _ in range(rows)], (20, 50), set(), set()), text)


def _model(
    counts: Counts,
    cell: Cell,
    opened: set[Cell],
    flags: set[Cell],
    ways: edges.Ways = AROUND,
    **bounds: int,
) -> set[Cell]:
    """A chain-open whose directions and bounds test can be got wrong."""

    def enters(near: Cell) -> bool:
        return edges.inside(counts, near, **bounds) and near not in opened and near not in flags

    return set(edges.spread(cell, ways, enters, lambda here: counts[here[0]][here[1]] == 0))


def _rim_shut(trial: Trial) -> bool:
    zeros = {cell for cell in trial.expected if _number(trial, cell) == 0}
    return set(trial.answer) in (zeros, zeros | {trial.args[1]})


def _draw_click(args: tuple[Any, ...], found: list[Cell]) -> Picture:
    counts, cell, *sets = args
    shown = {name: cells for name, cells in zip(("opened", "flags"), sets, strict=False) if cells}
    return sketch(len(counts), len(counts[0]), counts=counts, returned=found, cell=cell, **shown)


def _number(trial: Trial, cell: Cell) -> int | None:
    return trial.args[0][cell[0]][cell[1]] if edges.inside(trial.args[0], cell) else None


CHAIN_OPEN = Exercise(
    chain_open,
    "The stack holds the cells whose neighbors are still to be looked at, so no recursion is "
    "needed. A cell joins `found` when it is pushed, so it is pushed only once. Numbers are opened "
    "like any cell, but only a 0 passes the spread on.",
    imports=IMPORT,
    hints=[
        "Recursion cannot go deep enough for 100x100. Start from `count_zeros`, with its stack.",
        "Keep a set `found` of your own that starts as `{cell}`, and return it at the end.",
        "Look at the neighbors of a popped cell only if its count is 0. Take every one of them, "
        "number or not.",
        "Skip a neighbor that is in `found`, `opened` or `flags`. Add any other to `found`, and "
        "push it.",
    ],
    cases=_clicks,
    large=_open_fields,
    tidy=answers.cells,
    judge=answers.same_cells,
    draw=_draw_click,
    mistakes=[
        *edges.revisits(lambda t: t.expected),
        edges.swapped(),
        *edges.off_the_board(lambda t: t.expected),
        edges.DUPLICATES,
        always(
            "omits-cell",
            "leaves out the clicked cell itself, which always opens, be it a 0 or a number",
            lambda t: missing(t) == {t.args[1]} and not extra(t),
        ),
        always(
            "returns-old-cells",
            "also returns cells that were open before: only the newly opened ones belong in it",
            lambda t: not missing(t) and extra(t) <= t.args[2],
        ),
        always(
            "opens-flags",
            "opens flagged cells, or spreads through them: skip every neighbor that is in `flags`",
            lambda t: t.args[3] and not missing(t),
        ),
        always(
            "crosses-open-cells",
            "spreads through cells that were open before: skip every neighbor that is in `opened`",
            lambda t: t.args[2] and not missing(t),
        ),
        like(
            "ignores-both-sets",
            "spreads through `opened` and `flags`: it must not enter those cells at all",
            lambda counts, cell, opened, flags: _model(counts, cell, set(), set()),
            lambda counts, cell, opened, flags: _model(counts, cell, set(), set()) - opened - flags,
        ),
        always(
            "rim-left-shut",
            "opens the zeros but leaves the numbered rim around them shut: a number is opened "
            "too, and only the spreading stops there",
            _rim_shut,
        ),
        like(
            "four-directions",
            "spreads in four directions only, but a 0 opens its diagonal neighbors too",
            partial(_model, ways=SIDES),
        ),
        like(
            "never-spreads",
            "opens the clicked cell and no more: what its search finds never reaches the result",
            lambda counts, cell, opened, flags: {cell},
        ),
        like(
            "one-ring",
            "opens the neighbors of the clicked cell, but does not go on from the zeros among "
            "them, or drops what those calls return",
            lambda counts, cell, *sets: (
                _model(counts, cell, *sets) & {cell, *neighbors(cell, 99, 99)}
            ),
        ),
        edges.WRAPS_SILENTLY,
        ever(
            "spreads-through-numbers",
            "goes on from numbered cells: only a 0 opens its neighbors",
            lambda t: not (t.args[2] or t.args[3]) and not missing(t) and extra(t),
        ),
        like(
            "missing-direction",
            edges.MISSING_DIRECTION,
            *(partial(_model, ways=ways) for ways in combinations(AROUND, 7)),
            partial(_model, ways=[way for way in AROUND if 1 not in way]),
            partial(_model, ways=[way for way in AROUND if 0 not in way]),
        ),
        like("skips-edge", edges.SKIPS_EDGE, partial(_model, least=1), partial(_model, short=1)),
        always(
            "stops-at-obstacle",
            "gives up at a flagged or open cell, where it should skip that one cell and go on",
            lambda t: (t.args[2] or t.args[3]) and not extra(t),
        ),
    ],
)


def blank_patch(counts: Counts, cell: Cell) -> set[Cell]:
    """Return the set of zeros that are joined to the 0 at `cell`, diagonals included.

    The board has at most 10 rows and columns. Leave `counts` unchanged.
    """
    patch = set()

    def visit(here: Cell) -> None:
        row, col = here
        if here in patch or counts[row][col] != 0:
            return
        patch.add(here)
        for near in neighbors(here, len(counts), len(counts[0])):
            visit(near)

    visit(cell)
    return patch


BLANK_PATCH = Exercise(
    blank_patch,
    "The cell was marked only after its neighbors had been visited. Each neighbor found it still "
    "unmarked, and visited it again. The mark has to come first.",
    imports=IMPORT,
    starter="""
    patch = set()

    def visit(here):
        row, col = here
        if here in patch or counts[row][col] != 0:
            return
        for near in neighbors(here, len(counts), len(counts[0])):
            visit(near)
        patch.add(here)

    visit(cell)
    return patch""",
    hints=[
        "Replay the call, and watch the call stack. Which cells keep coming back?",
        "`patch` should stop that. What does it hold while those calls are running?",
        "A cell must be in `patch` before any of its neighbors is visited.",
    ],
    cases=lambda: [
        (counts, cell)
        for counts, cell, _, _ in _clicks()
        if counts[cell[0]][cell[1]] == 0 and len(counts[0]) <= 10
    ],
    tidy=answers.cells,
    judge=answers.same_cells,
    draw=_draw_click,
    mistakes=edges.revisits(lambda t: t.expected)[:1],
)

EXERCISES = [LAY_MINES, CHAIN_OPEN, BLANK_PATCH]
