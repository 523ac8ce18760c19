"""What held in every case: code that never ran, a test that never varied, a single answer."""

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from puzzlelib.running import budgets
from puzzlelib.running.values import ATOMS, CHANGEABLE, is_plain, text_of
from puzzlelib.tutor.diagnosis import dependence
from puzzlelib.tutor.diagnosis.events import Reporting, Spot
from puzzlelib.tutor.diagnosis.observations import Sighting
from puzzlelib.tutor.diagnosis.suspicion import Suspicion
from puzzlelib.tutor.judging.calls import Trial
from puzzlelib.tutor.judging.exercises import Exercise
from puzzlelib.tutor.judging.trials import attempt
from puzzlelib.wording import later, say

_NOT_ZERO = later(
    "Of the cases that end in line {line} of `{function}`, it fails just those in which `{name}` "
    "is not 0."
)
_NOT_EMPTY = later(
    "Of the cases that end in line {line} of `{function}`, it fails just those in which `{name}` "
    "is not empty."
)


class Coverage:
    """It has nothing to say unless every case could be run again within the effort."""

    def __init__(
        self,
        exercise: Exercise,
        program: Reporting,
        trials: Sequence[Trial],
        effort: budgets.Effort,
    ) -> None:
        self._spots, self._count = program.spots, len(trials)
        self._met = {True: Counter[tuple[Spot, bool | None]](), False: Counter()}  # by passing
        self._endings: list[tuple[Trial, Spot, dict[str, Any]]] = []
        self._failing = sum(not it.passed for it in trials)
        self._is_whole = len(trials) > 1 and 8 * sum(it.steps + 30 for it in trials) < effort.left
        for trial in trials if self._is_whole else ():
            function, log = program.copy()
            again = attempt(
                exercise,
                function,
                trial.case._replace(budget=budgets.LARGE._replace(steps=effort.left)),
            )
            effort.spend(again.steps + 100)
            self._met[trial.passed].update(log.outcomes)
            self._endings += [(trial, *log.ending)] if log.ending else []
            if again.failure or again.passed != trial.passed:
                self._is_whole = False  # An exception keeps right lines from running.

    def suspicion(self) -> Suspicion:
        """Ochiai's measure: highest for what happens in all failing cases, and in no other."""
        found = Suspicion()
        for spot in (it for it in self._spots if not dependence.only_passes_on(it.node)):
            for outcome in (None, True, False):
                failing, passing = (self._met[it][spot, outcome] for it in (False, True))
                share = failing and failing / (self._failing * (failing + passing)) ** 0.5
                found.note(spot.line, "coverage", share)
        return found

    def leftovers(self) -> Iterator[Sighting]:
        """A variable that still holds something at a `return` in just the cases that fail there."""
        for spot in dict.fromkeys(it[1] for it in self._endings):
            there = [(trial.passed, own) for trial, at, own in self._endings if at is spot]
            passes = sum(passed for passed, _ in there)
            loops = [dependence.writes(it) for it in spot.piece.all(ast.For)]
            settled = {*dependence.reads(spot.node), *(it.arg for it in spot.piece.all(ast.arg))}
            names = [it for it in there[0][1] if it not in settled.union(*loops)]
            for name in names if passes > 1 and len(there) - passes > 1 else ():
                if all(_holds_something(own.get(name)) != passed for passed, own in there):
                    is_a_number = all(isinstance(own.get(name, 0), int) for _, own in there)
                    text = _NOT_ZERO if is_a_number else _NOT_EMPTY
                    text = say(text, line=spot.line.number, function=spot.line.function, name=name)
                    yield Sighting(text, spot.line, is_decisive=True)

    def oddities(self) -> Iterator[Sighting]:
        met = self._met[True] + self._met[False]
        for spot in self._spots if self._is_whole else ():
            fields = {
                "line": spot.line.number,
                "function": spot.line.function,
                "count": self._count,
            }
            if isinstance(spot.node, ast.FunctionDef) and met[spot, None]:
                inner = [it for it in self._spots if it.node in spot.node.body]
                if not any(met[it, None] for it in inner):
                    text = say(
                        "`{name}` is never called, in any of the {count} cases.",
                        name=spot.node.name,
                        **fields,
                    )
                    yield Sighting(text, spot.line)
        for spot in self._spots if self._is_whole else ():
            fields = {
                "line": spot.line.number,
                "function": spot.line.function,
                "count": self._count,
            }
            if spot.is_test and bool(met[spot, True]) != bool(met[spot, False]):
                text = say(
                    "In line {line} of `{function}`, `{code}` was {outcome} whenever it was "
                    "tested, in all {count} cases.",
                    code=spot.test,
                    outcome=bool(met[spot, True]),
                    **fields,
                )
                yield Sighting(text, spot.line)


def _holds_something(value: Any) -> bool:
    return isinstance(value, (int, str, *CHANGEABLE)) and bool(value)


def always_given(trials: Sequence[Trial]) -> str:
    """A single value that it gives every time."""
    if len(trials) < 5 or not all(it.returned and type(it.result) in ATOMS for it in trials):
        return ""
    if any(it.fault is not None and it.fault.about != "result" for it in trials):
        return ""
    value, *others = {text_of(it.result) for it in trials}
    return "" if others else say("It returned `{value}` every time.", value=value)


def always_missed(trials: Sequence[Trial]) -> str:
    """A single value that it never gives, where all other answers are right."""
    missed = [it.case.value for it in trials if not it.passed]
    are_plain = all(it.returned and is_plain(it.result) for it in trials)
    if len(trials) < 5 or len(missed) < 2 or not are_plain or {*map(type, missed)} - ATOMS:
        return ""
    value, *others = set(map(text_of, missed))
    met = [*(it.result for it in trials), *(it.case.value for it in trials if it.passed)]
    if others or value in map(text_of, met):
        return ""
    return say("It fails just where the answer is `{value}`.", value=value)
