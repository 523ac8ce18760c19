"""`puzzlelib grade`: from a download to the marks, the gradebook and the feedback."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from tqdm import tqdm

from puzzlelib.classroom import homework as homeworks
from puzzlelib.classroom.handins.files import File, files_in
from puzzlelib.classroom.handins.senders import identify
from puzzlelib.classroom.handins.sorting import Item, sort
from puzzlelib.classroom.handins.words import Vocabulary
from puzzlelib.classroom.marking.marks import ERROR, Mark, Options
from puzzlelib.classroom.marking.pool import marked
from puzzlelib.classroom.results import gradebook, overview, upload
from puzzlelib.classroom.results.feedback import write_feedback
from puzzlelib.classroom.results.ledger import Ledger
from puzzlelib.classroom.results.outputs import csv_rows, make_room, write_table
from puzzlelib.classroom.results.roster import Roster, read_roster
from puzzlelib.classroom.results.students import Student, gather
from puzzlelib.course import EXERCISES, LESSONS
from puzzlelib.wording import say

COLUMNS = ("file", "exercise", "outcome", "mistake", "message")


class Request(NamedTuple):
    """The command's arguments."""

    source: Path
    csv: Path
    timeout: int
    exercises: Path | None
    roster: Path | None
    gradebook: Path | None
    column: str | None
    feedback: Path | None
    show_hidden: bool
    show_repairs: bool

    @property
    def page(self) -> Path | None:
        is_device = self.csv.exists() and not self.csv.is_file()
        return (
            None if is_device else self.csv.with_name(self.csv.name.removesuffix(".csv") + ".html")
        )

    @property
    def details(self) -> Path | None:
        """Where our own gradebook goes when `gradebook` is the LMS's file."""
        return self.gradebook and self.gradebook.with_stem(f"{self.gradebook.stem}-details")

    @property
    def outputs(self) -> list[Path]:
        return [
            it for it in (self.csv, self.page, self.gradebook, self.details, self.feedback) if it
        ]


def grade(request: Request) -> Iterator[str]:
    """Do the work, and yield what to tell the teacher. Bad input is refused before any marking."""
    _check_outputs(request)
    homework = homeworks.load(request.exercises) if request.exercises else None
    roster = read_roster(request.roster) if request.roster else None
    titles = [homework.title, homework.path.stem] if homework else [request.source.resolve().stem]
    column = _column_for(request, roster, titles)
    if homework:
        homeworks.verify(homework)
    people = (
        [it for person in roster.people for it in (person.name, *person.numbers)] if roster else []
    )
    vocabulary = Vocabulary([*LESSONS, *titles[1:]], people)
    with (
        TemporaryDirectory(prefix="puzzlelib-") as scratch,
        Path(scratch, "reports").open("w+b") as spool,
    ):
        files = _without_own(files_in(request.source, Path(scratch)), request)
        if not files:
            raise ValueError(say("There are no notebooks in {path}.", path=request.source))
        items = sort(
            identify(files, vocabulary, request.source.resolve().name), vocabulary.is_known
        )
        outcomes = _mark(items, request, ledger := Ledger(spool))
        students = gather(ledger.entries, roster)
        exercises = homework.exercises if homework else EXERCISES
        seen = {name for student in students for name in student.marks}
        worth = {name: it.points for name, it in exercises.items() if homework or name in seen}
        yield overview.summary(outcomes, students, ledger)
        yield say("The marks are in {path}.", path=request.csv)
        if request.page:
            page = overview.page(titles[0], students, worth, ledger)
            make_room(request.page).write_text(page, encoding="utf-8")
            yield say(
                "Pass rates, mistakes to project, and all files that were not marked are in "
                "{path}.",
                path=request.page,
            )
        yield from _write_gradebook(request, roster, column, students, worth)
        if request.feedback:
            notes = write_feedback(
                request.feedback, titles[0], students, worth, ledger, roster.lms if roster else ""
            )
            yield from [say("The feedback is in {path}.", path=request.feedback), *notes]


def _check_outputs(request: Request) -> None:
    taken = [it.resolve() for it in (request.source, request.exercises) if it]
    taken += (
        [request.roster.resolve()] if request.roster and request.roster != request.gradebook else []
    )
    for path in request.outputs:
        if path.suffix.lower() in (".ipynb", ".py"):
            raise ValueError(
                say("{path} is a name for students' work. Choose another ending.", path=path)
            )
        if path.is_dir() or any(it.is_file() for it in path.parents):
            raise ValueError(say("No file can be written as {path}.", path=path))
        if path.resolve() in taken:
            raise ValueError(say("{path} is already in use here. Choose another name.", path=path))
        taken.append(path.resolve())


def _column_for(request: Request, roster: Roster | None, titles: list[str]) -> upload.Column | None:
    if not (roster and roster.lms and request.gradebook):
        if request.column:
            raise ValueError(say("--column needs --gradebook, and an LMS's file as --roster."))
        return None
    if request.gradebook.suffix.lower() == ".xlsx":
        raise ValueError(
            say("An LMS takes its file back as CSV, so end the gradebook's name in .csv.")
        )
    return upload.column_in(roster, titles, request.column)


def _without_own(files: list[File], request: Request) -> list[File]:
    """The teacher's own files, and those of an earlier run, may lie among the students'."""
    own = {it.resolve() for it in (*request.outputs, request.exercises, request.roster) if it}
    folder = request.source.resolve()
    outermost = (re.sub(r"\.\d+\.bak(?=/|$)", "", file.label).split("/") for file in files)
    paths = ([folder.joinpath(*parts[: k + 1]) for k in range(len(parts))] for parts in outermost)
    return [file for file, above in zip(files, paths, strict=True) if not own.intersection(above)]


def _mark(items: Sequence[Item], request: Request, ledger: Ledger) -> Counter[str]:
    """Each row is written at once, so that Ctrl+C keeps it."""
    homework = str(request.exercises.resolve()) if request.exercises else ""
    options = Options(request.timeout, homework, request.show_hidden, request.show_repairs)
    outcomes, jobs = Counter[str](), [item.job for item in items if item.job]
    with csv_rows(request.csv) as write, marked(jobs, options) as results:
        write(COLUMNS)
        for item in tqdm(items, say("Marking"), unit="", disable=None):
            marks = next(results) if item.job else []
            entry = ledger.add(item, marks)
            if not entry.marks:
                marks = [] if entry.is_harmless else [Mark("", ERROR, "", entry.reason)]
            for mark in marks:
                write([entry.label, *mark[:4]])
                outcomes[mark.outcome] += 1
    return outcomes


def _write_gradebook(
    request: Request,
    roster: Roster | None,
    column: upload.Column | None,
    students: list[Student],
    worth: gradebook.Worth,
) -> Iterator[str]:
    if not (path := request.gradebook):
        return
    if roster and column and request.details:
        common = worth if request.exercises else gradebook.set_for_all(students, worth)
        content, notes = upload.filled(roster, column, students, common)
        make_room(path).write_bytes(content)
        yield from [say("The file to upload is {path}.", path=path), *notes]
        path = request.details
    write_table(gradebook.rows_of(students, worth), path)
    yield say("Each student's points and notes are in {path}.", path=path)
    is_fragile = any(re.fullmatch(r"0\d+|\d{12,}", student.number) for student in students)
    if is_fragile and path.suffix.lower() != ".xlsx" and not column:
        yield say(
            "Excel changes these student numbers when it opens a CSV file. It keeps them if you "
            "give the gradebook a name that ends in .xlsx."
        )
