"""Clickable boards, replays and still pictures."""

from puzzlelib.boards.arena import ArenaBoard
from puzzlelib.boards.lightsout import LightsOutBoard
from puzzlelib.boards.minesweeper import MinesweeperBoard
from puzzlelib.boards.paths import PathBoard
from puzzlelib.boards.progress import progress
from puzzlelib.boards.queens import QueensBoard
from puzzlelib.boards.replays import replay
from puzzlelib.boards.routes import RoutesBoard
from puzzlelib.boards.snakes import SnakesBoard
from puzzlelib.boards.stage import Tabs
from puzzlelib.boards.sudoku import SudokuBoard
from puzzlelib.pictures.charts import plot_style, show_tree
from puzzlelib.pictures.drawing import show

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
    "plot_style",
    "progress",
    "replay",
    "show",
    "show_tree",
]
