"""Reads the kinds of answer that several exercises share, and says how one is wrong."""

import operator
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Any

from puzzlelib.grids import Cell
from puzzlelib.tutor.exercise import Trial, Unreadable
from puzzlelib.wording import join

CELLS = "a collection of cells, each a pair (row, col) of whole numbers"


def whether(value: Any) -> bool:
    return bool(value)


def number(value: Any) -> int:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    try:
        return operator.index(value) + 0
    except TypeError:
        raise Unreadable("a whole number") from None


def one_cell(value: Any, wanted: str = "a pair (row, col) of whole numbers") -> Cell:
    if isinstance(value, set | frozenset):
        raise Unreadable(wanted)
    try:
        row, col = value
        return operator.index(row), operator.index(col)
    except (TypeError, ValueError):
        raise Unreadable(wanted) from None


def items(value: Any, wanted: str) -> list[Any]:
    if isinstance(value, str | Mapping) or not isinstance(value, Iterable):
        raise Unreadable(wanted)
    return list(value)


def cell_list(value: Any, wanted: str = CELLS) -> list[Cell]:
    return [one_cell(item, wanted) for item in items(value, wanted)]


def cells(value: Any, wanted: str = CELLS) -> list[Cell]:
    """The cells in reading order, so that their own order does not count. Repeats are kept."""
    return sorted(cell_list(value, wanted))


def extra(trial: Trial) -> set[Cell]:
    return set(trial.answer) - set(trial.expected)


def missing(trial: Trial) -> set[Cell]:
    return set(trial.expected) - set(trial.answer)


def repeated(things: Iterable[Any]) -> list[Any]:
    return [thing for thing, count in Counter(things).items() if count > 1]


def some(things: Iterable[Any]) -> str:
    """The first few, in a sentence."""
    listed = sorted(things)
    return join(listed if len(listed) <= 4 else [*listed[:3], f"{len(listed) - 3:,} more"])


def same_cells(trial: Trial) -> str:
    faults = {
        "left out {}": missing(trial),
        "wrongly included {}": extra(trial),
        "repeated {}": repeated(trial.answer),
    }
    return ", and ".join(words.format(some(found)) for words, found in faults.items() if found)


def same_verdict(trial: Trial) -> str:
    if trial.answer == trial.expected:
        return ""
    return f"returned {trial.shown} where the answer is {trial.expected}"
