"""Several boards, one at a time."""

from pathlib import Path

import anywidget
import ipywidgets
import traitlets

from puzzlelib.boards.board import Board
from puzzlelib.boards.output import Output
from puzzlelib.grids import check_number
from puzzlelib.pictures.picture import Panel
from puzzlelib.running.shapes import brief
from puzzlelib.wording import say


class _Strip(anywidget.AnyWidget):
    _esm = (Path(__file__).parent / "view" / "tabs.js").read_text(encoding="utf-8")

    titles = traitlets.List(traitlets.Unicode()).tag(sync=True)
    index = traitlets.Int().tag(sync=True)


def _with_strip(boards: tuple[Board[object], ...], tabs: "Tabs") -> object:
    return ipywidgets.widget_serialization["to_json"]([tabs._strip, *boards], tabs)


class Tabs(Output):
    """A tab for each board. The page switches them by itself, even while Python is busy.

    The `Tab` of ipywidgets freezes when a reloaded notebook makes it while it is out of sight.
    """

    # To the page, the strip is the first child. To a program, the children are the boards.
    children = traitlets.Tuple().tag(sync=True, to_json=_with_strip)

    def __init__(self, *boards: Board[object]) -> None:
        for board in boards:
            if not isinstance(board, Board):
                text = say("Tabs needs boards, such as QueensBoard(), not {it}.", it=brief(board))
                raise ValueError(text)
        self.titles = tuple(board.title for board in boards)
        self._strip = _Strip(titles=list(self.titles))
        super().__init__(boards)

    @property
    def selected_index(self) -> int:
        return int(self._strip.index)

    @selected_index.setter
    def selected_index(self, index: int) -> None:
        self._strip.index = check_number(index, "selected_index", 0, len(self.children) - 1)

    def __repr__(self) -> str:
        return "\n\n".join(map(repr, self.children))

    def _panels(self) -> list[Panel]:
        return [panel for board in self.children for panel in board._panels()]
