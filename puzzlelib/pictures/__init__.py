"""A picture of a board as plain data, and the ways to draw it without a widget."""
