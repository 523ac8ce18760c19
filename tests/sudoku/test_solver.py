import random

import numpy as np
import pytest

from puzzlelib import sudoku
from puzzlelib.sudoku import cover


def grid_of(line):
    digits = [int(symbol) for symbol in line[:81].replace(".", "0")]
    return [digits[start : start + 9] for start in range(0, 81, 9)]


def lines_of(path):
    return path.read_text().splitlines()


def shuffled(grid, rng):
    """The same puzzle in disguise: other digits, and rows and columns in another order."""
    rows, cols = (
        [3 * band + k for band in rng.sample(range(3), 3) for k in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    digits = [0, *rng.sample(range(1, 10), 9)]
    return [[digits[grid[row][col]] for col in cols] for row in rows]


@pytest.mark.parametrize("name", ["easy50", "top95", "hardest11", "forum_hardest_375"])
def test_solutions_agree_with_the_published_answers(data, name):
    puzzles = sudoku.read(data / f"sudoku/{name}.txt")
    answers = lines_of(data / f"sudoku/answers/{name}.solutions.txt")
    assert [sudoku.solve(puzzle) for puzzle in puzzles] == list(map(grid_of, answers))
    assert {sudoku.count_solutions(puzzle) for puzzle in puzzles[:100]} == {1}


@pytest.mark.parametrize("name", ["tdoku_solution_counts", "special"])
def test_counts_agree_with_the_published_ones(data, name):
    for line in lines_of(data / f"sudoku/{name}.txt"):
        count = line.split(":")[1]
        limit = 2 if count == "2+" else 1000
        assert sudoku.count_solutions(grid_of(line), limit) == int(count.rstrip("+"))


def test_no_disguise_of_the_impossible_puzzle_stalls_the_search(data, monkeypatch):
    monkeypatch.setattr(cover, "MAX_DEAD_ENDS", 600)
    puzzle, rng = grid_of(lines_of(data / "sudoku/special.txt")[0]), random.Random(1)
    for disguise in (shuffled(puzzle, rng) for _ in range(1000)):
        assert not sudoku.conflicts(disguise) and sudoku.solve(disguise) is None


@pytest.mark.parametrize("size", [4, 6, 9, 16])
def test_an_empty_grid_is_filled_and_left_as_it_was(size):
    grid = np.zeros((size, size), dtype=int)
    solution = sudoku.solve(grid)
    assert all(sorted(row) == list(range(1, size + 1)) for row in solution)
    assert not sudoku.conflicts(solution) and not grid.any() and type(solution[0][0]) is int


def test_there_are_288_grids_of_size_4():
    assert sudoku.count_solutions([[0] * 4] * 4, limit=1000) == 288
    assert sudoku.count_solutions([[0] * 4] * 4, limit=7) == 7


@pytest.mark.parametrize(("cell", "clash"), [((1, 2), True), ((2, 1), False), ((5, 0), True)])
def test_clashes_are_named_in_boxes_of_two_rows_by_three(cell, clash):
    grid = [[0] * 6 for _ in range(6)]
    grid[0][0] = grid[cell[0]][cell[1]] = 5
    assert sudoku.conflicts(grid) == ({(0, 0), cell} if clash else set())
    assert (sudoku.solve(grid) is None) == clash != sudoku.fits(grid, cell, 5)


def test_a_search_that_grows_too_large_stops_with_a_message(monkeypatch):
    puzzle = sudoku.generate("expert", seed=1)
    monkeypatch.setattr(cover, "MAX_DEAD_ENDS", 0)
    with pytest.raises(ValueError, match="The search stopped"):
        sudoku.count_solutions(puzzle)


@pytest.mark.parametrize(
    ("grid", "words"),
    [
        ([[0] * 5] * 5, "this grid is 5x5"),
        ([[0, 0, 0, 5]] * 4, r"Cell \(0, 3\) must be a whole number from 0 to 4"),
        ([["1", 0, 0, 0]] * 4, "not '1'"),
        ("." * 81, "sudoku.parse"),
    ],
)
def test_what_is_no_sudoku_is_refused(grid, words):
    with pytest.raises(ValueError, match=words):
        sudoku.solve(grid)
