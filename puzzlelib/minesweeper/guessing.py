"""Choosing a guess, when no cell is certain.

A fifty-fifty that cannot be avoided comes first, and an endgame is searched to its end. Otherwise
the guess is the cell with the best chance of surviving this move and the next. The safest cell
often tells the player nothing, and a second guess follows. So for some of the safest cells, each
number that the cell could show is tried. The more cells it proves safe, the less likely is a second
guess. The weights are rough, and follow how often games were won after each kind of number.
"""

from collections import Counter
from contextlib import suppress
from heapq import nsmallest

from puzzlelib.grids import Cell
from puzzlelib.minesweeper import endgame, fifties
from puzzlelib.minesweeper.counting import Tally, combine, split
from puzzlelib.minesweeper.effort import Effort, TooLarge
from puzzlelib.minesweeper.position import Clash, Clue, Position

ON_FRONTIER, BEYOND = 16, 6  # how many cells of each kind are looked at
RUNNER_UP = 0.3  # The next guess is worth more if there is a second good one beside the safest.
NO_HELP = 0.5  # the chance that opening one safe cell leaves the player as stuck as before
AFTERMATH = 0.04  # A guess costs more than its own risk, since it may lead to yet another.


def best_guess(position: Position, tally: Tally) -> Cell:
    """The best of the unknown cells, given their tally. None of them is certain."""
    if cell := fifties.unavoidable(position):
        return cell
    if tally.total <= endgame.MAX_ARRANGEMENTS and len(position.unknown) <= endgame.MAX_CELLS:
        with suppress(TooLarge):
            return endgame.perfect_guess(position)
    candidates = _candidates(position, tally)
    best, most = candidates[0], 0.0
    with suppress(TooLarge):  # Looking ahead is a luxury; the best cell so far will do.
        outlook = _Outlook(position, tally)
        bonuses = outlook.bonuses(candidates)
        for cell in candidates:
            bonus = 1 + bonuses[cell]
            if (worth := bonus * outlook.worth(cell, to_beat=most / bonus)) > most:
                best, most = cell, worth
    return best


def _candidates(position: Position, tally: Tally) -> list[Cell]:
    """The safest first. Beyond the frontier, a cell tells most if it has few new neighbors."""
    frontier = set().union(*(clue.cells for clue in position.clues.values()))
    beyond = position.unknown - frontier

    def risk(cell: Cell) -> tuple[int, int, Cell]:
        return tally.mined[cell], len(position.around[cell] & beyond), cell

    chosen = [*nsmallest(ON_FRONTIER, frontier, risk), *nsmallest(BEYOND, beyond, risk)]
    return sorted(chosen, key=risk)


class _Outlook:
    """Counts the arrangements that are left if something more turns out to be true."""

    def __init__(self, position: Position, tally: Tally) -> None:
        self._position, self._tally, self._effort = position, tally, Effort()
        self._parts = split(position.clues.values(), self._effort)
        # Such a cell can show only one number, so nobody would guess it next.
        self._idle = {
            cell
            for clue in position.clues.values()
            for cell in clue.cells
            if position.around[cell] & position.unknown in (clue.cells - {cell}, frozenset())
        }

    def worth(self, cell: Cell, to_beat: float) -> float:
        """About the chance to survive two moves; or 0, as soon as that cannot beat the best."""
        total, around = self._tally.total, self._position.around[cell] & self._position.unknown
        left, worth = total - self._tally.mined[cell], 0.0
        likeliest = sum(self._tally.mined[near] for near in around) / total
        for need in sorted(range(len(around) + 1), key=lambda need: abs(need - likeliest)):
            if not left or worth + left / total <= to_beat:
                break
            if after := self._given([Clue(cell, need, around)] if around else [], safe=cell):
                is_idle = after.total == total - self._tally.mined[cell]
                worth += after.total / total * (0.5 if is_idle else self._next_move(after))
                left -= after.total
        return 0 if left else worth

    def _next_move(self, after: Tally) -> float:
        """About the chance that no second guess is needed, or that it succeeds."""
        telling = [mined for cell, mined in after.mined.items() if cell not in self._idle]
        risks = nsmallest(2, (mined for mined in telling if 0 < mined < after.total))
        if not risks:  # The game is won, or only blind guesses are left.
            return 0.5 if any(0 < mined < after.total for mined in after.mined.values()) else 1
        risk = (1 - RUNNER_UP) * (risks[0] / after.total) + RUNNER_UP * (risks[-1] / after.total)
        return max(0, 1 - NO_HELP ** telling.count(0) * (risk + AFTERMATH))

    def bonuses(self, candidates: list[Cell]) -> Counter[Cell]:
        """For each cell, the chance of a later, lost fifty-fifty that opening it now prevents."""
        bonuses = Counter[Cell]()
        for (one, other), witnesses in fifties.close_pairs(self._position):
            if (cells := witnesses | {one, other}).intersection(candidates):
                mined = witnesses | {one}
                if after := self._given([Clue(one, len(mined), mined)], safe=other):
                    bonuses.update(dict.fromkeys(cells, after.total / self._tally.total))
        return bonuses

    def _given(self, new: list[Clue], safe: Cell) -> Tally | None:
        cells = {safe}.union(*(clue.cells for clue in new))
        touched = [part for part in self._parts if not part.cells.isdisjoint(cells)]
        apart = [part for part in self._parts if part not in touched]
        clues = [Clue(at, need, own - {safe}) for it in touched for at, need, own in it.clues]
        try:
            parts = apart + split(clues + new, self._effort)
        except Clash:
            return None
        unknown = self._position.unknown - {safe}
        tally = combine(parts, unknown, self._position.mines_left, self._effort)
        return tally if tally.total else None
