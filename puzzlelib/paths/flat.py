"""The trick that makes the searches fast: the map as one row of bytes.

A cell becomes a single index, `row * width + col`, and a ring of walls is added around the map.
A neighbor is then one addition away, no step needs a bounds check, and marking a byte replaces
adding a tuple to a set.
"""

from collections.abc import Mapping, Sequence
from typing import Any

from puzzlelib.grids import AnyGrid, Cell, check_cell, shape
from puzzlelib.wording import later, say, translated

FREE, WALL, SEEN = 0, 1, 2
MAX_CELLS = 16_000_000
NONZERO_TO_WALL = bytes([FREE] + [WALL] * 255)


class FlatMap:
    """A private, padded copy of a map, on which a search may leave its marks."""

    def __init__(self, walls: AnyGrid) -> None:
        _check_sequence(walls, later("The map"))
        self.rows, self.cols = shape(walls)
        if self.rows * self.cols > MAX_CELLS:
            raise ValueError(
                say("The map has more than the limit of {limit:,} cells.", limit=MAX_CELLS)
            )
        self.width = self.cols + 2
        edge = bytes([WALL]) * (self.width + 1)
        inside = bytes([WALL, WALL]).join(map(_row_bytes, walls))
        self.marks = bytearray(edge + inside + edge).translate(NONZERO_TO_WALL)

    def index(self, cell: Cell, name: str) -> int:
        """The index of a free cell. Refuses, under `name`, one on a wall or off the map."""
        row, col = check_cell(cell, self.rows, self.cols, name)
        index = (row + 1) * self.width + col + 1
        if self.marks[index] == WALL:
            raise ValueError(
                say(
                    "{name} {cell} is a wall; it must be a free cell.",
                    name=translated(name),
                    cell=(row, col),
                )
            )
        return index

    def cell(self, index: int) -> Cell:
        """The cell that `index` stands for."""
        return index // self.width - 1, index % self.width - 1


def _row_bytes(row: Any) -> bytes:
    """One byte for each cell, which is zero where the cell is free."""
    if not isinstance(row, list):
        _check_sequence(row, later("A row of the map"))
        # bytes() of an array would copy its memory, which may hold eight bytes for each cell.
        row = row.tolist() if hasattr(row, "tolist") else list(row)
    try:
        return bytes(row)  # The quickest way, but only for bools and small whole numbers.
    except (TypeError, ValueError):
        _check_kinds(set(map(type, row)))
        return bytes(map(bool, row))


def _check_sequence(value: Any, name: str) -> None:
    # A set or dict of cells would otherwise pass for a map with two columns.
    if isinstance(value, Mapping) or not hasattr(value, "__getitem__"):
        raise ValueError(
            say(
                "{name} cannot be of type {kind}. A map is a list of rows, each a list of cells.",
                name=translated(name),
                kind=type(value).__name__,
            )
        )


def _check_kinds(kinds: set[type]) -> None:
    """Refuse text and lists as cells: even "." and [0] are true, so they would all be walls."""
    if any(issubclass(kind, str | bytes) for kind in kinds):
        raise ValueError(
            say(
                "The map holds text, but must be true where blocked and false where free. Convert "
                'it with grids.from_text(text, {{"#": True, ".": False}}).'
            )
        )
    if any(issubclass(kind, Sequence) for kind in kinds):
        raise ValueError(
            say("The map has a third dimension; each cell must be one true or false value.")
        )
