"""The course's cases are strong: no wrong mutant of a right program passes them."""

import inspect
import re

import pytest

from puzzlelib import check, exercise
from puzzlelib.course import EXERCISES
from puzzlelib.tutor import warnings_on
from puzzlelib.tutor.diagnosis.mutants import survey
from puzzlelib.wording import in_language
from tests.classroom.made_up import N, P, grade, hand_in, notebook
from tests.conftest import ROOT
from tests.tutor.learners import RIGHT, define, programs_in
from tests.tutor.teaching import checked

# In these, what a mutant gets wrong depends on the order in which a program tries things.
BY_ORDER = [
    "color_map",
    "complete_queens",
    "pay_exactly",
    "shortest_path",
    "steps_between",
    "winding_word",
]
PERMUTATIONS = "def all_orders(items):\n    return list(map(list, permutations(items)))"


def holes(found):
    return [(hole.case.args, hole.mutants[0][1]) for hole in found.holes]


@pytest.mark.slow
@pytest.mark.parametrize("name", EXERCISES)
def test_no_wrong_mutant_of_the_solution_passes(name):
    found = survey(EXERCISES[name])
    assert holes(found) == [] and found.is_complete and found.tried > 10
    assert list(warnings_on(EXERCISES[name])) == []


@pytest.mark.slow
@pytest.mark.parametrize(
    "program",
    [it for it in RIGHT if it.exercise in BY_ORDER and it.base != "0"],
    ids=lambda it: f"{it.exercise}-{it.base}",
)
def test_nor_does_one_of_a_program_that_tries_things_in_another_order(program):
    found = survey(EXERCISES[program.exercise], define(program.source, program.exercise))
    assert holes(found) == [] and found.tried > 10


@pytest.mark.slow
@pytest.mark.parametrize(
    ("heading", "source"), programs_in("shortcuts.txt"), ids=lambda it: it[:40]
)
def test_a_shortcut_does_not_pass(heading, source, no_search):
    report = check(define(source, heading.split(" | ")[0]))
    assert (report.passed, report.attempted) == (False, True)


def test_the_manual_has_every_option():
    manual = (ROOT / "docs/exercises.md").read_text(encoding="utf-8")
    options = inspect.signature(exercise).parameters
    assert [it for it in options if not re.search(rf"`{it}\b|\b{it}=", manual)] == []


@pytest.mark.parametrize("language", ["en", "zh"])
def test_an_answer_under_the_earlier_contract_is_checked_by_that(language):
    with in_language(language):
        head = EXERCISES["all_orders"].stub_source().rpartition('"""')[0]
    body = '"""\n' + PERMUTATIONS.partition("\n")[2]
    earlier = head.rstrip().rpartition("\n\n")[0] + "\n    "
    assert check(define(earlier + body)) and check(define(head + body)).mistake == "forbidden"


def test_a_notebook_is_marked_by_the_demands_of_its_edition(tmp_path):
    def labelled(edition):
        label = {"lesson": "04_backtracking", "format": 1, "edition": edition}
        return notebook("from itertools import *", PERMUTATIONS, metadata={"puzzlelib": label})

    marks = grade(
        hand_in(tmp_path / "class", {f"{k}.ipynb": labelled(k) for k in (2, 3)}), tmp_path
    )
    assert [rows[0].outcome for rows in marks.values()] == [P, N]


@pytest.mark.parametrize(
    "test",
    ["max(numbers) == n * n", "len(set(numbers)) == n * n", "(min(numbers), max(numbers)) == (1, n * n)"],
)  # fmt: skip
def test_a_magic_square_needs_each_number_once(test):
    source = f"""def is_magic(grid):
    n, numbers = len(grid), sum(grid, [])
    diagonals = [[it[k][k] for k in range(n)] for it in (grid, grid[::-1])]
    sums = {{sum(line) for line in [*grid, *zip(*grid), *diagonals]}}
    return sums == {{n * (n * n + 1) // 2}} and {test}"""
    assert not checked(source, "is_magic")[0]


def test_an_open_zero_counts_for_the_odds():
    source = """from itertools import combinations
def mine_odds(view, mine_count):
    cells = {(r, c): it for r, row in enumerate(view) for c, it in enumerate(row)}
    closed = [cell for cell in cells if cells[cell] is None]
    def near(a, mines):
        return sum(max(abs(a[0] - r), abs(a[1] - c)) == 1 for r, c in mines)
    ways = [mines for mines in combinations(closed, mine_count)
            if all(near(cell, mines) == n for cell, n in cells.items() if n is not None)]
    return {cell: sum(cell in mines for mines in ways) / len(ways) for cell in closed}"""
    assert checked(source, "mine_odds")[0]
    assert not checked(source.replace("n is not None", "n"), "mine_odds")[0]
