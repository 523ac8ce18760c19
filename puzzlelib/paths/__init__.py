"""Searches on a map of walls: a grid that is true where the way is blocked."""

from puzzlelib.paths.flood import connected, flood_fill

__all__ = ["connected", "flood_fill"]
