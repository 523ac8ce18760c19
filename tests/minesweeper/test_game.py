import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib.grids import all_cells, neighbors
from puzzlelib.minesweeper import Game, field

CORNERS = Game.from_text("*....\n.....\n....*")


def test_counts_agree_with_exercism(data):
    cases = json.loads((data / "minesweeper/exercism_annotate.json").read_text())["cases"]
    grids = [case["expected"] for case in cases if any(case["expected"])]
    assert len(grids) > 5
    for rows in grids:
        size = len(rows), len(rows[0])
        mines = {(row, col) for row, col in all_cells(*size) if rows[row][col] == "*"}
        counts = field.count_mines(*size, mines)
        assert ["".join({-1: "*", 0: " "}.get(k, str(k)) for k in row) for row in counts] == rows


@given(st.integers(1, 8), st.integers(1, 8), st.sampled_from(["safe", "opening"]), st.data())
def test_the_first_click_is_safe_and_repeatable(rows, cols, start, data):
    spared = 1 if start == "safe" else min(rows, 3) * min(cols, 3)
    count = data.draw(st.integers(0, rows * cols - spared))
    row, col = first = data.draw(st.sampled_from(all_cells(rows, cols)))
    ready = Game.new(rows, cols, count, 7, start)
    game = ready.open(first)
    assert (ready.status, ready.mines, len(game.mines)) == ("ready", frozenset(), count)
    assert game == ready.open(first) and first in game.opened
    assert start == "safe" or game.view()[row][col] == 0


def test_every_other_cell_can_hold_a_mine():
    games = [Game.new(3, 4, 2, seed).open((1, 1)) for seed in range(60)]
    assert set().union(*(game.mines for game in games)) == set(all_cells(3, 4)) - {(1, 1)}


def test_a_win_can_come_on_the_first_click_of_a_large_board():
    assert Game.new(200, 200, 0).open((0, 0)).status == "won"
    assert Game.new(2, 2, 3).open((0, 0)).status == "won"


def test_the_chain_goes_around_flags():
    game = CORNERS.flag((0, 3)).open((2, 0))
    assert game.view() == [[None, 1, 0, None, None], [1, 1, 0, 1, None], [0, 0, 0, 1, None]]
    assert game.open((0, 3)) == game.open((2, 0)) == game


def test_flags_toggle_on_closed_cells_of_a_game_that_has_begun():
    assert not Game.new(3, 3, 1).flag((0, 0)).flags
    assert CORNERS.flag((0, 0)).flag((0, 0)) == CORNERS
    assert not CORNERS.open((1, 1)).flag((1, 1)).flags
    assert CORNERS.flag((0, 0)).flag((0, 1)).flag((0, 2)).flags == {(0, 0), (0, 1)}


def test_a_chord_trusts_the_flags():
    game = CORNERS.open((1, 1))
    assert game.chord((1, 1)) == game
    assert game.flag((0, 0)).chord((1, 1)).opened >= set(neighbors((1, 1), 3, 5)) - {(0, 0)}
    lost = game.flag((0, 1)).chord((1, 1))
    assert (lost.status, lost.exploded) == ("lost", {(0, 0)})
    assert lost.open((2, 4)) == lost.flag((2, 4)) == lost


@pytest.mark.parametrize(
    ("args", "words"),
    [
        ((3, 3, 9), "from 0 to 8"),
        ((3, 4, 4, 1, "opening"), "from 0 to 3"),
        ((0, 3, 1), "rows must be"),
        ((3, 10**9, 1), "cols must be"),
        ((3, 3, 1, "x"), "seed must be"),
        ((3, 3, 1, 1, "lucky"), "start must be one of"),
    ],
)
def test_an_impossible_game_is_refused(args, words):
    with pytest.raises(ValueError, match=words):
        Game.new(*args)
