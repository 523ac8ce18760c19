"""Finds fonts for matplotlib, whose own lacks Chinese and most emoji."""

import warnings
from functools import cache

import matplotlib
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

OWN = "DejaVu Sans"
# Those of Windows, macOS and Linux. Older matplotlibs know Noto's collection only as "JP".
FOR_CHINESE = [
    "Microsoft YaHei",
    "SimHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "Arial Unicode MS",
    "Noto Sans CJK SC",
    "Noto Sans SC",
    "Source Han Sans SC",
    "Source Han Sans CN",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "Noto Sans CJK JP",
]
MISSING_GLYPH = "Glyph .* missing|Matplotlib currently does not support"


def families() -> list[str]:
    """matplotlib takes each character from the first of these that has it."""
    installed = {font.name for font in fontManager.ttflist}
    return [OWN, *[name for name in FOR_CHINESE if name in installed][:1]]


def with_fallbacks() -> list[str]:
    """The user's choice of fonts comes first."""
    return list(dict.fromkeys([*matplotlib.rcParams["font.family"], *families()]))


def can_write(text: str, fonts: list[str]) -> bool:
    codes = map(ord, set(text) - {"\n"})
    return all(any(_font(name).get_char_index(code) for name in fonts) for code in codes)


def prepare_charts(text: str) -> None:
    """Let this notebook's own figures show such text.

    Without a font for it they become SVG, in which the browser writes with its own fonts.
    """
    if can_write(text, [OWN]):
        return
    matplotlib.rc("font", family=with_fallbacks())
    if not can_write(text, families()) and _show_figures_as_svg():
        matplotlib.rc("svg", fonttype="none")
        warnings.filterwarnings("ignore", MISSING_GLYPH)


def _show_figures_as_svg() -> bool:
    from IPython.core.getipython import get_ipython

    if get_ipython() is None:
        return False
    from matplotlib_inline.config import InlineBackend

    InlineBackend.instance().figure_formats = {"svg"}
    return True


@cache
def _font(family: str) -> "matplotlib.ft2font.FT2Font":
    return get_font(findfont(FontProperties(family=[family])))
