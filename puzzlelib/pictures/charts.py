"""The lessons' pictures that are no boards: a search tree, and the style of their plots."""

import io
from collections.abc import Iterable, Sequence

from IPython.display import display

from puzzlelib.grids import check_number
from puzzlelib.pictures.icons import RED
from puzzlelib.pictures.looks import BLUE, DARKER_GRAY, GRAY, GREEN, ORANGE, PURPLE, TEAL
from puzzlelib.pictures.still import Still
from puzzlelib.running.shelter import rationed


@rationed
def show_tree(attempts: Iterable[Sequence[int]], depth: int) -> None:
    """Draw a search tree. An attempt lists its choices; with `depth` of them it is a solution."""
    from matplotlib.figure import Figure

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
    import matplotlib

    matplotlib.rc("figure", facecolor="none", figsize=(6, 3.2))
    matplotlib.rc("axes", facecolor="none", edgecolor=GRAY, labelcolor=GRAY, grid=True)
    matplotlib.rc("axes", prop_cycle=f"cycler(color={[BLUE, ORANGE, GREEN, PURPLE, TEAL]})")
    matplotlib.rc("axes", axisbelow=True)
    matplotlib.rc("axes.spines", top=False, right=False)
    matplotlib.rc("text", color=GRAY)
    matplotlib.rc("xtick", color=GRAY)
    matplotlib.rc("ytick", color=DARKER_GRAY)
    matplotlib.rc("grid", color=GRAY, alpha=0.25)
    matplotlib.rc("legend", frameon=False)
