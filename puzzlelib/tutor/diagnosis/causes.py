"""Works out what may be said about a failure.

Each way rests on something that was run: a helper that fails its own exercise, a named mistake, a
slip in Python, a question put to the run, and a change that was tried. With none of them, only the
facts are shown.
"""

import ast
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import partial

from puzzlelib.grids import Cell
from puzzlelib.running import budgets, guard
from puzzlelib.running.shared_state import SharedState
from puzzlelib.running.values import text_of
from puzzlelib.source.functions import Function, with_helpers
from puzzlelib.source.lines import Line
from puzzlelib.tutor.diagnosis import known_mistakes, slips
from puzzlelib.tutor.diagnosis.coverage import Coverage, always_given, always_missed
from puzzlelib.tutor.diagnosis.edits import Edit, sites_of
from puzzlelib.tutor.diagnosis.events import Reporting
from puzzlelib.tutor.diagnosis.exceptions import meaning_of
from puzzlelib.tutor.diagnosis.loose_ends import dropped_item, left_behind, unused_parameter
from puzzlelib.tutor.diagnosis.no_effect import call_without_effect
from puzzlelib.tutor.diagnosis.observations import (
    Sighting,
    locator,
    sighting,
    watched,
)
from puzzlelib.tutor.diagnosis.program import Program, program_of
from puzzlelib.tutor.diagnosis.repair.result import Repair
from puzzlelib.tutor.diagnosis.repair.search import Search
from puzzlelib.tutor.diagnosis.shrinking import innermost, shrunk
from puzzlelib.tutor.diagnosis.slips.slip import Slip
from puzzlelib.tutor.diagnosis.suspicion import Suspicion
from puzzlelib.tutor.diagnosis.trace import Facts
from puzzlelib.tutor.diagnosis.unread_cells import unread_cell
from puzzlelib.tutor.diagnosis.why import Run
from puzzlelib.tutor.judging.calls import Case, Trial, wanted_exception
from puzzlelib.tutor.judging.cases import BrokenExercise, small_cases
from puzzlelib.tutor.judging.exercises import Exercise, find
from puzzlelib.tutor.judging.rules import Recursion
from puzzlelib.tutor.judging.runs import failed, run_cases
from puzzlelib.tutor.judging.trials import attempt, behave_alike
from puzzlelib.tutor.judging.verdict import forbidden_use
from puzzlelib.wording import paragraph, say

MAX_SUSPECTS, OTHER_CASES = 3, 3
STRICT = False  # The tests set this, so that a fault in the tutor cannot pass for silence.


@dataclass
class Diagnosis:
    trial: Trial  # the one to show
    fact: str  # what came of it
    effort: budgets.Effort
    mistake: str | None = None
    cause: str = ""
    pattern: str = ""  # of all its answers
    cause_lines: tuple[Line, ...] = ()
    seen: list[Sighting] = field(default_factory=list)
    is_named: bool = False  # whether its behavior on all the cases has named the mistake
    unread: Cell | None = None
    repair: Repair | None = None
    suspects: list[Line] = field(default_factory=list)  # the likeliest first
    helper: Exercise | None = None  # that has to be put right first

    def blame(self, mistake: str | None, cause: str, *lines: Line) -> None:
        self.mistake, self.cause, self.cause_lines = mistake or self.mistake, cause, lines


def smallest_failure(trials: Sequence[Trial]) -> Trial:
    """The first, since cases come smallest first, unless a later one is far smaller."""
    first, *others = failed(trials)
    least = min(others, key=lambda trial: trial.case.size, default=first)
    return least if 2 * least.case.size < first.case.size and not first.is_reviewed else first


def fact_of(trial: Trial, with_line: bool = True) -> str:
    """What came of a failed trial, with no word of the cause."""
    if trial.failure and trial.failure.kind == "error":
        error = trial.failure.details["error"]
        text = say("In one case it raised `{error}`.", error=error)
        if trial.failure.lines and with_line:
            line = trial.failure.lines[-1].number
            text = say("In one case line {line} raised `{error}`.", line=line, error=error)
        kind = wanted_exception(trial)
        return paragraph(text, kind and say("It should raise `{kind}` there.", kind=kind))
    return (
        known_mistakes.stop(trial)[1]
        if trial.fault is None or trial.failure
        else trial.fault.sentence
    )


def diagnose(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    shared: SharedState,
    effort: budgets.Effort,
) -> Diagnosis:
    effort.spend(min(sum(trial.steps for trial in trials) // 4, effort.left * 3 // 4))
    shown = _on_its_own(exercise, function, smallest_failure(trials), shared)
    if not shared.empty() and (program := program_of(function)) and program.stays_inside():
        shown = shrunk(exercise, function, shown, effort.part(0.5))
        shown = innermost(exercise, function, shown, effort.part(0.1))
    shared.restore()
    found = Diagnosis(shown, fact_of(shown), effort, known_mistakes.common_fault(trials))
    if shown.fault is not None and shown.is_reviewed:
        found.mistake = shown.fault.name
    if shown.failure:
        found.mistake = known_mistakes.stop(shown)[0]
        if shown.ended_by("clock"):
            return found
        found.seen = [Sighting("", line) for line in shown.failure.lines[-1:]]
        is_own = any(it.text.startswith("raise ") for it in shown.failure.lines[-1:])
        if shown.ended_by("error") and not wanted_exception(shown) and not is_own:
            found.fact = paragraph(found.fact, meaning_of(shown.failure.error))
    # Odd code may confuse the tutor, but the facts so far are still true.
    with suppress(*() if STRICT else [Exception]):
        mistake = known_mistakes.known_wrong_program(exercise, trials)
        for explain in (known_mistakes.shared_by_objects, known_mistakes.kept_state):
            mistake = mistake or explain(exercise, function, trials, shared)
        if mistake:
            found.blame(*mistake)
            found.is_named = True
        kept = shared.empty()
        shared.restore()
        _investigate(exercise, function, trials, found, kept)
    return found


def _on_its_own(exercise: Exercise, function: Function, trial: Trial, shared: SharedState) -> Trial:
    """A transcript has to be true without the scripts before it, which the learner is not shown."""
    if not trial.case.script or (trial.failure and trial.failure.ran_out) or not shared.empty():
        return trial
    shared.restore()
    again = attempt(exercise, function, trial.case)
    return trial if again.passed else again


def _investigate(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    found: Diagnosis,
    kept: Sequence[str],
) -> None:
    shown, program = found.trial, program_of(function)
    if program and not program.stays_inside():
        return
    is_large_and_stopped = shown.case.large and shown.ended_by("steps", "recursion")
    if is_large_and_stopped and program and shown.ended_by("steps"):
        found.seen += Run(exercise, Reporting(program), shown, found.effort).explain()
    if is_large_and_stopped or shown.ended_by("memory"):
        return  # Each try would take as long again.
    again, facts = watched(exercise, program or function, shown.case, like=shown)
    slipped: list[Line] = []
    if _is_same_failure(again, shown):
        _look(exercise, program or function, found, again, facts)
        if program:
            candidates = list(slips.find(sites_of(program, facts), again))
            slipped = [it.line for it in candidates]
            _blame_slip(exercise, program, found, again, candidates)
    if not program:
        return
    helpers = _judged_helpers(program, found.effort.part(0.15))
    wrong = (it for it, has_passed in helpers.items() if not has_passed)
    found.helper = next((it for it in wrong if _is_to_blame(it, exercise, program, shown)), None)
    if found.helper:
        return
    if found.mistake == "keeps-state":  # A change would only stop using the state.
        found.cause_lines = found.cause_lines or _first_mention(program, kept)
        return
    suspects = _ask_the_run(exercise, program, found, trials)
    for line in slipped:
        suspects.note(line, "slip")
    found.suspects = suspects.likeliest(MAX_SUSPECTS)  # in case odd code confuses the search
    # Without a solution there are no fresh cases, and a change might fit only the few given.
    if not exercise.handed_out:
        sound = {it.name for it, has_passed in helpers.items() if has_passed}
        suspects.add(_try_changes(exercise, program, found, trials, sound, suspects))
    suspects.note_forms(program)
    is_of_another_kind = shown.returned and not shown.readable  # Its values are beside the point.
    found.suspects = suspects.likeliest(1 if is_of_another_kind else MAX_SUSPECTS)


def _first_mention(program: Program, names: Sequence[str]) -> tuple[Line, ...]:
    """Where a default argument or a class's variable is made, or a global is first used."""
    wanted = {it.rpartition(".")[2] for it in names}
    lines = [
        piece.line(node.lineno)
        for piece in program.pieces
        for node in piece.all(ast.arg, ast.Name)
        if (node.arg if isinstance(node, ast.arg) else node.id) in wanted
    ]
    return tuple(sorted(lines, key=lambda it: it.place)[:1])


def _judged_helpers(program: Program, effort: budgets.Effort) -> dict[Exercise, bool]:
    """Those that answer other exercises, and whether they pass the cases that there is time for."""
    found = {}
    for other in filter(None, (find(piece.name) for piece in program.pieces[:-1])):
        function = replace(program, name=other.name).lazily()
        with suppress(BrokenExercise):
            for case in small_cases(other):
                effort.spend((trial := attempt(other, function, case)).steps)
                found[other] = trial.passed
                if not trial.passed or effort.left <= 0:
                    break
    return found


def _is_to_blame(helper: Exercise, exercise: Exercise, program: Program, shown: Trial) -> bool:
    """Whether the case passes with the helper's solution in its place."""
    own = program.scope.get(helper.name)
    calls_back = callable(own) and any(it.__name__ == program.name for it in with_helpers(own))
    if exercise.handed_out or helper.handed_out or calls_back:
        return False
    fixed = program.lazily(names={helper.name: helper.solution})
    return attempt(exercise, fixed, shown.case).passed


def _ask_the_run(
    exercise: Exercise, program: Program, found: Diagnosis, trials: Sequence[Trial]
) -> Suspicion:
    """Add what the run can tell. A few other failing cases help to choose among the lines."""
    reporting, effort, suspects = Reporting(program), found.effort.part(0.3), Suspicion()
    runs: list[Suspicion] = []
    others = sorted(failed(trials), key=lambda it: it.steps)
    for place, trial in enumerate([found.trial, *others[:: 1 + len(others) // OTHER_CASES]]):
        if effort.left <= 0:
            break
        run = Run(exercise, reporting, trial, effort)
        if _is_same_failure(run.trial, trial):
            found.seen += run.explain() * (place == 0)
            runs.append(run.suspicion)
    for one in runs:
        suspects.add(one, 1 / len(runs))
    coverage = Coverage(exercise, reporting, trials, found.effort.part(0.2))
    suspects.add(coverage.suspicion())
    odd, outside = list(coverage.oddities())[:2], list(left_behind(program, reporting))
    unused = [] if outside else [*unused_parameter(program), *dropped_item(program)]
    unused += call_without_effect(exercise, program, found.trial, effort)
    for facts, clue in [(odd, "odd"), (outside, "outer name"), (unused, "loose end")]:
        for line in filter(None, (it.line for it in facts)):
            suspects.note(line, clue)
    found.seen = [*outside, *unused, *list(coverage.leftovers())[:1], *found.seen, *odd]
    found.pattern = always_given(trials)
    if not found.pattern and (missed := always_missed(trials)):
        found.pattern = missed  # A case is missing, so the line that wrote the answer may be right.
        found.seen = [*outside, *(it for it in found.seen if it.is_a_test or it.is_decisive), *odd]
    return suspects


def _try_changes(
    exercise: Exercise,
    program: Program,
    found: Diagnosis,
    trials: Sequence[Trial],
    sound: set[str],
    suspects: Suspicion,
) -> Suspicion:
    fair = partial(_is_fair, exercise)
    search = Search(exercise, program, trials, found.trial, fair, sound, suspects, found.effort)
    found.repair = search.run()
    changes = found.repair.changes if found.repair else ()
    for change in changes if not found.cause or found.mistake == "missing-return" else ():
        # One of two changes may only make room for the other, unless it is to a slip in Python.
        if change.mistake and (len(changes) == 1 or change.kind == "slip"):
            found.blame(*change.mistake, *change.lines)
            break
    return search.suspicion()


def _is_same_failure(again: Trial, first: Trial) -> bool:
    """A function that keeps state, or draws lots, may do something else the second time."""
    if again.failure and first.failure:
        both_endless = again.ended_by("steps", "recursion") and first.ended_by("steps", "recursion")
        return both_endless or again.failure.what == first.failure.what
    return (
        not (again.failure or first.failure)
        and again.fault == first.fault
        and behave_alike(again, first)
    )


def _look(
    exercise: Exercise, subject: Program | Function, found: Diagnosis, trial: Trial, facts: Facts
) -> None:
    program = subject if isinstance(subject, Program) else None
    if seen := sighting(trial, facts, locator(program)):
        found.seen = [seen]
    if program and facts.returned and (unread := unread_cell(exercise, program.lazily(), trial)):
        text = say(
            "It never read `{grid}[{row}][{col}]`, which holds `{value}`, and the answer depends "
            "on that cell.",
            grid=unread.name,
            row=unread.cell[0],
            col=unread.cell[1],
            value=text_of(unread.value),
        )
        found.seen.append(Sighting(text, None))
        found.unread = unread.cell


def _blame_slip(
    exercise: Exercise, program: Program, found: Diagnosis, trial: Trial, candidates: list[Slip]
) -> None:
    """The first slip whose edit helps or, failing that, the first that is sure."""
    for slip in candidates:
        for place, edit in enumerate(slip.edits):
            if _helps(exercise, program, edit, trial, slip.sure):
                advice = slip.advice[place] if slip.advice else ""
                found.blame(slip.name, paragraph(slip.sentence, advice), slip.line)
                return
    sure = [slip for slip in candidates if slip.sure]
    if any(
        case.value is None and not case.raised for case in small_cases(exercise)
    ):  # An open end may be meant.
        sure = [slip for slip in sure if slip.name != "missing-return"]
    if sure and not found.cause:
        found.blame(sure[0].name, sure[0].sentence, sure[0].line)


def _helps(exercise: Exercise, program: Program, edit: Edit, before: Trial, is_sure: bool) -> bool:
    """Whether the cases now pass or, after an exception, this one gets past that line."""
    changed = edit.applied(program)
    after = attempt(exercise, changed.lazily(), _short(before.case))
    if after.passed:
        return _fixes_all(exercise, changed) or (is_sure and before.ended_by("error"))
    if not (is_sure and before.failure and edit.kind == "slip"):
        return False
    if not after.failure:
        return not after.case.script and type(after.result) is type(before.case.value)
    is_later = after.steps > before.steps or after.failure.lines[-1:] > before.failure.lines[-1:]
    is_same_line = any(line.number in edit.lines for line in after.failure.lines[-1:])
    return after.ended_by("error") and is_later and not is_same_line


def _fixes_all(exercise: Exercise, program: Program) -> bool:
    function = program.lazily()
    return all(attempt(exercise, function, _short(case)).passed for case in small_cases(exercise))


def _short(case: Case) -> Case:
    return case._replace(budget=budgets.for_advice(case.budget, case.steps))


def _is_fair(exercise: Exercise, program: Program) -> bool:
    """Whether a repaired program also meets what a pass needs besides right answers."""
    built: list[Function] = []
    guard.run(lambda: built.append(program.build(with_source=True)))
    recursion = Recursion(built[0], is_asked=exercise.recursive is True)
    if recursion.watcher:
        run_cases(exercise, built[0], small_cases(exercise), recursion)
    is_recursive = exercise.recursive is not True or recursion.recursed
    return is_recursive and not forbidden_use(exercise, built[0], small_cases(exercise)[0].terms)
