"""Making puzzles: fill a grid at random, dig holes, and keep the result if its level is right.

Few dug puzzles are medium or hard, and most are easy. So one that is not easy is worth keeping for
a while: with one more given, and dug again, it makes a neighbor that often has another such level.
"""

import random

from puzzlelib import seeds
from puzzlelib.grids import check_choice, check_number
from puzzlelib.sudoku.cover import Option, cover, to_grid
from puzzlelib.sudoku.grading import LEVELS, deductions
from puzzlelib.sudoku.rules import Grid
from puzzlelib.sudoku.techniques import Notes

# Singles solve every 4x4 puzzle that has one solution.
LEVELS_OF_SIZE = {4: LEVELS[:1], 6: LEVELS, 9: LEVELS}
EASY_SHARE = 0.44  # of the cells stay filled, so that a beginner always has several ways on
MAX_ATTEMPTS = 20_000
NEIGHBORS = 12  # tried of one puzzle, before a new grid is filled


def generate(difficulty: str, size: int = 9, seed: int | None = None) -> Grid:
    """A puzzle with exactly one solution, at the level "easy", "medium", "hard" or "expert"."""
    check_choice(difficulty, "difficulty", LEVELS)
    check_choice(size, "The size of a generated puzzle", LEVELS_OF_SIZE)
    size = check_number(size, "size", 4, 9)
    if difficulty not in LEVELS_OF_SIZE[size]:
        raise ValueError(f"Every {size}x{size} puzzle is easy. For {difficulty}, use size 6 or 9.")
    rng = seeds.generator(seed)
    keep = round(EASY_SHARE * size * size) if difficulty == "easy" else 0
    for _ in range(MAX_ATTEMPTS):
        solution = next(cover(size).solutions([], rng=rng))
        givens = _dug(solution, size, keep, rng)
        level = _level(givens, size)
        for _ in range(NEIGHBORS * (level != "easy")):
            if level == difficulty:
                break
            known = set(cover(size).after_singles(givens))
            extra = rng.choice([it for it in solution if it not in known])
            neighbor = [*givens, extra]
            if size < 9:  # There a single given nearly always makes it easy.
                neighbor = _dug(neighbor, size, 0, rng)
            if (found := _level(neighbor, size)) != "easy":
                givens, level = neighbor, found
        if level == difficulty:
            return to_grid(givens, size)
    raise ValueError(
        f"None of {MAX_ATTEMPTS:,} puzzles of size {size} was {difficulty}. Try another seed."
    )


def dig(size: int, keep: int, rng: random.Random) -> Grid:
    """A puzzle with one solution, dug down to `keep` givens or until none can be spared."""
    return to_grid(_dug(next(cover(size).solutions([], rng=rng)), size, keep, rng), size)


def _dug(givens: list[Option], size: int, keep: int, rng: random.Random) -> list[Option]:
    order = list(givens)
    rng.shuffle(order)
    left = dict.fromkeys(order)
    for given, needed in zip(order, cover(size).needed(order), strict=True):
        if not needed:
            del left[given]
        if len(left) == keep:
            break
    return list(left)


def _level(givens: list[Option], size: int) -> str:
    """As `grade` has it. The fast search fills in the first singles, which often are all."""
    known = cover(size).after_singles(givens)
    if len(known) == size * size:
        return "easy"
    notes = Notes(to_grid(known, size))
    levels = [technique.level for technique, _ in deductions(notes)]
    return "expert" if notes.candidates else max(levels, key=LEVELS.index)
