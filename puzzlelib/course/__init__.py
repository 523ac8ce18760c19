"""The course's exercises, written with the same `exercise` that any teacher gets.

There is one module for each notebook. `maps`, `luck`, `mistakes` and `puzzles` are shared.
"""

from importlib import import_module

from puzzlelib.tutor.exercises import BUILT_IN, Exercise

_NOTEBOOKS = [
    "00_start",
    "01_grids",
    "02_validation",
    "03_recursion",
    "04_backtracking",
    "05_chain_open",
    "06_flood_fill",
    "07_solving_sudoku",
    "08_making_sudoku",
    "09_shortest_paths",
    "10_game_loop",
    "11_reasoning",
]


def _exercises_of(notebook: str) -> list[Exercise]:
    module = import_module(f"{__name__}.{notebook.partition('_')[2]}").__name__
    return [exercise for exercise in BUILT_IN.values() if exercise.solution.__module__ == module]


LESSONS = {notebook: _exercises_of(notebook) for notebook in _NOTEBOOKS}
EXERCISES = {exercise.name: exercise for exercises in LESSONS.values() for exercise in exercises}
