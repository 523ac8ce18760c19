"""Minesweeper."""

from puzzlelib.minesweeper.game import Game

__all__ = ["Game"]
