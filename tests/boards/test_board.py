"""What every board has in common."""

import json

import numpy as np
import pytest

from puzzlelib import boards
from puzzlelib.boards.history import History
from tests.boards.controls import push, set_to
from tests.tutor.learners import define

# Each board, the name of a function that it takes, and a move that calls that function.
GAMES = {
    "lights": (boards.LightsOutBoard, "neighbors", lambda board: board.click((1, 1))),
    "routes": (boards.RoutesBoard, "count_routes", lambda board: board.click((1, 1))),
    "queens": (boards.QueensBoard, "can_place", lambda board: board.click((1, 1))),
    "mines": (boards.MinesweeperBoard, "chain_open", lambda board: board.click((1, 1))),
    "arena": (boards.ArenaBoard, "flood_fill", lambda board: board.click((1, 1))),
    "paths": (boards.PathBoard, "shortest_path", lambda board: board.click((1, 1))),
    "sudoku": (
        lambda **own: boards.SudokuBoard([[0] * 4] * 4, **own),
        "fits",
        lambda b: b.press("1"),
    ),
}
every_game = pytest.mark.parametrize(("make", "name", "move"), GAMES.values(), ids=GAMES)


@every_game
def test_a_move_is_one_message_and_can_be_undone_redone_and_restarted(make, name, move):
    board, sent = make(), []
    board._view.observe(sent.append, "scene")
    first = board.state
    move(board)
    second = board.state
    assert len(sent) == 1 and first != second
    for action, state in [("Undo", first), ("Undo", first), ("Redo", second), ("Restart", first)]:
        push(board, action)
        assert board.state == state


@every_game
@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            "print('<so far>')\n    return 1 / 0",
            ["ZeroDivisionError", "line 3: return 1", "<so far>"],
        ),
        ("while True: pass", ["had not finished"]),
    ],
)
def test_trouble_is_shown_and_the_game_stays_as_it_was(make, name, move, body, words, monkeypatch):
    monkeypatch.setattr(boards.plugins.Plugin.run, "__defaults__", (0.1,))
    board = make(**{name: define(f"def theirs(*args):\n    {body}")})
    before = board.state
    move(board)
    assert board.state == before
    assert all(word in board.message for word in [f"Your {name}", *words])


@every_game
@pytest.mark.parametrize("body", ["raise NotImplementedError", "return helper()"])
def test_the_game_stands_in_for_an_unwritten_function(make, name, move, body):
    source = f"def helper():\n    raise NotImplementedError\ndef theirs(*args):\n    {body}"
    board = make(**{name: define(source)})
    before = board.state
    move(board)
    assert (
        board.state != before and "is not written yet, so the board uses its own" in board.message
    )


@every_game
@pytest.mark.parametrize("answer", ["text", 1.5, [1, 2], [(99, 99)], [(-1, 0)]])
def test_nonsense_is_shown(make, name, move, answer):
    board = make(**{name: lambda *args: answer})
    before = board.state
    move(board)
    whether = name in ("can_place", "fits")  # Any value is an answer to those.
    assert (board.state != before) if whether else (f"Your {name} returned" in board.message)


@every_game
def test_an_array_for_an_answer_is_shown(make, name, move):
    board = make(**{name: lambda *args: np.array([1, 2])})
    move(board)
    assert f"Your {name} returned array([1, 2]), but" in board.message


def test_a_count_too_long_to_print_is_shown_as_such():
    assert "too long" in boards.RoutesBoard(count_routes=lambda walls, cell: 10**5000).message


@every_game
def test_bad_calls_are_refused(make, name, move):
    with pytest.raises(ValueError, match="off the board"):
        make().click((-1, 0))
    with pytest.raises(ValueError, match="must be a function"):
        make(**{name: True})


@pytest.mark.parametrize(
    "make", [boards.LightsOutBoard, boards.ArenaBoard, boards.PathBoard, boards.SudokuBoard]
)
def test_a_typed_seed_deals_the_same_board(make):
    board = make(seed=1)
    set_to(board, "Seed", 2)
    assert board.state == make(seed=2).state != make(seed=1).state


def test_keys_move_the_cursor_within_the_board():
    board = boards.QueensBoard(4)
    for key in ["ArrowUp", *["ArrowRight"] * 5, "ArrowDown", "Enter", "Z", "y"]:
        board.press(key)
    assert board.state.queens == {(1, 3)}


def test_a_board_has_an_image_and_a_text_for_where_no_kernel_runs():
    board = boards.QueensBoard(4)
    board.click((0, 1))
    bundle = board._repr_mimebundle_()
    assert bundle["text/plain"].startswith(". Q . .\n") and bundle["image/png"].startswith("iVBOR")


def test_the_page_is_never_told_where_the_mines_are():
    def picture_after_a_click(seed):
        board = boards.MinesweeperBoard(seed=seed)
        board.click((4, 4))
        return board.state, json.loads(board._view.scene)["picture"]

    games = [picture_after_a_click(seed) for seed in range(20)]
    alike = [(game, picture) for game, picture in games if game.view()[4][4] == 1]
    assert alike[0][0].mines != alike[1][0].mines and alike[0][1] == alike[1][1]
    assert {kind[-1] for kind in alike[0][1]["kinds"]} == {"closed", "1, open"}


def test_the_clock_runs_from_the_first_move_to_the_end(monkeypatch):
    times = iter(range(1, 9))
    monkeypatch.setattr("time.monotonic", lambda: next(times))
    history = History("a")
    assert history.clock(over=False) == (0, False)
    history.push("b")
    assert [history.clock(over) for over in (False, True, True)] == [
        (1, True),
        (2, False),
        (2, False),
    ]
    history.restart()
    assert history.clock(over=False) == (0, False)
