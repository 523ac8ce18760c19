"""A still picture as a notebook's output, in the best form that this computer can draw."""

import base64
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from html import escape
from importlib.util import find_spec
from typing import Any

from puzzlelib.pictures import svg
from puzzlelib.pictures.picture import Panel


def has_matplotlib() -> bool:
    """In a browser it is a large download, which only a lesson's charts are worth."""
    return sys.platform != "emscripten" and find_spec("matplotlib") is not None


@dataclass(frozen=True, repr=False)
class Still:
    """An output that is an image where images can be shown, and text elsewhere."""

    text: str
    png: bytes | None = None
    html: str | None = None  # Jupyter prefers it to the PNG.

    @classmethod
    def of(cls, panels: Sequence[Panel], text: str) -> "Still":
        """GitHub shows only a PNG. But matplotlib's font lacks Chinese and most emoji."""
        if not has_matplotlib():
            return cls.as_svg(panels, text)
        from puzzlelib.pictures import figures, fonts  # They are slow to load.

        if fonts.can_write(figures.words_of(panels), [fonts.OWN]):
            return cls(text, figures.to_png(panels))
        return cls(text, figures.to_png(panels), image(svg.to_address(panels)[0], text))

    @classmethod
    def as_svg(cls, panels: Sequence[Panel], text: str) -> "Still":
        return cls(text, html=image(svg.to_address(panels)[0], text))

    def to_html(self) -> str:
        return self.html or image(f"data:image/png;base64,{self._encoded()}", self.text)

    def __repr__(self) -> str:
        return self.text

    def _repr_mimebundle_(self, **_: Any) -> dict[str, str]:
        forms = {"text/plain": self.text, "image/png": self._encoded(), "text/html": self.html}
        return {kind: form for kind, form in forms.items() if form}

    def _encoded(self) -> str:
        return base64.b64encode(self.png or b"").decode()


def image(address: str, text: str) -> str:
    return f'<img alt="{escape(text)}" src="{address}">'
