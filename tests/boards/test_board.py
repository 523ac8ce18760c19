"""What every board has in common."""

import json

import numpy as np
import pytest

from puzzlelib import boards
from puzzlelib.grids import AROUND, all_cells
from puzzlelib.seeds import generator
from tests.boards.controls import controls, picture, push, set_to, value_of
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
def test_trouble_is_shown_and_the_game_stays_as_it_was(make, name, move, body, words):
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


def test_the_clock_counts_only_the_time_in_play(monkeypatch):
    now = 0
    monkeypatch.setattr("time.monotonic", lambda: now)
    board = boards.MinesweeperBoard(1, 3, 1, lay_mines=lambda *_: {(0, 1)})
    readings = []
    for act in (
        lambda: board.click((0, 0)),
        lambda: board.click((0, 2)),  # It wins.
        board.undo,
        lambda: push(board, "New game"),
        board.undo,
        board.restart,
    ):
        now += 10
        act()
        readings.append(tuple(json.loads(board._view.scene)["clock"]))
    assert readings == [(0, True), (10, False), (10, True), (0, False), (20, True), (0, False)]


@pytest.mark.parametrize("make", [make for make, *_ in GAMES.values()], ids=GAMES)
def test_any_setting_either_holds_or_goes_back_and_no_play_is_lost(make):
    board = make()
    board.click((1, 1))
    board.press("1")
    played, before = board.state, controls(board)
    for label, control in before.items():
        menu = [choice for choice, _ in control["choices"]]
        for value in menu or ["-3", "7", "1.5", "", "10" * 9] * (control["kind"] == "number"):
            set_to(board, label, value)
            if "Undo brings back" in board.message:
                assert value_of(board, label) == value or not value
                board.undo()
            elif value_of(board, label) == value:  # It is an option, such as which search to show.
                set_to(board, label, control["value"])
            assert (board.state, controls(board)) == (played, before)


def test_a_stale_message_from_the_page_is_answered_and_changes_nothing():
    board, sent = boards.QueensBoard(4), []
    board._view.observe(sent.append, "scene")
    board._receive({"kind": "click", "cells": [[7, 7]]})
    board._receive({"kind": "control", "name": "complete"})
    assert len(sent) == 2 and not board.state.queens


@pytest.mark.parametrize(
    "around",
    [
        lambda r, c: [((r + i) % 4, (c + j) % 6) for i, j in AROUND],
        lambda r, c: [(y, x) for y, x in all_cells(4, 6) if abs((y - r) * (x - c)) == 2],
    ],
    ids=["joined edges", "knight"],
)
def test_lights_out_can_be_won_in_three_clicks_by_the_learners_rule(around):
    board = boards.LightsOutBoard(seed=1, neighbors=lambda cell, rows, cols: around(*cell))
    for cell in generator(1).sample(all_cells(4, 6), 3):
        board.click(cell)
    assert "You won in 3 moves" in board.message


def test_a_board_that_starts_dark_is_not_won():
    board = boards.LightsOutBoard(neighbors=lambda cell, rows, cols: [cell])
    assert "nothing to play" in board.message


KEYS = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight", "Enter", " ", *"zyhfpsgn12"]


@pytest.mark.parametrize("make", [make for make, *_ in GAMES.values()], ids=GAMES)
@pytest.mark.parametrize("seed", range(2))
def test_no_order_of_inputs_breaks_a_board(make, seed):
    board, rng = make(), generator(seed)
    for _ in range(60):
        label, control = rng.choice(list(controls(board).items()))
        cell = rng.choice([*list(picture(board).squares)[-3:], (0, 0)])
        act = rng.choice([board.click, board.right_click])
        choices = [choice for choice, _ in control["choices"]] or ["4"]
        act(cell)
        board.press(rng.choice(KEYS))
        set_to(board, label, rng.choice(choices))
        board.tick(0.3)
        assert tuple(json.loads(board._view.scene)["cursor"]) in picture(board).squares
        assert board.message and "index" not in board.message
