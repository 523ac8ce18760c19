"""Builds the site in a scratch folder, and then puts it in the place of any earlier one."""

import json
import shutil
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from puzzlelib.classroom import handout, homework
from puzzlelib.classroom.assigning.notebook import assign
from puzzlelib.classroom.site import front, runtime, tools
from puzzlelib.wording import languages, say

MANIFEST = "puzzlelib-site.json"  # lists what a build has put in the folder
# In seconds. JupyterLab's two minutes would lose work to a reload.
_OVERRIDES = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 2}}


def build(folder: Path, added: Sequence[Path], release: Path | None) -> Iterator[str]:
    """Yields what to tell the teacher."""
    tools.require_modules()
    earlier = _earlier_build(folder)
    with TemporaryDirectory(prefix="puzzlelib-") as scratch:
        lite, site = Path(scratch, "lite"), Path(scratch, "site")
        for language in languages():
            handout.copy_lessons(lite / "files" / front.folder_of(language), [], False, language)
        yield from _add(added, lite / "files" / front.ASSIGNMENTS)
        yield say("Fetching Python and its packages, and building the site...")
        has_charts = runtime.gather(lite, release)
        _configure(lite)
        options = [
            "--apps=lab",
            "--no-unused-shared-packages",
            "--no-sourcemaps",
            "--ignore-sys-prefix",
            f"--FederatedExtensionAddon.extra_labextensions_path={lite / 'extensions'}",
        ]
        command = [
            sys.executable,
            "-m",
            "jupyterlite_core",
            "build",
            *options,
            f"--output-dir={site}",
        ]
        tools.run(say("JupyterLite's build"), command, lite)
        front.write_pages(site)
        front.adapt_lab(site)
        _replace(folder, earlier, site)
    if not has_charts:
        yield say(
            "Chart cells will fetch matplotlib from Pyodide's servers. All else is in the folder."
        )
    yield say(
        'The site is in {folder}. To try it, run python -m http.server -b 127.0.0.1 -d "{folder}"',
        folder=folder,
    )


def _earlier_build(folder: Path) -> list[str]:
    """Hidden files, such as .git, and GitHub's CNAME may stay beside a site."""
    if folder.exists() and not folder.is_dir():
        raise ValueError(say("{folder} is a file, not a folder.", folder=folder))
    names = [it.name for it in folder.iterdir()] if folder.exists() else []
    if MANIFEST in names:
        listed = json.loads((folder / MANIFEST).read_text(encoding="utf-8"))
        return [name for name in names if name in listed]
    if any(not name.startswith(".") and name != "CNAME" for name in names):
        raise ValueError(
            say(
                "{folder} holds other files than a site. Give a new or an empty folder.",
                folder=folder,
            )
        )
    return []


def _add(paths: Sequence[Path], folder: Path) -> Iterator[str]:
    """A file of exercises holds solutions, so only its notebook is published."""
    for path in paths:
        is_homework = path.suffix.lower() == ".py"
        target = folder / (f"{path.stem}.ipynb" if is_homework else path.name)
        if target.exists():
            raise ValueError(
                say("Two of the added files would be called {name}.", name=target.name)
            )
        if is_homework:
            homework.verify(loaded := homework.load(path))
            yield from assign(loaded, folder)[1:]
        else:
            handout.create(target, path.read_bytes())


def _configure(lite: Path) -> None:
    from jupyterlite_pyodide_kernel.constants import (
        PYODIDE_KERNEL_PLUGIN_ID,
        PYODIDE_PYTHON_VERSION,
    )

    startup = (
        f"/lib/python{PYODIDE_PYTHON_VERSION}/site-packages/puzzlelib/classroom/site/startup.py"
    )
    loading = {"packages": runtime.PRELOADED, "env": {"PYTHONSTARTUP": startup}}
    settings: dict[str, Any] = {
        "appName": "puzzlelib",
        "exposeAppInBrowser": True,  # for the tests
        "litePluginSettings": {
            PYODIDE_KERNEL_PLUGIN_ID: {"disablePyPIFallback": True, "loadPyodideOptions": loading}
        },
        "settingsOverrides": _OVERRIDES,
    }
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": settings}
    (lite / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")


def _replace(folder: Path, earlier: list[str], site: Path) -> None:
    names = sorted(it.name for it in site.iterdir())
    folder.mkdir(parents=True, exist_ok=True)
    (folder / MANIFEST).write_text(json.dumps(sorted({*earlier, *names})), encoding="utf-8")
    for path in (folder / name for name in earlier):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    # Not with their dates: JupyterLite's never change, and browsers would keep older files.
    shutil.copytree(site, folder, copy_function=shutil.copyfile, dirs_exist_ok=True)
