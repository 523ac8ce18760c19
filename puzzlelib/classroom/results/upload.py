"""Fills the grades into an LMS's own file, and changes nothing else in it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from puzzlelib.classroom.handins.words import spelling
from puzzlelib.classroom.results.gradebook import Worth, points_of
from puzzlelib.classroom.results.outputs import figure
from puzzlelib.classroom.results.roster import Roster
from puzzlelib.classroom.results.students import Student
from puzzlelib.wording import listed, say

_ASSIGNMENT = re.compile(r"(.+) \(\d+\)")  # a column of Canvas
_EXEMPT = ("EX", "N/A")


class Column(NamedTuple):
    place: int
    title: str
    is_new: bool = False


def column_in(roster: Roster, titles: Sequence[str], chosen: str | None) -> Column:
    """`titles` are what the work is called, and `chosen` is what the teacher has asked for."""
    header = [roster.cell(roster.header, it) for it in range(len(roster.sheet.rows[roster.header]))]
    if chosen:
        places = _titled(header, [chosen])
        if len(places) != 1:
            text = say(
                "{path} has no single column called {name}. Its columns are {columns}.",
                path=roster.path,
                name=repr(chosen),
                columns=listed(map(repr, header), most=99),
            )
            raise ValueError(text)
    elif roster.lms == "canvas":
        places = _titled(header, titles) or _likely(roster, header, titles)
    else:
        places = roster.columns.get("grade", [])[:1] or [roster.columns["maximum"][0] - 1]
        if any(spelling(it) in ("scale", "量表", "等级") for it in header):
            raise ValueError(
                say("{path} is graded on a scale. Set the assignment to points.", path=roster.path)
            )
    if len(places) == 1:
        return Column(places[0], header[places[0]])
    return Column(len(header), titles[0], is_new=True)


def _titled(header: list[str], titles: Sequence[str]) -> list[int]:
    wanted = set(map(spelling, titles))
    names = [(it, found[1] if (found := _ASSIGNMENT.fullmatch(it)) else it) for it in header]
    return [place for place, both in enumerate(names) if wanted & set(map(spelling, both))]


def _likely(roster: Roster, header: list[str], titles: Sequence[str]) -> list[int]:
    """`Homework 1` is likely for "Homework 1: Mazes" and, while it is empty, for homework.py."""
    names = {k: found[1] for k, it in enumerate(header) if (found := _ASSIGNMENT.fullmatch(it))}
    empty = [
        k
        for k in names
        if all(roster.cell(it.row, k).upper() in ("", *_EXEMPT) for it in roster.people)
    ]
    heads = [k for k in names if any(_begins(title, names[k]) for title in titles)]
    alike = [k for k in empty if any(_begins(names[k], title) for title in titles)]
    return heads or alike or (empty if len(names) == 1 else [])


def _begins(text: str, start: str) -> bool:
    """`Homework 12` does not begin with `Homework 1`."""
    whole, head = (list(map(spelling, re.findall(r"\d+|[^\W\d_]+", it))) for it in (text, start))
    return whole[: len(head)] == head


def filled(
    roster: Roster, column: Column, students: Sequence[Student], worth: Worth
) -> tuple[bytes, list[str]]:
    """The file, and what the teacher should know before uploading it."""
    possible, rows = sum(worth.values()), roster.sheet.rows
    top = next((it for it in range(len(rows)) if roster.cell(it, 0) == "Points Possible"), None)
    grades, maximum = {}, possible
    for student in students:
        if student.person and student.marks and _is_open(roster, row := student.person.row, column):
            stated = "" if top is None else roster.cell(top, column.place)
            stated = "".join(roster.cells(row, "maximum")[:1]) or stated
            maximum = _number(stated) or possible
            grade = figure(maximum * sum(points_of(student, worth).values()) / (possible or 1))
            grades[row] = grade.replace(".", ",") if re.search(r",\d\d?$", stated) else grade
    notes = [
        say(
            "Column {column} has new grades for {count} of the students, and the others' cells are "
            "as they were. Full marks, {possible} for {exercises}, count as {maximum}.",
            column=repr(column.title),
            count=len(grades),
            possible=figure(possible),
            exercises=listed(worth, most=6),
            maximum=figure(maximum),
        )
    ]
    if replaced := sum(bool(roster.cell(row, column.place)) for row in grades):
        notes.append(say("For {count} of them, this replaces an earlier grade.", count=replaced))
    if column.is_new:
        above = {roster.header: column.title} | ({} if top is None else {top: figure(possible)})
        grades = {row: "" for row in range(roster.header, len(rows)) if rows[row]} | above | grades
        text = say(
            "That column is new, so Canvas will propose a new assignment. To fill in one that is "
            "there, name it with --column."
        )
        notes.append(text)
    return roster.sheet.changed({(row, column.place): it for row, it in grades.items()}), notes


def _is_open(roster: Roster, row: int, column: Column) -> bool:
    return roster.cell(row, column.place).upper() not in _EXEMPT and roster.cells(row, "open") != [
        "No"
    ]


def _number(text: str) -> float | None:
    """Such as 100.00, 100,00 or 1,000.00."""
    found = re.fullmatch(r"([\d., ]*?\d)(?:[.,](\d\d?))?", text)
    return float(f"{re.sub(r'[., ]', '', found[1])}.{found[2] or 0}") if found else None
