"""The terms on which a board calls each exercise's function: its budget, and what was promised.

A function that has passed `check` must work on its board. So a job gets a larger budget wherever
`check` would give one. It does not always get the largest, because an endless loop would freeze
the board for that much longer.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from puzzlelib.arena import referee
from puzzlelib.grids import AnyGrid
from puzzlelib.running.meter import LARGE, SMALL, WIDE, Budget
from puzzlelib.wording import say

# What fits in the wide budget at 100x100 fits in the small one up to this many cells.
FEW_CELLS = 100 * 100 * SMALL.steps // WIDE.steps
# A player can ask for jobs that no budget would finish, and has to wait until it is spent.
MEDIUM = SMALL._replace(steps=2_000_000)


class Terms(NamedTuple):
    """Both functions take the arguments of a call."""

    budget: Callable[..., Budget] = lambda *_: SMALL
    beyond_promise: Callable[..., str] = lambda *_: ""  # a sentence, if the job is


def _cells(grid: AnyGrid) -> int:
    return len(grid) * len(grid[0])


def _more_queens(n: int, *_: Any) -> str:
    text = say(
        "The exercise promises sizes up to 8, and this board asked for size {n}. "
        "Each further queen multiplies the work.",
        n=n,
    )
    return text if n > 8 else ""


def _wider_maze(walls: AnyGrid, *_: Any) -> str:
    rows, cols = len(walls), len(walls[0])
    text = say(
        "The exercise promises maps up to 15x15, and this one is {rows}x{cols}.",
        rows=rows,
        cols=cols,
    )
    return text if max(rows, cols) > 15 else ""


_ON_A_MAP = Terms(lambda grid, *_: WIDE if _cells(grid) > FEW_CELLS else SMALL)
_QUEENS = Terms(lambda n, *_: LARGE if n > 5 else SMALL, _more_queens)
_SUDOKU = Terms(lambda grid, *_: MEDIUM if len(grid) > 4 else SMALL)

_OWN_GAME = Terms(lambda *_: referee.BUDGET)  # A move may look ahead, as a bot does.

TERMS = {
    **dict.fromkeys(("on_click", "on_right_click", "on_key", "status", "draw"), _OWN_GAME),
    "all_queens": _QUEENS,
    "chain_open": _ON_A_MAP,
    "complete_queens": _QUEENS,
    "count_routes": Terms(lambda _, cell: LARGE if sum(cell) > 10 else SMALL),
    "count_solutions": _SUDOKU,
    "deduce": Terms(lambda view: MEDIUM if _cells(view) > 81 else SMALL),
    "flood_fill": _ON_A_MAP,
    "lay_mines": Terms(lambda rows, cols, *_: WIDE if rows * cols > FEW_CELLS else SMALL),
    "my_bot": Terms(lambda _: referee.BUDGET),
    "shortest_path": _ON_A_MAP._replace(beyond_promise=_wider_maze),
    "solve_sudoku": _SUDOKU,
}


def budget_for(name: str, args: tuple[Any, ...]) -> Budget:
    return TERMS.get(name, Terms()).budget(*args)


def beyond_promise(name: str, args: tuple[Any, ...]) -> str:
    return TERMS.get(name, Terms()).beyond_promise(*args)
