"""Tries the proposed changes, the likeliest first, and then pairs of them.

Most changes are refuted by one failing case, in a fraction of a millisecond. The work is counted
in steps and not in seconds, so the same program gets the same repair on any computer.
"""

import ast
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import islice
from typing import Any, NamedTuple

from puzzlelib.running import budgets, guard
from puzzlelib.running.counters import counting
from puzzlelib.running.values import text_of
from puzzlelib.source.functions import Function, first_function, is_learners
from puzzlelib.source.lines import Line
from puzzlelib.tutor.diagnosis import ranks, slips
from puzzlelib.tutor.diagnosis.dependence import only_passes_on
from puzzlelib.tutor.diagnosis.edits import Edit, Site
from puzzlelib.tutor.diagnosis.fresh_cases import fresh_cases, many_fresh_cases
from puzzlelib.tutor.diagnosis.observations import watched
from puzzlelib.tutor.diagnosis.program import Program, compiled, program_of
from puzzlelib.tutor.diagnosis.repair import borrowing, expressions, omissions, statements
from puzzlelib.tutor.diagnosis.repair.bypassing import bypasses
from puzzlelib.tutor.diagnosis.suspicion import Suspicion
from puzzlelib.tutor.judging.calls import Case, Trial
from puzzlelib.tutor.judging.cases import large_cases, small_cases
from puzzlelib.tutor.judging.exercises import Exercise, Mistake
from puzzlelib.tutor.judging.runs import failed, review
from puzzlelib.tutor.judging.trials import attempt

# Effort is in steps. Compiling a character takes about half of one, and a trial has a fixed cost.
EFFORT_FOR_A_CHARACTER, LEAST_EFFORT, MOST_EFFORT = 2200, 750_000, 1_500_000
TRIAL_EFFORT, STOP_EFFORT = 60, 250_000
SINGLE_SHARE = 0.62  # of the effort, before pairs are tried
SAMPLE_SIZE, CHEAP_STEPS = 8, 150
LEADS = 6  # changes that get closer, and are tried with a second one
ALL_WRONG, NO_ANSWER, NO_RESULT = 2, 2.5, 3  # distances from a pass
RANK_AS_DISTANCE = 1 / 8
ALTERNATIVES_EFFORT = 100_000
MAX_CHARACTERS = 20_000


class Change(NamedTuple):
    """One edit, under the line numbers that the learner sees."""

    kind: str
    lines: tuple[Line, ...]
    mistake: Mistake | None

    @property
    def only_adds(self) -> bool:
        """Then its first line is the one next to the addition."""
        return self.kind in ("missing", "case")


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

    @property
    def only_adds(self) -> bool:
        return len(self.changes) == 1 and self.changes[0].only_adds

    def beside_new_lines(self) -> Iterator[Line]:
        """A line that is missing has no number, but the two between which it belongs have."""
        pairs = zip(self.before.pieces, self.after.pieces, strict=True)
        for old, new in pairs if self.only_adds else ():
            passing_on = {it.lineno for it in old.all(ast.Return) if only_passes_on(it)}
            for kind, start, *_ in SequenceMatcher(None, old.lines, new.lines, False).get_opcodes():
                numbers = {start, start + 1} & {*range(2, len(old.lines) + 1)} - passing_on
                yield from map(old.line, sorted(numbers) if kind == "insert" else ())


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
        suspects: Sequence[Line],
        whole: budgets.Effort,
    ) -> None:
        """`accepts` says whether a program that passes all the cases would pass the check.

        The pieces named in `sound` are left alone. Changes to the `suspects` are preferred.
        """
        self._exercise, self._program, self._accepts = exercise, program, accepts
        self._taken = {id(trial.case.right): trial.steps for trial in trials if not trial.failure}
        self._sample = _sample(trials, shown)
        length = sum(len(piece.text) for piece in program.pieces)
        effort = min(max(EFFORT_FOR_A_CHARACTER * length, LEAST_EFFORT), MOST_EFFORT)
        self._effort = 0 if length > MAX_CHARACTERS else min(effort, whole.left)
        self._rest, self._whole = budgets.Effort(self._effort, whole), whole
        self._tried = {tuple(piece.text for piece in program.pieces)}
        self._shown = shown.case
        self._refuting = [shown.case]  # What has refuted one change often refutes the next.
        self._trials, self._leads = trials, list[Lead]()
        self._sound, self._suspects = sound, [it.place for it in suspects]

    @property
    def _left(self) -> int:
        return self._rest.left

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
            found = found and self._without_the_needless(found, program)
        return found

    def _without_the_needless(self, repair: Repair, halfway: Program) -> Repair:
        """The first of two changes may have been no more than harmless."""
        alone = repair.after
        versions = zip(self._program.pieces, halfway.pieces, repair.after.pieces, strict=True)
        for index, pieces in enumerate(versions):
            if len({len(it.lines) for it in pieces}) > 1:
                return repair
            lines = zip(*(it.lines for it in pieces), strict=True)
            alone = alone.changed(
                index, "".join(old if new == half else new for old, half, new in lines)
            )
        is_other = [it.text for it in alone.pieces] != [it.text for it in repair.after.pieces]
        if not is_other or self._refuted(alone):
            return repair
        return self._tried_whole(alone, repair.changes[1:]) or repair

    def suspicion(self) -> Suspicion:
        """After a `run` in vain, the lines at which a change fixes some cases and spoils none."""
        found, wrong = Suspicion(), failed(self._sample)
        for lead in (it for it in self._leads if it.change.kind != "case"):
            now = {id(trial.case): trial.passed for trial in lead.trials}
            fixed = sum(now.get(id(it.case), False) for it in wrong) / len(wrong)
            spoiled = sum(it.passed and not now.get(id(it.case), True) for it in self._sample)
            worth = fixed / (1 + 2 * spoiled) * (1 - lead.rank / (2 * ranks.LAST))
            for line in lead.change.lines:
                found.at_least(line, worth)
        return found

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
            is_suspected = any(it.place in self._suspects for it in lines)
            is_a_rival = edit.rank <= best + ranks.STEP or (
                is_suspected and edit.rank <= ranks.REMOTE
            )
            if found and (not is_a_rival or {*lines} & {*found.changes[0].lines}):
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
            elif self._evades(changed, trials):
                continue
            elif found and not is_suspected:
                return replace(found, alternatives=lines)
            elif repair := self._tried_whole(changed.renumbered(program), (*earlier, change)):
                found, best = repair, edit.rank
                if earlier or edit.mistake or edit.kind == "slip" or is_suspected:
                    break
                floor = max(floor, self._left - ALTERNATIVES_EFFORT)
        return found

    def _edits(self, program: Program, sample: list[Trial]) -> Iterator[Edit]:
        """The proposals in order. Borrowing is slow, so it waits until its turn has come."""
        case = sample[0].case
        trial, facts = watched(self._exercise, program, self._within_reach(case))
        self._rest.spend(
            10 * min(trial.steps, 3000) + 25 * sum(len(p.text) for p in program.pieces)
        )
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
            places = {(site.piece.file, site.piece.numbers[k - 1]) for k in edit.lines}
            is_helper = is_wordy and site is not sites[-1]
            return (
                edit.rank
                + ranks.NEVER_RAN * is_idle
                + ranks.IN_A_HELPER * is_helper
                + ranks.SUSPECTED * any(it in places for it in self._suspects)
                + ranks.WHERE_IT_RAISED * bool(crashed)
            )

        edits = [
            edit.named(slip.name, slip.sentence) if slip.name and edit.kind == "slip" else edit
            for slip in slips.find(sites, trial)
            for edit in slip.edits
        ]
        for site in suspects:
            for kind in (expressions, statements, omissions):
                edits += kind.proposals(site)
        edits.sort(key=unlikelihood)
        yield from (edit for edit in edits if unlikelihood(edit) < ranks.RARE)
        edits = [edit for edit in edits if unlikelihood(edit) >= ranks.RARE]
        solution = self._solution(case)
        for site in suspects:
            edits += borrowing.proposals(site, solution)
        self._rest.spend(10 * len(edits))
        yield from sorted(edits, key=unlikelihood)

    def _solution(self, case: Case) -> list[Site]:
        solution = self._exercise.solution
        home = first_function(solution).__code__.co_filename
        program = program_of(solution, lambda file: file == home or is_learners(file))
        if not program or not program.stays_inside():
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
        self._rest.spend(len(texts[edit.piece]) // 2)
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
        for get_cases in (lambda _: self._refuting, small_cases, fresh_cases, many_fresh_cases):
            function, trials, cases = program.lazily(), [], get_cases(self._exercise)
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

    def _evades(self, changed: Program, trials: list[Trial]) -> bool:
        """Whether it passes by leaving the learner's work idle, or by None for False."""
        had_none = any(it.returned and it.value is None for it in self._trials)
        if not had_none and any(it.value is None and it.case.value is not None for it in trials):
            return True
        return bypasses(self._exercise, self._program, changed, self._shown, self._rest)

    def _tried_whole(self, program: Program, changes: tuple[Change, ...]) -> Repair | None:
        """A large case may fail for a second fault. A change that may be to blame is no repair."""
        if self._whole.is_hurried and large_cases(self._exercise):
            return Repair(self._program, program, changes, is_whole=False)
        if not (now := self._failure_among(large_cases(self._exercise), program)):
            return Repair(self._program, program, changes, self._accepts(program))
        self._rest.spend(now.steps // 4)
        is_too_costly = now.ended_by("cost") and self._exercise.max_slowdown
        if is_too_costly or not self._failure_among([now.case], self._program):
            return None
        return Repair(self._program, program, changes, is_whole=False)

    def _failure_among(self, large: Sequence[Case], program: Program) -> Trial | None:
        function = guard.run(lambda: program.build(with_source=True)).value
        with counting([function]) as cost:
            if cost:
                cost.is_whole = False  # It may recurse deeply.
            for case in large:
                short = case._replace(budget=budgets.for_a_large_repair(case.budget))
                if not (trial := attempt(self._exercise, function, short, cost=cost)).passed:
                    return trial
        return None

    def _within_reach(self, case: Case, patience: int = 1) -> Case:
        usual = max(case.steps, self._taken.get(id(case.right), 0), 2 * case.size)
        return case._replace(budget=budgets.for_an_edit(case.budget, usual, patience))

    def _trial(self, function: Function, case: Case, patience: int = 1) -> Trial:
        trial = attempt(self._exercise, function, self._within_reach(case, patience))
        trial.case = case
        self._rest.spend(
            TRIAL_EFFORT + trial.steps + case.size * (1 + 2 * bool(self._exercise.accept))
        )
        self._rest.spend(STOP_EFFORT * trial.ended_by("clock", "memory"))
        return trial


def _sample(trials: Sequence[Trial], shown: Trial) -> list[Trial]:
    """A few trials of both sorts. The cheapest failure is first, and an unlike one second."""
    trials = [it for it in trials if shown.case.large or not it.case.large]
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
    """0 for a pass, and from 1 for a wrong answer."""
    if trial.passed:
        return 0
    if trial.case.script:  # The further it gets, the closer it is.
        return ALL_WRONG - len(trial.did) / (len(trial.case.right or ()) + 1) + bool(trial.failure)
    if not trial.readable or (trial.value is None and trial.case.value is not None):
        return NO_RESULT if trial.failure else NO_ANSWER
    if not trial.is_plain:
        return ALL_WRONG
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
    for lead in sorted(leads, key=lambda lead: lead.distance + lead.rank * RANK_AS_DISTANCE):
        behavior = [(text_of(t.value), t.failure and t.failure.what) for t in lead.trials]
        distinct.setdefault(repr(behavior), lead)
    return list(distinct.values())[:LEADS]
