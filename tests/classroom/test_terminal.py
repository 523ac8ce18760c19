"""The commands as other programs see them, under a locale that is not UTF-8."""

import os
import subprocess
import sys

from tests.classroom.made_up import ATTACKS, hand_in, notebook
from tests.conftest import ROOT

LEGACY = {"LC_ALL": "C", "PYTHONCOERCECLOCALE": "0", "PYTHONUTF8": "0", "PYTHONPATH": str(ROOT)}


def test_any_name_can_be_redirected_and_any_sign_printed(tmp_path):
    lines = ["pass", "ON = ON and __import__('os')._exit(1)", "while ON: ON += 1"]
    work = {
        f"学生{k}.ipynb": notebook("ON = print('♛') or True", line, f"{ATTACKS} or not ON")
        for k, line in enumerate(lines)
    }
    command = [
        sys.executable,
        "-m",
        "puzzlelib",
        "progress",
        hand_in(tmp_path, work),
        "--timeout",
        "3",
    ]
    done = subprocess.run(command, env=os.environ | LEGACY, capture_output=True, check=True)
    said = done.stdout.decode()
    assert "学生0.ipynb" in said and said.count("passed         attacks") == 3 and not done.stderr
