"""Proposes small parts of the solution, and common tests, in the learner's own names."""

import ast
from collections.abc import Iterator
from copy import deepcopy
from itertools import product
from typing import Any

from puzzlelib.tutor.diagnosis.edits import LOOPS, Edit, Site, called, names_in
from puzzlelib.tutor.diagnosis.ranks import FAR_FETCHED, LAST, RARE, REMOTE, STEP, TIE
from puzzlelib.tutor.diagnosis.repair.expressions import conditions

SHARED_NAMES = 0.3  # With more of their names in common, two tests are about the same thing.
MAX_NODES = 26  # Anything larger would be the solution, and no longer a small change.
MAX_CANDIDATES = 4  # of one part, in different names

_OPPOSITES = {
    ast.Eq: ast.NotEq,
    ast.In: ast.NotIn,
    ast.Lt: ast.GtE,
    ast.Gt: ast.LtE,
    ast.Is: ast.IsNot,
}
_OPPOSITES |= {no: yes for yes, no in _OPPOSITES.items()}

Candidate = tuple[str, float]  # a text, and how far-fetched it is


def proposals(site: Site, solution: list[Site]) -> Iterator[Edit]:
    for function in site.all(ast.FunctionDef):
        tests = dict(_common_tests(site, function))
        for theirs in solution:
            lender = _Lender(theirs, site, function)
            for test in (it for it in conditions(theirs) if not lender.is_everything(it)):
                tests |= {text: cost for text, cost in lender.candidates(test) if text not in tests}
            yield from _expressions(site, function, lender)
            yield from _statements(site, function, lender)
        yield from _tests(site, function, tests, _constant_answers(site, function, solution))


class _Lender:
    """Puts the solution's code into the names of one of the learner's functions."""

    def __init__(self, theirs: Site, site: Site, function: ast.FunctionDef) -> None:
        self.theirs, self._site, self._function = theirs, site, function
        mains = [it.program.pieces[-1].tree for it in (theirs, site)]
        parameters = [
            [arg.arg for arg in getattr(getattr(m, "args", None), "args", ())] for m in mains
        ]
        self._same = dict(zip(*parameters, strict=False))

    def is_everything(self, node: ast.AST) -> bool:
        """The whole solution would pass in place of any code at all."""
        returned = [getattr(it, "value", None) for it in self.theirs.statements]
        return returned == [node] and len(self._site.statements) > 2

    def candidates(self, node: ast.AST) -> list[Candidate]:
        if sum(not isinstance(part, ast.expr_context) for part in ast.walk(node)) > MAX_NODES:
            return []
        names = sorted(names_in(node))
        options = [self._options(name, node) for name in names]
        choices = [c for c in product(*options) if len({name for name, _ in c}) == len(c)]
        choices.sort(key=lambda choice: sum(cost for _, cost in choice))
        return [
            (_renamed(node, dict(zip(names, (n for n, _ in c), strict=True))), place / 3)
            for place, c in enumerate(choices[:MAX_CANDIDATES])
        ]

    def _options(self, name: str, node: ast.AST) -> list[Candidate]:
        """The learner's names that could stand for it, by the values that both have held."""
        site, seen = self._site, self.theirs.facts
        if name not in self.theirs.variables(node):
            if name == self.theirs.around(node, ast.FunctionDef).name:  # a recursive call
                return [(self._function.name, 0)]
            return [(name, 0)] if site.program.knows(name) else []
        options = []
        kinds = seen.kinds.get(name, set())
        for own in site.variables(self._function, *kinds):
            a, b = seen.samples.get(name, set()), site.facts.samples.get(own, set())
            overlap = len(a & b) / len(a | b) if a and b else 0
            spelling = 1 if own == self._same.get(name, name) else 3 * TIE * (own[0] == name[0])
            taken = STEP * (own in self._same.values() and name not in self._same)
            options.append((own, taken - overlap - spelling))
        return sorted(options, key=lambda option: option[1])[:3]


def _renamed(node: ast.AST, names: dict[str, str]) -> str:
    node = deepcopy(node)
    for part in ast.walk(node):
        if isinstance(part, ast.Name):
            part.id = names[part.id]
    return ast.unparse(node)


def _common_tests(site: Site, function: ast.FunctionDef) -> Iterator[Candidate]:
    """Whether a cell is on the board, is free, was seen before, or is a certain other cell."""
    pairs = [node.elts for node in site.own(function, ast.Tuple) if len(node.elts) == 2]
    pairs += [
        [n.value.slice, n.slice]
        for n in site.own(function, ast.Subscript)
        if isinstance(n.value, ast.Subscript)
    ]
    plain = [
        pair for pair in pairs if not any(isinstance(it, ast.Slice | ast.Starred) for it in pair)
    ]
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
    for statement in site.own(function, ast.Expr, ast.AugAssign, ast.Assign):
        changes = not isinstance(statement, ast.Assign) or isinstance(
            statement.targets[0], ast.Subscript
        )
        if changes and site.is_alone(statement):
            block = site.block(statement)
            body = site.bare(statement, block[-1]).replace("\n", "\n    ")
            for text, (cost, new) in both.items():
                if names_in(new) & names_in(statement) and block[0] is statement:
                    lines = f"if {text}:\n    {body}".replace("\n", "\n" + site.margin(statement))
                    span = site.piece.span(statement)[0], site.lines_of(block[-1])[1] - 1
                    yield site.put_at(
                        span, lines, statement.lineno, FAR_FETCHED + cost, "condition"
                    )


def _does_the_work(site: Site, test: ast.expr) -> bool:
    """As a new `if`, it would work out a second time what the learner's own lines are for."""
    return any(isinstance(it, ast.comprehension) or site.calls_own(it) for it in ast.walk(test))


def _guards(
    site: Site,
    function: ast.FunctionDef,
    tests: dict[str, tuple[float, ast.expr]],
    answers: list[str],
) -> Iterator[Edit]:
    """An `if` that passes over a cell or ends a call, as soon as its names have their values."""
    stores = [node for node in site.own(function, ast.Name) if isinstance(node.ctx, ast.Store)]
    born = {node.id: node.lineno for node in sorted(stores, key=lambda node: -node.lineno)}
    own = [
        s
        for s in site.statements
        if site.around(s, ast.FunctionDef) is function and site.is_alone(s)
    ]
    for text, (cost, test) in tests.items():
        ready = max((born.get(name, 0) for name in names_in(test)), default=0)
        for statement in [it for it in own if it.lineno > ready][:2]:
            for jump in ["continue"] if site.around(statement, *LOOPS) else answers:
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


def _expressions(site: Site, function: ast.FunctionDef, lender: _Lender) -> Iterator[Edit]:
    theirs, parameters = lender.theirs, {it.arg for it in function.args.args}
    mine = list(_roles(site, site.own(function, ast.AST)))
    for role, node in _roles(theirs, theirs.piece.nodes):
        olds = [old for own_role, old in mine if own_role == role]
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


def _statements(site: Site, function: ast.FunctionDef, lender: _Lender) -> Iterator[Edit]:
    own = [s for s in site.statements if site.around(s, ast.FunctionDef) is function]
    own, last = list(filter(site.is_alone, own)), function.body[-1]
    is_open_ended = site.is_alone(last) and not isinstance(last, ast.Return)
    may_add_return = is_open_ended and len(lender.theirs.statements) > 1
    for node in lender.theirs.statements if own else ():
        if isinstance(node, ast.If) and not node.orelse and len(node.body) == 1:
            is_base_case = isinstance(lender.theirs.parent(node), ast.FunctionDef)
            for text, cost in lender.candidates(node):
                yield site.before(own[0], text, cost + (RARE if is_base_case else LAST), "case")
                yield from (
                    site.before(other, text, cost + FAR_FETCHED, "case") for other in own[1:]
                )
        elif isinstance(node, ast.Expr | ast.AugAssign | ast.Assign):
            in_loop = bool(lender.theirs.around(node, *LOOPS))
            for text, cost in lender.candidates(node):
                for other in own:
                    rank = cost + (
                        FAR_FETCHED if in_loop == bool(site.around(other, *LOOPS)) else LAST
                    )
                    yield site.before(other, text, rank)
                    if site.block(other)[-1] is other and not isinstance(other, ast.Return):
                        yield site.after(other, text, rank)
        elif isinstance(node, ast.Return) and may_add_return:
            for text, cost in lender.candidates(node):
                yield site.after(last, text, RARE + cost, "return")
