"""Reads who is in the class: from a plain list, a Moodle worksheet or a Canvas export."""

import re
import unicodedata
from pathlib import Path
from typing import NamedTuple

from puzzlelib.classroom.handins.words import spelling
from puzzlelib.classroom.results.sheets import Sheet, read_sheets
from puzzlelib.wording import say

# As `spelling` leaves them. Where a sheet has several for one role, the earlier is preferred.
_HEADINGS = {
    "name": "fullname name studentname student 姓名 全名 学生姓名 用户全名 学生 names students",
    "first": "firstname givenname forename first 名 名字",
    "last": "lastname surname familyname last 姓 姓氏",
    "number": "studentnumber studentid idnumber sisuserid "
    "学号 学生学号 学工号 学号工号 id号 studentno matric "
    "matricno matriculationnumber id sid username 用户名 sisloginid login userid number no",
    "email": "emailaddress email mail 电子邮件地址 email地址 电子邮件 电子邮箱 邮箱",
    "identifier": "identifier 识别码 标识符",
    "status": "status 状态",
    "group": "group 小组",
    "grade": "grade 成绩 评分 分数 得分",
    "open": "gradecanbechanged",
    "maximum": "maximumgrade 最高成绩 最高分",
}
_LATE = re.compile(r"\blate\b|之后|迟|晚")
_FOOTER = re.compile(r"#|(total|count|sum|合计|总计|共)\b|共\s*\d", re.I)
_NUMBER = re.compile(r"[A-Za-z]{0,3}\d{3,}[A-Za-z]?")


class Person(NamedTuple):
    row: int  # in the sheet, from 0
    name: str
    numbers: tuple[str, ...]  # the student number first, then user names and the like
    id: str = ""  # the LMS's own
    group: str = ""
    is_late: bool = False


class Roster(NamedTuple):
    path: Path
    sheet: Sheet
    people: list[Person]
    lms: str = ""
    header: int = -1  # its row
    columns: dict[str, list[int]] = {}  # noqa: RUF012 - by role

    def cell(self, row: int, column: int) -> str:
        return _tidy("".join(self.sheet.rows[row][column : column + 1]))

    def cells(self, row: int, role: str) -> list[str]:
        return [self.cell(row, column) for column in self.columns.get(role, ())]


def read_roster(path: Path) -> Roster:
    rosters = [it for sheet in read_sheets(path) if (it := _roster_in(path, sheet)).people]
    if not rosters:
        raise ValueError(say("{path} lists no students.", path=path))
    headed = [roster for roster in rosters if roster.columns]
    if len(headed or rosters) > 1:
        raise ValueError(
            say("{path} has several sheets of students. Save the right one alone.", path=path)
        )
    roster = (headed or rosters)[0]
    return roster._replace(people=_distinct(roster))


def _roster_in(path: Path, sheet: Sheet) -> Roster:
    rows = [[_tidy(cell) for cell in row] for row in sheet.rows]
    if all(sum(map(bool, row)) < 2 for row in rows[1:]):  # such as "20250101 学生甲"
        rows = [_split("".join(row)) if sum(map(bool, row)) < 2 else row for row in rows]
    layouts = [_columns(row) for row in rows[:50]]
    header = max(range(len(layouts)), key=lambda row: len(layouts[row]), default=0)
    if not layouts or not (columns := layouts[header]):
        return Roster(path, sheet, _without_header(rows))
    titles = [spelling(cell) for cell in rows[header]]
    lms = (
        "moodle"
        if {"identifier"} < columns.keys() and ({"grade", "maximum"} & columns.keys())
        else ""
    )
    if {"id", "section"} <= set(titles) and {"student", "lastname"} & set(titles):
        columns["identifier"], lms = [titles.index("id")], "canvas"
        columns["number"].remove(titles.index("id"))
    elif not lms and "identifier" in columns:
        columns["number"] = columns.get("number", []) + columns["identifier"]
    body = [
        (place, row) for place, row in enumerate(rows) if place > header and row != rows[header]
    ]
    columns["number"] = [
        it for it in columns.get("number", []) if not _counts_rows([row[it:] for _, row in body])
    ]
    people = (_person(place, row, columns, lms) for place, row in body)
    return Roster(path, sheet, [it for it in people if it], lms, header, columns)


def _tidy(cell: str) -> str:
    """Without the tricks by which people keep a number as text, or pad a short Chinese name."""
    text = " ".join(
        unicodedata.normalize("NFKC", cell).replace("\u200b", "").replace("\ufeff", "").split()
    )
    return re.sub(r"""^(?:="(\d+)"|'(\d+)|(\d+)\.0)$""", r"\1\2\3", text)


def _split(line: str) -> list[str]:
    line = re.sub(r"^\d{1,3}[.)、] *(?=\D|\d{5})", "", line)
    if len(_columns(words := line.split())) == len(words) > 1 and not _columns([line]):
        return words
    found = re.fullmatch(
        rf"({_NUMBER.pattern})(?![A-Za-z\d])[-_ ]*(\D+)|(\D+?)[-_ ]+({_NUMBER.pattern})", line
    )
    return [found[1] or found[4], found[2] or found[3]] if found else [line]


def _columns(row: list[str]) -> dict[str, list[int]]:
    titles = [
        spelling(re.sub(r"\(.*\)$", "", cell) if not re.search(r"\(\d+\)$", cell) else cell)
        for cell in row
    ]
    found = {
        role: [place for word in words.split() for place, it in enumerate(titles) if it == word]
        for role, words in _HEADINGS.items()
    }
    found = {role: places for role, places in found.items() if places}
    return (
        found if found.keys() & {"name", "first", "last", "number", "email", "identifier"} else {}
    )


def _counts_rows(rows: list[list[str]]) -> bool:
    """Whether the first cells are only 1, 2, 3 and so on."""
    cells = [row[0] for row in rows if row and row[0].isdecimal()]
    return len(cells) > 1 and cells == [str(number + 1) for number in range(len(cells))]


def _person(place: int, row: list[str], columns: dict[str, list[int]], lms: str) -> Person | None:
    def cells(role: str) -> list[str]:
        return [row[column] for column in columns.get(role, ()) if row[column:] and row[column]]

    parts = [*cells("first")[:1], *cells("last")[:1]]
    name = (
        " ".join(parts)
        if "".join(parts).isascii() or len("".join(parts)) > 4
        else "".join(parts[::-1])
    )
    name = name if len(parts) == 2 else [*cells("name"), name][0]
    numbers = [*cells("number"), *cells("email"), *(it.partition("@")[0] for it in cells("email"))]
    if not numbers and not lms:  # Its heading may be one that is not listed above.
        numbers = [cell for cell in row if _NUMBER.fullmatch(cell) and len(cell) >= 5][:1]
    if lms:
        found = re.search(r"\d+$", "".join(cells("identifier")))
        if not found:
            return None
        is_late = lms == "moodle" and bool(_LATE.search("".join(cells("status"))))
        return Person(place, name, tuple(numbers), found[0], "".join(cells("group")), is_late)
    is_remark = not name and not any(re.fullmatch(r"[\w.@+-]+", it, re.ASCII) for it in numbers)
    if is_remark or _FOOTER.match(next(filter(None, row), "")):
        return None
    return Person(place, name, tuple(numbers))


def _without_header(rows: list[list[str]]) -> list[Person]:
    """The number is told by its looks, and the name is in the columns that differ between rows."""
    listed = {
        place: row
        for place, row in enumerate(rows)
        if any(row) and not _FOOTER.match(next(filter(None, row)))
    }
    numbers = {
        place: [it for it in row if _NUMBER.fullmatch(it) or "@" in it or _is_rounded(it)]
        for place, row in listed.items()
    }
    if 2 * sum(map(bool, numbers.values())) >= len(listed) > 0:  # What stands above is a title.
        first = min(place for place in listed if numbers[place])
        listed = {place: row for place, row in listed.items() if place >= first}
    people = []
    variety = [len({tuple(row[k : k + 1]) for row in listed.values()}) for k in range(20)]
    for place, row in listed.items():
        words = [
            cell
            for cell, kinds in zip(row, variety, strict=False)
            if cell and cell not in numbers[place] and not cell.isdecimal()
            if 2 * kinds > len(listed) or (not numbers[place] and cell.isascii())
        ]
        ordered = sorted(numbers[place], key=lambda it: ("@" in it, -len(it)))
        mails = [it.partition("@")[0] for it in ordered if "@" in it]
        people.append(Person(place, " ".join(words), (*ordered, *mails)))
    return people


def _is_rounded(number: str) -> bool:
    return bool(re.fullmatch(r"\d([.,]\d+)?E\+\d+", number, re.I))


def _distinct(roster: Roster) -> list[Person]:
    people: dict[object, Person] = {}
    for person in roster.people:
        where = {"path": roster.path, "row": person.row + 1}
        if not roster.lms and any(map(_is_rounded, person.numbers[:1])):
            text = say(
                "{path}, row {row}: a spreadsheet has rounded the student number to {number}. "
                "Export the list again, with that column as text.",
                number=person.numbers[0],
                **where,
            )
            raise ValueError(text)
        twin = people.setdefault(person.id or person.numbers[:1] or person.row, person)
        if spelling(twin.name) != spelling(person.name):
            text = say(
                "{path}, row {row}: {name} has the same number as {other}, {number}.",
                name=person.name,
                other=twin.name,
                number=person.id or person.numbers[0],
                **where,
            )
            raise ValueError(text)
    return list(people.values())
