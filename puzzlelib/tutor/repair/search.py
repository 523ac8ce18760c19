"""Tries the proposed changes, the likeliest first, and then pairs of them.

Most changes are refuted by one failing case, in a fraction of a millisecond. The work is counted
in steps and not in seconds, so the same program gets the same repair on any computer.
"""

import ast
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain, islice
from typing import Any, NamedTuple

from puzzlelib.running.clock import processor_time
from puzzlelib.running.failures import Line
from puzzlelib.running.learner import Function, is_learners, plain
from puzzlelib.running.meter import Budget
from puzzlelib.running.readers import text_of
from puzzlelib.tutor import slips
from puzzlelib.tutor.cases import failed, large_cases, review, small_cases
from puzzlelib.tutor.exercises import Exercise, Mistake
from puzzlelib.tutor.outside import stays_inside
from puzzlelib.tutor.program import Program, compiled, program_of
from puzzlelib.tutor.repair import borrowing, expressions, statements
from puzzlelib.tutor.repair.edit import Edit, Site
from puzzlelib.tutor.repair.probes import probes
from puzzlelib.tutor.seen import watched
from puzzlelib.tutor.trials import Case, Trial, attempt

# Effort is in steps. Compiling a character takes about half of one, and a trial has a fixed cost.
EFFORT_FOR_A_CHARACTER, LEAST_EFFORT, MOST_EFFORT = 1700, 500_000, 1_500_000
TRIAL_EFFORT, STOP_EFFORT = 60, 250_000
SINGLE_SHARE = 0.62  # of the effort, before pairs are tried
SAMPLE_SIZE, CHEAP_STEPS = 8, 150
LEADS = 6  # changes that get closer, and are tried with a second one
MAX_COMPARED = 300
BORROWED_RANK, PLAUSIBLE_RANK = 3, 4.5
ALTERNATIVES_EFFORT = 60_000
LARGE_TRY = Budget(1_200_000, 0.5)
MAX_CHARACTERS = 20_000


class Change(NamedTuple):
    """One edit, under the line numbers that the learner sees."""

    kind: str
    lines: tuple[Line, ...]
    mistake: Mistake | None


@dataclass(frozen=True)
class Repair:
    """A changed program that passes every small case. If `is_whole`, it passes the check."""

    before: Program
    after: Program
    changes: tuple[Change, ...]
    is_whole: bool = True
    alternatives: tuple[Line, ...] = ()  # where one other change would do as well

    @property
    def source(self) -> str:
        """The changed pieces, and always the checked function, which may hold a cache."""
        pairs = zip(self.before.pieces, self.after.pieces, strict=True)
        kept = [new for old, new in pairs if new.text != old.text or new.name == self.after.name]
        return "\n\n".join(piece.text for piece in kept)


class Lead(NamedTuple):
    """A change that got closer. Lower distances are better."""

    distance: float
    rank: float
    program: Program
    change: Change
    trials: list[Trial]


class Search:
    def __init__(
        self,
        exercise: Exercise,
        program: Program,
        trials: Sequence[Trial],
        shown: Trial,
        accepts: Callable[[Program], bool],
        sound: Container[str],
        deadline: float,
    ) -> None:
        """`accepts` says whether a program that passes all the cases would pass the check.

        The pieces named in `sound` are left alone.
        """
        self._exercise, self._program, self._accepts = exercise, program, accepts
        self._taken = {id(trial.case.args): trial.steps for trial in trials if not trial.failure}
        self._sample = _sample(trials, shown)
        length = sum(len(piece.text) for piece in program.pieces)
        effort = min(max(EFFORT_FOR_A_CHARACTER * length, LEAST_EFFORT), MOST_EFFORT)
        spent = sum(trial.steps for trial in trials)  # A long check leaves less for the search.
        self._left = self._effort = (
            0 if length > MAX_CHARACTERS else max(effort - spent // 4, effort // 8)
        )
        self._tried = {tuple(piece.text for piece in program.pieces)}
        self._refuting = [shown.case]  # What has refuted one change often refutes the next.
        self._trials, self._leads = trials, list[Lead]()
        self._sound, self._deadline = sound, deadline

    def run(self) -> Repair | None:
        if self._left <= 0 or not self._refuted(self._program):
            return None  # The copy does not fail as the original does, so any change would pass.
        floor = self._effort * (1 - SINGLE_SHARE)
        found = self._round(self._program, self._sample, (), floor)
        leads = _best(self._leads)
        for place, lead in enumerate(leads):
            if found:
                break
            share = self._left / min(len(leads) - place, 3)
            program = lead.program.renumbered(self._program)
            found = self._round(program, lead.trials, (lead.change,), self._left - share)
        return found

    def progress(self) -> Change | None:
        """After a `run` in vain, a change that fixes at least half the failures and adds none."""
        compared = self._trials[:MAX_COMPARED]
        for lead in _best(self._leads)[:3] if processor_time() < self._deadline else ():
            function, fixed = lead.program.lazily(), 0
            for before in compared:
                passed = self._trial(function, before.case, patience=10).passed
                if before.passed and not passed:
                    break
                fixed += passed and not before.passed
            else:
                is_plausible = lead.rank < PLAUSIBLE_RANK and lead.change.kind != "case"
                if is_plausible and 2 * fixed >= len(failed(compared)):
                    return lead.change
        return None

    def _round(
        self, program: Program, sample: list[Trial], earlier: tuple[Change, ...], floor: float
    ) -> Repair | None:
        """Try each edit of the program, until only `floor` of the effort is left."""
        sample = sorted(sample, key=lambda trial: trial.passed)
        found: Repair | None = None
        best = 0.0
        for edit in self._edits(program, sample) if self._left > floor else ():
            if self._left < floor:
                break
            lines = tuple(map(program.pieces[edit.piece].line, edit.lines))
            if found and (edit.rank > best + 0.7 or {*lines} & {*found.changes[0].lines}):
                continue
            changed = edit.applied(program)
            if not (trials := self._screened(changed, edit, sample, must_pass=bool(earlier))):
                continue
            change = Change(edit.kind, lines, edit.mistake)
            if not failed(trials) and (refuting := self._refuted(changed)):
                trials.append(refuting)
            if failed(trials):
                if not earlier:
                    distance = sum(map(_distance, trials)) / len(trials)
                    self._leads.append(Lead(distance, edit.rank, changed, change, trials))
            elif found:
                return replace(found, alternatives=lines)
            else:
                changed = changed.renumbered(program)
                is_whole = self._passes_large(changed) and self._accepts(changed)
                found, best = (
                    Repair(self._program, changed, (*earlier, change), is_whole),
                    edit.rank,
                )
                if earlier or edit.mistake or edit.kind == "slip":
                    break
                floor = max(floor, self._left - ALTERNATIVES_EFFORT)
        return found

    def _edits(self, program: Program, sample: list[Trial]) -> Iterator[Edit]:
        """The proposals in order. Borrowing is slow, so it waits until its turn has come."""
        case = sample[0].case
        trial, facts = watched(self._exercise, program, self._within_reach(case))
        self._left -= 10 * min(trial.steps, 3000) + 25 * sum(len(p.text) for p in program.pieces)
        sites = [Site(program, index, facts) for index in range(len(program.pieces))]
        crash = facts.raised if trial.ended_by("error") else None
        is_wordy = len(sites[-1].statements) > 5
        suspects = [site for site in sites if site.piece.name not in self._sound]

        def unlikelihood(edit: Edit) -> float:
            site = sites[edit.piece]
            is_idle = (
                facts.is_whole and not any(map(site.ran, edit.lines)) and edit.kind != "return"
            )
            crashed = (
                crash and program.index_of(crash.code) == edit.piece and crash.line in edit.lines
            )
            is_helper = is_wordy and site is not sites[-1]
            return edit.rank + 1.2 * is_idle + 0.5 * is_helper - 0.7 * bool(crashed)

        edits = [
            edit.named(slip.name, slip.sentence) if slip.name and edit.kind == "slip" else edit
            for slip in slips.find(sites, trial)
            for edit in slip.edits
        ]
        for site in suspects:
            edits += chain(expressions.proposals(site), statements.proposals(site))
        edits.sort(key=unlikelihood)
        yield from (edit for edit in edits if unlikelihood(edit) < BORROWED_RANK)
        edits = [edit for edit in edits if unlikelihood(edit) >= BORROWED_RANK]
        solution = self._solution(case)
        for site in suspects:
            edits += borrowing.proposals(site, solution)
        self._left -= 10 * len(edits)
        yield from sorted(edits, key=unlikelihood)

    def _solution(self, case: Case) -> list[Site]:
        solution = self._exercise.solution
        home = plain(solution).__code__.co_filename
        program = program_of(solution, lambda file: file == home or is_learners(file))
        if not program or not stays_inside(program):
            return []
        facts = watched(self._exercise, program, self._within_reach(case))[1]
        functions = [
            k for k, piece in enumerate(program.pieces) if isinstance(piece.tree, ast.FunctionDef)
        ]
        return [Site(program, index, facts) for index in functions]

    def _screened(
        self, program: Program, edit: Edit, sample: list[Trial], must_pass: bool
    ) -> list[Trial] | None:
        """The trials on the sample, unless the first of them show that the edit is no use."""
        texts = tuple(piece.text for piece in program.pieces)
        if texts in self._tried:
            return None
        self._tried.add(texts)
        self._left -= len(texts[edit.piece]) // 2
        try:
            compiled(texts[edit.piece], edit.piece)
        except (SyntaxError, ValueError):
            return None
        function, trials = program.lazily(), []
        for place, before in enumerate(sample):
            trials.append(trial := self._trial(function, before.case))
            if must_pass and not trial.passed:
                return None
            has_next_chance = (
                place == 0 and len(failed(sample)) > 1 and not _is_closer(before, trial)
            )
            if not (any(map(_is_closer, trials, sample)) or trial.passed or has_next_chance):
                return None
        return trials

    def _refuted(self, program: Program) -> Trial | None:
        """A small case, given or fresh, that the program fails."""
        for cases in (self._refuting, small_cases(self._exercise), probes(self._exercise)):
            function, trials = program.lazily(), []
            for case in cases:
                trials.append(trial := self._trial(function, case, patience=40))
                if not trial.passed:
                    self._refuting = [case, *(c for c in self._refuting[:5] if c is not case)]
                    return trial
            if cases is small_cases(self._exercise):
                review(self._exercise, trials)
                if failed(trials):
                    return failed(trials)[0]
        return None

    def _passes_large(self, program: Program) -> bool:
        function = program.lazily()
        return all(
            attempt(self._exercise, function, case._replace(budget=LARGE_TRY)).passed
            for case in large_cases(self._exercise)
        )

    def _within_reach(self, case: Case, patience: int = 1) -> Case:
        """The case with a budget that an endless change cannot spend much of."""
        usual = max(case.steps, self._taken.get(id(case.args), 0), 2 * case.size)
        steps = min(patience * (300 + 6 * usual), case.budget.steps)
        return case._replace(budget=Budget(steps, 0.1, 30 * 2**20))

    def _trial(self, function: Function, case: Case, patience: int = 1) -> Trial:
        trial = attempt(self._exercise, function, self._within_reach(case, patience))
        trial.case = case
        self._left -= TRIAL_EFFORT + trial.steps + case.size * (1 + 2 * bool(self._exercise.accept))
        self._left -= STOP_EFFORT * trial.ended_by("clock", "memory")
        if processor_time() > self._deadline:
            self._left = -1
        return trial


def _sample(trials: Sequence[Trial], shown: Trial) -> list[Trial]:
    """A few trials of both sorts. The cheapest failure is first, and an unlike one second."""
    first = min(failed(trials), key=lambda trial: trial.steps // CHEAP_STEPS, default=shown)
    first = shown if shown.steps < CHEAP_STEPS or shown.steps <= 2 * first.steps else first
    wrong = [trial for trial in failed(trials) if trial is not first]
    right = [trial for trial in trials if trial.passed]
    wrong.sort(
        key=lambda it: (it.steps // CHEAP_STEPS, _distance(it) // 1 == _distance(first) // 1)
    )
    right.sort(key=lambda it: it.steps // CHEAP_STEPS)
    return [first, *_spread(wrong, SAMPLE_SIZE // 2), *_spread(right, SAMPLE_SIZE // 2 - 1)]


def _spread(trials: list[Trial], count: int) -> list[Trial]:
    return trials[:: max(len(trials) // (count + 3), 1)][:count]


def _distance(trial: Trial) -> float:
    """0 for a pass, 1 to 2 for a wrong answer, and more for no answer."""
    if trial.passed:
        return 0
    if not trial.readable or (trial.value is None and trial.case.value is not None):
        return 3 if trial.failure else 2.5
    if not trial.is_plain:
        return 2
    yours, right = (_parts(it) for it in (trial.answer, trial.case.expected))
    return 1 + (len(yours ^ right) + 0.9) / (len(yours | right) + 1)


def _parts(answer: Any) -> set[str]:
    is_collection = isinstance(answer, list | tuple | set | frozenset | dict)
    return set(map(repr, islice(answer, 40))) if is_collection else set()


def _is_closer(trial: Trial, before: Trial) -> bool:
    if trial.failure and before.failure and trial.failure.lines and before.failure.lines:
        is_other = trial.failure.what != before.failure.what and not trial.failure.ran_out
        return is_other and before.ended_by("error") and trial.steps > before.steps + 1
    return _distance(trial) < _distance(before)


def _best(leads: list[Lead]) -> list[Lead]:
    """The closest, with only the likeliest of those that behave alike."""
    distinct: dict[Any, Lead] = {}
    for lead in sorted(leads, key=lambda lead: lead.distance + lead.rank / 8):
        behavior = [(text_of(t.value), t.failure and t.failure.what) for t in lead.trials]
        distinct.setdefault(repr(behavior), lead)
    return list(distinct.values())[:LEADS]
