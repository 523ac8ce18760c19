"""Turns a diagnosis into a report: its sentences, pictures, values, and code to paste."""

import sys
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from puzzlelib.grids import Cell
from puzzlelib.pictures.picture import Panel, Picture
from puzzlelib.running import guard
from puzzlelib.running.recorder import record
from puzzlelib.running.values import copied, parts_of, text_of, without_addresses
from puzzlelib.source.functions import Function, name_of, scope_of
from puzzlelib.source.lines import Line
from puzzlelib.source.literals import Literals
from puzzlelib.tutor.diagnosis.causes import Diagnosis, fact_of, smallest_failure
from puzzlelib.tutor.diagnosis.known_mistakes import is_tiny
from puzzlelib.tutor.diagnosis.observations import Sighting
from puzzlelib.tutor.diagnosis.repair.result import Repair
from puzzlelib.tutor.judging.calls import Trial, replayed
from puzzlelib.tutor.judging.cases import small_cases
from puzzlelib.tutor.judging.exercises import Args, Exercise
from puzzlelib.tutor.judging.runs import failed
from puzzlelib.tutor.reporting import hints, pictures, transcripts
from puzzlelib.tutor.reporting.report import Evidence, Report
from puzzlelib.wording import later, listed, paragraph, say, say_counted

PRINTED_LINES, MAX_LINES = 6, 3
LONGEST_CALL = 10_000  # characters, of arguments that are written out to be pasted


def first_report(exercise: Exercise, function: Function, trials: Sequence[Trial]) -> Report:
    """The verdict and the case, before any cause is known."""
    shown = smallest_failure(trials)
    evidence = evidence_of(exercise, function, shown)
    evidence = evidence._replace(paragraphs=[say("Looking for the cause...")], replay="")
    message = paragraph(_headline(exercise, function, trials), fact_of(shown))
    return Report(exercise.name, message, attempted=True, evidence=evidence)


def _headline(exercise: Exercise, function: Function, trials: Sequence[Trial]) -> str:
    if 1 < len(trials) < len(small_cases(exercise)):  # The rest would have taken too long.
        return say(
            "Your `{name}` fails {failed} of the first {count} cases.",
            name=name_of(function),
            failed=len(failed(trials)),
            count=len(trials),
        )
    return say_counted(
        "Your `{name}` fails its first case.",
        "Your `{name}` fails {failed} of {count} cases.",
        len(trials),
        name=name_of(function),
        failed=len(failed(trials)),
    )


def on_a_helper(exercise: Exercise, function: Function, helpers: Report) -> Report:
    text = say(
        "Your `{name}` calls `{helper}`, so fix that first.",
        name=name_of(function),
        helper=helpers.exercise,
    )
    texts = {"message": helpers.message, "first_hint": helpers.first_hint or helpers.message}
    fields: dict[str, Any] = {field: paragraph(text, it) for field, it in texts.items()}
    fields |= {"repair": None, "last_hint": None}  # Those would pass only the helper's check.
    return replace(helpers, exercise=exercise.name, attempted=True, **fields)


def report_of(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    found: Diagnosis,
    notes: list[str],
) -> Report:
    """Three things to read: the case, what differs, and one place. The rest is folded."""
    name, repair = name_of(function), found.repair
    is_matter_of_size = _fails_last(trials) and found.trial.ended_by("steps", "clock", "recursion")
    if is_matter_of_size and not repair:  # Where it happened to be stopped says nothing.
        before = say("It was right in all the cases before that one.")
        notes = [before] * (found.mistake != "too-deep") + notes
        found = replace(found, seen=[it for it in found.seen if not it.line], suspects=[])
    if found.mistake == "keeps-state":
        notes = [say("This case ran after other ones, and on its own it may pass."), *notes]
    lines = _lines_of(found)
    in_helper = [it.function for it in found.cause_lines[:1] if it.function != name]
    message = paragraph(
        _headline(exercise, function, trials),
        *(say("Look at `{name}`.", name=it) for it in in_helper),
        found.cause or found.pattern or found.fact,
    )
    return Report(
        exercise.name,
        message,
        attempted=True,
        mistake=found.mistake,
        evidence=_explained(exercise, function, found, lines, notes),
        lines=tuple(dict.fromkeys(line.number for line in lines)),
        repair=repair.source if repair and repair.is_whole else None,
        first_hint=hints.on_the_attempt(found, name, lines, is_matter_of_size),
        last_hint=hints.the_change(repair) if repair else None,
    )


def _explained(
    exercise: Exercise, function: Function, found: Diagnosis, lines: list[Line], notes: list[str]
) -> Evidence:
    """The case, with one sentence on the lines, and the lines themselves."""
    repair, seen = found.repair, [it for it in found.seen if it.sentence]
    others = _unchanged_by(repair) if repair else set()
    places = [line.place for line in lines if line.place not in others]
    answers = found.trial.case.value, found.trial.value
    if not repair and not any(isinstance(it, bool | None) for it in answers):  # It may be chance.
        seen = [it for it in seen if it.is_decisive or not it.is_a_test]
    there = [it for it in seen if it.line and it.line.place in places]
    seen = [it for it in seen if it in there or not it.is_a_test]  # The others may well be right.
    there.sort(key=lambda it: places.index(it.line.place) if repair and it.line else 0)
    told = [] if found.cause_lines else there or [it for it in seen if not repair and not it.line]
    tried = _tried(repair) if repair else ""
    first = [it.sentence for it in told[:1]] or [tried] * (not found.cause)
    has_other_head = bool(found.cause or found.pattern)
    more = [found.fact * has_other_head, *(it.sentence for it in seen), tried]
    if repair and repair.alternatives:
        text = later("A change at {places} instead makes all the small cases pass too.")
        more.append(say(text, places=_places(repair.alternatives[:1])))
    evidence = evidence_of(exercise, function, found.trial, found.unread, next(iter(there), None))
    is_sure = repair or (found.cause_lines and len(lines) <= len(found.cause_lines))
    heading = say("Your code") if is_sure else say("Lines to check (guessed)")
    listing = _listing(lines, name_of(function))
    said = [] if has_other_head or found.trial.case.script else _repeated(evidence, found.fact)
    return evidence._replace(
        paragraphs=list(filter(None, [*first, *notes])),
        blocks=evidence.blocks | ({heading: listing} if listing else {}),
        folded={*evidence.folded, *said},
        more=[it for it in dict.fromkeys(more) if it and it not in first],
    )


def _unchanged_by(repair: Repair) -> set[tuple[str, int]]:
    """The places that are only listed with it. What happened there would lead away from it."""
    listed_too = {it.place for it in (*repair.alternatives, *repair.beside_new_lines())}
    return listed_too - {it.place for change in repair.changes for it in change.lines}


def _repeated(evidence: Evidence, fact: str) -> list[str]:
    return [heading for heading, text in evidence.blocks.items() if f"`{text}`" in fact]


def _lines_of(found: Diagnosis) -> list[Line]:
    """Those of a repair or a known cause. Without either, those that the run has pointed to."""
    lines, failure = list(found.cause_lines), found.trial.failure
    seen = [it.line for it in found.seen if it.line]
    is_yes_or_no = isinstance(found.trial.case.value, bool) and not found.cause_lines
    if repair := found.repair:
        lines = [*(it for one in repair.changes for it in one.lines), *lines, *repair.alternatives]
        if (
            repair.only_adds and repair.changes[0].kind == "case"
        ):  # A new `if` could stand in many places.
            lines = lines[:1]
        lines[1:1] = repair.beside_new_lines()
        deciding = (it.line for it in found.seen[:1] if it.line and it.is_a_test)
        lines += [it for it in deciding if it.function == lines[0].function and is_yes_or_no]
        lines += (
            seen[:1] if found.trial.ended_by("error") or found.mistake == "changes-input" else []
        )
        lines += found.suspects[: repair.is_far_fetched]  # The fault may well be simpler.
    elif lines and found.trial.ended_by("error"):  # What raises has often been made elsewhere.
        lines += found.suspects
    elif not lines and found.cause and not failure:  # Beside a known cause, a guess can only harm.
        lines = found.suspects * (len(found.suspects) == 1)
    elif not lines:
        decisive = [it.line for it in found.seen if it.line and it.is_decisive]
        lines = [
            *decisive[:1],
            *seen[: int(bool(failure or found.pattern) or found.mistake == "changes-input")],
            *([] if found.pattern else found.suspects),
        ]
    return list({it.place: it for it in lines}.values())[:MAX_LINES]


def _fails_last(trials: Sequence[Trial]) -> bool:
    """Whether several cases passed, and then one failed that is not tiny."""
    *before, last = trials
    if len(before) < 5 or failed(before):
        return False
    return not is_tiny(last.case)


def _tried(repair: Repair) -> str:
    """What came of trying changes, without a word of the change itself."""
    lines = sorted(
        {
            it.place: it
            for change in repair.changes
            for it in change.lines[: 1 if change.only_adds else None]
        }.values()
    )
    places = _places(lines)
    if repair.is_whole and repair.only_adds:
        return say("A small addition next to {places} makes every case pass.", places=places)
    if repair.is_whole:
        return say("A small change at {places} makes every case pass.", places=places)
    return say("A small change at {places} makes all the small cases pass.", places=places)


def _places(lines: Sequence[Line]) -> str:
    return listed(
        say("line {line} of `{function}`", line=it.number, function=it.function) for it in lines
    )


def _listing(lines: list[Line], checked: str) -> str:
    """Lines from another cell have numbers of their own, so then each function is named."""
    places = {line.place: line for line in lines}
    # A second change was made to an edited copy, so each line is read again from its cell.
    written = (places[at].as_written() for at in sorted(places))
    distinct = [line for line in written if line.text]
    if all(line.function == checked for line in distinct):
        return "\n".join(
            say("line {number}: {text}", number=line.number, text=line.text) for line in distinct
        )
    return "\n".join(
        say(
            "{function}, line {number}: {text}",
            function=line.function,
            number=line.number,
            text=line.text,
        )
        for line in distinct
    )


def evidence_of(
    exercise: Exercise,
    function: Function,
    trial: Trial,
    unread: Cell | None = None,
    at: Sighting | None = None,
) -> Evidence:
    if trial.case.script:
        return Evidence([], [], transcripts.of_a_script(trial))
    title = say("One right answer") if exercise.accept else say("Expected")
    case, terms = trial.case, trial.case.terms
    blocks = {say("Typed"): "\n".join(case.typed[: PRINTED_LINES * 2])} if case.typed else {}
    is_read_off = bool(exercise.read and parts_of(case.value))  # Its attributes do not count.
    has_answer = (terms.returns or terms.answer_in is not None) and not is_read_off
    has_answer &= trial.fault is None or trial.fault.about in ("result", "raised")
    if case.raised:
        blocks[title] = say("It raises {kind}.", kind=case.raised)
    elif has_answer and not case.large and not text_of(case.value).endswith(" object>"):
        blocks[title] = text_of(case.value)
    may_have_changed = exercise.accept and not trial.is_plain  # while it was being judged
    if trial.returned and has_answer and not may_have_changed:
        blocks[say("Yours")] = _safe_text(trial.result)
    for place, after in enumerate(trial.after) if trial.did and trial.fault is not None else ():
        if (name := exercise.parameter(place)) in (trial.changed, trial.fault.about):  # type: ignore[union-attr]
            blocks[say("{name} before", name=name)] = text_of(case.args[place])
            blocks[say("{name} afterwards", name=name)] = _safe_text(after)
    if trial.fault is not None and trial.fault.about == "printed" and case.right:
        blocks |= transcripts.of_printing(trial.did[0].printed, case.right[0].printed)
    elif trial.printed and not trial.ended_by("steps", "cost", "clock", "memory", "recursion"):
        blocks[say("Printed")] = "\n".join(trial.printed.splitlines()[:PRINTED_LINES])
    panels = _panels(exercise, trial, title, unread)
    is_sudoku = any(picture.boxes for _, picture in panels)
    step = _step_of(function, trial, at) if at else 0
    pasted = _to_paste(function, trial, ["boxes=True"] * is_sudoku + [f"step={step}"] * (step > 1))
    folded = {say("To watch it")} | ({heading for heading, _ in panels} & {title, say("Yours")})
    if panels or len(pasted.get(say("The call"), "")) > 200:
        folded.add(say("The call"))
    return Evidence([], panels, pasted | blocks, (), folded, pasted.get(say("To watch it"), ""))


def _step_of(function: Function, trial: Trial, at: Sighting) -> int:
    """Where a replay has that moment, counted from 1."""
    if (
        not at.line
        or trial.steps > 2000
        or trial.case.typed is not None
        or (trial.failure and trial.failure.ran_out)
    ):
        return 0
    recording, visits = record(function, *trial.case.args), []
    for number, step in enumerate(recording.steps, start=1):
        file = recording.codes[recording.calls[step.call].code].co_filename
        if (file, step.line) == at.line.place and step.ending is None:
            visits.append(number)
    return visits[at.visit - 1] if at.visit <= len(visits) and visits else 0


def _safe_text(value: object) -> str:
    """A learner's own class may do anything when it is printed."""
    return str(guard.run(lambda: text_of(value)).value)


def _to_paste(function: Function, trial: Trial, options: list[str]) -> dict[str, str]:
    """Each is one line that needs nothing from the other, and leaves no variable behind."""
    scope = scope_of(function)
    names = [name for name, it in scope.items() if it is function and not name.startswith("_")]
    name = name_of(function) if name_of(function) in names or not names else names[0]
    literals = Literals(scope)
    args = literals.all(trial.case.args)
    if len(args) > LONGEST_CALL or args != without_addresses(args):  # No code makes those.
        return {say("The arguments"): ", ".join(map(text_of, trial.case.args))}
    call = "; ".join([*literals.imports, f"{name}({args})"])
    if trial.failure and trial.failure.ran_out:
        call += "  # " + (
            say("If it hangs: Kernel > Restart Kernel.")  # A browser cannot interrupt one.
            if sys.platform == "emscripten"
            else say("If it hangs: Kernel > Interrupt Kernel.")
        )
    if getattr(scope.get("replay"), "__module__", "").partition(".")[0] != "puzzlelib":
        literals.imports.append("from puzzlelib import replay")
    watch = ", ".join(filter(None, [name, args, *options]))
    blocks = {
        say("The call"): call,
        say("To watch it"): "; ".join([*literals.imports, f"replay({watch})"]),
    }
    if trial.case.typed is not None:  # A replay has no keyboard.
        del blocks[say("To watch it")]
    return blocks if name.isidentifier() else {say("The arguments"): args}


def _panels(exercise: Exercise, trial: Trial, title: str, unread: Cell | None) -> list[Panel]:
    right = _drawn(
        exercise, trial, trial.case.expected, replayed(trial.case, trial.case.right or ()).after
    )
    if not right or max(right.rows, right.cols) > pictures.LARGEST_DRAWN:
        return []
    yours = _drawn(exercise, trial, trial.answer, trial.after) if trial.readable else None
    if not yours or max(yours.rows, yours.cols) > pictures.LARGEST_DRAWN:
        yours = right
    strays = pictures.strays(yours, trial.answer) if trial.readable else []
    is_alike = yours.squares == right.squares and not strays
    if unread:
        yours.add([unread], "proof", say("never read"))
    if is_alike:
        bare = _drawn(exercise, trial, None, trial.case.args)
        shows_answer = not unread and (not bare or bare.squares != right.squares)
        return [(title if shows_answer else say("The case"), yours)]
    if not exercise.accept:
        differing = [
            c
            for c, square in yours.squares.items()
            if square != right.squares.get(c) and c != unread
        ]
        yours.add(differing, "differs", say("differs") if differing else "")
    if strays:
        right, yours = right.widened(strays), yours.widened(strays)
        top, left = yours.origin
        yours.add([(row - top, col - left) for row, col in strays], "stray", say("off the board"))
    return [(title, right), (say("Yours"), yours)]


def _drawn(exercise: Exercise, trial: Trial, answer: object, after: Args) -> Picture | None:
    """A wrong answer can be anything, so a picture that cannot be made is done without."""
    args, contract = (
        trial.case.args,
        f"{exercise.signature} {exercise.name} {exercise.solution.__doc__}",
    )

    def draw() -> Picture | None:
        if exercise.draw:
            return pictures.as_picture(
                exercise.call_with(exercise.draw, answer, copied(args), after)
            )
        return pictures.automatic(contract, exercise.by_name(args), answer, trial.case.expected)

    picture: Picture | None = guard.run(draw).value
    return picture and pictures.with_legend_translated(picture, exercise.signature.parameters)
