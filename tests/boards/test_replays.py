from itertools import pairwise

import pytest
from matplotlib.figure import Figure

from puzzlelib import replay, show
from puzzlelib.course import EXERCISES
from puzzlelib.pictures import drawing
from tests.boards.controls import having, push, run_frames, set_to
from tests.tutor.learners import define


def test_backtracking_takes_queens_back():
    board = replay(define(EXERCISES["all_queens"].solution_source()), 4)
    set_to(board, "Play", True)
    counts = [len(having(board, "queen")) for _ in run_frames(board)]
    assert max(counts) == 4 and any(after < before for before, after in pairwise(counts))
    assert len(board.result) == 2 and "all_queens returned" in board.message


def test_steps_go_both_ways_and_mark_their_line():
    board = replay(define("def go():\n    seen = {(0, 0)}\n    seen.add((1, 2))\n    return 5"))
    push(board, "End", "Step back", "Step back")
    (source,) = [note for note in board._shown.notes if note.kind == "source"]
    assert source.lines[source.marked] == "    seen.add((1, 2))"
    assert board._shown.picture.to_text() == "o . .\n. . .\no seen"
    assert (len(board.steps), board.result) == (4, 5)


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("raise NotImplementedError", "go is not written yet"),
        ("print('<hi>'); [][0]", "<hi>"),
        ("for k in range(30_000): pass", "cut after 20,000 steps"),
    ],
)
def test_a_replay_says_how_the_run_went(body, words):
    assert words in replay(define(f"def go():\n    {body}")).message


def test_a_replay_of_a_result_is_explained():
    with pytest.raises(ValueError, match=r"replay\(function, a, b\)"):
        replay({(0, 0)})


def test_show_draws_layers_under_their_names(monkeypatch):
    shown = []
    monkeypatch.setattr(drawing, "display", shown.append)
    show([[False, True], [False, False]], start=(0, 0), seen={(1, 1)})
    assert repr(shown[0]) == "S #\n. o\n# walls   S start   o seen"
    assert shown[0].png.startswith(b"\x89PNG")


def test_show_takes_a_learners_text_as_text():
    figure = Figure()
    show([["$x^{$"]], title=r"$\nonsense$", ax=figure.add_subplot(), **{"$a^$": (0, 0)})
    figure.draw_without_rendering()
    assert "$x^{$" in [text.get_text() for text in figure.axes[0].texts]


@pytest.mark.parametrize(
    ("grid", "layers", "words"),
    [
        ([[0]], {"seen": [(0, -1)]}, "In seen, the cell"),
        ([[0], []], {}, "Row 1 has 0 cells"),
        ({(0, 0)}, {}, "not a set"),
        ([[0] * 101], {}, "at most 100"),
        (None, {}, "nothing to draw"),
    ],
)
def test_show_refuses_what_it_cannot_draw(grid, layers, words):
    with pytest.raises(ValueError, match=words):
        show(grid, **layers)
