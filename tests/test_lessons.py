"""The lessons as files, and as a teacher's solved copies. nbval runs them untouched."""

import ast
import re
import subprocess

import nbformat
import pytest
from nbclient import NotebookClient

from puzzlelib.classroom import handout
from puzzlelib.course import EXERCISES, LESSONS
from tests.store_outputs import WIDGET

RELEASE = "c3b7e69"
every_lesson = pytest.mark.parametrize("path", handout.lessons(), ids=lambda path: path.stem)


def code_cells(notebook):
    return [cell for cell in notebook.cells if cell.cell_type == "code"]


def test_the_catalog_lists_the_lessons():
    assert list(LESSONS) == [path.stem for path in handout.lessons()]


@every_lesson
def test_a_lesson_names_itself_and_is_stored_for_readers_without_a_kernel(path):
    notebook = nbformat.read(path, 4)
    assert notebook.metadata.puzzlelib == {"lesson": path.stem, "format": 1}
    assert WIDGET not in path.read_text(encoding="utf-8") and "widgets" not in notebook.metadata
    assert (
        "Board(" in notebook.cells[-1].source and "image/png" in notebook.cells[-1].outputs[0].data
    )
    prose = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    links = re.findall(r'(?:\]\(|src=")([\w/]+\.(?:png|ipynb))', prose)
    assert links and all((path.parent / link).is_file() for link in links)


@every_lesson
def test_each_exercise_stands_as_the_checker_knows_it_with_its_check_below(path):
    sources = [cell.source for cell in code_cells(nbformat.read(path, 4))]
    places = [sources.index(exercise.stub_source()) for exercise in LESSONS[path.stem]]
    assert places == sorted(places)
    for place, exercise in zip(places, LESSONS[path.stem], strict=True):
        assert sources[place + 1].endswith(f"\ncheck({exercise.name})")
    hunts = sum(bool(exercise.starter) for exercise in LESSONS[path.stem])
    assert hunts == (path.stem != "00_start")


@every_lesson
def test_no_import_is_rebound_and_no_worked_example_has_an_exercises_name(path):
    source = "\n".join(cell.source for cell in code_cells(nbformat.read(path, 4)))
    nodes = list(ast.walk(ast.parse(source)))
    imported = {node.asname or node.name for node in nodes if isinstance(node, ast.alias)}
    defined = [node.name for node in nodes if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    stored = [n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)]
    parameters = [node.arg for node in nodes if isinstance(node, ast.arg)]
    assert not imported & {*defined, *stored, *parameters}
    exercises = [exercise.name for exercise in LESSONS[path.stem]]
    assert sorted(name for name in defined if name in EXERCISES) == sorted(exercises)
    assert not {*stored} & {*exercises}


@every_lesson
def test_every_check_passes_in_the_solved_lesson(path, tmp_path):
    handout.copy_lessons(tmp_path, [path.stem], solved=True)
    notebook = nbformat.read(tmp_path / path.name, 4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    texts = [
        output.get("data", {}).get("text/plain", "")
        for cell in code_cells(notebook)
        for output in cell.outputs
    ]
    passed = [text.split("`")[1] for text in texts if text.startswith("Passed.")]
    assert passed == [exercise.name for exercise in LESSONS[path.stem]]
    assert "Your " not in texts[-2]  # The closing board has no complaint about the functions.
    assert texts[-2].count("\n") > 3


@every_lesson
def test_the_exercises_of_the_first_release_keep_their_names_and_their_stubs(path):
    command = ["git", "show", f"{RELEASE}:notebooks/{path.name}"]
    shown = subprocess.run(command, cwd=path.parent, capture_output=True, encoding="utf-8")
    if shown.returncode:
        pytest.skip("the first release is not in this checkout's history")
    sources = [cell.source for cell in code_cells(nbformat.reads(shown.stdout, 4))]
    checked = [re.search(r"\ncheck\((\w+)\)$", source) for source in sources[1:]]
    stubs = {found[1]: stub for stub, found in zip(sources, checked, strict=False) if found}
    assert stubs and {name: EXERCISES[name].stub_source() for name in stubs} == stubs
