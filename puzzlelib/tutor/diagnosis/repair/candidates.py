"""Puts all the proposed changes in order, the likeliest first."""

import ast
from collections.abc import Container, Iterator
from functools import cached_property
from statistics import fmean

from puzzlelib.running import budgets
from puzzlelib.source.functions import first_function, is_learners
from puzzlelib.tutor.diagnosis import ranks, slips
from puzzlelib.tutor.diagnosis.edits import Edit, Site, sites_of
from puzzlelib.tutor.diagnosis.observations import watched
from puzzlelib.tutor.diagnosis.program import Program, program_of
from puzzlelib.tutor.diagnosis.repair import borrowing, expressions, likeness, omissions, statements
from puzzlelib.tutor.diagnosis.suspicion import Suspicion
from puzzlelib.tutor.diagnosis.trace import Facts
from puzzlelib.tutor.judging.calls import Case
from puzzlelib.tutor.judging.cases import small_cases
from puzzlelib.tutor.judging.exercises import Exercise

BUSY_STEPS = 400  # A case of about this many shows what the variables are for, and is soon watched.


class Candidates:
    """The pieces named in `sound` are left alone. Changes to suspected lines come earlier."""

    def __init__(
        self,
        exercise: Exercise,
        sound: Container[str],
        suspicion: Suspicion,
        effort: budgets.Effort,
    ) -> None:
        self._exercise, self._sound, self._suspicion, self._effort = (
            exercise,
            sound,
            suspicion,
            effort,
        )

    def of(self, program: Program, case: Case) -> Iterator[Edit]:
        """Each with its rank for this program. Borrowing is slow, so it waits for its turn."""
        trial, facts = watched(self._exercise, program, case)
        length = sum(len(piece.text) for piece in program.pieces)
        self._effort.spend(10 * min(trial.steps, 3000) + 25 * length)
        sites = sites_of(program, facts)
        is_wordy, shares = len(sites[-1].statements) > 5, self._suspicion.shares()

        texts = "".join(it.piece.text for it in sites).replace(" ", "")

        def ranked(edit: Edit) -> Edit:
            site = sites[edit.piece]
            is_idle = (
                facts.is_whole and not any(map(site.ran, edit.lines)) and edit.kind != "return"
            )
            suspected = fmean(
                shares.get((site.piece.file, site.piece.numbers[k - 1]), 0) for k in edit.lines
            )
            return edit._replace(
                rank=edit.rank
                + ranks.NEVER_RAN * is_idle
                + ranks.IN_A_HELPER * (is_wordy and site is not sites[-1])
                + ranks.SUSPECTED * suspected
                + ranks.WRITTEN_ELSEWHERE * _is_written_in(texts, edit, site)
                + ranks.WHERE_IT_RAISED * (site.crashed_at in edit.lines)
            )

        edits = [
            edit.named(slip.name, slip.sentence) if slip.name and edit.kind == "slip" else edit
            for slip in slips.find(sites, trial)
            for edit in slip.edits
        ]
        for site in (it for it in sites if it.piece.name not in self._sound):
            for kind in (expressions, statements, omissions):
                edits += kind.proposals(site)
        edits = sorted(map(ranked, edits), key=lambda it: it.rank)
        if self._effort.is_hurried:
            yield from edits
            return
        yield from (it for it in edits if it.rank < ranks.POSSIBLE)
        edits = [it for it in edits if it.rank >= ranks.POSSIBLE]
        edits += map(ranked, self._borrowed(program, facts))
        self._effort.spend(10 * len(edits))
        yield from sorted(edits, key=lambda it: it.rank)

    def _borrowed(self, program: Program, failing: Facts) -> Iterator[Edit]:
        facts = watched(self._exercise, program, self._busy_case)[1]
        for name, kinds in failing.kinds.items():
            facts.kinds[name] |= kinds
        facts.raised = failing.raised
        own = sites_of(program, facts)
        sources = [
            it for it in (*self._solution, *own) if not isinstance(it.piece.tree, ast.Assign)
        ]
        lacking = self.wanted - likeness.shapes_of(program)
        for site in (it for it in own if it.piece.name not in self._sound):
            yield from borrowing.proposals(site, sources, lacking)

    @cached_property
    def wanted(self) -> likeness.Shapes:
        """The solution's."""
        return likeness.shapes_in(node for it in self._solution for node in it.piece.nodes)

    @cached_property
    def _busy_case(self) -> Case:
        case = max(small_cases(self._exercise), key=lambda it: it.steps * (it.steps < BUSY_STEPS))
        return case._replace(budget=budgets.for_an_edit(case.budget, BUSY_STEPS, patience=1))

    @cached_property
    def _solution(self) -> list[Site]:
        solution = self._exercise.solution
        home = first_function(solution).__code__.co_filename
        program = program_of(solution, lambda file: file == home or is_learners(file))
        if not program or not program.stays_inside():
            return []
        return sites_of(program, watched(self._exercise, program, self._busy_case)[1])


def _is_written_in(texts: str, edit: Edit, site: Site) -> bool:
    """Whether it does to an argument what the learner has done to that name at another place."""
    (start, end), new = edit.changes[0]
    old = site.piece.text[start:end]
    is_passed = old.isidentifier() and site.piece.text[end] in ",)"
    is_longer = is_passed and old in new and not new.isidentifier()
    return is_longer and len(edit.changes) == 1 and new.replace(" ", "") in texts
