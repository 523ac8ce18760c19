"""Names a mistake where the function's behavior on all the cases establishes it."""

from collections.abc import Sequence

from puzzlelib.running.learner import Function
from puzzlelib.running.leftovers import Leftovers
from puzzlelib.tutor.answers import same
from puzzlelib.tutor.cases import failed, reach_of, small_cases
from puzzlelib.tutor.exercises import Exercise, Mistake
from puzzlelib.tutor.trials import Trial, attempt
from puzzlelib.wording import listed, say, translated

TINY_REACH, TINY_STEPS = 16, 400  # On such a case, no right program comes near its budget.


def known_wrong_program(exercise: Exercise, trials: Sequence[Trial]) -> Mistake | None:
    """The mistake whose program gives the same answer, or the same error, in every case."""
    if len(trials) != len(small_cases(exercise)):
        return None
    ordered = sorted(trials, key=lambda trial: trial.passed)
    for mistake, program in exercise.mistakes:
        if all(_alike(t, attempt(exercise, program, t.case, judged=False)) for t in ordered):
            return mistake._replace(sentence=translated(mistake.sentence))
    return None


def _alike(yours: Trial, known: Trial) -> bool:
    if yours.failure or known.failure:
        errors = [
            t.failure and t.ended_by("error") and type(t.failure.error) for t in (yours, known)
        ]
        return bool(errors[0]) and errors[0] is errors[1]
    if yours.readable != known.readable or (yours.value is None and known.value is not None):
        return False  # A missing `return` can look like an answer of False.
    return same(yours.answer, known.answer) if yours.readable else same(yours.value, known.value)


def common_fault(trials: Sequence[Trial]) -> str | None:
    """The name that the fault of every failing case has."""
    names = {trial.fault.name if trial.fault is not None else None for trial in failed(trials)}
    return names.pop() if len(names) == 1 else None


def kept_state(
    exercise: Exercise, function: Function, trials: Sequence[Trial], leftovers: Leftovers
) -> Mistake | None:
    """Whether every case passes once what the function has kept is emptied before each call."""
    if any(trial.failure and trial.failure.ran_out for trial in trials):
        return None
    for trial in sorted(trials, key=lambda trial: trial.passed):
        if not leftovers.empty() or not attempt(exercise, function, trial.case).passed:
            return None
    text = say(
        "It keeps something from earlier calls in {names}: a default argument, or a variable "
        "outside "
        "the function, is made only once. When that is emptied before each call, the cases pass.",
        names=listed(f"`{name}`" for name in leftovers.empty()),
    )
    return Mistake("keeps-state", text)


def stop(trial: Trial) -> tuple[str | None, str]:
    """A name for a call that gave no result, if one is certain, and the facts."""
    failure, case = trial.failure, trial.case
    assert failure
    is_tiny = reach_of(case) <= TINY_REACH and case.steps <= TINY_STEPS and not case.large
    match failure.kind:
        case "steps":
            text = say(
                "In one case it had not finished after {steps:,} steps, so it was stopped.",
                steps=case.budget.steps,
            )
            return "never-ends" if is_tiny else "too-slow" if case.large else None, text
        case "memory":
            text = say("In one case it needed more memory than is allowed, so it was stopped.")
            return "never-ends" if is_tiny else None, text
        case "clock":
            return None, say(
                "In one case it could not finish in the time allowed, so it was stopped."
            )
        case "recursion" if case.large:
            return "too-deep", say(
                "It is right in all the smaller cases. In a large one, its calls nest deeper than "
                "Python allows (RecursionError)."
            )
        case "recursion":
            text = say("In one case its calls nested deeper than Python allows (RecursionError).")
            return "endless-recursion" if is_tiny else None, text
        case "input":
            return "asks-for-input", say(
                "It waits for the keyboard, but all that it needs arrives in its arguments."
            )
        case "exit":
            return "exits", say("It tries to exit Python. The way to end a function is `return`.")
        case "unwritten":
            return "leftover-raise", say(
                "It still reaches a line that raises `NotImplementedError`."
            )
    return None, ""
