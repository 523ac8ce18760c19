import csv
from unittest.mock import patch

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import nqueens
from puzzlelib.nqueens import restarts
from puzzlelib.nqueens.game import clashes


def is_solution(queens, n):
    lines = [{row for row, _ in queens}, {col for _, col in queens}]
    diagonals = [{row + col for row, col in queens}, {row - col for row, col in queens}]
    return lines == [set(range(n))] * 2 and all(len(found) == n for found in [queens, *diagonals])


def test_counts_agree_with_the_published_ones(data):
    with (data / "queens/counts.csv").open() as file:
        rows = [[int(field) for field in row] for row in list(csv.reader(file))[1:]]
    for n, total, fundamental in rows[:12]:
        assert nqueens.count(n) == total
        if n <= 10:
            assert len(list(nqueens.solutions(n))) == total
            assert len(nqueens.fundamental(n)) == fundamental


def test_can_place_gives_the_published_search_tree(data):
    with (data / "queens/backtrack_profiles.csv").open() as file:
        rows = list(csv.DictReader(file))[:8]
    for n, row in enumerate(rows, start=1):
        levels = [[[]]]
        for col in range(n):
            longer = [[*board, (row, col)] for board in levels[-1] for row in range(n)]
            levels.append([board for board in longer if nqueens.can_place(board, board[-1])])
        assert " ".join(str(len(level)) for level in levels) == row["nodes_per_level"]


def test_eight_queens_have_92_different_solutions():
    found = list(nqueens.solutions(8))
    assert len(set(map(frozenset, found))) == len(found) == nqueens.count(8) == 92
    assert all(is_solution(queens, 8) for queens in found)
    assert len(nqueens.fundamental(8)) == 12


@given(st.sets(st.tuples(st.integers(0, 6), st.integers(0, 6)), max_size=3))
def test_placed_queens_filter_the_solutions(placed):
    expected = [queens for queens in nqueens.solutions(7) if placed <= set(queens)]
    assert sorted(nqueens.solutions(7, placed)) == sorted(expected)
    assert nqueens.solve(7, placed) in (expected or [None])


def test_the_largest_board_is_solved():
    assert is_solution(nqueens.solve(32), 32)


@pytest.mark.parametrize("n", [0, -1, 33, 4.0, "8", True])
def test_a_bad_size_is_refused_at_the_call(n):
    for function in (nqueens.solutions, nqueens.solve, nqueens.count, nqueens.fundamental):
        with pytest.raises(ValueError, match="n must be a whole number from 1"):
            function(n)


def test_saving_writes_a_line_for_each_solution_and_overwrites_nothing(tmp_path):
    path = tmp_path / "queens.txt"
    nqueens.save(nqueens.solutions(4), path)
    with pytest.raises(FileExistsError):
        nqueens.save([], path)
    assert path.read_text() == "1 3 0 2\n2 0 3 1\n"


@given(
    st.integers(1, 9).flatmap(
        lambda n: st.tuples(
            st.just(n), st.sets(st.tuples(*[st.integers(0, n - 1)] * 2), max_size=3)
        )
    )
)
def test_the_search_that_starts_over_finds_a_solution_just_when_there_is_one(board):
    n, placed = board
    if not clashes(placed):
        with patch.object(restarts, "FIRST_PATIENCE", 1):
            found = restarts.complete(n, list(placed))
        assert (found and sorted(found)) in (
            list(map(sorted, nqueens.solutions(n, placed))) or [None]
        )


def test_solve_turns_to_that_search_and_gives_the_queens_by_column(monkeypatch):
    monkeypatch.setattr("puzzlelib.nqueens.solver.PATIENCE", 0)
    queens = nqueens.solve(32, iter([(3, 5)]))
    assert is_solution(queens, 32) and queens[5] == (3, 5)
    assert nqueens.solve(6, [(0, 0)]) is None
