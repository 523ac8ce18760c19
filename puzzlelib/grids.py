"""Cells, neighbors, and grids to and from text.

A cell is `(row, col)`, counted from 0 with row 0 on top. A grid is a list of rows.
"""

import operator
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeVar

from puzzlelib.wording import commas, either, later, padding, say, say_counted, translated, width_of

__all__ = ["Cell", "from_text", "neighbors", "to_text"]

Item = TypeVar("Item")
Cell = tuple[int, int]
AnyGrid = Sequence[Sequence[Any]]

SIDES = ((-1, 0), (0, -1), (0, 1), (1, 0))
AROUND = ((-1, -1), (-1, 0), (-1, 1), (0, -1), (0, 1), (1, -1), (1, 0), (1, 1))


def neighbors(cell: Cell, rows: int, cols: int, diagonal: bool = True) -> list[Cell]:
    """The cells of the board that touch `cell`, in reading order."""
    row, col = check_cell(cell, rows, cols)
    return [
        (row + down, col + right)
        for down, right in (AROUND if diagonal else SIDES)
        if 0 <= row + down < rows and 0 <= col + right < cols
    ]


def manhattan(a: Cell, b: Cell) -> int:
    """The steps from one cell to the other in four directions, if there were no walls."""
    return abs(a[0] - b[0]) + abs(a[1] - b[1])


def all_cells(rows: int, cols: int) -> list[Cell]:
    """Every cell of the board, in reading order."""
    return [(row, col) for row in range(rows) for col in range(cols)]


def true_cells(grid: AnyGrid) -> set[Cell]:
    """The cells that hold a true value."""
    return {(row, col) for row, line in enumerate(grid) for col, item in enumerate(line) if item}


def mask(cells: Iterable[Cell], rows: int, cols: int) -> list[list[bool]]:
    """A grid that is true in `cells` alone."""
    chosen = set(cells)
    return [[(row, col) in chosen for col in range(cols)] for row in range(rows)]


def from_text(text: str, meanings: Mapping[str, Any] | None = None) -> list[list[Any]]:
    """A grid with a row for each line and a cell for each character; spaces do not count.

    With `meanings`, such as `{"#": True, ".": False}`, each character is translated. A space is a
    cell if it has a meaning.
    """
    if not isinstance(text, str):
        raise ValueError(
            say("Expected text with one row on each line, not {kind}.", kind=type(text).__name__)
        )
    grid: list[list[Any]] = []
    lines = text.removeprefix("\ufeff").splitlines()
    width = len(next(filter(str.strip, lines), " ".join(lines[:1])))
    for number, line in enumerate(lines, start=1):
        symbols = [it for it in line if not it.isspace() or it in (meanings or ())]
        if not symbols or (line.isspace() and len(line) != width):
            continue
        if grid and len(symbols) != len(grid[0]):
            raise ValueError(
                say_counted(
                    "Line {line} has {count} cell, but the first row has {width}.",
                    "Line {line} has {count} cells, but the first row has {width}.",
                    len(symbols),
                    line=number,
                    width=len(grid[0]),
                )
            )
        grid.append(symbols if meanings is None else _translate(symbols, meanings, number))
    if not grid:
        raise ValueError(say("The text holds no rows. Write one row of the grid on each line."))
    return grid


def _translate(symbols: list[str], meanings: Mapping[str, Item], line: int) -> list[Item]:
    for symbol in symbols:
        if symbol not in meanings:
            known = either(map(repr, meanings))
            raise ValueError(
                say(
                    "Line {line} holds {symbol!r}; a cell must be {known}.",
                    line=line,
                    symbol=symbol,
                    known=known,
                )
            )
    return [meanings[symbol] for symbol in symbols]


def to_text(grid: AnyGrid, meanings: Mapping[str, Any] | None = None) -> str:
    """The grid with one row on each line: the inverse of `from_text`."""
    symbols = {item: symbol for symbol, item in (meanings or {}).items()}
    words = [[symbols.get(item, str(item)) for item in row] for row in grid]
    width = max((width_of(word) for row in words for word in row), default=0)
    between = "" if " " in (meanings or ()) else " "
    return "\n".join(between.join(padding(word, width) + word for word in row) for row in words)


def shape(grid: AnyGrid) -> tuple[int, int]:
    """The numbers of rows and columns. Refuses what is empty, ragged or no grid."""
    try:
        widths = [len(row) for row in grid]
    except TypeError:
        raise ValueError(say("A grid must be a list of rows, each a list of cells.")) from None
    if not widths or not widths[0]:
        raise ValueError(say("A grid needs at least one row and one column."))
    for row, width in enumerate(widths):
        if width != widths[0]:
            raise ValueError(
                say_counted(
                    "Row {row} has {count} cell, but row 0 has {first}.",
                    "Row {row} has {count} cells, but row 0 has {first}.",
                    width,
                    row=row,
                    first=widths[0],
                )
            )
    return len(widths), widths[0]


def _subject(name: str) -> str:
    """A parameter's name is code, even if the catalog has such a word."""
    return name if name.isidentifier() else translated(name)


def check_cell(cell: Any, rows: int, cols: int, name: str = later("The cell")) -> Cell:
    """`cell` as a pair of plain ints. Refuses, under `name`, one that is off the board."""
    try:
        row, col = map(operator.index, cell)
    except (TypeError, ValueError):
        raise ValueError(
            say(
                "{name} must be two whole numbers (row, col), not {cell!r}.",
                name=_subject(name),
                cell=cell,
            )
        ) from None
    if not (0 <= row < rows and 0 <= col < cols):
        raise ValueError(
            say(
                "{name} {cell} is off the board: rows run from 0 to {last_row} and columns from 0 "
                "to {last_col}.",
                name=_subject(name),
                cell=(row, col),
                last_row=rows - 1,
                last_col=cols - 1,
            )
        )
    return row, col


def check_number(number: Any, name: str, least: int, most: int) -> int:
    """`number` as a plain int. Refuses one that is not whole or not in the range."""
    whole = hasattr(number, "__index__") and not isinstance(number, bool)
    if not whole or not least <= number <= most:
        raise ValueError(
            say(
                "{name} must be a whole number from {least} to {most}, not {number!r}.",
                name=_subject(name),
                least=least,
                most=most,
                number=number,
            )
        )
    return operator.index(number)


def check_choice(choice: Item, name: str, choices: Iterable[Item]) -> Item:
    """`choice` itself. Refuses one that is not among `choices`."""
    allowed = list(choices)
    if choice not in allowed:
        raise ValueError(
            say(
                "{name} must be one of {choices}, not {choice!r}.",
                name=_subject(name),
                choices=commas(map(repr, allowed)),
                choice=choice,
            )
        )
    return choice
