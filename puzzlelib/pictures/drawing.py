"""`show`, and the other still pictures of the lessons."""

import io
from collections.abc import Iterable, Sequence
from typing import Any

import matplotlib
from IPython.display import display
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from puzzlelib import grids
from puzzlelib.grids import AnyGrid, check_cell, check_number
from puzzlelib.pictures import figures
from puzzlelib.pictures.figures import GRAY
from puzzlelib.pictures.icons import RED
from puzzlelib.pictures.layers import Painter, extent
from puzzlelib.pictures.looks import BLUE, GREEN, ORANGE, PURPLE, TEAL
from puzzlelib.pictures.picture import MAX_SIDE, Picture
from puzzlelib.running.shapes import Shape, brief, shape_of
from puzzlelib.running.shelter import rationed


@rationed
def show(
    grid: AnyGrid | None = None,
    *,
    size: int | tuple[int, int] | None = None,
    title: str = "",
    boxes: bool = False,
    ax: Axes | None = None,
    **layers: Any,
) -> None:
    """Draw a grid, or an empty board of `size` (a side, or rows and columns), with layers on it.

    A layer is a cell, a collection of cells, a grid, or a dict from cells to what is written in
    them. Its keyword names it in the legend: `show(walls, start=(0, 0), seen=cells)`.
    `boxes=True` draws a Sudoku. With `ax`, the picture goes on those matplotlib axes.
    """
    picture = picture_of(grid, size, boxes, layers)
    if ax:
        figures.draw(ax, picture, title)
    else:
        text = f"{title}\n{picture.to_text()}".lstrip("\n")
        display(Still(text, figures.to_png([(title, picture)])))


def picture_of(
    grid: AnyGrid | None, size: int | tuple[int, int] | None, boxes: bool, layers: dict[str, Any]
) -> Picture:
    shapes = {} if grid is None else _base_layer(grid)
    shapes |= {name: _layer(name, value) for name, value in layers.items() if value is not None}
    rows, cols = extent(shapes.values()) if size is None else read_size(size)
    if not rows:
        raise ValueError("There is nothing to draw. Give a grid, or a size such as size=(3, 4).")
    for name, (kind, data) in shapes.items():
        for cell in {"cell": [data], "cells": data}.get(kind, ()):
            check_cell(cell, rows, cols, f"In {name}, the cell")
    picture = Painter(rows, cols, boxes).paint(shapes)
    picture.legend = {role: name.replace("_", " ") for role, name in picture.legend.items()}
    return picture


def read_size(size: Any) -> tuple[int, int]:
    """The rows and columns, given both or one side."""
    rows, cols = size if isinstance(size, tuple | list) and len(size) == 2 else (size, size)
    return check_number(rows, "rows", 1, MAX_SIDE), check_number(cols, "cols", 1, MAX_SIDE)


def _base_layer(grid: AnyGrid) -> dict[str, Shape]:
    if isinstance(grid, str | set | frozenset | dict):
        raise ValueError(
            f"Expected a grid, which is a list of rows, not a {type(grid).__name__}. "
            "To draw cells, give a size and a name: show(size=8, queens=cells)."
        )
    grids.shape(grid)
    rows = tuple(tuple(map(_item, row.tolist() if hasattr(row, "tolist") else row)) for row in grid)
    walls = all(type(item) is bool for row in rows for item in row)
    return {"walls" if walls else "grid": Shape("grid", rows)}


def _item(item: Any) -> Any:
    return item if isinstance(item, int | float | str | None) else str(item).replace(" ", "")


def _layer(name: str, value: Any) -> Shape:
    empty = isinstance(value, dict) and not value
    if shape := Shape("cells", ()) if empty else shape_of(value):
        return shape
    raise ValueError(f"{name} must be a cell, a collection of cells or a grid, not {brief(value)}.")


class Still:
    """An output that is an image where images can be shown, and text elsewhere."""

    def __init__(self, text: str, png: bytes) -> None:
        self._text, self._png = text, png

    def __repr__(self) -> str:
        return self._text

    def _repr_png_(self) -> bytes:
        return self._png


@rationed
def show_tree(attempts: Iterable[Sequence[int]], depth: int) -> None:
    """Draw a search tree. An attempt lists its choices; with `depth` of them it is a solution."""
    nodes = [(), *(tuple(attempt) for attempt in attempts)]
    check_number(len(nodes), "The number of attempts", 1, 200)
    nodes = sorted({node[:length] for node in nodes for length in range(len(node) + 1)})
    parents = {node[:-1] for node in nodes if node}
    leaves = [node for node in nodes if node not in parents]
    across = {node: _middle(node, leaves) for node in nodes}
    figure = Figure(figsize=(min(9, 1.6 + 0.7 * len(leaves)), 0.8 * (depth + 1)))
    ax = figure.add_subplot()
    for node in nodes:
        ax.plot([across[node[:-1]], across[node]], [-len(node[:-1]), -len(node)], color=GRAY)
        solved, dead = len(node) == depth, node in leaves
        color = GREEN if solved else RED if dead else BLUE
        ax.plot(across[node], -len(node), "o", color=color, ms=20, zorder=3)
        if dead:
            ax.plot(across[node], -len(node) - 0.48, "*" if solved else "X", color=color, ms=12)
        label = str(node[-1]) if node else ""
        ax.text(across[node], -len(node), label, color="white", ha="center", va="center_baseline")
    ax.set_yticks(range(-depth, 1), [*(f"column {k}" for k in reversed(range(depth))), "empty"])
    ax.set(xticks=[], frame_on=False, xmargin=0.08, ylim=(-depth - 0.8, 0.5))
    ax.grid(visible=False)
    ax.tick_params(length=0, labelcolor=GRAY)
    file = io.BytesIO()
    figure.savefig(file, format="png", dpi=96, transparent=True, bbox_inches="tight")
    lines = ["  " * (len(node) - 1) + str(node[-1]) for node in nodes if node]
    display(Still("\n".join(lines), file.getvalue()))


def _middle(node: tuple[int, ...], leaves: list[tuple[int, ...]]) -> float:
    below = [place for place, leaf in enumerate(leaves) if leaf[: len(node)] == node]
    return (below[0] + below[-1]) / 2


def plot_style() -> None:
    """Make this notebook's matplotlib plots readable in both the light and the dark theme."""
    matplotlib.rc("figure", facecolor="none", figsize=(6, 3.2))
    matplotlib.rc("axes", facecolor="none", edgecolor=GRAY, labelcolor=GRAY, grid=True)
    matplotlib.rc("axes", prop_cycle=f"cycler(color={[BLUE, ORANGE, GREEN, PURPLE, TEAL]})")
    matplotlib.rc("axes", axisbelow=True)
    matplotlib.rc("axes.spines", top=False, right=False)
    for part in ("text", "xtick", "ytick"):
        matplotlib.rc(part, color=GRAY)
    matplotlib.rc("grid", color=GRAY, alpha=0.25)
    matplotlib.rc("legend", frameon=False)
