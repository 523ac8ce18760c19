import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import arena, paths
from puzzlelib.grids import all_cells, true_cells


def assert_fair(walls, count, symmetry):
    rows, cols = len(walls), len(walls[0])
    border = {(r, c) for r, c in all_cells(rows, cols) if r in (0, rows - 1) or c in (0, cols - 1)}
    assert true_cells(walls) >= border and len(true_cells(walls) - border) == count
    turned = [row[::-1] for row in walls[::-1]]
    assert walls == (
        list(map(list, zip(*walls, strict=True))) if symmetry == "diagonal" else turned
    )
    assert paths.connected(walls, (rows - 2, 1), (1, cols - 2))


@pytest.mark.parametrize("count", range(101))
def test_the_usual_arena_takes_every_number_of_walls_that_leaves_a_way(count):
    assert_fair(arena.generate(walls=count, seed=count), count, "diagonal")


@given(st.integers(4, 12), st.integers(4, 12), st.floats(0, 1), st.integers())
def test_a_half_turn_arena_is_fair_or_is_refused_with_a_reason(rows, cols, share, seed):
    count = int(share * (rows - 2) * (cols - 2))
    try:
        walls = arena.generate(rows, cols, count, "half-turn", seed)
    except ValueError as error:
        assert count % 2 or count > (rows - 2) * (cols - 2) - (rows + cols), error
    else:
        assert_fair(walls, count, "half-turn")


def test_a_seed_repeats_its_map():
    assert arena.generate(seed=1) == arena.generate(seed=1) != arena.generate(seed=2)
    assert_fair(arena.generate(), 20, "diagonal")


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"walls": 101}, "There is room for 100"),
        ({"walls": -1}, "number of walls"),
        ({"cols": 14}, "Only a square"),
        ({"cols": 14, "walls": 3, "symmetry": "half-turn"}, "must be even"),
        ({"rows": 10**6}, "from 4 to 200"),
        ({"symmetry": "mirror"}, "'diagonal', 'half-turn'"),
    ],
)
def test_an_impossible_request_gets_a_message(options, words):
    with pytest.raises(ValueError, match=words):
        arena.generate(**options)
