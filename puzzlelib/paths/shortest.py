"""Shortest paths by A*, made fast. `frontiers.py` has the same search written plainly.

A* always expands the cell with the lowest estimate: the cost so far, plus the cost of the rest if
there were no walls. In four directions, a step toward the goal leaves that estimate as it is, and
any other step adds exactly 2. So two stacks, `now` and `later`, can stand in for the heap. A stack
also hands back the newest cell first, which settles ties in favor of pressing on.

Diagonal steps do need a heap. Their costs are whole numbers, so that rounding never splits a tie.
"""

from heapq import heappop, heappush

from puzzlelib.grids import AROUND, AnyGrid, Cell
from puzzlelib.paths.flat import SEEN, WALL, FlatMap
from puzzlelib.paths.frontiers import walk_back
from puzzlelib.wording import later

# This ratio is so near the square root of 2 that it ranks any two paths on any allowed map rightly.
STRAIGHT, DIAGONAL = 93_222_358, 131_836_323

Parents = dict[int, int]


def shortest_path(
    walls: AnyGrid, start: Cell, goal: Cell, diagonal: bool = False
) -> list[Cell] | None:
    """A shortest path between two free cells, with both ends included, or None if there is none.

    With `diagonal=True` it may also step diagonally, at a cost of the square root of 2, where
    both cells beside that step are free.
    """
    flat = FlatMap(walls)
    source, target = flat.index(start, later("The start")), flat.index(goal, later("The goal"))
    explore = _eight_directions if diagonal else _four_directions
    parents = explore(flat, source, target)
    if target not in parents:
        return None
    return [flat.cell(index) for index in walk_back(parents, target)]


def _four_directions(flat: FlatMap, start: int, goal: int) -> Parents:
    """Where each expanded cell was reached from, by A* on two stacks."""
    marks, width = flat.marks, flat.width
    goal_row, goal_col = divmod(goal, width)
    parents: Parents = {}
    now = [(start, start)]
    later: list[tuple[int, int]] = []
    while now or later:
        if not now:
            now, later = later, now
        index, parent = now.pop()
        if marks[index]:
            continue
        marks[index] = SEEN
        parents[index] = parent
        if index == goal:
            break
        row, col = divmod(index, width)
        if not marks[index - width]:
            (now if row > goal_row else later).append((index - width, index))
        if not marks[index + width]:
            (now if row < goal_row else later).append((index + width, index))
        if not marks[index - 1]:
            (now if col > goal_col else later).append((index - 1, index))
        if not marks[index + 1]:
            (now if col < goal_col else later).append((index + 1, index))
    return parents


def _eight_directions(flat: FlatMap, start: int, goal: int) -> Parents:
    """Where each cell was reached from, by A* on a heap. The deeper cell wins a tie."""
    marks, width = flat.marks, flat.width
    moves = [
        (down * width, right, DIAGONAL if down and right else STRAIGHT) for down, right in AROUND
    ]
    parents, costs = {start: start}, {start: 0}
    heap = [(0, 0, start)]
    while heap:
        _, _, index = heappop(heap)
        if index == goal:
            break
        if marks[index]:
            continue
        marks[index] = SEEN
        for down, right, price in moves:
            side = index + down + right
            if marks[side] or marks[index + down] == WALL or marks[index + right] == WALL:
                continue
            cost = costs[index] + price
            if side not in costs or cost < costs[side]:
                parents[side], costs[side] = index, cost
                heappush(heap, (cost + _cost_without_walls(side, goal, width), -cost, side))
    return parents


def _cost_without_walls(index: int, goal: int, width: int) -> int:
    rows, cols = abs(index // width - goal // width), abs(index % width - goal % width)
    return DIAGONAL * min(rows, cols) + STRAIGHT * abs(rows - cols)
