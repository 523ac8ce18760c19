"""Calls a function on one case, and judges what comes of it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from puzzlelib.running import guard
from puzzlelib.running.failures import Failure, error_text
from puzzlelib.running.learner import Function, Tracer
from puzzlelib.running.meter import Budget
from puzzlelib.running.readers import Unreadable, text_of
from puzzlelib.tutor.answers import Fault, difference, is_plain, same
from puzzlelib.tutor.exercises import Args, Exercise
from puzzlelib.wording import paragraph, say


class Case(NamedTuple):
    """Some arguments, and what the solution made of them."""

    args: Args
    budget: Budget
    size: int  # about how many values the arguments hold
    large: bool = False
    steps: int = 0
    value: Any = None  # as it was returned, or else the argument that it changed
    expected: Any = None  # as it was read
    answer_in: int | None = None  # the index of the argument to judge, if nothing is returned
    yields: bool = False


@dataclass
class Trial:
    """One call. `answer` is what the exercise has read from its `value`, if that is `readable`."""

    case: Case
    after: Args  # the arguments, when the call was over
    value: Any = None
    answer: Any = None
    returned: bool = False
    yielded: bool = False
    is_reviewed: bool = False  # whether its fault showed only beside the other trials
    is_plain: bool = False
    readable: bool = False
    changed: str | None = None  # the name of an argument that had to stay as it was
    fault: Fault | None = None
    failure: Failure | None = None
    printed: str = ""
    steps: int = 0

    @property
    def passed(self) -> bool:
        return self.fault is None and self.failure is None

    @property
    def result(self) -> Any:
        """The value, or the argument that stands in for it."""
        return self.value if self.case.answer_in is None else self.after[self.case.answer_in]

    def ended_by(self, *kinds: str) -> bool:
        return self.failure is not None and self.failure.kind in kinds


def attempt(
    exercise: Exercise,
    function: Function,
    case: Case,
    watcher: Tracer | None = None,
    judged: bool = True,
) -> Trial:
    """Call the function on fresh copies of the case's arguments."""
    trial = Trial(case, guard.copied(case.args))

    def work() -> None:
        trial.value = function(*trial.after)
        if isinstance(trial.value, Iterator) and (exercise.read or case.yields):
            trial.value, trial.yielded = guard.finished(trial.value), True
        trial.returned = True

    outcome = guard.run(work, case.budget, watcher)
    trial.printed, trial.steps, trial.failure = outcome.printed, outcome.steps, outcome.failure
    if trial.failure:
        return trial
    trial.is_plain = is_plain(trial.value)
    if trial.is_plain and (exercise.is_built_in or not (exercise.accept or exercise.read)):
        _judge(exercise, trial, judged)
    else:  # A teacher's `accept` may hang on a wrong answer, and so may a learner's `__eq__`.
        trial.failure = guard.run(lambda: _judge(exercise, trial, judged), case.budget).failure
        trial.readable = trial.readable and not trial.failure
    return trial


def _judge(exercise: Exercise, trial: Trial, judged: bool) -> None:
    try:
        _read_and_compare(exercise, trial, judged)
    except Exception as error:
        text = say(
            "In one case it returned `{value}`, and testing that answer raised `{error}`.",
            value=text_of(trial.result),
            error=error_text(error),
        )
        trial.fault, trial.readable = Fault(text), False


def _read_and_compare(exercise: Exercise, trial: Trial, judged: bool) -> None:
    trial.changed = _changed(exercise, trial)
    try:
        trial.answer = _read(exercise, trial)
    except Unreadable as wanted:
        returned = say("In one case it returned `{value}`.", value=text_of(trial.value))
        trial.fault = Fault(paragraph(returned, str(wanted)))
        if judged and trial.case.value is None:  # The reader's words are about other answers.
            trial.fault = difference(trial.value, None, trial.value)
        return
    trial.readable = True
    trial.fault = _fault(exercise, trial) if judged else None
    if trial.fault is None and trial.changed:
        text = say(
            "In one case its answer was right, but it changed its argument `{name}`, "
            "which the caller still needs.",
            name=trial.changed,
        )
        trial.fault = Fault(text, "changes-input")


def _read(exercise: Exercise, trial: Trial) -> Any:
    if not exercise.read:
        return trial.result
    if exercise.in_place:
        return exercise.read(trial.value, *trial.after)
    return exercise.read(trial.result)


def _fault(exercise: Exercise, trial: Trial) -> Fault | None:
    case = trial.case
    if exercise.accept:
        args = case.args if exercise.is_built_in else guard.copied(case.args)
        verdict = exercise.accept(trial.answer, *args)
        if verdict or isinstance(verdict, Fault):
            return None if verdict else verdict
    elif same(trial.answer, case.expected):
        return None
    if case.answer_in is not None:
        text = say(
            "In one case it left `{name}` as `{value}`, which is not right.",
            name=list(exercise.signature.parameters)[case.answer_in],
            value=text_of(trial.result),
        )
        return Fault(text)
    if exercise.accept:
        value = text_of(trial.value)
        return Fault(say("In one case it returned `{value}`, which is not right.", value=value))
    return difference(trial.answer, case.expected, trial.value)


def _changed(exercise: Exercise, trial: Trial) -> str | None:
    for index, (before, after) in enumerate(zip(trial.case.args, trial.after, strict=True)):
        if not same(before, after) and same(before, guard.copied(before)):  # An rng never is.
            names = list(exercise.signature.parameters)
            if (name := names[min(index, len(names) - 1)]) not in exercise.may_change:
                return name
    return None
