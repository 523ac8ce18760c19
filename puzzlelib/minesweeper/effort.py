"""A limit on work, counted in steps and not in seconds so that every machine answers alike."""

from puzzlelib.wording import say

MAX_STEPS = 500_000


class TooLarge(ValueError):
    """A position that cannot be counted with the effort allowed."""


class Effort:
    """An allowance of steps, each about as much work as extending one partial arrangement."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self.steps = self.left = steps

    def spend(self, steps: int) -> None:
        self.left -= steps
        if self.left < 0:
            raise TooLarge(
                say(
                    "This position is too large to count: the solver stops after {steps:,} steps.",
                    steps=self.steps,
                )
            )
