"""A course in grid algorithms, with boards that run the learner's own code."""
