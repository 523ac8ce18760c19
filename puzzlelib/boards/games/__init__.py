"""One plain object for each game. None of them knows of widgets."""
