"""The arena: a walled map that is fair to two players, the snakes that race in it, and a loop."""

from puzzlelib.arena.bots import LADDER
from puzzlelib.arena.loop import GameLoop, GameObject
from puzzlelib.arena.maps import generate
from puzzlelib.arena.referee import play, view_of
from puzzlelib.arena.snakes import Match
from puzzlelib.arena.tournament import Tournament, standings

__all__ = [
    "LADDER",
    "GameLoop",
    "GameObject",
    "Match",
    "Tournament",
    "generate",
    "play",
    "standings",
    "view_of",
]
