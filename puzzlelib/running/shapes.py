"""Recognizes the values that can be drawn on a board, and writes any value briefly."""

import re
import reprlib
from collections import deque
from collections.abc import KeysView
from numbers import Integral, Number
from typing import Any, NamedTuple

from puzzlelib.wording import say

Cell = tuple[int, int]


class Shape(NamedTuple):
    """An unchanging copy of a drawable value.

    `kind` is "cell", "cells", "table" (pairs of a cell and its value) or "grid".
    """

    kind: str
    data: tuple[Any, ...]


def shape_of(value: Any) -> Shape | None:
    """What `value` looks like on a board, or None if it has no place there."""
    value = as_lists(value)
    if is_cell(value):
        return Shape("cell", value)
    if _is_grid(value):
        return Shape("grid", tuple(tuple(row) for row in value))
    if isinstance(value, dict) and value and all(map(is_cell, value)):
        return Shape("table", tuple(value.items()))
    if isinstance(value, list | tuple | set | frozenset | deque | KeysView):
        cells = [_cell_in(item) for item in value]
        if None not in cells:
            return Shape("cells", tuple(cells))
    return None


def is_cell(value: Any) -> bool:
    """Whether `value` is a tuple of two whole numbers."""
    return isinstance(value, tuple) and len(value) == 2 and _whole(value[0]) and _whole(value[1])


def brief(value: Any) -> str:
    """A short text for any value, the same on every run."""
    shape = shape_of(value)
    if shape and shape.kind == "grid" and sum(map(len, shape.data)) > 6:
        return say("<{rows}x{cols} grid>", rows=len(shape.data), cols=len(shape.data[0]))
    return without_addresses(_BRIEF.repr(value))


def without_addresses(text: str) -> str:
    return re.sub(r" at 0x[0-9a-fA-F]+", "", text)


_BRIEF = reprlib.Repr()
_BRIEF.maxlevel = 3
_BRIEF.maxstring = _BRIEF.maxother = 80


def _whole(value: Any) -> bool:
    return type(value) is int or (isinstance(value, Integral) and not isinstance(value, bool))


def is_array(value: Any) -> bool:
    """Whether it is a NumPy array. Asking by name spares loading NumPy."""
    return type(value).__name__ == "ndarray"


def as_lists(value: Any) -> Any:
    """A NumPy array as nested lists; any other value as it is."""
    return value.tolist() if is_array(value) else value


def _is_grid(value: Any) -> bool:
    if not isinstance(value, list | tuple) or not value:
        return False
    if all(isinstance(row, str) for row in value):  # A drawn map, but not a list of words.
        return len({len(row) for row in value}) == 1 and bool(re.search(r"[#.*]", "".join(value)))
    return all(
        isinstance(row, list | tuple)
        and not is_cell(row)
        and all(item is None or isinstance(item, int | str | Number) for item in row)
        for row in value
    ) and any(value)


def _cell_in(item: Any) -> Cell | None:
    """The item itself, or the cell in an entry such as `(distance, cell)`."""
    if is_cell(item):
        return item  # type: ignore[no-any-return]
    return next(filter(is_cell, item), None) if isinstance(item, tuple) else None
