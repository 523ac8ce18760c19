"""Proposes one more step around a value: `sorted(items)` for `items`, `k + half` for `k`."""

import ast
from collections.abc import Iterator
from typing import Any

from puzzlelib.tutor.diagnosis.edits import Edit, Site, called, names_in
from puzzlelib.tutor.diagnosis.ranks import FAR_FETCHED, RARE, REMOTE, STEP, UNLIKELY
from puzzlelib.tutor.diagnosis.repair.lender import HOLE, Lender

# For each kind of value, the steps that are most often left out
_USUAL = {
    "list": ["sorted(_it_)", "_it_[::-1]"],
    "str": ["int(_it_)", "_it_.lower()", "_it_.strip()", "_it_[::-1]"],
    "int": ["abs(_it_)", "-_it_", "2 * _it_", "_it_ + 1"],
    "bool": ["not _it_"],
}
_WITH_A_NUMBER = ["_it_ + {}", "_it_ - {}", "_it_ + {} + 1"]

Wrapper = tuple[str, set[str], float]  # its text, the kinds of value that it takes, and its rank


def proposals(site: Site, function: ast.FunctionDef, lenders: list[Lender]) -> Iterator[Edit]:
    wrappers = [(text, {kind}, RARE) for kind, texts in _USUAL.items() for text in texts]
    numbers = [it for it in site.variables(function) if "int" in site.facts.kinds.get(it, ())]
    wrappers += [
        (text.format(it), {"int"}, FAR_FETCHED) for text in _WITH_A_NUMBER for it in numbers
    ]
    wrappers += [it for lender in lenders for it in _lent(lender)]
    values = [it for it in site.own(function, ast.expr) if _is_a_value(site, it)]
    for text, kinds, rank in wrappers:
        kinds = kinds | {"list", "grid"} if kinds & {"list", "grid"} else kinds
        for value in (it for it in values if not kinds or site.may_be(it, *kinds)):
            unknown = 0 if site.kinds(value) else FAR_FETCHED - REMOTE
            yield site.put(value, _filled(site, text, value), rank + unknown, "step")
        for name, first in _arriving(site, function):
            if site.facts.kinds.get(name, set()) & kinds and site.is_alone(first):
                yield site.before(first, f"{name} = {text.replace(HOLE, name)}", rank + 2 * STEP)


def _lent(lender: Lender) -> Iterator[Wrapper]:
    """The solution's operations that the learner lacks, and the learner's own calls."""
    theirs = lender.theirs
    for node in theirs.all(ast.Call, ast.BinOp, ast.Subscript):
        is_a_method = isinstance(getattr(node, "func", None), ast.Attribute)
        is_a_step = not isinstance(theirs.parent(node), ast.Expr) and not theirs.calls_itself(node)
        is_a_helper = is_a_step and (theirs.calls_own(node) or is_a_method)
        if is_a_helper if lender.is_own else lender.is_lacking(node):
            for hole in (it for it in _operands(node) if names_in(it) & {*theirs.variables(it)}):
                for text, cost in lender.candidates(node, hole):
                    yield text, theirs.kinds(hole), (UNLIKELY if lender.is_own else REMOTE) + cost


def _operands(node: Any, depth: int = 2) -> Iterator[ast.expr]:
    """In `text.strip().lower()` they are `text.strip()` and `text`."""
    match node:
        case ast.Call(ast.Attribute(owner), args):
            parts = [owner, *args]
        case ast.Call(args=args):
            parts = args
        case ast.BinOp(left, _, right):
            parts = [left, right]
        case ast.Subscript(items, ast.Slice()):
            parts = [items]
        case _:
            parts = []
    for part in (it for it in parts if depth and names_in(it) and not _is_no_value(it)):
        yield part
        yield from _operands(part, depth - 1)


def _is_a_value(site: Site, node: Any) -> bool:
    """Whether it is stored, returned, passed, compared, looped over, or used as an index."""
    match parent := site.parent(node):
        case ast.Assign() | ast.AugAssign() | ast.Return():
            is_used = parent.value is node
        case ast.For() | ast.comprehension():
            is_used = parent.iter is node
        case ast.Call():
            is_used = node in parent.args and called(parent) != "print"
        case ast.Subscript():
            is_used = parent.slice is node
        case ast.BinOp(ast.List()):  # a length, as in `[0] * count`
            is_used = parent.right is node
        case _:
            is_used = isinstance(parent, ast.Compare | ast.ListComp | ast.Tuple)
    is_read = not isinstance(getattr(node, "ctx", None), ast.Store)
    return is_used and is_read and bool(names_in(node)) and not _is_no_value(node)


def _is_no_value(node: ast.expr) -> bool:
    return any(isinstance(it, ast.Slice | ast.Starred) for it in (node, *getattr(node, "elts", ())))


def _filled(site: Site, wrapper: str, value: ast.expr) -> str:
    """With brackets only where they are needed."""
    new = ast.parse(wrapper.replace(HOLE, f"({site[value]})"), mode="eval").body
    looser = {ast.Compare: ast.UnaryOp, ast.BinOp: ast.BinOp}.get(type(site.parent(value)), ())
    return f"({ast.unparse(new)})" if isinstance(new, looser) else ast.unparse(new)


def _arriving(site: Site, function: ast.FunctionDef) -> Iterator[tuple[str, ast.stmt]]:
    """The parameters and the variables of loops, each with the first statement that sees it."""
    yield from ((it.arg, site.first_of(function)) for it in function.args.args)
    for loop in site.own(function, ast.For):
        yield from ((name, loop.body[0]) for name in sorted(names_in(loop.target)))
