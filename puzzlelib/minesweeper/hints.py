"""Hints: one certain cell, the numbers that prove it, and a sentence, by the simplest rule."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from itertools import chain
from typing import NamedTuple

from puzzlelib.grids import AnyGrid, Cell, manhattan
from puzzlelib.minesweeper.counting import linked_clues, solve
from puzzlelib.minesweeper.effort import Effort, TooLarge
from puzzlelib.minesweeper.guessing import best_guess
from puzzlelib.minesweeper.position import Clue, Position
from puzzlelib.minesweeper.sweep import Part
from puzzlelib.wording import plural


class Hint(NamedTuple):
    kind: str  # "safe", "mine" or "guess"
    cell: Cell
    proof: tuple[Cell, ...]
    sentence: str


def hint(view: AnyGrid, mine_count: int, flags: Collection[Cell] = ()) -> Hint:
    """The next thing to know about an unfinished game.

    A flag proves nothing. It only tells which of the certain mines need no more pointing out.
    """
    solved, seen = Position(view, mine_count), Position(view, mine_count)
    try:
        tally = solve(solved, Effort())
    except TooLarge:
        if not solved.safe:
            raise
    seen.mark(solved.mines.intersection(flags), mine=True)
    clues = [clue for at in sorted(seen.numbers) if (clue := seen.clue(at)).cells]
    for rule in (_by_one_number, _by_two_numbers):
        if found := list(rule(clues, seen)):
            return min(found, key=lambda found: found.kind != "safe")
    if certain := sorted(solved.safe) or sorted(solved.mines - seen.mines):
        return _by_counting(certain[0], certain[0] in solved.mines, clues, seen)
    cell = best_guess(solved, tally)
    risk = f"{tally.mined[cell] / tally.total:.0%}"
    sentence = f"Only a guess is left: the best is {cell}, with a {risk} chance of a mine."
    return Hint("guess", cell, (), sentence)


def _conclude(reason: str, cell: Cell, mine: bool, *proof: Cell) -> Hint:
    verdict = "a mine: flag it" if mine else "safe"
    return Hint("mine" if mine else "safe", cell, proof, f"{reason}, so {cell} is {verdict}.")


def _by_one_number(clues: list[Clue], position: Position) -> Iterator[Hint]:
    for at, need, cells in clues:
        number = f"The {position.numbers[at]} at {at}"
        if need == 0:
            yield _conclude(f"{number} needs no more mines", min(cells), False, at)
        elif need == len(cells):
            room = f"has only {plural(need, 'closed cell')} left"
            reason = f"{number} needs {plural(need, 'more mine')} and {room}"
            yield _conclude(reason, min(cells), True, at)


def _by_two_numbers(clues: list[Clue], position: Position) -> Iterator[Hint]:
    """If one number needs so many more mines that they fill its own cells, all is decided."""
    clue_at = {clue.at: clue for clue in clues}
    for big in clues:
        near = {at for cell in big.cells for at in position.around[cell] if at in clue_at}
        for small in (clue_at[at] for at in sorted(near - {big.at})):
            own, spare = big.cells - small.cells, small.cells - big.cells
            if big.need - small.need != len(own):
                continue
            first, second = (f"{position.numbers[c.at]} at {c.at}" for c in (big, small))
            shared = f"{plural(small.need, 'mine')} in the cells that it shares with the"
            if spare:
                reason = f"The {first} needs {shared} {second}, which then needs no more"
                yield _conclude(reason, min(spare), False, big.at, small.at)
            if own:
                reason = f"The {first} can have at most {shared} {second}, but needs {big.need}"
                yield _conclude(reason, min(own), True, big.at, small.at)


def _by_counting(cell: Cell, mine: bool, clues: list[Clue], position: Position) -> Hint:
    proof, effort = clues, Effort()
    reason = f"the marked numbers with {plural(position.mines_left, 'mine')} left"
    with suppress(TooLarge):
        if _decide(clues, cell, effort):
            reason = "the marked numbers"
            for clue in sorted(clues, key=lambda clue: -manhattan(clue.at, cell)):
                fewer = [other for other in proof if other is not clue]
                proof = fewer if _decide(fewer, cell, effort) else proof
    if not proof:
        reason = "the count of mines"
    reason = f"Every arrangement that fits {reason} agrees on this cell"
    return _conclude(reason, cell, mine, *(clue.at for clue in proof))


def _decide(clues: list[Clue], cell: Cell, effort: Effort) -> bool:
    """Whether these clues settle the cell, whatever the total number of mines."""
    for linked in linked_clues(clues):
        if cell in chain.from_iterable(clue.cells for clue in linked):
            part = Part(linked, effort)
            groups = part.mined(dict.fromkeys(part.ways, 1))
            mined = next(mined for cells, mined in groups if cell in cells)
            return mined in (0, sum(part.ways.values()))
    return False
