"""Turns a report into a mark, and keeps from the student what the teacher has not released."""

from dataclasses import replace

from puzzlelib.classroom.marking.marks import Mark, Options
from puzzlelib.classroom.marking.statements import Statement
from puzzlelib.pictures.still import Still
from puzzlelib.tutor.report import Evidence, Report, html_of
from puzzlelib.wording import paragraph, say

MAX_LINES = 80  # of a student's code


def mark_of(
    report: Report,
    notes: list[str],
    options: Options,
    statement: Statement | None = None,
    is_hidden: bool = False,
) -> Mark:
    """`is_hidden` says that only hidden cases failed."""
    told = report
    if is_hidden:
        facts = say(
            "It is right on all the cases that were handed out, but not on every hidden one."
        )
        told = report = replace(report, message=paragraph(facts, report.message))
        if not options.show_hidden:
            told = Report(report.exercise, facts, attempted=True)
    paragraphs, panels, blocks = told.evidence or Evidence([], [], {})
    if options.show_repairs and report.last_hint:
        sentence, change = report.last_hint
        paragraphs, blocks = [*paragraphs, sentence], blocks | {say("The change"): change}
    paragraphs = [*paragraphs, paragraph(*notes)] if notes else paragraphs
    told = replace(told, evidence=Evidence(paragraphs, panels, blocks))
    return Mark(
        report.exercise,
        report.outcome,
        report.mistake or "",
        paragraph(report.message, *notes),
        repr(told),
        html_of(told, Still.as_svg),
        _numbered(statement) if statement and report.attempted and not report else "",
    )


def _numbered(statement: Statement) -> str:
    first, last = statement.node.lineno, statement.node.end_lineno or 0
    lines = statement.text.split("\n")[first - 1 : last]
    numbered = [f"{number:3}  {line[:200]}" for number, line in enumerate(lines, start=first)]
    return "\n".join(numbered[:MAX_LINES] + ["..."] * (len(numbered) > MAX_LINES))
