"""Reads a learner's color, and finds the ink that can be read on it."""

import re
from contextlib import suppress
from typing import Any

from puzzlelib.running.shapes import brief
from puzzlelib.wording import say


def read_color(color: Any) -> str:
    """A CSS name, a text such as "#f80" or "rgb(255, 128, 0)", or three numbers, as "#rrggbb"."""
    import webcolors  # Only `play` needs it, and the tutor runs with no other package.

    parts = color
    if isinstance(color, str):
        text = color.replace(" ", "").lower()
        with suppress(ValueError):
            read = webcolors.normalize_hex if text.startswith("#") else webcolors.name_to_hex
            return str(read(text))
        found = re.fullmatch(r"rgb\((\d{1,3}),(\d{1,3}),(\d{1,3})\)", text)
        parts = found and [int(part) for part in found.groups()]
    is_three = isinstance(parts, tuple | list) and len(parts) == 3
    if is_three and all(type(part) is int and 0 <= part <= 255 for part in parts):
        return "#" + bytes(parts).hex()
    raise ValueError(
        say(
            '{color} is no color. Give a name such as "gold", a code such as "#ff8800", '
            "or three whole numbers from 0 to 255.",
            color=brief(color),
        )
    )


def name_of_color(code: str) -> str:
    import webcolors

    try:
        return str(webcolors.hex_to_name(code))
    except ValueError:
        return code


def ink_on(code: str) -> str:
    """Black or white, whichever has the higher contrast by the WCAG's formula."""
    shares = [part / 255 for part in bytes.fromhex(code[1:])]
    red, green, blue = (s / 12.92 if s <= 0.04045 else ((s + 0.055) / 1.055) ** 2.4 for s in shares)
    return "#000000" if 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 else "#ffffff"
