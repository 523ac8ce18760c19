"""Reads what a learner's function has returned, for the tutor and for the boards alike.

A reader brings all the forms that an exercise allows into one, or says why it cannot.
"""

import operator
import reprlib
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any

from puzzlelib.running.shapes import Cell, is_cell, without_addresses
from puzzlelib.wording import say

LONGEST_NUMBER = 1000  # bits. Python refuses to write out one that is very much longer.


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        is_long = x.bit_length() > LONGEST_NUMBER
        return say("<a number of over 300 digits>") if is_long else super().repr_int(x, level)


_SHORT = _Short()
_SHORT.maxlevel, _SHORT.maxstring, _SHORT.maxother = 3, 80, 80
_SHORT.maxlist = _SHORT.maxset = _SHORT.maxtuple = _SHORT.maxfrozenset = _SHORT.maxdict = 9


class Unreadable(Exception):
    """A result is of the wrong kind. The message is a sentence on what is wrong with it."""


class Unordered(tuple[Any, ...]):
    """Items whose order does not count. Unlike a set, it keeps repeats."""

    def __new__(cls, things: Iterable[Any]) -> "Unordered":
        return super().__new__(cls, sorted(things))


class Listed(tuple[Any, ...]):
    """A list that can be compared as an item of a set, and is still shown as a list."""

    def __repr__(self) -> str:
        return text_of(list(self))


def text_of(value: Any) -> str:
    return without_addresses(_SHORT.repr(tuple(value) if type(value) is Unordered else value))


def whether(value: Any) -> bool:
    """Any value counts as Python's `if` takes it, so a missing `return False` does no harm."""
    try:
        return bool(value)
    except ValueError:
        raise Unreadable(say("It should return True or False.")) from None


def number(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    try:
        return operator.index(value) + 0
    except TypeError:
        raise Unreadable(say("It should return a whole number.")) from None


def cell(value: Any) -> Cell:
    try:
        row, col = [] if isinstance(value, set | frozenset) else list(islice(value, 3))
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        text = say(
            "It has `{value}` where a cell belongs. A cell is a pair of whole numbers.",
            value=text_of(value),
        )
        raise Unreadable(text) from None


def items(value: Any) -> list[Any]:
    if isinstance(value, Mapping) and not value:
        raise Unreadable(say("`{{}}` is a dict. An empty set is written `set()`."))
    if isinstance(value, Mapping):
        raise Unreadable(say("`{value}` is a dict, and not a list or a set.", value=text_of(value)))
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise Unreadable(say("`{value}` is not a list or a set.", value=text_of(value)))
    return list(value)


def text(value: Any) -> str:
    if not isinstance(value, str):
        raise Unreadable(say("`{value}` is not a string.", value=text_of(value)))
    return value


def rows(value: Any) -> list[list[Any]]:
    return [items(row) for row in items(value)]


def numbers(value: Any) -> list[int]:
    found = items(value)
    try:
        return [number(item) for item in found]
    except Unreadable:
        raise Unreadable(say("Each of its items should be a whole number.")) from None


def cell_lists(value: Any) -> list[list[Cell]]:
    if any(map(is_cell, found := items(value))):
        raise Unreadable(say("Each of its items should hold several cells, and not be one cell."))
    return [cell_list(item) for item in found]


def or_none(reader: Callable[[Any], Any]) -> Callable[[Any], Any]:
    """For an exercise whose answer is None where there is none."""
    return lambda value: None if value is None else reader(value)


def cell_list(value: Any) -> list[Cell]:
    return [cell(item) for item in items(value)]


def cells(value: Any) -> Unordered:
    return Unordered(cell_list(value))


def table(value: Any) -> dict[Cell, Any]:
    if not isinstance(value, Mapping):
        raise Unreadable(say("It should return a dict whose keys are cells."))
    return {cell(key): item for key, item in value.items()}
