"""What the search has found: a changed program, and the lines that it speaks for."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

from puzzlelib.source.lines import Line
from puzzlelib.tutor.diagnosis import ranks
from puzzlelib.tutor.diagnosis.dependence import only_passes_on
from puzzlelib.tutor.diagnosis.program import Program
from puzzlelib.tutor.judging.exercises import Mistake


class Change(NamedTuple):
    """One edit, under the line numbers that the learner sees."""

    kind: str
    lines: tuple[Line, ...]
    mistake: Mistake | None
    rank: float

    @property
    def only_adds(self) -> bool:
        """Then its first line is the one next to the addition."""
        return self.kind in ("missing", "case")

    def without(self, places: set[tuple[str, int]]) -> "Change":
        return self._replace(lines=tuple(it for it in self.lines if it.place not in places))


@dataclass(frozen=True)
class Repair:
    """A changed program that passes every small case. If `is_whole`, it passes the check."""

    before: Program
    after: Program
    changes: tuple[Change, ...]
    is_whole: bool = True
    alternatives: tuple[Line, ...] = ()  # where one other change would do as well

    @property
    def source(self) -> str:
        """The changed pieces, and always the checked function, which may hold a cache."""
        pairs = zip(self.before.pieces, self.after.pieces, strict=True)
        kept = [new for old, new in pairs if new.text != old.text or new.name == self.after.name]
        return "\n\n".join(piece.text for piece in kept)

    @property
    def only_adds(self) -> bool:
        return len(self.changes) == 1 and self.changes[0].only_adds

    @property
    def is_far_fetched(self) -> bool:
        return sum(it.rank for it in self.changes) >= ranks.POSSIBLE

    def smaller(self) -> Iterator["Repair"]:
        """Each way to take back a change, or one of the lines that a change has rewritten."""
        pairs = enumerate(zip(self.before.pieces, self.after.pieces, strict=True))
        for index, (old, new) in pairs:
            for start, end, first, last in _differences(old.lines, new.lines):
                numbers = range(start + 1, end + 1) or {start, start + 1} - {len(old.lines) + 1}
                places = {old.line(k).place for k in numbers}
                kept = [it.without(places) for it in self.changes]
                changes = tuple(it for it in kept if it.lines)
                is_in_place = len(old.lines) == len(new.lines) and end - start == last - first
                if changes and (
                    len(changes) < len(kept) or (is_in_place and changes != self.changes)
                ):
                    text = "".join([*new.lines[:first], *old.lines[start:end], *new.lines[last:]])
                    after = self.after.changed(index, text).renumbered(self.before)
                    yield replace(self, after=after, changes=changes)

    def beside_new_lines(self) -> Iterator[Line]:
        """A line that is missing has no number, but the two between which it belongs have."""
        pairs = zip(self.before.pieces, self.after.pieces, strict=True)
        for old, new in pairs if self.only_adds else ():
            code = [k for k, it in enumerate(old.lines, 1) if it.partition("#")[0].strip()]
            passing_on = {1, *(it.lineno for it in old.all(ast.Return) if only_passes_on(it))}
            for start, end, *_ in _differences(old.lines, new.lines):
                beside = [k for k in code if k <= start][-1:] + [k for k in code if k > start][:1]
                yield from (old.line(k) for k in beside if start == end and k not in passing_on)


def _differences(old: list[str], new: list[str]) -> Iterator[tuple[int, int, int, int]]:
    """Where each begins and ends, in the old lines and in the new. Rewritten lines come singly."""
    for kind, start, end, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        if kind == "replace" and end - start == last - first:
            yield from (
                (start + k, start + k + 1, first + k, first + k + 1) for k in range(end - start)
            )
        elif kind != "equal":
            yield start, end, first, last
