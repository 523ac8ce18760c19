"""Lesson 01."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from puzzlelib.grids import AROUND, SIDES, Cell, all_cells
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.answers import extra, missing
from puzzlelib.tutor.exercise import Exercise, Trial, Unreadable
from puzzlelib.tutor.exercises import edges
from puzzlelib.tutor.sketches import sketch
from puzzlelib.tutor.symptoms import always, ever, like


def make_grid(rows: int, cols: int, fill: Any) -> list[list[Any]]:
    """Return a list of `rows` separate lists, each of `cols` items, all `fill`.

    Separate means that changing one row must leave the others alone.
    """
    grid = []
    for _ in range(rows):
        grid.append([fill] * cols)
    return grid


class Made(NamedTuple):
    rows: list[list[Any]]
    first_copies: list[int]  # for each row, the first row that is the very same list


def _made(value: Any) -> Made:
    if not isinstance(value, list) or not all(isinstance(row, list) for row in value):
        raise Unreadable("a list of rows, in which each row is a list too")
    first: dict[int, int] = {}
    copies = [first.setdefault(id(row), index) for index, row in enumerate(value)]
    return Made([list(row) for row in value], copies)


def _aliased(made: Made) -> bool:
    return len(set(made.first_copies)) < len(made.rows)


def _widths(made: Made) -> list[int]:
    return [len(row) for row in made.rows]


def _judge_grid(trial: Trial) -> str:
    rows, cols, fill = trial.args
    if _aliased(trial.answer):
        return "used one list for several rows, so writing X in row 0 changes others too"
    if _widths(trial.answer) != [cols] * rows:
        return f"made rows of lengths {_widths(trial.answer)[:9]} in place of {[cols] * rows}"
    return "" if trial.answer == trial.expected else f"did not fill every cell with {fill!r}"


def _draw_grid(args: tuple[Any, ...], made: Made) -> Picture:
    """The grid after `grid[0][0] = "X"`, which is what gives shared rows away."""
    rows = [[str(item) for item in row[:12]] for row in made.rows[:12]]
    for row, first in zip(rows, made.first_copies, strict=False):
        if first == 0 and row:
            row[0] = "X"
    picture = sketch(max(len(rows), 1), max([1, *map(len, rows)]), grid=rows)
    picture.add((cell for cell in picture.squares if picture.squares[cell].text == "X"), "layer 0")
    picture.legend["layer 0"] = 'after grid[0][0] = "X"'
    return picture


MAKE_GRID = Exercise(
    make_grid,
    "`[fill] * cols` runs once for each pass of the loop, so every row is a new list.",
    hints=[
        "`[fill] * cols` makes one row. How many times does that expression have to run?",
        "Multiplying a list of rows repeats the same row. A loop can make a new one each time.",
        "Start with `grid = []`, and append `[fill] * cols` inside `for _ in range(rows):`.",
    ],
    cases=lambda: [
        (*size, fill)
        for fill in (0, "~", 7, None, "ab", True)
        for size in ((2, 3), (3, 2), (1, 1), (2, 2), (1, 4), (4, 1), (9, 12))
    ],
    tidy=_made,
    judge=_judge_grid,
    draw=_draw_grid,
    mistakes=[
        ever(
            "aliased-rows",
            "puts the very same list in every row, so a change to one row shows in all: "
            "make a new list for each row",
            lambda t: _aliased(t.answer),
        ),
        always(
            "rows-cols-swapped",
            "mixes up `rows` and `cols`: the outer list needs `rows` items, and each row `cols`",
            lambda t: (
                t.args[0] != t.args[1]
                and _widths(t.answer) in ([a] * b for a in t.args[:2] for b in t.args[:2])
                and _widths(t.answer) != _widths(t.expected)
            ),
        ),
        always(
            "returns-in-loop",
            "makes only one row: the `return`, or the `append`, is at the wrong depth of the loops",
            lambda t: _widths(t.answer) == [t.args[1]],
        ),
        always(
            "off-by-one",
            "makes one row or column too many or too few: `range(n)` runs exactly n times",
            lambda t: (
                _widths(t.answer) != _widths(t.expected)
                and abs(len(t.answer.rows) - t.args[0]) <= 1
                and all(abs(width - t.args[1]) <= 1 for width in _widths(t.answer))
            ),
        ),
        always(
            "ignores-fill",
            "has the right shape, but does not put `fill` itself in every cell",
            lambda t: _widths(t.answer) == _widths(t.expected),
        ),
        ever(
            "flat-list",
            "returns one flat list, but a grid is a list that holds a list for each row",
            lambda t: isinstance(t.value, list) and t.value[:1] == [t.args[2]],
            readable=False,
        ),
    ],
)


def cell_at(index: int, cols: int) -> Cell:
    """Return the cell (row, col) that has this index on a board with `cols` columns.

    Indexes count in reading order, from 0.
    """
    return index // cols, index % cols


CELL_AT = Exercise(
    cell_at,
    "`index // cols` counts the whole rows that come before the cell, and `index % cols` is what "
    "is left over. `divmod(index, cols)` gives both at once.",
    hints=[
        "With 5 columns, how many whole rows come before index 13? How many cells are left over?",
        "`//` divides and rounds down. `%` gives the remainder.",
        "The row is `index // cols`. The column is the remainder of the same division.",
    ],
    cases=lambda: [(index, cols) for cols in (3, 1, 4, 7) for index in range(3 * cols + 2)],
    tidy=answers.one_cell,
    judge=answers.same_verdict,
    draw=lambda args, cell: sketch(args[0] // args[1] + 2, args[1], cell=cell),
    mistakes=[
        like(
            "rows-cols-swapped",
            "gives the column first: the row is the quotient, and the column the remainder",
            lambda index, cols: (index % cols, index // cols),
        ),
        ever(
            "true-division",
            "divides with `/`, which gives a fraction: `//` rounds down to a whole number",
            lambda t: isinstance(t.value, tuple) and any(type(k) is float for k in t.value),
            readable=False,
        ),
    ],
)


def neighbors(cell: Cell, rows: int, cols: int) -> list[Cell]:
    """Return the other cells of the board that touch `cell`, diagonals included.

    The board has `rows` rows and `cols` columns. Give each cell once, in any order.
    A list will do, or any other collection.
    """
    row, col = cell
    found = []
    for r in range(row - 1, row + 2):
        for c in range(col - 1, col + 2):
            if (r, c) != cell and 0 <= r < rows and 0 <= c < cols:
                found.append((r, c))
    return found


def _neighbor_cases() -> Iterator[tuple[Cell, int, int]]:
    for rows, cols in [
        (3, 3),
        (2, 3),
        (3, 2),
        (1, 1),
        (2, 2),
        (1, 4),
        (4, 1),
        (4, 4),
        (3, 6),
        (6, 3),
    ]:
        for cell in all_cells(rows, cols):
            yield cell, rows, cols
    yield from (((row, col), 12, 12) for row, col in ((7, 7), (8, 9), (11, 11), (10, 0)))
    yield (299, 300), 400, 400  # Beyond 256, `is` no longer happens to work on numbers.


def _offsets(trial: Trial, cells: set[Cell]) -> set[Cell]:
    return {(row - trial.args[0][0], col - trial.args[0][1]) for row, col in cells}


def _only_missing(trial: Trial) -> set[Cell]:
    return set() if extra(trial) else missing(trial)


def _on_edge(trial: Trial, cell: Cell) -> bool:
    return 0 in cell or cell[0] == trial.args[1] - 1 or cell[1] == trial.args[2] - 1


def _wrapped(trial: Trial) -> set[Cell]:
    (row, col), rows, cols = trial.args
    return {((row + down) % rows, (col + right) % cols) for down, right in AROUND} - {(row, col)}


def _diagonal(trial: Trial, wanted: bool) -> bool:
    """Whether what is left out is exactly the diagonal neighbors, or exactly the others."""
    kind = {cell for cell in trial.expected if wanted != (_offsets(trial, {cell}) <= set(SIDES))}
    return bool(kind) and _only_missing(trial) == kind


NEIGHBORS = Exercise(
    neighbors,
    "The two loops visit the 3x3 block around the cell. One test leaves out the cell itself, and "
    "the other two leave out whatever is off the board.",
    hints=[
        "The neighbors lie in the 3x3 block around the cell. Can two loops visit that block?",
        "`range(row - 1, row + 2)` gives the three rows, because a range stops before its end.",
        "Keep `(r, c)` if `0 <= r < rows` and `0 <= c < cols`, and it is not `cell` itself.",
    ],
    cases=_neighbor_cases,
    tidy=answers.cells,
    judge=answers.same_cells,
    draw=lambda args, cells: sketch(
        min(args[1], 99), min(args[2], 99), cell=args[0], neighbors=cells
    ),
    mistakes=[
        edges.swapped(lambda t: t.args[1:]),
        like(
            "col-row-order",
            "has row and column the wrong way around: a cell is `(row, col)`, in that order",
            lambda cell, rows, cols: [near[::-1] for near in neighbors(cell, rows, cols)],
            lambda cell, rows, cols: neighbors(cell[::-1], rows, cols),
        ),
        ever(
            "own-neighbor",
            "counts the cell as its own neighbor: skip the middle of the 3x3 block",
            lambda t: t.args[0] in t.answer and t.args[1:] == (3, 3),
        ),
        ever(
            "index-wraps",
            "returns cells beyond the top or the left edge, where index -1 would wrap to the far "
            "side: test `0 <= row` and `0 <= col`, and join all the bounds tests with `and`",
            lambda t: any(min(cell) < 0 for cell in t.answer),
        ),
        always(
            "joins-edges",
            "wraps around to the far side of the board, but cells on an edge have fewer neighbors",
            lambda t: (
                _on_edge(t, t.args[0])
                and not missing(t)
                and _wrapped(t) == set(t.answer) - {t.args[0]}
            ),
        ),
        ever(
            "past-the-edge",
            "returns cells one past the last row or column: the test must be `row < rows` and "
            "`col < cols`, because counting starts at 0",
            lambda t: any(row == t.args[1] or col == t.args[2] for row, col in t.answer),
        ),
        always(
            "four-for-eight",
            "finds only the four cells at the sides, and leaves out the diagonal ones",
            lambda t: _diagonal(t, True),
        ),
        always(
            "diagonals-only",
            "skips the cell's whole row and column, and not just the cell: `and` and `or` are "
            "mixed up in the test for the middle",
            lambda t: _diagonal(t, False),
        ),
        like(
            "short-range",
            "never looks below or to the right: `range` stops before its end, so it needs `+ 2`",
            *(
                lambda cell, rows, cols, a=a, b=b: [
                    (r, c)
                    for r, c in neighbors(cell, rows, cols)
                    if r <= cell[0] + a and c <= cell[1] + b
                ]
                for a, b in ((0, 0), (0, 1), (1, 0))
            ),
        ),
        always(
            "returns-in-loop",
            "stops after its first cell or row: the `return` belongs after both loops",
            lambda t: _only_missing(t) and len({row for row, _ in t.answer}) <= 1,
        ),
        always(
            "skips-edge",
            edges.SKIPS_EDGE.replace("never enters", "leaves out"),
            lambda t: _only_missing(t) and all(_on_edge(t, cell) for cell in missing(t)),
        ),
        always(
            "duplicates",
            "lists some neighbors more than once",
            lambda t: set(t.answer) == set(t.expected),
        ),
        always(
            "missing-direction",
            "always leaves out the neighbor in some direction: look over its steps, and the test "
            "that should skip the middle alone",
            lambda t: not extra(t) and len(missing(t)) <= 2,
        ),
    ],
)


def count_lit_sides(lights: list[list[int]], cell: Cell) -> int:
    """Return how many of the cells above, below, left and right of `cell` hold 1.

    `lights` is a grid of 0 and 1. Leave it unchanged.
    """
    row, col = cell
    count = 0
    for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        if 0 <= r < len(lights) and 0 <= c < len(lights[0]):
            count += lights[r][c]
    return count


def _wrapping(lights: list[list[int]], cell: Cell, least: Cell) -> int:
    sides = [(cell[0] + down, cell[1] + right) for down, right in SIDES]
    rows, cols = range(least[0], len(lights)), range(least[1], len(lights[0]))
    return sum(lights[row][col] for row, col in sides if row in rows and col in cols)


def _draw_count(args: tuple[Any, ...], count: int) -> Picture:
    picture = sketch(len(args[0]), len(args[0][0]), lit=args[0], cell=args[1])
    picture.write(args[1], count)
    return picture


COUNT_LIT_SIDES = Exercise(
    count_lit_sides,
    "The old test stopped only the indexes that raise an error. Index -1 raises none: it reads "
    "the far side of the board.",
    starter="""
    row, col = cell
    count = 0
    for r, c in [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]:
        if r < len(lights) and c < len(lights[0]):
            count += lights[r][c]
    return count""",
    hints=[
        "Which light did it count that it should not have? Where is that light?",
        "Work out the four pairs `(r, c)` by hand for a cell in row 0.",
        "`lights[-1]` is the last row. The `if` needs a lower bound for both `r` and `c`.",
    ],
    cases=lambda: [
        ([[0, 0, 0], [0, 0, 0], [0, 1, 0]], (0, 1)),
        *(
            ([list(map(int, row)) for row in walls], cell)
            for walls, _ in edges.maps([(3, 3), (1, 3), (3, 4), (4, 2)], each=4, share=0.5)
            for cell in all_cells(len(walls), len(walls[0]))
        ),
    ],
    tidy=answers.number,
    judge=answers.same_verdict,
    draw=_draw_count,
    mistakes=[
        like(
            "index-wraps",
            edges.NEGATIVE,
            *(
                lambda g, c, least=least: _wrapping(g, c, least)
                for least in ((-1, -1), (-1, 0), (0, -1))
            ),
        ),
        like(
            "skips-edge",
            edges.SKIPS_EDGE,
            *(
                lambda g, c, least=least: _wrapping(g, c, least)
                for least in ((1, 1), (1, 0), (0, 1))
            ),
        ),
    ],
)

EXERCISES = [MAKE_GRID, CELL_AT, NEIGHBORS, COUNT_LIT_SIDES]
