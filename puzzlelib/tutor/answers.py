"""Compares an answer with the solution's, and says how they differ."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isclose
from typing import Any

from puzzlelib.running.readers import LONGEST_NUMBER, Unordered, text_of
from puzzlelib.running.shapes import is_cell
from puzzlelib.wording import listed, say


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


def none_is_right(solution: object) -> bool | Fault:
    """The verdict on an answer of None, given the solution's answer."""
    return solution is None or Fault(say("In one case it returned None, but there is an answer."))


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
