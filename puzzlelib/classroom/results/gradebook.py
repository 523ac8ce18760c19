"""The gradebook: a row of points for each student."""

from collections.abc import Mapping, Sequence

from puzzlelib.classroom.marking.marks import PASSED
from puzzlelib.classroom.results.outputs import Value
from puzzlelib.classroom.results.students import Student
from puzzlelib.wording import translated

Worth = Mapping[str, float]  # the points of each exercise


def points_of(student: Student, worth: Worth) -> dict[str, float]:
    return {name: points * (student.outcome(name) == PASSED) for name, points in worth.items()}


def rows_of(students: Sequence[Student], worth: Worth) -> list[list[Value]]:
    rows: list[list[Value]] = [["student", "number", *worth, "total", "notes"]]
    for student in students:
        points = points_of(student, worth).values()
        is_open = student.in_doubt and not student.marks
        figures = [None if is_open else it for it in (*points, sum(points))]
        rows.append([student.name, student.number, *figures, translated("; ").join(student.notes)])
    return rows


def set_for_all(students: Sequence[Student], worth: Worth) -> Worth:
    """The exercises that half the class or more handed in. One stray lesson lowers no grade."""
    marked = [student.marks for student in students if student.marks]
    common = {it: worth[it] for it in worth if 2 * sum(it in own for own in marked) >= len(marked)}
    return common or worth
