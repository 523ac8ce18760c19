"""Saves solutions as text."""

from collections.abc import Collection, Iterable
from pathlib import Path

from puzzlelib.grids import Cell, check_cell
from puzzlelib.textfiles import FilePath
from puzzlelib.wording import later, say


def save(solutions: Iterable[Collection[Cell]], path: FilePath) -> None:
    """Write a new file with one solution a line: the queen's row for each column.

    An existing file is never replaced: that raises FileExistsError.
    """
    text = "".join(_line(queens) + "\n" for queens in solutions)
    with Path(path).open("x", encoding="utf-8") as file:
        file.write(text)


def _line(queens: Collection[Cell]) -> str:
    n = len(queens)
    rows = {
        col: row for row, col in (check_cell(cell, n, n, later("The queen")) for cell in queens)
    }
    if len(rows) != n:
        raise ValueError(
            say(
                "A solution has one queen in each column, but {queens} has not.",
                queens=sorted(queens),
            )
        )
    return " ".join(str(rows[col]) for col in range(n))
