"""Small pictures for reports."""

from typing import Any

from puzzlelib.grids import Cell
from puzzlelib.pictures.layers import Painter
from puzzlelib.pictures.picture import Picture
from puzzlelib.running.shapes import Shape, shape_of


def sketch(rows: int, cols: int, boxes: bool = False, **layers: Any) -> Picture:
    """Like `show`, but it passes over what cannot be drawn, as a wrong answer may well be."""
    shapes: dict[str, Shape] = {}
    for name, value in layers.items():
        if shape := shape_of(value):
            shapes[name] = shape
    return Painter(rows, cols, boxes).paint(shapes)


def on_map(walls: list[list[bool]], **layers: Any) -> Picture:
    return sketch(len(walls), len(walls[0]), walls=walls, **layers)


def with_verdict(picture: Picture, cell: Cell, yes: bool, words: tuple[str, str]) -> Picture:
    """The picture with a ring on `cell` for the first of the words, or a cross for the second."""
    picture.add([cell], "hint" if yes else "refused", words[0] if yes else words[1])
    return picture
