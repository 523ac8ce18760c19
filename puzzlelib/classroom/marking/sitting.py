"""The marking of one file. Of all that the student has written for an exercise, the best counts."""

import ast
from difflib import get_close_matches
from pathlib import Path

from puzzlelib.classroom.homework import Homework, prepare
from puzzlelib.classroom.marking import syllabus
from puzzlelib.classroom.marking.cells import read_work
from puzzlelib.classroom.marking.marks import ERROR, Job, Mark, Options
from puzzlelib.classroom.marking.readings import Reader, is_written
from puzzlelib.classroom.marking.statements import Flaw, Statement, cut, defines
from puzzlelib.classroom.marking.telling import mark_of
from puzzlelib.classroom.marking.trying import Verdict, Watch, try_out
from puzzlelib.course import EXERCISES
from puzzlelib.tutor.exercises import Exercise
from puzzlelib.tutor.report import Report
from puzzlelib.wording import paragraph, say

MAX_TROUBLES = 3  # told with one mark


def refusal(error: ValueError) -> Mark:
    return Mark("", ERROR, "", str(error), is_blank=isinstance(error, syllabus.NoExercises))


class Sitting:
    """Making one runs none of the student's code. It raises ValueError if there is none to mark."""

    def __init__(self, job: Job, options: Options, homework: Homework | None) -> None:
        work = read_work(Path(job.path), job.is_script)
        names, notes = (list(homework.exercises), []) if homework else syllabus.names_for(work)
        self.exercises = [(homework.exercises if homework else EXERCISES)[name] for name in names]
        self._options, self._notes = options, [*notes, *work.notes]
        teachers = homework.introduction.partition("\n")[2].strip() if homework else ""
        self._cells = [
            it for it in work.cells if it.is_code or not teachers or teachers not in it.source
        ]
        self._statements, self._flaws = cut(self._cells, names)
        self._reader = Reader(self._statements)
        if homework and work.assignment != homework.path.stem and not any(map(self._has, names)):
            text = say(
                "This file defines none of the exercises of {file}.", file=homework.path.name
            )
            flaws = [flaw.sentence for flaw in self._flaws.values()]
            raise syllabus.NoExercises(paragraph(text, *flaws[:1]))
        for exercise in self.exercises:
            if any(is_written(it.node) for it in self._definitions(exercise.name)):
                prepare(exercise)  # Done before a fork, it serves the next student too.

    def mark(self, exercise: Exercise, watch: Watch | None = None) -> Mark:
        name, best = exercise.name, self._best(exercise, watch)
        if (
            best is None
            or not best.report.message
            or (not best.report.attempted and self._broken(name))
        ):
            return self._without_answer(name, best.troubles if best else [])
        statement, report = self._statements[best.reading.definition], best.report
        rivals = [it for it in self._definitions(name) if not it.stands_for]
        is_plain = rivals == [statement] and statement.cell.is_code
        notes = [] if is_plain and (report.passed or not report.attempted) else [_origin(statement)]
        return mark_of(
            report, notes + self._told(best.troubles), self._options, statement, best.is_hidden
        )

    def _best(self, exercise: Exercise, watch: Watch | None) -> Verdict | None:
        """Seeking a cause takes long, so it is done for one reading only."""
        readings, verdicts = self._reader.readings(exercise.name), []
        at_once = self._options.explain and len(readings) == 1
        for reading in readings:
            verdicts.append(try_out(exercise, self._statements, reading, watch, at_once))
            if verdicts[-1].report.passed:
                return verdicts[-1]
        # A lesson checks wrong examples under an exercise's name, and those are nobody's attempts.
        own = [it for it in verdicts if not self._statements[it.reading.definition].stands_for]
        best = max(own, key=Verdict.rank, default=None)
        unrun = [it for it in own if it.troubles and not it.report.message]
        if best and not best.report.attempted and unrun:
            return unrun[0]  # The answer may be in a file that was not sent.
        if best and best.report.attempted and self._options.explain and not at_once:
            explained = try_out(exercise, self._statements, best.reading, watch, explain=True)
            return best if explained.report.is_faulty else explained
        return best

    def _definitions(self, name: str) -> list[Statement]:
        return [self._statements[place] for place in self._reader.definitions(name)]

    def _has(self, name: str) -> bool:
        return any(defines(cell, name) for cell in self._cells) or any(
            name in it.names.binds
            or (isinstance(it.node, ast.ImportFrom) and Path(f"{it.node.module}.py").exists())
            for it in self._definitions(name)
        )

    def _broken(self, name: str) -> list[Flaw]:
        """The syntax errors that have swallowed a definition of this name."""
        sound = {statement.cell for statement in self._definitions(name)}
        return [
            flaw for cell, flaw in self._flaws.items() if defines(cell, name) and cell not in sound
        ]

    def _without_answer(self, name: str, troubles: list[str]) -> Mark:
        broken = self._broken(name)
        troubles = [flaw.sentence for flaw in broken] + troubles
        cells = [cell for cell in self._cells if defines(cell, name)]
        if in_prose := [cell for cell in cells if not cell.is_code]:
            text = say(
                "`{name}` stands in cell {cell}, which is a Markdown or raw cell, not a code cell.",
                name=name,
                cell=in_prose[-1].number,
            )
        elif troubles:
            text = say("Code that may define `{name}` cannot be run.", name=name)
        else:
            text = say("This file defines no function `{name}`.", name=name)
            written = {
                it.node.name for it in self._statements if isinstance(it.node, ast.FunctionDef)
            }
            if near := get_close_matches(
                name, written - {it.name for it in self.exercises}, 1, 0.8
            ):
                text = paragraph(text, say("It has one called `{near}`.", near=near[0]))
        mistake = broken[0].mistake if broken else None
        report = Report(name, text, mistake=mistake, is_faulty=bool(in_prose or troubles))
        return mark_of(report, self._told(troubles), self._options)

    def _told(self, troubles: list[str]) -> list[str]:
        flaws = [flaw.sentence for cell, flaw in self._flaws.items() if cell.is_code]
        return [*dict.fromkeys([*troubles, *flaws])][:MAX_TROUBLES] + self._notes


def _origin(statement: Statement) -> str:
    cell = statement.cell
    if statement.stands_for:
        return say(
            "It is `{name}`, which a `check` takes for this exercise.", name=statement.stands_for
        )
    if not cell.number:
        return say("The definition that counts is in line {line}.", line=statement.node.lineno)
    if cell.is_code:
        return say("The definition that counts is in cell {cell}.", cell=cell.number)
    return say(
        "The definition that counts is in cell {cell}, a Markdown or raw cell, which Jupyter "
        "does not run.",
        cell=cell.number,
    )
