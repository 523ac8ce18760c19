import statistics
from bisect import bisect_left, bisect_right

import pytest

from puzzlelib import sudoku
from puzzlelib.sudoku import grading
from tests.sudoku.test_solver import grid_of, lines_of

LEVEL_OF = {
    "easy": ["hidden single", "naked single"],
    "medium": ["pointing", "claiming", "naked pair", "hidden pair"],
    "hard": ["X-wing", "naked triple", "swordfish", "hidden triple", "XY-wing"],
}


def checked_grade(line):
    """The grade of a line's puzzle, no step of which may go against the line's solution."""
    puzzle, solution = map(grid_of, line.split()[:2])
    assert sudoku.solve(puzzle) == solution
    grade = sudoku.grade(puzzle)
    for step in grade.steps:
        assert step.cells and step.sentence.endswith(".")
        assert all(solution[row][col] != digit for (row, col), digit in step.eliminations)
        if step.placement:
            (row, col), digit = step.placement
            assert solution[row][col] == digit
    return grade


def rank_correlation(xs, ys):
    def ranks(values):
        ordered = sorted(values)
        return [bisect_left(ordered, value) + bisect_right(ordered, value) for value in values]

    return statistics.correlation(ranks(xs), ranks(ys))


def rated(data, every=1):
    """Each rated puzzle's bucket, from 0 to 3, and its grade."""
    for bucket, name in enumerate(["easy", "medium", "hard", "diabolical"]):
        for line in lines_of(data / f"sudoku/rated/exchange_{name}_500.txt")[::every]:
            yield bucket, checked_grade(line)


def test_scores_follow_the_rated_buckets(data):
    buckets, grades = zip(*rated(data, every=2), strict=True)
    assert rank_correlation(buckets, [grade.score for grade in grades]) >= 0.85
    used = {step.technique for grade in grades for step in grade.steps}
    assert used == {name for names in LEVEL_OF.values() for name in names}


@pytest.mark.parametrize("name", [*LEVEL_OF["easy"], *LEVEL_OF["medium"], "X-wing", "naked triple"])
def test_a_puzzle_that_needs_a_technique_gets_its_level(data, name):
    path = data / f"sudoku/by_technique/{name.lower().replace(' ', '_').replace('-', '_')}.txt"
    (level,) = [level for level in LEVEL_OF if name in LEVEL_OF[level]]
    grades = [checked_grade(line) for line in lines_of(path)]
    others = [grade for grade in grades if grade.level != level]
    assert len(others) < len(grades)
    for grade in others:  # A hidden pair, which is easier, often does a naked triple's work.
        assert (name, grade.level) == ("naked triple", "medium")
        assert "hidden pair" in [step.technique for step in grade.steps]


@pytest.mark.parametrize(("first", "words"), [(0, "several solutions"), (1, "no solution")])
def test_only_a_proper_puzzle_has_a_grade(first, words):
    with pytest.raises(ValueError, match=words):
        sudoku.grade([[first, 0, 0, 0]] * 4)


@pytest.mark.parametrize("level", grading.LEVELS)
@pytest.mark.parametrize("size", [6, 9])
def test_a_generated_puzzle_is_proper_repeatable_and_at_its_level(level, size):
    puzzles = [sudoku.generate(level, size, seed) for seed in (1, 2, 1)]
    assert puzzles[0] == puzzles[2] != puzzles[1]
    for puzzle in puzzles:
        assert (len(puzzle), sudoku.count_solutions(puzzle)) == (size, 1)
        assert sudoku.grade(puzzle).level == level


@pytest.mark.parametrize(
    ("args", "words"),
    [(("hard", 4), "Every 4x4 puzzle is easy"), (("easy", 16), "4, 6, 9"), (("evil",), "'expert'")],
)
def test_what_cannot_be_generated_is_refused(args, words):
    with pytest.raises(ValueError, match=words):
        sudoku.generate(*args)


@pytest.mark.parametrize(
    ("level", "size"), [("medium", 6), ("hard", 6), ("medium", 9), ("hard", 9)]
)
def test_the_generators_quick_grade_is_the_true_one_and_puzzles_differ(level, size):
    puzzles = [sudoku.generate(level, size, seed) for seed in range(8)]
    assert {sudoku.grade(it).level for it in puzzles} == {level} and len(
        set(map(str, puzzles))
    ) == 8
