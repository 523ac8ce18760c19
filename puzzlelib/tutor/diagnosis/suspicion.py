"""How much speaks against each line. It chooses where to look, and is never told as a cause."""

from collections import defaultdict

from puzzlelib.source.lines import Line

Place = tuple[str, int]

# What each clue weighs. These were fitted to model-labelled programs, and rounded.
WEIGHTS = {
    "wrote": 1.1,  # It wrote the wrong value, or put the item in or took it out.
    "before wrote": 1.0,  # It led there.
    "decided": 1.5,  # Its other outcome gives the right yes or no, or the right item.
    "helped": 0.5,  # Its other outcome gives the right value, which is often chance.
    "end": 1.5,  # It raised, or never ends.
    "before end": 0.8,
    "table": 0.2,  # One of those lines has read it.
    "coverage": 2.7,  # It runs in the failing cases rather than in the others.
    "odd": 1.8,  # It never runs, or never varies.
    "closer": 2.4,  # A change there brings the answers closer.
    "fixes": 1.2,  # A change there fixes some cases, and spoils none.
    "unused": 3.2,  # It drops a value, or comes first where a parameter is never used.
    "outer name": 6.0,
}


class Suspicion:
    """For each line, how strongly each clue points at it, from 0 to 1."""

    def __init__(self) -> None:
        self.clues: dict[Place, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        self._lines: dict[Place, Line] = {}

    def note(self, line: Line, clue: str, strength: float = 1) -> None:
        """Of the same clue, only the strongest counts."""
        self._lines.setdefault(line.place, line)
        self.clues[line.place][clue] = max(self.clues[line.place][clue], strength)

    def add(self, other: "Suspicion", share: float = 1) -> None:
        for place, clues in other.clues.items():
            for clue, strength in clues.items():
                self.note(other._lines[place], clue, self.clues[place][clue] + share * strength)

    def _amounts(self) -> dict[Place, float]:
        return {
            place: sum(WEIGHTS.get(clue, 0) * strength for clue, strength in clues.items())
            for place, clues in self.clues.items()
        }

    def shares(self) -> dict[Place, float]:
        """From 0, to 1 for the most suspected line."""
        amounts = {place: it for place, it in self._amounts().items() if it > 0}
        return {place: it / max(amounts.values()) for place, it in amounts.items()}

    def likeliest(self, count: int) -> list[Line]:
        shares = self.shares()
        return [self._lines[it] for it in sorted(shares, key=lambda it: -shares[it])[:count]]
