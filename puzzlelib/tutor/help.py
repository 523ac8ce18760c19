"""Hints and solutions, each shown only when asked for."""

from collections import Counter

from IPython.display import display

from puzzlelib.running.learner import Function, name_of
from puzzlelib.tutor.catalog import EXERCISES, unknown
from puzzlelib.tutor.exercise import Exercise
from puzzlelib.tutor.report import card, prose

_asked: Counter[str] = Counter()


class _Help:
    """Text for a terminal, and one richer form for a notebook."""

    def __init__(self, text: str, mime_type: str, rich: str) -> None:
        self._text, self._rich = text, {mime_type: rich}

    def __repr__(self) -> str:
        return self._text

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        return self._rich


def show_hint(name: str | Function) -> None:
    """Show the exercise's hints so far, and one more each time."""
    if exercise := _find(name):
        _asked[exercise.name] += 1
        hints, total = exercise.hints[: _asked[exercise.name]], len(exercise.hints)
        lines = [f"Hint {number} of {total}: {hint}" for number, hint in enumerate(hints, start=1)]
        more = "Run this cell again for another hint."
        last = f'That was the last hint. `show_solution("{exercise.name}")` shows an answer.'
        _show([*lines, more if len(hints) < total else last])


def show_solution(name: str | Function) -> None:
    """Show one right answer to the exercise, and why it works."""
    if exercise := _find(name):
        code, why = exercise.solution_source(), exercise.explanation
        display(_Help(f"{code}\n\n{why}", "text/markdown", f"```python\n{code}\n```\n\n{why}"))


def _find(name: str | Function) -> Exercise | None:
    name = name_of(name) if callable(name) else str(name)
    if name not in EXERCISES:
        _show([unknown(name)])
    return EXERCISES.get(name)


def _show(lines: list[str]) -> None:
    body = "".join(f"<div style='margin:3px 0'>{prose(line)}</div>" for line in lines)
    display(_Help("\n".join(lines), "text/html", card(body, "#1f6fd0")))
