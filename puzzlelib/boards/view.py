"""The Python half of the one view. It sends a scene to view.js, and knows no game."""

import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

import anywidget
import traitlets

from puzzlelib.grids import Cell
from puzzlelib.pictures.looks import LOOKS, Color
from puzzlelib.pictures.picture import Picture


class Note(NamedTuple):
    """A message beside the board. `kind` is "notice", "trouble", "printed", "source" or "stack"."""

    kind: str
    text: str
    lines: tuple[str, ...] = ()  # shown as code
    marked: int = -1  # the index of the line to mark


@dataclass
class Scene:
    """Everything that the view shows. It travels as one message, whatever a move has changed."""

    picture: Picture
    status: str
    counters: dict[str, object] = field(default_factory=dict)
    notes: list[Note] = field(default_factory=list)
    cursor: Cell | None = None
    clock: tuple[float, bool] | None = None  # the seconds so far, and whether it is running
    slider: tuple[int, int] | None = None  # the position, and the last position
    ticking: bool = False  # whether the view should drive frames
    glide: float = 0  # the seconds that a snake takes to grow by a cell
    draggable: bool = False


class View(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "view.js").read_text(encoding="utf-8")
    _css = (Path(__file__).parent / "view.css").read_text(encoding="utf-8")

    scene = traitlets.Unicode().tag(sync=True)
    setup = traitlets.Unicode().tag(sync=True)

    def __init__(self, title: str, keys: str, coordinates: bool) -> None:
        setup = {"title": title, "keys": keys, "coordinates": coordinates, "styles": _STYLES}
        super().__init__(setup=json.dumps(setup))
        self._serial = 0

    def present(self, scene: Scene) -> None:
        """Send the scene. The serial number makes each one news, so the view can wait for it."""
        self._serial += 1
        extras = {"picture": _encode(scene.picture), "serial": self._serial}
        self.scene = json.dumps(vars(scene) | extras, separators=(",", ":"))


def _encode(picture: Picture) -> dict[str, Any]:
    """A board has few kinds of square, so each kind is sent once and the cells as indexes."""
    kinds = {square: index for index, square in enumerate(dict.fromkeys(picture.squares.values()))}
    return vars(picture) | {
        "kinds": [[*square, picture.spoken(square)] for square in kinds],
        "squares": [kinds[square] for square in picture.squares.values()],
    }


def _color(color: Color | None) -> str | None:
    return color and f"light-dark({color[0]},{color[1]})"


_STYLES = {
    role: {
        "fill": _color(look.fill),
        "ink": _color(look.ink),
        "stroke": _color(look.stroke),
        "icon": look.icon,
        "bold": look.bold,
    }
    for role, look in LOOKS.items()
}
