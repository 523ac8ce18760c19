"""Flood fill against the textbook one, and shortest paths against two libraries' A*."""

import random
from collections import deque

import networkx
from pathfinding.core.grid import Grid
from pathfinding.finder.a_star import AStarFinder

from puzzlelib import paths
from puzzlelib.paths.flat import FlatMap
from puzzlelib.paths.flood import _waves
from tests.benchmarks.timing import seconds, speedup


def measure():
    yield flood_row("open", 0)
    yield flood_row("25% walls", 0.25)
    yield maze_row()
    walls = random_map(512, 0.25)
    reached = sorted(paths.flood_fill(walls, (0, 0)))
    rng = random.Random(2)
    trips = {
        "corner to corner": [((0, 0), (511, 511))],
        "20 random trips": [rng.sample(reached, 2) for _ in range(20)],
    }
    for peer, prepare in {"networkx": networkx_timer, "pathfinding": pathfinding_timer}.items():
        time_peer = prepare(walls)
        for name, ends in trips.items():
            ours = theirs = 0
            for start, goal in ends:
                time, length = time_ours(walls, start, goal)
                peer_time, peer_length = time_peer(start, goal)
                assert length == peer_length
                ours, theirs = ours + time, theirs + peer_time
            what = f"`shortest_path`, 512x512, 25% walls, {name}, against {peer}'s A*"
            yield speedup(what, ours, theirs, 2)


def random_map(side, share):
    """A map with clear corners, so that neither end is walled in."""
    rng = random.Random(1)
    walls = [[rng.random() < share for _ in range(side)] for _ in range(side)]
    for row in range(4):
        walls[row][:4] = walls[-1 - row][-4:] = [False] * 4
    return walls


def flood_row(name, share):
    job = random_map(1000, share), (0, 0), (999, 999)
    assert paths.connected(*job) and textbook_connected(*job)
    ours, theirs = seconds(lambda: paths.connected(*job)), seconds(lambda: textbook_connected(*job))
    return speedup(f"`connected`, 1000x1000, {name}, against a deque and a set", ours, theirs, 20)


def maze_row():
    """Against the search by waves, which is all that `connected` has to fall back on."""
    walls, rng, stack = [[True] * 1001 for _ in range(1001)], random.Random(1), [(1, 1)]
    while stack:
        row, col = stack[-1]
        walls[row][col] = False
        ahead = [(row - 2, col), (row + 2, col), (row, col - 2), (row, col + 2)]
        if ahead := [(r, c) for r, c in ahead if 0 < r < 1000 and 0 < c < 1000 and walls[r][c]]:
            stack.append(step := rng.choice(ahead))
            walls[(row + step[0]) // 2][(col + step[1]) // 2] = False
        else:
            stack.pop()

    def by_waves():
        flat = FlatMap(walls)
        target = flat.index((999, 999), "")
        return any(flat.marks[target] for _ in _waves(flat, flat.index((1, 1), "")))

    ours, theirs = seconds(lambda: paths.connected(walls, (1, 1), (999, 999))), seconds(by_waves)
    return speedup(
        "`connected`, a 1001x1001 maze, against the waves of `flood_fill`", ours, theirs, 1
    )


def textbook_connected(walls, start, goal):
    rows, cols = len(walls), len(walls[0])
    seen, queue = {start}, deque([start])
    while queue:
        row, col = cell = queue.popleft()
        if cell == goal:
            return True
        for side in ((row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)):
            r, c = side
            if 0 <= r < rows and 0 <= c < cols and not walls[r][c] and side not in seen:
                seen.add(side)
                queue.append(side)
    return False


def timed(find):
    """The time that `find` takes, and the length of the path that it returns."""
    found = []
    return seconds(lambda: found.append(find())), len(found[0])


def time_ours(walls, start, goal):
    return timed(lambda: paths.shortest_path(walls, start, goal))


def networkx_timer(walls):
    graph = networkx.grid_2d_graph(len(walls), len(walls[0]))
    graph.remove_nodes_from([(row, col) for row, col in graph if walls[row][col]])

    def manhattan(a, b):
        return abs(a[0] - b[0]) + abs(a[1] - b[1])

    return lambda start, goal: timed(lambda: networkx.astar_path(graph, start, goal, manhattan))


def pathfinding_timer(walls):
    grid = Grid(matrix=[[int(not wall) for wall in row] for row in walls])

    def time_peer(start, goal):
        ends = grid.node(*start[::-1]), grid.node(*goal[::-1])
        found, times = [], []
        for _ in range(3):
            # Left dirty, the grid would be wiped within the search, and so on the clock.
            grid.cleanup()
            grid.dirty = False
            times.append(seconds(lambda: found.append(AStarFinder().find_path(*ends, grid)), 1))
        return min(times), len(found[0][0])

    return time_peer
