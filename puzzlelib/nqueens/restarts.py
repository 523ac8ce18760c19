"""Completes a board on which the plain search has lost its way.

One bad early queen can cost millions of dead ends, although another would have led straight to a
solution. So this search starts over in a new order whenever it has used up its patience, which
doubles each time. It remembers the positions that it has searched to the end, so starting over
costs little on a board without a solution.

It also sees more: a row that has no place left is a dead end, just as such a column is. The free
squares are the bits of one integer, so that a queen takes hers away with one AND.
"""

from contextlib import suppress
from random import Random

from puzzlelib.grids import Cell, all_cells

FIRST_PATIENCE = 200  # positions


class _Impatient(Exception):
    """It is time to start over."""


def complete(n: int, placed: list[Cell]) -> list[Cell] | None:
    """The placed queens must not attack each other."""
    search, patience = _Search(n), FIRST_PATIENCE
    free, lines = (1 << n * n) - 1, search.lines
    for row, col in set(placed):
        free &= search.spared[row * n + col]
        lines = [line for line in lines if not line >> (row * n + col) & 1]
    while True:
        search.patience = patience = 2 * patience
        with suppress(_Impatient):
            bits = search.fill(free, lines)
            return None if bits is None else [*set(placed), *(divmod(bit, n) for bit in bits)]


class _Search:
    def __init__(self, n: int) -> None:
        self._rng, self.patience = Random(0), 0
        self._hopeless: set[tuple[int, int]] = set()
        rows, cols, rising, falling = [0] * n, [0] * n, [0] * (2 * n), [0] * (2 * n)
        cells = all_cells(n, n)
        for bit, (row, col) in enumerate(cells):
            rows[row] |= 1 << bit
            cols[col] |= 1 << bit
            rising[row + col] |= 1 << bit
            falling[row - col] |= 1 << bit
        # For a queen on each square, the squares that she does not attack.
        self.spared = [
            (1 << n * n) - 1 - (rows[row] | cols[col] | rising[row + col] | falling[row - col])
            for row, col in cells
        ]
        # The middle first: a queen there attacks most, so a dead end shows sooner.
        middle_first = sorted(range(n), key=lambda index: abs(2 * index - n + 1))
        self.lines = [line for index in middle_first for line in (rows[index], cols[index])]

    def fill(self, free: int, lines: list[int]) -> list[int] | None:
        """Free squares that put a queen on every one of the lines, or None."""
        if not lines:
            return []
        if (free, len(lines)) in self._hopeless:
            return None
        self.patience -= 1
        if self.patience < 0:
            raise _Impatient
        for bit in self._places(free, lines):
            square = 1 << bit
            rest = [line for line in lines if not line & square]
            if (others := self.fill(free & self.spared[bit], rest)) is not None:
                return [bit, *others]
        self._hopeless.add((free, len(lines)))
        return None

    def _places(self, free: int, lines: list[int]) -> list[int]:
        """The free squares of the line that has fewest, in a random order."""
        places, bits = min(map(free.__and__, lines), key=int.bit_count), []
        while places:
            bits.append(places.bit_length() - 1)
            places ^= 1 << bits[-1]
        self._rng.shuffle(bits)
        return bits
