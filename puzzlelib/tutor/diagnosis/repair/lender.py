"""Puts a part of one function into the names of another, by the values that both have held."""

import ast
from contextlib import suppress
from copy import deepcopy
from functools import cached_property
from itertools import product
from typing import Any

from puzzlelib.source.lines import parse
from puzzlelib.tutor.diagnosis.dependence import only_passes_on
from puzzlelib.tutor.diagnosis.edits import Site, names_in
from puzzlelib.tutor.diagnosis.ranks import STEP, TIE
from puzzlelib.tutor.diagnosis.repair.likeness import Shapes, shapes_in

MAX_NODES = 32  # Anything larger would be the solution, and no longer a small change.
MAX_CANDIDATES = 4  # of one part, in different names
HOLE = "_it_"  # where the borrower's own expression goes

Candidate = tuple[str, float]  # a text, and how far-fetched it is


class Lender:
    """`theirs` is a piece of the solution, or the learner's own. `function` is the borrower."""

    def __init__(
        self, theirs: Site, site: Site, function: ast.FunctionDef, lacking: Shapes
    ) -> None:
        self.theirs, self._site, self._function, self._lacking = theirs, site, function, lacking
        self.is_own = theirs.program is site.program
        mains = [it.program.pieces[-1].tree for it in (theirs, site)]
        parameters = [
            [arg.arg for arg in getattr(getattr(m, "args", None), "args", ())] for m in mains
        ]
        self._same = dict(zip(*parameters, strict=False))
        self._known: dict[tuple[str, Any], list[Candidate]] = {}

    def is_everything(self, node: ast.AST) -> bool:
        """The whole solution, or most of it, would pass in place of any code at all."""
        statements = self.theirs.statements
        if isinstance(node, ast.stmt):
            return 2 * sum(it in statements for it in ast.walk(node)) > len(statements) + 1
        returned = [getattr(it, "value", None) for it in statements if not only_passes_on(it)]
        return returned == [node] and len(self._site.statements) > 2

    def is_lacking(self, node: ast.AST) -> bool:
        """Whether the learner has no operation like this one, or too few."""
        return bool(shapes_in([node]) & self._lacking)

    def candidates(self, node: Any, hole: ast.AST | None = None) -> list[Candidate]:
        """What the learner has nothing like comes first. `hole` is a part that is left open."""
        left_open, bound = set(ast.walk(hole) if hole else ()), _bound_in(node)
        shapes = shapes_in(it for it in ast.walk(node) if it not in left_open)
        lacking = (shapes & self._lacking).total() / (shapes.total() or 1)
        copy = deepcopy(node, {id(hole): ast.Name(HOLE, ast.Load())} if hole else {})
        if sum(not isinstance(it, ast.expr_context) for it in ast.walk(copy)) > MAX_NODES:
            return []
        copy = _Attributes().visit(copy)
        uses = [(it, it.id) for it in ast.walk(copy) if isinstance(it, ast.Name) and it.id != HOLE]
        names = sorted({name for _, name in uses})
        options = [[(it, 0.0)] if it in bound else self._options(it, node) for it in names]
        choices = [c for c in product(*options) if len({name for name, _ in c}) == len(c)]
        choices.sort(key=lambda choice: sum(cost for _, cost in choice))
        found = []
        for place, choice in enumerate(choices[:MAX_CANDIDATES]):
            for use, name in uses:
                use.id = choice[names.index(name)][0]
            with suppress(SyntaxError):  # Not every name can stand wherever another does.
                parse(text := ast.unparse(copy))
                found.append((text, place / 3 + STEP * (1 - 3 * lacking)))
        return found

    def _options(self, name: str, node: ast.AST) -> list[Candidate]:
        home = self.theirs.around(node, ast.FunctionDef)
        if (name, home) not in self._known:
            is_variable = name in self.theirs.variables(node) or "." in name
            self._known[name, home] = (
                self._variables_like(name) if is_variable else self._outer(name, home)
            )
        return [*self._known[name, home], *self._tables.get(name, [])]

    def _outer(self, name: str, home: Any) -> list[Candidate]:
        if home and name == home.name and not self.is_own:  # a recursive call
            return [(self._function.name, 0)]
        return [(name, 0)] if self._site.program.knows(name) or name in self._site.functions else []

    def _variables_like(self, name: str) -> list[Candidate]:
        site, seen, options = self._site, self.theirs.facts, []
        kinds = seen.kinds.get(name, set())
        attributes = [
            it for it, own in site.facts.kinds.items() if it.startswith("self.") and own & kinds
        ]
        for own in [*site.variables(self._function, *kinds), *attributes]:
            a, b = seen.samples.get(name, set()), site.facts.samples.get(own, set())
            overlap = len(a & b) / len(a | b) if a and b else 0
            spelling = 1 if own == self._same.get(name, name) else 3 * TIE * (own[0] == name[0])
            taken = STEP * (own in self._same.values() and name not in self._same)
            options.append((own, taken - overlap - spelling))
        return sorted(options, key=lambda option: option[1])[:3]

    @cached_property
    def _tables(self) -> dict[str, list[Candidate]]:
        """Small constants, which can be written out where the learner has none like them."""
        found: dict[str, list[Candidate]] = {}
        for node in (it for piece in self.theirs.program.pieces for it in piece.all(ast.Assign)):
            match node:
                case ast.Assign([ast.Name(name)], ast.Dict([_, *_]) | ast.Constant(str())):
                    is_small = len(text := ast.unparse(node.value)) < 40
                    found[name] = [(text, 0)] * (is_small and name not in found and not self.is_own)
        return found


class _Attributes(ast.NodeTransformer):
    """`self.items` is a variable like any other."""

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if isinstance(node.value, ast.Name) and node.value.id == "self":
            return ast.Name(f"self.{node.attr}", node.ctx)
        return self.generic_visit(node)


def _bound_in(node: ast.AST) -> set[str]:
    """The variables of its own loops and lambdas."""
    loops = (it for it in ast.walk(node) if isinstance(it, ast.comprehension | ast.For))
    return {name for it in loops for name in names_in(it.target)}.union(
        it.arg for it in ast.walk(node) if isinstance(it, ast.arg)
    )
