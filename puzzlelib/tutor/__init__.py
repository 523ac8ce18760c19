"""The tutor: defines an exercise, checks an attempt, and gives hints. It knows no lesson.

Begin reading at `checking.py`, and go on to `diagnosis.py`.
"""

from puzzlelib.tutor.checking import check
from puzzlelib.tutor.exercises import exercise
from puzzlelib.tutor.help import show_hint, show_solution

__all__ = ["check", "exercise", "show_hint", "show_solution"]
