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
        places = _titled(header, titles) or _waiting(roster, header, titles)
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


def _waiting(roster: Roster, header: list[str], titles: Sequence[str]) -> list[int]:
    """The assignments that have no grades yet, and of those any that are called much the same."""
    empty = [
        place
        for place, title in enumerate(header)
        if _ASSIGNMENT.fullmatch(title)
        and all(roster.cell(it.row, place).upper() in ("", "EX", "N/A") for it in roster.people)
    ]
    alike = [it for it in empty if any(spelling(title) in spelling(header[it]) for title in titles)]
    return alike or empty


def filled(
    roster: Roster, column: Column, students: Sequence[Student], worth: Worth
) -> tuple[bytes, list[str]]:
    """The file, and what the teacher should know before uploading it."""
    possible, rows = sum(worth.values()), roster.sheet.rows
    top = next((it for it in range(len(rows)) if roster.cell(it, 0) == "Points Possible"), None)
    cells: dict[tuple[int, int], str] = {}
    if column.is_new:
        cells = {(row, column.place): "" for row in range(roster.header, len(rows)) if rows[row]}
        cells[roster.header, column.place] = column.title
        cells |= {} if top is None else {(top, column.place): figure(possible)}
    graded, maximum = 0, possible
    for student in students:
        if student.person and student.marks and not _is_exempt(roster, student.person.row, column):
            row = student.person.row
            at = (
                (row, roster.columns["maximum"][0])
                if "maximum" in roster.columns
                else (top, column.place)
            )
            stated = "" if at[0] is None else roster.cell(at[0], at[1])
            maximum = _number(stated) or possible
            grade = figure(maximum * sum(points_of(student, worth).values()) / (possible or 1))
            cells[row, column.place] = (
                grade.replace(".", ",") if re.search(r",\d\d?$", stated) else grade
            )
            graded += 1
    notes = [
        say(
            "Column {column} has grades for {graded} of {count} students, and the others' cells "
            "are as they were. "
            "Full marks, {possible} for {exercises}, count as {maximum}.",
            column=repr(column.title),
            graded=graded,
            count=len(roster.people),
            possible=figure(possible),
            exercises=listed(worth, most=6),
            maximum=figure(maximum),
        )
    ]
    if column.is_new:
        notes.append(
            say(
                "That column is new, so Canvas will propose a new assignment. To fill in one that "
                "is there, name it with --column."
            )
        )
    return roster.sheet.changed(cells), notes


def _is_exempt(roster: Roster, row: int, column: Column) -> bool:
    return roster.cell(row, column.place).upper() in ("EX", "N/A")


def _number(text: str) -> float | None:
    """Such as 100.00, 100,00 or 1,000.00."""
    found = re.fullmatch(r"([\d., ]*?\d)(?:[.,](\d\d?))?", text)
    return float(f"{re.sub(r'[., ]', '', found[1])}.{found[2] or 0}") if found else None
