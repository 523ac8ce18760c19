"""The solver's win rate and speed, and the time that a no-guess board takes."""

import math
import os
import time

from puzzlelib.minesweeper import Game, best_moves, probabilities
from tests.benchmarks.timing import Row, seconds

GAMES = int(os.environ.get("GAMES", 10_000))


def least_likely(view, mine_count):
    """The plain strategy: the least likely cell, with ties to the cell with fewest neighbors."""
    odds = probabilities(view, mine_count)

    def edges(cell):
        return (cell[0] in (0, len(view) - 1)) + (cell[1] in (0, len(view[0]) - 1))

    safe = [cell for cell in odds if odds[cell] == 0]
    return safe or [min(odds, key=lambda cell: (odds[cell], -edges(cell)))]


def play(strategy):
    """The share of games won, its 95% margin, and the strategy's milliseconds for a game."""
    wins = thinking = 0
    for seed in range(GAMES):
        game = Game.new(16, 30, 99, seed).open((0, 0))
        while game.status == "playing":
            view = game.view()
            began = time.process_time()
            moves = strategy(view, 99)
            thinking += time.process_time() - began
            for cell in moves:
                game = game.open(cell)
        wins += game.status == "won"
    share = wins / GAMES
    return share, 1.96 * math.sqrt(share * (1 - share) / GAMES), 1000 * thinking / GAMES


def measure():
    share, margin, ms = play(best_moves)
    what = f"wins of {GAMES:,} games at 30x16/99"
    yield Row(
        f"`best_moves`, {what}", f"{share:.1%} ± {margin:.1%}", "38.3%", share + margin >= 0.383
    )
    yield Row("`best_moves`, one whole game", f"{ms:.0f} ms", "50 ms", ms < 50)
    share, margin, _ = play(least_likely)
    yield Row(f"Guessing the least likely cell, {what}", f"{share:.1%} ± {margin:.1%}")
    times = [
        seconds(lambda s=seed: Game.new(16, 30, 99, s, "no-guess").open((8, 15)), 1)
        for seed in range(100)
    ]
    figure = f"mean {sum(times) * 10:.0f} ms, slowest {max(times) * 1000:.0f} ms"
    yield Row("100 no-guess boards at 30x16/99", figure, "1 s", max(times) < 1)
