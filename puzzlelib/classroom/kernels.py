"""A fresh kernel in a scratch folder, which leaves no process behind. It is no sandbox."""

import asyncio
import logging
import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from jupyter_core.utils import ensure_event_loop
from nbclient import NotebookClient
from nbclient.exceptions import CellExecutionError, CellTimeoutError, DeadKernelError
from nbformat.v4 import new_code_cell, new_notebook

# Every process that a notebook starts inherits this variable, and can be found by it.
BRAND = "PUZZLELIB_KERNEL"
STARTUP = """\
import os, sys
sys.stdout = sys.stderr = open(os.devnull, "w")
get_ipython().ask_exit = sys.exit  # Else exit() ends the kernel later, during an innocent cell.
if sys.platform == "linux":  # A list that grows for ever then fails before the computer does.
    import resource
    resource.setrlimit(resource.RLIMIT_DATA, (2 * 2**30, 2 * 2**30))
"""

_quiet = logging.getLogger(__name__)
_quiet.addHandler(logging.NullHandler())
_quiet.propagate = False


class Lost(Exception):
    """The kernel hangs or has died. The message completes "Cell 7 ..."."""


class Kernel(NotebookClient):
    """Runs pieces of code, and throws their output away."""

    scratch: Path

    def run(self, code: str, seconds: int) -> str:
        """The name of the exception that the code raises, or ""."""
        self.timeout = seconds
        self.nb.cells = [new_code_cell(code)]
        try:
            self.execute_cell(self.nb.cells[0], 0)
        except CellExecutionError as error:
            return str(error.ename)
        except CellTimeoutError:
            raise Lost(f"was still running after {seconds} seconds") from None
        except DeadKernelError:
            raise Lost("crashed the kernel") from None
        return ""

    def output(self, *_: Any, **__: Any) -> None:
        pass

    def handle_comm_msg(self, *_: Any, **__: Any) -> None:
        pass


@contextmanager
def fresh_kernel() -> Iterator[Kernel]:
    with tempfile.TemporaryDirectory(prefix="pz", ignore_cleanup_errors=True) as scratch:
        brand = f"{os.getpid()} {scratch}"
        # With no folders to search, the one kernel that is known is this Python's own.
        specs = KernelSpecManager(kernel_dirs=[])
        manager = AsyncKernelManager(kernel_spec_manager=specs, log=_quiet)
        if sys.platform != "win32":  # Two kernels that start together can race for one TCP port.
            manager.transport, manager.ip = "ipc", f"{scratch}/.kernel"
        kernel = Kernel(new_notebook(), manager, log=_quiet, shutdown_kernel="immediate")
        kernel.scratch = Path(scratch)
        own = {BRAND: brand, "IPYTHONDIR": f"{scratch}/.ipython", "OPENBLAS_NUM_THREADS": "1"}
        silent = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        try:
            with kernel.setup_kernel(cleanup_kc=True, cwd=scratch, env=os.environ | own, **silent):
                kernel.run(STARTUP, 60)
                yield kernel
        finally:
            end_processes(brand)
            _close_event_loop()


def _close_event_loop() -> None:
    """nbclient leaves one open in each thread, with the tasks that waited for a lost kernel."""
    with asyncio.Runner(loop_factory=ensure_event_loop):  # On its way out, it cancels and closes.
        pass


def end_processes(brand: str = "") -> None:
    """End what one kernel has started or, without its brand, what all of this program's have."""
    for process in psutil.process_iter():
        with suppress(psutil.Error):
            found = process.environ().get(BRAND, "")
            if found == brand if brand else found.startswith(f"{os.getpid()} "):
                process.kill()
