"""Every right program passes, and every wrong one gets its true cause named."""

from collections import defaultdict

import pytest

from puzzlelib import check
from puzzlelib.tutor import diagnosis
from puzzlelib.tutor.catalog import EXERCISES
from tests.tutor.learners import RIGHT, WRONG, define


def label(program):
    return f"{program.exercise}-{program.mistake or 'right'}-{program.base}"


@pytest.mark.parametrize("program", RIGHT, ids=label)
def test_a_right_program_passes(program):
    report = check(define(program.source, program.exercise))
    assert (report.passed, report.attempted, report.mistake) == (True, True, None), report


@pytest.mark.parametrize("program", WRONG, ids=label)
def test_a_wrong_program_gets_its_mistake_named(program):
    report = check(define(program.source, program.exercise))
    assert (report.passed, report.attempted, report.mistake) == (False, True, program.mistake), (
        report
    )
    assert report.message in repr(report)


def test_every_exercise_has_three_right_programs():
    for name in EXERCISES:
        assert len({program.source for program in RIGHT if program.exercise == name}) >= 3, name


def test_every_diagnosis_is_proved_by_two_differently_written_programs():
    bases = defaultdict(set)
    for program in WRONG:
        bases[program.exercise, program.mistake].add(program.base)
        bases[None, program.mistake].add((program.exercise, program.base))
    wanted = {(name, m.name) for name, exercise in EXERCISES.items() for m in exercise.mistakes}
    wanted |= {(None, m.name) for m in diagnosis.FIRST + diagnosis.NO_RESULT + diagnosis.LAST}
    others = ("keeps-state", "changes-input", "wrong-parameters", "unwritten-helper")
    wanted |= {(None, name) for name in others}
    assert not [key for key in wanted if len(bases[key]) < 2]
