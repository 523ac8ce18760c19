"""The tutor: checks an exercise, names the mistake, and gives hints and solutions."""

from puzzlelib.tutor.checking import check
from puzzlelib.tutor.help import show_hint, show_solution

__all__ = ["check", "show_hint", "show_solution"]
