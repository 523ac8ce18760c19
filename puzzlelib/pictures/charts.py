"""The style of the lessons' charts."""

from puzzlelib.pictures.looks import BLUE, DARKER_GRAY, GRAY, GREEN, ORANGE, PURPLE, TEAL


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
