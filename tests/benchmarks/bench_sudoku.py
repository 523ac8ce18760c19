"""The solver and the generator against other libraries, the grades, and the reader."""

import random
from itertools import combinations
from statistics import mean

import pycosat
from dokusan import generators
from sudokutools.solve import dlx
from sudokutools.sudoku import Sudoku

from puzzlelib import sudoku
from puzzlelib.grids import all_cells
from puzzlelib.sudoku.grading import LEVELS
from puzzlelib.sudoku.rules import units
from tests.benchmarks.timing import Row, seconds, speedup
from tests.conftest import DATA
from tests.sudoku.test_grading import rank_correlation, rated
from tests.sudoku.test_reading import one_line
from tests.sudoku.test_solver import shuffled

PUZZLES = 40  # generated at each level


def measure():
    if DATA.is_dir():
        yield from solving()
        buckets, grades = zip(*rated(DATA), strict=True)
        figure = rank_correlation(buckets, [grade.score for grade in grades])
        what = f"`grade`, rank correlation with the buckets of {len(grades):,} rated puzzles"
        yield Row(what, f"{figure:.3f}", "0.85", figure >= 0.85)
    else:
        yield Row("Solving and grading", "not measured: no puzzles at ../shared/data")
    random.seed(1)  # dokusan uses the global generator.
    theirs = seconds(lambda: [generators.random_sudoku() for _ in range(PUZZLES)], 1) / PUZZLES
    for level in LEVELS:
        times = [
            seconds(lambda k=k, of=level: sudoku.generate(of, seed=k), 1) for k in range(PUZZLES)
        ]
        what = f'`generate("{level}")`, mean of {PUZZLES}, against an ungraded puzzle of dokusan'
        row = speedup(what, mean(times), theirs, 4 if level == "hard" else 1)
        yield row._replace(figure=f"{row.figure}; slowest {max(times) * 1000:.0f} ms")
    slowest = max(seconds(lambda k=k: sudoku.generate("medium", 6, k), 1) for k in range(200))
    what = '`generate("medium", size=6)`, slowest of 200, over that puzzle of dokusan'
    yield Row(
        what,
        f"{slowest / theirs:.2f}x as long ({slowest * 1000:.0f} ms)",
        "1x, or 200 ms",
        slowest <= theirs,
    )


def solving():
    puzzles = sudoku.read(DATA / "sudoku/top95.txt")
    times = [seconds(lambda puzzle=puzzle: sudoku.solve(puzzle)) for puzzle in puzzles]
    for peer, solve, target in [("sudokutools' DLX", by_dlx, 30), ("pycosat", by_sat, 4.5)]:
        assert solve(puzzles[0]) == sudoku.solve(puzzles[0])
        theirs = seconds(lambda solve=solve: list(map(solve, puzzles)))
        yield speedup(f"`solve`, top95, against {peer}", sum(times), theirs, target)
    impossible, rng = sudoku.read(DATA / "sudoku/special.txt")[0], random.Random(1)
    disguises = [shuffled(impossible, rng) for _ in range(1000)]
    worst = max(seconds(lambda grid=grid: sudoku.solve(grid), 2) for grid in disguises)
    what = "`solve`, slowest of 1,000 shuffles of an impossible puzzle, over the slowest of top95"
    figure = f"{worst / max(times):.1f}x as long ({worst * 1000:.0f} ms)"
    yield Row(what, figure, "5x or less", worst <= 5 * max(times))


def by_dlx(grid):
    solution = next(dlx(Sudoku.decode(one_line(grid).replace(".", "0"))))
    return sudoku.parse(solution.encode())


def variable(cell, digit):
    return 81 * cell[0] + 9 * cell[1] + digit


def rule_clauses():
    """Exactly one digit in each cell, and exactly one place for each digit in each unit."""
    digits = range(1, 10)
    groups = [[variable(cell, digit) for digit in digits] for cell in all_cells(9, 9)]
    groups += [[variable(cell, k) for cell in unit.cells] for unit in units(9) for k in digits]
    return groups + [[-a, -b] for group in groups for a, b in combinations(group, 2)]


RULES = rule_clauses()


def by_sat(grid):
    givens = [[variable((r, c), grid[r][c])] for r, c in all_cells(9, 9) if grid[r][c]]
    digits = [(number - 1) % 9 + 1 for number in pycosat.solve(RULES + givens) if number > 0]
    return [digits[start : start + 9] for start in range(0, 81, 9)]
