"""`check`: tries a learner's function, and reports on it."""

import inspect
from collections.abc import Sequence
from types import CodeType

from puzzlelib.running.clock import processor_time
from puzzlelib.running.learner import Function, code_of, fingerprint, is_stub, name_of
from puzzlelib.running.leftovers import Leftovers
from puzzlelib.running.shapes import brief
from puzzlelib.running.shelter import MAX_PICTURES, Shelter, sheltered
from puzzlelib.tutor.answers import same
from puzzlelib.tutor.cases import FaultyExercise, failed, run_trials, small_cases
from puzzlelib.tutor.diagnosis import diagnose, fact_of
from puzzlelib.tutor.evidence import evidence_of, report_of
from puzzlelib.tutor.exercises import Exercise, find, unknown
from puzzlelib.tutor.listing import gaps_in
from puzzlelib.tutor.passing import Conduct, forget_cached_answers
from puzzlelib.tutor.report import Report
from puzzlelib.tutor.trials import Trial
from puzzlelib.wording import listed, paragraph, say, say_counted

# The search for a repair is bounded in steps. This bounds its work in C, and changes no verdict.
SEARCH_SECONDS = 5

# For each exercise, the function that was last checked and its report. Hints begin from these.
latest: dict[Exercise, tuple[Function, Report]] = {}


def check(function: Function, name: str | None = None) -> Report:
    """Test `function` as the exercise of its own name, or of `name`.

    A fault in the function never raises. The report is true if the function passed.
    """
    if not callable(function):
        text = say(
            "check needs a function, not {it}. "
            "Give it the function itself, with no quotes or parentheses: check(neighbors).",
            it=brief(function),
        )
        return Report("check", text)
    name = name_of(function) if name is None else name
    if not (exercise := find(name)):
        return Report("check", unknown(name))
    report = assess(exercise, function)
    latest[exercise] = function, report
    return report


def assess(exercise: Exercise, function: Function, explain: bool = True) -> Report:
    """Without `explain`, the verdict is the same and comes sooner, but no cause is sought."""
    try:
        return _checked(exercise, function, explain)
    except FaultyExercise as fault:
        text = say(
            "The exercise `{name}` has a fault of its own, so your function was not judged. "
            "Please tell the teacher who wrote it.",
            name=exercise.name,
        )
        return Report(exercise.name, paragraph(text, str(fault)), is_faulty=True)


def _checked(exercise: Exercise, function: Function, explain: bool) -> Report:
    called = name_of(function)
    if is_stub(function):
        text = say(
            "`{name}` is not written yet. "
            "Replace `raise NotImplementedError` with your code, then run both cells again.",
            name=called,
        )
        return Report(exercise.name, text)
    with sheltered(seed=0) as shelter:
        shelter.pictures_left = 0
        cases = small_cases(exercise)
    if not all(_takes(function, count) for count in {len(case.args) for case in cases}):
        wanted = exercise.stub_source().partition("\n")[0].removeprefix(f"def {exercise.name}")
        text = say(
            "Your `{name}` must take the parameters `{wanted}`.", name=called, wanted=wanted[:-1]
        )
        return Report(exercise.name, text, attempted=True, mistake="wrong-parameters")
    forget_cached_answers(function)
    leftovers = Leftovers(function)
    try:
        with sheltered(function, seed=0) as shelter:
            return _judged(exercise, function, leftovers, shelter, explain)
    finally:
        leftovers.restore()


def _judged(
    exercise: Exercise, function: Function, leftovers: Leftovers, shelter: Shelter, explain: bool
) -> Report:
    name, called = exercise.name, name_of(function)
    conduct, deadline = Conduct(exercise, function), processor_time() + SEARCH_SECONDS
    trials = run_trials(exercise, function, conduct.watcher)
    notes = []
    if shelter.pictures_left < 0:
        notes.append(say("Only the first {count} of its pictures are shown.", count=MAX_PICTURES))
    shelter.pictures_left = 0
    if conduct.twin:
        text = say(
            "Your `{name}` calls the library's `{twin}`, which does the job that this exercise "
            "asks you to write. An answer has to do without it.",
            name=called,
            twin=conduct.twin.co_name,
        )
        lines = (conduct.twin_line.number,) if conduct.twin_line else ()
        return Report(name, text, attempted=True, mistake="uses-the-library", lines=lines)
    # Python takes `...` for true, so a gap can happen to give the right answers.
    if exercise.is_fill_in and (gaps := gaps_in(function, values_only=not failed(trials))):
        text = say_counted(
            "`{name}` still has a gap, in line {lines}. "
            "Replace each `...` with your code, then run both cells again.",
            "`{name}` still has gaps, in lines {lines}. "
            "Replace each `...` with your code, then run both cells again.",
            len(gaps),
            name=called,
            lines=listed(gaps),
        )
        attempted = not _is_starter(exercise, function)
        return Report(name, text, attempted=attempted, lines=tuple(gaps) * attempted)
    if not (wrong := failed(trials)):
        report = _all_right(exercise, called, conduct, notes)
        return _unless_in_doubt(report, exercise, function, trials)
    if helper := _unwritten_helper(wrong, called):
        text = say(
            "Finish `{helper}` first: your `{name}` calls it, and it is not written yet.",
            helper=helper,
            name=called,
        )
        return Report(name, text, attempted=True, mistake="unwritten-helper")
    if _is_starter(exercise, function):
        text = say(
            "`{name}` is still as it was handed out, and something in it is wrong.", name=called
        )
        symptom = fact_of(wrong[0], with_line=False)
        return Report(
            name, paragraph(text, symptom), evidence=evidence_of(exercise, function, wrong[0])
        )
    if not explain:
        right = len(trials) - len(wrong)
        return Report(name, fact_of(wrong[0]), attempted=True, cases_passed=right)
    found = diagnose(exercise, function, trials, leftovers, deadline)
    return report_of(exercise, function, trials, found, notes)


def _all_right(exercise: Exercise, called: str, conduct: Conduct, notes: list[str]) -> Report:
    if exercise.recursive is True and not conduct.recursed:
        text = say(
            "Your `{name}` gives the right answers, but this exercise asks for recursion, and in "
            "these tests none of your functions called itself.",
            name=called,
        )
        return Report(exercise.name, text, attempted=True, mistake="not-recursive")
    sentences = [say("Your `{name}` is right on every test.", name=called), *notes]
    if exercise.recursive and not conduct.recursed:
        sentences.append(
            say("It works without recursion. For practice, try it with recursion too.")
        )
    return Report(exercise.name, paragraph(*sentences), attempted=True, passed=True)


def _unless_in_doubt(
    report: Report, exercise: Exercise, function: Function, trials: Sequence[Trial]
) -> Report:
    """An assignment may have had to leave its `accept` behind, and then knows one answer only."""
    if not report or not exercise.handed_out or exercise.handed_out.can_judge:
        return report
    if not (others := [it for it in trials if not same(it.answer, it.case.expected)]):
        return report
    text = say(
        "This exercise can have several right answers, and this notebook knows only one for each "
        "case. In one case your `{name}` gives something else, which cannot be judged here. "
        "Compare the two yourself; marking will decide.",
        name=name_of(function),
    )
    evidence = evidence_of(exercise, function, others[0])
    return Report(exercise.name, text, attempted=True, evidence=evidence, is_faulty=True)


def _takes(function: Function, count: int) -> bool:
    try:
        inspect.signature(function).bind(*range(count))
    except TypeError:
        return False
    except ValueError:  # Some built-in functions keep their signature to themselves.
        return True
    return True


def _unwritten_helper(wrong: Sequence[Trial], called: str) -> str | None:
    failure = wrong[-1].failure
    if failure and failure.kind == "unwritten" and failure.lines:
        culprit = failure.lines[-1].function
        return culprit if culprit != called else None
    return None


def _is_starter(exercise: Exercise, function: Function) -> bool:
    """Whether a bug hunt or a fill-in is as it was handed out, but for comments and layout."""
    if not exercise.starter or not (code := code_of(function)):
        return False
    module = compile(exercise.stub_source(), exercise.name, "exec")
    handed_out = [const for const in module.co_consts if isinstance(const, CodeType)][-1]
    return code is code_of(exercise.starter) or fingerprint(code) == fingerprint(handed_out)
