from itertools import pairwise

from puzzlelib import nqueens
from puzzlelib.boards import QueensBoard
from puzzlelib.tutor.catalog import EXERCISES
from tests.boards.controls import having, push, run_frames, set_to
from tests.tutor.learners import define


def test_an_attacked_square_is_refused_and_a_queen_can_be_taken_back():
    board = QueensBoard(4)
    board.click((0, 0))
    assert "No solution can follow" in board.message
    board.click((2, 2))
    assert (having(board, "attacker"), having(board, "refused")) == ({(0, 0)}, {(2, 2)})
    push(board, "Hint")
    assert "Take back the queen on (0, 0)" in board.message
    board.click((0, 0))
    assert not board.state.queens


def test_hints_lead_to_a_win():
    board = QueensBoard(12)
    for _ in range(12):
        push(board, "Hint")
        board.click(*having(board, "hint"))
    assert "You won" in board.message


def test_a_wrong_referee_is_obeyed_but_wins_nothing():
    board = QueensBoard(
        4, can_place=lambda queens, cell: all(r != cell[0] for r, _ in queens - {cell})
    )
    set_to(board, "Shade attacked", True)
    board.click((0, 0))
    assert having(board, "attacked") == {(0, 1), (0, 2), (0, 3)}
    for k in range(1, 4):
        board.click((k, k))
    assert len(board.state.queens) == 4 and "attack each other" in board.message


def test_shading_follows_every_way_back():
    for back in ("Undo", "Restart"):
        board = QueensBoard(4, can_place=lambda queens, cell: cell != (3, 3))
        board.click((0, 0))
        set_to(board, "Shade attacked", True)
        push(board, back)
        assert having(board, "attacked") == {(3, 3)}


def test_the_learners_search_is_played_back_with_its_retreats():
    board = QueensBoard(6, complete_queens=define(EXERCISES["complete_queens"].solution_source()))
    push(board, "Complete")
    counts = [len(having(board, "queen")) for _ in run_frames(board)]
    assert any(after < before for before, after in pairwise(counts))
    assert counts[-1] == 6 and "You won" in board.message
    push(board, "Restart")
    board.click((0, 0))
    push(board, "Complete")
    list(run_frames(board))
    assert "found no solution" in board.message


def test_solutions_are_browsed_and_saved_beside_earlier_files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    board = QueensBoard(4, all_queens=nqueens.solutions)
    push(board, "Previous solution")
    assert board.state.won and "Solution 2 of 2" in board.message
    push(board, "Save solutions", "Save solutions")
    assert sorted(path.name for path in tmp_path.iterdir()) == ["queens-4-2.txt", "queens-4.txt"]
