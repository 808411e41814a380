"""The fonts and colours of a figure's parts. All of them follow from matplotlib's rcParams at the time of drawing."""

from typing import Any

from matplotlib import rcParams, rcParamsDefault
from matplotlib.colors import to_hex, to_rgb, to_rgba

from spatialiq.figures.palette import PALETTE

Font = dict[str, Any]  # These are the properties of a Text.

_LUMA = (0.299, 0.587, 0.114)  # Red, green and blue look this bright.


def ink() -> str:
    return to_hex(rcParams["text.color"])


def background() -> str:
    """Return the colour behind the marks."""
    visible = (colour for colour in (rcParams["axes.facecolor"], rcParams["figure.facecolor"]) if to_rgba(colour)[3])
    return to_hex(next(visible, "white"))


def muted() -> str:
    return _dilute_ink(0.7)


def rule() -> str:
    return _dilute_ink(0.15)


def tint() -> str:
    return _dilute_ink(0.045)


def human_colour() -> str:
    return _dilute_ink(0.79)


def notice_colour() -> str:
    return "#ffb088" if is_dark(background()) else "#a33300"


def run_colours() -> list[str]:
    """Return the style's own cycle of colours, if it has one. The default's are not all safe for the colour-blind."""
    cycle = rcParams["axes.prop_cycle"]
    own = cycle.by_key().get("color", []) if cycle != rcParamsDefault["axes.prop_cycle"] else []
    return [to_hex(colour) for colour in own or PALETTE]


def is_dark(colour: Any) -> bool:
    return sum(part * weight for part, weight in zip(to_rgb(colour), _LUMA, strict=True)) < 0.52


def small_font() -> Font:
    """Values and remarks are as large as the labels of the x axis's ticks."""
    return {"size": rcParams["xtick.labelsize"]}


def name_font() -> Font:
    return {"size": rcParams["ytick.labelsize"]}


def label_font() -> Font:
    return {"size": rcParams["axes.labelsize"], "weight": rcParams["axes.labelweight"]}


def legend_font() -> Font:
    return {"size": rcParams["legend.fontsize"]}


def panel_font(*, is_bold: bool = False) -> Font:
    return {"size": rcParams["axes.titlesize"], "weight": "bold" if is_bold else rcParams["axes.titleweight"]}


def heading_font() -> Font:
    return {"size": rcParams["figure.labelsize"], "weight": rcParams["figure.labelweight"]}


def title_font() -> Font:
    return {"size": rcParams["figure.titlesize"], "weight": rcParams["figure.titleweight"]}


def _dilute_ink(share: float) -> str:
    red, green, blue = (share * a + (1 - share) * b for a, b in zip(to_rgb(ink()), to_rgb(background()), strict=True))
    return to_hex((red, green, blue))
