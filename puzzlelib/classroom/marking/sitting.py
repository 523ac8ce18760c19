"""The marking of one file. Of all that the student has written for an exercise, the best counts."""

import ast
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from puzzlelib.classroom.homework import Homework, prepare, with_hidden
from puzzlelib.classroom.marking import namespace, syllabus
from puzzlelib.classroom.marking.cells import read_work
from puzzlelib.classroom.marking.marks import Job, Mark, Options
from puzzlelib.classroom.marking.readings import Reader, Reading, is_written
from puzzlelib.classroom.marking.statements import Statement, cut, defines
from puzzlelib.classroom.marking.telling import mark_of
from puzzlelib.course import EXERCISES
from puzzlelib.running.learner import code_of, is_learners
from puzzlelib.tutor.checking import assess
from puzzlelib.tutor.exercises import Exercise
from puzzlelib.tutor.report import Report
from puzzlelib.wording import say

# The guard ends a check by itself. This is for code that it cannot stop, and must not bite on a
# slow answer or a busy computer.
CHECK_SECONDS = 240
MAX_TROUBLES = 3  # told with one mark


class Step(NamedTuple):
    """Something that is about to be run, and may never return."""

    key: str
    subject: str  # for a sentence on what became of it
    seconds: int


class _Verdict(NamedTuple):
    reading: Reading
    report: Report
    troubles: list[str]
    is_function: bool = False
    is_hidden: bool = False  # whether only hidden cases failed

    def rank(self) -> tuple[int, ...]:
        report = self.report
        said_something = report.is_faulty or bool(report.message)
        return (
            report.passed,
            self.is_hidden,
            report.attempted,
            report.cases_passed,
            report.is_faulty,
            self.is_function,
            said_something,
        )


class Sitting:
    """`announce` hears of each step first. `lost` says what became of steps in earlier tries.

    Making one runs none of the student's code, and raises ValueError if the file cannot be marked.
    """

    def __init__(
        self,
        job: Job,
        options: Options,
        homework: Homework | None,
        lost: Mapping[str, str],
        announce: Callable[[Step], None],
    ) -> None:
        self._options, self._lost, self._announce = options, lost, announce
        work = read_work(Path(job.path), job.is_script)
        names, notes = (list(homework.exercises), []) if homework else syllabus.names_for(work)
        self.exercises = [(homework.exercises if homework else EXERCISES)[name] for name in names]
        self._notes, self._cells = [*notes, *work.notes], work.cells
        self._statements, self._flaws = cut(work.cells, names)
        self._reader = Reader(self._statements)
        if homework and work.assignment != homework.path.stem and not any(map(self._has, names)):
            text = say(
                "This file defines none of the exercises of {file}.", file=homework.path.name
            )
            raise syllabus.NoExercises(" ".join([text, *list(self._flaws.values())[:1]]))
        for exercise in self.exercises:
            if any(map(is_written, self._nodes_for(exercise.name))):
                prepare(exercise)  # Done before a fork, it serves the next student too.

    def _nodes_for(self, name: str) -> list[ast.stmt]:
        return [self._statements[place].node for place in self._reader.definitions(name)]

    def _has(self, name: str) -> bool:
        nodes = self._nodes_for(name)
        is_named = any(name in ast.unparse(node) or self._is_own_star(node) for node in nodes)
        return is_named or any(defines(cell, name) for cell in self._cells)

    @staticmethod
    def _is_own_star(node: ast.stmt) -> bool:
        return isinstance(node, ast.ImportFrom) and Path(f"{node.module}.py").exists()

    def mark(self, exercise: Exercise) -> Mark:
        readings = self._reader.readings(exercise.name)
        verdicts = list(self._until_one_passes(exercise, readings))
        best = max(verdicts, key=_Verdict.rank, default=None)
        if best is None or not best.report.attempted:
            if (broken := self._broken(exercise.name)) or best is None or not best.report.message:
                return self._without_answer(exercise.name, broken, best)
        elif len(readings) > 1 and not best.report and not best.report.is_faulty:
            explained = self._try(exercise, best.reading, explain=True)
            best = best if explained.report.is_faulty else explained
        statement = self._statements[best.reading.definition]
        is_one_of_several = len(self._reader.definitions(exercise.name)) > 1
        notes = (
            [_origin(statement)]
            if is_one_of_several
            or not statement.cell.is_code
            or (best.report.attempted and not best.report)
            else []
        )
        notes += self._troubles(best.troubles)
        return mark_of(best.report, notes, self._options, statement, best.is_hidden)

    def _until_one_passes(self, exercise: Exercise, readings: list[Reading]) -> Iterator[_Verdict]:
        for reading in readings:
            yield (verdict := self._try(exercise, reading, explain=len(readings) == 1))
            if verdict.report:
                return

    def _try(self, exercise: Exercise, reading: Reading, explain: bool) -> _Verdict:
        name = exercise.name
        step = Step(
            f"{name} {reading} {explain}",
            say("Checking `{name}`", name=name),
            CHECK_SECONDS + self._options.seconds,
        )
        if step.key in self._lost:
            return _Verdict(reading, Report(name, self._lost[step.key], is_faulty=True), [])
        with namespace.fresh_variables() as variables:
            function, troubles = self._build(reading, name, variables)
            if not callable(function):
                return _Verdict(reading, Report(name, ""), troubles)
            if (code := code_of(function)) and not is_learners(code.co_filename):
                text = say("`{name}` is imported from a library, not written.", name=name)
                return _Verdict(reading, Report(name, text), troubles)
            self._announce(step)
            report = assess(exercise, function, explain)
            if is_hidden := bool(report) and with_hidden(exercise) is not exercise:
                report = assess(with_hidden(exercise), function, explain)
            return _Verdict(reading, report, troubles, True, is_hidden and not report)

    def _build(
        self, reading: Reading, name: str, variables: dict[str, Any]
    ) -> tuple[Any, list[str]]:
        """What the definition made, and what went wrong on the way."""
        troubles: dict[int, str] = {}
        waiting, made = list(reading.statements), None
        for is_last_turn in (False, True):  # What it lacked may have stood in a later cell.
            for place in list(waiting):
                statement, key = self._statements[place], f"statement {place}"
                if key in self._lost:
                    troubles[place] = self._lost[key]
                    continue
                self._announce(Step(key, statement.place, self._options.seconds))
                error = namespace.run(statement, variables)
                if isinstance(error, NameError) and not is_last_turn:
                    continue
                waiting.remove(place)
                if error is not None:
                    troubles[place] = namespace.trouble(statement, error)
                elif place == reading.definition:
                    made = variables.get(name)
        if made is not None:
            variables[name] = made  # A later `import *` may have covered it.
        return made, list(troubles.values())

    def _broken(self, name: str) -> list[str]:
        """The syntax errors that have swallowed a definition of this name."""
        places = self._reader.definitions(name)
        sound = {self._statements[place].cell for place in places}
        return [
            flaw for cell, flaw in self._flaws.items() if defines(cell, name) and cell not in sound
        ]

    def _without_answer(self, name: str, broken: list[str], best: _Verdict | None) -> Mark:
        troubles = [*broken, *(best.troubles if best else [])]
        in_prose = [cell for cell in self._cells if not cell.is_code and defines(cell, name)]
        if in_prose:
            text = say(
                "`{name}` stands in cell {cell}, which is a Markdown or raw cell, not a code cell.",
                name=name,
                cell=in_prose[-1].number,
            )
        elif broken or (troubles and any(defines(cell, name) for cell in self._cells)):
            text = say("The code that defines `{name}` cannot be run.", name=name)
        else:
            text = say("This file defines no function `{name}`.", name=name)
            return mark_of(Report(name, text), self._troubles(troubles), self._options)
        return mark_of(Report(name, text, is_faulty=True), self._troubles(troubles), self._options)

    def _troubles(self, own: list[str]) -> list[str]:
        flaws = [flaw for cell, flaw in self._flaws.items() if cell.is_code]
        return [*dict.fromkeys([*own, *flaws])][:MAX_TROUBLES] + self._notes


def _origin(statement: Statement) -> str:
    cell = statement.cell
    if not cell.number:
        return say("The definition that counts is in line {line}.", line=statement.node.lineno)
    if cell.is_code:
        return say("The definition that counts is in cell {cell}.", cell=cell.number)
    return say(
        "The definition that counts is in cell {cell}, a Markdown or raw cell, which Jupyter "
        "does not run.",
        cell=cell.number,
    )
