"""Names the cause of a failure. The mistakes here can be made in any exercise."""

from collections.abc import Sequence
from typing import NamedTuple

from puzzlelib.running.learner import Function
from puzzlelib.running.leftovers import Leftovers
from puzzlelib.tutor.exercise import Exercise, Mistake, Trial
from puzzlelib.tutor.symptoms import ever, overall
from puzzlelib.tutor.trials import attempt, changed, failed

RETRIALS = 12


class Diagnosis(NamedTuple):
    mistake: str | None
    sentence: str  # completes "Your function ..."
    trial: Trial


def _gives_nothing(trials: Sequence[Trial]) -> bool:
    ended = [trial for trial in trials if not trial.failure]
    return len(ended) > len(trials) / 2 and all(trial.value is None for trial in ended)


# These come before the exercise's own mistakes, because they would hide or mimic those.
FIRST = [
    ever(
        "asks-for-input",
        "calls input(), but everything that it needs arrives in its arguments",
        lambda trial: trial.stopped_by("input"),
        readable=False,
    ),
    ever(
        "exits",
        "tries to exit Python, where `return` is the way to end a function",
        lambda trial: trial.stopped_by("exit"),
        readable=False,
    ),
    ever(
        "leftover-raise",
        "still reaches the line `raise NotImplementedError`: delete it, and return the answer",
        lambda trial: trial.stopped_by("unwritten"),
        readable=False,
    ),
    ever(
        "too-deep",
        "is right on small boards, but too deep for Python on a large one: "
        "keep your own stack of cells in a list, and loop in place of recursing",
        lambda trial: trial.large and trial.stopped_by("recursion"),
        readable=False,
    ),
]
NO_RESULT = [
    overall(
        "prints-instead",
        "prints but never returns, so its caller gets None: hand the answer back with `return`",
        lambda trials: _gives_nothing(trials) and any(trial.printed for trial in trials),
    ),
    overall(
        "returns-nothing",
        "always gives back None: a `return` is missing, or a call's result is never returned",
        _gives_nothing,
    ),
]

LAST = [
    ever(
        "too-slow",
        "is right on small cases, but too slow for a large one: look for work that it repeats, "
        "such as trying the same thing twice, or `in` on a long list where a set would do",
        lambda trial: trial.large and trial.endless,
        readable=False,
    ),
    ever(
        "endless-recursion",
        "calls itself without end, even on a tiny case: a base case is missing or never reached",
        lambda trial: trial.stopped_by("recursion"),
        readable=False,
    ),
    ever(
        "never-ends",
        "never ends, even on a small case: one of its loops has no way out",
        lambda trial: trial.endless,
        readable=False,
    ),
    overall(
        "missing-return",
        "sometimes gives back None: one way through it reaches no `return` with a value",
        lambda trials: all(
            not (trial.failure or trial.readable) and trial.value is None
            for trial in failed(trials)
        ),
    ),
]


def diagnose(
    exercise: Exercise, function: Function, trials: Sequence[Trial], leftovers: Leftovers
) -> Diagnosis:
    """The first cause that fits or, rather than a guess, the smallest failure as it is."""
    first = failed(trials)[0]
    # Wrong answers tell more than a later call that had to be stopped.
    ended = (
        trials[:-1]
        if trials[-1].stopped_by("steps", "clock", "memory") and first is not trials[-1]
        else trials
    )
    return (
        _among(FIRST + NO_RESULT * exercise.returns, exercise, trials)
        or _kept_state(exercise, function, trials, leftovers)
        or _changed_input(exercise, trials, only_fault=True)
        or _among(exercise.mistakes, exercise, ended)
        or _among(exercise.mistakes, exercise, trials)
        or _among(LAST, exercise, trials)
        or _changed_input(exercise, trials, only_fault=False)
        or Diagnosis(None, first.fault, first)
    )


def _among(
    mistakes: Sequence[Mistake], exercise: Exercise, trials: Sequence[Trial]
) -> Diagnosis | None:
    for mistake in mistakes:
        if trial := mistake.find(exercise, trials):
            return Diagnosis(mistake.name, mistake.sentence, trial)
    return None


def _kept_state(
    exercise: Exercise, function: Function, trials: Sequence[Trial], leftovers: Leftovers
) -> Diagnosis | None:
    """Whether the failures go away once what the function has kept is emptied."""
    wrong = [trial for trial in failed(trials) if not trial.stopped_by("steps", "clock", "memory")]
    names: list[str] = []
    for trial in wrong[:RETRIALS]:
        names = leftovers.empty()
        if not names or attempt(exercise, function, Trial(trial.case, trial.expected)).fault:
            return None
    if not names:
        return None
    sentence = (
        f"remembers earlier calls in `{names[0]}`, because a default argument or a global variable "
        "is made only once: start afresh inside the function"
    )
    return Diagnosis("keeps-state", sentence, wrong[0])


def _changed_input(
    exercise: Exercise, trials: Sequence[Trial], only_fault: bool
) -> Diagnosis | None:
    guilty = [trial for trial in failed(trials) if trial.readable and changed(exercise, trial)]
    if not guilty or (only_fault and any(exercise.judge(trial) for trial in guilty)):
        return None
    sentence = (
        f"changes its argument `{changed(exercise, guilty[0])[0]}`, which the caller still needs: "
        "keep your marks in a copy or a collection of your own, or undo them before every return"
    )
    return Diagnosis("changes-input", sentence, guilty[0])
