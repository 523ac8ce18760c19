"""Completes a board on which the plain search has lost its way.

One bad early queen can cost millions of dead ends, although another would have led straight to a
solution. So this search starts over in a new order whenever it has used up its patience. The
patience doubles each time, so a board without a solution is still searched to the end.

It also sees more: a row that has no place left is a dead end, just as such a column is. The free
squares are the bits of one integer, so that a queen takes hers away with one AND.
"""

from collections.abc import Iterator
from itertools import count
from random import Random

from puzzlelib.grids import Cell, all_cells

FIRST_PATIENCE = 100  # dead ends


def complete(n: int, placed: list[Cell]) -> list[Cell] | None:
    """The placed queens must not attack each other."""
    search = _Search(n)
    free, lines = (1 << n * n) - 1, search.lines
    for row, col in set(placed):
        free &= ~search.attacked(row, col)
        lines = [line for line in lines if not line >> (row * n + col) & 1]
    for round in count():
        for dead_ends, queens in enumerate(search.attempts(free, lines)):
            if queens is not None:
                return [*set(placed), *queens]
            if dead_ends == FIRST_PATIENCE << round:
                break
        else:
            break
    return None


class _Search:
    def __init__(self, n: int) -> None:
        self._n, self._rng = n, Random(0)
        self._rows, self._cols = [0] * n, [0] * n
        self._rising, self._falling = [0] * (2 * n), [0] * (2 * n)
        for bit, (row, col) in enumerate(all_cells(n, n)):
            self._rows[row] |= 1 << bit
            self._cols[col] |= 1 << bit
            self._rising[row + col] |= 1 << bit
            self._falling[row - col] |= 1 << bit
        self.lines = self._rows + self._cols

    def attacked(self, row: int, col: int) -> int:
        return (
            self._rows[row] | self._cols[col] | self._rising[row + col] | self._falling[row - col]
        )

    def attempts(self, free: int, lines: list[int]) -> Iterator[list[Cell] | None]:
        """Each way to put a queen on every one of the lines, and None for each dead end."""
        if not lines:
            yield []
            return
        places, bits = min((free & line for line in lines), key=int.bit_count), []
        while places:
            bits.append(places.bit_length() - 1)
            places ^= 1 << bits[-1]
        if not bits:
            yield None
        self._rng.shuffle(bits)
        for bit in bits:
            queen, square = divmod(bit, self._n), 1 << bit
            rest = [line for line in lines if not line & square]
            for others in self.attempts(free & ~self.attacked(*queen), rest):
                yield None if others is None else [queen, *others]
