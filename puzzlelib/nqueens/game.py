"""The rules: who attacks whom, and a board with some queens on it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import combinations

from puzzlelib.grids import Cell


def attacks(a: Cell, b: Cell) -> bool:
    """Whether queens on two different cells share a row, a column or a diagonal."""
    down, right = a[0] - b[0], a[1] - b[1]
    return down == 0 or right == 0 or abs(down) == abs(right)


def attackers(queens: Collection[Cell], cell: Cell) -> list[Cell]:
    """The queens who attack `cell`. One who stands on it does not."""
    return sorted(queen for queen in queens if queen != cell and attacks(queen, cell))


def can_place(queens: Collection[Cell], cell: Cell) -> bool:
    """Whether no queen attacks `cell`."""
    return all(queen == cell or not attacks(queen, cell) for queen in queens)


def clashes(queens: Collection[Cell]) -> list[tuple[Cell, Cell]]:
    """Each pair of queens who attack each other."""
    return [(a, b) for a, b in combinations(sorted(queens), 2) if attacks(a, b)]


@dataclass(frozen=True)
class Game:
    """Queens on an n x n board. A move never changes a game; it returns the next one."""

    n: int
    queens: frozenset[Cell] = frozenset()

    @property
    def rows(self) -> int:
        return self.n

    cols = rows

    @property
    def won(self) -> bool:
        return len(self.queens) == self.n and not clashes(self.queens)

    def toggle(self, cell: Cell) -> "Game":
        """Put a queen on `cell`, or take her off."""
        return replace(self, queens=self.queens ^ {cell})
