"""Keys, drags and settings, in the untidy order in which people use them."""

import pytest
from playwright.sync_api import expect

IMPORT = "from puzzlelib.boards import *"


def board_of(lab, source):
    lab.scratch(IMPORT, source)
    return lab.board(1)


def test_keys_work_after_any_control(lab):
    board = board_of(lab, "SudokuBoard([[0] * 4] * 4)")
    board.button("Pencil")
    board.type("3")
    board.shows((0, 0), "selected, 3")
    board.button("Pencil")
    board.fill("Seed", "4")
    board.says("Undo brings back")
    board.root.get_by_label("Size").click()
    board.choose("Size", "6")
    expect(board.root.get_by_role("gridcell")).to_have_count(36)
    board.status.click()
    board.type("ArrowDown")
    board.shows((1, 0), "selected")


def test_a_snake_is_steered_after_play_and_makes_every_quick_turn(lab):
    board = board_of(lab, "SnakesBoard(seed=1)")
    board.choose("Speed", "slow")
    board.button("Play")
    board.type("ArrowUp", "ArrowRight", "ArrowUp", "ArrowRight")
    for cell in [(10, 1), (10, 2), (9, 2), (9, 3)]:
        board.shows(cell, "snake A")


def test_ctrl_z_undoes_the_move_and_not_the_code(lab):
    lab.scratch(IMPORT, "")
    lab.type_into(1, "QueensBoard(4)")
    board = lab.board(1)
    board.click((0, 1), (1, 3))
    expect(board.having("queen")).to_have_count(2)
    board.type("Control+z", "Control+z", "Control+Shift+z")
    expect(board.counter("Moves")).to_have_text("1")
    expect(lab.cell(1).locator(".cm-content")).to_have_text("QueensBoard(4)")


def test_a_drag_draws_only_where_the_mouse_went(lab):
    board, mouse = board_of(lab, "PathBoard(seed=1)"), lab.page.mouse
    board.button("Clear walls")
    expect(board.having("wall")).to_have_count(0)

    def stroke(*points):
        mouse.move(*points[0])
        mouse.down()
        for point in points[1:]:
            mouse.move(*point, steps=5)
        mouse.up()

    def above(col):
        x, y = board.point((0, col))
        return x, y - board.at((0, 0)).bounding_box()["height"] / 2 - 10

    stroke(above(1), above(9), board.point((3, 9)))  # It begins on the column numbers.
    stroke(board.point((1, 3)), above(3))  # It ends outside.
    stroke(above(12), board.point((2, 12)))
    stroke(board.point((1, 6)), above(6), above(9), board.point((1, 9)))  # It leaves, and returns.
    expect(board.having("wall")).to_have_count(6)
    walls = board.having("wall").evaluate_all("all => all.map(cell => cell.at)")
    assert walls == [[row, col] for row in (0, 1) for col in (3, 6, 9)]
    board.type("z")
    expect(board.having("wall")).to_have_count(2)


def test_a_slow_click_opens_and_a_long_touch_flags(lab):
    board = board_of(lab, "MinesweeperBoard(1, 5, 2, lay_mines=lambda *_: {(0, 1), (0, 3)})")
    board.click((0, 0), (0, 2), delay=700)
    board.shows((0, 2), "2, open")
    screen, (x, y) = lab.page.context.new_cdp_session(lab.page), board.point((0, 1))
    screen.send(
        "Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [{"x": x, "y": y}]}
    )
    board.shows((0, 1), "flag")
    lab.page.wait_for_timeout(800)
    screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    board.click((0, 4))
    board.says("You won in 4 moves")


@pytest.mark.parametrize(
    ("source", "label", "refused", "words", "kept"),
    [
        ("SudokuBoard(difficulty='hard', seed=1)", "Size", "4", "Every 4x4 puzzle is easy", "9"),
        ("ArenaBoard(seed=1)", "Walls", "101", "room for 100", "20"),
        ("LightsOutBoard(seed=10**20 + 1)", "Seed", "1.5", "whole number", str(10**20 + 1)),
    ],
    ids=["menu", "number", "no number"],
)
def test_a_refused_setting_goes_back(lab, source, label, refused, words, kept):
    board = board_of(lab, source)
    (board.choose if label == "Size" else board.fill)(label, refused)
    board.says(words)
    expect(board.root.get_by_label(label, exact=True)).to_have_value(kept)


def test_no_guessing_is_lit_only_on_such_a_board_and_loses_no_game(lab):
    board = board_of(lab, "MinesweeperBoard(4, 4, 8, seed=1)")
    switch = board.root.get_by_role("button", name="No guessing")
    switch.click()
    board.says("from 0 to 7 mines")
    expect(switch).to_have_attribute("aria-pressed", "false")
    board.choose("Level", "easy")
    expect(board.root.get_by_role("gridcell")).to_have_count(81)
    board.click((0, 0))
    board.button("Hint")
    board.button("Flag mode")
    expect(board.root.get_by_role("button", name="Flag mode", pressed=True)).to_have_count(1)
    expect(board.having("hint")).to_have_count(1)
    opened = board.having("open").count()
    switch.click()
    board.says("Undo brings back the game")
    board.button("Undo")
    expect(board.having("open")).to_have_count(opened)
    expect(switch).to_have_attribute("aria-pressed", "false")


def test_a_board_blames_the_function_and_not_the_player(lab):
    lab.scratch(
        IMPORT,
        "SudokuBoard(count_solutions=lambda grid, limit: 0)",
        "MinesweeperBoard(3, 3, 1, chain_open=lambda *_: [divmod(k, 3) for k in range(9)])",
        "QueensBoard(4, can_place=lambda knights, cell:\n"
        "    all(abs((r - cell[0]) * (c - cell[1])) != 2 for r, c in knights))",
    )
    lab.board(1).says("your count_solutions returned 0")
    expect(lab.board(1).side).not_to_contain_text("won")
    (mines := lab.board(2)).click((1, 1))
    mines.says("(1, 1) is safe, but your chain_open would open the mine")
    (knights := lab.board(3)).click((0, 0), (0, 1))
    knights.says("2 pieces stand, and your can_place allows them all")


def test_a_tab_hands_the_keys_to_its_board_and_a_typed_seed_is_kept(lab):
    board = board_of(lab, "Tabs(QueensBoard(), SudokuBoard(seed=1))")
    lab.cell(1).get_by_role("tab", name="Sudoku").click()
    board.type("ArrowRight", "2")
    board.shows((0, 1), "2, selected")
    board.root.get_by_label("Seed").fill("77")
    board.button("New game")
    board.type("ArrowDown")
    board.shows((1, 0), "selected")
    board.says("Undo brings back")
    expect(board.root.get_by_label("Seed")).to_have_value("77")
