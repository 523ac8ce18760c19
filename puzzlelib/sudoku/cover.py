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
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache, reduce
from itertools import accumulate, islice
from operator import and_

from puzzlelib.grids import Cell, all_cells
from puzzlelib.sudoku.rules import Grid, units
from puzzlelib.wording import say

Option = tuple[Cell, int]
Guess = tuple[int, int]  # the state after it, and the `bit_length` of its option's bit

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
        # For an integer's `bit_length`, the mask of the option at its highest bit.
        self.mask_of_top = [0] * (starts.stop + 1)
        for bit, option in self.option_at.items():
            self.mask_of_top[bit + 1] = self.masks[option]

    def solutions(
        self, givens: list[Option], rng: random.Random | None = None
    ) -> Iterator[list[Option]]:
        """Each way to complete `givens`; in a random order if there is `rng`."""
        state = self.empty_grid
        for option in givens:
            if not state & self.bits[option]:
                return
            state &= self.masks[option]
        for chosen in self._search(state, rng, ties=1 if rng else TIES):
            yield givens + self._spelled_out(chosen)

    def after_singles(self, givens: list[Option], ruled_out: Iterable[Option]) -> list[Option]:
        """The givens of a puzzle, and all that they force."""
        state = reduce(and_, map(self.masks.__getitem__, givens), self.empty_grid)
        for option in ruled_out:
            state &= ~self.bits[option]
        return givens + self._spelled_out(self._settle(state)[1])

    def needed(self, givens: list[Option]) -> Iterator[bool]:
        """Drop the givens of a puzzle in turn, and say of each whether it has to be put back."""
        masks = [self.masks[option] for option in givens]
        later = list(accumulate(reversed(masks), and_, initial=self.empty_grid))[-2::-1]
        kept = self.empty_grid
        for option, untried in zip(givens, later, strict=True):
            # A second solution would have to do without the option that has just been dropped.
            state = kept & untried & ~self.bits[option]
            if second := next(self._search(state, None, ties=1), None) is not None:
                kept &= self.masks[option]
            yield second

    def _search(self, state: int, rng: random.Random | None, ties: int) -> Iterator[list[int]]:
        """The choices stay bits, since most lead nowhere and are never looked at."""
        stack: list[tuple[int, list[int]]] = [(state, [])]
        failures: dict[int, int] = {}  # how often the constraint of each guard ran out
        dead_ends = 0
        while stack:
            state, chosen = stack.pop()
            state, forced, failed = self._settle(state)
            chosen += forced
            if failed:
                for guard in _set_bits(failed):
                    failures[guard] = failures.get(guard, 0) + 1
                dead_ends += 1
                _check_effort(dead_ends)
            elif not state:
                dead_ends = 0
                yield chosen
            else:
                troubled = self._most_troubled(state, failures) if dead_ends > PATIENCE else []
                guesses = troubled or self._smallest(state, ties)
                if rng:
                    rng.shuffle(guesses)
                stack += [(after, [*chosen, 1 << top - 1]) for after, top in guesses]

    def _settle(self, state: int) -> tuple[int, list[int], int]:
        """Make every forced choice. Gives the state, the choices, and the guards of dead ends."""
        chosen: list[int] = []
        all_guards, size, mask_of_top = self.guards, self.size, self.mask_of_top
        while True:
            guards = state & all_guards
            ones = guards >> size
            less = state - ones
            if (alive := guards & less) != guards:
                return state, chosen, guards ^ alive
            if not (singles := guards ^ (guards & ((state & less) - ones))):
                return state, chosen, 0
            forced = state & (singles - (singles >> size))
            chosen.append(forced)
            while forced:
                mask = mask_of_top[forced.bit_length()]
                state &= mask
                forced &= mask

    def _spelled_out(self, chosen: list[int]) -> list[Option]:
        options = []
        for bits in chosen:
            while top := bits.bit_length():
                options.append(self.option_at[top - 1])
                bits &= self.mask_of_top[top]
        return options

    def _smallest(self, state: int, ties: int) -> list[Guess]:
        """The guesses in a smallest constraint: the one whose guesses leave the least open."""
        guards = state & self.guards
        ones = guards >> self.size
        rest = state
        while (alive := (less := rest - ones) & guards) == guards:
            rest &= less
        tied = guards ^ alive
        if ties == 1:
            return self._guesses(state, tied.bit_length() - 1)
        best, least = [], float("inf")
        for guard in islice(_set_bits(tied), ties):
            guesses, left_open = self._guesses(state, guard), 0
            for after, _ in guesses:
                left_open += after.bit_count()
            if left_open < least:
                best, least = guesses, left_open
        return best

    def _most_troubled(self, state: int, failures: dict[int, int]) -> list[Guess]:
        """The guesses in the unmet constraint that has run out most often for its size, if any."""

        def trouble(guard: int) -> float:
            return failures[guard] / self._field(state, guard).bit_count() ** 2

        unmet = [guard for guard in failures if state >> guard & 1]
        return self._guesses(state, max(unmet, key=trouble)) if unmet else []

    def _field(self, state: int, guard: int) -> int:
        return (state >> (guard - self.size)) & ((1 << self.size) - 1)

    def _guesses(self, state: int, guard: int) -> list[Guess]:
        tops = _tops(guard - self.size, self._field(state, guard))
        return [(state & self.mask_of_top[top], top) for top in tops]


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
            say(
                "The search stopped after {limit:,} dead ends without an answer. Check the givens "
                "for a slip, or add some more.",
                limit=MAX_DEAD_ENDS,
            )
        )


@lru_cache(maxsize=50_000)
def _tops(start: int, field: int) -> list[int]:
    return [start + bit + 1 for bit in _set_bits(field)]


def _set_bits(number: int) -> Iterator[int]:
    while number:
        bit = number.bit_length() - 1
        yield bit
        number ^= 1 << bit
