"""`puzzlelib assign`: from a teacher's exercises to a notebook that gives nothing away."""
