"""Tells a repair from a change that goes around the learner's work, and so locates nothing."""

import ast
from collections import Counter
from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from puzzlelib.running import budgets
from puzzlelib.source.pieces import replaced
from puzzlelib.tutor.diagnosis.dependence import (
    head_of,
    only_passes_on,
    reads,
    returns_a_computation,
    writes,
)
from puzzlelib.tutor.diagnosis.edits import LOOPS, called
from puzzlelib.tutor.diagnosis.events import Reporting
from puzzlelib.tutor.diagnosis.fresh_cases import fresh_cases
from puzzlelib.tutor.diagnosis.program import Program
from puzzlelib.tutor.judging.calls import Case, Trial
from puzzlelib.tutor.judging.cases import small_cases
from puzzlelib.tutor.judging.exercises import Exercise
from puzzlelib.tutor.judging.trials import attempt, behave_alike

SLOWER, MAX_COMPARED = 4, 20


def bypasses(
    exercise: Exercise, before: Program, after: Program, shown: Case, effort: budgets.Effort
) -> bool:
    if _unread(after) - _unread(before) or _uncalled(after) - _uncalled(before):
        return True
    if _asked(after) < _asked(before):  # The helper whose answer is no longer heard may be wrong.
        return True
    if _recursive(after) - _recursive(before):  # It has become the solution's method.
        return True
    if _single_turns(after) > _single_turns(before) or _pointless(after) > _pointless(before):
        return True
    if _spares_a_loop(exercise, before, after, effort) or _sorts_past(exercise, before, after):
        return True
    has_fewer_tests = _tests(after) < _tests(before)
    new = _idle(exercise, after, shown, effort, has_fewer_tests)
    if new.unrun or new.unvaried or has_fewer_tests:
        old = _idle(exercise, before, shown, effort, has_fewer_tests)
    else:
        old = new  # Nothing is idle now, so nothing can have become so.
    if new.unvaried - old.unvaried - old.unrun - old.parts:
        return True  # It switches something off in a roundabout way.
    if has_fewer_tests and new.steps > SLOWER * old.steps:
        return True  # It does without a memo, or without pruning.
    if (new.unrun - old.unrun) & _statements(before):
        return True
    returns = [sum(len(piece.all(ast.Return)) for piece in it.pieces) for it in (before, after)]
    return returns[1] > returns[0] and bool(
        _computed(after) - _computed(before) - _expressions(before)
    )


def _spares_a_loop(
    exercise: Exercise, before: Program, after: Program, effort: budgets.Effort
) -> bool:
    """Whether it passes just as well without a loop that made a difference before."""

    def trials(program: Program) -> Iterator[Trial]:
        function = program.lazily()
        for case in (*small_cases(exercise), *fresh_cases(exercise)):
            short = case._replace(budget=budgets.for_advice(case.budget, case.steps))
            effort.spend((trial := attempt(exercise, function, short)).steps)
            yield trial

    earlier = _without_each_loop(before)
    return any(
        head in earlier
        and all(trial.passed for trial in trials(shorter))
        and not all(map(behave_alike, trials(before), trials(earlier[head])))
        for head, shorter in _without_each_loop(after).items()
    )


def _sorts_past(exercise: Exercise, before: Program, after: Program) -> bool:
    """Whether a new sorting keeps cases that were right from a branch that they needed."""

    def branches(reporting: Reporting, case: Case) -> set[tuple[str, bool | None]]:
        function, log = reporting.copy()
        short = case._replace(budget=budgets.for_a_trace(case.budget, False))
        taken = attempt(exercise, function, short).passed and log.outcomes
        return {(spot.code, outcome) for spot, outcome in taken or () if spot.is_test}

    sortings = [sum(piece.text.count("sort") for piece in it.pieces) for it in (before, after)]
    if sortings[1] <= sortings[0]:
        return False
    old, new = Reporting(before), Reporting(after)
    cases = small_cases(exercise)[:MAX_COMPARED]
    return any(not branches(old, it) <= branches(new, it) for it in cases)


def _without_each_loop(program: Program) -> dict[str, Program]:
    """By the first line of the loop that takes no turn."""
    return {
        piece.line(loop.lineno).text: program.changed(
            index, replaced(piece.text, [(piece.span(head_of(loop)), "()")])
        )
        for index, piece in enumerate(program.pieces)
        for loop in piece.all(*LOOPS)
    }


def _tests(program: Program) -> int:
    nodes = (it for piece in program.pieces for it in piece.all(ast.If, ast.BoolOp))
    return sum(len(it.values) - 1 if isinstance(it, ast.BoolOp) else 1 for it in nodes)


def _computed(program: Program) -> set[str]:
    """What its `return`s work out from variables."""
    returns = (it for piece in program.pieces for it in piece.all(ast.Return))
    computing = (it for it in returns if returns_a_computation(it))
    return {ast.unparse(it.value) for it in computing if len(reads(it)) > 1}


def _expressions(program: Program) -> set[str]:
    return {ast.unparse(it) for piece in program.pieces for it in piece.all(ast.expr)}


def _uncalled(program: Program) -> set[str]:
    used = {it.id for piece in program.pieces for it in piece.all(ast.Name)}
    return (
        {it.name for piece in program.pieces for it in piece.all(ast.FunctionDef)}
        - used
        - {program.name}
    )


def _asked(program: Program) -> int:
    """How many calls of the learner's own functions stand in tests."""
    own = {it.name for piece in program.pieces for it in piece.all(ast.FunctionDef)}
    tests = (it.test for piece in program.pieces for it in piece.all(ast.If, ast.While))
    return sum(called(node) in own for test in tests for node in ast.walk(test))


def _recursive(program: Program) -> set[str]:
    functions = (it for piece in program.pieces for it in piece.all(ast.FunctionDef))
    return {it.name for it in functions if it.name in map(called, ast.walk(it))}


def _single_turns(program: Program) -> int:
    """The loops that always end in their first turn."""
    loops = (it for piece in program.pieces for it in piece.all(*LOOPS))
    return sum(
        isinstance(loop.body[-1], ast.Return | ast.Break)
        and not any(isinstance(it, ast.Continue) for it in ast.walk(loop))
        for loop in loops
    )


def _pointless(program: Program) -> int:
    """Such as `pass`, `k = k` and `k // k`."""

    def is_pointless(node: ast.AST) -> bool:
        match node:
            case ast.Assign([a], b) | ast.Compare(a, _, [b]) | ast.BoolOp(_, [a, b]):
                return ast.unparse(a) == ast.unparse(b)
            case ast.BinOp(a, ast.Add() | ast.Sub() | ast.FloorDiv() | ast.Div() | ast.Mod(), b):
                return ast.unparse(a) == ast.unparse(b)
            case ast.Subscript(ast.Subscript(_, ast.Slice() as a), ast.Slice() as b):
                return ast.unparse(a) == ast.unparse(b) == "::-1"
            case ast.Slice(step=ast.Constant(1) | ast.UnaryOp(operand=ast.UnaryOp())):
                return True
        return isinstance(node, ast.Pass)

    return sum(is_pointless(node) for piece in program.pieces for node in piece.nodes)


def _statements(program: Program) -> set[str]:
    return {" ".join(it[node].split()) for it in program.pieces for node in it.all(ast.stmt)}


def _unread(program: Program) -> set[str]:
    """The statements that work out something on which no result depends."""
    found = set()
    for piece in program.pieces:
        statements = [it for it in piece.all(ast.stmt) if it is not piece.tree]
        needed = {it.arg for it in piece.all(ast.arg)}
        idle = [it for it in statements if writes(it) or isinstance(it, ast.If | ast.While)]
        useful = [it for it in statements if it not in idle]
        while useful:
            needed.update(name for it in useful for name in reads(it))
            around = {it for statement in useful for it in piece.ancestors(statement)}
            useful = [it for it in idle if writes(it) & needed or it in around]
            idle = [it for it in idle if it not in useful]
        found |= {
            ast.unparse(it)
            for it in idle
            if writes(it) and not only_passes_on(it) and not isinstance(it, ast.For)
        }
    return found


class _Idle(NamedTuple):
    unrun: set[str]  # statements and comparisons
    unvaried: set[str]  # comparisons that always come out the same
    parts: set[str]  # of `and` and `or`. One may have varied only because of the fault.
    steps: float  # of all cases. After an exception it is not known, and counts as endless.


def _idle(
    exercise: Exercise, program: Program, shown: Case, effort: budgets.Effort, needs_steps: bool
) -> _Idle:
    """Unless their steps are needed, no further cases are run once nothing is idle."""
    function, log = (reporting := Reporting(program)).copy()
    comparisons = [it for it in reporting.spots if isinstance(it.node, ast.Compare)]
    parts, steps = {it.code for it in comparisons if not it.is_test}, 0.0
    for case in (shown, *small_cases(exercise)):
        short = case._replace(budget=budgets.for_a_trace(case.budget, False))
        effort.spend((trial := attempt(exercise, function, short)).steps // 4)
        steps += inf if trial.ended_by("error") else trial.steps
        met = Counter(spot for spot, _ in log.outcomes)
        unrun = {it.code for it in reporting.spots if not met[it]}
        unvaried = {it.code for it in comparisons if met[it] == 1}
        if (trial.failure and trial.failure.ran_out) or not (unrun or unvaried or needs_steps):
            break
    return _Idle(unrun, unvaried, parts, steps)
