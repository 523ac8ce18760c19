"""Marks notebooks: runs each in a kernel of its own, and checks the functions that it defines."""

import json
import os
import threading
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from puzzlelib.classroom.kernels import Kernel, Lost, end_processes, fresh_kernel
from puzzlelib.classroom.submission import Cell, Submission, read_submission

IGNORED_FOLDERS = {".ipynb_checkpoints", "__MACOSX", ".git", ".venv", ".virtual_documents"}
# The guard ends a check by itself. This is for code that it cannot stop, and must not bite on a
# slow answer or a busy computer.
CHECK_SECONDS = 240
CHECK = "__import__('puzzlelib.classroom.probe').classroom.probe.write_mark({!r}, globals(), {!r})"


class Row(NamedTuple):
    file: str
    exercise: str
    outcome: str  # "passed", "not yet", "not attempted" or "error"
    mistake: str
    message: str


def find_notebooks(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise ValueError(f"There is no folder {folder}.")
    found = []
    for parent, folders, names in os.walk(folder):
        folders[:] = [name for name in folders if name not in IGNORED_FOLDERS]
        found += [path for name in names if _is_notebook(path := Path(parent, name))]
    if not found:
        raise ValueError(f"There are no notebooks in {folder}.")
    return sorted(found)


def _is_notebook(path: Path) -> bool:
    """By its name or, since browsers and mail programs change endings, by how it begins."""
    if path.name.startswith("._") or not path.is_file():
        return False
    if path.suffix.lower() == ".ipynb":
        return True
    try:
        with path.open("rb") as file:
            start = b"".join(file.read(80).split()).removeprefix(b"\xef\xbb\xbf")
    except OSError:
        return False
    return start.startswith((b'{"cells":', b'{"nbformat":'))


@contextmanager
def marked(folder: Path, notebooks: list[Path], seconds: int) -> Iterator[Iterator[Row]]:
    """The rows of all the notebooks in order, as they come in. Leaving early stops the work."""
    stopping = threading.Event()

    def mark(path: Path) -> list[Row]:
        return _mark_file(path, path.relative_to(folder).as_posix(), seconds, stopping)

    def rows() -> Iterator[Row]:
        for marks in tqdm(pool.map(mark, notebooks), "Marking", len(notebooks), unit="notebook"):
            yield from marks

    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    with ThreadPoolExecutor(cores) as pool:
        try:
            yield rows()
        finally:
            stopping.set()
            pool.shutdown(wait=False, cancel_futures=True)
            end_processes()


def _mark_file(path: Path, file: str, seconds: int, stopping: threading.Event) -> list[Row]:
    try:
        sitting = _Sitting(read_submission(path), seconds, stopping)
    except ValueError as error:
        return [Row(file, "", "error", "", str(error))]
    sitting.run()
    return [Row(file, name, *sitting.mark_of(name)) for name in sitting.names]


class _Sitting:
    """The marking of one notebook. Whatever loses a kernel is left out in the next one."""

    def __init__(self, submission: Submission, seconds: int, stopping: threading.Event) -> None:
        self.submission, self.seconds, self.stopping = submission, seconds, stopping
        self.names = submission.names
        self.marks: dict[str, tuple[str, str, str]] = {}
        self.troubles = {cell.number: cell.flaw for cell in submission.cells if cell.flaw}
        self.losses: list[int] = []  # the numbers of the cells that lost a kernel

    def run(self) -> None:
        for _ in range(len(self.names) + 4):
            if len(self.marks) == len(self.names) or self.stopping.is_set():
                return
            try:
                with fresh_kernel() as kernel:
                    for cell in self.submission.cells:
                        self._run_cell(kernel, cell)
                    for name in (name for name in self.names if name not in self.marks):
                        self._check(kernel, name)
            except (Lost, RuntimeError):  # The second comes from a kernel that dies as it starts.
                continue

    def _run_cell(self, kernel: Kernel, cell: Cell) -> None:
        if self.stopping.is_set():
            raise Lost
        lost = self.losses.count(cell.number)
        careful = lost or (len(self.losses) >= 2 and cell.number > self.losses[1])
        code = "" if lost >= 2 else cell.definitions if careful else cell.code
        try:
            error = kernel.run(code, self.seconds)
            if error:  # The definitions after the line that failed can still earn their marks.
                kernel.run(cell.definitions, self.seconds)
        except Lost as loss:
            self.troubles[cell.number] = str(loss)
            self.losses.append(cell.number)
            raise
        if error and error != "NotImplementedError":
            asked = error == "StdinNotImplementedError"
            self.troubles[cell.number] = "asked for input" if asked else f"raised {error}"

    def _check(self, kernel: Kernel, name: str) -> None:
        path = kernel.scratch / f".{name}.json"
        try:
            error = kernel.run(CHECK.format(name, str(path)), CHECK_SECONDS + self.seconds)
        except Lost as loss:
            self.marks[name] = "error", "", f"Checking `{name}` {loss}."
            raise
        if error or not path.exists():
            self.marks[name] = "error", "", f"Checking `{name}` failed. {error}".strip()
        else:
            self.marks[name] = tuple(json.loads(path.read_text(encoding="utf-8")))

    def mark_of(self, name: str) -> tuple[str, str, str]:
        """The outcome, the mistake, and the message with all that went wrong in the notebook."""
        outcome, mistake, message = self.marks.get(name, ("error", "", "It could not be run."))
        broken = any(cell.flaw and cell.defines(name) for cell in self.submission.cells)
        if broken and outcome == "not attempted":
            outcome, message = "error", f"The cell that defines `{name}` cannot be run."
        notes = [f"Cell {number} {self.troubles[number]}." for number in sorted(self.troubles)[:3]]
        if self.submission.inferred:
            notes.append(f"The lesson, {self.submission.lesson}, was inferred from the functions.")
        return outcome, mistake, " ".join([message, *notes])
