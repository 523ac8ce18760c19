"""How much of the solution's syntax a program has too, whatever its names.

Right programs differ in a thousand ways, so this proves nothing. It only says which part of the
solution is worth borrowing first, and which of two changes that both pass is the more natural.
"""

import ast
import builtins
from collections import Counter
from collections.abc import Iterable
from typing import Any

from puzzlelib.tutor.diagnosis.edits import called, is_text
from puzzlelib.tutor.diagnosis.program import Program

Shapes = Counter[tuple[str, ...]]


def shapes_in(nodes: Iterable[Any]) -> Shapes:
    """Each operation alone, and with the sorts of its operands: `n - 1` is `Sub, Name, 1`."""
    found = Shapes()
    for node in nodes:
        is_plain = isinstance(node, ast.Name | ast.Constant | ast.Attribute | ast.Expr)
        if isinstance(node, ast.expr | ast.stmt) and not is_plain and not is_text(node):
            operands = (it for it in ast.iter_child_nodes(node) if isinstance(it, ast.expr))
            found.update([(_sort(node),), (_sort(node), *map(_sort, operands))])
    return found


def shapes_of(program: Program) -> Shapes:
    return shapes_in(node for piece in program.pieces for node in piece.nodes)


def lost(before: Program, after: Program, solution: Shapes) -> int:
    """How many fewer of the solution's shapes it has now."""
    had, has = ((shapes_of(it) & solution).total() for it in (before, after))
    return max(had - has, 0)


def _sort(node: Any) -> str:
    match node:
        case ast.Constant(str()):
            return "text"
        case ast.Constant(value):
            return repr(value)
        case ast.Call():
            return f"{called(node)}()" if called(node) in _KNOWN else "Call"
        case ast.Attribute(ast.Name("self")):
            return "Name"
        case ast.Compare(ops=[operator, *_]) | ast.BinOp(op=operator) | ast.UnaryOp(op=operator):
            return type(operator).__name__
    return type(node).__name__


_KNOWN = {name for it in (builtins, str, list, set, dict) for name in dir(it)}
