"""Small helpers for writing sentences."""

from collections.abc import Iterable


def plural(count: int, noun: str) -> str:
    """Such as "1 mine" or "2,000 mines"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def join(items: Iterable[object], word: str = "and") -> str:
    """Such as "a, b and c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last
