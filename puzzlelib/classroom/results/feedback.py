"""Writes a page for each student into a zip, under the name that the LMS takes back."""

import io
import re
from collections.abc import Sequence
from html import escape
from itertools import count
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from nbformat import v4

from puzzlelib.classroom.handins.senders import HandIn
from puzzlelib.classroom.handout import KERNEL
from puzzlelib.classroom.results.gradebook import Worth, points_of
from puzzlelib.classroom.results.ledger import Ledger
from puzzlelib.classroom.results.outputs import figure, make_room
from puzzlelib.classroom.results.pages import render
from puzzlelib.classroom.results.students import Student
from puzzlelib.wording import listed, printable, say

_FOR_CANVAS = (".ipynb", ".py", ".zip", ".html", ".htm", ".txt")  # the kinds that we can write


def write_feedback(
    path: Path, title: str, students: Sequence[Student], worth: Worth, ledger: Ledger, lms: str
) -> list[str]:
    """`lms` is the roster's. Returns what the teacher should know before uploading."""
    by_hand, taken, written = [], set[str](), set[tuple[int, ...]]()
    with ZipFile(make_room(path), "w", ZIP_DEFLATED) as archive:
        for student in students:
            files = tuple(map(id, student.entries))
            if not files or files in written:  # A group has one page.
                continue
            written.add(files)
            name, is_taken_back = _name_for(student, lms)
            by_hand += [] if is_taken_back else [name]
            facts = _facts(title, student, worth, ledger)
            archive.writestr(_unused(name, taken), _content(name, facts))
    if not by_hand:
        return []
    return [
        say(
            "Canvas will not take back {files}, so send that feedback yourself.",
            files=listed(map(printable, by_hand)),
        )
    ]


def _name_for(student: Student, lms: str) -> tuple[str, bool]:
    counting = [entry for _, entry in student.marks.values()] or student.entries
    hand_in = max((entry.item.hand_in for entry in counting), key=lambda it: it.when)
    sender = hand_in.sender
    if sender.lms == "canvas":
        return _for_canvas(hand_in)
    if sender.lms == "blackboard":
        return f"{sender.number}_attempt_{hand_in.when}_feedback.html", True
    if sender.lms == "moodle" or (lms == "moodle" and student.person):
        id = sender.id if sender.lms or not student.person else student.person.id
        name = (sender.name or student.number).replace("_", " ")
        return "_".join(filter(None, [name, id, "assignsubmission_file_feedback.html"])), True
    return "-".join(filter(None, [student.number, student.name])) + ".html", True


def _for_canvas(hand_in: HandIn) -> tuple[str, bool]:
    """Canvas gives the file the name of the student's own, so it has to be of the same kind."""
    has_attachment = bool(hand_in.when.strip("0"))
    if (
        has_attachment
        and hand_in.stamp.lower().endswith(_FOR_CANVAS)
        and not hand_in.sender.name.startswith("anon_")
    ):
        return hand_in.stamp, True
    return f"{hand_in.sender.name}-{hand_in.sender.id}.html", False


def _unused(name: str, taken: set[str]) -> str:
    """A name that any system can unpack. Moodle skips one that begins with a dot or a tilde."""
    stem, _, ending = re.sub(r'[\\/:*?"<>|]', " ", printable(name)).rpartition(".")
    stem = stem.lstrip(". ~") or "student"
    names = (f"{stem}{f' ({number})' * (number > 1)}.{ending}" for number in count(1))
    name = next(it for it in names if it.casefold() not in taken)
    taken.add(name.casefold())
    return name


def _facts(title: str, student: Student, worth: Worth, ledger: Ledger) -> dict[str, Any]:
    worth = {name: points for name, points in worth.items() if name in student.marks}
    points, sections = points_of(student, worth), []
    for name in worth:
        entry = student.marks[name][1]
        heading = say(
            "{name}: {points} of {most}",
            name=name,
            points=figure(points[name]),
            most=figure(worth[name]),
        )
        source = say("From {file}.", file="/".join(entry.item.hand_in.own))
        sections.append((heading, source, ledger.in_full(entry, name)))
    summary = say(
        "Points: {points} of {most}.",
        points=figure(sum(points.values())),
        most=figure(sum(worth.values())),
    )
    notes = [
        say("{file} was not marked. {why}", file="/".join(it.item.hand_in.own), why=it.reason)
        for it in student.entries
        if not it.marks and not it.is_harmless
    ]
    sender = student.entries[0].item.hand_in.sender
    is_group = student.person and student.person.group and student.person.group == sender.name
    return {
        "title": say(
            "{title}: feedback for {student}",
            title=title,
            student=sender.name if is_group else student.name or student.number,
        ),
        "summary": summary if sections else say("Nothing that you sent could be marked."),
        "notes": notes,
        "sections": sections,
    }


def _content(name: str, facts: dict[str, Any]) -> str | bytes:
    ending = name.lower().rpartition(".")[2]
    if ending in ("py", "txt"):
        return "".join(f"# {line}".rstrip() + "\n" for line in _as_text(facts).splitlines())
    if ending == "ipynb":  # An output, unlike a Markdown cell, is shown just as it is.
        html = f"<h1>{escape(facts['title'])}</h1>{render('student.html', **facts)}"
        shown = {
            "text/html": f"<div class='mathjax_ignore tex2jax_ignore'>{html}</div>",
            "text/plain": _as_text(facts),
        }
        cell = v4.new_code_cell(
            f"# {say('Your feedback is below. Running this cell would clear it.')}",
            outputs=[v4.new_output("display_data", shown)],
        )
        return str(v4.writes(v4.new_notebook(cells=[cell], metadata={"kernelspec": KERNEL})))
    page = render("feedback.html", **facts)
    if ending != "zip":
        return page
    with ZipFile(inner := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        archive.writestr("feedback.html", page)
    return inner.getvalue()


def _as_text(facts: dict[str, Any]) -> str:
    parts = [facts["title"], facts["summary"], *facts["notes"]]
    for heading, source, mark in facts["sections"]:
        parts += [f"== {heading}\n{source}\n{mark.text}", mark.code]
    return "\n\n".join(filter(None, parts)).encode(errors="replace").decode()
