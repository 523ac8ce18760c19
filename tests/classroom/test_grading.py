"""From an LMS's download to its gradebook and feedback, by the manual's example."""

import io
import json

import nbformat
import pytest
from openpyxl import load_workbook

from puzzlelib import cli
from tests.classroom.made_up import (
    COLUMN,
    HAS_WORD,
    HOMEWORK,
    SQUARE_ONLY,
    E,
    N,
    answers,
    grade,
    hand_in,
    lesson,
    table,
    unzipped,
    zipped,
)

THREE, ONE = answers(COLUMN, HAS_WORD), answers(COLUMN, SQUARE_ONLY)
ROWS_ONLY = answers("def has_word(grid, word):\n    return any(word in row for row in grid)  # <b>")
OFF_BY_ONE = answers("def column(grid, col):\n    return ''.join(row[col - 1] for row in grid)")


def run(tmp_path, files, roster=None, *options, encoding="utf-8"):
    hand_in(tmp_path, {"all.zip": zipped(files), "roster.csv": (roster or "").encode(encoding)})
    options = [
        "--exercises",
        HOMEWORK,
        *options,
        *["--roster", tmp_path / "roster.csv"] * bool(roster),
    ]
    return grade(tmp_path / "all.zip", tmp_path, *options)


def book(path):
    return {f"{row.student} {row.number}".strip(): (row.total, row.notes) for row in table(path)}


@pytest.mark.parametrize(
    ("header", "who", "late"),
    [
        ('Identifier,"Full name",Status,Grade,"Maximum grade","Last modified (grade)"', "Participant ", "2 hours late"),
        ("识别码,全名,状态,成绩,最高成绩,最后修改(教师)", "参与者", "2 小时之后"),
        ("标识符,姓名,状态,评定,最高分,上次修改(评分)", "参与人", "迟交 2 小时"),
    ],
)  # fmt: skip
def test_moodle(tmp_path, header, who, late):
    rows = [("王伟", "", "60"), ("王伟", late, "20"), ("=Ann", "", ""), ("Bo", "", "")]
    blank, filled = (
        f"\ufeff{header}\n"
        + "".join(
            f'"{who}{k}",{name},{status},{grade * is_filled},100.00,-\n'
            for k, (name, status, grade) in enumerate(rows, 41)
        )
        for is_filled in (False, True)
    )
    files = {
        "王伟_41_assignsubmission_file_hw.ipynb": answers("from helpers import *", HAS_WORD),
        "王伟_41_assignsubmission_file_helpers.py": COLUMN,
        "王伟_42_assignsubmission_file/hw.zip": zipped({"作业/hw.ipynb": ONE}, "gbk"),
        "=Ann_43_assignsubmission_file/hw.pdf": "%PDF",
    }
    marks = run(tmp_path, files, blank)
    assert marks["'=Ann_43_assignsubmission_file/hw.pdf"][0].outcome == E
    assert (tmp_path / "book.csv").read_bytes() == filled.encode()
    details = book(tmp_path / "book-details.csv")
    assert details.pop("'=Ann 43")[1].startswith("unreadable")
    assert details == {"王伟 41": ("3", ""), "王伟 42": ("1", "late"), "Bo 44": ("0", "missing")}
    pages = unzipped(tmp_path / "feedback.zip")
    assert list(pages) == [
        f"{it}_assignsubmission_file_feedback.html" for it in ("王伟_41", "王伟_42", "=Ann_43")
    ]
    assert [b"Points: 3 of 5" in page for page in pages.values()] == [True, False, False]


CANVAS = """Student,ID,SIS User ID,Section,Quiz (554),Homework 1 (555),Current Score\r
,,,,Manual Posting,,\r
    Points Possible,,,,4.00,10.00,(read only)\r
"One, Student",101,00101,A,3.00,{},75\r
"Two, Student",102,00102,A,,{},\r
"Three, Student",103,00103,A,1.00,EX,25\r
"Four, Student",104,00104,A,,,\r
"Student, Test",999,,A,,,\r
"""
FROM_CANVAS = {
    "onestudent_101_9001_hw.ipynb": THREE,
    "onestudent_101_9007_hw-1.ipynb": ONE,
    "twostudent_LATE_102_9002_hw.py": f"{COLUMN}\n{HAS_WORD}",
    "threestudent_103_9003_hw.zip": zipped({"hw.ipynb": THREE}),
    "fourstudent_104_9004_hw.pdf": "%PDF",
}


def test_canvas(tmp_path, capsys):
    run(tmp_path, FROM_CANVAS, CANVAS.format("", ""))
    assert (tmp_path / "book.csv").read_bytes() == CANVAS.format(2, 6).encode()
    details = book(tmp_path / "book-details.csv")
    assert details["One, Student 00101"][1].startswith("duplicate: a newer attempt replaces")
    assert details["Two, Student 00102"] == ("3", "late") and len(details) == 4
    one, two, three, four = (back := unzipped(tmp_path / "feedback.zip")).values()
    assert list(back) == [*list(FROM_CANVAS)[1:4], "fourstudent-104.html"]
    nbformat.validate(nbformat.reads(one.decode(), 4))
    assert b"Points: 1 of 5" in one and b"# Points: 3 of 5" in two and b"not marked" in four
    assert list(unzipped(io.BytesIO(three))) == ["feedback.html"]
    assert "Canvas will not take back fourstudent-104.html" in capsys.readouterr().out


def test_canvas_grades_are_overwritten_only_in_a_column_that_was_named(tmp_path):
    run(tmp_path, FROM_CANVAS, CANVAS.format(9, 9))
    lines = (tmp_path / "book.csv").read_text().splitlines()
    assert [it.rpartition(",")[0] for it in lines] == CANVAS.format(9, 9).splitlines()
    assert [it.rpartition(",")[2] for it in lines] == [
        "Word search",
        "",
        "5",
        "1",
        "3",
        "3",
        "",
        "",
    ]
    run(tmp_path, FROM_CANVAS, CANVAS.format(9, 9), "--column", "homework 1")
    assert (tmp_path / "book.csv").read_bytes() == CANVAS.format(2, 6).encode()


@pytest.mark.parametrize(
    ("columns", "place"),
    [("Word (1),Exam (2)", 3), ("Quiz (1),Exam (2)", 5), ("Quiz (1),Homework 2 (2)", 4)],
)
def test_canvas_never_gets_grades_in_a_column_just_because_it_is_empty(tmp_path, columns, place):
    files = {"ann_1_8_part-1.py": COLUMN, "ann_1_9_part-2.py": HAS_WORD}
    run(tmp_path, files, f"Student,ID,Section,{columns}\nAnn,1,A,0,\n")
    assert (tmp_path / "book.csv").read_text().split()[-1].split(",").index("3") == place


def test_a_classmates_file_is_no_helper(tmp_path):
    files = {"cy.ipynb": answers("from di import *"), "di.py": COLUMN}
    run(tmp_path, files, "name\nCy\nDi\n")
    assert [total for total, _ in book(tmp_path / "book.csv").values()] == ["0", "1"]
    run(tmp_path, files)
    assert "uses di.py" in book(tmp_path / "book.csv")["cy"][1]


def test_a_file_that_two_have_signed_is_left_to_the_teacher(tmp_path):
    files = {
        "10001甲乙+10002丙丁.ipynb": THREE,
        "一班赵敏20261201.ipynb": THREE,
        "jose.ipynb": THREE,
    }
    run(tmp_path, files, "10001,甲乙\n10002,丙丁\n10003,赵敏\n10004,José\n")
    assert [row.notes[:7] for row in table(tmp_path / "book.csv")][:4] == [*["unclear"] * 3, ""]


def test_blackboard_counts_the_latest_attempt(tmp_path):
    first, second = (f"HW 1_j_doe_attempt_2026-03-0{day}-14-05-09" for day in (1, 2))
    files = {f"{first}_b.ipynb": THREE, f"{second}_a.ipynb": ONE}
    marks = run(tmp_path, files | {f"{second}.txt": "Name: Jo Doe (j_doe)\nAssignment: HW 1"})
    total, notes = book(tmp_path / "book.csv")["Jo Doe j_doe"]
    assert marks.keys() == files.keys() and total == "1" and f"replaces {first}" in notes
    assert "receipt" in (tmp_path / "marks.html").read_text()


def test_a_plain_list(tmp_path):
    files = {
        "00101-学生甲.ipynb": ONE,
        "00101-学生甲(1).ipynb": THREE,
        "王伟.ipynb": THREE,
        "00999-=Eve.ipynb": ONE,
    }
    roster = "学号,姓名\n101,学生甲\n00102,王伟\n00103,王伟\n00104,学生丁\n"
    run(tmp_path, files, roster, "--gradebook", tmp_path / "book.xlsx", encoding="gbk")
    header, *rows = load_workbook(tmp_path / "book.xlsx").active.rows
    assert [it.value for it in header][2:] == [
        "column",
        "has_word",
        "find_letter",
        "total",
        "notes",
    ]
    assert [
        (a.value, b.value, total.value, notes.value.split(":")[0])
        for a, b, *_, total, notes in rows
    ] == [
        ("学生甲", "00101", 3, "duplicate"),
        ("王伟", "00102", None, "unclear"),
        ("王伟", "00103", None, "unclear"),
        ("学生丁", "00104", 0, "missing"),
        ("=Eve", "00999", 1, "not on the roster"),
        ("王伟", None, 3, "unclear whose"),
    ]
    assert rows[4][0].data_type == "s"


def test_one_stray_lesson_lowers_nobodys_grade(tmp_path):
    sent = {"A_1": "00_start", "B_2": "00_start", "C_3": "01_grids"}
    files = {f"{who}_assignsubmission_file/x.ipynb": lesson(name) for who, name in sent.items()}
    roster = "Identifier,Grade,Maximum grade\n" + "".join(
        f"Participant {k},,10\n" for k in (1, 2, 3)
    )
    hand_in(tmp_path, {"roster.csv": roster})
    grade(hand_in(tmp_path / "class", files), tmp_path, "--roster", tmp_path / "roster.csv")
    assert [row.Grade for row in table(tmp_path / "book.csv")] == ["10", "10", "0"]


@pytest.mark.parametrize("flags", [[], ["--show-hidden"], ["--show-repairs"]])
def test_feedback_holds_hidden_cases_and_repairs_only_when_asked(tmp_path, flags):
    marks = run(tmp_path, {"ann.ipynb": ONE, "bo.ipynb": OFF_BY_ONE}, None, *flags)
    assert marks["ann.ipynb"][1].outcome == N and "hidden" in marks["ann.ipynb"][1].message
    ann, bo = (page.decode() for page in unzipped(tmp_path / "feedback.zip").values())
    for page in (ann, (tmp_path / "marks.html").read_text()):
        assert ("XYZP" in page or "OWL" in page) == ("--show-hidden" in flags)
    assert ("+ " in bo.partition("<main>")[2]) == ("--show-repairs" in flags)
    assert "line 2: return" in bo and "data:image/svg+xml" in bo


def test_the_teachers_page_counts_students_and_keeps_their_text_as_text(tmp_path, capsys):
    files = {f"{who}.ipynb": ROWS_ONLY for who in ("ann/a", "ann/b", "<i>bo/a")}
    run(tmp_path, files | {"cy/a.ipynb": THREE, "cy/<u>.pdf": ""})
    assert "    2  has_word: rows-only" in capsys.readouterr().out
    page = (tmp_path / "marks.html").read_text()
    assert "33% (1 of 3)" in page and "2 students, has_word: rows-only" in page
    for text in [page, *map(bytes.decode, unzipped(tmp_path / "feedback.zip").values())]:
        assert not any(tag in text for tag in ("<i>", "<u>", "# <b>", "<script", "://"))
    assert "# &lt;b&gt;" in page


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("--gradebook marks.csv", "already in use"),
        ("--feedback all.zip", "already in use"),
        ("--csv a.ipynb", "students' work"),
        ("--roster nothing.csv", "nothing.csv"),
        ("--exercises nothing.py", "nothing.py"),
        ("--column Quiz", "--column needs"),
        ("--roster canvas.csv --gradebook b.csv --column Exam", "'Quiz (554)'"),
        ("--roster canvas.csv --gradebook b.xlsx", "as CSV"),
    ],
)
def test_a_bad_request_is_refused_before_anything_is_written(
    words, cause, tmp_path, monkeypatch, capsys
):
    files = {"all.zip": zipped({"a.ipynb": json.dumps({})}), "canvas.csv": CANVAS}
    monkeypatch.chdir(hand_in(tmp_path, files))
    assert cli.main(["grade", "all.zip", *words.split()]) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line and {it.name for it in tmp_path.iterdir()} == set(files)
