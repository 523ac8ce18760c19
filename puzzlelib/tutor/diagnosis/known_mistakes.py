"""Names a mistake where the function's behavior on all the cases establishes it."""

from collections.abc import Sequence
from copy import copy
from typing import Any

from puzzlelib.running.shared_state import SharedState
from puzzlelib.source.functions import Function
from puzzlelib.tutor.judging.calls import Case, Trial, replayed
from puzzlelib.tutor.judging.cases import reach_of, small_cases
from puzzlelib.tutor.judging.exercises import Exercise, Mistake, Recorded
from puzzlelib.tutor.judging.runs import failed
from puzzlelib.tutor.judging.trials import attempt, behave_alike, examined
from puzzlelib.wording import listed, say, say_counted, translated

TINY_REACH, TINY_STEPS = 16, 400  # On such a case, no right program comes near its budget.


def known_wrong_program(exercise: Exercise, trials: Sequence[Trial]) -> Mistake | None:
    """The mistake whose program gives the same answer, or the same error, in every case."""
    if len(trials) != len(small_cases(exercise)):
        return None
    ordered = sorted(enumerate(trials), key=lambda it: it[1].passed)
    for mistake, program in exercise.mistakes:
        if all(behave_alike(it, _run(exercise, program, it.case, place)) for place, it in ordered):
            return mistake._replace(sentence=translated(mistake.sentence))
    return None


def _run(exercise: Exercise, program: Function | Recorded, case: Case, place: int) -> Trial:
    if isinstance(program, Recorded):
        return examined(exercise, replayed(case, program[place]), judged=False)
    return attempt(exercise, program, case, judged=False)


def common_fault(trials: Sequence[Trial]) -> str | None:
    """The name that the fault of every failing case has."""
    names = {trial.fault.name if trial.fault is not None else None for trial in failed(trials)}
    return names.pop() if len(names) == 1 else None


def kept_state(
    exercise: Exercise, function: Function, trials: Sequence[Trial], shared: SharedState
) -> Mistake | None:
    """Whether every case passes once what the function has kept is emptied before each call."""
    if any(trial.failure and trial.failure.ran_out for trial in trials):
        return None
    for trial in sorted(trials, key=lambda trial: trial.passed):
        if not shared.empty() or not attempt(exercise, function, trial.case).passed:
            return None
    text = say(
        "It keeps something from earlier calls in {names}: a default argument, or a variable "
        "outside the function, is made only once. The cases pass when each of them starts "
        "with that empty.",
        names=listed(f"`{name}`" for name in shared.empty()),
    )
    return Mistake("keeps-state", text)


def shared_by_objects(
    exercise: Exercise, kind: Any, trials: Sequence[Trial], shared: SharedState
) -> Mistake | None:
    """Whether every case passes once each object has its own copy of what its class holds."""
    if not isinstance(kind, type) or any(it.failure and it.failure.ran_out for it in trials):
        return None
    names = [it for it in shared.empty() if it.startswith(f"{kind.__name__}.")]

    def with_its_own(cls: type, *_: Any, **__: Any) -> Any:
        made: Any = object.__new__(cls)
        for name in (it.partition(".")[2] for it in names):
            setattr(made, name, copy(getattr(kind, name)))
        return made

    apart = names and type(kind.__name__, (kind,), {"__new__": with_its_own})
    if not apart or not all(attempt(exercise, apart, it.case).passed for it in trials):
        return None
    text = say(
        "All objects share {names}: what is set in the body of a class is made only once. When "
        "each object gets its own, as it would in `__init__`, the cases pass.",
        names=listed(f"`{name}`" for name in names),
    )
    return Mistake("keeps-state", text)


def is_tiny(case: Case) -> bool:
    return reach_of(case) <= TINY_REACH and case.steps <= TINY_STEPS and not case.large


def stop(trial: Trial) -> tuple[str | None, str]:
    """A name for a call that gave no result, if one is certain, and the facts."""
    failure, case = trial.failure, trial.case
    assert failure
    match failure.kind:
        case "steps":
            text = say(
                "In one case it had not finished after {steps:,} steps, so it was stopped.",
                steps=case.budget.steps,
            )
            return "never-ends" if is_tiny(case) else "too-slow" if case.large else None, text
        case "cost":
            return "too-slow", say("In one case it did too much work, so it was stopped.")
        case "memory":
            text = say("In one case it needed more memory than is allowed, so it was stopped.")
            return "never-ends" if is_tiny(case) else None, text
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
            return "endless-recursion" if is_tiny(case) else None, text
        case "input" if case.typed is not None:
            return None, say_counted(
                "In one case it asked for more input, after the one line that is typed.",
                "In one case it asked for more input, after all {count} lines that are typed.",
                len(case.typed),
            )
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
