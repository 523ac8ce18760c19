"""What games and replays share: a view under a toolbar, and the path that all input takes."""

import base64
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import ipywidgets

from puzzlelib.boards.view import Scene, View
from puzzlelib.pictures import figures
from puzzlelib.pictures.picture import Picture

LONGEST_FRAME = 0.3  # seconds; after a longer gap the board was out of sight, and so paused


class Stage(ipywidgets.VBox):  # type: ignore[misc]
    """A subclass describes its `_scene`, and calls `_open` when it is ready to be drawn."""

    title = "Board"
    key_help = ""

    def __init__(self, coordinates: bool = True) -> None:
        super().__init__()
        self.add_class("pz-board")
        self._view = View(self.title, self.key_help, coordinates)
        self._view.on_msg(lambda _view, message, _buffers: self._receive(message))
        self._lock = threading.RLock()  # Input from the page may arrive while a cell is running.
        self._busy = False
        self._last_tick = 0.0

    @property
    def message(self) -> str:
        """All that is written beside the board."""
        notes = [note for note in self._shown.notes if note.kind not in ("source", "stack")]
        lines = [line for note in notes for line in (note.text, *note.lines)]
        return "\n".join([self._shown.status, *lines])

    def press(self, key: str) -> None:
        """Press a key, named as the browser names it: "ArrowUp", "Enter", "f"."""
        if not isinstance(key, str):
            raise ValueError(f'A key is named by text, such as "ArrowUp" or "5", not {key!r}.')
        with self._input():
            self._key(key.lower() if len(key) == 1 else key)

    def tick(self, seconds: float) -> None:
        """Let time pass for whatever moves by itself."""
        with self._input(fresh=False):
            if self._shown.ticking:
                self._frame(seconds)

    def _scene(self) -> Scene:
        raise NotImplementedError

    def _still(self) -> Picture:
        """The picture for where no kernel is running."""
        return self._shown.picture

    def _key(self, key: str) -> None:
        """Answer a key."""

    def _frame(self, seconds: float) -> None:
        """Move on by this much time."""

    def _seek(self, position: int) -> None:
        """Follow the slider."""

    def _open(self, *toolbars: Sequence[ipywidgets.Widget]) -> None:
        self._present()
        self.children = [*(toolbar(controls) for controls in toolbars if controls), self._view]

    def _present(self) -> None:
        self._shown = self._scene()
        self._view.present(self._shown)

    @contextmanager
    def _input(self, fresh: bool = True) -> Iterator[None]:
        """Whatever happens inside, the view gets one scene at the end."""
        with self._lock:
            if self._busy:
                yield
                return
            self._busy = True
            try:
                with self._handling(fresh):
                    yield
            finally:
                self._busy = False
                self._present()

    @contextmanager
    def _handling(self, fresh: bool) -> Iterator[None]:
        """Surrounds each input. `fresh` input comes from the player rather than from the clock."""
        yield

    def _receive(self, message: dict[str, Any]) -> None:
        if message["kind"] == "key":
            self.press(message["key"])
        elif message["kind"] == "seek":
            with self._input():
                self._seek(message["position"])
        elif message["kind"] == "tick":
            # Time is measured here, so a second view of the board cannot double its speed.
            now, before = time.monotonic(), self._last_tick
            self._last_tick = now
            self.tick(now - before if now - before < LONGEST_FRAME else 0.06)

    def _button(self, label: str, action: Callable[[], object]) -> ipywidgets.Button:
        button = ipywidgets.Button(description=label)
        button.on_click(lambda _: self._act(action))
        return button

    def _switch(
        self, label: str, value: bool = False, action: Callable[[], object] = lambda: None
    ) -> ipywidgets.ToggleButton:
        return self._watch(ipywidgets.ToggleButton(value, description=label), action)

    def _menu(
        self, label: str, options: Iterable[Any], value: Any, action: Callable[[], object]
    ) -> ipywidgets.Dropdown:
        menu = ipywidgets.Dropdown(description=label, options=list(options), value=value)
        return self._watch(menu, action)

    def _number(self, label: str, value: int, action: Callable[[], object]) -> ipywidgets.IntText:
        return self._watch(ipywidgets.IntText(value, description=label), action)

    def _watch(self, control: ipywidgets.Widget, action: Callable[[], object]) -> Any:
        """Run `action` when the player changes the control, but not when the board itself does."""

        def changed(_: object) -> None:
            with self._lock:
                if not self._busy:
                    self._act(action)

        control.observe(changed, "value")
        return control

    def _act(self, action: Callable[[], object]) -> None:
        with self._input():
            action()

    def __repr__(self) -> str:
        return f"{self._shown.picture.to_text()}\n{self.message}"

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return with_still(super()._repr_mimebundle_(**options), [self])


def toolbar(controls: Sequence[ipywidgets.Widget]) -> ipywidgets.HBox:
    return ipywidgets.HBox(list(controls)).add_class("pz-toolbar")


def with_still(bundle: dict[str, Any], stages: Sequence[Stage]) -> dict[str, Any]:
    """Add an image and a text to a widget's output, for where no kernel is running."""
    panels = [(stage.title, stage._still()) for stage in stages]
    panels = [(title, picture) for title, picture in panels if picture.squares]
    if panels:
        bundle["image/png"] = base64.b64encode(figures.to_png(panels)).decode()
    return bundle | {"text/plain": "\n\n".join(map(repr, stages))}


class Tabs(ipywidgets.Tab):  # type: ignore[misc]
    """Several boards, one at a time."""

    def __init__(self, *boards: Stage) -> None:
        super().__init__(boards, titles=[board.title for board in boards])
        self.add_class("pz-tabs")

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return with_still(super()._repr_mimebundle_(**options), self.children)
