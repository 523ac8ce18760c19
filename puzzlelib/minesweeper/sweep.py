"""Counts the arrangements of mines in one part of the frontier, without listing them.

A part of 60 cells can have billions of arrangements. Three tricks make counting them quick.

1. Cells that touch the same numbers are interchangeable, so they form a group. Only the number of
   mines in a group matters: k mines in n cells stand for comb(n, k) arrangements.
2. The groups are filled in order along the frontier. The rest of the way depends only on the
   state: what each number still needs, and how many mines are placed. Beginnings that reach the
   same state are added up and continued once. A second sweep, backward, counts the endings of each
   state, and beginnings times endings is the number of arrangements that pass through it.
3. A state is one integer, with four bits for each number's need and the mines placed above those.
   Placing a mine is then one addition.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from math import comb

from puzzlelib.grids import Cell
from puzzlelib.minesweeper.effort import Effort
from puzzlelib.minesweeper.position import Clash, Clue

Ways = dict[int, int]  # from a state, or a number of mines, to a number of arrangements
Group = tuple[list[Cell], tuple[int, ...]]  # cells, and the indexes of the clues that they touch
Move = tuple[int, int, int, int]  # a state, its beginnings, the mines placed, the next state


class Part:
    """Clues linked by shared cells. `ways[k]` of their arrangements hold k mines."""

    def __init__(self, clues: Sequence[Clue], effort: Effort) -> None:
        self.clues = clues
        self.cells = frozenset().union(*(clue.cells for clue in clues))
        self._top = 4 * len(clues)
        self._steps: list[tuple[list[Cell], list[Move]]] = []
        self._price = 1 + len(clues) // 200  # long states are slow to add and to store
        room = [len(clue.cells) for clue in clues]
        states = {sum(clue.need << 4 * index for index, clue in enumerate(clues)): 1}
        for cells, touched in _in_order(_groups(clues), effort):
            for index in touched:
                room[index] -= len(cells)
            effort.spend(len(states) * self._price)
            states = self._fill(states, cells, [(4 * index, room[index]) for index in touched])
            if not states:
                raise Clash(clues[min(touched, key=room.__getitem__)].at)
        self.ways = {state >> self._top: ways for state, ways in states.items()}

    def _fill(self, states: Ways, cells: list[Cell], limits: list[tuple[int, int]]) -> Ways:
        """The states after this group, in which no number is exceeded or out of reach."""
        one_mine = (1 << self._top) - sum(1 << shift for shift, _ in limits)
        size = len(cells)
        moves = []
        following: Ways = defaultdict(int)
        for state, beginnings in states.items():
            least, most = 0, size
            for shift, room in limits:
                need = state >> shift & 15
                if need - room > least:
                    least = need - room
                if need < most:
                    most = need
            for mines in range(least, most + 1):
                after = state + mines * one_mine
                following[after] += beginnings * comb(size, mines)
                moves.append((state, beginnings, mines, after))
        self._steps.append((cells, moves))
        return following

    def mined(self, elsewhere: Mapping[int, int]) -> Iterator[tuple[list[Cell], int]]:
        """Each group, with the number of arrangements that put a mine on any one cell of it.

        `elsewhere[k]` is the number of ways to finish the board when this part holds k mines.
        """
        endings = {mines << self._top: ways for mines, ways in elsewhere.items()}
        for cells, moves in reversed(self._steps):
            earlier: Ways = defaultdict(int)
            mined = 0
            for state, beginnings, mines, after in moves:
                if after in endings:
                    ways = comb(len(cells), mines) * endings[after]
                    earlier[state] += ways
                    mined += mines * beginnings * ways
            endings = earlier
            yield cells, mined // len(cells)


def _groups(clues: Sequence[Clue]) -> list[Group]:
    touches: dict[Cell, tuple[int, ...]] = defaultdict(tuple)
    for index, clue in enumerate(clues):
        for cell in clue.cells:
            touches[cell] += (index,)
    groups = defaultdict(list)
    for cell, touched in touches.items():
        groups[touched].append(cell)
    return [(groups[touched], touched) for touched in sorted(groups)]


def _in_order(groups: list[Group], effort: Effort) -> Iterator[Group]:
    """Half-filled clues multiply the states, so always finish the one with least left to fill."""
    waiting = defaultdict(list)
    for group in groups:
        for index in group[1]:
            waiting[index].append(group)
    begun = {0: len(waiting[0])}
    while begun:
        effort.spend(1 + len(begun) // 10)
        group = waiting[min(begun, key=begun.__getitem__)][0]
        yield group
        for index in group[1]:
            waiting[index].remove(group)
            begun[index] = len(waiting[index])
            if not waiting[index]:
                del begun[index]
