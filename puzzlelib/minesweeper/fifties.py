"""Fifty-fifties: places where no number will ever tell two arrangements apart.

Such a guess has to be made some time. Made now, it costs the same, and its number may save
another guess.
"""

from collections import defaultdict
from collections.abc import Iterator

from puzzlelib.grids import Cell
from puzzlelib.minesweeper.position import Position

Pair = tuple[Cell, Cell]


def unavoidable(position: Position) -> Cell | None:
    for pair, witnesses in close_pairs(position):
        # With at most one mine between them, they are a fifty-fifty or both safe.
        if not witnesses and any(
            it.need == 1 and it.cells >= set(pair) for it in position.clues.values()
        ):
            return pair[0]
    for ones, others in _chains(position):
        near = set().union(*(position.around[cell] for cell in ones | others))
        views = (position.around[cell] for cell in near - ones - others - position.mines)
        if len(ones) == len(others) and all(len(it & ones) == len(it & others) for it in views):
            return min(ones | others)
    return None


def close_pairs(position: Position) -> Iterator[tuple[Pair, frozenset[Cell]]]:
    """Unknown neighbors that at most two closed cells could still tell apart, with those cells."""
    around, unknown = position.around, position.unknown
    for cell in sorted(unknown):
        if len(around[cell]) < 8 or not around[cell].isdisjoint(position.mines):
            for other in unknown.intersection([(cell[0] + 1, cell[1]), (cell[0], cell[1] + 1)]):
                witnesses = (around[cell] ^ around[other]) - {cell, other} - position.mines
                if len(witnesses) <= 2 and witnesses <= unknown:
                    yield (cell, other), witnesses


def _chains(position: Position) -> Iterator[tuple[set[Cell], set[Cell]]]:
    """Cells that are linked by "one of us two is a mine". One half of them are, or the other."""
    links = defaultdict(list)
    for clue in sorted(position.clues.values()):
        if len(clue.cells) == 2:
            one, other = sorted(clue.cells)
            links[one].append(other)
            links[other].append(one)
    while links:
        halves = {min(links): 0}
        for cell in (chain := list(halves)):  # the list grows as it is read, like a queue
            for other in links.pop(cell):
                if other not in halves:
                    halves[other] = 1 - halves[cell]
                    chain.append(other)
        yield {it for it in chain if halves[it]}, {it for it in chain if not halves[it]}
