"""Makes cases that a change has not been fitted to, to tell a repair from a lucky fit.

Cases that come from a function are simply made again with other luck. A fixed list is varied:
items are dropped or shuffled, and arguments are exchanged between cases. The contract is in words,
and cannot be read here. So a variation is kept only if it has every trait that all the cases have.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import permutations
from random import Random
from typing import Any

from puzzlelib.tutor.answers import leaves
from puzzlelib.tutor.cases import FaultyExercise, arguments, prepare, small_cases
from puzzlelib.tutor.exercises import Args, Exercise
from puzzlelib.tutor.trials import Case

MAX_PROBES = 60
_SEQUENCES = list, tuple, str

# Traits of one argument, or of two.
_TRAITS: dict[str, Callable[..., object]] = {
    "not empty": lambda a: len(a) > 0,
    "two or more": lambda a: len(a) > 1,
    "even length": lambda a: len(a) % 2 == 0,
    "odd length": lambda a: len(a) % 2 == 1,
    "rising": lambda a: list(a) == sorted(a),
    "falling": lambda a: list(a) == sorted(a, reverse=True),
    "distinct": lambda a: len(set(a)) == len(a),
    "less": lambda a, b: a < b,
    "at most": lambda a, b: a <= b,
    "different": lambda a, b: a != b,
    "inside": lambda a, b: a in leaves(b) or a in b,
    "an index": lambda a, b: a < len(b),
    "a count": lambda a, b: a <= len(b),
    "as long": lambda a, b: len(a) == len(b),
    "on the grid": lambda a, b: a[0] < len(b) and a[1] < len(b[0]),
    "on a free cell": lambda a, b: not b[a[0]][a[1]],
    "on a full cell": lambda a, b: b[a[0]][a[1]],
}


@cache
def probes(exercise: Exercise) -> list[Case]:
    given = [case.args for case in small_cases(exercise)]
    rng = Random(0)
    try:
        made = arguments(exercise, exercise.hidden, seed=1)
        if callable(exercise.cases):
            made += arguments(exercise, exercise.cases, seed=2)
        else:
            made += _varied(given, rng)
    except FaultyExercise:
        return []
    known = set(map(repr, given))
    new = list({repr(args): args for args in made if repr(args) not in known}.values())
    cases = []
    for args in rng.sample(new, min(len(new), MAX_PROBES)):
        try:
            cases += prepare(exercise, [args])
        except FaultyExercise:  # It lies outside the contract after all.
            continue
    form = small_cases(exercise)[0].answer_in
    return sorted((case for case in cases if case.answer_in == form), key=lambda case: case.size)


def _varied(given: list[Args], rng: Random) -> Iterator[Args]:
    if len({len(args) for args in given}) > 1:
        return
    shared = set.intersection(*(set(_traits(args)) for args in given))
    for _ in range(4 * MAX_PROBES if given[0] else 0):
        args = list(rng.choice(given))
        place = rng.randrange(len(args))
        args[place] = _variation(args[place], [other[place] for other in given], args, rng)
        if shared <= set(_traits(tuple(args))):
            yield tuple(args)


def _variation(value: Any, others: list[Any], args: list[Any], rng: Random) -> Any:
    if all(type(other) is int for other in others):
        near = [leaf + k for leaf in leaves(args) if type(leaf) is int for k in (-1, 0, 1)]
        least, most = min(others), max(others)
        return rng.choice([k for k in [*near, rng.randint(least, most)] if least <= k <= most])
    if type(value) in _SEQUENCES and len(value) > 2 and not _is_grid(value):
        kept = rng.sample(range(len(value)), rng.randint(1, len(value)))
        items = [value[index] for index in (sorted(kept) if rng.random() < 0.5 else kept)]
        return "".join(items) if isinstance(value, str) else type(value)(items)
    return rng.choice(others)


def _is_grid(value: Any) -> bool:
    rows = isinstance(value, list | tuple) and all(isinstance(row, list | str) for row in value)
    return rows and len({len(row) for row in value}) == 1


def _traits(args: Args) -> Iterator[tuple[Any, ...]]:
    """Simple facts about the arguments, such as a contract might promise."""
    for name, test in _TRAITS.items():
        for chosen in permutations(range(len(args)), test.__code__.co_argcount):
            with suppress(TypeError, ValueError, LookupError):
                if test(*(args[k] for k in chosen)):
                    yield name, chosen
