"""Proposes small parts of the solution or of the learner's own code, and common tests."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import product
from typing import Any

from puzzlelib.tutor.diagnosis.dependence import only_passes_on
from puzzlelib.tutor.diagnosis.edits import JUMPS, LOOPS, Edit, Site, called, names_in
from puzzlelib.tutor.diagnosis.ranks import FAR_FETCHED, LAST, RARE, REMOTE, STEP, TIE
from puzzlelib.tutor.diagnosis.repair import wrappers
from puzzlelib.tutor.diagnosis.repair.expressions import conditions
from puzzlelib.tutor.diagnosis.repair.lender import Candidate, Lender
from puzzlelib.tutor.diagnosis.repair.likeness import Shapes

SHARED_NAMES = 0.3  # With more of their names in common, two tests are about the same thing.

_NUMBERS = ast.Name, ast.BinOp, ast.Subscript, ast.Attribute, ast.Constant, ast.Call
_LENT = ast.Expr, ast.AugAssign, ast.Assign, ast.If, ast.For
_OPPOSITES = {
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
    ast.Lt: ast.GtE,
    ast.Gt: ast.LtE,
    ast.Is: ast.IsNot,
}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}


def proposals(site: Site, sources: list[Site], lacking: Shapes) -> Iterator[Edit]:
    """`lacking` is what the solution has and the learner has not."""
    for function in site.all(ast.FunctionDef):
        tests = dict(_common_tests(site, function))
        lenders = [Lender(theirs, site, function, lacking) for theirs in sources]
        for lender in lenders:
            yield from _statements(site, function, lender)
            if lender.is_own:
                continue
            for test in (it for it in conditions(lender.theirs) if not lender.is_everything(it)):
                tests |= {text: cost for text, cost in lender.candidates(test) if text not in tests}
            yield from _expressions(site, function, lender)
        yield from _tests(site, function, tests, _constant_answers(site, function, sources))
        yield from wrappers.proposals(site, function, lenders)


def _common_tests(site: Site, function: ast.FunctionDef) -> Iterator[Candidate]:
    """Whether a cell is on the board, is free, was seen before, or is a certain other one."""
    pairs = [node.elts for node in site.own(function, ast.Tuple) if len(node.elts) == 2]
    pairs += [
        [n.value.slice, n.slice]
        for n in site.own(function, ast.Subscript)
        if isinstance(n.value, ast.Subscript)
    ]
    plain = [pair for pair in pairs if all(isinstance(it, _NUMBERS) for it in pair)]
    places = {
        (ast.unparse(a), ast.unparse(b)): None
        for a, b in plain
        if names_in(a) and site.may_be(a, "int")
    }
    cells = [name for name in site.variables(function, "cell") if site.facts.kinds.get(name)]
    for row, col in list(places)[:4]:
        yield f"{row} >= 0 and {col} >= 0", 0
        for grid in site.variables(function, "grid")[:2]:
            yield f"0 <= {row} < len({grid}) and (0 <= {col} < len({grid}[0]))", 0
            yield f"not {grid}[{row}][{col}]", 0
    for name in (it for it in site.own(function, ast.Name) if it.lineno == site.crashed_at):
        yield from [(name.id, 0)] * bool(site.kinds(name) & {"list", "deque"})  # if empty
    loops = site.own(function, ast.For, ast.comprehension)
    for item in (it.target for it in loops if site.kinds(it.target) in ({"str"}, {"int"})):
        others = [it for it in site.variables(function, *site.kinds(item)) if it != site[item]]
        yield from ((f"{site[item]} != {other}", STEP) for other in others[:1])
    for cell, grid in product(cells, site.variables(function, "grid")[:1]):
        yield f"not {grid}[{cell}[0]][{cell}[1]]", 3 * TIE
    for cell in [*(f"({row}, {col})" for row, col in list(places)[:4]), *cells]:
        for name in site.variables(function, "set", "dict", "list"):
            if site.facts.kinds.get(name):
                yield f"{cell} not in {name}", 2 * TIE
        yield from ((f"{cell} != {other}", 4 * TIE) for other in cells if other != cell)


def _constant_answers(site: Site, function: ast.FunctionDef, solution: list[Site]) -> list[str]:
    """The `return`s that a new base case may have: the function's own, or else the solution's."""
    own = [site[it] for it in site.own(function, ast.Return) if not names_in(it)]
    lent = [theirs[it] for theirs in solution for it in theirs.all(ast.Return) if not names_in(it)]
    zero = ["return 0"] * any(text[-1].isdigit() for text in own)
    return list(dict.fromkeys([*(own or lent), *zero]))


def _tests(
    site: Site, function: ast.FunctionDef, tests: dict[str, float], answers: list[str]
) -> Iterator[Edit]:
    both = {text: (cost, ast.parse(text, mode="eval").body) for text, cost in tests.items()}
    both = {
        _text(form): (cost, form)
        for cost, test in both.values()
        for form in (test, _opposite(test))
    }
    for old in conditions(site):
        if site.around(old, ast.FunctionDef) is not function:
            continue
        is_whole = not isinstance(site.parent(old), ast.BoolOp)
        for text, (cost, new) in both.items():
            if _loops(new) and not _loops(old):
                continue
            shared = len(names_in(old) & names_in(new)) / len(names_in(old) | names_in(new) or "-")
            rank = cost + (RARE if shared > SHARED_NAMES else REMOTE if shared else LAST)
            yield site.put(old, text, rank, "condition")
            for word in ("and", "or") if is_whole else ():
                mine, added = _inside(site[old], old, word), _inside(text, new, word)
                yield site.put(old, f"{added} {word} {mine}", rank + TIE, "condition")
                if "[" in text:  # It may be safe only after the learner's own test.
                    yield site.put(old, f"{mine} {word} {added}", rank + TIE, "condition")
    both = {text: it for text, it in both.items() if not _does_the_work(site, it[1])}
    yield from _guards(site, function, both, answers)
    yield from _only_if(site, function, both)


def _only_if(
    site: Site, function: ast.FunctionDef, tests: dict[str, tuple[float, ast.expr]]
) -> Iterator[Edit]:
    """A change to something, or a loop, that is not always due."""
    for node in filter(
        site.is_alone, site.own(function, ast.Expr, ast.AugAssign, ast.Assign, *LOOPS)
    ):
        if isinstance(node, ast.Assign) and not isinstance(node.targets[0], ast.Subscript):
            continue
        block = site.block(node)
        for last in dict.fromkeys([node, block[-1] if block[0] is node else node]):
            body = textwrap.indent(site.bare(node, last), "    ")
            for text, (cost, new) in tests.items():
                if names_in(new) & names_in(node):
                    lines = textwrap.indent(f"if {text}:\n{body}\n", site.margin(node))
                    span = site.lines_of(node, last)
                    yield site.put_at(span, lines, node.lineno, FAR_FETCHED + cost, "condition")


def _does_the_work(site: Site, test: ast.expr) -> bool:
    """As a new `if`, it would work out a second time what the learner's own lines are for."""
    return _loops(test) or any(map(site.calls_own, ast.walk(test)))


def _loops(node: ast.AST) -> bool:
    """A borrowed expression that does may take the place only of one that does too."""
    return any(isinstance(it, ast.comprehension | ast.Lambda) for it in ast.walk(node))


def _guards(
    site: Site,
    function: ast.FunctionDef,
    tests: dict[str, tuple[float, ast.expr]],
    answers: list[str],
) -> Iterator[Edit]:
    """An `if` that passes over a cell or ends a call, as soon as its names have their values.

    It may also belong just before the line that has raised.
    """
    stores = [node for node in site.own(function, ast.Name) if isinstance(node.ctx, ast.Store)]
    born = {node.id: node.lineno for node in sorted(stores, key=lambda node: -node.lineno)}
    own = [
        s
        for s in site.statements
        if site.around(s, ast.FunctionDef) is function and site.is_alone(s)
    ]
    for text, (cost, test) in tests.items():
        ready = max((born.get(name, 0) for name in names_in(test)), default=0)
        after = [it for it in own if it.lineno > ready]
        crashing = [it for it in after if it.lineno == site.crashed_at]
        for statement in dict.fromkeys([*after[:2], *crashing]):
            jumps = ["continue"] if site.around(statement, *LOOPS) else []
            for jump in jumps + answers * (not jumps or statement in crashing):
                yield site.before(statement, f"if {text}:\n    {jump}", RARE + cost, "case")


def _opposite(test: ast.expr) -> ast.expr:
    match test:
        case ast.UnaryOp(ast.Not(), inner):
            return inner
        case ast.Compare(left, [operator], right) if type(operator) in _OPPOSITES:
            return ast.Compare(left, [_OPPOSITES[type(operator)]()], right)
        case ast.BoolOp(operator, parts) if all(len(getattr(it, "ops", "")) < 2 for it in parts):
            other = ast.Or() if isinstance(operator, ast.And) else ast.And()
            return ast.BoolOp(other, list(map(_opposite, parts)))
    return ast.UnaryOp(ast.Not(), test)


def _text(test: ast.expr) -> str:
    """`ast.unparse` puts needless brackets into a row of `and`s."""
    if isinstance(test, ast.BoolOp):
        word = "and" if isinstance(test.op, ast.And) else "or"
        return f" {word} ".join(_inside(_text(part), part, word) for part in test.values)
    if isinstance(test, ast.UnaryOp) and isinstance(test.operand, ast.BoolOp):
        return f"not ({_text(test.operand)})"
    return ast.unparse(test)


def _inside(text: str, test: ast.expr, word: str) -> str:
    loose = isinstance(test, ast.BoolOp) and isinstance(test.op, ast.Or) and word == "and"
    return f"({text})" if loose else text


def _roles(site: Site, nodes: Iterator[Any] | list[Any]) -> Iterator[tuple[str, Any]]:
    """Expressions by the part that they play. Only those in the same part are exchanged."""
    for node in nodes:
        match node:
            case ast.Return(value) if value:
                yield "result", value
            case ast.For(iter=value) | ast.comprehension(iter=value):
                yield "loop", value
            case (
                ast.Assign(value=value) | ast.AugAssign(value=value) | ast.AnnAssign(value=value)
            ) if value:
                yield "value", value
            case ast.Expr(value) if called(value):
                yield "statement", value
            case ast.Call(args=args, keywords=keywords):
                yield from ((f"argument of {called(node)}", arg) for arg in args)
                yield from ((f"option {it.arg}", it.value) for it in keywords)
            case ast.BinOp() | ast.Tuple():
                yield type(node).__name__, node


def _expressions(site: Site, function: ast.FunctionDef, lender: Lender) -> Iterator[Edit]:
    theirs, parameters = lender.theirs, {it.arg for it in function.args.args}
    mine = list(_roles(site, site.own(function, ast.AST)))
    for role, node in _roles(theirs, theirs.piece.nodes):
        olds = [old for own_role, old in mine if own_role == role and _loops(old) >= _loops(node)]
        for text, cost in (
            lender.candidates(node) if olds and not lender.is_everything(node) else ()
        ):
            new = names_in(ast.parse(text))
            for old in olds:
                worked_out = (names_in(old) & {*site.variables(old)}) - parameters
                if role == "result" and worked_out and not worked_out & new:
                    continue  # It would answer without the learner's work.
                if theirs.may_be(node, *site.kinds(old)) or not site.kinds(old) or role == "result":
                    yield site.put(
                        old,
                        text,
                        cost + (RARE if new & names_in(old) else FAR_FETCHED),
                        "expression",
                    )


def _statements(site: Site, function: ast.FunctionDef, lender: Lender) -> Iterator[Edit]:
    """A statement that is missing, or that should stand in place of one like it."""
    theirs = lender.theirs
    own = [s for s in site.statements if site.around(s, ast.FunctionDef) is function]
    own, last = list(filter(site.is_alone, own)), function.body[-1]
    is_open_ended = site.is_alone(last) and not isinstance(last, ast.Return)
    for node in theirs.statements if own else ():
        home = theirs.around(node, ast.FunctionDef)
        is_a_method = isinstance(theirs.parent(home), ast.ClassDef)
        if is_a_method and not lender.is_own and home.name != function.name:
            continue
        if lender.is_own and any(map(theirs.calls_itself, ast.walk(node))):
            continue  # One more recursive call can pass small cases, and never end on others.
        if isinstance(node, ast.Return):
            if is_open_ended and len(theirs.statements) > 1 and not lender.is_own:
                for text, cost in lender.candidates(node):
                    yield site.after(last, text, RARE + cost, "return")
        elif isinstance(node, _LENT) and not (lender.is_everything(node) or _loops(node)):
            for text, cost in lender.candidates(node)[: 1 if lender.is_own else None]:
                yield from _placed(site, own, lender, node, text, cost)


def _placed(
    site: Site, own: list[Any], lender: Lender, node: Any, text: str, cost: float
) -> Iterator[Edit]:
    """It most likely belongs as deep in loops as it stood, and as near to the start or the end."""
    theirs, kind = lender.theirs, "case" if isinstance(node, ast.If) else "missing"
    new = ast.parse(text).body[0]
    is_base_case = kind == "case" and isinstance(theirs.parent(node), ast.FunctionDef)
    for other in own:
        is_as_deep = bool(theirs.around(node, *LOOPS)) == bool(site.around(other, *LOOPS))
        rank = cost + (FAR_FETCHED if is_as_deep or lender.is_own else LAST)
        yield site.before(
            other, text, RARE + cost if is_base_case and other is own[0] else rank, kind
        )
        if site.block(other)[-1] is other and not isinstance(other, JUMPS):
            yield site.after(other, text, rank, kind)
        is_simple = isinstance(other, ast.Expr | ast.AugAssign | ast.Assign)
        is_akin = is_simple and not only_passes_on(other) and names_in(other) <= names_in(new)
        if is_akin and is_as_deep and not lender.is_own:
            lines = textwrap.indent(text + "\n", site.margin(other))
            yield site.put_at(site.lines_of(other), lines, other.lineno, rank, "expression")
