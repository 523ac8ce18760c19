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

    def without_one_line(self) -> Iterator["Repair"]:
        """Each way to take back one of several lines that were changed where they stood."""
        pairs = enumerate(zip(self.before.pieces, self.after.pieces, strict=True))
        for index, (old, new) in (
            pairs if len({it for c in self.changes for it in c.lines}) > 1 else ()
        ):
            for k in range(len(old.lines)) if len(old.lines) == len(new.lines) else ():
                place = old.line(k + 1).place
                kept = (
                    c._replace(lines=tuple(it for it in c.lines if it.place != place))
                    for c in self.changes
                )
                changes = tuple(it for it in kept if it.lines)
                if old.lines[k] != new.lines[k] and changes != self.changes:
                    text = "".join([*new.lines[:k], old.lines[k], *new.lines[k + 1 :]])
                    yield replace(self, after=self.after.changed(index, text), changes=changes)

    def beside_new_lines(self) -> Iterator[Line]:
        """A line that is missing has no number, but the two between which it belongs have."""
        pairs = zip(self.before.pieces, self.after.pieces, strict=True)
        for old, new in pairs if self.only_adds else ():
            code = [k for k, it in enumerate(old.lines, 1) if it.partition("#")[0].strip()]
            passing_on = {1, *(it.lineno for it in old.all(ast.Return) if only_passes_on(it))}
            for kind, start, *_ in SequenceMatcher(None, old.lines, new.lines, False).get_opcodes():
                beside = [k for k in code if k <= start][-1:] + [k for k in code if k > start][:1]
                yield from (old.line(k) for k in beside if kind == "insert" and k not in passing_on)
