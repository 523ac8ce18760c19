"""The two hints that belong to one attempt: where to look, and at last the change itself."""

from difflib import ndiff

from puzzlelib.source.lines import Line
from puzzlelib.tutor.diagnosis.causes import Diagnosis
from puzzlelib.tutor.diagnosis.repair.result import Repair
from puzzlelib.wording import later, paragraph, say, translated

# By the kind of the edit that was seen to help.
_WHAT = {
    "comparison": later("One change that helps is to a comparison."),
    "operator": later("One change that helps is to an operator."),
    "logic": later("One change that helps is to the logic of a test. When should it be true?"),
    "condition": later("One change that helps makes a test ask something more, or something else."),
    "number": later("One change that helps is to a number."),
    "value": later("One change that helps is to a fixed value."),
    "bound": later("One change that helps moves a number by one. Try the first and the last."),
    "size": later("One change that helps is to which length is measured."),
    "name": later("One change that helps uses another name. What does each one hold here?"),
    "order": later("One change that helps puts two things the other way around."),
    "call": later("One change that helps is to a call."),
    "step": later("One change that helps does one more thing with a value before it is used."),
    "steps": later("One change that helps is to the list of steps. Draw them on paper."),
    "flow": later("One change that helps is to where the program goes next."),
    "depth": later("One change that helps is to the indentation. Which block should it be in?"),
    "place": later("One change that helps moves it. Does it run too early, or too late?"),
    "copy": later("One change that helps is to whether something is copied or shared."),
    "result": later("One change that helps is to what is returned."),
    "return": later("One change that helps adds a `return`."),
    "case": later("One change that helps adds an `if` for a case that needs its own answer."),
    "missing": later("One change that helps adds a line there."),
    "again": later("One change that helps repeats it. Is one pass always enough?"),
    "overwrite": later(
        "One change that helps takes the old value into account before replacing it."
    ),
    "extra": later("One change that helps takes something away."),
}


def on_the_attempt(
    found: Diagnosis, name: str, suspects: list[Line], is_matter_of_size: bool
) -> str:
    sentences = [say("Your `{name}` failed its last check.", name=name), found.cause or found.fact]
    change = found.repair.changes[0] if found.repair else None
    line = change.lines[0] if change else suspects[0] if suspects else None
    if line and line.text and change:
        sentences.append(
            say(
                "Look at line {line} of `{function}`, `{code}`.",
                line=line.number,
                function=line.function,
                code=line.text,
            )
        )
        sentences.append(translated(_WHAT.get(change.kind, "")))
    elif is_matter_of_size:
        text = say(
            "The smaller cases come out right, so ask what grows with the size of a case: "
            "the depth of the calls, or work that is done again and again?"
        )
        sentences.append(text)
    elif found.trial.case.script or found.trial.case.typed is not None:
        sentences.append(
            say("Run that case yourself, and print what your variables hold at each step.")
        )
    elif line and line.text:
        text = say(
            "Work that case out by hand, then replay it, and compare the two at line {line} of "
            "`{function}`, `{code}`.",
            line=line.number,
            function=line.function,
            code=line.text,
        )
        sentences.append(text)
    else:
        sentences.append(
            say("Work that case out by hand, then replay it, and see where the two part.")
        )
    return paragraph(*sentences)


def the_change(repair: Repair) -> tuple[str, str]:
    """A sentence, and the lines that go and come, with the lines around them."""
    shown: list[str] = []
    for old, new in zip(repair.before.pieces, repair.after.pieces, strict=True):
        lines = [line.rstrip() for line in ndiff(old.lines, new.lines) if not line.startswith("?")]
        changed = {place for place, line in enumerate(lines) if line.startswith(("+", "-"))}
        shown += [
            line for place, line in enumerate(lines) if changed & {*range(place - 2, place + 3)}
        ]
    if repair.is_whole:
        text = say(
            "With this change to your code, the check passes. Lines with `-` go, and lines with "
            "`+` come."
        )
    else:
        text = say(
            "With this change to your code, all the small cases pass. Lines with `-` go, and "
            "lines with `+` come."
        )
    return text, "\n".join(shown)
