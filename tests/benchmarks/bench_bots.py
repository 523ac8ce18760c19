"""Each bot of the ladder against the one below it."""

from itertools import pairwise

from puzzlelib.arena import LADDER, Tournament, standings
from tests.benchmarks.timing import Row

GAMES, CLEAR_MAJORITY = 200, 130
ARENAS = {"13x14": {}, "13x13": {"cols": 13, "symmetry": "diagonal"}}


def measure():
    for size, arena in ARENAS.items():
        for lower, upper in pairwise(LADDER):
            bots = {name: LADDER[name] for name in (lower, upper)}
            table = standings(Tournament(bots, GAMES, seed=1, **arena))
            record = next(standing for standing in table if standing.name == upper)
            yield Row(
                f"`{upper}_bot` against `{lower}_bot`, {GAMES} games on {size}",
                f"{record.wins} won, {record.draws} drawn, {record.losses} lost",
                f"{CLEAR_MAJORITY} won",
                record.wins >= CLEAR_MAJORITY,
            )
