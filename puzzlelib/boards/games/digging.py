"""Digs a Sudoku under a learner's `count_solutions`, and keeps what was dug if that fails."""

import random

from puzzlelib.boards.plugins import Plugin, Trouble
from puzzlelib.boards.view import Note
from puzzlelib.sudoku.cover import cover, to_grid
from puzzlelib.sudoku.rules import Grid

DIGGING_STEPS = 1_500_000  # No new hole is begun after this many.
EASY_HOLES = 40  # `check` has tried puzzles with as many.
CUT_SHORT = Note(
    "notice",
    "Digging was stopped, because counting took too many steps. The exercise promises only easy "
    "puzzles, and the board digs until no more can go. This is the puzzle so far.",
)


def dig(size: int, seed: int, count_solutions: Plugin) -> tuple[Grid, Note | None]:
    """The puzzle, and what cut the digging short, if anything did."""
    rng = random.Random(seed)
    givens = next(cover(size).solutions([], rng=rng))
    order = rng.sample(givens, len(givens))
    kept = set(givens)
    last_step = count_solutions.steps + DIGGING_STEPS
    try:
        for given in order:
            if count_solutions.steps > last_step:
                return to_grid(kept, size), CUT_SHORT
            if count_solutions.count(count_solutions(to_grid(kept - {given}, size), 2)) == 1:
                kept.discard(given)
    except Trouble as trouble:
        is_hard = trouble.ran_out and size * size - len(kept) >= EASY_HOLES
        return to_grid(kept, size), CUT_SHORT if is_hard else trouble.note
    return to_grid(kept, size), None
