"""A learner who reads only Chinese starts the course, and types with an input method."""

import sys

from playwright.sync_api import expect

from tests.browser.lab import private_lab


def test_the_menus_a_report_a_board_and_the_glossary_are_chinese(running_lab):
    command = (sys.executable, "-m", "puzzlelib", "start", "--language", "zh")
    with private_lab(command, running_lab.page.context.browser) as lab:
        expect(lab.page.get_by_role("menuitem", name="运行", exact=True)).to_be_visible()
        label = lab.page.evaluate("jupyterapp.commands.label('notebook:run-all-cells')")
        assert label == "运行所有单元格"  # as the lessons and the boards call it
        lab.run_all()
        report = lab.cell(lab.index_of("def hasty_row")).locator(".pz-report")
        expect(report).to_contain_text("列号应该从 0 到")
        assert report.locator("img").evaluate("img => img.naturalWidth") > 50
        lab.cell(-1).get_by_role("tab", name="数独").click()
        board = lab.board(-1)
        blank = board.root.locator("[role=gridcell][aria-label$='：空']").last
        name = blank.get_attribute("aria-label").partition("：")[0]
        blank.click()
        cell = board.root.locator(f"[role=gridcell][aria-label^='{name}：']")
        keyboard = lab.page.context.new_cdp_session(lab.page)
        # An input method hides the key behind "Process", or gives its full-width form.
        for key, code, digit in [
            ("Process", "Digit5", 5),
            ("\uff17", "Digit7", 7),
            ("Process", "Numpad2", 2),
        ]:
            event = {"type": "rawKeyDown", "key": key, "code": code, "windowsVirtualKeyCode": 229}
            keyboard.send("Input.dispatchKeyEvent", event)
            expect(cell.and_(board.having(f"：{digit}"))).to_have_count(1)
        board.button("撤销")
        expect(cell.and_(board.having("：7"))).to_have_count(1)
        lab.open("05_chain_open.ipynb")
        lab.page.get_by_role("link", name="已访问集合").click()
        glossary = lab.page.locator(".jp-MarkdownViewer")
        expect(glossary.get_by_role("heading", name="已访问集合")).to_be_in_viewport()
