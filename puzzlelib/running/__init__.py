"""Calls a learner's function: the guard keeps it in bounds, and the recorder watches it work."""
