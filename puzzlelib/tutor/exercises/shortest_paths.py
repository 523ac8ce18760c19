"""Lesson 09."""

from collections import deque
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Any

from puzzlelib.grids import AROUND, Cell, manhattan, neighbors
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Exercise, Trial, Unreadable
from puzzlelib.tutor.exercises import edges
from puzzlelib.tutor.exercises.edges import Walls, walk, walls_of
from puzzlelib.tutor.sketches import on_map
from puzzlelib.tutor.symptoms import always, ever, like, only_when, overall
from puzzlelib.wording import plural

IMPORTS = "from collections import deque\n\nfrom puzzlelib.grids import neighbors"
NOT_SHORTEST = "finds a way, but not always the shortest: take the oldest cell first, as a queue "
NOT_SHORTEST += (
    "does with `popleft` and a stack does not, and keep the first way found to each cell"
)


def _trips() -> Iterator[tuple[Walls, Cell, Cell]]:
    yield walls_of("###/#.#/###"), (1, 1), (1, 1)
    yield walls_of(".../.#./..."), (0, 0), (0, 2)
    yield from ((walls_of(".../.../..."), a, b) for a, b in (((0, 0), (2, 0)), ((2, 2), (0, 2))))
    yield walls_of("####/#.../#.#./#..."), (3, 1), (1, 3)
    sizes = [*edges.TINY, *edges.SMALL, (7, 7), (6, 9), (9, 8), (10, 10), (12, 15), (15, 11)]
    for walls, free in edges.maps(sizes, each=12, share=0.27):
        yield walls, free[0], free[-1]
    yield walls_of("#####/#...#/#.#.#/#.#.#/#####"), (3, 1), (3, 3)
    yield walls_of("../.."), (1, 0), (1, 0)


def _steps(value: Any) -> int | None:
    return None if value is None else answers.number(value)


def steps_between(walls: Walls, start: Cell, goal: Cell) -> int | None:
    """Return the fewest steps from `start` to `goal`, or None if there is no way.

    Both are free cells. Steps go up, down, left and right. Leave `walls` unchanged.
    """
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        cell = frontier.popleft()
        for row, col in neighbors(cell, len(walls), len(walls[0]), diagonal=False):
            if not walls[row][col] and (row, col) not in steps:
                steps[row, col] = steps[cell] + 1
                frontier.append((row, col))
    return steps.get(goal)


STEPS_BETWEEN = Exercise(
    steps_between,
    "A deque can be a stack or a queue. `pop` takes the newest cell, so the search dived, and "
    "reached some cells the long way first. `popleft` takes the oldest.",
    imports=IMPORTS,
    starter="""
    steps = {start: 0}
    frontier = deque([start])
    while frontier:
        cell = frontier.pop()
        for row, col in neighbors(cell, len(walls), len(walls[0]), diagonal=False):
            if not walls[row][col] and (row, col) not in steps:
                steps[row, col] = steps[cell] + 1
                frontier.append((row, col))
    return steps.get(goal)""",
    hints=[
        "Replay the call. Does the search spread in rings, or does it dive?",
        "Which cell leaves `frontier` next: the oldest or the newest?",
        "A deque has two ends, and a method to take from each.",
    ],
    cases=_trips,
    tidy=_steps,
    judge=answers.same_verdict,
    draw=lambda args, _: on_map(args[0], start=args[1], goal=args[2]),
    mistakes=[
        always(
            "not-shortest",
            NOT_SHORTEST,
            lambda t: (
                t.answer
                and t.expected
                and t.answer > t.expected
                and (t.answer - t.expected) % 2 == 0
            ),
        )
    ],
)


def shortest_path(walls: Walls, start: Cell, goal: Cell) -> list[Cell] | None:
    """Return a shortest path as a list of cells from `start` to `goal`.

    Both are free cells; if they are equal, the path is [start]. If there is no way, return
    None. Steps go up, down, left and right. The map is at most 15x15, and may have no
    border. Leave `walls` unchanged.
    """
    parents = {start: start}
    queue = deque([start])
    while queue:
        cell = queue.popleft()
        for row, col in neighbors(cell, len(walls), len(walls[0]), diagonal=False):
            if not walls[row][col] and (row, col) not in parents:
                parents[row, col] = cell
                queue.append((row, col))
    if goal not in parents:
        return None
    path = [goal]
    while path[-1] != start:
        path.append(parents[path[-1]])
    path.reverse()
    return path


def _path(value: Any) -> list[Cell] | None:
    wanted = "None or a list of (row, col) cells"
    if isinstance(value, set | frozenset):
        raise Unreadable("a list, because a set keeps no order")
    return None if value is None else answers.cell_list(value, wanted)


def _jumps(path: Sequence[Cell]) -> list[tuple[Cell, Cell]]:
    return [(a, b) for a, b in pairwise(path) if manhattan(a, b) != 1]


def _flaw(trial: Trial, path: Sequence[Cell]) -> str:
    walls, start, goal = trial.args
    if not path or (path[0], path[-1]) != (start, goal):
        return f"returned {trial.shown}, which does not lead from {start} to {goal}"
    if blocked := [c for c in path if not edges.inside(walls, c) or walls[c[0]][c[1]]]:
        return f"went through {blocked[0]}, which is no free cell of the map"
    return (
        "went from {} to {}, which is not one step".format(*_jumps(path)[0]) if _jumps(path) else ""
    )


def _judge_path(trial: Trial) -> str:
    if trial.answer is None:
        return "" if trial.expected is None else "returned None although there is a path"
    if flaw := _flaw(trial, trial.answer):
        return flaw
    steps, fewest = len(trial.answer) - 1, len(trial.expected) - 1
    return "" if steps == fewest else f"took {plural(steps, 'step')} where {fewest} are enough"


def _as_long_as(trials: Sequence[Trial], **options: Any) -> bool:
    """Whether each path has the length that a search with these faults would find."""
    return all(
        t.readable
        and (t.answer and len(t.answer) - 1) == walk(*t.args[:2], **options).get(t.args[2])
        for t in trials
    )


SHORTEST_PATH = Exercise(
    shortest_path,
    "Breadth-first search reaches each cell first by a shortest way, and `parents` remembers the "
    "last step of that way. Following them from the goal gives the path backward.",
    imports=IMPORTS,
    hints=[
        "`find_parents` does the search. How can you tell from its result that there is no path?",
        "Begin a list with `goal`, and keep appending the parent of its last cell.",
        "Stop when the last cell is `start`. Try that out in your head for `start == goal`.",
        "The list now runs from the goal to the start, so reverse it.",
    ],
    cases=_trips,
    tidy=_path,
    judge=_judge_path,
    draw=lambda args, path: on_map(args[0], path=path or [], start=args[1], goal=args[2]),
    one_of_many=True,
    mistakes=[
        only_when(
            "start-is-goal",
            "goes wrong when `start` is `goal`, where the path is just `[start]`",
            lambda t: t.args[1] == t.args[2],
        ),
        only_when(
            "no-path",
            "goes wrong when the goal cannot be reached, where it should return None",
            lambda t: t.expected is None,
        ),
        *edges.revisits(lambda t: walk(*t.args[:2])),
        edges.swapped(),
        *edges.off_the_board(lambda t: walk(*t.args[:2])),
        ever(
            "returns-length",
            "returns the length of the path, and not its cells",
            lambda t: type(t.value) is int and t.value > 0,
            readable=False,
        ),
        always(
            "reversed",
            "returns the path backward, from the goal to the start: reverse it",
            lambda t: t.answer and not _flaw(t, t.answer[::-1]),
        ),
        always(
            "omits-end",
            "leaves `start` or `goal` out of the path, but both ends belong to it",
            lambda t: (
                t.answer is not None
                and t.expected
                and len(t.answer) < len(t.expected)
                and any(
                    not _flaw(t, [*before, *t.answer, *after])
                    for before in ([], [t.args[1]])
                    for after in ([], [t.args[2]])
                )
            ),
        ),
        overall(
            "leaks-diagonally",
            "steps diagonally, but a step goes only up, down, left or right",
            lambda trials: _as_long_as(trials, ways=AROUND),
        ),
        ever(
            "ignores-walls",
            "walks through walls: enter a cell only if `walls[row][col]` is False",
            lambda t: any(
                edges.inside(t.args[0], c) and t.args[0][c[0]][c[1]] for c in t.answer or ()
            ),
        ),
        overall(
            "missing-direction",
            edges.MISSING_DIRECTION,
            lambda trials: any(_as_long_as(trials, ways=ways) for ways in edges.TOO_FEW_SIDES),
        ),
        overall(
            "skips-edge",
            edges.SKIPS_EDGE,
            lambda trials: _as_long_as(trials, least=1) or _as_long_as(trials, short=1),
        ),
        always("not-shortest", NOT_SHORTEST, lambda t: t.answer and not _flaw(t, t.answer)),
        ever(
            "returns-explored",
            "returns the cells that the search explored, and not a path: remember each cell's "
            "parent, and walk back from the goal",
            lambda t: t.answer and _jumps(t.answer) and len(t.answer) > len(t.expected or ()),
        ),
    ],
)


def steps_to_exit(walls: Walls, exits: set[Cell]) -> dict[Cell, int]:
    """Return a dict from each cell that can reach an exit to its steps to the nearest one.

    `exits` is a set of one or more free cells, which have 0 steps. Steps go up, down, left
    and right. The map is at most 15x15. Leave both arguments unchanged.
    """
    steps = dict.fromkeys(exits, 0)
    queue = deque(exits)
    while queue:
        cell = queue.popleft()
        for row, col in neighbors(cell, len(walls), len(walls[0]), diagonal=False):
            if not walls[row][col] and (row, col) not in steps:
                steps[row, col] = steps[cell] + 1
                queue.append((row, col))
    return steps


def _table(value: Any) -> dict[Cell, int]:
    wanted = "a dict from cells to whole numbers"
    if not isinstance(value, dict) or not all(isinstance(steps, int) for steps in value.values()):
        raise Unreadable(wanted)
    return {answers.one_cell(cell, wanted): steps for cell, steps in value.items()}


def _same_table(trial: Trial) -> str:
    if fault := answers.same_cells(trial) if trial.answer.keys() != trial.expected.keys() else "":
        return fault
    wrong = [cell for cell in trial.answer if trial.answer[cell] != trial.expected[cell]]
    return f"gave the wrong steps for {answers.some(wrong)}" if wrong else ""


STEPS_TO_EXIT = Exercise(
    steps_to_exit,
    "All the exits enter the queue at the start, with 0 steps. The rings then spread from all of "
    "them at once, and each cell is reached first from its nearest exit.",
    imports=IMPORTS,
    hints=[
        "You could run `distances` from every exit and keep the least. Can one search do it all?",
        "Imagine water that starts at all the exits at the same moment.",
        "Copy `distances`, but begin with every exit in `steps` and in the queue.",
    ],
    cases=lambda: [
        (walls_of("....."), {(0, 0), (0, 4)}),
        *(
            (walls, set(free[: 1 + len(free) % 3]))
            for walls, free in edges.maps(edges.SMALL, each=6)
        ),
    ],
    tidy=_table,
    judge=_same_table,
    draw=lambda args, steps: on_map(args[0], steps=steps, exits=args[1]),
    mistakes=[
        only_when(
            "one-exit",
            "is right for one exit but not for several: each cell needs its nearest, so start the "
            "search from all of them at once",
            lambda t: len(t.args[1]) > 1,
        ),
        always(
            "not-shortest",
            NOT_SHORTEST,
            lambda t: (
                t.answer.keys() == t.expected.keys()
                and all(t.answer[cell] == 0 for cell in t.args[1])
                and all(t.answer[cell] >= steps for cell, steps in t.expected.items())
            ),
        ),
        like(
            "off-by-one",
            "counts one step too many everywhere: an exit itself has 0 steps",
            lambda walls, exits: {cell: k + 1 for cell, k in steps_to_exit(walls, exits).items()},
        ),
    ],
)

EXERCISES = [STEPS_BETWEEN, STEPS_TO_EXIT, SHORTEST_PATH]
