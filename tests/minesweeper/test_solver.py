import json
import random
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib.grids import all_cells, neighbors
from puzzlelib.minesweeper import Game, best_moves, field, probabilities
from puzzlelib.minesweeper.hints import hint


def view_of(*rows):
    return [[None if symbol == "H" else int(symbol) for symbol in row] for row in rows]


def by_brute_force(view, mine_count):
    size = len(view), len(view[0])
    closed = [(row, col) for row, col in all_cells(*size) if view[row][col] is None]
    clues = [
        (set(neighbors(at, *size)), view[at[0]][at[1]]) for at in set(all_cells(*size)) - {*closed}
    ]
    fitting = [
        mines
        for mines in combinations(closed, mine_count)
        if all(len(cells.intersection(mines)) == number for cells, number in clues)
    ]
    return fitting and {c: sum(c in mines for mines in fitting) / len(fitting) for c in closed}


@st.composite
def positions(draw):
    rows, cols = draw(st.integers(1, 4)), draw(st.integers(2, 5))
    rng = draw(st.randoms(use_true_random=True))
    cells = all_cells(rows, cols)
    mines = set(rng.sample(cells, rng.randint(1, min(4, len(cells) - 1))))
    view = field.count_mines(rows, cols, mines)
    for row, col in cells:
        if (row, col) in mines or rng.random() < 0.6:
            view[row][col] = None
    return view, len(mines)


@given(positions())
def test_odds_and_moves_agree_with_brute_force(position):
    odds = by_brute_force(*position)
    assert probabilities(*position) == pytest.approx(odds, abs=1e-12)
    moves, safe = best_moves(*position), [cell for cell in odds if odds[cell] == 0]
    if safe or min(odds.values()) == 1:
        assert moves == safe
    else:
        assert len(moves) == 1 and odds[moves[0]] < 1


@given(positions(), st.integers(0, 3), st.integers(0, 1))
def test_a_tampered_view_is_refused_just_when_nothing_fits_it(position, number, col):
    view, mine_count = position
    view[0][col] = number
    if odds := by_brute_force(view, mine_count):
        assert probabilities(view, mine_count) == pytest.approx(odds)
    else:
        with pytest.raises(ValueError, match=r"impossible|number of mines"):
            probabilities(view, mine_count)


@pytest.mark.parametrize("name", ["oracle", "published"])
def test_odds_agree_with_other_solvers(data, name):
    lines = (data / f"minesweeper/probabilities_{name}.jsonl").read_text().splitlines()
    assert lines
    for case in map(json.loads, lines):
        odds = probabilities(view_of(*case["rows"]), case["mines"])
        assert len(odds) == "".join(case["rows"]).count("H")
        listed = {(row, col): chance for row, col, chance in case.get("cells", ())}
        for row, col in odds:
            expected = case["p"][row][col] if "p" in case else listed.get((row, col), case["other"])
            assert odds[row, col] == pytest.approx(expected, abs=case.get("tolerance", 1e-11))


@pytest.mark.parametrize(
    ("rows", "mine_count", "words"),
    [
        (["1H", "H4"], 1, r"the 4 at \(1, 1\) touches 2 closed cells"),
        (["0H1"], 1, r"the number at \(0, [02]\) contradicts"),
        (["1HH"], 0, "do not fit a total of 0 mines"),
        (["9HH"], 1, r"The cell \(0, 0\)"),
    ],
)
def test_an_impossible_view_names_the_number_at_fault(rows, mine_count, words):
    with pytest.raises(ValueError, match=words):
        probabilities(view_of(*rows), mine_count)


def test_a_position_too_large_to_count_stops_with_a_message():
    view = [[3 if row % 2 and col % 2 else None for col in range(41)] for row in range(41)]
    with pytest.raises(ValueError, match="too large to count"):
        probabilities(view, 500)


def follow_hints(game):
    """The game where only a guess is left, and the hints on the way. Each must be true."""
    hints = []
    while game.status == "playing":
        hints.append(found := hint(game.view(), game.mine_count, game.flags))
        if found.kind == "guess":
            assert min(probabilities(game.view(), game.mine_count).values()) > 0
            break
        assert (found.cell in game.mines) == (found.kind == "mine")
        assert set(found.proof) <= game.opened and str(found.cell) in found.sentence
        game = game.flag(found.cell) if found.kind == "mine" else game.open(found.cell)
    return game, hints


def test_hints_alone_clear_every_no_guess_board():
    sentences = ""
    for seed in range(25):
        first = random.Random(seed).choice(all_cells(8, 11))
        game = Game.new(8, 11, 19, seed, "no-guess").open(first)
        assert game.view()[first[0]][first[1]] == 0
        game, hints = follow_hints(game)
        assert game.status == "won"
        sentences += "".join(found.sentence for found in hints)
    for rule in ("needs no more mines", "has only", "shares with", "Every arrangement"):
        assert rule in sentences


def test_a_hint_takes_the_simplest_rule_and_admits_a_guess():
    assert hint(view_of("1H", "11"), 1).proof == ((0, 0),)
    assert len(hint(view_of("HHHHH", "11211"), 2).proof) == 2
    assert (
        "Only a guess is left" in follow_hints(Game.from_text("*.\n..").open((1, 1)))[1][0].sentence
    )


def test_a_wrong_flag_misleads_no_hint():
    assert hint(view_of("1H", "HH"), 1, flags={(0, 1)}).kind == "guess"


def test_a_board_too_dense_to_clear_is_refused_and_the_game_stays():
    game = Game.new(16, 30, 240, 1, "no-guess")
    with pytest.raises(ValueError, match="Try fewer mines"):
        game.open((8, 8))
    assert game.status == "ready"


def test_best_moves_wins_most_easy_games():
    wins = 0
    for seed in range(200):
        game = Game.new(9, 9, 10, seed).open((0, 0))
        while game.status == "playing":
            for cell in best_moves(game.view(), 10):
                game = game.open(cell)
        wins += game.status == "won"
    assert 174 <= wins <= 192  # about 91.6%; many more would mean that it sees the mines
