import pytest

from puzzlelib import sudoku
from puzzlelib.boards import SudokuBoard, plugins
from puzzlelib.boards.games import digging
from puzzlelib.grids import all_cells
from tests.boards.controls import control, having, push, set_to
from tests.tutor.learners import define

SMALL = "...4\n.41.\n2...\n..2."


def test_digits_pencil_marks_and_erasing():
    board = SudokuBoard(SMALL)
    for key in "p12p":
        board.press(key)
    assert board.state.marks_in((0, 0)) == [1, 2]
    push(board, "4")
    assert having(board, "conflict") == {(0, 0), (0, 3), (1, 1)} and not board.state.marks
    board.press("Backspace")
    board.click((0, 3))
    board.press("1")
    assert board.state.grid() == sudoku.parse(SMALL) and "is given" in board.message


def test_a_full_grid_wins_only_if_it_is_valid():
    board = SudokuBoard(SMALL)
    for cell in all_cells(4, 4):
        board.click(cell)
        board.press("1")
    assert "full but not solved" in board.message
    push(board, "Hint")
    assert "is wrong" in board.message


@pytest.mark.parametrize(
    ("level", "words"), [("hard", "cannot be"), ("expert", "techniques run out")]
)
def test_hints_explain_then_fill_until_the_puzzle_is_solved(level, words):
    board, said = SudokuBoard(difficulty=level, seed=1), []
    before = board.state
    board.press("h")
    assert board.state == before and having(board, "proof")
    for _ in range(130):
        board.press("h")
        said.append(board.message)
    assert board.state.won and words in "".join(said)


@pytest.mark.parametrize(
    ("text", "words", "size"),
    [
        ("11" + "." * 79, "has no solution", 9),
        ("." * 36, "has several solutions", 6),
        ("0 " * 256, "has several solutions", 16),
        ("." * 80, "Line 1 has 80 cells", 4),
    ],
)
def test_the_paste_box_says_what_is_wrong_with_a_puzzle(text, words, size):
    board = SudokuBoard(SMALL)
    set_to(board, "Paste a puzzle", text)
    push(board, "Load")
    assert words in board.message and board.state.size == size


def test_size_16_is_played_with_letters():
    board = SudokuBoard([[0] * 16] * 16)
    board.press("g")
    push(board, "Solve")
    assert board.state.won and board.state.grid()[0][0] == 16


def test_a_slow_solver_is_offered_the_librarys(monkeypatch):
    monkeypatch.setattr(plugins.Plugin.run, "__defaults__", (0.1,))
    board = SudokuBoard(SMALL, solve_sudoku=define("def slow(grid):\n    while True: pass"))
    offer = control(board, "Use the library's solver")
    assert offer.layout.display == "none"
    push(board, "Solve")
    assert "still searching" in board.message and offer.layout.display is None
    offer.click()
    assert board.state.won


def test_digging_follows_the_learners_counter_and_keeps_what_it_has(monkeypatch):
    assert "several solutions" in SudokuBoard(count_solutions=lambda grid, limit: 1).message
    monkeypatch.setattr(digging, "DIGGING_STEPS", 1000)
    stalling = define("""
def stalling(grid, limit):
    for _ in range(400): pass
    return 1
""")
    board = SudokuBoard(count_solutions=stalling)
    assert len(board.state.givens) == 13 and "the puzzle so far" in board.message
