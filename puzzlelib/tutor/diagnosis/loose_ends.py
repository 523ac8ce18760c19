"""What the text itself shows: a name from outside, a parameter or a value that is never used."""

import ast
from collections.abc import Iterator
from types import ModuleType

from puzzlelib.running.shapes import is_cell, is_grid
from puzzlelib.running.values import text_of
from puzzlelib.source.lines import statements_of
from puzzlelib.tutor.diagnosis import dependence
from puzzlelib.tutor.diagnosis.edits import called, is_text, names_in
from puzzlelib.tutor.diagnosis.events import Reporting
from puzzlelib.tutor.diagnosis.observations import Sighting
from puzzlelib.tutor.diagnosis.program import Program
from puzzlelib.wording import paragraph, say


def unused_parameter(program: Program) -> Iterator[Sighting]:
    """Its line is the first of the function. A helper may well have one too many."""
    main = program.pieces[-1]
    if isinstance(main.tree, ast.FunctionDef):
        first = next((it for it in main.tree.body if not is_text(it)), main.tree)
        for name in [it.arg for it in main.tree.args.args if it.arg not in names_in(main.tree)][:1]:
            text = say(
                "`{function}` never uses its parameter `{name}`.", function=main.name, name=name
            )
            yield Sighting(text, main.line(first.lineno), is_decisive=True)


def dropped_item(program: Program) -> Iterator[Sighting]:
    """A list that is filled and emptied, and of which nothing but the length is ever asked."""
    for piece in program.pieces:
        for node in piece.all(ast.Expr):
            match node.value:
                case ast.Call(ast.Attribute(ast.Name(name), "pop")):
                    uses = [piece.parent(it) for it in piece.all(ast.Name) if it.id == name]
                    is_made_here = any(isinstance(it, ast.Assign) for it in uses)
                    is_given = name in {it.arg for it in piece.all(ast.arg)}
                    is_own = is_made_here and not is_given and not piece.all(ast.Global)
                    if is_own and all(_is_blind(it, piece.parent(piece.parent(it))) for it in uses):
                        text = say(
                            "Line {line} takes an item out of `{name}`, but no line ever looks at "
                            "which item that is.",
                            line=(line := piece.line(node.lineno)).number,
                            name=name,
                        )
                        yield Sighting(text, line, is_decisive=True)


def _is_blind(use: ast.AST, statement: ast.AST) -> bool:
    match use:
        case ast.Attribute(attr="append" | "pop"):
            return isinstance(statement, ast.Expr)
        case ast.Assign(value=ast.List([])) | ast.Compare(ast.Name(), [_], [ast.List([])]):
            return True
        case ast.If() | ast.While() | ast.UnaryOp(ast.Not()):
            return True
    return called(use) == "len"


def left_behind(program: Program, reporting: Reporting) -> Iterator[Sighting]:
    """A number, a cell or a grid that the function takes from outside. Capitals mark a constant."""
    own = {piece.name: piece for piece in program.pieces if not isinstance(piece.tree, ast.Assign)}
    unused = [it.sentence for it in unused_parameter(program)]
    for spot in sorted(reporting.spots, key=lambda it: it.line.number):
        bound = {it.id for it in spot.piece.all(ast.Name) if not isinstance(it.ctx, ast.Load)}
        bound |= {it.arg for it in spot.piece.all(ast.arg)} | own.keys()
        for name in dependence.reads(spot.node):
            value = program.scope.get(name, ModuleType)
            is_data = type(value) in (int, str) or is_cell(value) or is_grid(value)
            is_beside = any(name in dependence.writes(it) for it in statements_of(spot.piece.file))
            if is_data and name not in bound and name.islower() and (unused or not is_beside):
                text = say(
                    "Line {line} of `{function}` reads `{name}`, which is no parameter, and is "
                    "never set there. It finds the `{value}` that was left outside the function.",
                    line=spot.line.number,
                    function=spot.line.function,
                    name=name,
                    value=text_of(value),
                )
                yield Sighting(paragraph(text, *unused), spot.line)
                return
