"""`replay`: watch any function work, line by line, on a board."""

import inspect
from functools import partial
from types import CodeType
from typing import Any

from puzzlelib.boards.stage import Stage
from puzzlelib.boards.view import Note, Scene
from puzzlelib.pictures.drawing import read_size
from puzzlelib.pictures.layers import Painter, extent
from puzzlelib.pictures.picture import MAX_SIDE, Picture
from puzzlelib.running.learner import Function, name_of
from puzzlelib.running.recorder import Call, Step, record
from puzzlelib.running.shapes import Shape, brief, shape_of

SPEEDS = {"slow": 2, "steady": 8, "fast": 40, "very fast": 400}  # steps a second
CALLS_SHOWN = 12
JUMPS = {"ArrowLeft": -1, "ArrowRight": 1, "ArrowUp": -10, "ArrowDown": 10}


def replay(
    function: Function, *args: Any, size: int | tuple[int, int] | None = None, boxes: bool = False
) -> "Replay":
    """Run `function(*args)` on copies of the arguments, and return a board that plays it back.

    The board takes its size from the function's grid or cells, unless `size` gives a side, or
    rows and columns. `boxes=True` draws the grid as a Sudoku.
    """
    if not callable(function):
        raise ValueError(
            f"replay needs a function, not {brief(function)}. "
            "Write replay(function, a, b) rather than replay(function(a, b))."
        )
    return Replay(function, args, None if size is None else read_size(size), boxes)


class Replay(Stage):
    """A recorded run. `steps` are its moments, and `result` is what it returned, or None."""

    title = "Replay"
    key_help = "Keys, on the board: left and right step, Space plays, Home and End jump."

    def __init__(
        self, function: Function, args: tuple[Any, ...], size: tuple[int, int] | None, boxes: bool
    ) -> None:
        super().__init__()
        self._name = name_of(function)
        self._recording = record(function, *args)
        self.steps, self.result = self._recording.steps, self._recording.outcome.value
        self._position = 0.0
        self._painter = Painter(*(size or _size_for(self.steps, self.result)), boxes)
        # Steps share the shapes that did not change, and a large grid is slow to meet.
        met = {
            (name, id(it)): {name: it}
            for found in _distinct_shapes(self.steps)
            for name, it in found.items()
        }
        for shapes in met.values():
            self._painter.meet(shapes)
        self._listing, self._places = _listing(self.steps)
        self._playing = self._switch("Play", action=self._rewind_if_over)
        pace = "steady" if len(self.steps) < 400 else "fast"
        self._speed = self._menu("Speed", SPEEDS, pace, lambda: None)
        jumps = {"Start": "Home", "Step back": "ArrowLeft", "Step": "ArrowRight", "End": "End"}
        buttons = [self._button(label, partial(self._key, key)) for label, key in jumps.items()]
        self._open([self._playing, *buttons, self._speed] if self.steps else [])

    @property
    def _last(self) -> int:
        return max(len(self.steps) - 1, 0)

    def _seek(self, position: int) -> None:
        self._position = min(max(position, 0), self._last)
        self._playing.value = False

    def _key(self, key: str) -> None:
        if key in (" ", "Enter"):
            self._playing.value = not self._playing.value
            self._rewind_if_over()
        elif key in ("Home", "End"):
            self._seek(0 if key == "Home" else self._last)
        elif key in JUMPS:
            self._seek(int(self._position) + JUMPS[key])

    def _rewind_if_over(self) -> None:
        if self._playing.value and self._position >= self._last:
            self._position = 0

    def _frame(self, seconds: float) -> None:
        self._position += seconds * SPEEDS[self._speed.value]
        if self._position >= self._last:
            self._seek(self._last)

    def _scene(self) -> Scene:
        failure = self._recording.outcome.failure
        self._playing.description = "Pause" if self._playing.value else "Play"
        if not self.steps or (failure and failure.kind == "unwritten"):
            return Scene(self._painter.paint({}), self._ending())
        index = int(self._position)
        step = self.steps[index]
        marked = self._places.get((step.call.code, step.line), -1)
        values = ", ".join(f"{name} = {value}" for name, value in step.values)
        notes = [
            Note("source", "Code, with the current line marked", self._listing, marked),
            Note("stack", "Call stack, with the running call on top", _stack(step, values)),
        ]
        return Scene(
            self._picture(index),
            self._ending()
            if index == self._last
            else f"{step.call.text} {step.ending or 'is running'}",
            {
                "Step": f"{index + 1} of {len(self.steps)}",
                "Calls": step.calls,
                "Depth": step.call.depth,
            },
            self._remarks() + notes,
            slider=(index, self._last),
            ticking=self._playing.value,
        )

    def _picture(self, index: int) -> Picture:
        if not self.steps:
            return self._painter.paint({})
        step = self.steps[index]
        shapes = step.shapes
        result = shape_of(self.result) if index == self._last else None
        if result and result.data and result not in shapes.values():
            shapes = shapes | {"result": result}
        picture = self._painter.paint(shapes)
        trail = [call.cell for call in _calls(step) if call.cell and call.code is step.call.code]
        if len(set(trail)) > 1:
            picture.line(trail, "calls", "call stack")
        return picture

    def _ending(self) -> str:
        failure = self._recording.outcome.failure
        if not failure:
            return f"{self._name} returned {brief(self.result)}"
        if failure.kind == "unwritten":
            name = failure.lines[-1].function if failure.lines else self._name
            return f"{name} is not written yet, so there is nothing to replay."
        return f"{self._name} {failure.what}."

    def _remarks(self) -> list[Note]:
        outcome, notes = self._recording.outcome, []
        if outcome.failure:
            notes.append(Note("trouble", self._ending(), tuple(map(str, outcome.failure.lines))))
        if self._recording.cut:
            text = f"The run was long, so the replay is cut after {len(self.steps):,} steps."
            notes.append(Note("notice", text))
        if outcome.printed:
            notes.append(Note("printed", "It printed:", tuple(outcome.printed.splitlines())))
        return notes

    def _still(self) -> Picture:
        """Without a kernel there is only one picture, and the last step says most."""
        return self._picture(self._last)

    def __repr__(self) -> str:
        return f"Replay: {self._ending()}"


def _distinct_shapes(steps: list[Step]) -> list[dict[str, Shape]]:
    return list({id(step.shapes): step.shapes for step in steps}.values())


def _size_for(steps: list[Step], result: Any) -> tuple[int, int]:
    """The size of a grid argument; else `rows` and `cols`, or `n`; else what the run touched."""
    values = dict(steps[0].values) if steps else {}
    named: Any = values.get("rows", values.get("n")), values.get("cols", values.get("n"))
    shapes = {id(shape): shape for found in _distinct_shapes(steps) for shape in found.values()}
    grids = [shape for shape in shapes.values() if shape.kind == "grid"]
    if steps and (given := [shape for shape in steps[0].shapes.values() if shape.kind == "grid"]):
        rows, cols = extent(given)
    elif shapes and all(type(side) is int and side > 0 for side in named):
        rows, cols = named
    elif grids:
        rows, cols = max(extent([grid]) for grid in grids)
    else:
        rows, cols = extent(filter(None, [*shapes.values(), shape_of(result)]))
    return min(rows, MAX_SIDE), min(cols, MAX_SIDE)


def _listing(steps: list[Step]) -> tuple[tuple[str, ...], dict[tuple[CodeType, int], int]]:
    """The source of every function that ran, and the index in it of each function's lines."""
    listing: list[str] = []
    indexes: dict[tuple[str, int], int] = {}
    codes = dict.fromkeys(step.call.code for step in steps)
    for code in codes:
        if (code.co_filename, code.co_firstlineno) in indexes:  # It is nested in a listed one.
            continue
        try:
            lines, first = inspect.getsourcelines(code)
        except OSError:
            lines, first = [f"{code.co_name}: its source cannot be found"], code.co_firstlineno
        listing += [""] * bool(listing)
        for number, line in enumerate(lines, start=first):
            indexes[code.co_filename, number] = len(listing)
            listing.append(line.rstrip())
    places = {(step.call.code, step.line) for step in steps}
    return tuple(listing), {
        (code, line): indexes.get((code.co_filename, line), -1) for code, line in places
    }


def _calls(step: Step) -> list[Call]:
    calls: list[Call] = []
    call: Call | None = step.call
    while call:
        calls.append(call)
        call = call.caller
    return calls


def _stack(step: Step, values: str) -> tuple[str, ...]:
    running, *waiting = (call.text for call in _calls(step))
    if step.ending:
        running += f" {step.ending}"
    elif values:
        running += f"   with {values}"
    hidden = len(waiting) - CALLS_SHOWN
    return (running, *waiting[:CALLS_SHOWN], *([f"... and {hidden:,} more"] if hidden > 0 else []))
