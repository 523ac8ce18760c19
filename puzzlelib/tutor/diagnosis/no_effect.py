"""Finds the statement of a script that should have made a difference, and has made none."""

import ast
from collections.abc import Iterator

from puzzlelib.running import budgets
from puzzlelib.running.comparison import same
from puzzlelib.source.lines import parse
from puzzlelib.tutor.diagnosis.edits import called, is_text
from puzzlelib.tutor.diagnosis.observations import Sighting
from puzzlelib.tutor.diagnosis.program import Program
from puzzlelib.tutor.judging.calls import Trial, statements_in
from puzzlelib.tutor.judging.cases import script_case, solved
from puzzlelib.tutor.judging.exercises import Exercise
from puzzlelib.tutor.judging.trials import attempt
from puzzlelib.wording import say

MAX_STATEMENTS = 20


def call_without_effect(
    exercise: Exercise, program: Program, trial: Trial, effort: budgets.Effort
) -> Iterator[Sighting]:
    """Without that call, the learner's other answers stay as they were, and all are right."""
    if exercise.handed_out or not trial.case.script or trial.failure or not trial.did:
        return
    wrong, tops = trial.did[-1], parse(trial.case.script).body
    if len(statements_in(trial.case.script)) != len(tops) or wrong.statement > MAX_STATEMENTS:
        return
    tops = tops[: wrong.statement + 1]
    methods = {
        it.name: (piece, it) for piece in program.pieces for it in piece.all(ast.FunctionDef)
    }
    found = []
    for place, left_out in [(k, it) for k, it in enumerate(tops[:-1]) if isinstance(it, ast.Expr)]:
        script = "\n".join(ast.unparse(it) for it in tops if it is not left_out)
        before = [(it.raised, it.value) for it in trial.did if it.statement != place]
        for case in solved(exercise, [script_case(script)], skips=True):
            effort.spend(case.steps + (again := attempt(exercise, program.lazily(), case)).steps)
            if again.passed and same([(it.raised, it.value) for it in again.did], before):
                found.append(left_out.value)
    # If one of several methods will do, it is not known which of them has failed.
    if len({*map(called, found)}) == 1 and (name := called(found[0])) in methods:
        piece, method = methods[name]
        text = say(
            "The earlier `{code}` should make a difference to this answer. With your class it "
            "makes none.",
            code=ast.unparse(found[-1]),
        )
        first = next((it for it in method.body if not is_text(it)), method)
        yield Sighting(text, piece.line(first.lineno), is_decisive=True)
