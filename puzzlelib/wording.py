"""Sentences in the reader's language, and the room that they take.

The English text is the key to a gettext catalog, `locale/LANGUAGE/LC_MESSAGES/puzzlelib.mo`.
"""

import gettext
import os
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from string import Formatter
from unicodedata import category, east_asian_width

ENGLISH = "en"
VARIABLE = "PUZZLELIB_LANGUAGE"
CATALOGS = Path(__file__).with_name("locale")

_language = ENGLISH


def set_language(language: str) -> None:
    """Give all later reports, hints, boards and errors in this language: "en" or "zh"."""
    global _language
    _language = check_language(language)
    catalog(_language)  # It is read now, and not in the middle of a learner's function.


@contextmanager
def in_language(language: str) -> Iterator[None]:
    before = _language
    set_language(language)
    try:
        yield
    finally:
        set_language(before)


def current_language() -> str:
    return _language


def languages() -> list[str]:
    return [ENGLISH, *sorted(it.parents[1].name for it in CATALOGS.glob("*/*/puzzlelib.mo"))]


def language_of(locale: object) -> str | None:
    """Ours for a name such as "zh", "zh-CN" or "zh_CN.UTF-8", if we have it."""
    code = re.split("[-_.@]", str(locale).strip().lower())[0]
    return code if code in languages() else None


def check_language(locale: object) -> str:
    if code := language_of(locale):
        return code
    known = either(map(repr, languages()))
    raise ValueError(say("The language must be {known}, not {it!r}.", known=known, it=locale))


@cache
def catalog(language: str) -> gettext.NullTranslations:
    return gettext.translation("puzzlelib", CATALOGS, [language], fallback=True)


def say(template: str, /, **fields: object) -> str:
    """A whole sentence with named fields, in the reader's language."""
    return _filled(translated(template), fields)


def say_counted(one: str, many: str, count: float, /, **fields: object) -> str:
    """The same for a sentence whose form depends on its field `count`."""
    whole = int(count) if count % 1 == 0 else 2  # Fractions take the plural.
    return _filled(catalog(_language).ngettext(one, many, whole), {"count": count, **fields})


def _filled(template: str, fields: dict[str, object]) -> str:
    """Chinese puts a space beside a Latin word or a number, but none beside Chinese in a field."""
    if template.isascii():
        return template.format(**fields)
    text, value = "", ""
    for words, name, form, conversion in Formatter().parse(template):
        if _is_wide(value[-1:]) and _is_wide(words[1:2]):
            words = words.removeprefix(" ")
        value = (
            format(Formatter().convert_field(fields[name], conversion), form or "") if name else ""
        )
        if _is_wide(words[-2:-1]) and _is_wide(value[:1]):
            words = words.removesuffix(" ")
        text += words + value
    return text


def _is_wide(letter: str) -> bool:
    return width_of(letter) == 2


def translated(text: str, language: str = "") -> str:
    """A text that was stored earlier, such as a hint, in the reader's language."""
    return text and catalog(language or _language).gettext(text)  # Under "" is its header.


def in_sense(sense: str, word: str) -> str:
    """For an English word that another language must split, as "Play" a game or a recording."""
    return catalog(_language).pgettext(sense, word)


def later(text: str) -> str:
    """Marks a text for the translators, where it is stored to be shown later."""
    return text


def paragraph(*sentences: str) -> str:
    """The sentences in a row. A Chinese full stop brings its own space."""
    text = ""
    for sentence in filter(None, sentences):
        text += " " + sentence if text and not _is_wide(text[-1]) else sentence
    return text


def listed(items: Iterable[object], most: int = 4) -> str:
    """Such as "a, b and c", or "a, b, c and 7 more"."""
    texts = list(map(str, items))
    if len(texts) < 2:
        return "".join(texts)
    if len(texts) > most:
        first = commas(texts[: most - 1])
        return say("{first} and {count:,} more", first=first, count=len(texts) - most + 1)
    return say("{first} and {last}", first=commas(texts[:-1]), last=texts[-1])


def either(items: Iterable[object]) -> str:
    """Such as "a, b or c"."""
    texts = list(map(str, items))
    if len(texts) < 2:
        return "".join(texts)
    return say("{first} or {last}", first=commas(texts[:-1]), last=texts[-1])


def commas(texts: Iterable[str]) -> str:
    return translated(", ").join(texts)


def why_of(error: OSError) -> str:
    """The system's reason. Python gives it in English, and the catalogs have the usual ones."""
    return translated(error.strerror or str(error))


def printable(text: str) -> str:
    """The text on one line, without the control codes that a terminal would obey."""
    return "".join(letter if letter.isprintable() else " " for letter in text)


def width_of(text: str) -> int:
    """In letters. An emoji or a Chinese character takes the room of two, and an accent none."""
    if text.isascii():
        return len(text)
    marks = ("Mn", "Cf")
    return sum(1 + (east_asian_width(s) in "WF") for s in text if category(s) not in marks)


def padding(text: str, width: int) -> str:
    """The spaces that fill the text's column, which `ljust` miscounts for wide characters."""
    return " " * (width - width_of(text))


# For the translators: what `why_of` usually meets.
SYSTEM_REASONS = [
    later("No such file or directory"),
    later("Permission denied"),
    later("Is a directory"),
    later("Not a directory"),
    later("No space left on device"),
    later("Read-only file system"),
]

try:
    set_language(os.environ.get(VARIABLE) or ENGLISH)
except ValueError as refusal:
    warnings.warn(f"{VARIABLE}: {refusal}", stacklevel=1)
