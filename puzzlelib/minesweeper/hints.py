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
from puzzlelib.wording import say, say_counted


class Hint(NamedTuple):
    kind: str  # "safe", "mine" or "guess"
    cell: Cell
    proof: tuple[Cell, ...]
    sentence: str


def hint(
    view: AnyGrid,
    mine_count: int,
    flags: Collection[Cell] = (),
    known_safe: Collection[Cell] | None = None,
) -> Hint:
    """The next thing to know about an unfinished game.

    A flag proves nothing. It only tells which of the certain mines need no more pointing out.
    With `known_safe`, which may be empty, any other safe cell comes first.
    """
    solved, seen = Position(view, mine_count), Position(view, mine_count)
    try:
        tally = solve(solved, Effort())
    except TooLarge:
        if not solved.safe:
            raise
    seen.mark(solved.mines.intersection(flags), mine=True)
    clues = [clue for at in sorted(seen.numbers) if (clue := seen.clue(at)).cells]
    news = set() if known_safe is None else solved.safe.difference(known_safe)
    for rule in (_by_one_number, _by_two_numbers):
        if found := [it for it in rule(clues, seen) if not news or it.cell in news]:
            return min(found, key=lambda found: (found.kind != "safe", found.proof[:1], found.cell))
    if certain := sorted(news or solved.safe) or sorted(solved.mines - seen.mines):
        return _by_counting(certain[0], certain[0] in solved.mines, clues)
    cell = best_guess(solved, tally)
    sentence = say(
        "Only a guess is left. A good one is {cell}, where the chance of a mine is {chance}.",
        cell=cell,
        chance=percent(tally.mined[cell] / tally.total),
    )
    return Hint("guess", cell, (), sentence)


def percent(chance: float) -> str:
    """Only what is certain reads 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"


def _by_one_number(clues: list[Clue], position: Position) -> Iterator[Hint]:
    for at, need, cells in clues:
        for cell in cells if need in (0, len(cells)) else ():
            fields = {"number": position.numbers[at], "at": at, "cell": cell}
            if need == 0:
                text = say("The {number} at {at} needs no more mines, so {cell} is safe.", **fields)
            else:
                text = say_counted(
                    "The {number} at {at} needs {count} more mine and has only {count} closed "
                    "cell left, so {cell} is a mine: flag it.",
                    "The {number} at {at} needs {count} more mines and has only {count} closed "
                    "cells left, so {cell} is a mine: flag it.",
                    need,
                    **fields,
                )
            yield Hint("mine" if need else "safe", cell, (at,), text)


def _by_two_numbers(clues: list[Clue], position: Position) -> Iterator[Hint]:
    """If one number needs so many more mines that they fill its own cells, all is decided."""
    clue_at = {clue.at: clue for clue in clues}
    for big in clues:
        near = {at for cell in big.cells for at in position.around[cell] if at in clue_at}
        for small in (clue_at[at] for at in sorted(near - {big.at})):
            own, spare = big.cells - small.cells, small.cells - big.cells
            if big.need - small.need != len(own):
                continue
            fields = {"big": position.numbers[big.at], "here": big.at, "need": big.need}
            fields |= {"small": position.numbers[small.at], "there": small.at}
            for cell in spare:
                text = say_counted(
                    "The {big} at {here} needs {count} mine in the cells that it shares with the "
                    "{small} at {there}, which then needs no more, so {cell} is safe.",
                    "The {big} at {here} needs {count} mines in the cells that it shares with the "
                    "{small} at {there}, which then needs no more, so {cell} is safe.",
                    small.need,
                    cell=cell,
                    **fields,
                )
                yield Hint("safe", cell, (big.at, small.at), text)
            for cell in own:
                text = say_counted(
                    "The {big} at {here} can have at most {count} mine in the cells that it shares "
                    "with the {small} at {there}, but needs {need}, so {cell} is a mine: flag it.",
                    "The {big} at {here} can have at most {count} mines in the cells that it "
                    "shares "
                    "with the {small} at {there}, but needs {need}, so {cell} is a mine: flag it.",
                    small.need,
                    cell=cell,
                    **fields,
                )
                yield Hint("mine", cell, (big.at, small.at), text)


def _by_counting(cell: Cell, mine: bool, clues: list[Clue]) -> Hint:
    proof, effort = clues, Effort()
    reason = say("the marked numbers and the count of mines")
    with suppress(TooLarge):
        if _decide(clues, cell, effort):
            reason = say("the marked numbers")
            for clue in sorted(clues, key=lambda clue: -manhattan(clue.at, cell)):
                fewer = [other for other in proof if other is not clue]
                proof = fewer if _decide(fewer, cell, effort) else proof
    fields = {"facts": reason if proof else say("the count of mines"), "cell": cell}
    if mine:
        text = say(
            "Every arrangement that fits {facts} agrees on this cell, so {cell} is a mine: flag "
            "it.",
            **fields,
        )
    else:
        text = say(
            "Every arrangement that fits {facts} agrees on this cell, so {cell} is safe.", **fields
        )
    return Hint("mine" if mine else "safe", cell, tuple(clue.at for clue in proof), text)


def _decide(clues: list[Clue], cell: Cell, effort: Effort) -> bool:
    """Whether these clues settle the cell, whatever the total number of mines."""
    for linked in linked_clues(clues):
        if cell in chain.from_iterable(clue.cells for clue in linked):
            part = Part(linked, effort)
            groups = part.mined(dict.fromkeys(part.ways, 1))
            mined = next(mined for cells, mined in groups if cell in cells)
            return mined in (0, sum(part.ways.values()))
    return False
