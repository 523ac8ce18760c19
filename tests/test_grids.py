import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import arena, grids, lightsout, minesweeper, routes, sudoku

sides = st.integers(1, 7)


@given(sides, sides, st.booleans(), st.data())
def test_neighbors_are_the_cells_one_step_away(rows, cols, diagonal, data):
    cells = grids.all_cells(rows, cols)
    row, col = data.draw(st.sampled_from(cells))
    measure = max if diagonal else sum
    expected = [(r, c) for r, c in cells if measure([abs(r - row), abs(c - col)]) == 1]
    assert grids.neighbors((row, col), rows, cols, diagonal) == expected


@pytest.mark.parametrize("cell", [(-1, 0), (0, -1), (2, 0), (0, 3)])
def test_a_cell_off_the_board_is_refused(cell):
    with pytest.raises(ValueError, match="rows run from 0 to 1 and columns from 0 to 2"):
        grids.neighbors(cell, 2, 3)


@pytest.mark.parametrize("cell", [3, (1,), (0.5, 1), "ab", None])
def test_what_is_no_cell_is_refused(cell):
    with pytest.raises(ValueError, match="two whole numbers"):
        grids.neighbors(cell, 2, 3)


def test_numpy_numbers_come_back_plain():
    assert repr(grids.neighbors(np.array([0, 0]), 1, 2)) == "[(0, 1)]"


@given(
    sides.flatmap(lambda n: st.lists(st.lists(st.booleans(), min_size=n, max_size=n), min_size=1))
)
def test_text_and_grid_invert_each_other(grid):
    meanings = {"#": True, ".": False}
    assert grids.from_text(grids.to_text(grid, meanings), meanings) == grid


@pytest.mark.parametrize(
    ("text", "words"),
    [("..\n\n.", "Line 3 has 1 cell"), (".?", "Line 1 holds '.'"), (" ", "no rows")],
)
def test_bad_text_names_its_line(text, words):
    with pytest.raises(ValueError, match=words):
        grids.from_text(text, {".": False})


@given(st.integers(3, 8), st.integers(3, 8), st.integers(1, 9), st.integers())
def test_lights_out_begins_unsolved_and_a_second_press_undoes_the_first(rows, cols, presses, seed):
    game = lightsout.Game.new(rows, cols, presses, seed)
    assert not game.won
    assert len(game.press((1, 1)).lit ^ game.lit) == 9
    assert game.press((0, 2)).press((0, 2)) == game


def test_routes_go_around_blocked_cells():
    town = routes.Town(3, 4)
    assert routes.count_routes(town.walls(), (2, 3)) == 10
    assert routes.count_routes(town.toggle((1, 1)).walls(), (2, 3)) == 4
    assert routes.count_routes(town.toggle((0, 1)).walls(), (0, 3)) == 0


@pytest.mark.parametrize("seed", [None, 5])
def test_nothing_touches_the_global_generator(seed):
    before = random.getstate()
    arena.generate(seed=seed)
    sudoku.generate("easy", seed=seed)
    minesweeper.Game.new(9, 9, 10, seed, "no-guess").open((0, 0))
    arena.play(arena.LADDER["random"], arena.LADDER["room"], arena.Match.new(seed=seed))
    assert random.getstate() == before


def test_a_space_that_has_a_meaning_is_a_cell():
    meanings, grid = {"#": 1, " ": 0}, [[1, 0, 1, 1], [0, 0, 0, 0], [1, 1, 0, 1]]
    assert grids.from_text("\n# ##\n    \n## #\n  ", meanings) == grid
    assert grids.from_text(grids.to_text(grid, meanings), meanings) == grid
    with pytest.raises(ValueError, match="Line 2 has 3 cells"):
        grids.from_text("# ##\n###", meanings)
