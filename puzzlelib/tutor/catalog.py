"""The exercises of every lesson, in the order in which a learner meets them."""

from difflib import get_close_matches

from puzzlelib.tutor.exercises import (
    backtracking,
    chain_opening,
    flooding,
    game_loop,
    grids,
    making_sudoku,
    reasoning,
    recursion,
    shortest_paths,
    solving_sudoku,
    start,
    validation,
)

LESSONS = {
    "00_start": start.EXERCISES,
    "01_grids": grids.EXERCISES,
    "02_validation": validation.EXERCISES,
    "03_recursion": recursion.EXERCISES,
    "04_backtracking": backtracking.EXERCISES,
    "05_chain_open": chain_opening.EXERCISES,
    "06_flood_fill": flooding.EXERCISES,
    "07_solving_sudoku": solving_sudoku.EXERCISES,
    "08_making_sudoku": making_sudoku.EXERCISES,
    "09_shortest_paths": shortest_paths.EXERCISES,
    "10_game_loop": game_loop.EXERCISES,
    "11_reasoning": reasoning.EXERCISES,
}
EXERCISES = {exercise.name: exercise for exercises in LESSONS.values() for exercise in exercises}


def unknown(name: object) -> str:
    """What to say about a name that is no exercise's."""
    nearest = get_close_matches(str(name).lower(), EXERCISES, n=1, cutoff=0.5)
    advice = 'To check a function of another name, write `check(function, "exercise")`.'
    return f"No exercise is called `{name}`. " + (
        f"Did you mean `{nearest[0]}`?" if nearest else advice
    )
