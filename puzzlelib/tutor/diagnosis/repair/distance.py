"""How far a trial is from a pass, so that one of two faults can be seen to have gone."""

from itertools import islice, pairwise
from typing import Any

from puzzlelib.running.values import Unordered
from puzzlelib.tutor.judging.calls import Trial

ALL_WRONG, NO_ANSWER, NO_RESULT = 2, 2.5, 3
MAX_PARTS = 40


def distance(trial: Trial) -> float:
    """0 for a pass, and from 1 for a wrong answer."""
    if trial.passed:
        return 0
    if trial.case.script:  # The further it gets, the closer it is.
        return ALL_WRONG - len(trial.did) / (len(trial.case.right or ()) + 1) + bool(trial.failure)
    if not trial.readable or (trial.value is None and trial.case.value is not None):
        return NO_RESULT if trial.failure else NO_ANSWER
    if not trial.is_plain:
        return ALL_WRONG
    yours, right = (_parts(it) for it in (trial.answer, trial.case.expected))
    return 1 + (len(yours ^ right) + 0.9) / (len(yours | right) + 1)


def _parts(answer: Any, depth: int = 2) -> set[Any]:
    """The items, and in a sequence what stands where. A text has its pairs of letters."""
    if isinstance(answer, str):
        return set(pairwise(f" {answer[:MAX_PARTS]} "))
    if not isinstance(answer, list | tuple | set | frozenset | dict) or not depth:
        return set()
    items = list(islice(answer.items() if isinstance(answer, dict) else answer, MAX_PARTS))
    found: set[Any] = {*map(repr, items), *(map(repr, answer) if isinstance(answer, dict) else ())}
    is_ordered = isinstance(answer, list | tuple) and not isinstance(answer, Unordered)
    for place, item in enumerate(items):
        inner = _parts(item, depth - 1) if isinstance(item, str | list) else set()
        found |= {(place, it) for it in (*inner, repr(item))} if is_ordered else inner
    return found


def is_closer(trial: Trial, before: Trial) -> bool:
    if trial.failure and before.failure and trial.failure.lines and before.failure.lines:
        is_other = trial.failure.what != before.failure.what and not trial.failure.ran_out
        return is_other and before.ended_by("error") and trial.steps > before.steps + 1
    return distance(trial) < distance(before)
