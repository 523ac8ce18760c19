"""What `check`, `show_hint` and `show_solution` say, whatever the exercise."""

from collections import Counter

import pytest

from puzzlelib import check, replay, show_hint, show_solution
from puzzlelib.running import guard
from puzzlelib.tutor import help, trials
from puzzlelib.tutor.catalog import EXERCISES
from tests.tutor.learners import WRONG, define


@pytest.mark.parametrize("name", EXERCISES)
def test_an_untouched_exercise_is_not_attempted_and_spoils_nothing(name):
    exercise = EXERCISES[name]
    report = check(define(exercise.stub_source(), name))
    assert (bool(report), report.attempted, report.mistake) == (False, False, None)
    assert (report.evidence is not None) == bool(exercise.starter)
    assert not any(mistake.sentence in repr(report) for mistake in exercise.mistakes)
    assert 3 <= len(exercise.hints) <= 5


@pytest.mark.parametrize("name", EXERCISES)
def test_the_call_and_the_replay_in_a_report_can_be_pasted(name):
    last = EXERCISES[name].mistakes[-1].name
    source = next(p.source for p in WRONG if (p.exercise, p.mistake) == (name, last))
    blocks = (report := check(function := define(source, name))).evidence.blocks
    scope = {name: function, "replay": replay}
    *setup, call = blocks["The call"].split("\n")
    exec("\n".join(setup), scope)
    assert eval(blocks["To watch it"], scope).steps
    exec("\n".join(setup), scope)
    outcome = guard.run(lambda: guard.finished(eval(call, scope)))
    assert (None if outcome.failure else trials.text_of(outcome.value)) == blocks.get(
        "Yours", None if outcome.failure else "None"
    )
    assert report.message.startswith(f"Your `{name}`") and "The call" in report._repr_html_()


def test_a_report_reads_in_order_and_marks_the_differing_cells():
    report = check(
        lambda cell, rows, cols: neighbors_without_corners(cell, rows, cols), "neighbors"
    )
    text = repr(report)
    places = [
        text.index(part) for part in (report.message, "Expected  ", "!", "The call", "replay(")
    ]
    assert places == sorted(places) and "<img" in report._repr_html_()


def neighbors_without_corners(cell, rows, cols):
    row, col = cell
    sides = [(row - 1, col), (row + 1, col), (row, col - 1), (row, col + 1)]
    return [(r, c) for r, c in sides if 0 <= r < rows and 0 <= c < cols]


def test_a_misspelled_name_gets_the_nearest_exercise():
    assert "Did you mean `neighbors`?" in check(define("def neighbours(a, b, c): pass")).message
    assert "needs a function" in check("neighbors").message


def test_an_exception_shows_the_learners_lines_alone_and_as_text():
    report = check(define("def attacks(a, b):\n    return random.choice([]) or '<script>'"))
    assert report.evidence.blocks["Where it happened"].count("line") == 1
    assert "<script>" in repr(report) and "<script>" not in report._repr_html_()
    assert report.mistake is None


@pytest.mark.parametrize(
    ("body", "mistake"),
    [
        ("while True: pass", "never-ends"),
        ("while True: print(start)", "never-ends"),
        ("seen = []\n    while True: seen.append([start] * 99)", "never-ends"),
        ("while True:\n        try: walls[9][9]\n        except: pass", "never-ends"),
        ("return flood_fill(walls, start)", "endless-recursion"),
        ("return input()", "asks-for-input"),
        ("sys.exit()", "exits"),
    ],
)
def test_a_runaway_ends_in_a_report(body, mistake, capsys):
    assert check(define(f"def flood_fill(walls, start):\n    {body}")).mistake == mistake
    assert not capsys.readouterr().out


def test_checking_leaves_the_notebooks_variables_as_they_were():
    source = "seen = {'mine'}\ndef flood_fill(walls, start):\n    seen.add(start)\n    return seen"
    assert not check(function := define(source))
    assert function.__globals__["seen"] == {"mine"}


def test_hints_come_one_more_at_a_time_and_the_solution_only_when_asked(monkeypatch):
    shown = []
    monkeypatch.setattr(help, "display", lambda output: shown.append(repr(output)))
    monkeypatch.setattr(help, "_asked", Counter())
    total = len(EXERCISES["attacks"].hints)
    for _ in range(total + 1):
        show_hint("attacks")
    assert [text.count("Hint ") for text in shown] == [*range(1, total + 1), total]
    show_solution(define("def attacks(): pass"))
    assert ["def attacks" in text for text in shown] == [False] * (total + 1) + [True]
    show_solution("attack")
    assert "Did you mean `attacks`?" in shown[-1]
