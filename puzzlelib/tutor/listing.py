"""Writes an exercise's stub and its solution as a beginner would: without annotations."""

import ast
import inspect
import textwrap
import tokenize
from collections.abc import Container, Iterator
from io import StringIO
from types import ModuleType
from typing import Any

from puzzlelib.running.learner import Function, code_of, is_learners, name_of, plain, surroundings
from puzzlelib.tutor.literals import Literals
from puzzlelib.tutor.source import Piece, Span, piece_of, replaced, statements_of
from puzzlelib.wording import translated

GAP: Any = ...  # In a starter it is handed out as `...`, which a type checker would refuse.


def stub(solution: Function, starter: Function | None) -> str:
    """The solution's head and docstring, over an empty body or over the starter's."""
    name, signature = name_of(solution), inspect.signature(solution)
    bare = [p.replace(annotation=p.empty) for p in signature.parameters.values()]
    head = f"def {name}{inspect.Signature(bare)}:\n"
    if text := inspect.getdoc(solution):
        text = text.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
        end = "\n" if "\n" in text or text.endswith('"') else ""
        head += textwrap.indent(f'"""{text}{end}"""\n', "    ")
    piece = starter and piece_of(plain(starter).__code__)
    if not piece or not isinstance(piece.tree, ast.FunctionDef):
        return head + "    raise NotImplementedError"
    return head + _body(piece, name)


def _body(starter: Piece, name: str) -> str:
    """The starter's own lines, comments too. Where it calls itself, it does so by the new name."""
    own_name = [node for node in starter.all(ast.Name) if node.id == starter.name]
    changes = [*_annotations(starter), *((starter.span(node), name) for node in own_name)]
    changes += [(starter.span(node), "...") for node in starter.all(ast.Name) if node.id == "GAP"]
    piece = Piece(name, replaced(starter.text, changes), "", ())
    first = piece.tree.body[0]
    if ast.get_docstring(piece.tree) is not None:
        line = first.end_lineno + 1
    elif piece.lines[first.lineno - 1].lstrip().startswith(piece[first].split("\n")[0]):
        line = first.lineno
        while piece.lines[line - 2].lstrip().startswith("#"):
            line -= 1
    else:  # The whole function stands on one line.
        return "    " + piece.text[piece.span(first)[0] :].rstrip()
    body = textwrap.dedent("".join(piece.lines[line - 1 :])).rstrip()
    return textwrap.indent(body or "raise NotImplementedError", "    ")


def remarks_in(source: str) -> Iterator[tuple[Span, str]]:
    """The place and the words of each docstring and comment, without their quotes or their #."""
    text, before = Piece("", source + "\n", "", ()), tokenize.NEWLINE
    for kind, string, (line, column), _, _ in tokenize.generate_tokens(StringIO(source).readline):
        start = text.starts[line] + column if kind in (tokenize.COMMENT, tokenize.STRING) else 0
        if kind == tokenize.COMMENT:
            yield (start + 2, start + len(string)), string[2:]
        elif kind == tokenize.STRING and before == tokenize.INDENT and string.startswith('"""'):
            yield (start + 3, start + len(string) - 3), inspect.cleandoc(string[3:-3]).strip()
        before = kind


def in_readers_language(source: str) -> str:
    """The code with its docstrings and comments translated, as far as the catalog has them."""
    changes = []
    for (start, end), words in remarks_in(source):
        if (new := translated(words)) != words:
            margin = source[source.rfind("\n", 0, start) + 1 : start - 3]
            lines = textwrap.indent(new, margin).lstrip() + f"\n{margin}"
            changes.append(((start, end), lines if "\n" in new else new))
    return replaced(source, changes)


def gaps_in(function: Function, values_only: bool = False) -> list[int]:
    """The lines on which a `...` is still waiting for code. One that stands alone is no value."""
    piece = (code := code_of(function)) and piece_of(code)
    if not piece:
        return []
    gaps = [node for node in piece.all(ast.Constant) if node.value is ...]
    if values_only:
        gaps = [it for it in gaps if not isinstance(piece.parent(it), ast.Expr)]
    ends = (
        [it.end_lineno or 0 for it in piece.tree.body if isinstance(it, ast.Return)]
        if isinstance(piece.tree, ast.FunctionDef)
        else []
    )
    gaps = [it for it in gaps if it.lineno <= min(ends, default=it.lineno)]  # The rest never run.
    return sorted({piece.line(node.lineno).number for node in gaps})


def whole(solution: Function, leave_out: Container[str] = ()) -> str:
    """The solution after its imports, constants and helpers; or "" if its source is lost."""
    listing = Listing(leave_out)
    listing.add(name_of(solution), plain(solution))
    return listing.text()


class Listing:
    """Gathers some code with all that it needs, but for the functions named in `leave_out`."""

    def __init__(self, leave_out: Container[str] = ()) -> None:
        self._leave_out = leave_out
        self._imports: set[str] = set()
        self.definitions: dict[str, str] = {}

    def add(self, name: str, function: Any, piece: Piece | None = None) -> None:
        """`piece` stands in for the function's own source."""
        if not (piece := piece or piece_of(function.__code__)):
            return
        self.definitions[name] = ""  # A function that calls itself is not added again.
        text = replaced(piece.text, list(_annotations(piece))).rstrip()
        used = {node.id for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Name)}
        outside = surroundings(function)
        own = {n.id for n in piece.all(ast.Name) if isinstance(n.ctx, ast.Store)}
        used -= (own | {n.arg for n in piece.all(ast.arg)}) - outside.keys()
        for other in sorted(used):
            if other not in self.definitions and (
                other in outside or other in function.__globals__
            ):
                value = outside[other] if other in outside else function.__globals__[other]
                self.add_value(other, value, piece.file)
        del self.definitions[name]
        self.definitions[name] = text

    def add_value(self, name: str, value: Any, file: str) -> None:
        home = getattr(getattr(inner := _inside(value), "__code__", None), "co_filename", "")
        if home and (home == file or is_learners(home)):
            if name not in self._leave_out:
                self.add(name, inner)
        elif line := _import_of(name, value, file):
            self._imports.add(line)
        else:
            literals = Literals({})
            self.definitions[name] = f"{name} = {literals.of(value)}"
            self._imports.update(literals.imports)

    def text(self) -> str:
        ours = sorted(line for line in self._imports if " puzzlelib" in line)
        groups = ["\n".join(group) for group in (sorted(self._imports - {*ours}), ours) if group]
        return "\n\n\n".join(filter(None, ["\n\n".join(groups), *self.definitions.values()]))


def _inside(value: Any) -> Any:
    if isinstance(value, type):  # A class is found through any of its methods.
        return next(filter(inspect.isfunction, vars(value).values()), value)
    return plain(value) if callable(value) else value


def _import_of(name: str, value: Any, file: str) -> str:
    """The import as the solution's file has it or, if it stood in another cell, as it could be."""
    for node in statements_of(file):
        for alias in node.names if isinstance(node, ast.Import | ast.ImportFrom) else ():
            if (alias.asname or alias.name.partition(".")[0]) == name:
                source = f"from {node.module} " if isinstance(node, ast.ImportFrom) else ""
                return f"{source}import {ast.unparse(alias)}"
    if not (isinstance(value, ModuleType) or (callable(value) and hasattr(value, "__name__"))):
        return ""
    source = "" if isinstance(value, ModuleType) else f"from {value.__module__.lstrip('_')} "
    return f"{source}import {value.__name__}" + ("" if value.__name__ == name else f" as {name}")


def _annotations(piece: Piece) -> Iterator[tuple[Span, str]]:
    """The changes that take them all out. A class keeps its own, since a dataclass needs them."""
    for node in piece.nodes:
        in_class = isinstance(piece.parent(node), ast.ClassDef)
        if isinstance(node, ast.arg) and node.annotation:
            start, end = piece.span(node)
            if piece.text.startswith(" = ", end):
                yield (start, end + 3), f"{node.arg}="
            else:
                yield (start, end), node.arg
        elif isinstance(node, ast.FunctionDef) and node.returns:
            start, end = piece.span(node.returns)
            arrow = piece.text.rindex("->", 0, start)
            yield (len(piece.text[:arrow].rstrip()), piece.text.index(":", end)), ""
        elif isinstance(node, ast.AnnAssign) and node.value and not in_class:
            yield (piece.span(node.target)[1], piece.span(node.annotation)[1]), ""
