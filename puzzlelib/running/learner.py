"""Tells a learner's code from the libraries' code, and an unwritten function from a written one."""

import dis
import inspect
import os
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from dataclasses import is_dataclass
from enum import Enum
from functools import cache, lru_cache, partial
from pathlib import Path
from types import CodeType, FrameType, FunctionType, MemberDescriptorType, SimpleNamespace
from typing import Any

Function = Callable[..., Any]
Tracer = Callable[[FrameType, str, Any], Any]  # as for `sys.settrace`

_LIBRARIES = (
    "<frozen ",
    sysconfig.get_path("stdlib"),
    str(Path(os.__file__).parent),  # In a browser, the standard library is a zip file.
)
_PACKAGE = Path(__file__).parent.parent


@cache
def is_learners(filename: str) -> bool:
    """Whether the file is a notebook cell or a script, rather than part of a library."""
    installed = "site-packages" in filename or "dist-packages" in filename
    return not (installed or filename.startswith(_LIBRARIES) or in_package(filename))


@cache
def in_package(filename: str) -> bool:
    return Path(filename).is_relative_to(_PACKAGE)


def plain(function: Function) -> Function:
    """The function inside any decorators and `functools.partial`."""
    inner: Function = inspect.unwrap(function)
    return plain(inner.func) if isinstance(inner, partial) else inner


def name_of(function: Function) -> str:
    """The name under which the function was defined."""
    return getattr(plain(function), "__name__", type(function).__name__)


def code_of(function: Function) -> CodeType | None:
    """The function's compiled body, if it is written in Python."""
    return getattr(plain(function), "__code__", None)


def scope_of(function: Function | None) -> dict[str, Any]:
    """The variables of the notebook or the file in which a learner defined the function."""
    code = function and code_of(function)
    return (
        plain(function).__globals__ if function and code and is_learners(code.co_filename) else {}
    )


def names_used(code: CodeType) -> set[str]:
    """The global names that the code, or a function nested in it, may look up."""
    nested = [names_used(inner) for inner in code.co_consts if isinstance(inner, CodeType)]
    return set(code.co_names).union(*nested)


def with_helpers(function: Any, is_own: Callable[[str], bool] = is_learners) -> list[FunctionType]:
    """The function, and all that it can reach by name, as far as their files are `is_own`."""
    found: list[FunctionType] = []
    waiting, seen = [function], set()
    while waiting:
        thing = waiting.pop()
        if id(thing) in seen or not callable(thing):
            continue
        seen.add(id(thing))
        if isinstance(thing, type):
            waiting += vars(thing).values()
        elif isinstance(inner := plain(thing), FunctionType) and is_own(inner.__code__.co_filename):
            found += [inner] if inner not in found else []
            waiting += reversed(surroundings(inner).values())
    return found


def surroundings(function: FunctionType) -> dict[str, Any]:
    """The variables from outside the function that it may use, by name."""
    code, scope = function.__code__, function.__globals__
    found = {name: scope[name] for name in sorted(names_used(code)) if name in scope}
    for name, cell in zip(code.co_freevars, function.__closure__ or (), strict=True):
        with suppress(ValueError):  # It has no value yet.
            found[name] = cell.cell_contents
    return found


def parts_of(value: Any) -> dict[str, Any]:
    """The attributes of an object that holds a learner's data, and of any other value none."""
    kind: type = type(value)
    if not _holds_data(kind):
        return {}
    slots = [name for base in kind.__mro__ for name in _slots_of(base)]
    parts = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    return parts | getattr(value, "__dict__", {})


def _slots_of(kind: type) -> list[str]:
    return [
        name
        for name, it in vars(kind).items()
        if isinstance(it, MemberDescriptorType) and name != "__dict__"
    ]


@lru_cache(maxsize=200)
def _holds_data(kind: type) -> bool:
    if issubclass(kind, type | Enum | tuple | list | dict | set | str | int | float):
        return False
    if kind is SimpleNamespace or is_dataclass(kind):
        return True
    if kind.__module__ == "builtins":  # That is also where `exec` puts a class.
        return any(isinstance(it, FunctionType) for it in vars(kind).values())
    if kind.__module__ in sys.builtin_module_names:
        return False
    file = getattr(sys.modules.get(kind.__module__), "__file__", None)
    return kind.__module__ == "__main__" or not file or is_learners(file)


def fingerprint(code: CodeType) -> list[object]:
    """What the code does, regardless of its comments, docstring and layout."""
    return [
        fingerprint(step.argval)
        if isinstance(step.argval, CodeType)
        else (step.opname, None if step.opcode in dis.hasjrel else step.argval)
        for step in dis.get_instructions(code)
        if step.opname != "NOP"
    ]


def is_stub(function: Function) -> bool:
    """Whether the first thing that the function does is still `raise NotImplementedError`."""
    code = code_of(function)
    steps = [step for step in dis.get_instructions(code) if step.opname != "NOP"] if code else []
    return [step.argval for step in steps if step.opname != "RESUME"][:1] == ["NotImplementedError"]
