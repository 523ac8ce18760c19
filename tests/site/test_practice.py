"""The same for lesson 12 and the practice notebooks."""

from tests.browser.test_practice import *  # noqa: F403
