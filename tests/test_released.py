"""Notebooks that were handed out by the first release still run, and keep their marks."""

import csv
import inspect
import json
import re
import subprocess
import sys
import tarfile

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlelib import cli
from puzzlelib.course import EXERCISES
from tests.classroom.test_handout import contents
from tests.conftest import ROOT

RELEASE = "c3b7e69"
SIGNATURES = """
import inspect, json, puzzlelib
from puzzlelib import boards
things = {name: getattr(home, name) for home in (puzzlelib, boards) for name in home.__all__}
for name in [name for name in things if name.endswith("Board")]:
    methods = "click right_click press undo redo restart tick drag".split()
    things |= {f"{name}.{m}": it for m in methods if (it := getattr(things[name], m, None))}
found = {name: it.__init__ if isinstance(it, type) else it for name, it in things.items()}
print(json.dumps({
    name: [[p.name, p.kind, repr(p.default)] for p in inspect.signature(it).parameters.values()]
    for name, it in found.items()
}))
"""


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with the release, and its own copies of the lessons in `untouched` and `solved`."""
    home = tmp_path_factory.mktemp("release")
    if subprocess.run(["git", "archive", "-o", home / "r.tar", RELEASE], cwd=ROOT).returncode:
        pytest.skip("the first release is not in this checkout's history")
    with tarfile.open(home / "r.tar") as archive:
        archive.extractall(home, filter="data")
    for words in (["untouched"], ["solved", "--solved"]):
        subprocess.run([sys.executable, "-m", "puzzlelib", "init", *words], cwd=home, check=True)
    return home


def checked_in(path):
    sources = [cell.source for cell in nbformat.read(path, 4).cells]
    return [found[1] for source in sources if (found := re.search(r"\ncheck\((\w+)\)$", source))]


def marks_of(folder, tmp_path):
    assert cli.main(["grade", str(folder), "--csv", str(tmp_path / "marks.csv")]) == 0
    with (tmp_path / "marks.csv").open(encoding="utf-8-sig") as file:
        return [(row["file"], row["exercise"], row["outcome"]) for row in csv.DictReader(file)]


def test_solved_copies_pass_on_just_the_exercises_that_they_had(release, tmp_path):
    paths = sorted((release / "solved").glob("*.ipynb"))
    expected = [(path.name, name, "passed") for path in paths for name in checked_in(path)]
    assert marks_of(release / "solved", tmp_path) == expected and len(expected) == 37


@pytest.mark.parametrize("name", ["04_backtracking.ipynb", "09_shortest_paths.ipynb"])
def test_a_lesson_that_has_changed_since_runs_and_is_marked_as_it_was(release, name, tmp_path):
    notebook = nbformat.read(release / "untouched" / name, 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    (folder := tmp_path / "class").mkdir()
    nbformat.write(notebook, folder / "a.ipynb")
    del notebook.metadata["puzzlelib"]
    nbformat.write(notebook, folder / "b.ipynb")
    names = checked_in(folder / "a.ipynb")
    expected = [(f"{file}.ipynb", name, "not attempted") for file in "ab" for name in names]
    assert marks_of(folder, tmp_path) == expected


def test_an_older_folder_gains_the_new_notebooks_and_is_told_of_the_rest(release, capsys):
    before = contents(folder := release / "untouched")
    assert cli.main(["init", str(folder)]) == 0
    said = capsys.readouterr().out
    assert before.items() < contents(folder).items() and (folder / "glossary.md").is_file()
    assert "10 notebooks added" in said and "rename your copy" in said and "and 9 more" in said


def test_every_exercise_keeps_its_parameters(release):
    for path in (release / "solved").glob("*.ipynb"):
        text = "\n".join(cell.source for cell in nbformat.read(path, 4).cells)
        for name in checked_in(path):
            parameters = ", ".join(inspect.signature(EXERCISES[name].solution).parameters)
            assert f"def {name}({parameters}):" in text


def test_every_board_and_top_level_function_keeps_its_parameters(release):
    then, now = (
        json.loads(subprocess.check_output([sys.executable, "-c", SIGNATURES], cwd=folder))
        for folder in (release, ROOT)
    )
    assert "play" in now.keys() - then.keys()
    for name, parameters in then.items():
        assert now[name][: len(parameters)] == parameters, name
