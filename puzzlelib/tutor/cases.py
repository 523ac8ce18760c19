"""Runs the solution on an exercise's cases, and a learner's function on them all."""

from collections.abc import Sequence
from functools import cache
from itertools import islice, takewhile
from random import Random
from typing import Any

from puzzlelib.running import guard
from puzzlelib.running.failures import Failure, error_text
from puzzlelib.running.learner import Function, Tracer
from puzzlelib.running.meter import LARGE, SMALL, WIDE, Budget
from puzzlelib.running.readers import text_of
from puzzlelib.tutor.answers import leaves
from puzzlelib.tutor.exercises import Args, Cases, Exercise
from puzzlelib.tutor.trials import Case, Trial, attempt
from puzzlelib.wording import say

MAX_CASES = 2000
CLUMSINESS = 100  # An answer may take this many times the solution's steps, up to the limit.
WIDE_SIZE = 2000  # From this size on, a clumsy answer may also work for a long time in C.
EVIDENCE_STEPS = 300_000  # how long to go on trying cases after the first failure
OVERFLOW_STEPS = 8000  # Steps deep in a recursion are slow ones.


class FaultyExercise(Exception):
    """The fault is in the teacher's code, and the message says where."""


@cache
def small_cases(exercise: Exercise) -> list[Case]:
    cases = prepare(exercise, arguments(exercise, exercise.cases, seed=0))
    if not cases:
        raise FaultyExercise(say("It has no cases."))
    return cases


@cache
def large_cases(exercise: Exercise) -> list[Case]:
    return prepare(exercise, arguments(exercise, exercise.large, seed=0), large=True)


def run_trials(
    exercise: Exercise, function: Function, watcher: Tracer | None = None
) -> list[Trial]:
    """The trials of the small cases, and of the large ones if those pass."""
    trials = run_cases(exercise, function, small_cases(exercise), watcher)
    for case in () if failed(trials) else large_cases(exercise):
        trials.append(attempt(exercise, function, case, watcher))
        if not trials[-1].passed:
            break
    return trials


def run_cases(
    exercise: Exercise, function: Function, cases: Sequence[Case], watcher: Tracer | None = None
) -> list[Trial]:
    """A trial for each case. Only a function that has already failed is ever spared the rest."""
    trials: list[Trial] = []
    steps_since_failure = overflow_steps = 0
    for case in cases:
        trials.append(trial := attempt(exercise, function, case, watcher))
        if not trial.passed and trial.is_plain:  # It may be a list that later calls change.
            trial.value = guard.copied(trial.value)
            trial.answer = trial.answer if exercise.read else trial.result
        if steps_since_failure or not trial.passed:
            steps_since_failure += trial.steps + 1
        overflow_steps += trial.steps * trial.ended_by("recursion")
        stopped = trial.failure and not trial.ended_by("error", "recursion")
        if stopped or overflow_steps > OVERFLOW_STEPS or steps_since_failure > EVIDENCE_STEPS:
            break
    review(exercise, trials)
    return trials


def review(exercise: Exercise, trials: Sequence[Trial]) -> None:
    """Add the fault that no single call shows, such as answers that are never random."""
    calls = [(trial.case.args, trial.answer) for trial in takewhile(lambda it: it.passed, trials)]
    if exercise.review and (found := exercise.review(calls)):
        trials[found[0]].fault, trials[found[0]].is_reviewed = found[1], True


def failed(trials: Sequence[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.passed]


def arguments(exercise: Exercise, cases: Cases, seed: int) -> list[Args]:
    def listed() -> list[Any]:
        return list(islice(cases(Random(seed)) if callable(cases) else cases, MAX_CASES + 1))

    outcome = guard.run(listed, WIDE._replace(seconds=10))
    if outcome.failure:
        raise FaultyExercise(say("Making its cases failed. {how}", how=_how(outcome.failure)))
    if len(outcome.value) > MAX_CASES:
        raise FaultyExercise(say("It has more than {most:,} cases.", most=MAX_CASES))
    return [_as_arguments(exercise, case) for case in outcome.value]


def _as_arguments(exercise: Exercise, case: Any) -> Args:
    """A lone argument need not be in a tuple, since `(3)` is so easily written for `(3,)`."""
    alone = len(exercise.signature.parameters) == 1
    several = isinstance(case, tuple) or (isinstance(case, list) and not alone)
    args = tuple(case) if several else (case,)
    try:
        exercise.signature.bind(*args)
    except TypeError:
        text = say(
            "Its case `{case}` is no tuple of arguments for `{name}({parameters})`.",
            case=text_of(case),
            name=exercise.name,
            parameters=", ".join(exercise.signature.parameters),
        )
        raise FaultyExercise(text) from None
    return args


def prepare(exercise: Exercise, given: Sequence[Args], large: bool = False) -> list[Case]:
    """The cases with the solution's answers. Raises `FaultyExercise` if it has none."""
    bare = [Case(args, WIDE, size_of(args), large, yields=True) for args in given]
    trials = [_solved(exercise, case) for case in bare]
    if exercise.may_change and all(trial.value is None for trial in trials):
        index = list(exercise.signature.parameters).index(exercise.may_change[0])
        trials = [_solved(exercise, case._replace(answer_in=index)) for case in bare]
    cases = []
    for trial in trials:
        steps = trial.steps + _accepted(exercise, trial)
        if exercise.handed_out:
            steps = exercise.handed_out.steps(trial.case.args)
        case = trial.case._replace(steps=steps, value=trial.result, expected=trial.answer)
        cases.append(case._replace(budget=_budget(case), yields=trial.yielded))
    return cases


def size_of(args: Args) -> int:
    """How many values the arguments hold. An empty collection counts too."""
    return sum(1 + sum(1 for _ in leaves(arg)) for arg in args)


def reach_of(case: Case) -> int:
    """The size, or the largest number among the arguments, up to which a loop may well count."""
    return max([case.size, *(abs(arg) for arg in case.args if isinstance(arg, int))])


def _budget(case: Case) -> Budget:
    wanted = LARGE.steps if case.large else CLUMSINESS * max(case.steps, reach_of(case))
    most = WIDE if case.size >= WIDE_SIZE else LARGE
    return most._replace(steps=min(max(wanted, SMALL.steps), most.steps))


def _solved(exercise: Exercise, case: Case) -> Trial:
    trial = attempt(exercise, exercise.solution, case, judged=False)
    if trial.failure:
        call, how = _call(exercise, case), _how(trial.failure)
        raise FaultyExercise(say("Its solution fails on `{call}`. {how}", call=call, how=how))
    if trial.fault is not None and not trial.readable:
        call = _call(exercise, case)
        raise FaultyExercise(say("Its solution's answer to `{call}` cannot be read.", call=call))
    if trial.changed:
        text = say(
            "Its solution changes the argument `{name}` in `{call}`, "
            "but `may_change` does not list that name.",
            name=trial.changed,
            call=_call(exercise, case),
        )
        raise FaultyExercise(text)
    return trial


def _accepted(exercise: Exercise, trial: Trial) -> int:
    """The steps that a teacher's `accept` takes to accept the solution's own answer."""
    if not (accept := exercise.accept) or exercise.is_built_in:
        return 0
    given = guard.copied((trial.answer, *trial.case.args))
    outcome = guard.run(lambda: bool(accept(*given)), LARGE)
    call = _call(exercise, trial.case)
    if outcome.failure:
        how = _how(outcome.failure)
        raise FaultyExercise(say("Its `accept` fails on `{call}`. {how}", call=call, how=how))
    if not outcome.value:
        text = say("Its `accept` refuses the solution's own answer to `{call}`.", call=call)
        raise FaultyExercise(text)
    return outcome.steps


def _call(exercise: Exercise, case: Case) -> str:
    return f"{exercise.name}({', '.join(map(text_of, case.args))})"


def _how(failure: Failure) -> str:
    if failure.ran_out:
        return say("It had not finished when it was stopped.")
    error = error_text(failure.error)
    if not failure.lines:
        return say("It raised `{error}`.", error=error)
    line = failure.lines[-1]
    named = {"line": line.number, "function": line.function, "error": error}
    return say("Line {line}, in `{function}`, raised `{error}`.", **named)
