"""A ladder of bots, each stronger than the one before. A bot turns a view into a direction."""

import math
from collections.abc import Callable, Mapping
from types import MappingProxyType

from puzzlelib import paths
from puzzlelib.arena.referee import Bot, View
from puzzlelib.grids import Cell


def random_bot(view: View) -> str:
    """Step onto any free cell."""
    return _best_move(view, lambda cell: 0)


def room_bot(view: View) -> str:
    """Step to where a flood fill finds the most room."""
    return _best_move(view, lambda cell: len(paths.flood_fill(view.blocked, cell)))


def territory_bot(view: View) -> str:
    """Step to where the most cells are nearer to this snake than to its rival."""
    theirs = _rival_distances(view)

    def worth(cell: Cell) -> float:
        mine = paths.distances(view.blocked, cell)
        territory = sum(steps + 1 < theirs.get(place, math.inf) for place, steps in mine.items())
        # Of equal moves, the one with the fewest ways out hugs a wall and wastes the least room.
        return territory - len(view.moves(cell)) / 4

    return _best_move(view, worth)


LADDER: Mapping[str, Bot] = MappingProxyType(
    {"random": random_bot, "room": room_bot, "territory": territory_bot}
)


def _best_move(view: View, worth: Callable[[Cell], float]) -> str:
    """The direction of the free neighbor that is worth most. Luck settles a tie."""
    moves = view.moves()
    directions = list(moves)
    view.rng.shuffle(directions)
    # A snake that is boxed in loses whichever way it goes.
    return max(directions, key=lambda direction: worth(moves[direction]), default="up")


def _rival_distances(view: View) -> dict[Cell, int]:
    blocked = [list(row) for row in view.blocked]
    row, col = view.rival
    blocked[row][col] = False  # A search must start on a free cell.
    return paths.distances(blocked, view.rival)
