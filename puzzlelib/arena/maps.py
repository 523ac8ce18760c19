"""Bordered maps with mirrored walls, on which the two starts are connected."""

import random
from dataclasses import dataclass, replace

from puzzlelib import grids, paths, seeds
from puzzlelib.grids import Cell, check_choice, check_number
from puzzlelib.wording import later, say

SYMMETRIES = ("diagonal", "half-turn")
MIN_SIDE, MAX_SIDE = 4, 200
RANDOM_TRIES = 10


@dataclass(frozen=True)
class Arena:
    """A map: its size with the border, its symmetry, and the walls inside the border."""

    rows: int
    cols: int
    symmetry: str
    inner_walls: frozenset[Cell] = frozenset()

    @property
    def starts(self) -> tuple[Cell, Cell]:
        """Where the players begin: bottom left and top right."""
        return (self.rows - 2, 1), (1, self.cols - 2)

    def inside(self) -> list[Cell]:
        """The cells within the border."""
        return [(row, col) for row in range(1, self.rows - 1) for col in range(1, self.cols - 1)]

    def mirror(self, cell: Cell) -> Cell:
        """The cell that is to the other player what `cell` is to this one."""
        row, col = cell
        if self.symmetry == "diagonal":
            return col, row
        return self.rows - 1 - row, self.cols - 1 - col

    def toggle(self, cell: Cell) -> "Arena":
        """The arena with a wall built or removed at `cell` and at its mirror."""
        return replace(self, inner_walls=self.inner_walls ^ {cell, self.mirror(cell)})

    def walls(self) -> list[list[bool]]:
        """The map as a grid, true where blocked."""
        free = set(self.inside()) - self.inner_walls
        return [[(row, col) not in free for col in range(self.cols)] for row in range(self.rows)]


def generate(
    rows: int = 13,
    cols: int = 13,
    walls: int = 20,
    symmetry: str = "diagonal",
    seed: int | None = None,
) -> list[list[bool]]:
    """A bordered map, true where blocked, with exactly `walls` mirrored walls inside the border.

    The bottom-left and top-right inner corners are free and connected. `symmetry` is "diagonal"
    (for square maps) or "half-turn". A wall that is its own mirror counts once.
    """
    return new_arena(rows, cols, walls, symmetry, seed).walls()


def new_arena(rows: int, cols: int, walls: int, symmetry: str, seed: int | None) -> Arena:
    """Generate, test, retry. Where chance keeps failing, keep a lane free, which cannot fail."""
    empty = _empty_arena(rows, cols, symmetry)
    most = len(empty.inside()) - len(_lane(empty, 0, random.Random(0)))
    if type(walls) is int and walls > most:
        text = say(
            "{walls} walls leave no way between the starts of a {rows}x{cols} arena. "
            "There is room for {most}.",
            walls=walls,
            most=most,
            rows=rows,
            cols=cols,
        )
        raise ValueError(text)
    walls = check_number(walls, later("The number of walls"), 0, most)
    rng = seeds.generator(seed)
    lane = _lane(empty, walls, rng)
    if walls > len(empty.inside()) - len(lane):
        text = say(
            "With a half turn, an odd number of walls puts one on the center, and then {walls} "
            "leave no way between the starts. An even number can go up to {most}.",
            walls=walls,
            most=most,
        )
        raise ValueError(text)
    for _ in range(RANDOM_TRIES):
        arena = _scatter(empty, walls, set(empty.starts), rng)
        if paths.connected(arena.walls(), *arena.starts):
            return arena
    return _scatter(empty, walls, lane, rng)


def _empty_arena(rows: int, cols: int, symmetry: str) -> Arena:
    rows = check_number(rows, "rows", MIN_SIDE, MAX_SIDE)
    cols = check_number(cols, "cols", MIN_SIDE, MAX_SIDE)
    if check_choice(symmetry, "symmetry", SYMMETRIES) == "diagonal" and rows != cols:
        raise ValueError(
            say(
                "Only a square can be mirrored on its diagonal, not {rows}x{cols}. Use "
                'symmetry="half-turn".',
                rows=rows,
                cols=cols,
            )
        )
    return Arena(rows, cols, symmetry)


def _scatter(arena: Arena, count: int, spared: set[Cell], rng: random.Random) -> Arena:
    """The arena with exactly `count` random mirrored walls, none of them in `spared`."""
    picks = [cell for cell in arena.inside() if cell <= arena.mirror(cell) and cell not in spared]
    rng.shuffle(picks)
    walls: set[Cell] = set()
    for cell in picks:
        pair = {cell, arena.mirror(cell)}
        if len(walls) + len(pair) <= count:
            walls |= pair
    if len(walls) < count:  # One short, and only pairs are left: trade a single wall for a pair.
        single = next(cell for cell in picks if cell == arena.mirror(cell))
        spare = next(cell for cell in picks if cell not in walls)
        walls ^= {single, spare, arena.mirror(spare)}
    return replace(arena, inner_walls=frozenset(walls))


def _lane(arena: Arena, walls: int, rng: random.Random) -> set[Cell]:
    """A smallest mirrored set of cells that joins the starts: a walk to a hub, and its mirror."""
    hub = _hub(arena, walls, rng)
    row, col = arena.starts[0]
    hub_row, hub_col = max(cell[0] for cell in hub), min(cell[1] for cell in hub)
    steps = [(-1, 0)] * (row - hub_row) + [(0, 1)] * (hub_col - col)
    rng.shuffle(steps)
    walk = {(row, col)}
    for down, right in steps:
        row, col = row + down, col + right
        walk.add((row, col))
    return hub | walk | {arena.mirror(cell) for cell in walk}


def _hub(arena: Arena, walls: int, rng: random.Random) -> set[Cell]:
    """Connected cells that are their own mirror image, where the two halves of a lane meet."""
    rows, cols = arena.rows, arena.cols
    if arena.symmetry == "diagonal":
        place = rng.randrange(1, rows - 1)
        return {(place, place)}
    middle = {
        (row, col) for row in (rows // 2, (rows - 1) // 2) for col in (cols // 2, (cols - 1) // 2)
    }
    if walls % 2 == 0:
        return middle
    if len(middle) > 1:
        raise ValueError(
            say(
                "A half turn of a {rows}x{cols} arena pairs every cell with another, so the "
                "number of walls must be even, not {walls}.",
                rows=rows,
                cols=cols,
                walls=walls,
            )
        )
    # The odd wall can only stand on the center, so the lane goes around it.
    return set(grids.neighbors(middle.pop(), rows, cols))
