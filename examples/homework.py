"""Word search

A word search is a grid of letters, given here as a list of texts of the same length:

    ["CAT",
     "OXO",
     "WET"]

A cell is a pair `(row, col)`, counted from 0. In this grid, `COW` begins at `(0, 0)` and runs down.
"""

from puzzlelib import exercise

GRID = ["CAT", "OXO", "WET"]


@exercise(
    cases=[(["AB"], 0), (["A", "B"], 0), (GRID, 2)],
    hidden=[(["QRS", "TUV"], 1), (["Z"], 0)],
    hints=["Each row gives one letter: `row[col]`."],
)
def column(grid, col):
    """Return the letters of this column as one text, from top to bottom."""
    return "".join(row[col] for row in grid)


def rows_only(grid, word):
    return any(word in row for row in grid)


@exercise(
    cases=[(["CAT"], "CAT"), (["CAT"], "COW"), (GRID, "COW"), (GRID, "AXE"), (GRID, "TOW")],
    hidden=[(["XYZP", "XYZI", "XYZG"], "PIG"), (["HE", "NX"], "HEN"), (["O", "W", "L"], "OWL")],
    hints=["A column is a text too, and you have a function for it.", '`"AT" in "CAT"` is True.'],
    mistakes={"It looks along rows only.": rows_only},
    points=2,
)
def has_word(grid, word):
    """Return whether `word` stands in the grid, to the right or downward."""
    columns = [column(grid, col) for col in range(len(grid[0]))]
    return any(word in line for line in grid + columns)


def hasty_find(grid, letter):
    for row in range(len(grid)):
        for col in range(len(grid)):
            if grid[row][col] == letter:
                return (row, col)
    return None


def holds_it(answer, grid, letter):
    cells = [(r, c) for r, row in enumerate(grid) for c, it in enumerate(row) if it == letter]
    return answer in cells if cells else answer is None


@exercise(
    cases=[(["A"], "A"), (["A"], "B"), (["AB"], "B"), (GRID, "T")],
    hidden=[(["K", "L", "M"], "N"), (["KLMN", "PQRS"], "S")],
    hints=["Try it on a grid that is not square."],
    accept=holds_it,
    starter=hasty_find,
    points=2,
)
def find_letter(grid, letter):
    """Return any one cell that holds `letter`, or None if there is none."""
    for row, letters in enumerate(grid):
        if letter in letters:
            return (row, letters.index(letter))
    return None
