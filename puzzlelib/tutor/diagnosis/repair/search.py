"""Tries the proposed changes, the likeliest first, and then pairs of them.

Most changes are refuted by one failing case, in a fraction of a millisecond. The work is counted
in steps and not in seconds, so the same program gets the same repair on any computer.
"""

import builtins
import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import replace
from keyword import kwlist
from statistics import fmean
from typing import Any, NamedTuple

from puzzlelib.running import budgets, guard
from puzzlelib.running.counters import counting
from puzzlelib.running.values import text_of
from puzzlelib.source.functions import Function
from puzzlelib.source.lines import Line
from puzzlelib.tutor.diagnosis import ranks
from puzzlelib.tutor.diagnosis.edits import Edit
from puzzlelib.tutor.diagnosis.fresh_cases import fresh_cases, many_fresh_cases
from puzzlelib.tutor.diagnosis.program import Program, compiled
from puzzlelib.tutor.diagnosis.repair import likeness
from puzzlelib.tutor.diagnosis.repair.bypassing import bypasses
from puzzlelib.tutor.diagnosis.repair.candidates import Candidates
from puzzlelib.tutor.diagnosis.repair.distance import distance, is_closer
from puzzlelib.tutor.diagnosis.repair.result import Change, Repair
from puzzlelib.tutor.diagnosis.suspicion import Suspicion
from puzzlelib.tutor.judging.calls import Case, Trial
from puzzlelib.tutor.judging.cases import large_cases, small_cases
from puzzlelib.tutor.judging.exercises import Exercise
from puzzlelib.tutor.judging.runs import failed, review
from puzzlelib.tutor.judging.trials import attempt

# Effort is in steps. Compiling a character takes about half of one, and a trial has a fixed cost.
EFFORT_FOR_A_CHARACTER, LEAST_EFFORT, MOST_EFFORT = 2200, 1_200_000, 1_500_000
TRIAL_EFFORT, STOP_EFFORT = 60, 250_000
SINGLE_SHARE = 0.62  # of the effort, before pairs are tried
SAMPLE_SIZE, CHEAP_STEPS = 8, 150
LEADS, HURRIED_LEADS = 12, 3  # changes that get closer, and are tried with a second one
RANK_AS_DISTANCE = 1 / 6
RIVALS_EFFORT, RIVALRY = 300_000, 2.5  # A rival may rank so much lower than the best change.
FARTHEST_PAIR = 5  # in rank. Two unlikely changes that pass have mostly made up for each other.
MAX_CHARACTERS = 20_000
_WORD = re.compile(r"[^\W\d]\w*")


class Lead(NamedTuple):
    """A change that got closer. Lower distances are better."""

    distance: float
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
        suspicion: Suspicion,
        whole: budgets.Effort,
    ) -> None:
        """`accepts` says whether a program that passes all the cases would pass the check."""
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
        self._trials, self._leads, self._pairs = trials, list[Lead](), list[Line]()
        self._candidates = Candidates(exercise, sound, suspicion, self._rest)

    @property
    def _left(self) -> int:
        return self._rest.left

    def run(self) -> Repair | None:
        if self._left <= 0 or not self._refuted(self._program):
            return None  # The copy does not fail as the original does, so any change would pass.
        floor = self._effort * (1 - SINGLE_SHARE)
        found = self._round(self._program, self._sample, (), floor)
        leads = _best(self._leads)[: HURRIED_LEADS if self._whole.is_hurried else LEADS]
        for place, lead in enumerate(leads):
            if found:
                break
            share = self._left / min(len(leads) - place, 3)
            program = lead.program.renumbered(self._program)
            found = self._round(program, lead.trials, (lead.change,), self._left - share)
            if found and self._spoils(lead):  # The second may only have made up for the first.
                self._pairs += [it for change in found.changes for it in change.lines]
                found = None
        return found and self._without_the_needless(found)

    def _without_the_needless(self, repair: Repair) -> Repair | None:
        """Of several changed lines, some may only be harmless, or hide that another is a bypass."""
        for smaller in repair.smaller():
            if self._refuted(smaller.after):
                continue
            if self._evades(smaller.after, []):
                return None
            whole = self._tried_whole(smaller.after, smaller.changes)
            return self._without_the_needless(whole) if whole else repair
        return repair

    def suspicion(self) -> Suspicion:
        """The lines at which a change has helped, though it was no repair."""
        found, wrong = Suspicion(), failed(self._sample)
        before = fmean(map(distance, self._sample))
        for line in self._pairs:
            found.note(line, "pair")
        for lead in self._leads:
            passing = {id(it.case) for it in lead.trials if it.passed}
            fixed = sum(id(it.case) in passing for it in wrong) / len(wrong)
            likelihood = 1 - lead.change.rank / (2 * ranks.LAST)
            for line in lead.change.lines:
                found.note(line, "fixes", fixed * likelihood * (not self._spoils(lead)))
                found.note(line, "closer", max(0, before - lead.distance) * likelihood)
        return found

    def _spoils(self, lead: Lead) -> bool:
        """Whether a case fails that had passed."""
        failing = {id(it.case) for it in failed(lead.trials)}
        return any(it.passed and id(it.case) in failing for it in self._sample)

    def _round(
        self, program: Program, sample: list[Trial], earlier: tuple[Change, ...], floor: float
    ) -> Repair | None:
        """Try each edit of the program, until one is a repair or `floor` of the effort is left."""
        sample = sorted(sample, key=lambda trial: trial.passed)
        edits = self._candidates.of(program, self._within_reach(sample[0].case))
        while self._left > floor and (edit := next(edits, None)):
            if earlier and earlier[0].rank + edit.rank > FARTHEST_PAIR:
                break
            changed = edit.applied(program)
            if not (trials := self._screened(changed, edit, sample, must_pass=bool(earlier))):
                continue
            change = _change_of(edit, program)
            if not failed(trials) and (refuting := self._refuted(changed)):
                trials.append(refuting)
            if failed(trials):
                mean = fmean(map(distance, trials))
                self._leads += [Lead(mean, changed, change, trials)] * (not earlier)
            elif not self._evades(changed, trials) and (
                repair := self._tried_whole(changed.renumbered(program), (*earlier, change))
            ):
                is_settled = earlier or edit.kind == "slip" or self._whole.is_hurried
                return repair if is_settled else self._among_rivals(repair, edit, edits, sample)
        return None

    def _among_rivals(
        self, found: Repair, first: Edit, edits: Iterator[Edit], sample: list[Trial]
    ) -> Repair:
        """A fault can often be made up for at another line, and only the learner knows which.

        So the most natural change is offered, and the lines of the next two are kept with it.
        """
        program, floor = self._program, max(self._left - RIVALS_EFFORT, 0)
        best = first.rank + self._unlikeness(found.after)
        ranked, home = {found.changes[0].lines: best}, found.changes[0].lines[0]
        words = set(_WORD.findall(home.text))
        related = {*words, home.function} - {*kwlist, *dir(builtins), "self"}
        for edit in edits:
            if self._left <= floor or edit.rank > best + RIVALRY:
                break
            line = (change := _change_of(edit, program)).lines[0]
            is_related = line.function in words or related & {*_WORD.findall(line.text)}
            if (
                any(line in it for it in ranked)
                or not is_related
                or (change.only_adds and found.only_adds)
            ):
                continue
            trials = self._screened(changed := edit.applied(program), edit, sample, must_pass=True)
            if not trials or self._refuted(changed, is_thorough=False):
                continue
            rank = edit.rank + self._unlikeness(changed)
            is_better = rank <= best - 2 * ranks.TIE
            if (change.only_adds and not is_better) or self._evades(changed, trials):
                continue
            if not is_better:
                ranked[change.lines] = rank
            elif not self._refuted(changed) and (
                repair := self._tried_whole(changed.renumbered(program), (change,))
            ):
                found, best, ranked[change.lines] = repair, rank, rank
        del ranked[found.changes[0].lines]
        others = [it[0] for it in sorted(ranked, key=ranked.__getitem__) if len(it) == 1]
        return replace(found, alternatives=tuple(others[:2]))

    def _unlikeness(self, changed: Program) -> float:
        lost = likeness.lost(self._program, changed, self._candidates.wanted)
        return ranks.UNLIKE_THE_SOLUTION * min(lost, 3)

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
                place == 0 and len(failed(sample)) > 1 and not is_closer(before, trial)
            )
            if not (any(map(is_closer, trials, sample)) or trial.passed or has_next_chance):
                return None
        return trials

    def _refuted(self, program: Program, is_thorough: bool = True) -> Trial | None:
        """A small case, given or fresh, that the program fails."""
        sources = (lambda _: self._refuting, small_cases, fresh_cases, many_fresh_cases)
        for get_cases in sources[: None if is_thorough else 2]:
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
        """A large case may be too much for it still. A change that may be to blame is no repair."""
        if self._whole.is_hurried and large_cases(self._exercise):
            return Repair(self._program, program, changes, is_whole=False)
        if not (now := self._failure_among(large_cases(self._exercise), program)):
            return Repair(self._program, program, changes, self._accepts(program))
        self._rest.spend(STOP_EFFORT + now.steps // 4)
        is_too_costly = now.ended_by("cost") and self._exercise.max_slowdown
        is_wrong = not now.ended_by("steps", "cost", "recursion")
        if is_wrong or is_too_costly or not self._failure_among([now.case], self._program):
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


def _change_of(edit: Edit, program: Program) -> Change:
    return Change(
        edit.kind, tuple(map(program.pieces[edit.piece].line, edit.lines)), edit.mistake, edit.rank
    )


def _sample(trials: Sequence[Trial], shown: Trial) -> list[Trial]:
    """A few trials of both sorts. The cheapest failure is first, and an unlike one second."""
    trials = [it for it in trials if shown.case.large or not it.case.large]
    first = min(failed(trials), key=lambda trial: trial.steps // CHEAP_STEPS, default=shown)
    first = shown if shown.steps < CHEAP_STEPS or shown.steps <= 2 * first.steps else first
    wrong = [trial for trial in failed(trials) if trial is not first]
    right = [trial for trial in trials if trial.passed]
    wrong.sort(key=lambda it: (it.steps // CHEAP_STEPS, distance(it) // 1 == distance(first) // 1))
    right.sort(key=lambda it: it.steps // CHEAP_STEPS)
    return [first, *_spread(wrong, SAMPLE_SIZE // 2), *_spread(right, SAMPLE_SIZE // 2 - 1)]


def _spread(trials: list[Trial], count: int) -> list[Trial]:
    return trials[:: max(len(trials) // (count + 3), 1)][:count]


def _best(leads: list[Lead]) -> list[Lead]:
    """The closest, with only the likeliest of those that behave alike."""
    distinct: dict[Any, Lead] = {}
    for lead in sorted(leads, key=lambda lead: lead.distance + lead.change.rank * RANK_AS_DISTANCE):
        behavior = [(text_of(t.value), t.failure and t.failure.what) for t in lead.trials]
        distinct.setdefault(repr(behavior), lead)
    return list(distinct.values())
