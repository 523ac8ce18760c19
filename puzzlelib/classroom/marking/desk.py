"""A scratch folder for a student's code, with copies of the files that stood beside it."""

import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import chdir, contextmanager, suppress
from importlib.machinery import FileFinder, SourceFileLoader
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from puzzlelib.classroom.marking.marks import Job
from puzzlelib.classroom.marking.names import compiled
from puzzlelib.running.shelter import AskedForInput
from puzzlelib.textfiles import text_in
from puzzlelib.tutor.source import parse


@contextmanager
def desk_for(job: Job, scratch: Path | None = None) -> Iterator[None]:
    with TemporaryDirectory(dir=scratch, ignore_cleanup_errors=True) as desk, chdir(desk):
        for name, source in job.beside.items():
            with suppress(OSError, ValueError):  # Its name may be one that this system refuses.
                Path(name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(source, name)
        with suppress(OSError, ValueError):
            Path(job.folder).mkdir(parents=True, exist_ok=True)
            os.chdir(job.folder)
        yield


class _Forgiving(SourceFileLoader):
    """As in a notebook, a line of a helper that fails costs only what depends on it."""

    def exec_module(self, module: ModuleType) -> None:
        for node in parse(text_in(self.get_data(self.path))).body:
            with suppress(Exception, SystemExit, AskedForInput):
                exec(compiled(node, self.path), vars(module))


@contextmanager
def importing_from_here() -> Iterator[None]:
    """As in a kernel, a file beside the notebook comes after the standard library."""
    path, before = list(sys.path), set(sys.modules)
    installed = [place for place, it in enumerate(path) if it.endswith("-packages")]
    sys.path.insert(min(installed, default=len(path)), here := str(Path.cwd()))
    sys.path_importer_cache[here] = FileFinder(here, (_Forgiving, [".py"]))
    try:
        yield
    finally:
        sys.path_importer_cache.pop(here, None)
        sys.path[:] = path
        for name in sys.modules.keys() - before:
            if str(getattr(sys.modules[name], "__file__", "")).startswith(here):
                del sys.modules[name]
