"""Marking a class of solved lessons. NOTEBOOKS=300 makes it a large one."""

import os
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil

from puzzlelib.classroom import handout
from tests.benchmarks.timing import Row

NOTEBOOKS = int(os.environ.get("NOTEBOOKS", 30))


def measure():
    with tempfile.TemporaryDirectory() as folder:
        lessons = handout.lessons()[:12]
        for k in range(NOTEBOOKS):
            handout.copy_lessons(Path(folder, str(k)), [lessons[k % 12].stem], solved=True)
        began, peak = time.monotonic(), 0
        command = [sys.executable, "-m", "puzzlelib", "grade", "."]
        marking = psutil.Popen(
            command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
        )
        while marking.poll() is None:
            with suppress(psutil.Error):
                peak = max(peak, sum(p.memory_info().rss for p in [marking, *marking.children()]))
            time.sleep(0.25)
        passed = time.monotonic() - began
        assert marking.stdout.readline().split()[1:] == [b"passed."]
    what = f"`puzzlelib grade`, {NOTEBOOKS} solved notebooks, lessons 00 to 11 in turn"
    figure = f"{passed:.0f} s, {peak / 1e6:.0f} MB"
    yield Row(what, figure, f"{4 * NOTEBOOKS} s", passed <= 4 * NOTEBOOKS)
