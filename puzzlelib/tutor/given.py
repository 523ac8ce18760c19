"""An exercise as `puzzlelib assign` hands it out: with answers in place of a solution.

Students keep the notebooks that call `given`, so its arguments must go on meaning the same.
"""

import builtins
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import wraps
from typing import Any, Literal

from puzzlelib.running import guard
from puzzlelib.running.learner import Function
from puzzlelib.tutor import exercises
from puzzlelib.tutor.exercises import Args, HandedOut, Mistake
from puzzlelib.tutor.literals import Literals
from puzzlelib.tutor.source import remember


def given(
    stub: str,
    *,
    cases: Sequence[tuple[Args, Any, int]],
    large: int = 0,
    hints: Sequence[str] = (),
    may_change: Sequence[str] = (),
    answer_in: int | None = None,
    yields: bool = False,
    is_starter: bool = False,
    recursive: bool | Literal["suggested"] = False,
    mistakes: Sequence[tuple[str, str, Sequence[Any], Mapping[int, str]]] = (),
    accept: str | None = None,
    known: Sequence[Mapping[int, Any]] = (),
) -> None:
    """Make `check` and `show_hint` know the exercise that begins as `stub`.

    cases      the arguments, the answer, and the steps that the solution took
    large      how many of the last cases are large
    answer_in  the index of the argument that an answer changes, if it returns nothing
    mistakes   a name, a sentence, the wrong answers, and the errors by the case's index
    accept     code that defines `accept`; or "" if only marking can judge other answers
    known      for each case, what `known(0)`, `known(1)` and so on stand for in that code
    """
    head = _run(stub, "stub").popitem()[1]
    arguments = [args for args, _, _ in cases]
    places = {_key(args): place for place, args in enumerate(arguments)}

    def answering(answers: Sequence[Any], errors: Mapping[int, str]) -> Function:
        @wraps(head)
        def look_up(*args: Any) -> Any:
            place = places[_key(args)]
            if place in errors:
                raise getattr(builtins, errors[place])
            answer = guard.copied(answers[place])
            if answer_in is not None:
                return _refill(args[answer_in], answer)
            return iter(answer) if yields else answer

        return look_up

    rule = _run(accept or "", f"accept of {head.__name__}")

    def accepts(answer: Any, *args: Any) -> Any:
        rule["known"] = lambda index: guard.copied(known[places[_key(args)]][index])
        return not accept or rule["accept"](answer, *args)

    small = len(cases) - large
    with exercises.collected() as made:
        exercises.exercise(
            cases=arguments[:small],
            large=arguments[small:],
            hints=hints,
            may_change=may_change,
            accept=None if accept is None else accepts,
            mistakes={
                Mistake(name, sentence): [
                    answering(answers, errors) for it, _, answers, errors in mistakes if it == name
                ]
                for name, sentence, _, _ in mistakes
            },
            starter=head if is_starter else None,
            recursive=recursive,
        )(answering([answer for _, answer, _ in cases], {}))
    facts = HandedOut(lambda args: cases[places[_key(args)]][2], can_judge=accept != "")
    exercises.add(replace(made[0], handed_out=facts))


def _run(code: str, title: str) -> dict[str, Any]:
    file = f"<{title} {hash(code):x}>"
    remember(file, code)
    scope: dict[str, Any] = {"__name__": title}
    exec(compile(code, file, "exec"), scope)
    return scope


def _key(args: Args) -> str:
    """Arguments may be lists, which no dict takes as keys."""
    return Literals({}).all(args)


def _refill(container: Any, items: Any) -> None:
    container.clear()
    (container.update if isinstance(container, set | dict) else container.extend)(items)
