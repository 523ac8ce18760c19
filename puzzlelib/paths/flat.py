"""The trick that makes the searches fast: the map as one row of bytes.

A cell becomes a single index, `row * width + col`, and a ring of walls is added around the map.
A neighbor is then one addition away, no step needs a bounds check, and marking a byte replaces
adding a tuple to a set.
"""

from puzzlelib.grids import AnyGrid, Cell, check_cell, shape

FREE, WALL = 0, 1
MAX_CELLS = 16_000_000


class FlatMap:
    """A private, padded copy of a map, on which a search may leave its marks."""

    def __init__(self, walls: AnyGrid) -> None:
        self.rows, self.cols = shape(walls)
        if self.rows * self.cols > MAX_CELLS:
            raise ValueError(f"The map has more than the limit of {MAX_CELLS:,} cells.")
        if any(isinstance(row[0], str) for row in walls):
            raise ValueError(
                "The map holds text, but must be true where blocked and false where free. "
                'Convert it with grids.from_text(text, {"#": True, ".": False}).'
            )
        self.width = self.cols + 2
        edge = bytes([WALL]) * (self.width + 1)
        sides = bytes([WALL, WALL])
        self.marks = bytearray(edge + sides.join(bytes(map(bool, row)) for row in walls) + edge)

    def index(self, cell: Cell, name: str) -> int:
        """The index of a free cell. Refuses, under `name`, one on a wall or off the map."""
        row, col = check_cell(cell, self.rows, self.cols, name)
        index = (row + 1) * self.width + col + 1
        if self.marks[index] == WALL:
            raise ValueError(f"{name} {(row, col)} is a wall; it must be a free cell.")
        return index

    def cell(self, index: int) -> Cell:
        """The cell that `index` stands for."""
        return index // self.width - 1, index % self.width - 1
