"""Runs source as a notebook does, so that its text can be found afterwards."""

import linecache
import warnings
from itertools import count

_numbers = count()


def run_cell(source, scope=None):
    filename, scope = f"<cell {next(_numbers)}>", {} if scope is None else scope
    linecache.cache[filename] = (len(source), None, source.splitlines(keepends=True), filename)
    with warnings.catch_warnings(action="ignore"):
        exec(compile(source, filename, "exec"), scope)
    return scope
