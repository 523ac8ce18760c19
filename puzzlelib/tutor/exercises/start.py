"""Lesson 00."""

from puzzlelib.grids import Cell
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise
from puzzlelib.tutor.sketches import sketch
from puzzlelib.tutor.symptoms import like


def cells_in_row(row: int, cols: int) -> list[Cell]:
    """Return a list of the cells in this row, from left to right.

    The board has `cols` columns. A cell is a pair (row, col).
    """
    cells = []
    for col in range(cols):
        cells.append((row, col))
    return cells


EXERCISES = [
    Exercise(
        cells_in_row,
        "Along a row, the row number stays the same and the column counts up from 0.",
        hints=[
            "Start from `cells_in_column`. Which number stays the same along a row?",
            "Loop over the columns: `for col in range(cols):`.",
            "Append `(row, col)` to a list inside the loop, and return the list after the loop.",
        ],
        cases=lambda: [(1, 3), (0, 1), (0, 4), (2, 2), (3, 5), (6, 9)],
        tidy=answers.cell_list,
        judge=lambda t: (
            answers.same_cells(t) or ("had them out of order" * (t.answer != t.expected))
        ),
        draw=lambda args, cells: sketch(max(args) + 1, args[1], cells=cells),
        mistakes=[
            like(
                "rows-cols-swapped",
                "runs down a column: in a cell the row comes first, as in `(row, col)`",
                lambda row, cols: [(col, row) for col in range(cols)],
            ),
            like(
                "returns-in-loop",
                "stops after one cell: its `return` belongs after the loop, not inside it",
                lambda row, cols: [(row, 0)],
            ),
            like(
                "off-by-one",
                "is off by one: the columns run from 0 to `cols - 1`, just as `range(cols)` does",
                *(
                    lambda row, cols, a=a, b=b: [(row, col) for col in range(a, cols + b)]
                    for a, b in ((0, 1), (0, -1), (1, 0), (1, 1))
                ),
            ),
        ],
    )
]
