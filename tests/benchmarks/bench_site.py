"""The site from a cold start, on loopback: an empty browser runs lesson 00 and plays its board."""

import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import sync_playwright

from puzzlelib.classroom.site.building import build
from tests.benchmarks.timing import Row
from tests.site.lite import served, visitor


def cold_start(playwright, folder):
    with served(folder) as (url, sent), visitor(playwright, folder, url) as site:
        began = time.monotonic()
        site.visit("00_start.ipynb")
        site.run_all()
        board = site.board(-1)
        board.click((0, 0))
        board.shows((0, 0), "queen")
        assert site.outside == []
        return time.monotonic() - began, sum(size for _, size in sent) / 1e6


def measure():
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        list(build(folder := Path(home, "course"), [], None))
        seconds, sizes = zip(*(cold_start(playwright, folder) for _ in range(5)), strict=True)
    figure = f"median {median(seconds):.0f} s of 5, slowest {max(seconds):.0f} s"
    yield Row(
        "Lesson 00, from its link to a move on its board", figure, "25 s", median(seconds) <= 25
    )
    yield Row("Fetched for that, uncompressed", f"{max(sizes):.1f} MB", "35 MB", max(sizes) <= 35)
