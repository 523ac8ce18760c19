"""Depth-first, breadth-first and A*: one search with three frontiers.

The frontier holds the steps that the search has found but not yet taken. The three searches differ
only in which of those steps the frontier hands back next.
"""

from collections import deque
from collections.abc import Callable
from heapq import heappop, heappush
from typing import NamedTuple, TypeVar

from puzzlelib.grids import AnyGrid, Cell, check_choice, manhattan, neighbors
from puzzlelib.paths.flat import FlatMap
from puzzlelib.wording import later

Place = TypeVar("Place")


class Step(NamedTuple):
    """A way to enter `cell` from `parent`."""

    cell: Cell
    parent: Cell
    walked: int  # Steps from the start.
    left: int  # Steps to the goal, if there were no walls.


class Stack(list[Step]):
    """Hands back the newest step."""

    def add(self, step: Step) -> None:
        self.append(step)

    def take(self) -> Step:
        return self.pop()


class Queue(deque[Step]):
    """Hands back the oldest step."""

    def add(self, step: Step) -> None:
        self.append(step)

    def take(self) -> Step:
        return self.popleft()


class Heap(list[tuple[int, int, Step]]):
    """Hands back the step that promises the shortest path; of equals, the nearest to the goal."""

    def add(self, step: Step) -> None:
        heappush(self, (step.walked + step.left, step.left, step))

    def take(self) -> Step:
        return heappop(self)[-1]


FRONTIERS: dict[str, Callable[[], Stack | Queue | Heap]] = {
    "depth-first": Stack,
    "breadth-first": Queue,
    "A*": Heap,
}


class Search(NamedTuple):
    """What a search did: the cells that it expanded, in order, and the path that it found."""

    expanded: list[Cell]
    path: list[Cell] | None


def search(walls: AnyGrid, start: Cell, goal: Cell, method: str) -> Search:
    """Search in four directions, by the method "depth-first", "breadth-first" or "A*".

    Each finds a path if there is one. The last two find a shortest one.
    """
    start, goal = _check_ends(walls, start, goal)
    frontier = FRONTIERS[check_choice(method, "method", FRONTIERS)]()
    frontier.add(Step(start, start, 0, manhattan(start, goal)))
    parents: dict[Cell, Cell] = {}
    while frontier:
        cell, parent, walked, _ = frontier.take()
        if cell in parents:
            continue
        parents[cell] = parent
        if cell == goal:
            return Search(list(parents), walk_back(parents, goal))
        for side in _free_sides(walls, cell):
            if side not in parents:
                frontier.add(Step(side, cell, walked + 1, manhattan(side, goal)))
    return Search(list(parents), None)


def walk_back(parents: dict[Place, Place], goal: Place) -> list[Place]:
    """The path to `goal` from the start, which is the one place that is its own parent."""
    path = [goal]
    while parents[path[-1]] != path[-1]:
        path.append(parents[path[-1]])
    return path[::-1]


def _free_sides(walls: AnyGrid, cell: Cell) -> list[Cell]:
    sides = neighbors(cell, len(walls), len(walls[0]), diagonal=False)
    return [(row, col) for row, col in sides if not walls[row][col]]


def _check_ends(walls: AnyGrid, start: Cell, goal: Cell) -> tuple[Cell, Cell]:
    """Both ends as plain cells. Refuses just what the fast searches refuse."""
    flat = FlatMap(walls)
    return flat.cell(flat.index(start, later("The start"))), flat.cell(
        flat.index(goal, later("The goal"))
    )
