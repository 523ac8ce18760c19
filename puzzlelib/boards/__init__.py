"""Clickable boards, replays and still pictures."""

from puzzlelib.boards.playing import play
from puzzlelib.boards.progress import progress
from puzzlelib.boards.ready_made import (
    ArenaBoard,
    LightsOutBoard,
    MinesweeperBoard,
    PathBoard,
    QueensBoard,
    RoutesBoard,
    SnakesBoard,
    SudokuBoard,
)
from puzzlelib.boards.replays import replay
from puzzlelib.boards.tabs import Tabs
from puzzlelib.pictures.charts import plot_style
from puzzlelib.pictures.drawing import show
from puzzlelib.pictures.trees import show_tree

__all__ = [
    "ArenaBoard",
    "LightsOutBoard",
    "MinesweeperBoard",
    "PathBoard",
    "QueensBoard",
    "RoutesBoard",
    "SnakesBoard",
    "SudokuBoard",
    "Tabs",
    "play",
    "plot_style",
    "progress",
    "replay",
    "show",
    "show_tree",
]
