"""The arena: a walled map that is fair to two players."""

from puzzlelib.arena.maps import generate

__all__ = ["generate"]
