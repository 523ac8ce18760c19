"""Small helpers for writing sentences."""

import gettext
from collections.abc import Iterable

_translations = gettext.NullTranslations()


def say(template: str, /, **fields: object) -> str:
    """A whole sentence with named fields, in the reader's language."""
    return translated(template).format(**fields)


def say_counted(one: str, many: str, count: float, /, **fields: object) -> str:
    """The same for a sentence whose form depends on its field `count`."""
    whole = int(count) if count % 1 == 0 else 2  # Fractions take the plural.
    return _translations.ngettext(one, many, whole).format(count=count, **fields)


def translated(text: str) -> str:
    """A text that was stored earlier, such as a hint, in the reader's language."""
    return text and _translations.gettext(text)  # Under "", a catalog keeps its header.


def later(text: str) -> str:
    """Marks a text for the translators, where it is stored to be shown later."""
    return text


def listed(items: Iterable[object], most: int = 4) -> str:
    """Such as "a, b and c", or "a, b, c and 7 more"."""
    texts = list(map(str, items))
    if len(texts) < 2:
        return "".join(texts)
    comma = translated(", ")
    if len(texts) > most:
        first = comma.join(texts[: most - 1])
        return say("{first} and {count:,} more", first=first, count=len(texts) - most + 1)
    return say("{first} and {last}", first=comma.join(texts[:-1]), last=texts[-1])


def printable(text: str) -> str:
    """The text on one line, without the control codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def plural(count: int, noun: str) -> str:
    """Such as "1 mine" or "2,000 mines"."""
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def join(items: Iterable[object], word: str = "and") -> str:
    """Such as "a, b and c"."""
    *others, last = map(str, items)
    return f"{', '.join(others)} {word} {last}" if others else last
