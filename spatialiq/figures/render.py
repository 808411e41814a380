"""The ways from a chart to what the user gets: a figure, a panel on their own Axes, or files."""

import io
import math
import warnings
from collections.abc import Callable, Iterable, Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass
from typing import Any

from matplotlib import rc_context, rcParams
from matplotlib.axes import Axes
from matplotlib.text import Text

from spatialiq.errors import SpatialIQError
from spatialiq.escapes import one_line
from spatialiq.figures.layout import CaptionedFigure, Chart, Paragraph, TallPlot, draw_chart
from spatialiq.figures.shared_axes import plot_beside_others
from spatialiq.figures.styles import use_style
from spatialiq.figures.text import measure_line_height
from spatialiq.figures.theme import heading_font, ink, muted, notice_colour, small_font, title_font
from spatialiq.phrases import quote, suggest

MISSING_GLYPHS = "No font here has some letters of a name. Install one that does, such as Noto Sans CJK."

# A huge figure gets a lower resolution. Many viewers refuse a longer side, and Pillow warns of a larger area.
_MOST_PIXELS_ON_A_SIDE = 32_000
_MOST_PIXELS = 85_000_000
_LINES_AROUND_A_PANEL = 6  # Its title, ticks and labels take about this many.


@dataclass(frozen=True)
class Header:
    """What is written above a figure. The chart's own caption goes between `lead` and `remarks`."""

    title: str
    lead: str = ""
    remarks: str = ""
    notice: str = ""  # This warning, such as "Simulated data", stands out and is never left off.
    is_bare: bool = False  # A bare figure leaves its title and caption to the manuscript.

    def join_caption(self, chart: Chart) -> str:
        return " ".join(filter(None, [self.lead, chart.caption, self.remarks]))


@dataclass(frozen=True)
class Rendered:
    files: dict[str, bytes]  # The keys are formats.
    notes: list[str]  # These are for the user.


def make_figure(arrange: Callable[[], Chart], header: Header) -> CaptionedFigure:
    """Draw a chart under its header, with the present rcParams."""
    with _literal_text():
        chart = arrange()
        caption = header.join_caption(chart)
        unbroken = caption.replace("p < ", "p\N{NBSP}<\N{NBSP}").replace("* p", "*\N{NBSP}p")
        paragraphs = [Paragraph(header.notice, heading_font(), notice_colour())]
        if not header.is_bare:
            paragraphs += [Paragraph(header.title, title_font(), ink()), Paragraph(unbroken, small_font(), muted())]
        figure = draw_chart(chart, [each for each in paragraphs if each.text])
    figure.caption = caption
    return figure


def make_panel_figure(arrange: Callable[[], Chart], header: Header, name: str) -> CaptionedFigure:
    """Draw one of a chart's panels as a figure, which is taller than usual if the panel needs that."""
    with _literal_text():
        chart = arrange()
    plot, (width, height) = chart.panels[_find_panel(list(chart.panels), name)], rcParams["figure.figsize"]
    needed = plot.height + _LINES_AROUND_A_PANEL * measure_line_height() if isinstance(plot, TallPlot) else 0
    figure = CaptionedFigure(figsize=(width, max(height, needed)), layout="constrained")
    figure.caption = draw_panel(lambda: chart, header, name, figure.add_subplot())
    return figure


def draw_panel(arrange: Callable[[], Chart], header: Header, name: str | None, ax: Axes) -> str:
    """Draw a chart's only panel, or the one with this name, on the user's Axes. Return the caption."""
    with _literal_text():
        chart = arrange()
        theirs = set(ax.texts)
        plot_beside_others(chart.panels[_find_panel(list(chart.panels), name)], ax)
        if header.notice:
            corner: dict[str, Any] = {"xy": (1, 0), "xycoords": "axes fraction", "ha": "right", "va": "bottom"}
            ax.annotate(header.notice, color=notice_colour(), zorder=5, **corner, **small_font())
    # The Axes made its title, labels and first ticks earlier, with the user's settings for mathematics.
    for text in set(ax.findobj(Text)) - theirs:
        text.set(parse_math=False, usetex=False)
    return header.join_caption(chart)


def render_figure(
    arrange: Callable[[], Chart],
    header: Header,
    formats: Iterable[str],
    png_metadata: Mapping[str, str] | None = None,
    style: Mapping[str, Any] | None = None,
) -> Rendered:
    """Save a chart in each format. `style` is from `read_styles`. The same figure always gives the same bytes."""
    with use_style(style), _literal_text(), warnings.catch_warnings(record=True) as caught:
        warnings.filterwarnings("always", "Glyph .* missing from font")
        figure = make_figure(arrange, header)
        files = {form: _save(figure, form, header, png_metadata or {}) for form in formats}
    others = [warning for warning in caught if "missing from font" not in str(warning.message)]
    for warning in others:
        warnings.warn_explicit(warning.message, warning.category, warning.filename, warning.lineno)
    return Rendered(files, [MISSING_GLYPHS] if len(others) < len(caught) else [])


def _literal_text() -> AbstractContextManager[None]:
    """A dollar sign or an underscore in a name is only that, whatever the style says of mathematics and TeX."""
    return rc_context({"text.parse_math": False, "text.usetex": False, "axes.formatter.use_mathtext": False})


def _find_panel(names: list[str], given: str | None) -> str:
    if given is None and len(names) == 1:
        return names[0]
    matches = [name for name in names if given is not None and name.casefold() == given.casefold()]
    if matches:
        return given if given in matches else matches[0]
    problem = f"This figure has {len(names)} panels" if given is None else f"There is no panel {quote(given)}"
    choices = ", ".join(map(quote, names))
    raise SpatialIQError(f"{problem}. Give panel= as one of {choices}.{suggest(given or '', names)}")


def _save(figure: CaptionedFigure, form: str, header: Header, png_metadata: Mapping[str, str]) -> bytes:
    file, title, caption = io.BytesIO(), one_line(header.title), one_line(figure.caption)
    if form == "png":
        warning = {"Warning": header.notice} if header.notice else {}
        metadata = {**png_metadata, "Title": title, "Description": caption, "Software": "spatialiq", **warning}
        # The default compression takes much longer, and saves only a few percent of the bytes.
        figure.savefig(file, format=form, dpi=_choose_dpi(figure), metadata=metadata, pil_kwargs={"compress_level": 3})
    else:
        own = {"Description": caption, "Date": None} if form == "svg" else {"Subject": caption, "CreationDate": None}
        figure.savefig(file, format=form, metadata={"Title": title, "Creator": "spatialiq", **own})
    return file.getvalue()


def _choose_dpi(figure: CaptionedFigure) -> int:
    width, height = figure.get_size_inches()
    limits = (_MOST_PIXELS_ON_A_SIDE / max(width, height), math.sqrt(_MOST_PIXELS / (width * height)))
    return int(min(figure.dpi if rcParams["savefig.dpi"] == "figure" else rcParams["savefig.dpi"], *limits))
