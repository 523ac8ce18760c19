"""Proposes changes within one line: an operator, a bound, a name, an order, a call."""

import ast
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import combinations, pairwise
from typing import Any

from puzzlelib.grids import AROUND, SIDES
from puzzlelib.tutor.diagnosis.edits import Edit, Site, called, names_in
from puzzlelib.tutor.diagnosis.ranks import (
    COMMON,
    LAST,
    LIKELY,
    POSSIBLE,
    RARE,
    REMOTE,
    REPEATED,
    STEP,
    UNLIKELY,
    USUAL,
)
from puzzlelib.wording import say

# For each operator, what it is mistaken for, the likeliest first.
_COMPARISONS = {
    "<": ["<=", ">", ">=", "==", "!="],
    "<=": ["<", ">=", ">", "=="],
    ">": [">=", "<", "<=", "==", "!="],
    ">=": [">", "<=", "<", "=="],
    "==": ["!=", "<=", ">=", "<", ">", "in"],
    "!=": ["==", "<", ">", "not in"],
    "in": ["not in", "=="],
    "not in": ["in", "!="],
    "is": ["==", "is not"],
    "is not": ["!=", "is"],
}
_ARITHMETIC = {
    "+": ["-", "*", "|"],
    "-": ["+", "&"],
    "*": ["+", "//"],
    "/": ["//", "*"],
    "//": ["%", "/"],
    "%": ["//"],
    "|": ["&", "-"],
    "&": ["|", "-"],
}
_CALLS = {
    "min": ["max"],
    "max": ["min"],
    "any": ["all"],
    "all": ["any"],
    "list": ["set"],
    "set": ["list", "sorted"],
    "tuple": ["list"],
    "sum": ["len", "max", "any"],
    "len": ["sum", "frozenset"],
    "append": ["extend", "add", "appendleft"],
    "appendleft": ["append"],
    "extend": ["append"],
    "add": ["update", "append"],
    "update": ["add"],
    "pop": ["popleft", "remove"],
    "remove": ["pop", "discard"],
    "randint": ["randrange"],
    "randrange": ["randint"],
    "choices": ["sample"],
    "copy": ["deepcopy"],
    "permutations": ["combinations"],
    "combinations": ["permutations"],
}


def proposals(site: Site) -> Iterator[Edit]:
    alike = [*_operators(site), *_numbers(site), *_sizes(site), *_off_by_one(site), *_bounds(site)]
    yield from alike
    yield from _everywhere(site, alike)
    for propose in (_logic, _names, _orders, _calls, _terms, _unwrapped, _directions):
        yield from propose(site)


def _everywhere(site: Site, edits: list[Edit]) -> Iterator[Edit]:
    """A slip made for the rows is usually made for the columns too."""
    groups: dict[tuple[Any, ...], list[Edit]] = defaultdict(list)
    for edit in edits:
        [(span, new)] = edit.changes
        old = site.piece.text[slice(*span)]
        is_wrapped = len(old) > 1 or old.isalpha()
        sort = (
            re.sub(r"[a-z_]\w*", "", new.replace(old, "@"))
            if old in new and is_wrapped
            else (old, new)
        )
        sort = old.replace(new, "@") if edit.kind == "bound" and new in old else sort
        groups[sort, edit.rank].append(edit)
        groups[sort, edit.rank, edit.lines].append(edit)
    for group in groups.values():
        group.sort(key=lambda edit: edit.changes)
        pairs = list(pairwise(group)) if len(group) > 2 and group[0].rank <= POSSIBLE else []
        for first, *others in [group, *pairs] if 1 < len(group) <= 8 else ():
            yield first.plus(*others)._replace(rank=first.rank + REPEATED)


def _operators(site: Site) -> Iterator[Edit]:
    gaps: list[tuple[Any, Any, dict[str, list[str]], str]] = []
    for node in site.all(ast.Compare):
        operands = pairwise([node.left, *node.comparators])
        gaps += [(left, right, _COMPARISONS, "comparison") for left, right in operands]
    gaps += [(node.left, node.right, _ARITHMETIC, "operator") for node in site.all(ast.BinOp)]
    for node in site.all(ast.BoolOp):
        gaps += [(*pair, {"and": ["or"], "or": ["and"]}, "logic") for pair in pairwise(node.values)]
    updates = {
        "+=": ["=", "-=", "|="],
        "-=": ["+="],
        "*=": ["+="],
        "|=": ["&=", "-="],
        "&=": ["|="],
    }
    gaps += [(node.target, node.value, updates, "operator") for node in site.all(ast.AugAssign)]
    for node in site.all(ast.Assign):
        is_repeated = site.around(node, ast.For, ast.While) or "self." in site[node.targets[-1]]
        if is_repeated and not isinstance(node.targets[-1], ast.Tuple):
            gaps.append((node.targets[-1], node.value, {"=": ["+=", "|="]}, "operator"))
    for left, right, table, kind in gaps:
        start, end = site.piece.span(left)[1], site.piece.span(right)[0]
        if found := re.compile(r"not in|is not|[a-z]+|[-+*/%<>=!&|]+").search(
            site.piece.text, start, end
        ):
            line = site.piece.text.count("\n", 0, found.start()) + 1
            for place, other in enumerate(table.get(found[0], ())):
                if other in ("*", "//") and "1" in (site[left], site[right]):
                    continue  # That only hides the 1, and another edit takes it away.
                yield site.put_at(
                    found.span(), other, line, min(USUAL + 2 * STEP * place, RARE), kind
                )


def _numbers(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.Constant):
        value, returned = node.value, isinstance(site.parent(node), ast.Return)
        if isinstance(value, bool):
            yield site.put(node, str(not value), COMMON, "value")
        elif isinstance(value, int):
            others = {-value: UNLIKELY, 0: LIKELY, 1: LIKELY, value + 1: COMMON, value - 1: COMMON}
            for other in sorted(others.keys() - {value}, key=lambda it: (it < 0, it)):
                yield _with_number(site, node, other, others[other])
            for name in site.variables(node, "int"):
                yield site.put(node, name, POSSIBLE if value > 1 else REMOTE, "number")
            for name in site.variables(node, "grid", "list", "tuple") if value > 1 else ():
                yield site.put(node, f"len({name})", POSSIBLE, "number")
                yield site.put(node, f"len({name}) + 1", UNLIKELY, "number")
                yield site.put(node, f"int(len({name}) ** 0.5)", POSSIBLE, "number")
            if isinstance(site.parent(node), ast.Assign):
                yield site.put(node, 'float("inf")', REMOTE, "number")
        elif isinstance(value, str) and isinstance(site.parent(node), ast.Compare):
            for text in ("True", "False", "None", *[value] * value.isdecimal()):
                yield site.put(node, text, UNLIKELY, "value")
        elif value is None and not returned:
            yield site.put(node, "0", UNLIKELY, "value")


def _with_number(site: Site, node: ast.Constant, number: int, rank: float) -> Edit:
    """Nobody writes `+ 0`."""
    parent = site.parent(node)
    if number == 0 and isinstance(parent, ast.BinOp):
        if parent.right is node and isinstance(parent.op, ast.Add | ast.Sub):
            return site.put(parent, site[parent.left], rank, "number")
        if isinstance(parent.op, ast.Add):
            return site.put(parent, site[parent.right], rank, "number")
    return site.put(node, str(number), rank, "number")


def _sizes(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.Call):
        match node:
            case ast.Call(ast.Name("len"), [ast.Subscript(grid, ast.Constant(0))]):
                yield site.put(node, f"len({site[grid]})", USUAL, "size")
            case ast.Call(ast.Name("len"), [grid]) if site.may_be(grid, "grid"):
                yield site.put(node, f"len({site[grid]}[0])", USUAL, "size")


def conditions(site: Site) -> Iterator[Any]:
    """Each test, and each part of one that is joined by `and` or `or`."""
    yield from (node.test for node in site.all(ast.If, ast.While, ast.IfExp))
    yield from (test for node in site.all(ast.comprehension) for test in node.ifs)
    yield from (part for node in site.all(ast.BoolOp) for part in node.values)
    for node in site.all(ast.Return, ast.GeneratorExp):
        value = node.value if isinstance(node, ast.Return) else node.elt
        if isinstance(value, ast.BoolOp | ast.Compare | ast.UnaryOp) or called(value) in (
            "any",
            "all",
        ):
            yield value


def _logic(site: Site) -> Iterator[Edit]:
    for test in conditions(site):
        match test:
            case ast.UnaryOp(ast.Not(), inner):
                yield site.put(test, site[inner], COMMON, "logic")
                yield site.put(test, f"{site[inner]} is None", LIKELY, "logic")
            case ast.BoolOp(operator, parts):
                yield site.put(test, f"not ({site[test]})", POSSIBLE, "logic")
                word, other = (
                    (" and ", " or ") if isinstance(operator, ast.And) else (" or ", " and ")
                )
                texts = [f"({site[p]})" if isinstance(p, ast.BoolOp) else site[p] for p in parts]
                yield site.put(test, other.join(texts), COMMON, "logic")
                is_a_search = any(map(site.calls_itself, ast.walk(test)))
                for place, text in enumerate(texts):
                    rest = texts[:place] + texts[place + 1 :]
                    yield site.put(test, word.join(rest), POSSIBLE, "logic")
                    for order in () if is_a_search else ([text, *rest], [*rest, text]):
                        yield site.put(test, word.join(order), LIKELY, "order")
            case ast.Compare(left, [ast.Lt() | ast.Gt() | ast.LtE() | ast.GtE()], [right]) if (
                "set" in site.kinds(left) | site.kinds(right)
            ):
                sizes = [
                    site.put(it, f"len({site[it]})", LIKELY, "comparison") for it in (left, right)
                ]
                yield sizes[0].plus(sizes[1])
            case ast.Compare(ast.Name() as cell, [ast.In() | ast.NotIn() as sign], [grid]) if (
                site.kinds(grid) == {"grid"}
            ):
                item = f"{site[grid]}[{site[cell]}[0]][{site[cell]}[1]]"
                yield site.put(
                    test, item if isinstance(sign, ast.In) else f"not {item}", LIKELY, "condition"
                )
            case ast.Compare(left, [ast.Eq()], [ast.List([]) | ast.Tuple([])]):
                yield site.put(test, f"len({site[left]}) == 0", LIKELY, "comparison")
            case ast.Name() | ast.Subscript() | ast.Call():
                yield site.put(test, f"not {site[test]}", LIKELY, "logic")
                yield site.put(test, f"{site[test]} is not None", LIKELY, "logic")


def _bounds(site: Site) -> Iterator[Edit]:
    """A lower bound that is missing, and the corner of a box that is not multiplied back."""
    for test in conditions(site):
        match test:
            case ast.Compare(_, [ast.Lt() | ast.LtE()], [_]):
                yield site.put(test, f"0 <= {site[test]}", LIKELY, "condition")
            case ast.Compare(left, [ast.Gt() | ast.GtE()], [_]):
                yield site.put(test, f"{site[test]} or {site[left]} < 0", LIKELY, "condition")
    for node in site.all(ast.BinOp):
        if isinstance(node.op, ast.FloorDiv):
            yield site.put(node, f"{site[node]} * {site[node.right]}", LIKELY, "expression")


def _off_by_one(site: Site) -> Iterator[Edit]:
    places: list[tuple[Any, float]] = []
    for node in site.all(ast.Call):
        is_bound = called(node) in ("range", "randint", "randrange")
        places += [
            (arg, COMMON if is_bound else UNLIKELY) for arg in node.args if called(node) != "len"
        ]
        if called(node) == "range" and len(node.args) == 1:
            only = site[node.args[0]]
            yield site.put(node.args[0], f"1, {only} + 1", LIKELY, "bound")
            yield site.put(node.args[0], f"1, {only}", POSSIBLE, "bound")
        elif called(node) == "range" and len(node.args) == 2:
            yield site.put(node, f"range({site[node.args[1]]})", LIKELY, "bound")
            for name in site.variables(node, "int") if names_in(node.args[0]) else ():
                yield site.put(
                    node.args[1], f"{site[node.args[0]]} + {name}", UNLIKELY, "expression"
                )
    places += [
        (part, LIKELY) for node in site.all(ast.Compare) for part in [node.left, *node.comparators]
    ]
    places += [(node.value, LIKELY) for node in site.all(ast.Return, ast.Assign) if node.value]
    places += [
        (part, POSSIBLE)
        for node in site.all(ast.Slice)
        for part in (node.lower, node.upper)
        if part
    ]
    halved = (node for node in site.all(ast.BinOp) if isinstance(node.op, ast.FloorDiv))
    for node in (it for it in halved if site[it.right] == "2"):
        for sign in "+-":
            yield site.put(node, f"({site[node.left]} {sign} 1) // 2", USUAL, "bound")
    places += [(node.slice, UNLIKELY) for node in site.all(ast.Subscript)]
    edits = []
    for node, rank in places:
        match node:
            case ast.BinOp(rest, ast.Add() | ast.Sub(), ast.Constant(1)) | ast.BinOp(
                ast.Constant(1), ast.Add(), rest
            ):
                edits.append(site.put(node, site[rest], rank - STEP, "bound"))
            case ast.Name() | ast.BinOp() | ast.Call() | ast.Subscript() if site.may_be(
                node, "int"
            ):
                known = 0 if site.kinds(node) else 3 * STEP
                edits += [
                    site.put(node, f"{site[node]} {s} 1", rank + known, "bound") for s in "+-"
                ]
    yield from edits


def _names(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.Name):
        parent, own = site.parent(node), site.variables(node)
        if isinstance(parent, ast.Call) and parent.func is node:
            continue
        if node.id == "random":
            yield from (
                site.put(node, name, USUAL, "name") for name in site.variables(node, "Random")
            )
        is_stored = isinstance(node.ctx, ast.Store)
        if is_stored and not isinstance(parent, ast.Assign | ast.AugAssign):
            continue
        kinds = site.kinds(node)
        kinds = kinds | {"list", "grid"} if kinds & {"list", "grid"} else kinds
        rank = UNLIKELY if is_stored else POSSIBLE if node.id in own else COMMON
        alike = site.variables(node, *kinds)
        for name in own:
            if name != node.id:
                yield site.put(node, name, rank if name in alike else LAST, "name")
        if not is_stored and isinstance(parent, ast.Compare | ast.Assign | ast.Call | ast.Return):
            yield from _parts_and_wholes(site, node)
    comparisons = [[node.left, *node.comparators] for node in site.all(ast.Compare)]
    for left, right, *_ in comparisons:
        for index in (
            "01"
            if site.may_be(left, "tuple", "cell") and site.may_be(right, "tuple", "cell")
            else ""
        ):
            first, second = (
                site.put(it, f"{site[it]}[{index}]", UNLIKELY, "expression") for it in (left, right)
            )
            yield first.plus(second)


def _parts_and_wholes(site: Site, node: ast.Name) -> Iterator[Edit]:
    """An index for its item, a pair for one of its parts, and the like."""
    kinds = site.kinds(node)
    texts = [f"{node.id}[0]", f"{node.id}[1]"] if kinds & {"tuple", "cell"} else []
    if kinds & {"list", "set", "tuple", "dict"}:
        texts.append(f"len({node.id})")
    if "int" in kinds:
        for grid in site.variables(node, "grid")[:1] if site.facts.kinds else ():
            yield from (
                site.put(node, f"len({it})", POSSIBLE, "size") for it in (grid, f"{grid}[0]")
            )
        texts += [f"{name}[{node.id}]" for name in site.variables(node, "list", "tuple")]
    yield from (site.put(node, text, RARE, "expression") for text in texts)


def _orders(site: Site) -> Iterator[Edit]:
    def swap(a: Any, b: Any, rank: float) -> Edit:
        return site.put(a, site[b], rank, "order").plus(site.put(b, site[a], rank, "order"))

    for node in site.piece.nodes:
        match node:
            case ast.Tuple([a, b]) if not isinstance(a, ast.Constant | ast.UnaryOp):
                yield swap(a, b, COMMON)
            case ast.Call(args=args) if called(node) != "print":
                yield from (swap(a, b, LIKELY) for a, b in pairwise(args))
            case ast.Assign([ast.Name() | ast.Subscript() as a], ast.Name() | ast.Subscript() as b):
                yield swap(a, b, LIKELY)
            case ast.Subscript(ast.Subscript(_, a), b):
                yield swap(a, b, COMMON)
            case ast.BinOp(a, ast.Sub() | ast.Add() | ast.FloorDiv() | ast.Mod() | ast.Div(), b):
                yield swap(a, b, POSSIBLE)
    by_line = defaultdict(list)
    for node in site.all(ast.Name):
        if site.kinds(node) == {"int"}:
            by_line[node.lineno, None].append(node)
            by_line[node.lineno, site.around(node, ast.Compare)].append(node)
    for nodes in by_line.values():
        for a, b in combinations(sorted({node.id for node in nodes}), 2):
            first, *others = (
                site.put(node, b if node.id == a else a, POSSIBLE, "order")
                for node in nodes
                if node.id in (a, b)
            )
            yield first.plus(*others)


def _calls(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.Call):
        name, end = called(node), site.piece.span(node.func)[1]
        for other in _CALLS.get(name, ()):
            edit = site.put_at((end - len(name), end), other, node.func.end_lineno, LIKELY, "call")
            yield _as_a_queue(site, node, edit) if other == "popleft" else edit
        given = [site[part] for part in [*node.args, *node.keywords]]
        options = {
            "pop": [["0"] if not given else []],
            "sort": [[*given, "reverse=True"]],
            "sorted": [[*given, "reverse=True"]],
            "enumerate": [[*given, "1"]],
            "deque": [[f"[{text}]" for text in given]],
        }.get(name, [])
        options += [[*given, f"{flag}={not on}"] for flag, on in _switches(site, node)]
        options += [given[:k] + given[k + 1 :] for k in range(len(node.args), len(given))]
        for arguments in options:
            edit = site.put(node, f"{site[node.func]}({', '.join(arguments)})", LIKELY, "call")
            yield _as_a_queue(site, node, edit) if (name, arguments) == ("pop", ["0"]) else edit
        if isinstance(site.parent(node), ast.Assign | ast.Compare | ast.Lambda) and name != "len":
            yield site.put(node, f"len({site[node]})", RARE, "call")
        if name == "set" and not given:
            yield from (
                site.put(node, f"{{{cell}}}", LIKELY, "value")
                for cell in site.variables(node, "cell")
            )
        if name in ("append", "add", "extend") and len(given) == 1:
            yield site.put(node.args[0], f"[{given[0]}]", RARE, "expression")
            if name == "append":
                yield site.put(
                    node, f"{site[node.func][:-6]}insert(0, {given[0]})", UNLIKELY, "call"
                )
    for node in site.all(ast.BinOp):
        if isinstance(node.op, ast.Sub) and called(site.parent(node)) != "abs":
            yield site.put(node, f"abs({site[node]})", POSSIBLE, "call")
        for part in (node.left, node.right) if isinstance(node.op, ast.Add) else ():
            if site.may_be(part, "tuple", "cell"):
                yield site.put(part, f"[{site[part]}]", RARE, "expression")
    for node in site.all(ast.List):
        for name in () if node.elts else site.variables(node, "cell"):
            yield site.put(node, f"[{name}]", POSSIBLE, "value")
    for node in site.all(ast.AugAssign):
        if site.may_be(node.target, "list"):
            yield site.put(node.value, f"[{site[node.value]}]", POSSIBLE, "expression")


def _terms(site: Site) -> Iterator[Edit]:
    """An amount that lacks one of its terms, as `speed` for `speed * dt`."""
    for node in site.all(ast.Name):
        parent, kinds = site.parent(node), site.kinds(node)
        is_used = isinstance(parent, ast.Compare | ast.Return | ast.AugAssign) or site.calls_own(
            parent
        )
        if not isinstance(node.ctx, ast.Load) or not (is_used or called(parent) == "len"):
            continue
        match parent:
            case ast.Compare(item, [ast.In() | ast.NotIn() as sign], [last]) if last is node:
                more = "or {} in {}" if isinstance(sign, ast.In) else "and {} not in {}"
                for name in site.variables(node, "set", "dict"):
                    text = f"{site[node]} {more.format(site[item], name)}"
                    yield site.put(node, text, UNLIKELY, "condition")
                continue
        for kind, signs in ({"int", "float"}, "-+*"), ({"set"}, "-|&"):
            for name in site.variables(node, *kind) if kinds & kind else ():
                if name != node.id:
                    rank = UNLIKELY if site.calls_own(parent) or "set" in kind else REMOTE
                    yield from (
                        site.put(node, f"{node.id} {sign} {name}", rank, "expression")
                        for sign in signs
                    )
    texts = [
        node
        for node in site.all(ast.Constant)
        if isinstance(node.value, str) and len(node.value) < 9
    ]
    for a, b in combinations(sorted({node.value for node in texts})[:5], 2):
        swaps = [
            site.put(it, repr(b if it.value == a else a), UNLIKELY, "value")
            for it in texts
            if it.value in (a, b)
        ]
        yield from swaps
        yield from (
            first.plus(second) for first, second in pairwise(sorted(swaps, key=lambda e: e.changes))
        )


def _as_a_queue(site: Site, node: ast.Call, edit: Edit) -> Edit:
    text = say(
        "On line {line}, `{code}` takes the last item, as from a stack, which makes a search go "
        "depth first. The cases pass when it takes the first, as from a queue.",
        line=site.number(node),
        code=site[node],
    )
    is_taken_in_a_loop = site.around(node, ast.While) and not node.args
    return edit._replace(rank=USUAL).named("depth-first", text) if is_taken_in_a_loop else edit


def _switches(site: Site, call: ast.Call) -> Iterator[tuple[str, bool]]:
    """The called function's options that are True or False by default."""
    function = site.program.scope.get(called(call))
    defaults, code = getattr(function, "__defaults__", None), getattr(function, "__code__", None)
    if defaults and code:
        names = code.co_varnames[code.co_argcount - len(defaults) : code.co_argcount]
        yield from ((n, d) for n, d in zip(names, defaults, strict=True) if isinstance(d, bool))


def _unwrapped(site: Site) -> Iterator[Edit]:
    """An expression that is one layer too thick."""
    for node in site.piece.nodes:
        match node:
            case ast.Call(ast.Name(), [inner]) | ast.List([inner]) | ast.UnaryOp(ast.USub(), inner):
                yield site.put(node, site[inner], UNLIKELY, "expression")
            case ast.Subscript(inner, ast.Constant() | ast.Slice()):
                yield site.put(node, site[inner], UNLIKELY, "expression")
            case ast.BinOp(left, _, right):
                yield from (
                    site.put(node, site[part], RARE, "expression") for part in (left, right)
                )


def _directions(site: Site) -> Iterator[Edit]:
    """A list of steps, such as `[(r - 1, c), (r + 1, c)]`, that lacks some or has too many."""
    for node in site.all(ast.List, ast.Tuple):
        pairs = [
            item.elts for item in node.elts if isinstance(item, ast.Tuple) and len(item.elts) == 2
        ]
        if len(pairs) >= 2 and len(pairs) == len(node.elts):
            row, col = (_origin(site, part) for part in pairs[0])
            for steps in (SIDES, AROUND, [step for step in AROUND if 0 not in step]):
                cells = ", ".join(
                    f"({_step(row, down)}, {_step(col, right)})" for down, right in steps
                )
                yield site.put(node, f"[{cells}]", POSSIBLE, "steps")
        elif re.fullmatch(r".(-1|0), ?[01].", site[node]):
            yield site.put(node, "[-1, 0, 1]", POSSIBLE, "steps")


def _origin(site: Site, part: ast.expr) -> str:
    if isinstance(part, ast.Constant | ast.UnaryOp):
        return ""
    return site[part.left if isinstance(part, ast.BinOp) else part]


def _step(origin: str, offset: int) -> str:
    return {-1: f"{origin} - 1", 0: origin, 1: f"{origin} + 1"}[offset] if origin else str(offset)
