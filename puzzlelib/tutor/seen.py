"""Says what was seen on the failing case: which line did what, and with which variables."""

import linecache
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from puzzlelib.running import guard
from puzzlelib.running.failures import Line
from puzzlelib.running.learner import Function, is_learners
from puzzlelib.running.meter import Budget
from puzzlelib.running.readers import text_of
from puzzlelib.running.shapes import is_cell
from puzzlelib.tutor.exercises import Exercise
from puzzlelib.tutor.program import Program
from puzzlelib.tutor.trials import Case, Trial, attempt
from puzzlelib.tutor.watching import Facts, Moment, Watcher
from puzzlelib.wording import listed, paragraph, say

WATCHED_STEPS = 30_000
MAX_VARIABLES = 5


class Sighting(NamedTuple):
    sentence: str
    line: Line


def watched(
    exercise: Exercise, subject: Program | Function, case: Case, like: Trial | None = None
) -> tuple[Trial, Facts]:
    """Run one case under a watcher, which looks out for the fault of the trial `like`."""
    names = list(exercise.signature.parameters)
    guarded = None
    if like and like.changed and (index := names.index(like.changed)) < len(case.args):
        guarded = index, case.args[index]
    culprits = like.fault.culprits if like and like.fault is not None else ()
    watcher = Watcher(is_learners, culprits, guarded)
    function = subject
    if isinstance(function, Program):  # Its classes and decorators are made before the watch.
        function = guard.run(function.build).value or function.lazily()
    is_endless = like is not None and like.ended_by("steps", "recursion", "memory")
    budget = Budget(min(case.budget.steps, WATCHED_STEPS // (10 if is_endless else 1)), 1)
    return attempt(exercise, function, case._replace(budget=budget), watcher.enter), watcher.facts


def locator(program: Program | None) -> Callable[[Moment], Line]:
    """A function that gives a moment's line as the learner knows it."""

    def locate(moment: Moment) -> Line:
        file, name = moment.code.co_filename, moment.code.co_name
        if program and (index := program.index_of(moment.code)) is not None:
            return program.pieces[index].line(moment.line)
        return Line(name, moment.line, linecache.getline(file, moment.line).strip(), file)

    return locate


def sighting(trial: Trial, facts: Facts, locate: Callable[[Moment], Line]) -> Sighting | None:
    """The one thing that is most worth telling about this run."""

    def told(sentence: str, moment: Moment) -> Sighting:
        line = locate(moment)
        return Sighting(paragraph(sentence, _variables(moment, line)), line)

    if trial.ended_by("error") and facts.raised:
        return told("", facts.raised)
    if trial.ended_by("recursion", "steps") and facts.repeated:
        text = say(
            "Line {line} repeats a call that is still waiting for its answer, with the same "
            "arguments.",
            line=locate(facts.repeated).number,
        )
        return told(text, facts.repeated)
    if trial.failure or trial.fault is None:
        return None
    if trial.fault.name == "changes-input" and facts.changed:
        number = locate(facts.changed).number
        return told(
            say("Line {line} changed `{name}`.", line=number, name=trial.changed), facts.changed
        )
    for name, container, moment in reversed(facts.added.values()):
        is_outermost = facts.returned and any(
            it is container for it in facts.returned.variables.values()
        )
        is_copied = (
            is_outermost
            and type(trial.value) is not dict
            and _holds_the_same(container, trial.value)
        )
        if container is trial.value or is_copied:
            named = {"line": locate(moment).number, "item": text_of(trial.fault.culprits[0])}
            return told(say("Line {line} added `{item}` to `{name}`.", name=name, **named), moment)
    if facts.returned and not trial.yielded and trial.case.answer_in is None:
        line = locate(facts.returned)
        if trial.value is not None or _is_return(line.text):
            text = say(
                "Line {line} returned `{value}`.", line=line.number, value=text_of(trial.value)
            )
            return told(text, facts.returned)
    if facts.returned and not trial.yielded:
        text = say("The function ended after line {line}.", line=locate(facts.returned).number)
        return told(text, facts.returned)
    return None


def _is_return(text: str) -> bool:
    return bool(re.match(r"return\b", text))


def _holds_the_same(container: Any, value: Any) -> bool:
    try:
        return bool(set(container) == set(value))
    except TypeError:
        return False


def _variables(moment: Moment, line: Line) -> str:
    """The numbers and cells of the moment, beginning with those that the line names."""
    words = re.findall(r"\w+", line.text)
    shown = {
        name: value
        for name, value in reversed(moment.variables.items())
        if name.isidentifier() and name != "_" and _is_small(value)
    }
    names = sorted(shown, key=lambda name: words.index(name) if name in words else len(words))
    values = [f"`{name} = {text_of(shown[name])}`" for name in names[:MAX_VARIABLES]]
    return say("At that moment, {values}.", values=listed(values, MAX_VARIABLES)) if values else ""


def _is_small(value: Any) -> bool:
    if isinstance(value, tuple):
        return is_cell(value) or (0 < len(value) <= 3 and all(map(_is_small, value)))
    return isinstance(value, int | float | None) or (isinstance(value, str) and len(value) < 20)
