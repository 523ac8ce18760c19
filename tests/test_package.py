"""The shape of the package: which way imports run, and what a game's rules load."""

import ast
import subprocess
import sys

import pytest

import puzzlelib
from tests.conftest import ROOT

BASICS = {"grids", "seeds", "textfiles"}
GAMES = {"arena", "lightsout", "minesweeper", "nqueens", "routes", "sudoku"}
LAYERS = [
    {"wording"},
    BASICS,
    {"paths"},
    GAMES,
    {"pictures"},
    {"boards", "tutor"},
    {"course"},
    {"classroom"},
    {"cli"},
    {"__main__"},
]


def parts_imported(path):
    names = []
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            names += [alias.name for alias in node.names]
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0
            names += [f"{node.module}.{alias.name}" for alias in node.names]
    return {name.split(".")[1] for name in names if name.startswith("puzzlelib.")}


def allowed_for(part):
    if part == "running":
        return {part, "wording"}
    (depth,) = [depth for depth, layer in enumerate(LAYERS) if part in layer]
    return {part}.union(*LAYERS[:depth], {"running"} if depth >= LAYERS.index(GAMES) else ())


def test_imports_run_one_way():
    package = ROOT / "puzzlelib"
    for path in set(package.rglob("*.py")) - {package / "__init__.py"}:
        part = path.relative_to(package).parts[0].removesuffix(".py")
        assert parts_imported(path) <= allowed_for(part), path


def test_the_games_load_no_jupyter_and_no_matplotlib():
    imports = ", ".join(f"puzzlelib.{name}" for name in sorted(GAMES | {"paths"}))
    code = f"import sys, {imports}; print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    assert "puzzlelib.sudoku" in loaded
    assert not loaded & {"IPython", "ipywidgets", "matplotlib", "numpy"}


def test_the_tutor_and_the_course_need_only_the_standard_library():
    code = "import puzzlelib.course, puzzlelib.tutor"
    subprocess.run([sys.executable, "-S", "-c", code], cwd=ROOT, check=True)


def test_the_top_level_names_load_on_demand():
    assert all(callable(getattr(puzzlelib, name)) for name in puzzlelib.__all__)
    with pytest.raises(AttributeError, match="chek"):
        puzzlelib.chek  # noqa: B018
