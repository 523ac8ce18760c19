"""Keeps a learner's state for the history, and tells whether a move has changed it."""

from collections import deque
from copy import deepcopy
from dataclasses import dataclass, field
from random import Random
from typing import Any

from puzzlelib.running.learner import parts_of
from puzzlelib.running.shapes import is_array

DEEPEST = 50  # levels of a state that are compared


@dataclass(frozen=True)
class Kept:
    """A learner's state, which they only ever get copies of. Two are equal if they hold alike."""

    value: Any = field(compare=False)
    contents: Any


def kept(value: Any) -> Kept:
    return Kept(deepcopy(value), _contents(value, {}))


def _contents(value: Any, met: dict[int, int], depth: int = 0) -> Any:
    """Plain data that is equal for states that hold alike, even if their classes have no `==`."""
    if value is None or isinstance(value, int | float | str):
        return value if type(value) is not bool else (value,)  # True is not shown as 1 is.
    if isinstance(value, Random):
        return value.getstate()
    if depth > DEEPEST:
        return object()
    if not is_hashable(value) or parts_of(value):
        if id(value) in met:
            return "again", met[id(value)]
        met[id(value)] = len(met)
    if is_array(value):
        return value.tolist()
    if isinstance(value, list | tuple | deque):
        return [_contents(item, met, depth + 1) for item in value]
    if parts := value if isinstance(value, dict) else parts_of(value):
        return {key: _contents(item, met, depth + 1) for key, item in parts.items()}
    return deepcopy(value)


def is_hashable(value: Any) -> bool:
    try:
        hash(value)
    except TypeError:
        return False
    return True
