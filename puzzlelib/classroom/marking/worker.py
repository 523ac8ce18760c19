"""A process that marks the files which `pool.py` sends it. It is no sandbox.

It loads the exercises once, and forks a copy of itself for each student's code. Windows cannot
fork, so there it marks one file and ends.
"""

import builtins
import json
import os
import select
import shutil
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import mkdtemp
from typing import Any, NoReturn

from puzzlelib.classroom import homework as homeworks
from puzzlelib.classroom.marking.marks import ERROR, Job, Mark, Options
from puzzlelib.classroom.marking.sitting import Sitting
from puzzlelib.classroom.marking.syllabus import NoExercises
from puzzlelib.running.shelter import AskedForInput
from puzzlelib.tutor import exercises

MAX_MEMORY = 2 * 2**30


def main() -> None:
    # The student's code gets no way to read a job, or to print into an answer.
    jobs, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nothing = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1):
        os.dup2(nothing, stream)

    def send(*message: Any) -> None:
        answers.write(json.dumps(message).encode() + b"\n")
        answers.flush()

    options, scratch = Options(*json.loads(jobs.readline())), Path.cwd()
    homework = homeworks.load(Path(options.homework)) if options.homework else None
    for exercise in homework.exercises.values() if homework else ():
        exercises.add(exercise)
    for line in jobs:
        fields, lost, marked = json.loads(line)
        job, desk = Job(*fields), Path(mkdtemp(dir=scratch))
        _lay_out(job, desk)
        try:
            sitting = Sitting(job, options, homework, lost, partial(send, "step"))
        except ValueError as error:
            send("mark", Mark("", ERROR, "", str(error), is_blank=isinstance(error, NoExercises)))
            send("done")
        else:
            send("exercises", [exercise.name for exercise in sitting.exercises])
            _apart(partial(_mark, sitting, marked, send), jobs.fileno())
        os.chdir(scratch)
        shutil.rmtree(desk, ignore_errors=True)
        send("ready")


def _lay_out(job: Job, desk: Path) -> None:
    """Go to a new folder that has copies of the files beside the student's."""
    for name, source in job.beside.items():
        with suppress(OSError, ValueError):  # Its name may be one that this system refuses.
            (desk / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source, desk / name)
    os.chdir(desk)
    with suppress(OSError, ValueError):
        (desk / job.folder).mkdir(parents=True, exist_ok=True)
        os.chdir(desk / job.folder)


def _mark(sitting: Sitting, marked: list[str], send: Callable[..., None]) -> None:
    # As in a kernel, a file beside the notebook comes after the standard library.
    installed = [place for place, it in enumerate(sys.path) if it.endswith("-packages")]
    sys.path.insert(min(installed, default=len(sys.path)), str(Path.cwd()))
    builtins.input = _refuse_input
    if sys.platform == "linux":  # A list that grows for ever then fails before the computer does.
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    for exercise in sitting.exercises:
        if exercise.name not in marked:
            send("mark", sitting.mark(exercise))
    send("done")


def _refuse_input(*_: object) -> NoReturn:
    raise AskedForInput


def _apart(work: Callable[[], None], jobs: int) -> None:
    """Do the work where it cannot touch the next student's, and end all that it has started."""
    if sys.platform == "win32" or not (child := os.fork()):
        try:
            if sys.platform != "win32":
                os.setpgid(0, 0)
            work()
        finally:
            os._exit(0)
    # No job comes meanwhile. So if there is something to read, the command has gone.
    while not os.waitpid(child, os.WNOHANG)[0] and not select.select([jobs], [], [], 0.01)[0]:
        pass
    with suppress(OSError):
        os.killpg(child, signal.SIGKILL)
