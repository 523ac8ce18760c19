"""Compares an answer with the solution's, and says how they differ."""

import operator
import reprlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice
from math import isclose
from typing import Any

from puzzlelib.grids import Cell
from puzzlelib.running.shapes import is_cell, without_addresses
from puzzlelib.wording import listed, say

LONGEST_NUMBER = 1000  # bits. Python refuses to write out one that is very much longer.


class _Short(reprlib.Repr):
    def repr_int(self, x: int, level: int) -> str:
        is_long = x.bit_length() > LONGEST_NUMBER
        return say("<a number of over 300 digits>") if is_long else super().repr_int(x, level)


_SHORT = _Short()
_SHORT.maxlevel, _SHORT.maxstring, _SHORT.maxother = 3, 80, 80
_SHORT.maxlist = _SHORT.maxset = _SHORT.maxtuple = _SHORT.maxfrozenset = _SHORT.maxdict = 9


@dataclass(frozen=True)
class Fault:
    """What is wrong in one case. It is false, so an `accept` can return it in place of False.

    If every failing case has a fault of the same `name`, that is the name of the mistake.
    """

    sentence: str
    name: str | None = None
    culprits: tuple[Any, ...] = ()  # items of the answer that should not be in it

    def __bool__(self) -> bool:
        return False


class Unreadable(Exception):
    """A result is of the wrong kind. The message is a sentence on what is wrong with it."""


class Unordered(tuple[Any, ...]):
    """Items whose order does not count. Unlike a set, it keeps repeats."""

    def __new__(cls, things: Iterable[Any]) -> "Unordered":
        return super().__new__(cls, sorted(things))


def same(a: Any, b: Any) -> bool:
    """Like `==`, but it forgives rounding, and takes an array for its rows."""
    a, b = (it.tolist() if type(it).__module__ == "numpy" else it for it in (a, b))
    try:
        if a == b:
            return True
    except ValueError:  # There are arrays inside.
        pass
    if isinstance(a, float) or isinstance(b, float):
        numbers = isinstance(a, int | float) and isinstance(b, int | float)
        return numbers and (isclose(a, b, abs_tol=1e-9) or (a != a and b != b))
    if isinstance(a, dict) and isinstance(b, dict):
        return a.keys() == b.keys() and all(same(a[key], b[key]) for key in a)
    sequences = any(isinstance(a, kind) and isinstance(b, kind) for kind in (list, tuple))
    return sequences and len(a) == len(b) and all(map(same, a, b))


def difference(answer: Any, expected: Any, returned: Any) -> Fault:
    """How two unequal answers differ. `returned` is the first as it was before it was read."""
    if _both_collections(answer, expected):
        if (fault := other_items(answer, expected)) is not None:
            return fault
        if isinstance(answer, list):
            return Fault(say("In one case it returned the right cells in the wrong order."))
        key = next(key for key in expected if not same(answer[key], expected[key]))
        text = say(
            "In one case it gave `{key}` the value `{yours}` where the answer is `{right}`.",
            key=text_of(key),
            yours=text_of(answer[key]),
            right=text_of(expected[key]),
        )
        return Fault(text)
    yours, right = text_of(returned), text_of(expected)
    if yours == right:  # They differ only where the texts are cut short.
        return Fault(say("In one case it returned a long answer that is not the right one."))
    named = {"yours": yours, "right": right}
    return Fault(say("In one case it returned `{yours}` where the answer is `{right}`.", **named))


def _both_collections(answer: Any, expected: Any) -> bool:
    if isinstance(answer, list) and isinstance(expected, list):
        return all(map(is_cell, answer + expected))
    kinds = (Unordered, (set, frozenset), dict)
    return any(isinstance(answer, kind) and isinstance(expected, kind) for kind in kinds)


def other_items(answer: Iterable[Any], expected: Iterable[Any]) -> Fault | None:
    """The items that are too many, too few or repeated, if any are."""
    yours, right = Counter(iter(answer)), Counter(iter(expected))
    extra = sorted(yours.keys() - right.keys(), key=repr)
    missing = sorted(right.keys() - yours.keys(), key=repr)
    repeated = [item for item in yours if yours[item] > right[item]]
    named = {"extra": some(extra), "missing": some(missing)}
    if extra and missing:
        text = say("In one case it wrongly included {extra}, and it left out {missing}.", **named)
    elif extra:
        text = say("In one case it wrongly included {extra}.", **named)
    elif missing or (yours != right and not repeated):
        text = say("In one case it left out {missing}.", missing=some(missing or right - yours))
    elif repeated:
        text = say("In one case it listed {items} too often.", items=some(repeated))
        return Fault(text, "duplicates")
    else:
        return None
    return Fault(text, culprits=tuple(extra))


def some(things: Iterable[Any]) -> str:
    """The first few, for a sentence."""
    boards = (list(it) if isinstance(it, tuple) and all(map(is_cell, it)) else it for it in things)
    return listed(f"`{text_of(thing)}`" for thing in boards)


def text_of(value: Any) -> str:
    return without_addresses(_SHORT.repr(tuple(value) if type(value) is Unordered else value))


def is_plain(value: Any, depth: int = 6) -> bool:
    """Whether the value holds nothing of the learner's own making, and does not hold itself."""
    if type(value) is int:
        return value.bit_length() <= LONGEST_NUMBER
    if type(value) in (list, tuple, set, frozenset, dict) and depth:
        items = value.items() if type(value) is dict else value
        return all(is_plain(item, depth - 1) for item in items)
    return type(value) in (bool, float, str, type(None))


def leaves(value: Any) -> Iterator[Any]:
    """The numbers, letters and other single values inside plain data."""
    if isinstance(value, str):
        yield from value
    elif isinstance(value, list | tuple | set | frozenset | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from leaves(item) if not isinstance(item, int) else (item,)
    else:
        yield value


# Readers bring the forms that an exercise allows into one, for `exercise(read=...)`.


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
        text = say("`{value}` is no cell, which is a pair of whole numbers.", value=text_of(value))
        raise Unreadable(text) from None


def items(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        raise Unreadable(say("`{value}` is a dict, and not a list or a set.", value=text_of(value)))
    if isinstance(value, str) or not isinstance(value, Iterable):
        raise Unreadable(say("`{value}` is not a list or a set.", value=text_of(value)))
    return list(value)


def cell_list(value: Any) -> list[Cell]:
    return [cell(item) for item in items(value)]


def cells(value: Any) -> Unordered:
    return Unordered(cell_list(value))


def table(value: Any) -> dict[Cell, Any]:
    if not isinstance(value, Mapping):
        raise Unreadable(say("It should return a dict whose keys are cells."))
    return {cell(key): item for key, item in value.items()}
