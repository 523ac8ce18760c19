"""Digs a Sudoku under a learner's `count_solutions`, and keeps what was dug if that fails."""

import random

from puzzlelib.boards.plugins import Plugin, Trouble
from puzzlelib.running.guard import call_on_copies
from puzzlelib.running.learner import Function
from puzzlelib.sudoku.cover import cover, to_grid
from puzzlelib.sudoku.rules import Grid

DIGGING_SECONDS = 2


def dig(size: int, seed: int, count_solutions: Plugin) -> tuple[Grid, Trouble | None]:
    """The puzzle, and what cut the digging short, if anything did."""
    rng = random.Random(seed)
    givens = next(cover(size).solutions([], rng=rng))
    order = rng.sample(givens, len(givens))
    kept = set(givens)

    def work(count: Function) -> None:
        for given in order:
            answer = call_on_copies(count, to_grid(kept - {given}, size), 2)
            answers.append(answer)
            if answer == 1:
                kept.discard(given)

    answers: list[object] = []
    try:
        count_solutions.run(work, DIGGING_SECONDS)
        for answer in answers:
            count_solutions.count(answer)
    except Trouble as trouble:
        return to_grid(kept, size), trouble
    return to_grid(kept, size), None
