"""The fast search. Its trick is to keep everything that is still possible in one big integer.

An *option* is a digit in a cell. A *constraint* is a group of options of which exactly one must be
chosen: the digits of one cell, or the places for one digit in one unit. A 9x9 grid has 324
constraints of nine options each, and every option belongs to four of them.

The *state* has a field for each constraint: a bit for each option that is still possible, and
above those a *guard* bit, which is set until the constraint is met. Choosing an option is then one
AND, with a mask that clears its four guards and every option that shares a constraint with it.

Subtracting 1 from a field borrows from its guard only if no option is left:

    guard options                     guard options
        1 000101000 - 1 = 1 000100111     1 000000000 - 1 = 0 111111111

And `field & (field - 1)` drops the lowest option. One subtraction does this for all fields at
once, so the first finds every dead end, and the second every constraint with a single option.

When nothing is forced, the search guesses in a smallest constraint. Alone, that rule can spend
thousands of guesses in one corner of a grid whose contradiction lies in another. So after a run
of dead ends, the search turns to the constraints where those dead ends showed.
"""

import random
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache, reduce
from itertools import accumulate, islice
from operator import and_

from puzzlelib.grids import Cell, all_cells
from puzzlelib.sudoku.rules import Grid, units

Option = tuple[Cell, int]

# How many of the smallest constraints are compared before a guess. Making puzzles meets so few
# hard grids that there the comparing costs more than it saves.
TIES = 8
PATIENCE = 20  # dead ends in a row before the search turns to their cause
MAX_DEAD_ENDS = 20_000  # in a row; the hardest known 9x9 puzzles meet a few hundred


class SearchTooLarge(ValueError):
    """The search gave up before it knew the answer."""


class Cover:
    """The bit masks for grids of one size, and the search that uses them."""

    def __init__(self, size: int) -> None:
        self.size = size
        self.guards = 0
        self.option_at: dict[int, Option] = {}
        self.bits: dict[Option, int] = {}
        constraints = _constraints(size)
        starts = range(0, len(constraints) * (size + 1), size + 1)
        for start, options in zip(starts, constraints, strict=True):
            self.guards |= 1 << (start + size)
            for bit, option in enumerate(options, start):
                self.option_at[bit] = option
                self.bits[option] = self.bits.get(option, 0) | 1 << bit
        self.empty_grid = (1 << starts.stop) - 1
        self.masks = dict.fromkeys(self.bits, self.empty_grid)
        for start, options in zip(starts, constraints, strict=True):
            met = sum(self.bits[option] for option in options) | 1 << (start + size)
            for option in options:
                self.masks[option] &= ~met
        self.mask_at = {bit: self.masks[option] for bit, option in self.option_at.items()}

    def solutions(
        self, givens: list[Option], rng: random.Random | None = None
    ) -> Iterator[list[Option]]:
        """Each way to complete `givens`; in a random order if there is `rng`."""
        state = self.empty_grid
        for option in givens:
            if not state & self.bits[option]:
                return
            state &= self.masks[option]
        yield from self._search(state, givens, rng, ties=1 if rng else TIES)

    def after_singles(self, givens: Iterable[Option]) -> list[Option]:
        """The givens of a puzzle, and all that they force."""
        givens = list(givens)
        state = reduce(and_, map(self.masks.__getitem__, givens), self.empty_grid)
        return givens + self._settle(state)[1]

    def needed(self, givens: list[Option]) -> Iterator[bool]:
        """Drop the givens of a puzzle in turn, and say of each whether it has to be put back."""
        masks = [self.masks[option] for option in givens]
        later = list(accumulate(reversed(masks), and_, initial=self.empty_grid))[-2::-1]
        kept = self.empty_grid
        for option, untried in zip(givens, later, strict=True):
            # A second solution would have to do without the option that has just been dropped.
            state = kept & untried & ~self.bits[option]
            if second := any(self._search(state, [], None, ties=1)):
                kept &= self.masks[option]
            yield second

    def _search(
        self, state: int, chosen: list[Option], rng: random.Random | None, ties: int
    ) -> Iterator[list[Option]]:
        stack = [(state, chosen)]
        failures: Counter[int] = Counter()  # how often the constraint of each guard ran out
        dead_ends = 0
        while stack:
            state, chosen = stack.pop()
            state, forced, failed = self._settle(state)
            chosen = chosen + forced
            if failed:
                failures.update(_set_bits(failed))
                dead_ends += 1
                _check_effort(dead_ends)
            elif not state:
                dead_ends = 0
                yield chosen
            else:
                troubled = self._most_troubled(state, failures) if dead_ends > PATIENCE else []
                options = troubled or self._smallest(state, ties)
                if rng:
                    rng.shuffle(options)
                stack += [(state & self.masks[option], [*chosen, option]) for option in options]

    def _settle(self, state: int) -> tuple[int, list[Option], int]:
        """Make every forced choice. Gives the state, the choices, and the guards of dead ends."""
        chosen: list[Option] = []
        while True:
            guards = state & self.guards
            ones = guards >> self.size
            less = state - ones
            failed = guards ^ (guards & less)
            singles = guards ^ (guards & ((state & less) - ones))
            if failed or not singles:
                return state, chosen, failed
            forced = state & (singles - (singles >> self.size))
            while forced:
                bit = forced.bit_length() - 1
                chosen.append(self.option_at[bit])
                state &= self.mask_at[bit]
                forced &= state

    def _smallest(self, state: int, ties: int) -> list[Option]:
        """The options of a smallest constraint: the one whose options leave the least open."""

        def left_open(options: list[Option]) -> int:
            return sum((state & self.masks[option]).bit_count() for option in options)

        guards = state & self.guards
        ones = guards >> self.size
        rest = state
        while (less := rest - ones) & guards == guards:
            rest &= less
        tied = [self._options(state, guard) for guard in islice(_set_bits(guards & ~less), ties)]
        return min(tied, key=left_open) if tied[1:] else tied[0]

    def _most_troubled(self, state: int, failures: Counter[int]) -> list[Option]:
        """The options of the unmet constraint that has run out most often for its size, if any."""

        def trouble(guard: int) -> float:
            return failures[guard] / self._field(state, guard).bit_count() ** 2

        unmet = [guard for guard in failures if state >> guard & 1]
        return self._options(state, max(unmet, key=trouble)) if unmet else []

    def _field(self, state: int, guard: int) -> int:
        return (state >> (guard - self.size)) & ((1 << self.size) - 1)

    def _options(self, state: int, guard: int) -> list[Option]:
        start = guard - self.size
        return [self.option_at[start + bit] for bit in _set_bits(self._field(state, guard))]


cover = cache(Cover)


def to_options(grid: Grid) -> list[Option]:
    """The filled cells, each with its digit."""
    cells = all_cells(len(grid), len(grid))
    return [((row, col), grid[row][col]) for row, col in cells if grid[row][col]]


def to_grid(options: Iterable[Option], size: int) -> Grid:
    """The inverse of `to_options`."""
    grid = [[0] * size for _ in range(size)]
    for (row, col), digit in options:
        grid[row][col] = digit
    return grid


def _constraints(size: int) -> list[list[Option]]:
    digits = range(1, size + 1)
    of_cells = [[(cell, digit) for digit in digits] for cell in all_cells(size, size)]
    of_units = [[(cell, digit) for cell in unit.cells] for unit in units(size) for digit in digits]
    return of_units + of_cells


def _check_effort(dead_ends: int) -> None:
    if dead_ends > MAX_DEAD_ENDS:
        raise SearchTooLarge(
            f"The search stopped after {MAX_DEAD_ENDS:,} dead ends without an answer. "
            "Check the givens for a slip, or add some more."
        )


def _set_bits(number: int) -> Iterator[int]:
    while number:
        bit = number.bit_length() - 1
        yield bit
        number ^= 1 << bit
