"""The look that all figures share. It is a set of rcParams, with a few colours for which matplotlib has no key."""

from contextlib import AbstractContextManager
from typing import Any

import matplotlib.style
from matplotlib import font_manager, rcParams

INK = "#1a1a1a"
MUTED = "#5f5f5f"
RULE = "#dcdcdc"
TINT = "#f5f5f5"
EMPTY = "#f1f1f1"
NOTICE = "#a33300"

RC_PARAMS: dict[Any, Any] = {
    "font.size": 9,
    "text.color": INK,
    "text.hinting": "no_hinting",
    "text.parse_math": False,  # A dollar sign in a name is only a dollar sign.
    "figure.titlesize": 13,
    "figure.titleweight": "bold",
    "figure.labelsize": 10,
    "figure.labelweight": "bold",
    "axes.axisbelow": True,
    "axes.edgecolor": MUTED,
    "axes.labelcolor": INK,
    "axes.linewidth": 0.6,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlepad": 5,
    "axes.titlesize": "medium",
    "axes.titley": 1.0,
    "xtick.color": MUTED,
    "xtick.labelsize": 8,  # No text is smaller than this.
    "xtick.major.size": 2.5,
    "xtick.major.width": 0.6,
    "ytick.color": MUTED,
    "ytick.labelsize": 8,
    "ytick.major.size": 2.5,
    "ytick.major.width": 0.6,
    "grid.color": RULE,
    "grid.linewidth": 0.6,
    "hatch.linewidth": 0.7,
    "legend.borderaxespad": 0,
    "legend.borderpad": 0,
    "legend.frameon": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 5,
    "savefig.dpi": 300,
    "pdf.fonttype": 42,  # This is TrueType. Publishers refuse the default, Type 3.
    "svg.hashsalt": "spatialiq",  # Without a salt, an SVG's ids are random.
}

# matplotlib tries these in turn for letters that its own font lacks.
_FALLBACK_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "Arial Unicode MS")


def use_theme() -> AbstractContextManager[None]:
    """Draw with our rcParams inside a `with` block, whatever the user's are, and restore theirs afterwards."""
    installed = set(font_manager.get_font_names())
    fonts = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    return matplotlib.style.context(["default", RC_PARAMS | {"font.family": fonts}])


def small_font() -> dict[str, Any]:
    """Return the Text properties for values and remarks, which are as large as tick labels."""
    return {"size": rcParams["xtick.labelsize"]}


def heading_font() -> dict[str, Any]:
    return {"size": rcParams["figure.labelsize"], "weight": rcParams["figure.labelweight"]}


def title_font() -> dict[str, Any]:
    return {"size": rcParams["figure.titlesize"], "weight": rcParams["figure.titleweight"]}
