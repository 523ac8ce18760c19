"""Reads a table however it was saved, and writes it back with only some cells changed."""

import csv
import io
import re
import warnings
from collections import Counter
from collections.abc import Mapping
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from openpyxl import load_workbook

from puzzlelib.textfiles import encoding_of, read_bytes
from puzzlelib.wording import say

MAX_BYTES = 10_000_000
MAX_ROWS = 20_000
_SEPARATORS = ",;\t|\uff0c"


class Sheet(NamedTuple):
    rows: list[list[str]]
    lines: list[str]  # each row as it stands in the file
    separator: str = ","
    encoding: str = "utf-8"
    mark: str = "\ufeff"

    def changed(self, cells: Mapping[tuple[int, int], str]) -> bytes:
        """A cell beyond the end of its row is added to it."""
        lines = list(self.lines)
        between = re.escape(self.separator)
        field = re.compile(rf'{between}( *"(?:[^"]|"")*"[^{between}]*|[^{between}]*)')
        for (row, column), value in cells.items():
            text = lines[row].rstrip("\r\n")
            fields = field.findall(self.separator + text)
            fields += [""] * (column + 1 - len(fields))
            is_quoted = fields[column].startswith('"') or self.separator in value or '"' in value
            fields[column] = '"{}"'.format(value.replace('"', '""')) if is_quoted else value
            lines[row] = self.separator.join(fields) + lines[row][len(text) :]
        return (self.mark + "".join(lines)).encode(self.encoding, errors="replace")


def read_sheets(path: Path) -> list[Sheet]:
    """A workbook may have several."""
    data = read_bytes(path, MAX_BYTES)
    if data.startswith(b"PK\3\4"):
        return _from_workbook(path, data)
    text = data.decode(encoding := encoding_of(data), errors="replace")
    if "\0" in text or text.lstrip("\ufeff \r\n").startswith("<"):
        raise ValueError(
            say("{path} is neither text nor .xlsx. Save it as one of those.", path=path)
        )
    mark, text = "\ufeff" * text.startswith("\ufeff"), text.removeprefix("\ufeff")
    lines = list(io.StringIO(text, newline=""))
    if len(lines) > MAX_ROWS:
        raise _too_long(path)
    try:
        separator = max(_SEPARATORS, key=lambda it: _fit(lines, it))
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows, ends = [], [0]
        for row in reader:
            rows.append(row)
            ends.append(reader.line_num)
    except csv.Error as error:
        raise ValueError(
            say("{path} cannot be read as a table: {why}.", path=path, why=error)
        ) from None
    records = ["".join(lines[start:end]) for start, end in pairwise(ends)]
    return [Sheet(rows, records, separator, encoding, mark)]


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How many rows it cuts into the same number of cells, and that number."""
    rows = islice(csv.reader(lines, delimiter=separator, skipinitialspace=True), 200)
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _from_workbook(path: Path, data: bytes) -> list[Sheet]:
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            is_large = sum(entry.file_size for entry in archive.infolist()) > 10 * MAX_BYTES
        with warnings.catch_warnings(action="ignore"):
            pages = (
                []
                if is_large
                else load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets
            )
            for page in pages:
                page.reset_dimensions()  # Some programs state them wrongly.
            tables = [
                [
                    [_text_of(cell.value, cell.number_format) for cell in row[:500]]
                    for row in islice(page.rows, MAX_ROWS + 1)
                ]
                for page in pages
            ]
    except Exception:  # openpyxl raises whatever its parsers do.
        raise ValueError(
            say("{path} is neither text nor .xlsx. Save it as one of those.", path=path)
        ) from None
    if is_large or any(any(row) for table in tables for row in table[MAX_ROWS:]):
        raise _too_long(path)
    sheets = []
    for rows in tables:  # Moodle refuses rows of different lengths.
        width = max(map(len, rows), default=0)
        sheets.append(Sheet(rows, [_line(row + [""] * (width - len(row))) for row in rows]))
    return sheets


def _text_of(value: object, number_format: str | None) -> str:
    if isinstance(value, int | float) and value % 1 == 0:  # A format may supply leading zeros.
        return str(int(value)).zfill(len(number_format or "") * (set(number_format or "") == {"0"}))
    return "" if value is None else str(value)


def _line(row: list[str]) -> str:
    csv.writer(line := io.StringIO()).writerow(row)
    return line.getvalue()


def _too_long(path: Path) -> ValueError:
    return ValueError(
        say("{path} has more than the limit of {rows:,} rows.", path=path, rows=MAX_ROWS)
    )
