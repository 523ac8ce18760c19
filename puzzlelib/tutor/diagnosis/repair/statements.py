"""Proposes changes to whole lines: their place, their depth, and those that are missing."""

import ast
import textwrap
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from puzzlelib.tutor.diagnosis.edits import JUMPS, LOOPS, Edit, Site, called, names_in
from puzzlelib.tutor.diagnosis.ranks import COMMON, LIKELY, POSSIBLE, RARE, UNLIKELY, USUAL
from puzzlelib.wording import say

_PLAIN_VALUES = ["True", "False", "None", "0", "1", "[]"]
_COLLECTIONS = "list", "grid", "set", "dict", "tuple", "deque", "str"


def proposals(site: Site) -> Iterator[Edit]:
    for propose in (
        _jumps,
        _keywords,
        _depths,
        _moves,
        _returns,
        _copies,
        _undoing,
        _marks,
        _empty,
    ):
        yield from propose(site)
    for statement in site.statements:
        if not isinstance(statement, ast.FunctionDef):
            yield site.remove(statement, POSSIBLE)


def _jumps(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.Break, ast.Continue, ast.Return, ast.Pass):
        if site.around(node, *LOOPS):
            rank = LIKELY if isinstance(node, ast.Return) else USUAL
            yield from (site.put(node, word, rank, "flow") for word in ("continue", "break"))
        if not isinstance(node, ast.Return):
            for value in ("", *_values(site, node)):
                yield site.put(node, f"return {value}".strip(), UNLIKELY, "flow")
    for node in site.statements:
        is_last = site.is_alone(node) and site.block(node)[-1] is node
        if is_last and not isinstance(node, JUMPS):
            words = ["break", "continue"] if site.around(node, *LOOPS) else []
            if isinstance(site.parent(node), ast.If):
                yield from (site.after(node, word, UNLIKELY) for word in [*words, "return"])
            elif words:
                yield site.after(node, "break", UNLIKELY)


def _keywords(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.If, ast.While):
        start = site.piece.span(node)[0]
        word = "while" if isinstance(node, ast.While) else "elif" if site.is_elif(node) else "if"
        others = {"while": ["if"], "elif": ["if"], "if": ["while", "elif"]}[word]
        for other in others:
            yield site.put_at((start, start + len(word)), other, node.lineno, POSSIBLE, "flow")
        if word == "elif" and not node.orelse:
            yield site.put_at(
                (start, site.piece.span(node.test)[1]), "else", node.lineno, UNLIKELY, "flow"
            )


def _depths(site: Site) -> Iterator[Edit]:
    """Lines that are indented too far, or not far enough."""
    for node in site.statements:
        block, parent = site.block(node), site.parent(node)
        place = block.index(node)
        if not site.is_alone(node):
            continue
        if not isinstance(parent, ast.FunctionDef) and len(block) - place <= 3:
            yield from _outdented(site, node)
        inner = block[place - 1] if place else None
        while isinstance(inner, ast.If | ast.For | ast.While):
            inner = (inner.orelse or inner.body)[-1]
            if site.is_alone(inner):
                moved = site.after(inner, site.bare(node), LIKELY, "depth")._replace(lines=())
                yield site.remove(node, LIKELY, "depth").plus(moved)
                for last in block[place + 1 : place + 5]:
                    moved = site.after(inner, site.bare(node, last), 0)._replace(lines=())
                    yield site.put_at(
                        site.lines_of(node, last), "", node.lineno, POSSIBLE, "depth"
                    ).plus(moved)


def _outdented(site: Site, node: ast.stmt) -> Iterator[Edit]:
    """The statement and the rest of its block, behind each statement that they stand in."""
    block, parent = site.block(node), site.parent(node)
    whole = block[0] is node
    span, filler = site.lines_of(node, block[-1]), site.margin(node) + "pass\n" if whole else ""
    if whole and block is getattr(parent, "orelse", None):  # Its `else:` goes too.
        span, filler = (site.piece.starts[parent.body[-1].end_lineno + 1], span[1]), ""
    left_loop = False
    for outer in site.piece.ancestors(node):
        if isinstance(outer, ast.FunctionDef | ast.ClassDef):
            break
        if isinstance(outer, ast.stmt) and site.is_alone(outer):
            left_loop = left_loop or isinstance(outer, LOOPS)
            moved = site.after(outer, site.bare(node, block[-1]), 0)._replace(lines=())
            edit = site.put_at(
                span, filler, node.lineno, POSSIBLE if filler else USUAL, "depth"
            ).plus(moved)
            if filler and outer is parent and isinstance(outer, ast.If) and not outer.orelse:
                text = textwrap.indent(site.bare(node, block[-1]) + "\n", site.margin(outer))
                edit = site.put_at(site.lines_of(outer), text, outer.lineno, POSSIBLE, "extra")
            yield _out_of_a_loop(site, node, edit) if left_loop else edit


def _out_of_a_loop(site: Site, node: ast.stmt, edit: Edit) -> Edit:
    text = say(
        "The `return` on line {line} stands inside a loop, "
        "so it ends the function before the loop has had all its turns.",
        line=site.number(node),
    )
    has_returned = isinstance(node, ast.Return) and site.ran(node.lineno)
    return edit.named("returns-in-loop", text) if has_returned else edit


def _moves(site: Site) -> Iterator[Edit]:
    """Lines that come too early or too late."""
    for node in filter(site.is_alone, site.statements):
        block, text = site.block(node), site.bare(node)
        targets: list[Edit] = []
        for distance, other in enumerate(reversed(block[: block.index(node)])):
            if other in site.statements and site.is_alone(other):
                targets.append(site.before(other, text, UNLIKELY if distance else POSSIBLE))
        for other in block[block.index(node) + 2 :]:
            targets.append(site.after(other, text, RARE))
        if isinstance(node, ast.Assign | ast.Expr):
            outers = [o for o in site.piece.ancestors(node) if isinstance(o, (*LOOPS, ast.If))]
            targets += [
                site.before(outer, text, LIKELY) for outer in outers if site.is_alone(outer)
            ]
            loops = [
                o for o in site.all(*LOOPS) if o.lineno > node.lineno and site.is_alone(o.body[0])
            ]
            if isinstance(node, ast.Assign):
                targets += [site.before(loop.body[0], text, POSSIBLE) for loop in loops]
        for target in targets:
            yield site.remove(node, target.rank, "place").plus(target)


def _values(site: Site, node: ast.AST) -> list[str]:
    """What a function could return here."""
    own = [site[other.value] for other in site.all(ast.Return) if other.value]
    sizes = [f"len({name})" for name in site.variables(node, "list", "tuple", "set", "str")]
    short = [text for text in own if len(text) < 40]
    return list(dict.fromkeys([*_PLAIN_VALUES, *short, *site.variables(node), *sizes]))


def _returns(site: Site) -> Iterator[Edit]:
    for function in site.all(ast.FunctionDef):
        last = function.body[-1]
        if not isinstance(last, ast.Return) and site.is_alone(last):
            yield from (
                site.after(last, f"return {v}", COMMON, "return") for v in _values(site, last)
            )
    for node in site.all(ast.Return):
        for value in _values(site, node):
            yield site.put(node, f"return {value}", UNLIKELY, "result")
        if node.value and not isinstance(node.value, ast.Tuple):
            yield site.put(node.value, f"[{site[node.value]}]", POSSIBLE, "result")
        if node.value and site.may_be(node.value, "list"):
            yield site.put(node.value, f"{site[node.value]}[::-1]", LIKELY, "result")
        if node.value and site.may_be(node.value, "list", "set", "tuple", "deque", "dict", "other"):
            for maker in ("list", "set", "tuple"):
                yield site.put(node.value, f"{maker}({site[node.value]})", UNLIKELY, "result")
        if site.around(node, *LOOPS) and isinstance(node.value, ast.Call | ast.Compare):
            for test, value in [(site[node.value], "True"), (f"not ({site[node.value]})", "False")]:
                text = f"if {test}:\n{site.margin(node)}    return {value}"
                yield _out_of_a_loop(site, node, site.put(node, text, LIKELY, "flow"))
    for node in site.all(*LOOPS):
        if site.is_alone(node) and site.parent(node) not in site.functions.values():
            for value in ("False", "True", "None", *site.variables(node, "int")):
                yield site.after(
                    node, f"return {value}", LIKELY if value.istitle() else RARE, "return"
                )
    for node in site.all(ast.Expr):
        yield site.put(node, f"return {site[node]}", POSSIBLE, "return")


def _copies_of(site: Site, name: str) -> list[str]:
    kinds = site.facts.kinds.get(name, set())
    texts = [f"{kind}({name})" for kind in ("list", "set", "dict") if kind in kinds]
    if "grid" in kinds:
        texts = [f"list({name})", f"[list(row) for row in {name}]"]
    return texts + [f"list({name})"] * bool(kinds & {"tuple"})


def _copies(site: Site) -> Iterator[Edit]:
    for node in site.all(ast.Name):
        parent = site.parent(node)
        stored = called(parent) in ("append", "add") or isinstance(parent, ast.Yield)
        passed = isinstance(parent, ast.Assign | ast.Return | ast.List) or site.calls_own(parent)
        if isinstance(node.ctx, ast.Load) and (stored or passed):
            for text in _copies_of(site, node.id):
                edit = site.put(node, text, COMMON if stored else POSSIBLE, "copy")
                sentence = say(
                    "Line {line} stores `{name}` itself and not a copy, so a later change to the "
                    "one shows in the other.",
                    line=site.number(node),
                    name=node.id,
                )
                is_live = stored and not site.kinds(node) & {"tuple"}
                yield edit.named("stores-live-board", sentence) if is_live else edit
    for node in site.all(ast.Assign):
        match node.value:
            case ast.Subscript(grid, ast.Slice()) | ast.Call(ast.Attribute(grid, "copy"), []):
                yield site.put(node.value, f"[list(row) for row in {site[grid]}]", COMMON, "copy")
            case ast.Call(ast.Name("list" | "copy") | ast.Attribute(attr="copy"), [grid]):
                yield site.put(node.value, f"[list(row) for row in {site[grid]}]", COMMON, "copy")
            case ast.Subscript() as item:
                for maker in site.kinds(node.targets[0]) & {"list", "set"}:
                    yield site.put(item, f"{maker}({site[item]})", LIKELY, "copy")
        match node.targets:
            case [ast.Subscript(ast.Subscript(ast.Name(name))) as place]:  # It is put back.
                for other in site.variables(node, "grid"):
                    yield site.put(
                        node.value, site[place].replace(name, other, 1), POSSIBLE, "expression"
                    )
            case [ast.Name(name) as target] if site.may_be(target, "list", "grid"):
                yield site.put(target, f"{name}[:]", POSSIBLE, "copy")
    for function in site.all(ast.FunctionDef):
        first = site.first_of(function)
        for parameter in function.args.args if site.is_alone(first) else ():
            for text in _copies_of(site, parameter.arg):
                yield site.before(first, f"{parameter.arg} = {text}", POSSIBLE, "copy")


def undo_of(site: Site, node: ast.stmt) -> list[str]:
    match node:
        case ast.Expr(ast.Call(ast.Attribute(owner, "append"), [_])):
            return [f"{site[owner]}.pop()"]
        case ast.Expr(ast.Call(ast.Attribute(owner, "add"), [item])):
            return [f"{site[owner]}.remove({site[item]})"]
        case ast.Assign([ast.Subscript() as place], ast.Constant(True)):
            return [f"{site[place]} = False"]
        case ast.Assign([ast.Subscript() as place]):
            return [f"{site[place]} = 0", f"{site[place]} = None"]
    return []


def _undoing(site: Site) -> Iterator[Edit]:
    """A choice that is never taken back, or not on every way out."""
    for node in filter(site.is_alone, site.statements):
        block, loop = site.block(node), site.around(node, *LOOPS)
        later = block[block.index(node) + 1 :]
        if not any(site.calls_own(part) for other in later for part in ast.walk(other)):
            continue
        text = say(
            "What line {line} does is not always taken back afterwards, so it is still in force "
            "when the function goes on.",
            line=site.number(node),
        )
        exits = [part for other in later for part in ast.walk(other) if isinstance(part, JUMPS)]
        done = [site[it] for it in later]
        all_due = [it for other in block for it in undo_of(site, other)[:1] if it not in done]
        together = ["\n".join(all_due)] * (len(all_due) > 1 and all_due[0] in undo_of(site, node))
        for undo in [*undo_of(site, node), *together]:
            edits = [site.after(other, undo, LIKELY) for other in [*later, loop] if other]
            edits += [site.before(exit, undo, LIKELY) for exit in exits if site.is_alone(exit)]
            for edit in edits:
                edit = edit._replace(lines=(*edit.lines, node.lineno))
                yield edit.named("no-undo", text) if loop else edit  # Only a choice needs undoing.


def _marks(site: Site) -> Iterator[Edit]:
    """A collection that is asked `in`, but never told; or a variable that never moves."""
    for test in site.all(ast.Compare):
        match test:
            case ast.Compare(item, [ast.In() | ast.NotIn()], [ast.Name(name) as seen]):
                method = "add" if site.may_be(seen, "set") else "append"
                if branch := site.around(test, ast.If):
                    line = f"{name}.{method}({ast.unparse(item)})"
                    text = say(
                        "The `{item}` of line {line} is put into `{name}` too late, or never, so "
                        "the same one is handled again.",
                        line=site.number(test),
                        item=ast.unparse(item),
                        name=name,
                    )
                    edits = [site.before(branch.body[0], line, LIKELY)] * site.is_alone(
                        branch.body[0]
                    )
                    edits += [site.after(branch, line, LIKELY)] * site.is_alone(branch)
                    for edit in edits:
                        yield edit._replace(lines=(*edit.lines, test.lineno)).named(
                            "no-visited-mark", text
                        )
    for loop in site.all(ast.While):
        counters = [name for name in site.variables(loop, "int") if name in names_in(loop.test)]
        ends: list[Any] = [loop.body[-1]] * site.is_alone(loop.body[-1])
        for name, end in ((name, end) for name in counters for end in ends):
            yield from (site.after(end, f"{name} {sign}= 1", POSSIBLE) for sign in "+-")
    for branch in site.all(ast.If):
        match branch.test:
            case ast.Compare(a, [ast.Lt() | ast.Gt() | ast.LtE() | ast.GtE()], [b]) if (
                site.is_alone(branch.body[-1])
            ):
                for best, new in ((a, b), (b, a)):  # The best so far is never updated.
                    if isinstance(best, ast.Name):
                        yield site.after(branch.body[-1], f"{best.id} = {site[new]}", LIKELY)
    for first, second in pairwise(site.all(ast.For)):
        if (
            isinstance(first.target, ast.Name)
            and called(second.iter) == "range"
            and second.iter.args
        ):
            start = f"range({first.target.id} + 1, {site[second.iter.args[-1]]})"
            yield site.put(second.iter, start, UNLIKELY, "bound")


def _empty(site: Site) -> Iterator[Edit]:
    """An answer for the case in which there is nothing to work on."""
    for function in site.all(ast.FunctionDef):
        first, margin = site.first_of(function), site.margin(site.first_of(function))
        step = margin.removeprefix(site.margin(function))
        for name in (parameter.arg for parameter in function.args.args if site.is_alone(first)):
            if site.facts.kinds.get(name, set()) & {*_COLLECTIONS}:
                for value in _PLAIN_VALUES:
                    yield site.before(
                        first, f"if not {name}:\n{step}return {value}", UNLIKELY, "case"
                    )
