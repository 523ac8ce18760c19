"""Reads a text file however an editor or a spreadsheet has saved it."""

import codecs
import os
from pathlib import Path

FilePath = str | os.PathLike[str]


def read_text(path: FilePath, max_bytes: int) -> str:
    """The file's text, without a byte-order mark and with every line ending as a newline."""
    with Path(path).open("rb") as file:
        data = file.read(max_bytes + 1)
    if len(data) > max_bytes:
        raise ValueError(f"{path} is larger than the limit of {max_bytes:,} bytes.")
    text = _decode(data)
    if "\0" in text:
        raise ValueError(f"{path} is not a text file. Save it as plain text or CSV.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    try:
        return data.decode(_encoding(data))
    except UnicodeDecodeError:
        # Older Windows programs use a code page. Only titles and comments depend on which.
        return data.decode("cp1252", errors="replace")


def _encoding(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    # Without a mark, UTF-16 shows itself by the zero byte in each ASCII character.
    head = data[:200]
    if head[1::2].count(0) > len(head) // 4:
        return "utf-16-le"
    if head[0::2].count(0) > len(head) // 4:
        return "utf-16-be"
    return "utf-8-sig"
