"""What an exercise is made of."""

import inspect
import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from puzzlelib.pictures.picture import Picture
from puzzlelib.running.failures import Failure
from puzzlelib.running.learner import Function


class Case(NamedTuple):
    """Arguments that are better shown by the `text` that makes them, after any `setup` line."""

    args: tuple[Any, ...]
    text: str = ""
    setup: str = ""


class Unreadable(Exception):
    """A result is of the wrong kind. The message says what kind is wanted."""


@dataclass
class Trial:
    """One call of a function. `answer` and `expected` are in the form that `tidy` gives."""

    case: Case
    expected: Any
    large: bool = False
    value: Any = None  # as it was returned
    shown: str = ""  # the value as text
    answer: Any = None
    readable: bool = False
    after: tuple[Any, ...] = ()  # the arguments when the call was over
    printed: str = ""
    steps: int = 0
    failure: Failure | None = None
    fault: str = ""  # what is wrong, completing "Your function ..."

    @property
    def args(self) -> tuple[Any, ...]:
        return self.case.args

    def raised(self, error: type[BaseException]) -> bool:
        return self.failure is not None and isinstance(self.failure.error, error)

    def stopped_by(self, *kinds: str) -> bool:
        return self.failure is not None and self.failure.kind in kinds

    @property
    def endless(self) -> bool:
        return self.stopped_by("steps", "memory", "recursion")


class Mistake(NamedTuple):
    """A cause, and how to tell it: `find` gives the trial that shows it best, or None.

    `sentence` completes "Your function ...".
    """

    name: str
    sentence: str
    find: Callable[["Exercise", Sequence[Trial]], Trial | None]


def same_answer(trial: Trial) -> str:
    return "" if trial.answer == trial.expected else f"returned {trial.shown}, which is not right"


@dataclass(frozen=True, eq=False)
class Exercise:
    """The solution's name, parameters and docstring are the exercise's contract."""

    solution: Function
    explanation: str
    hints: Sequence[str]
    cases: Callable[[], Iterable[tuple[Any, ...]]]  # arguments or `Case`s, smallest first
    tidy: Callable[[Any], Any]  # from a result to a form that can be compared, or `Unreadable`
    mistakes: Sequence[Mistake]
    judge: Callable[[Trial], str] = same_answer  # the fault of a readable answer, or ""
    draw: Callable[[tuple[Any, ...], Any], Picture] | None = None  # the arguments and an answer
    large: Callable[[], Iterable[tuple[Any, ...]]] = tuple  # tried only if all else is right
    review: Callable[[Sequence[Trial]], None] | None = None  # adds faults that no one call shows
    changes: int | None = None  # the index of an argument that the function may change
    in_place: bool = False  # whether `tidy` gets a pair: the result and that argument
    one_of_many: bool = False  # whether answers other than the solution's are right too
    starter: str = ""  # the body of a bug hunt's code
    imports: str = ""  # what the solution needs
    replay_options: str = ""

    @property
    def name(self) -> str:
        return self.solution.__name__

    @property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.solution).parameters)

    @property
    def returns(self) -> bool:
        return inspect.signature(self.solution).return_annotation is not None

    @cached_property
    def _parts(self) -> tuple[str, str]:
        """The solution as a beginner would write it, without annotations: its head and its body."""
        _, docstring, body = inspect.getsource(self.solution).split('"""')
        body = re.sub(r"^( +\w+): [^=\n]+ =", r"\1 =", body, flags=re.MULTILINE)
        body = re.sub(r"def (\w+)\((.*)\) -> .*:", _without_annotations, body)
        return f'def {self.name}({", ".join(self.parameters)}):\n    """{docstring}"""', body

    def stub_source(self) -> str:
        """The code that the lesson starts the learner with."""
        return self._parts[0] + (self.starter or "\n    raise NotImplementedError").rstrip()

    def solution_source(self) -> str:
        imports = f"{self.imports}\n\n\n" if self.imports else ""
        return imports + "".join(self._parts).rstrip()


def _without_annotations(header: re.Match[str]) -> str:
    return f"def {header[1]}({', '.join(re.findall(r'([a-z_]+):', header[2]))}):"
