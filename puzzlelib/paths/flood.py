"""Flood fill: where can one walk from here, in four directions, and in how many steps?"""

from collections.abc import Iterator

from puzzlelib.grids import AnyGrid, Cell
from puzzlelib.paths import bitrows
from puzzlelib.paths.flat import SEEN, FlatMap
from puzzlelib.wording import later


def flood_fill(walls: AnyGrid, start: Cell) -> set[Cell]:
    """Every cell that can be reached from the free cell `start`, which is one of them."""
    flat = FlatMap(walls)
    waves = _waves(flat, flat.index(start, later("The start")))
    return {flat.cell(index) for wave in waves for index in wave}


def distances(walls: AnyGrid, start: Cell) -> dict[Cell, int]:
    """The fewest steps from the free cell `start` to each cell that it reaches, nearest first."""
    flat = FlatMap(walls)
    waves = _waves(flat, flat.index(start, later("The start")))
    return {flat.cell(index): steps for steps, wave in enumerate(waves) for index in wave}


def connected(walls: AnyGrid, start: Cell, goal: Cell) -> bool:
    """Whether one can walk from `start` to `goal`. Both must be free cells."""
    flat = FlatMap(walls)
    source, target = flat.index(start, later("The start")), flat.index(goal, later("The goal"))
    if (found := bitrows.reaches(flat, source, target)) is not None:
        return found
    return any(flat.marks[target] == SEEN for _ in _waves(flat, source))


def _waves(flat: FlatMap, start: int) -> Iterator[list[int]]:
    """Mark the map outward from `start`, and yield the cells that each further step reaches."""
    marks, width = flat.marks, flat.width
    marks[start] = SEEN
    wave = [start]
    while wave:
        yield wave
        next_wave = []
        for index in wave:
            for side in (index - width, index - 1, index + 1, index + width):
                if not marks[side]:
                    marks[side] = SEEN
                    next_wave.append(side)
        wave = next_wave
