"""Turns a diagnosis into a report: its sentences, pictures, values, and code to paste."""

import linecache
import sys
from collections.abc import Sequence
from dataclasses import is_dataclass

import puzzlelib
from puzzlelib.grids import Cell
from puzzlelib.pictures.picture import Panel, Picture
from puzzlelib.running import guard
from puzzlelib.running.failures import Line
from puzzlelib.running.learner import Function, name_of, parts_of, scope_of
from puzzlelib.running.readers import text_of
from puzzlelib.tutor import nudges, sketches
from puzzlelib.tutor.cases import failed, reach_of
from puzzlelib.tutor.diagnosis import Diagnosis
from puzzlelib.tutor.exercises import Exercise
from puzzlelib.tutor.literals import Literals
from puzzlelib.tutor.report import Evidence, Report
from puzzlelib.tutor.trials import Trial
from puzzlelib.wording import listed, paragraph, say, say_counted

PRINTED_LINES = 6


def report_of(
    exercise: Exercise,
    function: Function,
    trials: Sequence[Trial],
    found: Diagnosis,
    notes: list[str],
) -> Report:
    name, repair = name_of(function), found.repair
    headline = say_counted(
        "Your `{name}` fails the one case that was tried.",
        "Your `{name}` fails {failed} of the {count} cases that were tried.",
        len(trials),
        name=name,
        failed=len(failed(trials)),
    )
    changes = repair.changes if repair else [found.progress] if found.progress else []
    changed = [line for change in changes for line in change.lines]
    seen = [sighting.line for sighting in found.seen]
    is_telling = not repair or found.trial.ended_by("error") or found.mistake == "changes-input"
    suspects = [
        *changed,
        *(repair.alternatives if repair else ()),
        *found.cause_lines,
        *seen * is_telling,
    ]
    is_matter_of_size = _fails_last(trials) and found.trial.ended_by("steps", "clock", "recursion")
    if is_matter_of_size and not changes:  # Where it happened to be stopped says nothing.
        notes = [say("It was right in all the cases before that one."), *notes]
        suspects, seen = list(found.cause_lines), []
    story = paragraph(found.fact * bool(found.cause), *(s.sentence for s in found.seen))
    paragraphs = [story, _tried(found, changed), *notes]
    evidence = evidence_of(exercise, function, found.trial, found.unread)
    listing = {say("Your code"): _listing([*suspects, *seen], name)} if suspects else {}
    return Report(
        exercise.name,
        paragraph(headline, found.cause or found.fact),
        attempted=True,
        mistake=found.mistake,
        evidence=Evidence(
            list(filter(None, paragraphs)),
            evidence.panels,
            {k: v for k, v in listing.items() if v} | evidence.blocks,
        ),
        lines=tuple(dict.fromkeys(line.number for line in suspects)),
        repair=repair.source if repair and repair.is_whole else None,
        first_hint=nudges.on_the_attempt(found, name, suspects, is_matter_of_size),
        last_hint=nudges.the_change(repair) if repair else None,
    )


def _fails_last(trials: Sequence[Trial]) -> bool:
    """Whether several cases passed, and then one failed that is larger than all of them."""
    *before, last = trials
    if len(before) < 5 or failed(before):
        return False
    return last.case.large or reach_of(last.case) > max(reach_of(it.case) for it in before)


def _tried(found: Diagnosis, lines: list[Line]) -> str:
    """What came of trying changes, without a word of the change itself."""
    numbers = sorted({line.number for line in lines})
    named = {"lines": listed(numbers, most=6)}
    if not (repair := found.repair):
        return (
            ""
            if not numbers
            else say_counted(
                "On a copy of your code, a small change at line {lines} fixed some of these "
                "cases, but not all.",
                "On a copy of your code, small changes at lines {lines} fixed some of these "
                "cases, but not all.",
                len(numbers),
                **named,
            )
        )
    if repair.is_whole:
        text = say_counted(
            "On a copy of your code, a small change at line {lines} made every case pass.",
            "On a copy of your code, small changes at lines {lines} made every case pass.",
            len(numbers),
            **named,
        )
    else:
        text = say_counted(
            "On a copy of your code, a small change at line {lines} made all the small cases pass.",
            "On a copy of your code, small changes at lines {lines} made all the small cases pass.",
            len(numbers),
            **named,
        )
    if repair.alternatives:
        another = say(
            "Another change, at line {line}, does as well in the small cases.",
            line=repair.alternatives[0].number,
        )
        return paragraph(text, another)
    return text


def _listing(lines: list[Line], checked: str) -> str:
    """Lines from another cell have numbers of their own, so then each function is named."""
    places = {(line.file, line.number): line for line in lines}
    # A second change was made to an edited copy, so each line is read again from its cell.
    written = (places[at]._replace(text=linecache.getline(*at).strip()) for at in sorted(places))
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
    exercise: Exercise, function: Function, trial: Trial, unread: Cell | None = None
) -> Evidence:
    title = say("One right answer") if exercise.accept else say("Expected")
    is_opaque = bool(parts_of(trial.case.value)) and not is_dataclass(trial.case.value)
    blocks = {} if trial.case.large or is_opaque else {title: text_of(trial.case.value)}
    if trial.returned:
        blocks |= {} if is_opaque else {say("Yours"): _safe_text(trial.result)}
        for name, after in exercise.by_name(trial.after).items() if trial.readable else ():
            if name == trial.changed:
                before = exercise.by_name(trial.case.args)[name]
                blocks[say("{name} before", name=name)] = text_of(before)
                blocks[say("{name} afterwards", name=name)] = _safe_text(after)
    if trial.printed and not trial.ended_by("steps", "clock", "memory", "recursion"):
        blocks[say("Printed")] = "\n".join(trial.printed.splitlines()[:PRINTED_LINES])
    panels = _panels(exercise, trial, title, unread)
    is_sudoku = any(picture.boxes for _, picture in panels)
    return Evidence([], panels, blocks | _to_paste(function, trial, is_sudoku))


def _safe_text(value: object) -> str:
    """A learner's own class may do anything when it is printed."""
    return str(guard.run(lambda: text_of(value)).value)


def _to_paste(function: Function, trial: Trial, is_sudoku: bool) -> dict[str, str]:
    """Each is one line that needs nothing from the other, and leaves no variable behind."""
    scope = scope_of(function)
    names = [name for name, it in scope.items() if it is function and not name.startswith("_")]
    name = name_of(function) if name_of(function) in names or not names else names[0]
    literals = Literals(scope)
    args = literals.all(trial.case.args)
    call = "; ".join([*literals.imports, f"{name}({args})"])
    if trial.failure and trial.failure.ran_out:
        call += "  # " + (
            say("If it hangs: Kernel > Restart Kernel.")  # A browser cannot interrupt one.
            if sys.platform == "emscripten"
            else say("If it hangs: Kernel > Interrupt Kernel.")
        )
    if getattr(scope.get("replay"), "__module__", "").partition(".")[0] != puzzlelib.__name__:
        literals.imports.append("from puzzlelib import replay")
    watch = ", ".join(filter(None, [name, args, "boxes=True" * is_sudoku]))
    blocks = {
        say("The call"): call,
        say("To watch it"): "; ".join([*literals.imports, f"replay({watch})"]),
    }
    return blocks if name.isidentifier() else {say("The arguments"): args}


def _panels(exercise: Exercise, trial: Trial, title: str, unread: Cell | None) -> list[Panel]:
    right = _drawn(exercise, trial, trial.case.expected)
    if not right or max(right.rows, right.cols) > sketches.LARGEST_DRAWN:
        return []
    yours = _drawn(exercise, trial, trial.answer) if trial.readable else None
    if not yours or max(yours.rows, yours.cols) > sketches.LARGEST_DRAWN:
        yours = right
    strays = sketches.strays(yours, trial.answer) if trial.readable else []
    is_alike = yours.squares == right.squares and not strays
    if unread:
        yours.add([unread], "proof", say("never read"))
    if is_alike:
        bare = _drawn(exercise, trial, None)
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


def _drawn(exercise: Exercise, trial: Trial, answer: object) -> Picture | None:
    """A wrong answer can be anything, so a picture that cannot be made is done without."""
    args, contract = (
        trial.case.args,
        f"{exercise.signature} {exercise.name} {exercise.solution.__doc__}",
    )

    def draw() -> Picture | None:
        if exercise.draw:
            return exercise.draw(answer, *args)
        return sketches.automatic(contract, exercise.by_name(args), answer, trial.case.expected)

    picture: Picture | None = guard.run(draw).value
    return picture
