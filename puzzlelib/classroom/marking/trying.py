"""Tries one reading of an answer: runs its statements, and checks the function that they make."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from puzzlelib.classroom.homework import with_hidden
from puzzlelib.classroom.marking import namespace
from puzzlelib.classroom.marking.readings import Reading
from puzzlelib.classroom.marking.statements import Statement
from puzzlelib.running import guard
from puzzlelib.running.learner import code_of, is_learners
from puzzlelib.running.meter import LARGE
from puzzlelib.tutor.checking import assess
from puzzlelib.tutor.exercises import Exercise
from puzzlelib.tutor.report import Report
from puzzlelib.wording import say

# The guard ends a check by itself. This is for code that it cannot stop, and must not bite on a
# slow answer or a busy computer.
CHECK_SECONDS = 240


class Step(NamedTuple):
    """Something that is about to be run, and may never return."""

    key: str
    subject: str  # for a sentence on what became of it
    seconds: int


class Watch(NamedTuple):
    """Another process, which ends this one if a step takes too long."""

    announce: Callable[[Step], None]
    lost: Mapping[str, str]  # what became of the steps that ended earlier tries
    seconds: int  # for a statement


class Verdict(NamedTuple):
    reading: Reading
    report: Report  # without a message, if the reading made no function
    troubles: list[str]
    is_written: bool = False  # rather than imported
    is_hidden: bool = False  # whether only hidden cases failed

    def rank(self) -> tuple[int, ...]:
        report = self.report
        merits = report.passed, self.is_hidden, report.attempted, report.cases_passed
        return *merits, report.is_faulty, self.is_written, bool(report.message)


def try_out(
    exercise: Exercise,
    statements: Sequence[Statement],
    reading: Reading,
    watch: Watch | None,
    explain: bool,
) -> Verdict:
    name, key = exercise.name, f"{exercise.name} {reading} {explain}"
    if watch and key in watch.lost:
        return Verdict(reading, Report(name, watch.lost[key], is_faulty=True), [])
    with namespace.fresh_variables() as variables:
        function, troubles = _build(name, statements, reading, variables, watch)
        if not callable(function):
            return Verdict(reading, Report(name, ""), troubles)
        if (code := code_of(function)) and not is_learners(code.co_filename):
            text = say("`{name}` is imported from a library, not written.", name=name)
            return Verdict(reading, Report(name, text), troubles)
        if watch:
            subject = say("Checking `{name}`", name=name)
            watch.announce(Step(key, subject, CHECK_SECONDS + watch.seconds))
        report = assess(exercise, function, explain)
        if not report or with_hidden(exercise) is exercise:
            return Verdict(reading, report, troubles, is_written=True)
        report = assess(with_hidden(exercise), function, explain)
        return Verdict(reading, report, troubles, is_written=True, is_hidden=not report)


def _build(
    name: str,
    statements: Sequence[Statement],
    reading: Reading,
    variables: dict[str, Any],
    watch: Watch | None,
) -> tuple[Any, list[str]]:
    """What the definition made, and what went wrong on the way."""
    troubles, waiting, made = [], list(reading.statements), None
    for is_last_turn in (False, True):  # What a statement lacked may stand in a later cell.
        for place in list(waiting):
            error, trouble = _run(statements[place], f"statement {place}", variables, watch)
            if isinstance(error, NameError) and not is_last_turn:
                continue
            waiting.remove(place)
            if trouble:
                troubles.append(trouble)
            elif place == reading.definition:
                made = variables.get(name)
    if made is not None:
        variables[name] = made  # A later `import *` may have covered it.
    return made, troubles


def _run(
    statement: Statement, key: str, variables: dict[str, Any], watch: Watch | None
) -> tuple[BaseException | None, str]:
    if watch is None:
        outcome = guard.run(partial(namespace.run, statement, variables), LARGE)
        if outcome.failure:
            return None, outcome.failure.about(statement.place)
        error = outcome.value
    elif key in watch.lost:
        return None, watch.lost[key]
    else:
        watch.announce(Step(key, statement.place, watch.seconds))
        error = namespace.run(statement, variables)
    return error, "" if error is None else namespace.trouble(statement, error)
