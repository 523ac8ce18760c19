"""Reads a text file however an editor or a spreadsheet has saved it."""

import codecs
import os
from contextlib import suppress
from pathlib import Path

from puzzlelib.wording import say

FilePath = str | os.PathLike[str]

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32-le",
    codecs.BOM_UTF32_BE: "utf-32-be",
    codecs.BOM_UTF16_LE: "utf-16-le",
    codecs.BOM_UTF16_BE: "utf-16-be",
}


def read_text(path: FilePath, max_bytes: int) -> str:
    """The file's text, without a byte-order mark and with every line ending as a newline."""
    text = text_in(read_bytes(path, max_bytes))
    if "\0" in text:
        raise ValueError(say("{path} is not a text file. Save it as plain text or CSV.", path=path))
    return text


def read_bytes(path: FilePath, max_bytes: int) -> bytes:
    with Path(path).open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise ValueError(
            say("{path} is larger than the limit of {limit:,} bytes.", path=path, limit=max_bytes)
        )
    return data


def text_in(data: bytes) -> str:
    text = data.decode(encoding_of(data), errors="replace").removeprefix("\ufeff")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def encoding_of(data: bytes, western: str = "cp1252") -> str:
    """A form of Unicode, or else one of the two code pages that our users' Windows writes."""
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows itself by the zero byte in each ASCII character.
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    with suppress(UnicodeDecodeError):
        data.decode("utf-8")
        return "utf-8"
    return "gb18030" if _is_chinese(data) else western


def _is_chinese(data: bytes) -> bool:
    """A Western accent and the letter after it can pass for a character, but only a rare one."""
    try:
        wide = [letter for letter in data.decode("gb18030") if not letter.isascii()]
    except UnicodeDecodeError:
        return False
    common = [
        it for it in wide if it.encode("gb2312", errors="ignore") or "\u2500" <= it <= "\u25ff"
    ]
    return 2 * len(common) >= len(wide)
