import math
import random
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzlelib import paths
from puzzlelib.grids import all_cells, mask, neighbors


@st.composite
def trips(draw):
    rows, cols = draw(st.integers(1, 7)), draw(st.integers(1, 7))
    cells = st.sampled_from(all_cells(rows, cols))
    start, goal = draw(cells), draw(cells)
    return mask(draw(st.sets(cells)) - {start, goal}, rows, cols), start, goal


def allowed(walls, a, b):
    return not (walls[b[0]][b[1]] or walls[a[0]][b[1]] or walls[b[0]][a[1]])


def costs_by_relaxing(walls, start, diagonal):
    """A slow method that shares nothing with the library's."""
    costs, before = {start: 0}, None
    while costs != before:
        before = dict(costs)
        for a in before:
            for b in neighbors(a, len(walls), len(walls[0]), diagonal):
                if allowed(walls, a, b):
                    costs[b] = min(costs.get(b, math.inf), costs[a] + math.dist(a, b))
    return costs


def length(walls, path, start, goal, diagonal=False):
    assert (path[0], path[-1]) == (start, goal)
    for a, b in pairwise(path):
        assert b in neighbors(a, len(walls), len(walls[0]), diagonal) and allowed(walls, a, b)
    return sum(math.dist(a, b) for a, b in pairwise(path))


@given(trips())
def test_floods_agree_with_a_slow_method(trip):
    walls, start, goal = trip
    costs = costs_by_relaxing(walls, start, diagonal=False)
    assert paths.distances(walls, start) == costs
    assert paths.flood_fill(walls, start) == set(costs)
    assert paths.connected(*trip) == (goal in costs)


@given(trips(), st.booleans())
def test_a_shortest_path_is_a_walk_of_the_least_length(trip, diagonal):
    walls, start, goal = trip
    best = costs_by_relaxing(walls, start, diagonal).get(goal)
    path = paths.shortest_path(*trip, diagonal=diagonal)
    assert (path and length(walls, path, start, goal, diagonal)) == pytest.approx(best)


@given(trips(), st.sampled_from(["depth-first", "breadth-first", "A*"]))
def test_the_three_searches_find_a_path_when_there_is_one(trip, method):
    walls, start, goal = trip
    expanded, path = paths.search(*trip, method)
    best = paths.distances(walls, start).get(goal)
    assert len(set(expanded)) == len(expanded)
    assert (path is None) == (best is None)
    if path:
        assert length(walls, path, start, goal) == best or method == "depth-first"


@pytest.mark.parametrize(
    ("name", "scenarios", "every"),
    [
        ("maze-32-32-2.map", "maze-32-32-2-even-1.scen", 1),
        ("room-32-32-4.map", "room-32-32-4-even-1.scen", 1),
        ("random512-10-0.map", "random512-10-0.map.scen", 120),
    ],
)
def test_lengths_agree_with_moving_ai(data, name, scenarios, every):
    walls = paths.read_map(data / "maps" / name)
    lines = (data / "maps" / scenarios).read_text().splitlines()[1::every]
    assert len(lines) > 10
    for line in lines:
        *_, x, y, to_x, to_y, expected = line.split()
        ends = (int(y), int(x)), (int(to_y), int(to_x))
        path = paths.shortest_path(walls, *ends, diagonal=True)
        assert length(walls, path, *ends, True) == pytest.approx(float(expected), abs=0.001)


def test_a_million_cells_are_flooded():
    walls = [[False] * 1000 for _ in range(1000)]
    assert paths.connected(walls, (0, 0), (999, 999))
    assert len(paths.flood_fill(walls, (500, 500))) == 1_000_000


@pytest.mark.parametrize("kind", [bool, int, float])
def test_arrays_and_tuples_are_maps_too(kind):
    walls = np.array([[0, 300, 0], [0, 0, 0]], dtype=kind)
    for form in (walls, list(walls), tuple(map(tuple, walls.tolist()))):
        assert paths.shortest_path(form, (0, 0), (0, 2)) == [(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)]


@pytest.mark.parametrize(
    ("walls", "goal", "words"),
    [
        ([[0, 1]], (0, 1), r"The goal \(0, 1\) is a wall"),
        ([[0, 0]], (0, -1), "off the board"),
        ([[0, 0], [0]], (0, 1), "Row 1 has 1 cell"),
        (["..", ".#"], (0, 1), "holds text"),
        ({(0, 1)}, (0, 1), "cannot be of type set"),
        ([], (0, 1), "at least one row"),
    ],
)
def test_a_bad_request_names_its_cause(walls, goal, words):
    for function in (paths.connected, paths.shortest_path):
        with pytest.raises(ValueError, match=words):
            function(walls, (0, 0), goal)


@pytest.mark.parametrize("share", [0, 0.25, 0.4, 0.5])
def test_connected_agrees_with_the_flood_whether_or_not_its_shortcut_gives_up(share, monkeypatch):
    rng = random.Random(1)
    walls = [[rng.random() < share for _ in range(90)] for _ in range(70)]
    free = [(r, c) for r in range(70) for c in range(90) if not walls[r][c]]
    for free_steps in (0, 10**6):
        monkeypatch.setattr("puzzlelib.paths.bitrows.FREE_STEPS", free_steps)
        for start in rng.sample(free, 5):
            reached = paths.flood_fill(walls, start)
            for goal in [start, max(reached), *rng.sample(free, 5)]:
                assert paths.connected(walls, start, goal) == (goal in reached)
