"""Slips that Python lets pass, and that show only later, if at all."""

import ast
import re
from collections.abc import Iterator
from inspect import CO_GENERATOR
from itertools import product
from typing import Any

from puzzlelib.tutor.diagnosis.edits import Site, called
from puzzlelib.tutor.diagnosis.ranks import COMMON, SURE
from puzzlelib.tutor.diagnosis.slips.slip import Slip, quoted, slip
from puzzlelib.tutor.diagnosis.trace import Moment
from puzzlelib.tutor.judging.calls import Trial
from puzzlelib.wording import say

_CHANGERS = {
    "shuffle",
    "sort",
    "reverse",
    "append",
    "extend",
    "insert",
    "remove",
    "add",
    "update",
    "discard",
}
_MAKERS = {"union", "difference", "intersection", "upper", "lower", "strip", "replace"}
_CHANGING = {"list", "grid", "set", "dict", "deque"}


def slips(site: Site, trial: Trial) -> Iterator[Slip]:
    error = trial.failure.error if trial.failure else None
    gave_none = trial.returned and trial.result is None and trial.case.value is not None
    is_harmful = gave_none and trial.answer is None  # An exercise may take None for False.
    met_none = gave_none or "NoneType" in str(error)
    for node in site.piece.nodes:
        if isinstance(node, ast.stmt | ast.expr) and site.ran(_statement(site, node).lineno):
            yield from _none_from_method(site, node, met_none)
            yield from _thrown_away(site, node, gave_none)
            yield from _misread(site, node)
    yield from _outer_names(site)
    yield from _own_copies(site)
    for moment in site.facts.gave_none:
        if site.program.index_of(moment.code) == site.index:
            yield from _no_return(site, moment, is_harmful and moment is site.facts.returned)


def _statement(site: Site, node: Any) -> Any:
    return node if isinstance(node, ast.stmt) else site.around(node, ast.stmt) or node


def _none_from_method(site: Site, node: Any, met_none: bool) -> Iterator[Slip]:
    call = node.value if isinstance(node, ast.Assign | ast.Return) else None
    if not isinstance(call, ast.Call) or called(call) not in _CHANGERS:
        return
    owner = (
        call.args[0]
        if called(call) == "shuffle" and call.args
        else getattr(call.func, "value", None)
    )
    if not owner or not site.kinds(owner) & _CHANGING:
        return
    text = say(
        "On line {line}, `{code}` changes `{name}` in place and gives back None, not `{name}`.",
        name=site[owner],
        **quoted(site, call),
    )
    fix = site[call]
    if isinstance(node, ast.Return):
        fix += f"\n{site.margin(node)}return {site[owner]}"
    elif site[node.targets[0]] != site[owner]:
        fix += f"\n{site.margin(node)}{site[node.targets[0]]} = {site[owner]}"
    advice = say(
        "Put `{code}` on a line of its own, and then use `{name}`.",
        code=site[call],
        name=site[owner],
    )
    is_last = site.facts.returned is not None and site.facts.returned.line == node.lineno
    sure = met_none and (is_last or not isinstance(node, ast.Return))
    yield slip(site, node, "none-from-method", text, fix, sure=sure)._replace(advice=[advice])


def _thrown_away(site: Site, node: Any, gave_none: bool) -> Iterator[Slip]:
    """A line that works something out, and keeps nothing of it."""
    if not isinstance(node, ast.Expr):
        return
    value, named = node.value, quoted(site, node)
    unused = say("Line {line} works out `{code}`, but does not keep the result.", **named)
    match value:
        case ast.Compare(left, [ast.Eq()], [right]):
            text = say(
                "On line {line}, `{code}` only compares. It takes a single `=` to assign.", **named
            )
            yield slip(site, node, "compares-for-assigns", text, f"{site[left]} = {site[right]}")
        case ast.Call(ast.Name("print"), [*_, shown]) if gave_none:
            text = say(
                "Line {line} prints a value, but printing does not hand it back: the caller gets "
                "None.",
                **named,
            )
            never = (
                not any(it.value for it in site.piece.all(ast.Return))
                and site.piece.name == site.program.name
            )
            yield slip(site, node, "prints-instead", text, f"return {site[shown]}", sure=never)
        case ast.Call() if site.calls_own(value):
            yield from _dropped_call(site, node)
        case ast.Call(ast.Name("sorted" | "reversed"), [first, *_]):
            fix = site[value] if called(value) == "sorted" else f"list({site[value]})"
            yield slip(
                site, node, "result-unused", unused, f"{site[first]} = {fix}", f"return {fix}"
            )
        case ast.Call(ast.Attribute(first, method)) if method in _MAKERS:
            owner = re.split(rf"\.(?:{'|'.join(_MAKERS)})\(", site[first])[0]  # of a whole chain
            yield slip(site, node, "result-unused", unused, f"{owner} = {site[value]}")
        case ast.BinOp(first):
            fixes = f"{site[first]} = {site[value]}", f"return {site[value]}"
            yield slip(site, node, "result-unused", unused, *fixes)
        case ast.Attribute(owner) if site.kinds(owner) & _CHANGING:
            text = say(
                "On line {line}, `{code}` is never called, as it has no parentheses.", **named
            )
            yield slip(site, node, "not-called", text, f"{site[value]}()")


def _dropped_call(site: Site, node: ast.Expr) -> Iterator[Slip]:
    callee, call = site.functions[called(node.value)], site[node.value]
    gives = any(isinstance(part, ast.Return) and part.value for part in ast.walk(callee))
    yields = any(isinstance(part, ast.Yield) for part in ast.walk(callee))
    if not gives and not yields:
        return
    inner = f"\n{site.margin(node)}    "
    fixes = (
        [f"yield from {call}"] if yields else [f"return {call}", f"if {call}:{inner}return True"]
    )
    fixes += [f"{name} += {call}" for name in site.variables(node, "int", "list")]
    fixes += [f"{name} |= {call}" for name in site.variables(node, "set")]
    fixes += [f"{name} = {call}" for name in site.variables(node)]
    fixes.append(f"result = {call}\n{site.margin(node)}if result:{inner}return result")
    text = say(
        "Line {line} calls `{code}`, but does not use what that call gives back.",
        **quoted(site, node),
    )
    yield slip(site, node, "drops-result", text, *fixes)._replace(advice=())


def _misread(site: Site, node: Any) -> Iterator[Slip]:
    """Code that does not mean what it seems to."""
    match node:
        case ast.Assign([target], ast.UnaryOp(ast.UAdd(), amount)):
            text = say(
                "On line {line}, `{code}` replaces the value. It takes `+=` to add to it.",
                **quoted(site, node),
            )
            yield slip(site, node, "plus-after-equals", text, f"{site[target]} += {site[amount]}")
        case ast.Return(ast.Constant("False" | "false" | "no" | "No") as word):
            text = say(
                "Line {line} returns the text `{code}`. To Python, every text that is not empty "
                "counts as true.",
                **quoted(site, word),
            )
            yield slip(site, word, "text-for-truth", text, "False")
        case ast.Call(ast.Name("set" | "list" | "deque" as maker), [cell]) if site.kinds(cell) == {
            "cell"
        }:
            text = say(
                "On line {line}, `{code}` takes the pair apart, and holds its two numbers.",
                **quoted(site, node),
            )
            fix = {"set": "{{{}}}", "list": "[{}]", "deque": "deque([{}])"}[maker].format(
                site[cell]
            )
            yield slip(site, node, "pair-taken-apart", text, fix)
        case ast.Call(ast.Attribute(owner, "extend" | "update" as method), [cell]) if site.kinds(
            cell
        ) == {"cell"}:
            text = say(
                "On line {line}, `{code}` takes the pair apart, and adds its two numbers.",
                **quoted(site, node),
            )
            one = "append" if method == "extend" else "add"
            yield slip(site, node, "pair-taken-apart", text, f"{site[owner]}.{one}({site[cell]})")
        case ast.AugAssign(owner, ast.Add(), pair) if "list" in site.kinds(owner) and site.kinds(
            pair
        ) & {"cell", "tuple"}:
            text = say(
                "On line {line}, `{code}` takes the tuple apart, and adds its items one by one.",
                **quoted(site, node),
            )
            yield slip(
                site, node, "pair-taken-apart", text, f"{site[owner]}.append({ast.unparse(pair)})"
            )
        case ast.Compare(left, [ast.Is() | ast.IsNot() as operator], [right]) if site[
            right
        ] not in ("None", "True", "False"):
            text = say(
                "On line {line}, `{code}` asks whether the two are the very same object, and not "
                "whether they are equal.",
                **quoted(site, node),
            )
            sign = "==" if isinstance(operator, ast.Is) else "!="
            yield slip(site, node, "is-for-equals", text, f"{site[left]} {sign} {site[right]}")
        case ast.BoolOp(
            ast.Or(),
            [
                ast.Compare(left, [ast.Eq()], [_]) as first,
                ast.Constant() | ast.List() | ast.Tuple() as bare,
            ],
        ):
            text = say(
                "On line {line}, `{code}` does not compare `{name}` with `{bare}`: each side of an "
                "`or` is a test of its own.",
                name=site[left],
                bare=site[bare],
                **quoted(site, node),
            )
            yield slip(
                site, node, "bare-or", text, f"{site[first]} or {site[left]} == {site[bare]}"
            )
        case ast.BinOp(ast.List([row]), ast.Mult(), times) if isinstance(
            row, ast.BinOp | ast.List | ast.ListComp
        ) or site.kinds(row) == {"list"}:
            text = say(
                "On line {line}, `{code}` repeats one and the same row, so a change to one row "
                "shows in all.",
                **quoted(site, node),
            )
            new = f"list({site[row]})" if isinstance(row, ast.Name) else site[row]
            yield slip(site, node, "aliased-rows", text, f"[{new} for _ in range({site[times]})]")
        case ast.List(items) | ast.Tuple(items) if len(items) > 3:
            yield from _repeated_step(site, items)
        case ast.For(iter=ast.Name(name) as walked) if "list" in site.kinds(walked) and _resizes(
            site, node, name
        ):
            text = say(
                "The loop on line {line} walks through `{code}` while its body changes that list. "
                "The items then move, and the loop can skip some or meet them twice.",
                **quoted(site, walked),
            )
            yield slip(site, walked, "changed-in-loop", text, f"list({name})")


def _repeated_step(site: Site, items: list[Any]) -> Iterator[Slip]:
    """In a list of steps, one that stands twice has usually lost or gained a minus."""
    texts = [ast.unparse(it) for it in items]
    for item, text in zip(items, texts, strict=True):
        if texts.count(text) == 2 and len(set(texts)) == len(texts) - 1:
            pair = re.fullmatch(r"\((.+), (.+)\)", text)
            parts = product(*map(_signed, pair.groups())) if pair else ()
            fixes = [f"({a}, {b})" for a, b in parts]
            sentence = say("On line {line}, `{code}` is in the list twice.", **quoted(site, item))
            yield slip(site, item, "repeated-step", sentence, *fixes)._replace(advice=())


def _signed(step: str) -> list[str]:
    """Such as `1` and `-1`, or `row + 1` and `row - 1`."""
    if "+" in step or " - " in step:
        return [step, step.translate(str.maketrans("+-", "-+"))]
    return [step, step[1:] if step.startswith("-") else f"-{step}"]


def _resizes(site: Site, loop: ast.For, name: str) -> bool:
    methods = {f"{name}.{method}" for method in ("remove", "pop", "insert")}
    return any(isinstance(n, ast.Call) and site[n.func] in methods for n in ast.walk(loop))


def _outer_names(site: Site) -> Iterator[Slip]:
    """An inner function that assigns to what looks like the outer one's variable."""
    for function in site.all(ast.FunctionDef):
        outer, first = site.around(function, ast.FunctionDef), site.first_of(function)
        declared = {name for n in site.own(function, ast.Nonlocal, ast.Global) for name in n.names}
        declared |= {parameter.arg for parameter in site.own(function, ast.arg)}
        stores = [n for n in site.own(function, ast.Name) if isinstance(n.ctx, ast.Store)]
        for node in {node.id: node for node in stores if node.id not in declared}.values():
            if not isinstance(site.parent(node), ast.Assign | ast.AugAssign):
                continue
            error = site.facts.error
            is_here = site.facts.raised and site.facts.raised.code.co_name == function.name
            sure = (
                bool(is_here)
                and isinstance(error, UnboundLocalError)
                and f"'{node.id}'" in str(error)
            )
            if not outer or node.id not in site.variables(outer):
                continue
            text = say(
                "Line {line} assigns to `{code}`, and that makes it a new variable of "
                "`{function}`, "
                "apart from the `{code}` outside.",
                function=function.name,
                **quoted(site, node),
            )
            fix = f"nonlocal {node.id}"
            advice = say("Begin `{function}` with `{fix}`.", function=function.name, fix=fix)
            edit = site.before(first, fix, SURE, "slip")._replace(lines=(node.lineno,))
            yield Slip(
                "missing-nonlocal", text, site.piece.line(node.lineno), sure, [edit], [advice]
            )


def _own_copies(site: Site) -> Iterator[Slip]:
    """A function whose last act is to count in one of its parameters."""
    for node in site.all(ast.AugAssign):
        function, block = site.around(node, ast.FunctionDef), site.block(node)
        following = [site[it] for it in block[block.index(node) + 1 :]]
        is_parameter = site[node.target] in {it.arg for it in site.own(function, ast.arg)}
        if (
            is_parameter
            and following == ["return"]
            and site.ran(node.lineno)
            and site.kinds(node.target) == {"int"}
        ):
            text = say(
                "Line {line} changes only this call's own `{code}`, and then the call ends. "
                "The caller's number stays as it was.",
                **quoted(site, node.target),
            )
            yield slip(site, node, "changes-own-copy", text, sure=True)


def _no_return(site: Site, moment: Moment, is_the_answer: bool) -> Iterator[Slip]:
    """A function that ran past its last line."""
    function = site.functions.get(moment.code.co_name)
    if not function or moment.code.co_flags & CO_GENERATOR or _ends_by_return(site, moment):
        return
    text = say(
        "After line {line}, `{function}` came to its end without meeting a `return`, so it gave "
        "back None.",
        line=site.piece.numbers[moment.line - 1],
        function=function.name,
    )
    has_returns = any(node.value for node in site.own(function, ast.Return))
    last = function.body[-1]
    if is_the_answer or has_returns or function.name == site.program.name:
        values = ("True", "False", "0", *site.variables(last)) if site.is_alone(last) else ()
        edits = [site.after(last, f"return {value}", COMMON, "return") for value in values]
        name = "missing-return" if has_returns else "returns-nothing"
        yield Slip(name, text, site.piece.line(moment.line), is_the_answer, edits)


def _ends_by_return(site: Site, moment: Moment) -> bool:
    """Python places the return that it adds by itself at whatever came last."""
    line, _, column, _ = moment.position
    return any(
        (node.lineno, node.col_offset)
        <= (line or 0, column or 0)
        < (node.end_lineno, node.end_col_offset)
        or (site.ran(node.lineno) and site.around(node, ast.Try, ast.With))
        for node in site.all(ast.Return)
    )
