"""Works out what may be said about a failure.

There are four ways, and each rests on something that was run: what was seen on the smallest
failing case, a slip in Python, a change that was tried, and a named mistake. With none of them,
only the facts are shown.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from puzzlelib.grids import Cell
from puzzlelib.running.failures import Line, error_text
from puzzlelib.running.learner import Function
from puzzlelib.running.leftovers import Leftovers
from puzzlelib.running.readers import text_of
from puzzlelib.tutor import named, slips
from puzzlelib.tutor.answers import same
from puzzlelib.tutor.cases import FaultyExercise, failed, run_cases, small_cases
from puzzlelib.tutor.errors import meaning_of
from puzzlelib.tutor.exercises import Exercise, find
from puzzlelib.tutor.outside import stays_inside
from puzzlelib.tutor.passing import Conduct
from puzzlelib.tutor.program import Program, program_of
from puzzlelib.tutor.repair.edit import Edit, Site
from puzzlelib.tutor.repair.search import Change, Repair, Search
from puzzlelib.tutor.seen import WATCHED_STEPS, Sighting, locator, sighting, watched
from puzzlelib.tutor.trials import Case, Trial, attempt
from puzzlelib.tutor.unread import unread_cell
from puzzlelib.tutor.watching import Facts
from puzzlelib.wording import paragraph, say

STRICT = False  # The tests set this, so that a fault in the tutor cannot pass for silence.


@dataclass
class Diagnosis:
    trial: Trial  # the one to show
    fact: str  # what came of it
    deadline: float  # in processor time
    mistake: str | None = None
    cause: str = ""
    cause_lines: tuple[Line, ...] = ()
    seen: list[Sighting] = field(default_factory=list)
    is_named: bool = False  # whether its behavior on all the cases has named the mistake
    unread: Cell | None = None
    repair: Repair | None = None
    progress: Change | None = None  # where no repair was found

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
        error = error_text(trial.failure.error)
        if not (trial.failure.lines and with_line):
            return say("In one case it raised `{error}`.", error=error)
        line = trial.failure.lines[-1].number
        return say("In one case line {line} raised `{error}`.", line=line, error=error)
    return named.stop(trial)[1] if trial.fault is None or trial.failure else trial.fault.sentence


def diagnose(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    leftovers: Leftovers,
    deadline: float,
) -> Diagnosis:
    shown = smallest_failure(trials)
    found = Diagnosis(shown, fact_of(shown), deadline, named.common_fault(trials))
    if shown.fault is not None and shown.is_reviewed:
        found.mistake = shown.fault.name
    if shown.failure:
        found.mistake = named.stop(shown)[0]
        if shown.ended_by("clock"):
            return found
        found.seen = [Sighting("", line) for line in shown.failure.lines[-1:]]
        if shown.ended_by("error"):
            found.fact = paragraph(found.fact, meaning_of(shown.failure.error))
    try:
        _investigate(exercise, function, trials, leftovers, found)
    except Exception:  # Odd code may confuse the tutor, but the facts so far are still true.
        if STRICT:
            raise
    return found


def _investigate(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    leftovers: Leftovers,
    found: Diagnosis,
) -> None:
    shown = found.trial
    mistake = named.known_wrong_program(exercise, trials)
    if mistake := mistake or named.kept_state(exercise, function, trials, leftovers):
        found.blame(*mistake)
        found.is_named = True
    leftovers.restore()
    program = program_of(function)
    if program and not stays_inside(program):
        return
    is_large_and_stopped = shown.case.large and shown.ended_by("steps", "recursion")
    if is_large_and_stopped or shown.ended_by("memory"):
        return  # Each try would take as long again.
    again, facts = watched(exercise, program or function, shown.case, like=shown)
    if _is_same_failure(again, shown):
        _look(exercise, program or function, found, again, facts)
        if program:
            _blame_slip(exercise, program, found, again, facts)
    # Without a solution there are no fresh cases, and a change might fit only the few given.
    if program and not exercise.handed_out:
        _try_changes(exercise, program, found, trials)


def _try_changes(
    exercise: Exercise, program: Program, found: Diagnosis, trials: Sequence[Trial]
) -> None:
    sound = {piece.name for piece in program.pieces[:-1] if _passes_its_own(piece.name, program)}
    fair = partial(_is_fair, exercise)
    search = Search(exercise, program, trials, found.trial, fair, sound, found.deadline)
    found.repair = search.run()
    if not found.repair and not found.is_named:
        found.progress = search.progress()
    changes = found.repair.changes if found.repair else ()
    for change in changes if not found.cause or found.mistake == "missing-return" else ():
        # One of two changes may only make room for the other, unless it is to a slip in Python.
        if change.mistake and (len(changes) == 1 or change.kind == "slip"):
            found.blame(*change.mistake, *change.lines)
            break


def _passes_its_own(name: str, program: Program) -> bool:
    """Whether the helper is the answer to another exercise, and right in its small cases."""
    if not (other := find(name)):
        return False
    function = replace(program, name=name).lazily()
    try:
        return all(attempt(other, function, case).passed for case in small_cases(other))
    except FaultyExercise:
        return False


def _is_same_failure(again: Trial, first: Trial) -> bool:
    """A function that keeps state, or draws lots, may do something else the second time."""
    if again.failure and first.failure:
        both_endless = again.ended_by("steps", "recursion") and first.ended_by("steps", "recursion")
        return both_endless or again.failure.what == first.failure.what
    return (
        not (again.failure or first.failure)
        and again.fault == first.fault
        and (not (again.is_plain and first.is_plain) or same(again.value, first.value))
    )


def _look(
    exercise: Exercise, subject: Program | Function, found: Diagnosis, trial: Trial, facts: Facts
) -> None:
    program = subject if isinstance(subject, Program) else None
    if not (seen := sighting(trial, facts, locator(program))):
        return
    found.seen = [seen]
    if program and (unread := unread_cell(exercise, program.lazily(), trial)):
        text = say(
            "It never read `{grid}[{row}][{col}]`, which holds `{value}`, and the answer depends "
            "on that cell.",
            grid=unread.name,
            row=unread.cell[0],
            col=unread.cell[1],
            value=text_of(unread.value),
        )
        found.seen.append(Sighting(text, seen.line))
        found.unread = unread.cell


def _blame_slip(
    exercise: Exercise, program: Program, found: Diagnosis, trial: Trial, facts: Facts
) -> None:
    """The first slip whose edit helps or, failing that, the first that is sure."""
    sites = [Site(program, index, facts) for index in range(len(program.pieces))]
    candidates = list(slips.find(sites, trial))
    for slip in candidates:
        for place, edit in enumerate(slip.edits):
            if _helps(exercise, program, edit, trial, slip.sure):
                advice = slip.advice[place] if slip.advice else ""
                found.blame(slip.name, paragraph(slip.sentence, advice), slip.line)
                return
    sure = [slip for slip in candidates if slip.sure]
    if any(case.value is None for case in small_cases(exercise)):  # Then an open end may be meant.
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
        return type(after.result) is type(before.case.value)
    is_later = after.steps > before.steps or after.failure.lines[-1:] > before.failure.lines[-1:]
    is_same_line = any(line.number in edit.lines for line in after.failure.lines[-1:])
    return after.ended_by("error") and is_later and not is_same_line


def _fixes_all(exercise: Exercise, program: Program) -> bool:
    function = program.lazily()
    return all(attempt(exercise, function, _short(case)).passed for case in small_cases(exercise))


def _short(case: Case) -> Case:
    return case._replace(budget=case.budget._replace(steps=max(WATCHED_STEPS, 10 * case.steps)))


def _is_fair(exercise: Exercise, program: Program) -> bool:
    """Whether a repaired program also meets what a pass needs besides right answers."""
    built: list[Function] = []
    attempt(exercise, lambda *_: built.append(program.build()), small_cases(exercise)[0])
    conduct = Conduct(exercise, built[0])
    if conduct.watcher:
        run_cases(exercise, built[0], small_cases(exercise), conduct.watcher)
    return not conduct.twin and (exercise.recursive is not True or conduct.recursed)
