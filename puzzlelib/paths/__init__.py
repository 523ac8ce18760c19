"""Searches on a map of walls: a grid that is true where the way is blocked."""

from puzzlelib.paths.flood import connected, distances, flood_fill
from puzzlelib.paths.frontiers import search
from puzzlelib.paths.mapfiles import read_map
from puzzlelib.paths.shortest import shortest_path

__all__ = ["connected", "distances", "flood_fill", "read_map", "search", "shortest_path"]
