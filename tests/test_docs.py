"""The manual's examples run, its links lead somewhere, and it lists every public name."""

import doctest
import re
from importlib import import_module

import pytest

from tests.conftest import ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]


def text_of(name):
    return (ROOT / "docs" / name).read_text(encoding="utf-8")


def test_the_api_examples_give_what_they_show():
    failed, tried = doctest.testfile(str(ROOT / "docs/api.md"), module_relative=False)
    assert tried > 20 and not failed


@pytest.mark.parametrize("name", ["classroom.md", "contributing.md", "exercises.md"])
def test_the_longer_examples_run(name):
    blocks = re.findall(r"```python\n(.*?)```", text_of(name), re.DOTALL)
    assert blocks
    for block in blocks:
        exec(block, {})


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    links = re.findall(r'(?:\]\(|src=")([\w/.]+)', page.read_text(encoding="utf-8"))
    assert [link for link in links if not (page.parent / link).is_file()] == []


@pytest.mark.parametrize(
    "part", ["", ".arena", ".boards", ".grids", ".minesweeper", ".nqueens", ".paths", ".sudoku"]
)
def test_every_public_name_is_documented(part):
    names = import_module(f"puzzlelib{part}").__all__
    assert [name for name in names if not re.search(rf"`{name}\b", text_of("api.md"))] == []
