"""Counts the arrangements of mines that fit a whole position, in exact integers.

The frontier, the unknown cells that touch a number, falls into parts that share no cell. Only the
total number of mines ties them to each other and to the cells beyond the frontier. So each part is
counted by itself, and the counts are combined.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Set
from math import comb
from typing import NamedTuple

from puzzlelib.grids import Cell
from puzzlelib.minesweeper.effort import Effort
from puzzlelib.minesweeper.position import Clue, Position
from puzzlelib.minesweeper.sweep import Part, Ways
from puzzlelib.wording import say_counted


class Tally(NamedTuple):
    """Of `total` arrangements, `mined[cell]` put a mine on that cell."""

    total: int
    mined: dict[Cell, int]

    def safe(self) -> list[Cell]:
        return [cell for cell, mined in self.mined.items() if mined == 0]

    def mines(self) -> list[Cell]:
        return [cell for cell, mined in self.mined.items() if mined == self.total]


def solve(position: Position, effort: Effort) -> Tally:
    """Mark every cell that is certain, and return the tally of the others."""
    position.settle()
    parts = split(position.clues.values(), effort)
    tally = combine(parts, position.unknown, position.mines_left, effort)
    if not tally.total:
        raise ValueError(
            say_counted(
                "This view is impossible: its numbers do not fit a total of {count:,} mine.",
                "This view is impossible: its numbers do not fit a total of {count:,} mines.",
                position.mine_count,
            )
        )
    position.mark(tally.safe(), mine=False)
    position.mark(tally.mines(), mine=True)
    position.settle()
    return Tally(tally.total, {cell: tally.mined[cell] for cell in position.unknown})


def split(clues: Iterable[Clue], effort: Effort) -> list[Part]:
    """The independent parts of the frontier, each counted."""
    return [Part(linked, effort) for linked in linked_clues(clues)]


def linked_clues(clues: Iterable[Clue]) -> Iterator[list[Clue]]:
    """The clues, in lists that share no cell with each other."""
    waiting = dict.fromkeys(sorted(clues, reverse=True))
    touching = defaultdict(list)
    for clue in waiting:
        for cell in clue.cells:
            touching[cell].append(clue)
    while waiting:
        linked = [waiting.popitem()[0]]
        for clue in linked:  # the list grows as it is read, like a queue
            for cell in clue.cells:
                for other in touching.pop(cell, ()):
                    if other in waiting:
                        del waiting[other]
                        linked.append(other)
        yield sorted(linked)


def combine(parts: list[Part], unknown: Set[Cell], mines: int, effort: Effort) -> Tally:
    """The tally for exactly this many mines in the unknown cells."""
    price = 1 + len(unknown) // 1000  # on a large board the counts have thousands of digits
    effort.spend(1 + len(unknown) // 20)
    beginnings = [{0: 1}]  # item i: the ways to put k mines in the parts before part i
    for part in parts:
        effort.spend(len(beginnings[-1]) * len(part.ways) * price)
        beginnings.append(_join(beginnings[-1], part.ways))

    frontier = beginnings.pop()
    beyond = len(unknown) - sum(len(part.cells) for part in parts)
    endings = _ways_beyond(beyond, mines, frontier)
    total = sum(ways * endings[used] for used, ways in frontier.items())
    mines_beyond = sum(ways * endings[used] * (mines - used) for used, ways in frontier.items())
    mined = dict.fromkeys(unknown, mines_beyond // max(beyond, 1))

    for part, before in zip(reversed(parts), reversed(beginnings), strict=True):
        elsewhere, endings = _step_back(before, part.ways, endings)
        for cells, ways in part.mined(elsewhere):
            for cell in cells:
                mined[cell] = ways
    return Tally(total, mined)


def _join(first: Ways, second: Ways) -> Ways:
    """The ways to put k mines in two independent areas together."""
    both: Ways = defaultdict(int)
    for mines, ways in first.items():
        for more, other_ways in second.items():
            both[mines + more] += ways * other_ways
    return both


def _ways_beyond(cells: int, mines: int, frontier: Ways) -> Ways:
    """For each number of mines that the frontier may use, the ways to put the rest beyond it."""
    endings: Ways = defaultdict(int)
    ways = 0
    for rest in range(max(mines - max(frontier), 0), min(mines - min(frontier), cells) + 1):
        # Each binomial follows from the last, far more cheaply than from scratch.
        ways = ways * (cells - rest + 1) // rest if ways else comb(cells, rest)
        endings[mines - rest] = ways
    return endings


def _step_back(before: Ways, inside: Ways, endings: Ways) -> tuple[Ways, Ways]:
    """The ways to fill all but a part, by the mines inside it; and the endings from its start."""
    elsewhere: Ways = defaultdict(int)
    earlier: Ways = defaultdict(int)
    for used, ways_before in before.items():
        for mines, ways_inside in inside.items():
            elsewhere[mines] += ways_before * endings[used + mines]
            earlier[used] += ways_inside * endings[used + mines]
    return elsewhere, earlier
