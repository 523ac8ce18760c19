"""How much speaks against each line. It chooses where to look, and is never told as a cause."""

import ast
from collections import defaultdict

from puzzlelib.source.lines import Line
from puzzlelib.tutor.diagnosis.dependence import head_of
from puzzlelib.tutor.diagnosis.program import Program

Place = tuple[str, int]
_SUMS = ast.BinOp, ast.Slice

# What each clue weighs. These were fitted to model-labelled programs, and rounded.
WEIGHTS = {
    "wrote": 0.8,  # It wrote the wrong value, or put the item in or took it out.
    "before wrote": 1.2,  # It led there.
    "decided": 2.3,  # Its other outcome gives the right yes or no, or the right item.
    "helped": 1.1,  # Its other outcome gives the right value, which is often chance.
    "end": 1.4,  # It raised, or never ends.
    "before end": 1.4,
    "table": 0.2,  # One of those lines has read it.
    "coverage": 3.1,  # It runs in the failing cases rather than in the others.
    "odd": 1.3,  # It never runs, or never varies.
    "closer": 3.0,  # A change there brings the answers closer.
    "fixes": 0.6,  # A change there fixes some cases, and spoils none.
    "pair": 3.0,  # Two changes pass together, but are not offered as a repair.
    "loose end": 2.0,  # It drops a value, or comes first where a parameter is never used.
    "slip": 3.0,  # It looks like one, though no change there was seen to help.
    "outer name": 6.0,
    "arithmetic": 0.7,
    "header": -0.9,  # An `if` or an inner `for` takes part in much, and is seldom to blame.
}


class Suspicion:
    """For each line, how strongly each clue points at it, from 0 to 1."""

    def __init__(self) -> None:
        self.clues: dict[Place, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._lines: dict[Place, Line] = {}

    def note(self, line: Line, clue: str, strength: float = 1) -> None:
        """Of the same clue, only the strongest counts."""
        if strength > 0:
            self._lines.setdefault(line.place, line)
            self.clues[line.place][clue] = max(self.clues[line.place][clue], strength)

    def add(self, other: "Suspicion", share: float = 1) -> None:
        for place, clues in other.clues.items():
            for clue, strength in clues.items():
                self.note(other._lines[place], clue, self.clues[place][clue] + share * strength)

    def note_forms(self, program: Program) -> None:
        """Of lines against which something speaks already."""
        for piece in program.pieces:
            for node in piece.all(ast.stmt):
                if (line := piece.line(node.lineno)).place in self.clues:
                    parts = [] if hasattr(node, "name") else ast.walk(head_of(node))
                    is_inner = isinstance(node, ast.For) and not hasattr(piece.parent(node), "name")
                    self.note(line, "header", is_inner or isinstance(node, ast.If))
                    self.note(line, "arithmetic", any(isinstance(it, _SUMS) for it in parts))

    def _amounts(self) -> dict[Place, float]:
        return {
            place: sum(WEIGHTS[clue] * strength for clue, strength in clues.items())
            for place, clues in self.clues.items()
        }

    def shares(self) -> dict[Place, float]:
        """From 0, to 1 for the most suspected line."""
        amounts = {place: it for place, it in self._amounts().items() if it > 0}
        most = max(amounts.values(), default=1)
        return {place: it / most for place, it in amounts.items()}

    def likeliest(self, count: int) -> list[Line]:
        shares = self.shares()
        return [self._lines[it] for it in sorted(shares, key=lambda it: -shares[it])[:count]]
