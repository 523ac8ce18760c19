"""The solver's win rate and speed, and the time that a no-guess board takes."""

import math
import os
import time

from puzzlelib.minesweeper import Game, best_moves, probabilities
from puzzlelib.minesweeper.position import Position
from tests.benchmarks.timing import Row, seconds

GAMES = int(os.environ.get("GAMES", 40_000))
TIMED_GAMES = 1000


def least_likely(view, mine_count):
    """The plain strategy: the least likely cell, with ties to the cell with fewest neighbors."""
    odds = probabilities(view, mine_count)

    def edges(cell):
        return (cell[0] in (0, len(view) - 1)) + (cell[1] in (0, len(view[0]) - 1))

    safe = [cell for cell in odds if odds[cell] == 0]
    return safe or [min(odds, key=lambda cell: (odds[cell], -edges(cell)))]


def timed(strategy, seed):
    """Whether the strategy wins a real game, and the seconds that it thinks."""
    game, thinking = Game.new(16, 30, 99, seed).open((0, 0)), 0
    while game.status == "playing":
        view = game.view()
        began = time.process_time()
        moves = strategy(view, 99)
        thinking += time.process_time() - began
        for cell in moves:
            game = game.open(cell)
    return game.status == "won", thinking


def wins(strategy, seed):
    """The same game sooner: the strategy is asked only when no single number proves a cell safe."""
    mines = Game.new(16, 30, 99, seed).open((0, 0)).mines
    view = [[None] * 30 for _ in range(16)]
    position, moves = Position(view, 99), [(0, 0)]
    while moves and mines.isdisjoint(moves):
        position.mark(moves, mine=False)
        for row, col in moves:
            view[row][col] = len(mines & position.around[row, col])
            position.open((row, col), view[row][col])
        if len(position.numbers) == 16 * 30 - 99:
            return True
        position.settle()
        moves = list(position.safe) or strategy(view, 99)
    return False


def win_rate(what, strategy, games, target=None):
    share = sum(wins(strategy, seed) for seed in range(games)) / games
    figure = f"{share:.2%} ± {1.96 * math.sqrt(share * (1 - share) / games):.2%}"
    what = f"{what}, wins of {games:,} games at 30x16/99"
    return Row(what, figure, f"{target:.1%}" if target else "", share >= (target or 0))


def measure():
    yield win_rate("`best_moves`", best_moves, GAMES, 0.405)
    outcomes, times = zip(*(timed(best_moves, seed) for seed in range(TIMED_GAMES)), strict=True)
    assert outcomes[:100] == tuple(wins(best_moves, seed) for seed in range(100))
    ms = 1000 * sum(times) / TIMED_GAMES
    yield Row(
        f"`best_moves`, one whole game, mean of {TIMED_GAMES:,}",
        f"{ms:.0f} ms",
        "100 ms",
        ms <= 100,
    )
    yield win_rate("Guessing the least likely cell", least_likely, GAMES // 4)
    times = [
        seconds(lambda s=seed: Game.new(16, 30, 99, s, "no-guess").open((8, 15)), 1)
        for seed in range(100)
    ]
    figure = f"mean {sum(times) * 10:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    yield Row("100 no-guess boards at 30x16/99", figure, "1 s", max(times) < 1)
