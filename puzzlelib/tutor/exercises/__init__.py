"""One file for each lesson: its exercises' contracts, solutions, hints, cases and mistakes."""
