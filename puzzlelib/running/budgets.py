"""How many steps a learner's function gets, wherever it is called. `meter.py` says what one is."""

from collections.abc import Callable
from math import inf
from typing import Any, NamedTuple

from puzzlelib.running import memory


class Budget(NamedTuple):
    """What one call may use. The seconds are there for long work in C, which takes no steps."""

    steps: int
    seconds: float
    memory: int = memory.MAX_NEW  # bytes
    cost: float = inf  # steps, and the items that built-ins walk through


SMALL = Budget(400_000, 2)
MEDIUM = Budget(2_500_000, 2)  # A player can ask for jobs that never finish, and has to wait.
LARGE = Budget(8_000_000, 2)  # enough for eight queens by permutations
WIDE = Budget(5_000_000, 60)  # enough to keep 10,000 cells in a list, and search it for each
MOVE = Budget(3_000_000, 2)  # of a bot or in `play`, with room to look ahead
REPLAY = Budget(2_000_000, 4)
GROWTH = Budget(10_000_000, 60, cost=200_000_000)  # for each point of `show_growth`
MAKING_CASES = Budget(5_000_000, 10)

CLUMSINESS = 100  # An answer may take this many times the solution's steps, up to the limit.
WIDE_SIZE = 2000  # From this size on, a clumsy answer may also work for a long time in C.
EVIDENCE_STEPS = 300_000  # how long a check goes on trying cases after the first failure
OVERFLOW_STEPS = 8000  # the same for steps deep in a recursion, which are slow ones
WATCHED_STEPS = 30_000  # of a run whose every line is traced
LEAST_COST = 20  # that a solution counts as, since a few steps are a matter of style
NOTABLE_COST = 3_000_000  # A clumsy answer that costs this much is told so, though it passes.
MUTANT_STEPS = 50_000_000  # that `assign` spends on the mutants of one exercise
EXPLAINING_STEPS = 1_700_000  # for all that follows a verdict
HURRIED_SHARE = 0.12  # of those, for each failure of a class
PATIENT_STEPS = 200_000  # After so many of those, the verdict is shown on its own.
DIGGING_STEPS = 1_500_000  # After this many, a Sudoku board begins no new hole.


class Effort:
    """The steps that the explanation of one check may still take. No clock has a say in it."""

    def __init__(self, steps: int, whole: "Effort | None" = None) -> None:
        # It is hurried in marking a class, where no repair will be shown.
        self.is_hurried: bool = whole.is_hurried if whole else False
        self.left, self._whole = steps, whole
        self.on_waiting: Callable[[], None] | None = None
        self._patience = steps - PATIENT_STEPS

    def part(self, share: float) -> "Effort":
        return Effort(int(self.left * share), self)

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self._whole:
            self._whole.spend(steps)
        if self.on_waiting and self.left < self._patience:
            tell, self.on_waiting = self.on_waiting, None
            tell()


def for_a_case(usual_steps: int, size: int, is_large: bool) -> Budget:
    wanted = LARGE.steps if is_large else CLUMSINESS * usual_steps
    most = WIDE if size >= WIDE_SIZE else LARGE
    return most._replace(steps=min(max(wanted, SMALL.steps), most.steps))


def with_most_cost(given: Budget, slowdown: float, usual_cost: int) -> Budget:
    return given._replace(cost=slowdown * max(usual_cost, LEAST_COST))


def for_a_trace(given: Budget, is_endless: bool) -> Budget:
    return Budget(min(given.steps, WATCHED_STEPS // (10 if is_endless else 1)), 1)


def for_events(given: Budget) -> Budget:
    """Recording takes steps of its own."""
    return Budget(8 * WATCHED_STEPS, given.seconds)


def for_a_flip(given: Budget, events: int) -> Budget:
    return given._replace(steps=2000 + 20 * events)


def for_advice(given: Budget, usual_steps: int) -> Budget:
    """For trying out what a report is about to advise."""
    return given._replace(steps=max(WATCHED_STEPS, 10 * usual_steps))


def for_an_edit(given: Budget, usual_steps: int, patience: int) -> Budget:
    """So little that an edit which never ends cannot spend much of the search's effort."""
    return Budget(min(patience * (300 + 6 * usual_steps), given.steps), 0.1, 30 * 2**20)


def for_a_large_repair(given: Budget) -> Budget:
    """The cost stands in for the clock, so a busy computer finds the same repair."""
    return Budget(1_200_000, 2, cost=min(given.cost, 20_000_000))


def for_a_mutant(given: Budget, usual_steps: int) -> Budget:
    """As in a check, but an endless loop on a tiny case is not waited for.

    The cost stands in for the clock, which would stop a long search through an endless list.
    """
    steps = WATCHED_STEPS if usual_steps < WATCHED_STEPS // CLUMSINESS else given.steps
    return given._replace(steps=steps, cost=min(given.cost, 10 * steps))


def for_a_board(name: str, args: tuple[Any, ...]) -> Budget:
    """A function that has passed `check` must work on its board, so it gets no less there.

    It does not always get the most, because an endless loop would freeze the board for longer.
    """
    return _ON_BOARDS[name](*args) if name in _ON_BOARDS else SMALL


def _on_a_map(rows: int, cols: int, *_: Any) -> Budget:
    """What fits in the wide budget at 100x100 fits in the small one on a map so much smaller."""
    return WIDE if rows * cols > 100 * 100 * SMALL.steps // WIDE.steps else SMALL


_BY_JOB: dict[str, Callable[..., Budget]] = {
    "my_bot on_click on_right_click on_key on_drag on_tick button opponent": lambda *_: MOVE,
    "status draw over counters": lambda *_: MOVE,
    "all_queens complete_queens": lambda n, *_: LARGE if n > 5 else SMALL,
    "chain_open flood_fill": lambda grid, *_: _on_a_map(len(grid), len(grid[0])),
    "count_routes": lambda *job: LARGE if sum(job[1]) > 10 else SMALL,
    "count_solutions solve_sudoku": lambda grid, *_: MEDIUM if len(grid) > 4 else SMALL,
    "deduce": lambda view, *_: MEDIUM if len(view) * len(view[0]) > 81 else SMALL,
    "cheapest_path": lambda costs, *_: WIDE if len(costs) * len(costs[0]) > 1600 else LARGE,
    "choose_column": lambda *_: LARGE,
    "lay_mines": _on_a_map,
    "shortest_path": lambda walls, *_: LARGE if len(walls) * len(walls[0]) > 200 else SMALL,
}
_ON_BOARDS = {name: budget for names, budget in _BY_JOB.items() for name in names.split()}
