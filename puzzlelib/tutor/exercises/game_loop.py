"""Lesson 10."""

from collections.abc import Iterator
from functools import partial
from itertools import product
from math import inf, isclose
from numbers import Real
from typing import Any

from puzzlelib.arena import Match, view_of
from puzzlelib.arena.referee import View
from puzzlelib.arena.snakes import DIRECTIONS, step
from puzzlelib.grids import Cell
from puzzlelib.paths import distances, flood_fill
from puzzlelib.pictures.picture import Picture
from puzzlelib.tutor import answers
from puzzlelib.tutor.exercise import Case, Exercise, Trial, Unreadable
from puzzlelib.tutor.exercises import edges
from puzzlelib.tutor.exercises.edges import Walls
from puzzlelib.tutor.sketches import on_map
from puzzlelib.tutor.symptoms import always, ever, like, only_when


def glide(position: float, target: float, speed: float, dt: float) -> float:
    """Return the position after `dt` seconds of moving toward `target`.

    `speed` is in cells a second. The target may lie on either side. Stop on it; never pass it.
    """
    reach = speed * dt
    if abs(target - position) <= reach:
        return target
    if target > position:
        return position + reach
    return position - reach


def _real(value: Any) -> float:
    if not isinstance(value, Real):
        raise Unreadable("a number")
    return round(float(value), 9)


GLIDE = Exercise(
    glide,
    "Speed times time is how far it can get in this frame. If the target is within that reach, it "
    "lands exactly there, so that a long frame cannot carry it past.",
    hints=[
        "How far can it move in `dt` seconds? Call that `reach`.",
        "There are three cases: the target is within reach, further right, or further left.",
        "If `abs(target - position) <= reach`, return `target`. Otherwise add or subtract `reach`.",
    ],
    cases=lambda: product((0, 2.5), (10, 3, -4, 0), (2, 6), (0.5, 0.125, 2, 0)),
    tidy=_real,
    judge=lambda t: "" if isclose(t.answer, t.expected, abs_tol=1e-6) else answers.same_verdict(t),
    mistakes=[
        like(
            "per-frame",
            "moves by `speed` in every frame, however short: multiply the speed by `dt`",
            lambda position, target, speed, dt: glide(position, target, speed, 1),
        ),
        always(
            "one-direction",
            "cannot move toward a target that lies to the left",
            lambda t: t.args[1] < t.args[0],
        ),
        always(
            "overshoots",
            "passes the target when it is within reach, where it should stop on it",
            lambda t: t.expected == t.args[1],
        ),
    ],
)


def remove_finished(fuses: list[float]) -> None:
    """Remove, in place, every number of the list `fuses` that is 0 or less.

    The others keep their order. Nothing is returned.
    """
    for fuse in list(fuses):
        if fuse <= 0:
            fuses.remove(fuse)


REMOVE_FINISHED = Exercise(
    remove_finished,
    "Removing an item shifts the later ones left, while the loop moves right, so the next item is "
    "skipped. A loop over a copy is not disturbed.",
    starter="""
    for fuse in fuses:
        if fuse <= 0:
            fuses.remove(fuse)""",
    hints=[
        "Which number survived that should not have? What stood just before it?",
        "A `for` loop goes by position: 0, 1, 2. What moves when an item is removed?",
        "Loop over a copy, `list(fuses)`, and remove from the real list.",
    ],
    cases=lambda: [
        ([3, 0, -1, 2],),
        ([],),
        ([1, 2],),
        ([0],),
        ([0, 0, 0, 5],),
        ([2, -1, 2, -3, -3, 0.5],),
    ],
    tidy=lambda pair: list(pair[1]),
    judge=lambda t: (
        "" if t.answer == t.expected else f"left {t.answer[:9]} in place of {t.expected}"
    ),
    changes=0,
    in_place=True,
    mistakes=[
        always(
            "not-in-place",
            "leaves the caller's list as it was: `fuses = ...` only gives the name a new list, "
            "where `fuses[:] = ...` changes the old one",
            lambda t: t.answer == t.args[0],
        ),
        always(
            "skips-after-removal",
            "still leaves some finished fuses: removing from the list that a loop is walking makes "
            "it skip the next item",
            lambda t: [fuse for fuse in t.answer if fuse > 0] == t.expected,
        ),
    ],
)


def territory(walls: Walls, mine: Cell, theirs: Cell) -> int:
    """Return how many cells can be reached in fewer steps from `mine` than from `theirs`.

    Both are free cells. `mine` itself counts, and so does a cell that only I can reach.
    A tie counts for nobody. Leave `walls` unchanged.
    """
    my_steps = distances(walls, mine)
    their_steps = distances(walls, theirs)
    count = 0
    for cell in my_steps:
        if cell not in their_steps or my_steps[cell] < their_steps[cell]:
            count += 1
    return count


def _claim(walls: Walls, mine: Cell, theirs: Cell, lead: int, unreached: float) -> int:
    their_steps = distances(walls, theirs)
    return sum(k + lead <= their_steps.get(c, unreached) for c, k in distances(walls, mine).items())


UNREACHED = "forgets the cells that the rival cannot reach at all, which are mine too"

TERRITORY = Exercise(
    territory,
    "Two breadth-first searches give the steps from each side. A cell that is missing from the "
    "rival's dict is out of their reach, and so is mine.",
    imports="from puzzlelib.paths import distances",
    hints=[
        "`distances(walls, cell)` gives a dict of steps. You need two of them.",
        "Go through the cells that you can reach, and compare the two numbers for each.",
        "A cell may be missing from the rival's dict. Test that first, with `not in`.",
    ],
    cases=lambda: [
        (edges.walls_of("....."), (0, 0), (0, 4)),
        *((walls, *free[:2]) for walls, free in edges.maps(edges.SMALL, each=8) if len(free) > 1),
    ],
    tidy=answers.number,
    judge=answers.same_verdict,
    draw=lambda args, _: on_map(args[0], mine=args[1], theirs=args[2]),
    mistakes=[
        like(
            "counts-ties",
            "counts the ties as mine, but they count for nobody",
            partial(_claim, lead=0, unreached=inf),
        ),
        like("forgets-unreached", UNREACHED, partial(_claim, lead=1, unreached=0)),
        ever("forgets-unreached", UNREACHED, lambda t: t.raised(KeyError), readable=False),
    ],
)


def my_bot(view: View) -> str:
    """Return "up", "down", "left" or "right": your snake's next move.

    Step onto a free cell if there is one; if not, any direction will do. A move's room is
    the size of the flood from its cell. Never choose a room of 3 or less when another move
    has 10 or more. The rest is up to you.
    """
    moves = view.moves()
    best, most = "up", (0, 0)
    for direction, cell in moves.items():
        worth = (len(flood_fill(view.blocked, cell)), -len(view.moves(cell)))
        if worth > most:
            best, most = direction, worth
    return best


def _turned(rows: list[str]) -> list[str]:
    return ["".join(line) for line in zip(*rows[::-1], strict=True)]


def _situations() -> Iterator[Case]:
    for inside in (
        ["A#..", ".#..", "...B"],
        ["#.######", "#A.....#", "##.....#", "########", ".....B.."],
        ["##.#####", ".#.A....", ".#.#....", "B#######"],
        ["..######", "#.A.....", "###.....", "B.######"],
        [".############", ".A...........", ".###########B"],
        ["A#B", "##."],
    ):
        rows = ["#" * (len(inside[0]) + 2), *(f"#{row}#" for row in inside)]
        rows.append(rows[0])
        for _ in range(4):
            text = "\n".join(rows := _turned(rows))
            call = f"view_of(Match.from_text({text!r}), 0)"
            setup = "from puzzlelib.arena import Match, view_of"
            yield Case((view_of(Match.from_text(text), 0),), call, setup)


def _direction(value: Any) -> str:
    if not isinstance(value, str) or value not in DIRECTIONS:
        raise Unreadable('"up", "down", "left" or "right"')
    return value


def _rooms(view: View) -> dict[str, int]:
    return {way: len(flood_fill(view.blocked, cell)) for way, cell in view.moves().items()}


def _judge_move(trial: Trial) -> str:
    rooms = _rooms(trial.args[0])
    if rooms and trial.answer not in rooms:
        return f"went {trial.answer}, into a blocked cell"
    trapped = rooms and rooms[trial.answer] <= 3 and max(rooms.values()) >= 10
    return f"went {trial.answer}, into a room of 3 cells or fewer" if trapped else ""


def _draw_move(args: tuple[Any, ...], direction: str) -> Picture:
    view = args[0]
    walls = [list(row) for row in view.blocked]
    for row, col in (view.me, view.rival):
        walls[row][col] = False
    return on_map(walls, me=[view.me], rival=[view.rival], move=step(view.me, direction))


MY_BOT = Exercise(
    my_bot,
    "This bot goes where there is most room. Of equal moves it takes the one with the fewest ways "
    "on, which hugs the walls and wastes less. Python compares the two pairs item by item.",
    imports="from puzzlelib.paths import flood_fill",
    hints=[
        "`roomy_bot` nearly meets the contract. What does it answer when it is boxed in?",
        "Give each move a worth, and return the direction with the greatest.",
        "To do better than room alone, break its ties: prefer the cell with the fewest "
        "`view.moves(cell)`, or the greatest `territory`.",
    ],
    cases=_situations,
    tidy=_direction,
    judge=_judge_move,
    draw=_draw_move,
    changes=0,
    one_of_many=True,
    mistakes=[
        only_when(
            "boxed-in",
            "has no answer when it is boxed in: it loses then, but must still name a direction",
            lambda t: not t.args[0].moves(),
        ),
        ever(
            "returns-cell",
            "returns the cell to move to, and not the name of its direction",
            lambda t: isinstance(t.value, tuple),
            readable=False,
        ),
        ever(
            "crashes",
            "steps into a blocked cell although a free one is there: choose among `view.moves()`",
            lambda t: t.answer not in _rooms(t.args[0]),
        ),
        always(
            "enters-pocket",
            "walks into a tiny room: flood from each move, and compare the room",
            lambda t: t.answer in _rooms(t.args[0]),
        ),
    ],
)

EXERCISES = [GLIDE, REMOVE_FINISHED, TERRITORY, MY_BOT]
