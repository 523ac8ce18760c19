"""A proposed change, and the means to make one."""

import ast
import textwrap
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from puzzlelib.source.pieces import Span, replaced
from puzzlelib.tutor.diagnosis.program import Program
from puzzlelib.tutor.diagnosis.trace import Facts
from puzzlelib.tutor.judging.exercises import Mistake

LOOPS = ast.For, ast.While
JUMPS = ast.Return, ast.Break, ast.Continue, ast.Raise

_KINDS = {
    ast.List: "list",
    ast.ListComp: "list",
    ast.Set: "set",
    ast.SetComp: "set",
    ast.Dict: "dict",
    ast.Compare: "bool",
}


class Edit(NamedTuple):
    """Changes to the text of one piece. The lower the `rank`, the more often such a change is due.

    `kind` chooses the words of a hint. `mistake` is what may be said if the change is seen to help.
    """

    rank: float
    kind: str
    piece: int
    changes: tuple[tuple[Span, str], ...]
    lines: tuple[int, ...]
    mistake: Mistake | None = None

    def applied(self, program: Program) -> Program:
        return program.changed(self.piece, replaced(program.pieces[self.piece].text, self.changes))

    def plus(self, *others: "Edit") -> "Edit":
        changes = tuple(change for edit in (self, *others) for change in edit.changes)
        lines = dict.fromkeys(line for edit in (self, *others) for line in edit.lines)
        return self._replace(changes=changes, lines=tuple(lines))

    def named(self, name: str, sentence: str) -> "Edit":
        return self._replace(mistake=Mistake(name, sentence))


class Site:
    """One piece of a program, with what was seen while it ran."""

    def __init__(self, program: Program, index: int, facts: Facts) -> None:
        self.program, self.index, self.facts = program, index, facts
        self.piece = program.pieces[index]
        self.all, self.parent = self.piece.all, self.piece.parent

    def __getitem__(self, node: ast.AST) -> str:
        return self.piece[node]

    # Making edits

    def put(self, node: Any, text: str, rank: float, kind: str) -> Edit:
        """Replace the node."""
        lines = range(node.lineno, min(node.end_lineno, node.lineno + 2) + 1)
        return Edit(rank, kind, self.index, ((self.piece.span(node), text),), tuple(lines))

    def put_at(self, span: Span, text: str, line: int, rank: float, kind: str) -> Edit:
        return Edit(rank, kind, self.index, ((span, text),), (line,))

    def after(self, statement: ast.stmt, text: str, rank: float, kind: str = "missing") -> Edit:
        """Add lines below the statement, at its depth."""
        last = statement.end_lineno or statement.lineno
        return self._insert(last + 1, self.margin(statement), text, last, rank, kind)

    def before(self, statement: ast.stmt, text: str, rank: float, kind: str = "missing") -> Edit:
        line = statement.lineno
        return self._insert(line, self.margin(statement), text, line, rank, kind)

    def _insert(self, at: int, margin: str, text: str, line: int, rank: float, kind: str) -> Edit:
        place = self.piece.starts[at]
        return self.put_at((place, place), textwrap.indent(text + "\n", margin), line, rank, kind)

    def remove(self, statement: ast.stmt, rank: float, kind: str = "extra") -> Edit:
        if len(self.block(statement)) == 1 or not self.is_alone(statement):
            return self.put(statement, "pass", rank, kind)
        return self.put_at(self.lines_of(statement), "", statement.lineno, rank, kind)

    # Layout

    def margin(self, statement: ast.stmt) -> str:
        line = self.piece.lines[statement.lineno - 1]
        return line[: len(line) - len(line.lstrip())]

    def is_alone(self, statement: ast.stmt) -> bool:
        """Whether it begins its line, unlike the `return` in `if done: return`."""
        is_first = statement.col_offset == len(self.margin(statement))
        return is_first and not self.is_elif(statement)

    def is_elif(self, statement: ast.stmt) -> bool:
        return isinstance(statement, ast.If) and self[statement].startswith("elif")

    def lines_of(self, first: ast.stmt, last: ast.stmt | None = None) -> Span:
        end = (last or first).end_lineno or first.lineno
        return self.piece.starts[first.lineno], self.piece.starts[end + 1]

    def bare(self, first: ast.stmt, last: ast.stmt | None = None) -> str:
        """The statements' lines, without their margin."""
        lines = self.piece.text[slice(*self.lines_of(first, last))].splitlines()
        return "\n".join(line.removeprefix(self.margin(first)) for line in lines)

    def block(self, statement: ast.stmt) -> list[Any]:
        """The statement and those beside it."""
        parent = self.parent(statement)
        blocks = (getattr(parent, name, []) for name in ("body", "orelse", "finalbody"))
        return next((block for block in blocks if statement in block), [statement])

    @cached_property
    def statements(self) -> list[Any]:
        """All that stand inside the piece, in the order of their lines, without docstrings."""
        found = [node for node in self.all(ast.stmt)[1:] if not is_text(node)]
        return sorted(found, key=lambda node: node.lineno)

    def first_of(self, function: ast.FunctionDef) -> ast.stmt:
        declarations = ast.Global, ast.Nonlocal
        real = (s for s in function.body if not is_text(s) and not isinstance(s, declarations))
        return next(real, function.body[-1])

    # Meaning

    def around(self, node: ast.AST, *kinds: type) -> Any:
        """The nearest node of these kinds that holds this one, within its function."""
        for outer in self.piece.ancestors(node):
            if isinstance(outer, kinds):
                return outer
            if isinstance(outer, ast.FunctionDef):
                break
        return None

    def own(self, function: ast.AST, *kinds: type) -> Iterator[Any]:
        """The function's nodes of these kinds, without those of the functions inside it."""
        return (node for node in self.all(*kinds) if self.around(node, ast.FunctionDef) is function)

    @cached_property
    def _variables(self) -> dict[Any, list[str]]:
        found: dict[Any, dict[str, None]] = {}
        for node in self.all(ast.arg, ast.Name):
            if isinstance(node, ast.arg) or isinstance(node.ctx, ast.Store):
                name = node.arg if isinstance(node, ast.arg) else node.id
                found.setdefault(self.around(node, ast.FunctionDef), {})[name] = None
        return {
            function: [name for name in names if name != "_"] for function, names in found.items()
        }

    def variables_of(self, function: ast.AST) -> list[str]:
        return self._variables.get(function, [])

    def variables(self, node: ast.AST, *kinds: str) -> list[str]:
        """Those that can be used at the node and, as far as is known, have one of these kinds."""
        functions = (node, *self.piece.ancestors(node))
        names = dict.fromkeys(name for outer in functions for name in self.variables_of(outer))
        seen = self.facts.kinds
        return [name for name in names if not (kinds and seen.get(name)) or seen[name] & {*kinds}]

    def kinds(self, node: ast.AST) -> set[str]:
        """What the expression may be. The set is empty if that is not known."""
        match node:
            case ast.Name(name):
                return self.facts.kinds.get(name, set())
            case ast.Attribute(ast.Name("self"), name):
                return self.facts.kinds.get(f"self.{name}", set())
            case ast.Constant(value):
                return {"None" if value is None else type(value).__name__}
            case ast.Tuple(items):
                return {"cell" if len(items) == 2 else "tuple"}
            case ast.Call(func=ast.Name("len" | "abs")):
                return {"int"}
            case ast.Call(func=ast.Name("set" | "list" | "dict" | "deque" as maker)):
                return {maker}
            case ast.BinOp(left, _, right):
                return self.kinds(left) or self.kinds(right)
        return {_KINDS[type(node)]} if type(node) in _KINDS else set()

    def may_be(self, node: ast.AST, *kinds: str) -> bool:
        return not (known := self.kinds(node)) or not known.isdisjoint(kinds)

    def ran(self, line: int) -> bool:
        return (f"<piece {self.index}>", line) in self.facts.ran

    @property
    def crashed_at(self) -> int | None:
        raised = self.facts.raised
        return raised.line if raised and self.program.index_of(raised.code) == self.index else None

    def number(self, node: Any) -> int:
        """The number of the node's line, as the learner sees it."""
        number: int = self.piece.numbers[node.lineno - 1]
        return number

    @cached_property
    def functions(self) -> dict[str, ast.FunctionDef]:
        """All of the learner's, by name."""
        return {n.name: n for piece in self.program.pieces for n in piece.all(ast.FunctionDef)}

    def calls_own(self, node: ast.AST) -> bool:
        return isinstance(node, ast.Call) and called(node) in self.functions

    def calls_itself(self, node: Any) -> bool:
        return self.calls_own(node) and called(node) == self.piece.line(node.lineno).function


def sites_of(program: Program, facts: Facts) -> list[Site]:
    return [Site(program, index, facts) for index in range(len(program.pieces))]


def called(node: ast.AST | None) -> str:
    """The name of the function or method that the node calls, or ""."""
    match node:
        case ast.Call(func=ast.Name(name) | ast.Attribute(attr=name)):
            return name
    return ""


def is_text(statement: ast.AST) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(getattr(statement.value, "value", 0), str)


def names_in(node: ast.AST) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
