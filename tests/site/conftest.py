import pytest
from playwright.sync_api import sync_playwright

from puzzlelib import cli
from tests.classroom.made_up import HOMEWORK
from tests.site.lite import served, visitor


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    folder = tmp_path_factory.mktemp("www") / "course"
    assert cli.main(["site", str(folder), "--add", str(HOMEWORK)]) == 0
    with served(folder) as (url, _):
        yield folder, url


@pytest.fixture(scope="session")
def playwright():
    with sync_playwright() as it:
        yield it


@pytest.fixture(scope="module")
def open_site(playwright, built):
    with visitor(playwright, *built) as site:
        site.visit("00_start.ipynb")
        yield site


@pytest.fixture
def lab(open_site):
    """Only a chart may have asked for anything outside, and it has not got it."""
    yield open_site
    assert [url for url in open_site.outside if "/matplotlib-" not in url] == []
    assert [
        it for it in open_site.outputs() if "traceback" in it or it.get("name") == "stderr"
    ] == []
