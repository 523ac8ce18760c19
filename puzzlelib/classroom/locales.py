"""Languages outside the package: the system's, argparse's, and that of JupyterLab's menus."""

import argparse
import json
import locale
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from puzzlelib.wording import ENGLISH, catalog, language_of, later, translated

MENUS = "@jupyterlab/translation-extension:plugin"

# argparse words these, and brings no translations of them.
ARGPARSE_WORDS = [
    later("usage: "),
    later("options"),
    later("positional arguments"),
    later("show this help message and exit"),
    later("show program's version number and exit"),
    later("%(prog)s: error: %(message)s\n"),
    later("argument %(argument_name)s: %(message)s"),
    later("expected one argument"),
    later("invalid choice: %(value)r (choose from %(choices)s)"),
    later("the following arguments are required: %s"),
    later("unrecognized arguments: %s"),
]


def system_language() -> str:
    """The first of the user's languages that the course has."""
    names = os.environ.get("LANGUAGE", "").split(":")
    names += [
        os.environ.get("LC_ALL") or os.environ.get("LC_MESSAGES") or os.environ.get("LANG", "")
    ]
    if sys.platform == "win32":
        from ctypes import windll

        names.append(locale.windows_locale.get(windll.kernel32.GetUserDefaultUILanguage(), ""))
    return next(filter(None, map(language_of, names)), ENGLISH)


def translate_argparse() -> None:
    """It asks gettext's global domain for its words, and has no setting for another."""
    vars(argparse)["_"] = translated


def jupyter_locale(language: str) -> str:
    """The name of JupyterLab's language pack, such as zh_CN, as the catalog's header gives it."""
    return catalog(language).info().get("language", language)


@contextmanager
def menus_in(language: str) -> Iterator[None]:
    """Sets the default for a JupyterLab that starts meanwhile. A choice in its Settings wins."""
    with TemporaryDirectory(prefix="puzzlelib-") as folder:
        (settings := Path(folder, "labconfig")).mkdir()
        overrides = {MENUS: {"locale": jupyter_locale(language)}}
        (settings / "default_setting_overrides.json").write_text(json.dumps(overrides), "utf-8")
        before = os.environ.get("JUPYTER_CONFIG_PATH", "")
        os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, [before, folder]))
        try:
            yield
        finally:
            os.environ["JUPYTER_CONFIG_PATH"] = before
