import pytest

from puzzlelib.boards import MinesweeperBoard
from puzzlelib.minesweeper import probabilities
from tests.boards.controls import having, push, run_frames, set_to


def board_with(rows, cols, *mines, **options):
    return MinesweeperBoard(rows, cols, len(mines), lay_mines=lambda *args: set(mines), **options)


def test_a_loss_shows_the_fatal_mine_the_wrong_flags_and_the_rest():
    board = board_with(3, 5, (0, 0), (0, 2), (0, 4))
    board.click((2, 2))
    board.right_click((0, 1))
    set_to(board, "Flag mode", True)
    board.click((0, 4))
    set_to(board, "Flag mode", False)
    board.click((0, 0))
    marked = [having(board, role) for role in ("exploded", "wrong flag", "mine")]
    assert marked == [{(0, 0)}, {(0, 1)}, {(0, 0), (0, 2)}]
    assert "There was a safe move: (0, 1)" in board.message


def test_a_loss_by_a_forced_guess_says_so():
    board = board_with(2, 2, (0, 0))
    board.click((1, 1))
    board.click((0, 0))
    assert "No safe move existed" in board.message


def test_a_click_on_a_number_chords():
    board = board_with(2, 2, (0, 0))
    board.click((1, 1))
    board.right_click((0, 0))
    board.click((1, 1))
    assert "You won in 3 moves" in board.message


def test_the_learners_bugs_show_in_play():
    board = MinesweeperBoard(chain_open=lambda counts, cell, *_: {cell}, start="opening")
    board.click((4, 4))
    assert having(board, "open") == {(4, 4)}
    board = MinesweeperBoard(lay_mines=lambda rows, cols, count, first, rng: {first})
    board.click((4, 4))
    assert "You lost" in board.message and "laid 1 mine, not 10" in board.message


def test_autoplay_stops_where_a_guess_is_needed():
    endings = set()
    for seed in range(6):
        board = MinesweeperBoard(9, 9, 14, seed, "opening")
        push(board, "Autoplay")
        list(run_frames(board))
        endings.add(board.state.status)
        if board.state.status == "playing":
            assert "only a guess is left" in board.message
            assert min(probabilities(board.state.view(), 14).values()) > 0
    assert endings == {"playing", "won"}


def test_the_odds_are_written_on_the_closed_cells():
    board = board_with(2, 2, (0, 0), odds=True)
    board.click((1, 1))
    assert [square.note for square in board._shown.picture.squares.values()] == [*["33%"] * 3, ""]


def test_settings_that_cannot_be_met_leave_the_game_as_it_was():
    board = MinesweeperBoard(level="hard", seed=1)
    assert (board.state.rows, board.state.cols, board.state.mine_count) == (16, 30, 99)
    set_to(board, "Level", "custom")
    before = board.state
    set_to(board, "Mines", 480)
    assert board.state == before and "from 0 to 479" in board.message
    set_to(board, "Mines", 300)
    set_to(board, "No guessing", True)
    board.click((8, 8))
    assert board.state.status == "ready" and "Try fewer mines" in board.message
    with pytest.raises(ValueError, match="at most 100 rows"):
        MinesweeperBoard(101, 5, 1)
