"""A board after a reload, without its kernel, and on the next day."""

import re

from playwright.sync_api import expect

from tests.browser.lab import PANEL


def test_after_a_reload_the_clock_goes_on_and_the_tabs_work(lab):
    board = lab.lesson("00_start")
    board.click((0, 0))
    expect(board.counter("Time")).not_to_have_text(re.compile("00:00:0[012]"))
    lab.reload()
    lab.cell(-1).scroll_into_view_if_needed()
    board = lab.board(-1)
    expect(board.counter("Time")).to_be_visible()
    assert board.counter("Time").text_content() > "00:00:03"
    lab.cell(-1).get_by_role("tab", name="Minesweeper").click()
    board.click((4, 4))
    board.says("safe cells left")
    lab.start(f"lab/tree/{lab.save()}")  # This brings the tests' own settings back.


def test_a_board_says_when_python_is_busy_and_when_it_is_gone(lab):
    lab.scratch(
        "import pathlib, time\nfrom puzzlelib import play",
        "board = play([[0]], lambda grid, cell: [[1]])\nboard",
        "with board._lock:\n    while not pathlib.Path('go').exists(): time.sleep(0.1)",
        run=False,
    )
    lab.run(0)
    lab.run(1)
    board = lab.board(1)
    lab.page.evaluate(f"{PANEL}.content.activeCellIndex = 2")
    lab.page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    lab.page.wait_for_timeout(500)
    board.click((0, 0))
    expect(board.root).to_contain_text("Python has not answered yet")
    (lab.folder / "go").touch()
    board.shows((0, 0), ": 1")
    expect(board.root).not_to_contain_text("Python has not answered yet")
    lab.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
    expect(board.root).to_contain_text("This board has lost its kernel")
    lab.run_all()
    expect(lab.board(1).root).not_to_contain_text("lost its kernel")
    lab.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
    expect(board.root).to_contain_text("This board has lost its kernel")


def test_the_next_day_a_board_is_its_picture_and_says_what_to_press(lab):
    lab.scratch(
        "from puzzlelib.boards import *", "board = QueensBoard(4)\nboard.click((0, 1))\nboard"
    )
    lab.board(1)
    stand_in = lab.cell(1).get_by_text("choose Run All Cells")
    expect(stand_in).to_be_hidden()
    lab.open(lab.save())
    expect(stand_in).to_be_visible()
    expect(lab.cell(1).get_by_text("model not found")).to_be_hidden()
    assert stand_in.bounding_box()["height"] > 160
    lab.run_all()
    lab.board(1).shows((0, 1), "queen")
    expect(stand_in).to_be_hidden()
