"""A guess against perfect play, which is worked out here in the plainest way."""

from collections import defaultdict
from functools import cache
from itertools import combinations

from hypothesis import HealthCheck, given, settings

from puzzlelib.minesweeper import best_moves, fifties, probabilities
from puzzlelib.minesweeper.counting import Tally
from puzzlelib.minesweeper.guessing import _Outlook
from puzzlelib.minesweeper.position import Position
from tests.minesweeper.test_solver import positions


def wins_by_first_move(view, mine_count):
    position = Position(view, mine_count)
    around, closed = position.around, sorted(position.unknown)

    def wins_after(cell, possible):
        showing = defaultdict(set)
        for mines in (mines for mines in possible if cell not in mines):
            showing[len(mines & around[cell])].add(mines)
        parts = [frozenset(part) for part in showing.values()]
        return 0 if parts == [possible] else sum(map(wins, parts))

    @cache
    def wins(possible):
        return 1 if len(possible) == 1 else max(wins_after(cell, possible) for cell in closed)

    fitting = frozenset(
        mines
        for mines in map(frozenset, combinations(closed, mine_count))
        if all(len(mines & around[at]) == number for at, number in position.numbers.items())
    )
    return {cell: wins_after(cell, fitting) for cell in closed}


def needs_a_guess(position):
    odds = probabilities(*position)
    return len(odds) <= 9 and 0 < min(odds.values()) < 1


@settings(suppress_health_check=[HealthCheck.filter_too_much], max_examples=150)
@given(positions().filter(needs_a_guess))
def test_in_a_small_position_the_guess_wins_as_often_as_any(position):
    wins, (guess,) = wins_by_first_move(*position), best_moves(*position)
    assert wins[guess] == max(wins.values())


def test_a_fifty_fifty_is_known_only_when_nothing_can_tell_its_cells_apart():
    view = [[None] * 12 for _ in range(8)]
    view[0][1], view[1][1] = 3, 5
    position = Position(view, 20)
    position.mark([(0, 2), (1, 2), (2, 0)], mine=True)
    position.settle()
    assert fifties.unavoidable(position) is None  # (2, 1) may still tell.
    position.mark([(2, 1)], mine=True)
    position.settle()
    assert fifties.unavoidable(position) == (0, 0)


def test_each_safe_cell_and_a_lower_risk_make_an_outcome_worth_more():
    outlook = _Outlook(Position([[None] * 4], 1), Tally(4, {}))

    def worth(*percents):
        return outlook._next_move(Tally(100, {(0, col): it for col, it in enumerate(percents)}))

    assert worth(30, 30) < worth(20, 30) < worth(20, 20) < worth(0, 20) < worth(0, 0, 20) < 1
    assert worth(0, 100) == 1
