"""`exercise`, which turns a solution and some cases into an exercise, and the list of them all."""

import ast
import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property, lru_cache
from random import Random
from types import FunctionType
from typing import Any, Literal, NamedTuple, TypeVar

import puzzlelib
from puzzlelib.pictures.picture import Picture
from puzzlelib.running.learner import Function, code_of, in_package, name_of, plain
from puzzlelib.running.shapes import brief
from puzzlelib.tutor import listing
from puzzlelib.tutor.answers import Fault
from puzzlelib.tutor.source import parse
from puzzlelib.wording import listed, say

Solution = TypeVar("Solution", bound=Function)
Args = tuple[Any, ...]
Cases = Iterable[Any] | Callable[[Random], Iterable[Any]]
Review = Callable[[Sequence[tuple[Args, Any]]], tuple[int, Fault] | None]


class Mistake(NamedTuple):
    """What a wrong program does, and the short name under which marking counts it."""

    name: str
    sentence: str


class HandedOut(NamedTuple):
    """What an exercise has in place of a solution that can be run or read."""

    steps: Callable[[Args], int]  # that the solution took
    can_judge: bool  # other answers than the solution's


@dataclass(frozen=True, eq=False)
class Exercise:
    """The solution's head and docstring are the contract. The rest is as in `exercise`."""

    solution: Function
    cases: Cases
    hidden: Cases
    large: Cases
    hints: Sequence[str]
    points: float
    may_change: Sequence[str]
    accept: Function | None
    mistakes: Sequence[tuple[Mistake, Function]]
    starter: Function | None
    recursive: bool | Literal["suggested"]
    explanation: str
    read: Function | None
    in_place: bool
    review: Review | None
    twins: Sequence[Function]
    draw: Callable[..., Picture | None] | None
    handed_out: HandedOut | None = None

    @cached_property
    def name(self) -> str:
        return name_of(self.solution)

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(self.solution)

    def by_name(self, args: Args) -> dict[str, Any]:
        return dict(self.signature.bind(*args).arguments)

    @cached_property
    def is_built_in(self) -> bool:
        code = code_of(self.solution)
        return code is not None and in_package(code.co_filename)

    @cached_property
    def is_fill_in(self) -> bool:
        nodes = ast.walk(parse(self.stub_source())) if self.starter else ()
        return any(isinstance(it, ast.Constant) and it.value is ... for it in nodes)

    def stub_source(self) -> str:
        """The code that the learner starts with."""
        return self._for_the_reader(listing.stub(self.solution, self.starter))

    def solution_source(self) -> str:
        """The solution with all that it needs, but for other exercises of the course."""
        leave_out = BUILT_IN if self.is_built_in else ()
        return self._for_the_reader(listing.whole(self.solution, leave_out))

    def _for_the_reader(self, source: str) -> str:
        return listing.in_readers_language(source) if self.is_built_in else source


BUILT_IN: dict[str, Exercise] = {}
_added: dict[str, Exercise] = {}


def exercise(
    *,
    cases: Cases,
    hidden: Cases = (),
    hints: Sequence[str] = (),
    points: float = 1,
    may_change: Sequence[str] = (),
    accept: Function | None = None,
    mistakes: Mapping[Any, Function | Sequence[Function]] | None = None,
    starter: Function | None = None,
    recursive: bool | Literal["suggested"] = False,
    explanation: str = "",
    large: Cases = (),
    read: Function | None = None,
    in_place: bool = False,
    review: Review | None = None,
    twins: Sequence[Function] = (),
    draw: Callable[..., Picture | None] | None = None,
) -> Callable[[Solution], Solution]:
    """Make an exercise of the function below, which is its solution and is returned unchanged.

    cases        tuples of arguments, smallest first; or a function from a `Random` to them
    hidden       the same, for marking only
    hints        from a nudge to nearly the answer
    points       its worth in marking
    may_change   the names of the arguments that an answer may change
    accept       `accept(answer, *args)` says whether an answer is right, where several are
    mistakes     from a sentence to the wrong program, or programs, that it describes
    starter      a function to hand out in place of the empty one
    recursive    whether an answer must recurse
    explanation  why the solution works
    large        cases that get the most steps, and are tried only when all others pass

    The rest serve the course, and may change: docs/contributing.md describes them.
    """

    def register(solution: Solution) -> Solution:
        if not code_of(solution):
            raise ValueError(
                say("@exercise belongs above a function, not {it}.", it=brief(solution))
            )
        new = Exercise(
            solution=_detached(solution),
            cases=_kept(cases, "cases"),
            hidden=_kept(hidden, "hidden"),
            large=_kept(large, "large"),
            hints=[hints] if isinstance(hints, str) else list(hints),
            points=points,
            may_change=[may_change] if isinstance(may_change, str) else list(may_change),
            accept=accept and _detached(accept),
            mistakes=_pairs({} if mistakes is None else mistakes),
            starter=starter,
            recursive=recursive,
            explanation=explanation,
            read=read,
            in_place=in_place,
            review=review,
            twins=twins,
            draw=draw,
        )
        _verify(new)
        add(new)
        return solution

    return register


def add(new: Exercise) -> None:
    (BUILT_IN if new.is_built_in else _added)[new.name] = new


@contextmanager
def collected() -> Iterator[list[Exercise]]:
    """Exercises that are made in this block end up in the list, and `find` then forgets them."""
    before = dict(_added)
    found: list[Exercise] = []
    _added.clear()
    try:
        yield found
    finally:
        found += _added.values()
        _added.clear()
        _added.update(before)


def find(name: object) -> Exercise | None:
    """The latest exercise of this name. A teacher's comes before the course's."""
    if not isinstance(name, str):
        return None
    if name not in _added:
        puzzlelib._load_course()
    return _added.get(name) or BUILT_IN.get(name)


def unknown(name: object) -> str:
    """What to say about a name that is no exercise's."""
    if near := get_close_matches(str(name).lower(), [*_added, *BUILT_IN], n=1, cutoff=0.5):
        return say(
            "No exercise is called `{name}`. Did you mean `{near}`?", name=name, near=near[0]
        )
    return say(
        "No exercise is called `{name}`. "
        'To check a function of another name, write `check(function, "exercise")`.',
        name=name,
    )


def _kept(cases: Cases, option: str) -> Cases:
    if callable(cases):
        return cases
    if isinstance(cases, str | Mapping) or not isinstance(cases, Iterable):
        text = say(
            "`{option}` must be a list of argument tuples, or a function from an rng to them, "
            "not {value}.",
            option=option,
            value=brief(cases),
        )
        raise ValueError(text)
    return list(cases)


def _pairs(mistakes: Mapping[Any, Any]) -> list[tuple[Mistake, Function]]:
    wanted = say("`mistakes` must be a dict from sentences to the wrong functions they describe.")
    if not isinstance(mistakes, Mapping):
        raise ValueError(wanted)
    pairs = []
    for key, programs in mistakes.items():
        for program in programs if isinstance(programs, list | tuple) else [programs]:
            if not callable(program) or not isinstance(key, str | Mistake):
                raise ValueError(wanted)
            mistake = Mistake(_short_name(key, program), key) if isinstance(key, str) else key
            pairs.append((mistake, _detached(program)))
    return pairs


def _short_name(sentence: str, program: Function) -> str:
    """The program's name or, for a lambda, the sentence's first words."""
    name = name_of(program)
    words = name if name.isidentifier() else "".join(c if c.isalnum() else " " for c in sentence)
    return "-".join(words.replace("_", " ").lower().split()[:6])


def _verify(new: Exercise) -> None:
    parameters = list(new.signature.parameters)
    if strangers := [name for name in new.may_change if name not in parameters]:
        text = say(
            "`may_change` names {strangers}, but the parameters of `{name}` are {parameters}.",
            strangers=listed(map(repr, strangers)),
            name=new.name,
            parameters=listed(map(repr, parameters), most=99),
        )
        raise ValueError(text)
    if not isinstance(new.points, int | float) or not 0 <= new.points < float("inf"):
        raise ValueError(say("`points` must be 0 or more, not {value}.", value=brief(new.points)))
    if not all(isinstance(hint, str) for hint in new.hints):
        raise ValueError(say("`hints` must be a list of texts."))
    if new.accept is not None and not callable(new.accept):
        raise ValueError(say("`accept` must be a function, not {value}.", value=brief(new.accept)))
    if new.starter is not None and not code_of(new.starter):
        raise ValueError(
            say("`starter` must be a function, not {value}.", value=brief(new.starter))
        )


class _Scope(dict[str, Any]):
    """A notebook's variables as they were. Those that it defines later are found as well."""

    def __init__(self, live: dict[str, Any]) -> None:
        super().__init__(live)
        self.live = live

    def __missing__(self, name: str) -> Any:
        return self.live[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self.live


def _detached(function: Function) -> Function:
    """A copy that still calls itself and its helpers after a learner has redefined their names."""
    code = code_of(function) if callable(function) else None
    if code is None or in_package(code.co_filename):
        return function
    scope = _Scope(live := plain(function).__globals__)

    def moved(thing: Any) -> Any:
        if isinstance(thing, type(lru_cache(len))):
            return lru_cache(None)(moved(thing.__wrapped__))
        if not isinstance(thing, FunctionType) or thing.__globals__ is not live:
            return thing
        twin = FunctionType(thing.__code__, scope, None, thing.__defaults__, thing.__closure__)
        twin.__kwdefaults__, twin.__doc__ = thing.__kwdefaults__, thing.__doc__
        twin.__dict__.update(thing.__dict__)
        return twin

    scope.update({name: moved(thing) for name, thing in live.items()})
    detached: Function = moved(function)
    scope[code.co_name] = detached
    return detached
