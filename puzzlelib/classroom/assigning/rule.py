"""Hands out an exercise's `accept`, without which a check would refuse other right answers.

That code may well work out the solution, as in `len(answer) == len(shortest(maze))`. So each call
that does not depend on the answer is made now, and only its results go to the students.
"""

import ast
import re
from collections.abc import Collection, Sequence
from copy import deepcopy
from functools import partial
from types import FunctionType
from typing import Any, NamedTuple

from puzzlelib.running import guard
from puzzlelib.running.learner import surroundings, with_helpers
from puzzlelib.running.meter import WIDE
from puzzlelib.tutor.cases import arguments
from puzzlelib.tutor.exercises import Args, Exercise
from puzzlelib.tutor.listing import Listing
from puzzlelib.tutor.literals import Literals
from puzzlelib.tutor.source import Piece, piece_of, statements_of

_LOOPS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Rule(NamedTuple):
    """As `given` takes them. The code is "" if it cannot be handed out."""

    code: str = ""
    known: Sequence[dict[int, Any]] = ()


def rule_of(exercise: Exercise, cases: Sequence[Args], secret: Collection[str]) -> Rule:
    """`secret` names the functions that no student may see."""
    accept = exercise.accept
    if not isinstance(accept, FunctionType) or not (tree := _tree_of(accept)):
        return Rule()
    folder = _Folder(accept, tree)
    folded = ast.unparse(folder.visit(tree))
    text = folded if isinstance(tree, ast.FunctionDef) else f"accept = {folded}"
    listing = Listing()
    listing.add(accept.__name__, accept, Piece("", text + "\n", accept.__code__.co_filename, ()))
    code = listing.text()
    if isinstance(tree, ast.FunctionDef):
        code += f"\n\n\naccept = {tree.name}"
    if listing.definitions.keys() & set(secret) or _tells_hidden(code, exercise, cases):
        return Rule()
    return Rule(code, [folder.results(args) for args in cases] if folder.parts else ())


def _tree_of(function: FunctionType) -> ast.FunctionDef | ast.Lambda | None:
    code = function.__code__
    if code.co_name != "<lambda>":
        piece = piece_of(code)
        return deepcopy(piece.tree) if piece and isinstance(piece.tree, ast.FunctionDef) else None
    nodes = (node for top in statements_of(code.co_filename) for node in ast.walk(top))
    on_its_line = [
        it for it in nodes if isinstance(it, ast.Lambda) and it.lineno == code.co_firstlineno
    ]
    parameters = list(code.co_varnames[: code.co_argcount])
    alike = [it for it in on_its_line if [arg.arg for arg in it.args.args] == parameters]
    return deepcopy(alike[0]) if len(alike) == 1 else None


class _Folder(ast.NodeTransformer):
    """Replaces the work that needs only a case's arguments by `known(0)`, `known(1)` and so on."""

    def __init__(self, function: FunctionType, tree: ast.FunctionDef | ast.Lambda) -> None:
        self._scope = function.__globals__ | surroundings(function)
        self._parameters = deepcopy(tree.args)
        for parameter in ast.walk(self._parameters):
            if isinstance(parameter, ast.arg):
                parameter.annotation = None
        parameters = [it for it in ast.walk(tree.args) if isinstance(it, ast.arg)]
        answer = [*tree.args.posonlyargs, *tree.args.args, *parameters][0]
        self._varying = _bound_in(tree, but=parameters) | {answer.arg}
        self._given = {parameter.arg for parameter in parameters}
        self.parts: list[ast.expr] = []

    def visit(self, node: ast.AST) -> Any:
        if not isinstance(node, (ast.Call, *_LOOPS)) or not self._is_fixed_work(node):
            return self.generic_visit(node)
        is_lazy = isinstance(node, ast.GeneratorExp)
        self.parts.append(ast.ListComp(node.elt, node.generators) if is_lazy else node)  # type: ignore[union-attr]
        return ast.parse(f"known({len(self.parts) - 1})", mode="eval").body

    def _is_fixed_work(self, node: ast.expr) -> bool:
        names = {it.id for it in ast.walk(node) if isinstance(it, ast.Name)} - _bound_in(node)
        match node:
            case ast.Call(ast.Attribute(ast.Name(name))) if name in self._given:
                return False  # Such as `ages.items()`, which gives nothing away.
        is_work = names & self._given or any(with_helpers(self._scope.get(it)) for it in names)
        return bool(is_work) and not names & self._varying

    def results(self, args: Args) -> dict[int, Any]:
        """A part that fails is left out, since `accept` may never reach it in this case."""
        found: dict[int, Any] = {}
        for index, part in enumerate(self.parts):
            function = eval(ast.unparse(ast.Lambda(self._parameters, part)), self._scope)
            outcome = guard.run(partial(guard.call_on_copies, function, None, *args), WIDE)
            found |= {} if outcome.failure else {index: outcome.value}
        return found


def _bound_in(tree: ast.AST, but: Sequence[ast.arg] = ()) -> set[str]:
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Name(name, ast.Store()) | ast.FunctionDef(name):
                names.add(name)
            case ast.arg(name) if node not in but:
                names.add(name)
    return names


def _tells_hidden(code: str, exercise: Exercise, visible: Sequence[Args]) -> bool:
    """Whether the code has a table that is keyed by a hidden argument, or that holds one."""

    def bare(text: str) -> str:
        return re.sub(r"""[][(){}'" ]""", "", text).strip(",")

    def texts(cases: Sequence[Args]) -> set[str]:
        return {bare(Literals({}).of(it)) for args in cases for it in (args, *args)}

    hidden = texts(arguments(exercise, exercise.hidden, seed=0)) - texts(visible)
    nodes = ast.walk(ast.parse(code))
    keys = [key for node in nodes if isinstance(node, ast.Dict) for key in node.keys if key]
    is_key = any(bare(ast.unparse(key)) in hidden for key in keys)
    return is_key or any(len(text) >= 8 and text in bare(code) for text in hidden)
