import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.lab import CHROMIUM_FLAGS, Lab, serve

NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="package")
def browser():
    with sync_playwright() as playwright:
        path = next(
            filter(None, map(shutil.which, [*NAMES, playwright.chromium.executable_path])), None
        )
        if not path:
            advice = "no Chromium: install your system's, or run `playwright install chromium`"
            (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)(advice)
        browser = playwright.chromium.launch(executable_path=path, args=CHROMIUM_FLAGS)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def running_lab(browser, tmp_path_factory):
    home = tmp_path_factory.mktemp("lab")
    with serve(home) as (url, token):
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        lab = Lab(page, home / "lessons", url, token)
        lab.start()
        lab.wait_for_kernel("00_start.ipynb")  # `puzzlelib start` opens the first lesson by itself.
        lab.command("application:toggle-left-area")
        yield lab
        page.close()


@pytest.fixture
def lab(running_lab):
    running_lab.errors.clear()
    yield running_lab
    assert not [error for error in running_lab.errors if "blob:" in error.stack]  # the view's own
