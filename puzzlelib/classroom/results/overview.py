"""How the class did: a page for the teacher, and a few lines for the terminal."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from puzzlelib.classroom.marking.marks import NOT_YET
from puzzlelib.classroom.results.ledger import Entry, Ledger
from puzzlelib.classroom.results.pages import render
from puzzlelib.classroom.results.students import Student
from puzzlelib.wording import commas, printable, say, say_counted, translated

MISTAKES_SHOWN = 10
EXAMPLES_COMPARED = 20


def _mistakes(students: Sequence[Student]) -> list[tuple[tuple[str, str], list[Entry]]]:
    """For each exercise and mistake, one file of each student who made it. The commonest first."""
    found = defaultdict(list)
    for student in students:
        for mark, entry in student.marks.values():
            if mark.outcome == NOT_YET or mark.mistake:
                found[mark.exercise, mark.mistake].append(entry)
    return sorted(found.items(), key=lambda it: (not it[0][1], -len(it[1])))


def page(title: str, students: Sequence[Student], exercises: Iterable[str], ledger: Ledger) -> str:
    rates = {
        name: Counter(it.outcome(name) for it in students if name in it.marks) for name in exercises
    }
    mistakes = []
    for (exercise, mistake), entries in _mistakes(students)[: 3 * MISTAKES_SHOWN]:
        marks = [ledger.in_full(entry, exercise) for entry in entries[:EXAMPLES_COMPARED]]
        heading = say_counted(
            "{count} student, {exercise}: {mistake}",
            "{count} students, {exercise}: {mistake}",
            len(entries),
            exercise=exercise,
            mistake=mistake or say("failures without a named mistake"),
        )
        # A report with a case in it has more than two lines, and short code projects best.
        mistakes.append(
            (heading, min(marks, key=lambda it: (it.text.count("\n") < 2, len(it.code))))
        )
    lists = [
        (
            say("Students with a note"),
            [(it.title, translated("; ").join(it.notes)) for it in students if it.notes],
        ),
        (
            say("Files that were not marked"),
            [(it.label, it.reason) for it in ledger.entries if not it.marks],
        ),
    ]
    return render(
        "class.html",
        title=title,
        summary=_headcount(students),
        rates={name: counts for name, counts in rates.items() if counts},
        mistakes=mistakes,
        lists=lists,
    )


def _headcount(students: Sequence[Student]) -> str:
    students = [it for it in students if it.person] or students
    return say_counted(
        "Work was marked for {marked} of {count} student.",
        "Work was marked for {marked} of {count} students.",
        len(students),
        marked=sum(bool(it.marks) for it in students),
    )


def summary(outcomes: Counter[str], students: Sequence[Student], ledger: Ledger) -> str:
    counts = (
        say("{count} {outcome}", count=number, outcome=translated(outcome))
        for outcome, number in outcomes.most_common()
    )
    lines = [say("{counts}.", counts=commas(counts))]
    named = [it for it in _mistakes(students) if it[0][1]][:MISTAKES_SHOWN]
    lines.append(say("The commonest mistakes:") if named else say("No mistake was diagnosed."))
    lines += [f"{len(entries):5}  {name}: {mistake}" for (name, mistake), entries in named]
    lines.append(_headcount(students))
    if unmarked := [it for it in ledger.entries if not it.marks and not it.is_harmless]:
        lines += [
            say("These files were not marked:"),
            *(f"  {it.label}: {it.reason}" for it in unmarked),
        ]
    if strangers := [
        it for it in students if not it.person and any(s.person for s in students[:1])
    ]:
        lines += [say("This work belongs to no single student of the roster:")]
        lines += [f"  {it.entries[0].label}: {it.notes[-1]}" for it in strangers]
    return "\n".join(map(printable, lines))
