"""Handing out the lessons, and marking what comes back. It is used through the command line."""
