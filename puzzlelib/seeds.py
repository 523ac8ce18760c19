"""Seeds: the numbers that make a random board repeatable."""

import operator
import random
from typing import Any

from puzzlelib.wording import say


def choose_seed(seed: Any = None) -> int:
    """`seed` as a plain int or, for None, a fresh one that is short enough to read aloud."""
    if seed is None:
        return random.SystemRandom().randrange(1_000_000)
    try:
        return operator.index(seed)
    except TypeError:
        raise ValueError(
            say("The seed must be a whole number or None, not {seed!r}.", seed=seed)
        ) from None


def generator(seed: int | None) -> random.Random:
    """A private random generator, which leaves the global one alone."""
    return random.Random(None if seed is None else choose_seed(seed))
