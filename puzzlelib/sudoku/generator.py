"""Making puzzles: fill a grid at random, dig holes, and keep the result if its level is right."""

import random

from puzzlelib import seeds
from puzzlelib.grids import check_choice, check_number
from puzzlelib.sudoku.cover import cover, to_grid
from puzzlelib.sudoku.grading import LEVELS, grade
from puzzlelib.sudoku.rules import Grid

# Singles solve every 4x4 puzzle that has one solution.
LEVELS_OF_SIZE = {4: LEVELS[:1], 6: LEVELS, 9: LEVELS}
EASY_SHARE = 0.44  # of the cells stay filled, so that a beginner always has several ways on
MAX_ATTEMPTS = 20_000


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
        puzzle = dig(size, keep, rng)
        if grade(puzzle).level == difficulty:
            return puzzle
    raise ValueError(
        f"None of {MAX_ATTEMPTS:,} puzzles of size {size} was {difficulty}. Try another seed."
    )


def dig(size: int, keep: int, rng: random.Random) -> Grid:
    """A puzzle with one solution, dug down to `keep` givens or until none can be spared."""
    solution = next(cover(size).solutions([], rng=rng))
    rng.shuffle(solution)
    givens = set(solution)
    for given, needed in zip(solution, cover(size).needed(solution), strict=True):
        if not needed:
            givens.remove(given)
        if len(givens) == keep:
            break
    return to_grid(givens, size)
