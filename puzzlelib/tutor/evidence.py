"""Turns a failed trial into what a report shows: pictures, values, and code to paste."""

from pprint import pformat
from typing import Any

from puzzlelib.pictures.figures import Panel
from puzzlelib.running.guard import call_on_copies
from puzzlelib.tutor.exercise import Exercise, Trial
from puzzlelib.tutor.report import Evidence
from puzzlelib.tutor.trials import changed, text_of

LONGEST_INLINE = 44  # characters of an argument
LARGEST_DRAWN = 40  # rows or columns
PRINTED_LINES = 6


def evidence_of(exercise: Exercise, called: str, trial: Trial, restate: bool = False) -> Evidence:
    expected = "One right answer" if exercise.one_of_many else "Expected"
    blocks = {}
    if trial.failure and trial.failure.lines and not trial.endless:
        blocks["Where it happened"] = "\n".join(map(str, trial.failure.lines))
    if not trial.large and exercise.returns:
        blocks[expected] = text_of(call_on_copies(exercise.solution, *trial.args))
    if not trial.failure and exercise.returns:
        blocks["Yours"] = trial.shown
        for name in changed(exercise, trial) if trial.readable else ():
            blocks[f"{name} afterwards"] = text_of(trial.after[exercise.parameters.index(name)])
    if trial.printed and not trial.endless:
        blocks["Printed"] = "\n".join(trial.printed.splitlines()[:PRINTED_LINES])
    setup, args = _arguments(exercise, trial)
    endless = trial.stopped_by("steps", "clock", "memory")
    warning = "  # If it hangs: Kernel > Interrupt Kernel." if endless else ""
    blocks["The call"] = f"{setup}{called}({args}){warning}"
    blocks["To watch it"] = f"replay({called}, {args}{exercise.replay_options})"
    sentence = f"In this case it {trial.fault}." if restate else ""
    return Evidence(sentence, _panels(exercise, trial, expected), blocks)


def _panels(exercise: Exercise, trial: Trial, title: str) -> list[Panel]:
    if not exercise.draw:
        return []
    right = exercise.draw(trial.args, trial.expected)
    if max(right.rows, right.cols) > LARGEST_DRAWN:
        return []
    if not trial.readable:
        return [(title, right)]
    theirs = exercise.draw(trial.args, trial.answer)
    if theirs.squares == right.squares:  # The picture shows the question, not the answer.
        return [("The case", right)]
    if not exercise.one_of_many:
        differing = [
            cell for cell in theirs.squares if theirs.squares[cell] != right.squares.get(cell)
        ]
        theirs.add(differing, "differs", "differs" if differing else "")
    return [(title, right), ("Yours", theirs)]


def _arguments(exercise: Exercise, trial: Trial) -> tuple[str, str]:
    """Lines that prepare the long arguments, and the text between the call's parentheses."""
    _, text, setup = trial.case
    if text:
        return (setup and setup + "\n"), text
    texts = []
    for name, value in zip(exercise.parameters, trial.args, strict=True):
        if len(literal := _literal(value)) <= LONGEST_INLINE:
            texts.append(literal)
            continue
        if isinstance(value, list) and isinstance(value[0], list):
            literal = "[\n" + "".join(f"    {row},\n" for row in value) + "]"
        setup += f"test_{name} = {literal}\n"
        texts.append(f"test_{name}")
    return setup, ", ".join(texts)


def _literal(value: Any) -> str:
    if isinstance(value, set) and value:
        return "{" + repr(sorted(value))[1:-1] + "}"
    return pformat(value, width=10_000)
