"""What `site` refuses before it fetches anything. The site itself is tested in tests/site."""

import pytest

from puzzlelib import cli
from tests.classroom.test_handout import contents


@pytest.mark.parametrize(
    ("words", "missing", "cause"),
    [
        ("new", "puzzlelib.classroom.site.tools.find_spec", 'pip install ".[site]"'),
        ("new", "shutil.which", "Install Node.js"),
        (".", None, "holds other files"),
        ("mine.txt", None, "is a file"),
        ("new --add nothing.py", None, "nothing.py"),
        ("new --pyodide .", None, "not an unpacked release of Pyodide"),
    ],
)
def test_a_site_that_cannot_be_built_gets_one_line(
    words, missing, cause, tmp_path, monkeypatch, capsys
):
    (tmp_path / "mine.txt").write_text("mine")
    monkeypatch.chdir(tmp_path)
    if missing:
        monkeypatch.setattr(missing, lambda _: None)
    assert cli.main(["site", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and list(contents(tmp_path).values()) == [b"mine"]
