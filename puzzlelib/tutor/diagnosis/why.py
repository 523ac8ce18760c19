"""Asks a recorded run why it went wrong. Each answer is a fact about that run, with its place.

After Ko and Myers' Whyline, and Zhang, Gupta and Gupta's predicate switching.
"""

import ast
from collections import Counter
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

from puzzlelib.running import budgets
from puzzlelib.running.comparison import same
from puzzlelib.running.shapes import is_cell
from puzzlelib.running.values import text_of
from puzzlelib.tutor.diagnosis import dependence
from puzzlelib.tutor.diagnosis.edits import called, names_in
from puzzlelib.tutor.diagnosis.events import Change, Event, Reporting, Spot
from puzzlelib.tutor.diagnosis.observations import Sighting, with_values
from puzzlelib.tutor.diagnosis.suspicion import Suspicion
from puzzlelib.tutor.diagnosis.symptom import NOTHING, Symptom, around, contains
from puzzlelib.tutor.judging.calls import Trial
from puzzlelib.tutor.judging.exercises import Exercise
from puzzlelib.tutor.judging.trials import attempt
from puzzlelib.wording import later, paragraph, say

MAX_FLIPS, FLIPS_OF_ONE_TEST, MANY_CALLS = 40, 8, 20
FADING = 0.7  # of suspicion, with each step back from what a question has found


class Run:
    """One failing case, recorded. `suspicion` gathers the lines that its questions have met."""

    def __init__(
        self, exercise: Exercise, program: Reporting, before: Trial, effort: budgets.Effort
    ) -> None:
        self._exercise, self._program, self._effort = exercise, program, effort
        self._case = before.case._replace(budget=budgets.for_events(before.case.budget))
        self._symptom, self.suspicion = Symptom(before, not exercise.accept), Suspicion()
        function, self._log = program.copy(records=True, probe=self._symptom.probe)
        self.trial = attempt(exercise, function, self._case)
        effort.spend(self.trial.steps)
        self._is_yes_or_no = isinstance(before.case.value, bool | None)

    def explain(self) -> list[Sighting]:
        """The most telling first."""
        if not self._log.events or self.trial.failure or not self._log.is_whole:
            self._suspect_the_end()
            return list(self._on_repeated_calls()) if self.trial.ended_by("steps") else []
        if self.trial.fault is not None and self.trial.fault.name == "changes-input":
            return []  # Its answer is right.
        return [*self._on_an_idle_loop(), *self._on_the_answer()]

    def _on_an_idle_loop(self) -> Iterator[Sighting]:
        """Only where none has had a turn. In a small case, one of several may well have none."""
        begun = {it.spot.node for it in self._log.events}
        loops = [it for it in self._log.events if isinstance(it.spot.node, ast.For)]
        if loops and all(begun.isdisjoint(it.spot.node.body) for it in loops):
            text = later("The loop in line {line} of `{function}` took no turn.")
            yield self._told(loops[0], text)

    def _on_the_answer(self) -> list[Sighting]:
        if self._symptom.extra is not NOTHING:
            return list(self._on_an_extra_item(self._symptom.extra))
        if self._symptom.missing is not NOTHING:
            return list(self._on_a_missing_item(self._symptom.missing))
        test = self._deciding_test(lambda trial: trial.passed)
        text = later("Had that test gone the other way, the answer would be right.")
        decided = [self._on_a_test(test, text)] if test else []
        written = [] if self._case.script else list(self._on_the_writer())
        return decided + written if self._is_yes_or_no else written + decided

    def _suspect(self, event: Event, clue: Literal["wrote", "end"]) -> None:
        """That line, and the lines that led to it."""
        for earlier, distance in dependence.behind(self._log, event).items():
            node, faded = earlier.spot.node, FADING**distance
            if not dependence.only_passes_on(node):
                self.suspicion.note(
                    earlier.spot.line, f"before {clue}" if distance else clue, faded
                )
            for line in self._program.tables_of(dependence.reads(node)):
                self.suspicion.note(line, "table", faded)

    def _suspect_the_end(self) -> None:
        """What led to the exception, or what keeps the run going."""
        events = self._log.events
        endless = {it.spot.statement: it for it in events[-200:] if _repeats(it.spot)}
        last = events[-1:] if self._log.is_whole else endless.values()
        for event in last if self.trial.failure else ():
            self._suspect(event, "end")

    def _on_repeated_calls(self) -> Iterator[Sighting]:
        firsts = {it.call: it for it in self._log.events[::-1]}.values()
        calls = Counter(filter(None, map(dependence.call_of, firsts)))
        for call, count in calls.most_common(1):
            if count >= MANY_CALLS:
                text = say("It called `{call}` at least {count} times.", call=call, count=count)
                yield Sighting(text, None)

    def _told(self, event: Event, sentence: str, **fields: Any) -> Sighting:
        line, statement = event.spot.line, event.spot.statement
        names = [it for it in _steady(event) if it != fields.get("name")]
        visit = sum(it.spot.node is statement for it in self._log.events[: event.number + 1])
        text = say(sentence, line=line.number, function=line.function, **fields)
        return Sighting(paragraph(text, with_values(names, event.values)), line, visit)

    def _deciding_test(self, helps: Callable[[Trial], bool], item: Any = NOTHING) -> Event | None:
        """Which one test, decided the other way, helps? Those that look at the item come first."""
        tests, tried = list(enumerate(self._log.tests))[::-1], Counter[Spot]()
        found: dict[Spot, Event] = {}
        for number, event in sorted(tests, key=lambda it: not _holds(it[1], item)):
            if tried.total() >= MAX_FLIPS or self._effort.left <= 0:
                break
            would_only_stop = isinstance(event.spot.statement, ast.While) and event.outcome
            # A test that looks at something else can only have kept the run from getting there.
            is_a_branch = isinstance(event.spot.statement, ast.If) and event.outcome
            is_beside = item is not NOTHING and _holds_another(event, item) and not is_a_branch
            if (
                is_beside
                or event.spot in found
                or tried[event.spot] >= FLIPS_OF_ONE_TEST
                or would_only_stop
            ):
                continue
            tried[event.spot] += 1
            budget = budgets.for_a_flip(self._case.budget, len(self._log.events))
            function, _ = self._program.copy(flip=number)
            trial = attempt(self._exercise, function, self._case._replace(budget=budget))
            self._effort.spend(trial.steps + 100)
            ends_early = _returns_at_once if item is not NOTHING else _gives_a_constant
            is_lucky = ends_early(event.spot) and not event.outcome
            if helps(trial) and (isinstance(self._case.value, bool) or not is_lucky):
                found[event.spot] = event
        # A test that only asks a helper is decided in that helper.
        parts = [*map(self._decisive_part, found.values())]
        parts.sort(key=lambda it: bool(dependence.results_for(self._log, it)))
        clue = "decided" if item is not NOTHING or self._is_yes_or_no else "helped"
        for event in parts:
            self.suspicion.note(event.spot.line, clue, len(parts) ** -0.5)
        return parts[0] if parts else None

    def _decisive_part(self, test: Event) -> Event:
        """The operand of `and` that was false, or that of `or` that was true."""
        node, last = test.spot.node, self._log.events[test.number - 1]
        is_cut_short = isinstance(node, ast.BoolOp) and isinstance(node.op, ast.Or) == test.outcome
        return self._decisive_part(last) if is_cut_short and last.spot.node in node.values else test

    def _on_a_test(self, event: Event, effect: str, item: Any = NOTHING) -> Sighting:
        """A right test can help by chance, so it says what was tried, and blames nothing."""
        text = later("In line {line} of `{function}`, `{code}` was {outcome}.")
        if not event.spot.is_test:  # Only the whole of an `and` or an `or` is ever turned around.
            text = later(
                "In line {line} of `{function}`, `{code}` was {outcome}. So was the whole test."
            )
        seen = self._told(event, text, code=event.spot.test, outcome=event.outcome)
        return seen._replace(
            sentence=paragraph(seen.sentence, say(effect, item=text_of(item))),
            is_a_test=True,
            is_decisive=item is not NOTHING and not _gives_a_constant(event.spot),
        )

    def _changes(self) -> list[Change]:
        """Those of the answer itself, for which a statement can be named."""
        own = [it for it in self._log.changes if it.container is self.trial.result]
        return own if own and dependence.has_made(own[-1]) else []

    def _before_copying(self, change: Change) -> Change:
        """A copy is born with its values. Then the last write of that value elsewhere counts."""
        earlier = (it for it in self._log.changes if it.event.number < change.event.number)
        writes = [it for it in earlier if not it.is_first and dependence.has_made(it)]
        alike = [it for it in writes if same(it.probed, change.probed)]
        return alike[-1] if alike and change.is_first else change

    def _on_a_missing_item(self, item: Any) -> Iterator[Sighting]:
        if (changes := self._changes()) and any(it.probed for it in changes[:-1]):
            self._suspect(event := changes[-1].event, "wrote")
            text = later("Line {line} of `{function}` took `{item}` out of `{name}`.")
            yield self._told(event, text, item=text_of(item), name=changes[-1].name)
            return
        was_met = any(_holds(event, item) for event in self._log.events)
        test = self._deciding_test(partial(self._symptom.is_gained, item), item)
        if test:
            text = later("Had that test gone the other way, `{item}` would be in the answer.")
            yield self._on_a_test(test, text, item)
        if test and was_met:
            return
        if loop := next((it for it in self._log.tests[::-1] if _leaves_behind(it, item)), None):
            text = later("The loop in line {line} of `{function}` ended: `{code}` was {outcome}.")
            yield self._told(loop, text, code=loop.spot.test, outcome=False)._replace(
                is_decisive=True
            )
        adding = [it for it in self._log.events if dependence.adds(it.spot.node)]
        near = [(it, cell) for it in adding for cell in around(item) if _is_added(it, cell)]
        self._suspect(near[-1][0] if near else (adding or self._log.events)[-1], "wrote")
        if near and not was_met and not test:
            text = later(
                "Line {line} of `{function}` added `{near}`, but never its neighbor `{item}`."
            )
            yield self._told(near[-1][0], text, near=text_of(near[-1][1]), item=text_of(item))

    def _on_an_extra_item(self, item: Any) -> Iterator[Sighting]:
        changes = [it for it in self._log.changes if it.probed and dependence.has_made(it)]
        adding = [it for it in changes if dependence.adds(it.event.spot.node)]
        own = [it for it in self._changes() if it.probed]
        for event, name, *_ in (own or adding or changes)[-1:]:
            self._suspect(event, "wrote")
            text = later("Line {line} of `{function}` put `{item}` into `{name}`.")
            yield self._told(event, text, item=text_of(item), name=name)
        if not changes:
            yield from self._on_the_writer()
        if test := self._deciding_test(
            lambda it: it.readable and not contains(it.answer, item), item
        ):
            text = later("Had that test gone the other way, `{item}` would not be in the answer.")
            yield self._on_a_test(test, text, item)

    def _on_the_writer(self) -> Iterator[Sighting]:
        """Who wrote the wrong value last? A statement that only passes it on is no answer."""
        text, path = (
            later("`{target}` became `{value}` in line {line} of `{function}`."),
            self._symptom.path,
        )
        for event, name, _, value, _ in map(
            self._before_copying, self._changes()[-1:] if path else ()
        ):
            if value is not NOTHING:
                self._suspect(event, "wrote")
                target = name + "".join(f"[{text_of(key)}]" for key in path)
                yield self._told(event, text, target=target, name=name, value=text_of(value))
                return
        event, name = dependence.origin_of_the_result(self._log, path)
        self._suspect(event, "wrote")
        if dependence.only_passes_on(event.spot.node):
            return
        if name in event.after and event.after[name] != event.values.get(name, NOTHING):
            yield self._told(event, text, target=name, name=name, value=text_of(event.after[name]))
        elif event.outcome is not ... and dependence.returns_a_computation(event.spot.node):
            text = later("Line {line} of `{function}` returned `{value}`.")
            yield self._told(event, text, value=text_of(event.outcome))


def _returns_at_once(test: Spot) -> bool:
    return isinstance(test.statement, ast.If) and isinstance(test.statement.body[0], ast.Return)


def _gives_a_constant(test: Spot) -> bool:
    """Then its other outcome may give the right answer by chance."""
    match test.statement:
        case ast.If(body=[ast.Return(ast.Constant())]):
            return True
    return False


def _repeats(spot: Spot) -> bool:
    """Whether it is the test of a `while`, or a call of the function that it stands in."""
    if spot.is_test:
        return isinstance(spot.statement, ast.While)
    calls = {called(it) for it in ast.walk(dependence.head_of(spot.node))}
    return spot.line.function in calls and not isinstance(spot.node, ast.FunctionDef)


def _steady(event: Event) -> list[str]:
    """The names that it reads, less those that a call has changed while it ran."""
    node, after = event.spot.node, event.after or event.values
    unchanged = {name for name, it in event.values.items() if same(it, after.get(name, NOTHING))}
    inner = (
        it.target for it in ast.walk(dependence.head_of(node)) if isinstance(it, ast.comprehension)
    )
    own = {name for target in inner for name in names_in(target)}  # Namesakes outside are others.
    return [
        it for it in dependence.reads(node) if it in (unchanged | dependence.writes(node)) - own
    ]


def _leaves_behind(test: Event, item: Any) -> bool:
    """Whether it ends a `while` loop that goes through a collection with the item."""
    ends_a_loop = isinstance(test.spot.statement, ast.While) and not test.outcome
    return ends_a_loop and any(contains(it, item) for it in _read_by(test))


def _read_by(event: Event) -> list[Any]:
    """The values, and as cells the pairs of whole numbers among them."""
    values = [event.values[it] for it in dependence.reads(event.spot.node) if it in event.values]
    numbers = [it for it in values if type(it) is int]
    return values + [(a, b) for k, a in enumerate(numbers) for b in numbers[k + 1 :]]


def _holds(event: Event, item: Any) -> bool:
    return any(same(it, item) for it in _read_by(event))


def _holds_another(event: Event, item: Any) -> bool:
    return is_cell(item) and any(map(is_cell, _read_by(event))) and not _holds(event, item)


def _is_added(event: Event, cell: Any) -> bool:
    """As in `seen.add(cell)` and `seen.add((row, col))`."""

    def value_of(node: Any) -> Any:
        if isinstance(node, ast.Tuple):
            return tuple(map(value_of, node.elts))
        return (
            node.value
            if isinstance(node, ast.Constant)
            else event.values.get(getattr(node, "id", ""))
        )

    return [*map(value_of, event.spot.node.value.args)] == [cell]
