"""Clickable boards, replays and still pictures."""

from puzzlelib.boards.games.arena import ArenaBoard
from puzzlelib.boards.games.lightsout import LightsOutBoard
from puzzlelib.boards.games.minesweeper import MinesweeperBoard
from puzzlelib.boards.games.paths import PathBoard
from puzzlelib.boards.games.queens import QueensBoard
from puzzlelib.boards.games.routes import RoutesBoard
from puzzlelib.boards.games.snakes import SnakesBoard
from puzzlelib.boards.games.sudoku import SudokuBoard
from puzzlelib.boards.progress import progress
from puzzlelib.boards.replays import replay
from puzzlelib.boards.stage import Tabs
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
