"""`check`: tries a learner's function, and reports on it."""

import inspect
from types import CodeType

from puzzlelib.running.learner import Function, code_of, fingerprint, is_stub, name_of
from puzzlelib.running.leftovers import Leftovers
from puzzlelib.running.shapes import brief
from puzzlelib.running.shelter import sheltered
from puzzlelib.tutor.catalog import EXERCISES, unknown
from puzzlelib.tutor.diagnosis import diagnose
from puzzlelib.tutor.evidence import evidence_of
from puzzlelib.tutor.exercise import Exercise, Trial
from puzzlelib.tutor.report import Report
from puzzlelib.tutor.trials import failed, run_trials


def check(function: Function, name: str | None = None) -> Report:
    """Test `function` as the exercise of its own name, or of `name`.

    A fault in the function never raises. The report is true if the function passed.
    """
    if not callable(function):
        advice = "Give it the function itself, with no quotes or parentheses: check(neighbors)."
        return Report("check", f"check needs a function, not {brief(function)}. {advice}")
    name = name_of(function) if name is None else name
    if not isinstance(name, str) or name not in EXERCISES:
        return Report("check", unknown(name))
    exercise = EXERCISES[name]
    if is_stub(function):
        advice = "Replace `raise NotImplementedError` with your code, then run both cells again."
        return Report(name, f"`{name}` is not written yet. {advice}")
    if not _takes(function, exercise.parameters):
        message = f"Your `{name}` must take the parameters `({', '.join(exercise.parameters)})`."
        return Report(name, message, attempted=True, mistake="wrong-parameters")
    leftovers = Leftovers(function)
    try:
        with sheltered(function, seed=0):
            return _report(exercise, function, leftovers)
    finally:
        leftovers.restore()


def _report(exercise: Exercise, function: Function, leftovers: Leftovers) -> Report:
    name, called = exercise.name, name_of(function)
    trials = run_trials(exercise, function)
    wrong = failed(trials)
    if not wrong:
        return Report(name, f"Your `{name}` is right on every test.", attempted=True, passed=True)
    if helper := _unwritten_helper(wrong[-1], called):
        message = f"Finish `{helper}` first: your `{name}` calls it, and it is not written yet."
        return Report(name, message, attempted=True, mistake="unwritten-helper")
    if _is_starter(exercise, function):
        message = f"A bug hides in `{name}`: here it {wrong[0].fault}."
        return Report(name, message, evidence=evidence_of(exercise, called, wrong[0]))
    mistake, sentence, trial = diagnose(exercise, function, trials, leftovers)
    evidence = evidence_of(exercise, called, trial, restate=mistake is not None)
    return Report(name, f"Your `{name}` {sentence}.", True, False, mistake, evidence)


def _takes(function: Function, parameters: list[str]) -> bool:
    try:
        inspect.signature(function).bind(*parameters)
    except TypeError:
        return False
    except ValueError:  # Some built-in functions keep their signature to themselves.
        return True
    return True


def _unwritten_helper(trial: Trial, called: str) -> str | None:
    if trial.failure and trial.failure.kind == "unwritten" and trial.failure.lines:
        culprit = trial.failure.lines[-1].function
        return culprit if culprit != called else None
    return None


def _is_starter(exercise: Exercise, function: Function) -> bool:
    """Whether a bug hunt is as it was handed out, but for comments and layout."""
    if not exercise.starter or not (code := code_of(function)):
        return False
    module = compile(exercise.stub_source(), exercise.name, "exec")
    starter = next(const for const in module.co_consts if isinstance(const, CodeType))
    return fingerprint(code) == fingerprint(starter)
