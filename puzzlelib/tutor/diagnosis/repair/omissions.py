"""Proposes an idea that is missing altogether, made from the learner's own statements."""

import ast
import re
import textwrap
from collections.abc import Iterator
from itertools import chain, combinations, product
from typing import Any

from puzzlelib.tutor.diagnosis.edits import LOOPS, Edit, Site, called, names_in
from puzzlelib.tutor.diagnosis.ranks import COMMON, LIKELY, POSSIBLE, RARE, UNLIKELY, USUAL
from puzzlelib.tutor.diagnosis.repair.statements import undo_of

_SIZED = "list", "tuple", "str", "dict", "set", "grid"


def proposals(site: Site) -> Iterator[Edit]:
    for propose in (
        _reset,
        _priority,
        _rest,
        _orders,
        _passes,
        _until_done,
        _first_choice,
        _best,
        _no_answer,
        _both_ways,
        _results,
        _steps,
    ):
        yield from propose(site)


def _reset(site: Site) -> Iterator[Edit]:
    """A count goes on where it should begin again."""
    for branch in (it for it in site.all(ast.If) if site.around(it, *LOOPS)):
        counts = [it.target for it in branch.body if isinstance(it, ast.AugAssign)]
        for count, start in product(
            counts if site.is_alone(branch) and not branch.orelse else (), "01"
        ):
            yield site.after(branch, f"else:\n    {site[count]} = {start}", UNLIKELY)


def _priority(site: Site) -> Iterator[Edit]:
    """A heap sorts its pairs by their first part, and that is the wrong one."""
    pairs = [
        it
        for it in site.all(ast.Tuple)
        if len(it.elts) == 2
        and (
            isinstance(outer := site.parent(it), ast.List)
            or called(getattr(outer, "value", outer)) in ("heappush", "heappop")
        )
    ]
    swaps = [
        site.put(it, f"({site[it.elts[1]]}, {site[it.elts[0]]})", LIKELY, "order") for it in pairs
    ]
    if 1 < len(swaps) <= 4 and "heappop" in site.piece.text:
        yield swaps[0].plus(*swaps[1:])


def _rest(site: Site) -> Iterator[Edit]:
    """A loop goes through two lists, and ends with the shorter."""
    for loop in filter(site.is_alone, site.all(ast.While)):
        rests: dict[str, list[str]] = {}
        for node in ast.walk(loop):
            match node:
                case ast.Call(ast.Attribute(out, "append"), [ast.Subscript(items, ast.Name(k))]):
                    rests.setdefault(site[out], []).append(f"{site[items]}[{k}:]")
                case ast.Call(
                    ast.Attribute(out, "append"), [ast.Call(ast.Attribute(items, "pop"))]
                ):
                    rests.setdefault(site[out], []).append(site[items])
        for name, parts in rests.items() if isinstance(loop.test, ast.BoolOp) else ():
            for chosen in dict.fromkeys([*parts, " + ".join(parts)]):
                edit = site.after(loop, f"{name}.extend({chosen})", POSSIBLE)
                yield edit._replace(lines=(*edit.lines, loop.lineno))


def _plain_loops(site: Site) -> Iterator[Any]:
    """A search is never reordered."""
    loops = filter(site.is_alone, site.all(ast.For))
    return (it for it in loops if not any(map(site.calls_own, ast.walk(it))))


def _orders(site: Site) -> Iterator[Edit]:
    """A pass has to go another way."""
    for loop in _plain_loops(site):
        if called(loop.iter) == "range":
            yield site.put(loop.iter, f"reversed({site[loop.iter]})", UNLIKELY, "order")
        if isinstance(inner := loop.body[0], ast.For) and not names_in(loop.target) & names_in(
            inner.iter
        ):
            a, b = (
                (site.piece.span(it.target)[0], site.piece.span(it.iter)[1]) for it in (loop, inner)
            )
            first = site.put_at(a, site.piece.text[slice(*b)], loop.lineno, RARE, "order")
            yield first.plus(
                site.put_at(b, site.piece.text[slice(*a)], inner.lineno, RARE, "order")
            )


def _passes(site: Site) -> Iterator[Edit]:
    """One pass is not enough: it takes one for each item."""
    for loop in _plain_loops(site):
        body = textwrap.indent(site.bare(loop), "    ")
        for name in () if site.around(loop, *LOOPS) else site.variables(loop, *_SIZED)[:3]:
            text = textwrap.indent(f"for _ in range(len({name})):\n{body}\n", site.margin(loop))
            yield site.put_at(site.lines_of(loop), text, loop.lineno, LIKELY, "again")


def _until_done(site: Site) -> Iterator[Edit]:
    """Passes that fill sets have to be repeated until they add nothing."""
    for function in site.all(ast.FunctionDef):
        passes = [
            it
            for it in function.body
            if isinstance(it, ast.For) or (isinstance(it, ast.Expr) and site.calls_own(it.value))
        ]
        sets = [
            it for it in sorted(names_in(function.body[-1])) if site.facts.kinds.get(it) == {"set"}
        ]
        size = " + ".join(f"len({it})" for it in sets)
        for first in filter(site.is_alone, passes[-2:][::-1] if sets else ()):
            body = textwrap.indent(f"known = {size}\n{site.bare(first, passes[-1])}\n", "    ")
            text = textwrap.indent(f"known = -1\nwhile known < {size}:\n{body}", site.margin(first))
            yield site.put_at(site.lines_of(first, passes[-1]), text, first.lineno, COMMON, "again")


def _first_choice(site: Site) -> Iterator[Edit]:
    """A search returns what its first choice has led to, even if that is a dead end."""
    for node in filter(site.is_alone, site.all(ast.Return)):
        if site.around(node, ast.For) and site.calls_itself(node.value):
            undoing = [text for it in site.block(node) for text in undo_of(site, it)[:1]]
            for test, undo in product(("found", "found is not None"), ([], undoing)):
                lines = [f"found = {site[node.value]}", f"if {test}:", "    return found", *undo]
                yield site.put(node, f"\n{site.margin(node)}".join(lines), LIKELY, "flow")


def _best(site: Site) -> Iterator[Edit]:
    """The last value counts, where the best of all should."""
    for node in (it for it in site.all(ast.Assign) if site.around(it, *LOOPS)):
        old, new = site[node.targets[0]], site[node.value]
        match node.targets[0]:
            case ast.Subscript(table, key) if site.kinds(table) == {"dict"}:
                old = f"{site[table]}.get({site[key]}, {new})"
            case ast.Name() as flag if site.kinds(flag) == {"bool"}:
                for word in ("and", "or") if names_in(node.value) else ():
                    yield site.put(node.value, f"{old} {word} {new}", LIKELY, "overwrite")
        if names_in(node.value) and site.may_be(node.targets[0], "int", "float"):
            for choose in ("min", "max"):
                yield site.put(node.value, f"{choose}({old}, {new})", UNLIKELY, "overwrite")
    for node in site.all(ast.Return):
        if isinstance(node.value, ast.Subscript) and site.kinds(node.value.value) == {"list"}:
            for choose in ("max", "min", "sum"):
                text = f"{choose}({site[node.value.value]})"
                yield site.put(node.value, text, POSSIBLE, "result")


def _no_answer(site: Site) -> Iterator[Edit]:
    """A starting value, such as infinity, is given back as if it were a result."""
    for function in site.all(ast.FunctionDef):
        starts: list[Any] = [it.value for it in function.body if isinstance(it, ast.Assign)]
        fillings = [it.left.elts for it in starts if isinstance(getattr(it, "left", 0), ast.List)]
        starts = [*(it for it in starts if site.may_be(it, "int", "float")), *chain(*fillings)]
        match function.body[-1]:
            case ast.Return(ast.Name() | ast.Subscript() as value) as end if site.is_alone(end):
                for start, answer in product(starts[:4], ("-1", "None", "0")):
                    text = f"if {site[value]} == {site[start]}:\n    return {answer}"
                    yield site.before(end, text, UNLIKELY, "case")


def _both_ways(site: Site) -> Iterator[Edit]:
    """What is done for the pair `a, b` is not done for `b, a`."""
    for loop in site.all(ast.For):
        names = [it.id for it in getattr(loop.target, "elts", ()) if isinstance(it, ast.Name)]
        for a, b in combinations(names, 2):
            swapped = {a: b, b: a}
            for node in (it for it in loop.body if {a, b} <= names_in(it) and site.is_alone(it)):
                words = re.split(r"\b", site.bare(node))
                text = "".join(swapped.get(word, word) for word in words)
                edit = site.after(node, text, UNLIKELY)
                yield edit._replace(lines=(*edit.lines, node.lineno))


def _results(site: Site) -> Iterator[Edit]:
    """What a call gives back is not stored, or is the opponent's and keeps its sign."""
    for call in filter(site.calls_own, site.all(ast.Call)):
        if isinstance(parent := site.parent(call), ast.Expr):
            for place in (it for it in call.args[:1] if isinstance(it, ast.Name | ast.Attribute)):
                yield site.put(call, f"{site[place]} = {site[call]}", POSSIBLE, "call")
        elif isinstance(parent, ast.Assign) and site.kinds(parent.targets[0]) & {"int", "float"}:
            yield site.put(call, f"-{site[call]}", LIKELY, "operator")


def _steps(site: Site) -> Iterator[Edit]:
    """A list of steps lacks the opposite of one of them, and may have another one twice."""
    for node in site.all(ast.List, ast.Tuple, ast.Dict):
        items = node.values if isinstance(node, ast.Dict) else node.elts
        try:
            steps = [(0 + down, 0 + right) for down, right in map(ast.literal_eval, items)]
        except (ValueError, TypeError):
            continue
        mirrored = (it for a, b in steps for it in [(-a, -b), (a, -b), (b, a)])
        twice = [it for it, step in zip(items, steps, strict=True) if steps.count(step) > 1]
        for step in dict.fromkeys(it for it in mirrored if it not in steps and len(steps) > 2):
            last = items[-1]
            yield from (site.put(it, str(step), USUAL, "steps") for it in twice[::-1])
            yield site.put(last, f"{site[last]}, {step}", POSSIBLE, "steps")
