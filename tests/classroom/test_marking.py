import csv
import json
import signal
import subprocess
import sys
import time

import nbformat
import psutil
import pytest

from puzzlelib import cli
from puzzlelib.classroom import handout, tables
from puzzlelib.classroom.kernels import BRAND
from puzzlelib.classroom.marking import Row
from puzzlelib.course import LESSONS
from tests.classroom.test_handout import contents

NAMES = ["attacks", "can_place", "all_safe"]
ATTACKS, CAN_PLACE, ALL_SAFE = (exercise.solution_source() for exercise in LESSONS["02_validation"])
ROOK = "def attacks(a, b):\n    return a[0] == b[0] or a[1] == b[1]"
LABEL = {"puzzlelib": {"lesson": "02_validation", "format": 1}}
P, N, U, E = "passed", "not yet", "not attempted", "error"


def notebook(*sources, metadata=LABEL):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    for cell in cells:
        cell.outputs = [nbformat.v4.new_output("stream", text="Passed.")]
    return nbformat.writes(nbformat.v4.new_notebook(cells=cells, metadata=metadata))


def lesson(solved):
    return json.dumps(handout.fresh_copy(handout.NOTEBOOKS / "02_validation.ipynb", solved))


def among_right_answers(source):
    return notebook(ATTACKS, source, CAN_PLACE, ALL_SAFE)


SPAWN = """import subprocess, sys
subprocess.Popen([sys.executable, '-c', 'import time; time.sleep(99)'])"""
# Each file's text, its outcomes, and words that its first row must hold.
CLASS = {
    "right/李 明.ipynb": (lesson(solved=True), [P, P, P], "right on every test"),
    "untouched.ipynb": (lesson(solved=False), [U, U, U], "not written yet"),
    "=wrong.ipynb": (notebook("check(attacks)", ROOK, CAN_PLACE), [N, N, U], "diagonal"),
    "mailed.ipynb.txt": ("\ufeff" + notebook(ROOK, ALL_SAFE), [N, U, P], "diagonal"),
    "unlabeled.ipynb": (notebook(ATTACKS, CAN_PLACE, metadata={}), [P, P, U], "was inferred"),
    "hangs.ipynb": (among_right_answers("while True: pass"), [P, P, P], "Cell 2 was still running"),
    "hangs inside.ipynb": (
        notebook("def attacks(a, b):\n    while True: pass\nattacks(0, 0)", ALL_SAFE),
        [N, U, P],
        "had not finished",
    ),
    "crashes.ipynb": (
        among_right_answers("import os\nos._exit(1)"),
        [P, P, P],
        "crashed the kernel",
    ),
    "exits.ipynb": (among_right_answers("exit()"), [P, P, P], "Cell 2"),
    "asks.ipynb": (among_right_answers("input()"), [P, P, P], "asked for input"),
    "spawns.ipynb": (among_right_answers(f"{SPAWN}\nopen('litter', 'w')"), [P, P, P], "right"),
    "syntax.ipynb": (notebook("def attacks(a, b)\n    pass", ALL_SAFE), [E, U, P], "syntax error"),
    "imports.ipynb": (notebook("from puzzlelib.nqueens.game import *"), [U, U, U], "imported"),
    "cut.ipynb": (notebook(ATTACKS)[:99], [E], "not a notebook"),
    "other.ipynb": (notebook("x = 1", metadata={}), [E], "names no lesson"),
    "later.ipynb": (notebook(metadata={"puzzlelib": {"format": 2}}), [E], "later release"),
}


def hand_in(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return [Row(**row) for row in csv.DictReader(file)]


def left_behind(pid):
    processes = psutil.process_iter(["environ"])
    return [p for p in processes if (p.info["environ"] or {}).get(BRAND, "").startswith(f"{pid} ")]


def test_a_made_up_class_gets_every_row_right(tmp_path, capsys):
    files = {name: text for name, (text, _, _) in CLASS.items()}
    hand_in(folder := tmp_path / "class", files | {".ipynb_checkpoints/old.ipynb": notebook(ROOK)})
    before, marks = contents(folder), tmp_path / "marks.csv"
    assert cli.main(["grade", str(folder), "--csv", str(marks), "--timeout", "6"]) == 0
    rows = rows_in(marks)
    assert {row.file.lstrip("'") for row in rows} == set(CLASS)
    for name, (_, outcomes, words) in CLASS.items():
        own = [row for row in rows if row.file.lstrip("'") == name]
        assert [row.outcome for row in own] == outcomes and words in own[0].message, own
        assert [row.exercise for row in own] == (NAMES if outcomes != [E] else [""])
    assert rows[0].file == "'=wrong.ipynb"
    assert f"mistakes:\n    2  attacks: {rows[0].mistake}" in capsys.readouterr().out
    assert contents(folder) == before and not left_behind(psutil.Process().pid)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl+C to one process")
def test_ctrl_c_keeps_the_rows_so_far(tmp_path):
    slow = {f"slow {k}.ipynb": among_right_answers("while True: pass") for k in range(6)}
    hand_in(tmp_path, {"first.ipynb": notebook(ATTACKS)} | slow)
    marks = tmp_path / "marks.csv"
    with subprocess.Popen(
        [sys.executable, "-m", "puzzlelib", "grade", ".", "--timeout", "600"],
        cwd=tmp_path,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
    ) as marking:
        for _ in range(600):
            time.sleep(0.1)
            if marks.exists() and len(rows_in(marks)) == 3:
                break
        marking.send_signal(signal.SIGINT)
        assert marking.wait(60) == 130
    assert [row.outcome for row in rows_in(marks)] == [P, U, U]
    assert not left_behind(marking.pid)


def test_progress_lists_a_learners_exercises(tmp_path, capsys):
    hand_in(tmp_path, {"mine.ipynb": notebook(ROOK, ALL_SAFE)})
    assert cli.main(["progress", str(tmp_path)]) == 0
    file, attacks, *_, total = capsys.readouterr().out.splitlines()
    assert (file, total) == ("mine.ipynb", "1 of 3 exercises passed.")
    assert attacks.split()[:3] == ["not", "yet", "attacks"]


def test_the_csv_holds_no_formula_and_replaces_no_earlier_marks(tmp_path):
    (path := tmp_path / "marks.csv").write_text("last week")
    list(tables.write_csv([Row("=1+1", "+é", "-1", " @A1", '\t=2,"x"\n\x1b')], path))
    assert rows_in(path) == [Row("'=1+1", "'+é", "'-1", "' @A1", '\' =2,"x"  ')]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert (tmp_path / "marks.csv.1.bak").read_text() == "last week"
