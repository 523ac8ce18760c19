"""The N queens puzzle: n queens on an n x n board, none attacking another."""

from puzzlelib.nqueens.counting import count
from puzzlelib.nqueens.files import save
from puzzlelib.nqueens.game import can_place
from puzzlelib.nqueens.solver import fundamental, solutions, solve

__all__ = ["can_place", "count", "fundamental", "save", "solutions", "solve"]
