"""Decides whether a program may be run again in changed forms.

A changed `open` could overwrite a file. So it may only if all that it can reach is known to stay
inside Python. This guards against accidents, and not against malice.
"""

import ast
from collections import deque
from types import ModuleType
from typing import Any

from puzzlelib.tutor.program import Program

_INSIDE = {
    *("abc", "array", "bisect", "builtins", "cmath", "collections", "copy", "dataclasses"),
    *("decimal", "enum", "fractions", "functools", "heapq", "itertools", "json", "logging", "math"),
    *("numbers", "numpy", "operator", "pprint", "puzzlelib", "queue", "random", "re", "statistics"),
    *("string", "sys", "textwrap", "time", "types", "typing"),
}
# Even those have a few doors to the outside.
_DOORS = {
    *("open", "exec", "eval", "__import__", "get_ipython", "globals", "getattr", "modules"),
    *("save", "savetxt", "savez", "savez_compressed", "tofile", "dump", "memmap", "open_memmap"),
    *("load", "loadtxt", "read", "read_map", "basicConfig", "FileHandler", "handlers"),
}


def stays_inside(program: Program) -> bool:
    for piece in program.pieces:
        stored = {node.id for node in piece.all(ast.Name) if isinstance(node.ctx, ast.Store)}
        stored |= {node.arg for node in piece.all(ast.arg)}
        names = {node.id for node in piece.all(ast.Name)} - stored
        names |= {node.attr for node in piece.all(ast.Attribute)}
        names |= {node.name for node in piece.all(ast.alias)}
        modules = [alias.name for node in piece.all(ast.Import) for alias in node.names]
        modules += [node.module or "" for node in piece.all(ast.ImportFrom)]
        if names & _DOORS or not all(map(_is_inside, modules)):
            return False
    return all(map(_is_harmless, program.used.values()))


def _is_inside(module: str) -> bool:
    return module.lstrip("_").partition(".")[0] in _INSIDE


def _is_harmless(value: Any, depth: int = 0) -> bool:
    """Plain data, which each run gets a copy of, or a module or function that stays inside."""
    if isinstance(value, list | tuple | set | frozenset | deque | dict):
        items = [*value, *value.values()] if isinstance(value, dict) else value
        return depth < 20 and all(_is_harmless(item, depth + 1) for item in items)
    if isinstance(value, ModuleType):
        return _is_inside(value.__name__)
    if isinstance(value, int | float | complex | str | bytes | range | None):
        return True
    if not callable(value) and not _is_inside(type(value).__module__):
        return False
    if callable(value):
        owner = getattr(
            value, "__self__", None
        )  # `log.append` would change the learner's own list.
        home = getattr(value, "__module__", None) or type(owner).__module__
        is_door = getattr(value, "__name__", "") in _DOORS
        return _is_inside(home) and not is_door and not isinstance(owner, list | set | dict | deque)
    return True
