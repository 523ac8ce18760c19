"""The part of marking that runs inside the student's kernel."""

import json
from pathlib import Path
from typing import Any

from puzzlelib.running.learner import code_of, is_learners
from puzzlelib.tutor import check


def write_mark(name: str, variables: dict[str, Any], path: str) -> None:
    """Check the notebook's function of this name, and write the outcome, mistake and message."""
    function = variables.get(name)
    code = code_of(function) if callable(function) else None
    if not callable(function):
        mark = "not attempted", "", f"The notebook defines no function `{name}`."
    elif code and not is_learners(code.co_filename):
        mark = "not attempted", "", f"`{name}` is imported from a library, not written."
    else:
        report = check(function, name)
        mark = report.outcome, report.mistake or "", report.message
    Path(path).write_text(json.dumps(mark), encoding="utf-8")
