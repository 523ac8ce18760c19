"""The N queens puzzle: n queens on an n x n board, none attacking another."""

from puzzlelib.nqueens.counting import count
from puzzlelib.nqueens.files import save
from puzzlelib.nqueens.solver import fundamental, solutions, solve

__all__ = ["count", "fundamental", "save", "solutions", "solve"]
