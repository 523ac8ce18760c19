"""Perfect play, once few enough arrangements of mines are left to list them all.

A set of arrangements is one integer, with a bit for each. Opening a cell throws out those with a
mine there, and splits the rest by the number that the cell shows. The search finds the cell that
wins in most arrangements, if every later move is the best one too.
"""

from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from puzzlelib.grids import Cell
from puzzlelib.minesweeper.effort import Effort
from puzzlelib.minesweeper.position import Position

MAX_ARRANGEMENTS = 6000
MAX_CELLS = 80
MAX_STEPS = 300_000


class Move(NamedTuple):
    cell: Cell
    safe: int  # the arrangements without a mine there
    by_number: list[int]  # the same, split by what the cell shows


def perfect_guess(position: Position) -> Cell:
    """Raises TooLarge if the search takes more than its allowance."""
    effort = Effort(MAX_STEPS)
    arrangements = list(_arrangements(position, effort))
    effort.spend(len(arrangements) * len(position.unknown) // 10)
    moves = [_move(cell, position, arrangements) for cell in sorted(position.unknown)]
    return _Search(effort).best((1 << len(arrangements)) - 1, moves)[1]


def _arrangements(position: Position, effort: Effort) -> Iterator[frozenset[Cell]]:
    """Fills one clue after another, and then the cells that touch none."""
    clues = sorted(position.clues.values())

    def extend(mines: frozenset[Cell], rest: frozenset[Cell]) -> Iterator[frozenset[Cell]]:
        effort.spend(len(clues))
        needs = [(len(it.cells & rest), it.need - len(it.cells & mines), it.cells) for it in clues]
        left = position.mines_left - len(mines)
        if not 0 <= left <= len(rest) or any(not 0 <= need <= room for room, need, _ in needs):
            return
        unmet = [it for it in needs if it[0]]
        _, need, cells = min(unmet, key=lambda it: it[0], default=(0, left, rest))
        for more in combinations(sorted(cells & rest), need):
            yield from extend(mines.union(more), rest - cells) if unmet else [mines.union(more)]

    return extend(frozenset(), frozenset(position.unknown))


def _move(cell: Cell, position: Position, arrangements: list[frozenset[Cell]]) -> Move:
    showing: dict[int, int] = defaultdict(int)
    for bit, mines in enumerate(arrangements):
        if cell not in mines:
            showing[len(mines & position.around[cell])] |= 1 << bit
    return Move(cell, sum(showing.values()), list(showing.values()))


class _Search:
    def __init__(self, effort: Effort) -> None:
        self._effort = effort
        self._known: dict[int, int] = {}

    def wins(self, possible: int, moves: list[Move]) -> int:
        if not possible & (possible - 1):
            return 1
        if possible not in self._known:
            self._known[possible] = self.best(possible, moves)[0]
        return self._known[possible]

    def best(self, possible: int, moves: list[Move]) -> tuple[int, Cell]:
        """In how many of the possible arrangements the best cell wins, and that cell."""
        self._effort.spend(len(moves))
        # A cell that can show only one number tells nothing, and is never worth a risk.
        telling = [
            (safe.bit_count(), move)
            for move in moves
            if (safe := move.safe & possible) and safe not in [it & safe for it in move.by_number]
        ]
        telling.sort(key=lambda it: -it[0])
        useful = [move for _, move in telling]
        if not useful:  # Then all but one of the arrangements lose, whatever is done.
            return 1, max(moves, key=lambda it: (it.safe & possible).bit_count()).cell
        most, best = 0, useful[0].cell
        for survivals, move in telling:
            hope = survivals
            for part in (it & possible for it in move.by_number if it & possible):
                if hope <= most:
                    break
                hope -= part.bit_count() - self.wins(part, useful)
            if hope > most:
                most, best = hope, move.cell
            if survivals <= most or survivals == possible.bit_count():  # A safe cell cannot harm.
                break
        return most, best
