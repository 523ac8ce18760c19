"""Writes the call of `given` that stands for an exercise: its visible cases and their answers."""

import builtins
import sys
from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import Any

from puzzlelib.classroom.assigning.rule import Rule, rule_of
from puzzlelib.classroom.homework import MODULE
from puzzlelib.running.failures import error_text
from puzzlelib.running.learner import Function
from puzzlelib.tutor.cases import large_cases, small_cases
from puzzlelib.tutor.checking import assess
from puzzlelib.tutor.exercises import Exercise, collected
from puzzlelib.tutor.given import given
from puzzlelib.tutor.literals import Literals
from puzzlelib.tutor.trials import attempt
from puzzlelib.wording import paragraph, say

_LISTED = ("cases", "hints", "mistakes", "known")  # one item to a line


def call_for(exercise: Exercise, secret: Collection[str]) -> tuple[str, Rule | None]:
    """The code, and what it holds of the exercise's `accept`."""
    rules: list[Rule | None] = [None]
    if exercise.accept:
        cases = [*small_cases(exercise), *large_cases(exercise)]
        rules = [rule_of(exercise, [case.args for case in cases], secret), Rule()]
    for rule in rules:
        code = _call(exercise.stub_source(), _options(exercise, rule))
        if not (trouble := _trouble_with(code, exercise)):
            return code, rule
    text = say(
        "`{name}` cannot be written into a notebook. Its arguments and answers must be plain data, "
        "such as numbers, texts, lists, tuples, sets and dicts.",
        name=exercise.name,
    )
    raise ValueError(paragraph(text, trouble))


def _options(exercise: Exercise, rule: Rule | None) -> dict[str, Any]:
    cases = [*small_cases(exercise), *large_cases(exercise)]
    wrong = [(*mistake, _outcomes(exercise, program)) for mistake, program in exercise.mistakes]
    options = {
        "cases": [(case.args, case.value, case.steps) for case in cases],
        "large": len(large_cases(exercise)),
        "hints": exercise.hints,
        "may_change": exercise.may_change,
        "yields": all(case.yields for case in cases),
        "is_starter": exercise.starter is not None,
        "recursive": exercise.recursive,
        "mistakes": [(name, sentence, *found) for name, sentence, found in wrong if found],
        "known": rule and rule.known,
    }
    settings = {"answer_in": cases[0].answer_in, "accept": rule and rule.code}
    return {name: it for name, it in options.items() if it} | {
        name: it for name, it in settings.items() if it is not None
    }


def _outcomes(exercise: Exercise, program: Function) -> tuple[list[Any], dict[int, str]] | None:
    """What a wrong program answers or raises. Its code is too near the solution to hand out."""
    answers, errors = [], {}
    for place, case in enumerate(small_cases(exercise)):
        trial = attempt(exercise, program, case, judged=False)
        if trial.failure:
            errors[place] = type(trial.failure.error).__name__
            if not trial.ended_by("error") or not hasattr(builtins, errors[place]):
                return None
        elif not trial.is_plain:
            return None
        answers.append(None if trial.failure else trial.result)
    return answers, errors


def _call(stub: str, options: dict[str, Any]) -> str:
    literals = Literals({})

    def listed(items: Sequence[Any]) -> str:
        return "[\n" + "".join(f"        {literals.of(item)},\n" for item in items) + "    ]"

    lines = [
        f"    {name}={listed(value) if name in _LISTED else literals.of(value)},"
        for name, value in options.items()
    ]
    return "\n".join(
        [*map(standing_alone, literals.imports), "given(", f"    {stub!r},", *lines, ")"]
    )


def standing_alone(line: str) -> str:
    """Nothing can be imported from the teacher's file, but a named tuple can be made again."""
    if (name := line.removeprefix(f"from {MODULE} import ")) == line:
        return line
    if not (fields := getattr(getattr(sys.modules[MODULE], name), "_fields", None)):
        text = say(
            "A case or an answer holds an object of your class `{name}`. A notebook can hold only "
            "plain data, so use a tuple, a named tuple or a dict.",
            name=name,
        )
        raise ValueError(text)
    return f"from collections import namedtuple\n{name} = namedtuple({name!r}, {fields!r})"


def _trouble_with(code: str, exercise: Exercise) -> str:
    """Run the code as a student will, and check the solution by it."""
    try:
        with collected() as made:
            exec(code, {"given": given})
    except Exception as error:
        return error_text(error)
    report = assess(replace(made[0], starter=None), exercise.solution, explain=False)
    is_in_doubt = report.is_faulty and report.attempted  # A solution may draw lots.
    return "" if report or is_in_doubt else report.message
