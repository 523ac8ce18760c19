"""What the tests and the lessons under nbval have in common."""

import compileall
import os
from pathlib import Path

os.environ.pop("PUZZLELIB_LANGUAGE", None)
os.environ["LANGUAGE"] = "en"  # `start` follows the system's.


def pytest_configure(config):
    """Hundreds of kernels and commands import the package, and may not be allowed to cache it."""
    if not hasattr(config, "workerinput"):
        compileall.compile_dir(Path(__file__).with_name("puzzlelib"), quiet=1)


def pytest_collectstart(collector):
    """A Chinese chart is a PNG or an SVG, as the computer's fonts allow. Neither is compared."""
    if hasattr(collector, "skip_compare"):
        collector.skip_compare += ("image/svg+xml",)
