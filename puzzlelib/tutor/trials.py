"""Runs a function on an exercise's cases, from the smallest up."""

import reprlib
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any

from puzzlelib.running import guard
from puzzlelib.running.learner import Function
from puzzlelib.running.meter import LARGE, SMALL, WIDE
from puzzlelib.running.shapes import without_addresses
from puzzlelib.tutor.exercise import Case, Exercise, Trial, Unreadable

EVIDENCE_STEPS = 1_000_000  # how long to go on gathering evidence after the first fault


def run_trials(exercise: Exercise, function: Function) -> list[Trial]:
    trials: list[Trial] = []
    for case, expected in _prepared(exercise, large=False):
        trials.append(trial := attempt(exercise, function, Trial(case, expected)))
        stopped = trial.failure and trial.failure.kind not in ("error", "recursion")
        if stopped or sum(trial.steps for trial in trials if trial.fault) > EVIDENCE_STEPS:
            break
    if exercise.review:
        exercise.review(trials)
    if not failed(trials):
        for case, expected in _prepared(exercise, large=True):
            trials.append(attempt(exercise, function, Trial(case, expected, large=True)))
            if trials[-1].fault:
                break
    return trials


def failed(trials: Iterable[Trial]) -> list[Trial]:
    return [trial for trial in trials if trial.fault]


def attempt(exercise: Exercise, function: Function, trial: Trial) -> Trial:
    """Call the function on fresh copies of the trial's arguments, and fill in the rest of it."""
    trial.after = tuple(map(guard.copied, trial.args))

    def work() -> None:  # Reading a result may run the learner's code too, so all is guarded.
        trial.value = guard.finished(function(*trial.after))
        trial.shown = text_of(trial.value)
        try:
            trial.answer = _tidy(exercise, trial.value, trial.after)
        except Unreadable as wanted:
            trial.fault = f"returned {trial.shown}, but it should return {wanted}"
            return
        trial.readable = True
        names = changed(exercise, trial)
        trial.fault = exercise.judge(trial) or (
            f"changed its argument `{names[0]}`" if names else ""
        )

    outcome = guard.run(work, (WIDE if trial.case.text else LARGE) if trial.large else SMALL)
    trial.printed, trial.failure, trial.steps = outcome.printed, outcome.failure, outcome.steps
    if trial.failure:
        trial.fault, trial.readable = trial.failure.what, False
    return trial


def changed(exercise: Exercise, trial: Trial) -> list[str]:
    """The parameters whose arguments the call changed although it must not."""
    triples = enumerate(zip(exercise.parameters, trial.args, trial.after, strict=True))
    return [name for index, (name, a, b) in triples if index != exercise.changes and a != b]


def answer_of(exercise: Exercise, model: Function, args: Sequence[Any]) -> Any:
    """What one of the tutor's own functions answers."""
    copies = tuple(map(guard.copied, args))
    return _tidy(exercise, guard.finished(model(*copies)), copies)


def _tidy(exercise: Exercise, value: Any, args: tuple[Any, ...]) -> Any:
    return exercise.tidy((value, args[exercise.changes or 0]) if exercise.in_place else value)


@cache
def _prepared(exercise: Exercise, large: bool) -> list[tuple[Case, Any]]:
    given = exercise.large() if large else exercise.cases()
    cases = [case if isinstance(case, Case) else Case(case) for case in given]
    return [(case, answer_of(exercise, exercise.solution, case.args)) for case in cases]


def text_of(value: Any) -> str:
    return without_addresses(_SHORT.repr(value))


_SHORT = reprlib.Repr()
_SHORT.maxlevel = 3
_SHORT.maxlist = _SHORT.maxset = _SHORT.maxtuple = _SHORT.maxfrozenset = _SHORT.maxdict = 9
