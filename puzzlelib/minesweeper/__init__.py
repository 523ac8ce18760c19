"""Minesweeper: the game, and a solver that sees only what the player sees."""

from puzzlelib.minesweeper.game import Game
from puzzlelib.minesweeper.odds import best_moves, probabilities

__all__ = ["Game", "best_moves", "probabilities"]
