"""The one style that all figures share. Lengths are in inches and type sizes in points."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

DPI = 300
TEXT = 9.0
SMALL = 8.0  # Nothing is smaller.
HEADING = 10.0
TITLE = 13.0

INK = "#1a1a1a"
MUTED = "#5f5f5f"
RULE = "#dcdcdc"
TINT = "#f5f5f5"
EMPTY = "#f1f1f1"
NOTICE = "#a33300"
HUMAN = "#4a4a4a"
# Chosen to keep every pair apart under each of the three kinds of colour blindness, which a test checks.
PALETTE = (
    "#7788ff",
    "#bb6600",
    "#88aa66",
    "#880066",
    "#eecc22",
    "#447766",
    "#ff88bb",
    "#6633bb",
    "#bbccff",
    "#664400",
    "#996699",
    "#44ee99",
)
SEQUENTIAL = "Blues"
DIVERGING = "RdBu_r"

# Tried in turn for letters that the bundled font lacks.
_FALLBACK_FONTS = ("Noto Sans CJK SC", "Noto Sans CJK JP", "PingFang SC", "Microsoft YaHei", "Arial Unicode MS")
_SETTINGS: dict[Any, Any] = {
    "text.parse_math": False,
    "text.color": INK,
    "text.hinting": "no_hinting",
    "pdf.fonttype": 42,  # TrueType: publishers refuse the default, Type 3.
    "svg.hashsalt": "spatialiq",
    "font.size": TEXT,
    "hatch.linewidth": 0.7,
}


@contextmanager
def applied() -> Iterator[list[str]]:
    """Draw in our style whatever the user's settings, and leave those as they were. Yields a list of notes."""
    import matplotlib.style  # Not above, since a report shares out colours before it knows that it must draw.
    from matplotlib import font_manager

    installed = set(font_manager.get_font_names())
    fonts = ["DejaVu Sans", *(name for name in _FALLBACK_FONTS if name in installed)]
    notes: list[str] = []
    settings = _SETTINGS | {"font.family": fonts}
    with matplotlib.style.context(["default", settings]), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing from font")
        yield notes
    for warning in caught:
        if "missing from font" not in str(warning.message):
            warnings.warn_explicit(warning.message, warning.category, warning.filename, warning.lineno)
        elif not notes:
            notes.append("No font here has some letters of a name. Install one that does, such as Noto Sans CJK.")
