"""Solving step by step, always by the easiest technique that helps: for grades and for hints."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

from puzzlelib.grids import AnyGrid
from puzzlelib.sudoku import techniques
from puzzlelib.sudoku.rules import Grid, boxes, check_grid, lines
from puzzlelib.sudoku.solver import count_solutions
from puzzlelib.sudoku.techniques import Notes, Step
from puzzlelib.wording import say

LEVELS = ("easy", "medium", "hard", "expert")


class Technique(NamedTuple):
    level: str
    rating: float
    find: Callable[[Notes], Iterator[Step]]


# The ratings follow Sudoku Explainer's, but for the X-wing's 3.2: a hard technique must rate above
# every medium one.
TECHNIQUES = (
    Technique("easy", 1.2, partial(techniques.hidden_singles, where=boxes)),
    Technique("easy", 1.5, partial(techniques.hidden_singles, where=lines)),
    Technique("easy", 2.3, techniques.naked_singles),
    Technique("medium", 2.6, techniques.pointing),
    Technique("medium", 2.8, techniques.claiming),
    Technique("medium", 3.0, partial(techniques.naked_groups, count=2)),
    Technique("medium", 3.4, partial(techniques.hidden_groups, count=2)),
    Technique("hard", 3.5, partial(techniques.fish, count=2)),
    Technique("hard", 3.6, partial(techniques.naked_groups, count=3)),
    Technique("hard", 3.8, partial(techniques.fish, count=3)),
    Technique("hard", 4.0, partial(techniques.hidden_groups, count=3)),
    Technique("hard", 4.2, techniques.xy_wings),
)
EXPERT_RATING = 5.0

Deduction = tuple[Technique, Step]


@dataclass(frozen=True)
class Grade:
    """How hard a puzzle is. An expert puzzle's steps stop where the techniques run out."""

    level: str
    score: float
    steps: list[Step] = field(repr=False)


def grade(grid: AnyGrid) -> Grade:
    """The level of the hardest technique that the puzzle needs, a finer score, and the steps."""
    grid = check_grid(grid)
    if not (count := count_solutions(grid)):
        raise ValueError(
            say("This grid has no solution. Only a puzzle with exactly one has a grade.")
        )
    if count > 1:
        raise ValueError(
            say("This grid has several solutions. Only a puzzle with exactly one has a grade.")
        )
    notes = Notes(grid)
    taken = list(deductions(notes))
    steps = [step for _, step in taken]
    if notes.candidates:
        return Grade("expert", EXPERT_RATING + len(notes.candidates) / len(grid) ** 2, steps)
    used = [technique for technique, _ in taken]
    hardest = max(used, key=TECHNIQUES.index, default=TECHNIQUES[0])
    # Needing it often adds less than the 0.1 that parts any two techniques.
    often = 0.1 * used.count(hardest) / (len(used) + 1)
    return Grade(hardest.level, hardest.rating + often, steps)


def deductions(notes: Notes) -> Iterator[Deduction]:
    """Take the easiest step again and again, until the grid is full or no technique helps."""
    while found := _easiest(notes):
        notes.take(found[1])
        yield found


def _easiest(notes: Notes) -> Deduction | None:
    for technique in TECHNIQUES:
        for step in technique.find(notes):
            return technique, step
    return None


def next_steps(grid: AnyGrid) -> list[Step]:
    """The steps that lead to the next placement, which is the last; none if the techniques fail.

    The reasoning takes every digit of `grid` on trust, so look for wrong entries first.
    """
    grid = check_grid(grid)
    chain = []
    for technique, step in deductions(Notes(grid)):
        chain.append((technique, step))
        if step.placement:
            return [step for _, step in _without_detours(grid, chain)]
    return []


def _without_detours(grid: Grid, chain: list[Deduction]) -> list[Deduction]:
    """The chain, less each step that the others can do without."""
    for index in reversed(range(len(chain) - 1)):
        chain = _retrace(grid, chain[:index] + chain[index + 1 :]) or chain
    return chain


def _retrace(grid: Grid, chain: list[Deduction]) -> list[Deduction] | None:
    """The same patterns found afresh, one after another; None if one of them is not there."""
    notes = Notes(grid)
    retraced = []
    for technique, old in chain:
        found = technique.find(notes)
        step = next(
            (new for new in found if (new.cells, new.digits) == (old.cells, old.digits)), None
        )
        if step is None:
            return None
        notes.take(step)
        retraced.append((technique, step))
    return retraced
