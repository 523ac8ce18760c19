"""From a click to the painted answer, in real JupyterLab. Every move changes about 480 cells."""

from statistics import median

from tests.benchmarks.timing import Row
from tests.browser.lab import private_lab

CLICKS = 30
SETUP = """
from ipywidgets import Button, GridBox
from puzzlelib import replay
from puzzlelib.boards import MinesweeperBoard

def buttons(count):
    grid = [Button(layout={"width": "24px", "height": "24px"}) for _ in range(count)]
    def flip(_):
        for button in reversed(grid):
            button.description = "" if button.description else "x"
    grid[0].on_click(flip)
    return GridBox(grid, layout={"grid_template_columns": "repeat(30, 26px)"})

def count(limit):
    grid = [[0] * 30 for _ in range(16)]
    for k in range(limit):
        row, col = divmod(k % 480, 30)
        grid[row][col] = k % 7
"""
CLICK = "output.querySelector('button').click()"
# The click opens the whole board but for the mines' rims, and the key takes that back.
PLAY = """turn % 2
    ? output.querySelector('[role=grid]').dispatchEvent(new KeyboardEvent('keydown', {key: 'z'}))
    : output.querySelector('[role=gridcell]').click()"""
SEEK = """Object.assign(output.querySelector('.pz-slider'), {value: turn % 2 ? 9000 : 19000})
    .dispatchEvent(new Event('input'))"""
CASES = {
    "Click to paint, one bare button": ("buttons(1)", CLICK, None),
    "Click to paint, 30x16 board": ("MinesweeperBoard(16, 30, 10, 1, 'opening')", PLAY, 1.5),
    "Click to paint, 30x16 grid of `Button`": ("buttons(480)", CLICK, None),
    "Click to paint, 100x100 board": ("MinesweeperBoard(100, 100, 50, 1, 'opening')", PLAY, None),
    "Seek to paint, 30x16 replay of 20,000 steps": ("replay(count, 9000)", SEEK, 1.5),
}
TIMER = """async (output, turn) => {{
    const changed = new Promise((done) =>
        new MutationObserver(done).observe({watched}, {{childList: true, subtree: true}}));
    const began = performance.now();
    {act};
    await changed;
    await new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    return performance.now() - began;
}}"""


def measure():
    times = {what: [] for what in CASES}
    with private_lab() as lab:
        for _ in range(2):  # Two rounds, so that a slow spell does not fall on one case alone.
            for what, (source, act, _) in CASES.items():
                lab.scratch(SETUP, source)
                output = lab.cell(1).locator(".jp-OutputArea-output")
                target = "button" if act == CLICK else ".pz-status, .pz-counted"
                output.locator("button").last.wait_for(state="attached")
                output.scroll_into_view_if_needed()
                lab.page.wait_for_timeout(2000)
                timer = TIMER.format(act=act, watched=f"output.querySelector('{target}')")
                for turn in range(CLICKS // 2):
                    times[what].append(output.evaluate(timer, turn))
                    lab.page.wait_for_timeout(250)
    floor = median(next(iter(times.values())))
    for what, (_, _, limit) in CASES.items():
        ratio = median(times[what]) / floor
        figure = f"{ratio * floor:.0f} ms, {ratio:.1f}x the bare button"
        yield Row(what, figure, f"{limit}x or less" if limit else "", not limit or ratio <= limit)
