"""A seeded tournament: every pair of bots meets in the same arenas, once from each side."""

import reprlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import permutations
from typing import Any, NamedTuple

from puzzlelib import seeds
from puzzlelib.arena.referee import Bot, check_bot, play
from puzzlelib.arena.snakes import Match
from puzzlelib.grids import check_number
from puzzlelib.wording import say

MAX_GAMES = 10_000


class Result(NamedTuple):
    """One game: the names of players 0 and 1, and how their match ended."""

    names: tuple[str, str]
    match: Match


class Tournament:
    """Plays `games` games for each pair of `bots`, a dict from names to functions.

    Looping over it plays the games and yields each result. It knows its length, as a progress bar
    needs. Further arguments, such as `rows` and `walls`, go to `Match.new`.
    """

    def __init__(
        self, bots: Mapping[str, Bot], games: int = 20, seed: int | None = None, **arena: Any
    ) -> None:
        if not isinstance(bots, Mapping) or len(bots) < 2:
            raise ValueError(
                say(
                    'A tournament needs two or more bots, such as {{"mine": my_bot, **LADDER}}, '
                    "not {it}.",
                    it=reprlib.repr(bots),
                )
            )
        self.bots = {
            name: check_bot(bot, say("The bot {name!r}", name=name)) for name, bot in bots.items()
        }
        self.games = check_number(games, "games", 2, MAX_GAMES)
        if self.games % 2:
            raise ValueError(
                say("games must be even, so that sides can be swapped, not {games}.", games=games)
            )
        self.seed = seeds.choose_seed(seed)
        self._arena = arena
        Match.new(seed=self.seed, **arena)  # Refuses a bad arena now, not under a progress bar.

    def __len__(self) -> int:
        pairs = len(self.bots) * (len(self.bots) - 1) // 2
        return pairs * self.games

    def __iter__(self) -> Iterator[Result]:
        rng = seeds.generator(self.seed)
        for _ in range(self.games // 2):
            match = Match.new(seed=rng.randrange(1_000_000), **self._arena)
            for first, second in permutations(self.bots, 2):
                yield Result((first, second), play(self.bots[first], self.bots[second], match))


@dataclass
class Standing:
    """One bot's record. `trouble` says why it first forfeited a game, if it ever did."""

    name: str
    wins: int = 0
    draws: int = 0
    losses: int = 0
    trouble: str = ""

    @property
    def share(self) -> float:
        """The share of its games that the bot won, with a draw as half a win."""
        return (self.wins + self.draws / 2) / (self.wins + self.draws + self.losses)


def standings(results: Iterable[Result]) -> list[Standing]:
    """Each bot's record in a tournament, or in any of its results; the best comes first."""
    table: dict[str, Standing] = {}
    for names, match in results:
        for player, (name, loss) in enumerate(zip(names, match.losses, strict=True)):
            standing = table.setdefault(name, Standing(name))
            standing.wins += match.winner == player
            standing.draws += match.winner is None
            standing.losses += match.winner == 1 - player
            if loss and not loss.cell and not standing.trouble:
                standing.trouble = say("It forfeited: {why}", why=loss.about(say("it")))
    return sorted(table.values(), key=lambda standing: standing.share, reverse=True)
