"""The three boards that are played on a map of walls."""

import pytest

from puzzlelib.boards import ArenaBoard, PathBoard, SnakesBoard
from tests.boards.controls import having, push, run_frames, set_to, value_of
from tests.tutor.learners import define


def test_walls_are_mirrored_and_can_seal_a_pocket():
    board = ArenaBoard(walls=0)
    board.click((1, 2))
    assert board.state.inner_walls == {(1, 2), (2, 1)} and having(board, "pocket") == {(1, 1)}
    for cell in [(0, 0), (11, 1)]:
        board.click(cell)
    assert len(board.state.inner_walls) == 2
    set_to(board, "Mirror", "half-turn")
    board.click((1, 2))
    assert board.state.inner_walls == {(1, 2), (11, 10)}


def test_the_flood_is_the_learners_even_when_it_is_wrong():
    board = ArenaBoard(walls=0, flood_fill=lambda walls, start: {start, (0, 0)})
    assert having(board, "flood") == {(11, 1), (0, 0)} and "flood_fill differs" in board.message
    assert not having(board, "pocket")


def test_dragging_draws_walls_and_moves_the_ends():
    board = PathBoard(5, 8)
    push(board, "Clear walls")
    board.drag([(0, 3), (4, 3)])
    assert len(board.state.blocked) == 5 and "There is no path" in board.message
    board.drag([board.state.goal, (0, 1)])
    board.click(board.state.start)
    board.click((0, 0))
    assert "a path of 1 step." in board.message and "breadth-first" in board.message


@pytest.mark.parametrize(
    ("path", "words"),
    [
        (None, "but there is one"),
        ([(1, 0), (1, 2)], "no walk from S to G"),
        ([(1, 0), (0, 0), (0, 1), (0, 2), (1, 2)], "The shortest has 2"),
    ],
)
def test_a_wrong_path_is_drawn_and_called_wrong(path, words):
    board = PathBoard(2, 3, shortest_path=lambda *args: path)
    push(board, "Clear walls")
    assert having(board, "path") == set(path or ()) and words in board.message


@pytest.mark.parametrize("frames", [4, 64])
def test_the_snakes_speed_does_not_depend_on_the_frame_rate(frames):
    board = SnakesBoard("territory", "territory", seed=1)
    board.press(" ")
    for _ in range(2 * frames):
        board.tick(1 / frames)
    assert board.state.turn == 8
    board.press(" ")
    board.tick(1)
    board.press("n")
    assert board.state.turn == 9


def test_two_people_steer_with_their_own_keys_and_the_match_is_rewound():
    board = SnakesBoard("person", "person", seed=1)
    for key in ("w", "ArrowDown", "s"):  # The last would turn back into the neck.
        board.press(key)
    list(run_frames(board))
    assert [snake[1] for snake in board.state.snakes] == [(10, 1), (2, 12)]
    assert "A draw" in board.message
    board.restart()
    assert board.state.turn == 0


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("while True: pass", "had not finished"),
        ("pass", "returned None"),
    ],
)
def test_a_failing_bot_forfeits_with_the_reason(body, words):
    board = SnakesBoard("room", my_bot=define(f"def my_bot(view):\n    {body}"))
    push(board, "Step")
    assert "A wins! B forfeits" in board.message and words in board.message


def test_every_number_of_walls_is_told_the_same_limit():
    board = ArenaBoard(symmetry="half-turn", seed=1)
    for walls in (-1, 99, 101, 102, 5000):
        set_to(board, "Walls", walls)
        assert "100" in board.message and "97" not in board.message
        assert value_of(board, "Walls") == "20"
    set_to(board, "Walls", 100)
    assert len(board.state.inner_walls) == 100


def test_quick_turns_are_all_made_in_their_order():
    board = SnakesBoard(seed=1)
    for key in "wdwd":
        board.press(key)
    board.tick(1)
    assert board.state.snakes[0] == ((11, 1), (10, 1), (10, 2), (9, 2), (9, 3))


def test_another_opponent_is_another_game():
    board = SnakesBoard("room", "random", seed=1)
    push(board, "Step", "Step")
    set_to(board, "B", "territory")
    push(board, "Redo")
    assert board.state.turn == 0
    push(board, "Undo")
    assert (board.state.turn, value_of(board, "B")) == (2, "random")
