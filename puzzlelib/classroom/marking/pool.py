"""Keeps a worker busy on each core, and goes on when a student's code hangs or crashes one."""

import json
import os
import subprocess
import sys
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from tempfile import TemporaryDirectory
from typing import IO, Any

import psutil

from puzzlelib.classroom.marking.marks import ERROR, Job, Mark, Options
from puzzlelib.wording import VARIABLE, current_language, paragraph, say

BRAND = "PUZZLELIB_WORKER"  # Whatever a worker starts inherits this variable, and is found by it.
MAX_LOSSES = 12  # of a worker, to one file
READING_SECONDS = 300  # for all that comes before the student's code
_START = "import sys; sys.path[:] = {}; from puzzlelib.classroom.marking.worker import main; main()"
_SETTINGS = {
    "MPLBACKEND": "Agg",
    "OPENBLAS_NUM_THREADS": "1",
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
}


@contextmanager
def marked(jobs: Sequence[Job], options: Options) -> Iterator[Iterator[list[Mark]]]:
    """The marks of each job in order, as they come in. Leaving early stops the work."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    idle: SimpleQueue[_Worker] = SimpleQueue()

    def mark(job: Job) -> list[Mark]:
        worker = idle.get()
        try:
            return _mark(worker, job)
        finally:
            idle.put(worker)

    with TemporaryDirectory(prefix="puzzlelib-", ignore_cleanup_errors=True) as scratch:
        workers = [_Worker(options, Path(scratch), number) for number in range(cores or 1)]
        for worker in workers:
            idle.put(worker)
        with ThreadPoolExecutor(len(workers)) as threads:
            try:
                yield threads.map(mark, jobs)
            finally:
                threads.shutdown(wait=False, cancel_futures=True)
                for worker in workers:
                    worker.end(for_good=True)


def _mark(worker: "_Worker", job: Job) -> list[Mark]:
    """Whatever loses a worker is left out in the next try."""
    names, marks, lost = [""], dict[str, Mark](), dict[str, str]()
    while len(lost) < MAX_LOSSES and "" not in lost and worker.send([job, lost, list(marks)]):
        key, subject, seconds, is_done = "", say("Reading the file"), READING_SECONDS, False
        while (message := worker.receive(seconds))[0] not in ("ready", "gone", "silent"):
            match message:
                case ["exercises", names]:
                    pass
                case ["step", [key, subject, seconds]]:
                    pass
                case ["mark", fields]:
                    marks[fields[0]], seconds = Mark(*fields), READING_SECONDS
                case ["done"]:
                    is_done = True
        if message[0] != "ready":
            worker.end()
        if is_done:
            break
        if message[0] == "silent":
            text = say(
                "{what} was still running after {seconds} seconds.", what=subject, seconds=seconds
            )
        else:
            text = say("{what} crashed Python.", what=subject)
        lost["" if key in lost else key] = text
    why = paragraph(say("It could not be marked."), *list(lost.values())[:3])
    return [marks.get(name) or Mark(name, ERROR, "", why, why) for name in names]


class _Worker:
    """One process at a time. It is started when there is something to send."""

    def __init__(self, options: Options, scratch: Path, number: int) -> None:
        self._options, self._scratch = options, scratch
        self._brand = f"{os.getpid()} {scratch.name} {number}"
        self._process: subprocess.Popen[bytes] | None = None
        self._lock, self._is_over = threading.Lock(), False

    def send(self, message: Any) -> bool:
        with self._lock:
            if self._is_over:
                return False
            messages = [message] if self._process else [self._options, message]
            self._process = self._process or self._start()
            assert self._process.stdin
            with suppress(OSError):  # `receive` will tell that it has gone.
                self._process.stdin.write(
                    "".join(f"{json.dumps(it)}\n" for it in messages).encode()
                )
                self._process.stdin.flush()
        return True

    def receive(self, seconds: int) -> list[Any]:
        try:
            return self._messages.get(timeout=seconds)
        except Empty:
            return ["silent"]

    def _start(self) -> "subprocess.Popen[bytes]":
        home = str(Path(__file__).parents[3])  # It may be the folder that the command was run in.
        path = [it for it in sys.path[1:] if Path(it).is_absolute()]
        process = subprocess.Popen(
            [
                sys.executable,
                "-B",
                "-c",
                _START.format(ascii(path if home in path else [home, *path])),
            ],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            cwd=self._scratch,
            env=os.environ | _SETTINGS | {BRAND: self._brand, VARIABLE: current_language()},
            start_new_session=True,  # Ctrl+C is for the command alone.
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        self._messages: SimpleQueue[list[Any]] = SimpleQueue()
        threading.Thread(target=_listen, args=(process.stdout, self._messages), daemon=True).start()
        return process

    def end(self, for_good: bool = False) -> None:
        with self._lock:
            self._is_over |= for_good
            if process := self._process:
                self._process = None
                process.kill()
                _end_branded(self._brand)
                process.wait()
                assert process.stdin
                with suppress(OSError):
                    process.stdin.close()


def _listen(stream: IO[bytes], messages: SimpleQueue[list[Any]]) -> None:
    with stream, suppress(ValueError):  # A line that is cut short
        for line in stream:
            messages.put(json.loads(line))
    messages.put(["gone"])


def _end_branded(brand: str) -> None:
    for process in psutil.process_iter():
        with suppress(psutil.Error, OSError):
            if process.environ().get(BRAND) == brand:
                process.kill()
