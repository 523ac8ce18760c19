"""A process that marks the files which `pool.py` sends it. It is no sandbox.

It loads the exercises once, and forks a copy of itself for each student's code. Windows cannot
fork, so there it marks one file and ends.
"""

import builtins
import json
import os
import select
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from puzzlelib.classroom import homework as homeworks
from puzzlelib.classroom.marking.desk import desk_for, importing_from_here
from puzzlelib.classroom.marking.marks import Job, Options
from puzzlelib.classroom.marking.sitting import Sitting, refusal
from puzzlelib.classroom.marking.trying import Watch
from puzzlelib.running.shelter import refuse_input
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
        job, watch = Job(*fields), Watch(partial(send, "step"), lost, options.seconds)
        with desk_for(job, scratch):
            try:
                sitting = Sitting(job, options, homework)
            except ValueError as error:
                send("mark", refusal(error))
                send("done")
            else:
                send("exercises", [exercise.name for exercise in sitting.exercises])
                _apart(partial(_mark, sitting, watch, marked, send), jobs.fileno())
        send("ready")


def _mark(sitting: Sitting, watch: Watch, marked: list[str], send: Callable[..., None]) -> None:
    builtins.input = refuse_input
    if sys.platform == "linux":  # A list that grows for ever then fails before the computer does.
        import resource

        with suppress(ValueError):  # The limit is lower already.
            resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY, MAX_MEMORY))
    with importing_from_here():
        for exercise in sitting.exercises:
            if exercise.name not in marked:
                send("mark", sitting.mark(exercise, watch))
        send("done")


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
