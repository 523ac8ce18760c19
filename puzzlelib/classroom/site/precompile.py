"""Adds bytecode to the site's archives, for just the modules that a lesson loads.

Compiling them is most of a kernel's start, and a browser would do it anew for each notebook.
Bytecode belongs to one version of Python, so this file is run by Pyodide itself, under Node.
"""

import marshal
import sys
from importlib import import_module
from importlib.util import MAGIC_NUMBER, cache_from_source, source_hash
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

LOADED = ["piplite", "pyodide_kernel", "puzzlelib.boards", "puzzlelib.course", "puzzlelib.tutor"]
_UNCHECKED = (1).to_bytes(4, "little")  # The source is not looked at, since it cannot change.


def add_bytecode(folder: Path) -> None:
    packages = next(it for it in sys.path if it.endswith("site-packages"))
    wheels = sorted(folder.glob("*.whl"))
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            archive.extractall(packages)
    for name in LOADED:
        import_module(name)
        sys.stdout, sys.stderr = sys.__stdout__, sys.__stderr__  # The kernel takes them.
    files = {str(getattr(it, "__file__", "")) for it in list(sys.modules.values())}
    library = next(it for it in sys.path if it.endswith(".zip"))
    for path in [*wheels, folder / "python_stdlib.zip"]:
        home = packages if path in wheels else library
        with ZipFile(path, "a") as archive:
            for name in archive.namelist():
                if name.endswith(".py") and (file := f"{home}/{name}") in files:
                    # In a zip that is imported from, bytecode stands beside its source.
                    target = cache_from_source(name) if path in wheels else f"{name}c"
                    archive.writestr(
                        ZipInfo(target), _compiled(archive.read(name), file), ZIP_DEFLATED
                    )


def _compiled(source: bytes, file: str) -> bytes:
    code = compile(source, file, "exec", dont_inherit=True)
    return MAGIC_NUMBER + _UNCHECKED + source_hash(source) + marshal.dumps(code)


if __name__ == "__main__":
    add_bytecode(Path("/site"))
