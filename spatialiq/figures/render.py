"""The one way from a chart to its files: draw it in our theme, put a header above it, and save it."""

import io
import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass

from matplotlib import rcParams

from spatialiq.escapes import one_line
from spatialiq.figures.layout import CaptionedFigure
from spatialiq.figures.text import measure_height, measure_width, wrap
from spatialiq.figures.theme import MUTED, NOTICE, heading_font, title_font, use_theme

MISSING_GLYPHS = "No font here has some letters of a name. Install one that does, such as Noto Sans CJK."

# Lengths are in inches.
_MARGIN = 0.25
_NARROWEST = 7.0
_LONGEST_LINE = 11.0
# A huge figure gets a lower resolution. Many viewers refuse a longer side, and Pillow warns of a larger area.
_MOST_PIXELS_ON_A_SIDE = 32_000
_MOST_PIXELS = 85_000_000


@dataclass(frozen=True)
class Header:
    """What is written above a figure. The chart's own caption goes between `lead` and `remarks`."""

    title: str
    lead: str = ""
    remarks: str = ""
    notice: str = ""  # This warning, such as "Simulated data", stands out beside the title.


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]  # The keys are formats.
    notes: list[str]  # These are for the user.


def render_figure(
    draw: Callable[[], CaptionedFigure],
    header: Header,
    formats: Iterable[str],
    png_metadata: Mapping[str, str] | None = None,
) -> Rendered:
    """Call `draw` and save its figure in each format. The same figure always gives the same bytes."""
    with use_theme(), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing from font")
        figure = draw()
        add_header(figure, header)
        files = {form: _save(figure, form, header, png_metadata or {}) for form in formats}
    others = [warning for warning in caught if "missing from font" not in str(warning.message)]
    for warning in others:
        warnings.warn_explicit(warning.message, warning.category, warning.filename, warning.lineno)
    return Rendered(files, [MISSING_GLYPHS] if len(others) < len(caught) else [])


def add_header(figure: CaptionedFigure, header: Header) -> None:
    """Enlarge the figure by a margin and a header. Its Axes keep their size."""
    plot_width, plot_height = figure.get_size_inches()
    notice_width = measure_width([header.notice], **heading_font()) + 0.3 if header.notice else 0
    title = wrap(header.title, max(plot_width, _LONGEST_LINE) - notice_width, **title_font())
    text_width = max(_NARROWEST, plot_width, measure_width([title], **title_font()) + notice_width)
    sentences = " ".join(filter(None, [header.lead, figure.caption, header.remarks]))
    unbroken = sentences.replace("p < ", "p\N{NBSP}<\N{NBSP}").replace("* p", "*\N{NBSP}p")
    caption = wrap(unbroken, min(text_width, _LONGEST_LINE))

    title_height = measure_height([title], **title_font()) + 0.08
    width = text_width + 2 * _MARGIN
    height = plot_height + title_height + measure_height([caption]) + 0.2 + 2 * _MARGIN
    figure.set_size_inches(width, height)
    left, bottom = _MARGIN / width, _MARGIN / height
    figure.subplots_adjust(left, bottom, left + plot_width / width, bottom + plot_height / height)
    figure.suptitle(title, x=left, y=1 - bottom, ha="left")
    figure.text(left, 1 - bottom - title_height / height, caption, va="top", color=MUTED)
    if header.notice:
        figure.text(1 - left, 1 - bottom, header.notice, ha="right", va="top", color=NOTICE, **heading_font())


def _save(figure: CaptionedFigure, form: str, header: Header, png_metadata: Mapping[str, str]) -> bytes:
    file, title = io.BytesIO(), one_line(header.title)
    if form == "png":
        warning = {"Warning": header.notice} if header.notice else {}
        metadata = {**png_metadata, "Title": title, "Software": "spatialiq", **warning}
        # The default compression takes much longer, and saves only a few percent of the bytes.
        figure.savefig(file, format=form, dpi=_choose_dpi(figure), metadata=metadata, pil_kwargs={"compress_level": 3})
    else:
        no_date = {"Date" if form == "svg" else "CreationDate": None}
        figure.savefig(file, format=form, metadata={"Title": title, "Creator": "spatialiq", **no_date})
    return file.getvalue()


def _choose_dpi(figure: CaptionedFigure) -> int:
    width, height = figure.get_size_inches()
    limits = (_MOST_PIXELS_ON_A_SIDE / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
    return int(min(rcParams["savefig.dpi"], *limits))
