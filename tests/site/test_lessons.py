"""Each lesson is run and played on the site, by the very tests that play it in JupyterLab."""

from tests.browser.test_lessons import *  # noqa: F403
