"""Records an ordinary function line by line: where it is, who called, and what can be drawn.

Memory stays small because steps share what did not change: the calls beneath the current one,
each variable's last shape, and the unchanged rows of a grid.
"""

import inspect
from collections import deque
from collections.abc import Iterator, Mapping
from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass
from types import CodeType, FrameType
from typing import Any, NamedTuple

from puzzlelib.running import guard
from puzzlelib.running.learner import Function, code_of, is_learners
from puzzlelib.running.meter import Budget
from puzzlelib.running.shapes import Cell, Shape, are_steps, brief, is_cell, pairs, shape_of
from puzzlelib.running.shelter import sheltered

MAX_STEPS = 20_000
MAX_COPIED_CELLS = 1_000_000
BUDGET = Budget(2_000_000, 4)

# Comprehensions have frames of their own on some Pythons only. They count as one line.
_COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
_CONTAINERS = (list, set, dict, deque, tuple, frozenset)


class Call(NamedTuple):
    """A call, linked to the one that waits for it."""

    code: CodeType
    text: str
    cell: Cell | None
    caller: "Call | None"
    depth: int


class Step(NamedTuple):
    """The moment before a line runs, or at which a call ends."""

    call: Call
    line: int
    shapes: dict[str, Shape]
    values: tuple[tuple[str, Any], ...]  # the call's numbers and short texts
    calls: int
    ending: str | None


@dataclass
class Recording:
    """The steps of a run, whether they were cut short, and what came of the run."""

    steps: list[Step] = field(default_factory=list)
    cut: bool = False
    outcome: guard.Outcome = field(default_factory=guard.Outcome)


def record(function: Function, *args: Any, budget: Budget = BUDGET) -> Recording:
    """Run the function on copies of `args`. Past the limits it runs on, unrecorded."""
    recorder = _Recorder(function)
    copies = guard.copied(args)
    with sheltered(function):
        recorder.recording.outcome = guard.run(
            lambda: guard.finished(function(*copies)), budget, recorder.enter
        )
    return recorder.recording


@dataclass
class _Running:
    """A call in progress, and the variables that it and its callers can see."""

    call: Call
    visible: dict[str, Any]
    raised: bool = False


class _Recorder:
    def __init__(self, function: Function) -> None:
        code = code_of(function)
        self.home = code.co_filename if code else ""
        self.recording = Recording()
        self.stack: list[_Running] = []
        self.known: dict[str, tuple[Any, Shape | None]] = {}
        self.calls = 0
        self.copied_cells = 0

    def enter(self, frame: FrameType, event: str, _: Any) -> Any:
        """Python calls this when a function starts, or a generator goes on."""
        if self.recording.cut:
            return None
        code = frame.f_code
        followed = code.co_filename == self.home or is_learners(code.co_filename)
        if not followed or code.co_name in _COMPREHENSIONS:
            return None
        caller = self.stack[-1] if self.stack else None
        scope = frame.f_globals
        shared = {name: scope[name] for name in code.co_names if name in scope}
        visible = (caller.visible if caller else {}) | shared
        self.stack.append(_Running(_describe(frame, caller.call if caller else None), visible))
        self.calls += 1
        return self.follow

    def follow(self, frame: FrameType, event: str, value: Any) -> Any:
        """Python calls this before each line of a followed function, and as it ends."""
        if self.recording.cut or event == "opcode":
            return None
        running = self.stack[-1]
        if event == "line":
            self._add_step(frame, None)
        elif event == "return":
            self._add_step(frame, "fails" if running.raised else f"gives {brief(value)}")
            self.stack.pop()
        running.raised = event == "exception"
        if len(self.recording.steps) >= MAX_STEPS or self.copied_cells > MAX_COPIED_CELLS:
            self.recording.cut = True
        return self.follow

    def _add_step(self, frame: FrameType, ending: str | None) -> None:
        running, steps = self.stack[-1], self.recording.steps
        own = dict(_with_fields(frame.f_locals))
        running.visible |= own
        shapes = {
            name: shape
            for name, value in running.visible.items()
            if (shape := self._shape(name, value)) and (name in own or shape.kind != "cell")
        }
        shapes |= {name: Shape("cell", cell) for name, cell in pairs(own)}
        if steps and shapes == steps[-1].shapes:
            shapes = steps[-1].shapes
        values = tuple(
            (name, value if isinstance(value, int | float | None) else _summary(value))
            for name, value in own.items()
            if name not in shapes and not callable(value)
        )
        steps.append(Step(running.call, frame.f_lineno, shapes, values, self.calls, ending))

    def _shape(self, name: str, value: Any) -> Shape | None:
        """The value's shape. Comparing with the last copy is far quicker than copying again."""
        if type(value).__name__ == "ndarray":
            value = value.tolist()
        if not isinstance(value, _CONTAINERS):
            return None
        before, old = self.known.get(name, (None, None))
        if _same(before, value):
            return old
        shape = shape_of(value)
        if shape and shape.kind == "grid":
            shape = self._sharing_rows(shape, old)
        else:
            self.copied_cells += len(value)
        if shape and _is_offset(name, shape):
            shape = None
        self.known[name] = (_snapshot(value), shape)
        return shape

    def _sharing_rows(self, grid: Shape, old: Shape | None) -> Shape:
        known = {row: row for row in old.data} if old and old.kind == "grid" else {}
        self.copied_cells += sum(1 if row in known else len(row) for row in grid.data)
        return Shape("grid", tuple(known.get(row, row) for row in grid.data))


def _with_fields(variables: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """The variables, with the containers in a dataclass, such as a bot's view, in its place."""
    for name, value in variables.items():
        if is_dataclass(value) and not isinstance(value, type):
            parts = {part.name: getattr(value, part.name, None) for part in fields(value)}
            yield from ((f"{name}.{k}", v) for k, v in parts.items() if isinstance(v, _CONTAINERS))
        else:
            yield name, value


def _describe(frame: FrameType, caller: Call | None) -> Call:
    code = frame.f_code
    count = code.co_argcount + code.co_kwonlyargcount + bool(code.co_flags & inspect.CO_VARARGS)
    own = frame.f_locals
    args = {name: own[name] for name in code.co_varnames[:count] if name in own}
    texts = [name if _is_bulky(value) else brief(value) for name, value in args.items()]
    cells = [*filter(is_cell, args.values()), *(cell for _, cell in pairs(args))]
    text = f"{code.co_name}({', '.join(texts)})"
    return Call(code, text, cells[0] if cells else None, caller, caller.depth + 1 if caller else 1)


def _is_bulky(value: Any) -> bool:
    """Whether an argument is better shown by its name. A list or set changes during the call."""
    return not isinstance(value, int | float | str | None) and not is_cell(value)


def _summary(value: Any) -> str:
    if isinstance(value, _CONTAINERS) and len(value) > 6:
        return f"{type(value).__name__} of {len(value)} items"
    return brief(value)


def _is_offset(name: str, shape: Shape) -> bool:
    cells = {"cell": [shape.data], "cells": shape.data}.get(shape.kind)
    return bool(cells) and are_steps(name, cells or ())


def _snapshot(value: Any) -> Any:
    if isinstance(value, list):
        return [item.copy() if isinstance(item, list) else item for item in value]
    return copy(value)


def _same(before: Any, value: Any) -> bool:
    try:
        return bool(before == value)
    except ValueError:  # A list of NumPy rows has no single answer.
        return False
