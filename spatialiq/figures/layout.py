"""A chart as a stack of rows of Axes. Lengths are in inches.

A figure is as wide as `rcParams["figure.figsize"]` says, and grows downwards to fit its runs and their names, so that
its text never has to shrink. Constrained layout works the other way round, by fitting the Axes to a height.
"""

import io
import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TypeVar

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spatialiq.figures.text import POINTS_PER_INCH, measure_height, measure_line_height, wrap
from spatialiq.figures.theme import Font, heading_font, label_font, panel_font

T = TypeVar("T")
Plot = Callable[[Axes], object]  # It draws on one Axes.

MARGIN = 0.06
_NOTEBOOK_DPI = 130


class CaptionedFigure(Figure):
    """A Figure with the sentences that say how to read it."""

    caption = ""

    def _repr_png_(self) -> bytes:
        """A notebook calls this to show the figure, which pyplot does not know of."""
        file = io.BytesIO()
        self.savefig(file, format="png", dpi=_NOTEBOOK_DPI)
        return file.getvalue()


@dataclass(frozen=True)
class Row:
    """Axes of one size side by side, with the room that their titles, labels and legends need around them."""

    plots: Sequence[Plot]
    width: float
    height: float
    gap: float = 0.0
    left: float = 0.0
    right: float = 0.0
    above: float = 0.0
    below: float = 0.0
    heading: str = ""

    @property
    def span(self) -> float:
        return self.left + len(self.plots) * (self.width + self.gap) - self.gap + self.right


@dataclass(frozen=True)
class TallPlot:
    """A panel whose rows or boxes need this height, without its title and labels."""

    plot: Plot
    height: float

    def __call__(self, ax: Axes) -> object:
        return self.plot(ax)


@dataclass(frozen=True)
class Chart:
    """A figure that is laid out and not yet drawn."""

    rows: Sequence[Row]
    caption: str
    # Each of these draws one panel on someone else's Axes, with all the names and labels that it needs there.
    panels: Mapping[str, Plot] = field(default_factory=dict)


@dataclass(frozen=True)
class Paragraph:
    text: str
    font: Font
    colour: str


def draw_chart(chart: Chart, header: Sequence[Paragraph] = ()) -> CaptionedFigure:
    """Draw the rows under the header. The figure is wider than asked only if a row cannot be made to fit."""
    text_width = max(measure_room(), *(row.span for row in chart.rows))
    blocks: list[tuple[Paragraph | Row, float]] = []
    for block in [*header, *(part for row in chart.rows for part in _put_heading_first(row))]:
        if isinstance(block, Row):
            blocks.append((block, block.above + block.height + block.below))
        else:
            text = wrap(block.text, text_width, **block.font)
            room = measure_height([text], **block.font) + 0.6 * measure_line_height(**block.font)
            blocks.append((Paragraph(text, block.font, block.colour), room))

    width, height = text_width + 2 * MARGIN, sum(room for _, room in blocks) + 2 * MARGIN
    figure, top = CaptionedFigure(figsize=(width, height)), height - MARGIN
    figure.set_layout_engine("none")
    figure.caption = chart.caption
    for block, room in blocks:
        if isinstance(block, Paragraph):
            figure.text(MARGIN / width, top / height, block.text, va="top", color=block.colour, **block.font)
        else:
            for column, plot in enumerate(block.plots):
                left, bottom = MARGIN + block.left + column * (block.width + block.gap), top - room + block.below
                plot(figure.add_axes((left / width, bottom / height, block.width / width, block.height / height)))
        top -= room
    return figure


def measure_room() -> float:
    """Return the width that a row may take."""
    return float(rcParams["figure.figsize"][0]) - 2 * MARGIN


def share_room(n_panels: int, narrowest: float, *, left: float, gap: float, right: float = 0.0) -> tuple[int, float]:
    """Return how many of the panels go in a row, and how wide each then is. The rows come out about equally full."""
    room = measure_room() - left - right + gap
    n_rows = math.ceil(n_panels / max(1, int(room / (narrowest + gap))))
    columns = math.ceil(n_panels / n_rows)
    return columns, max(narrowest, room / columns - gap)


def measure_title(titles: Sequence[str]) -> float:
    """Return the room that panels' titles take above them."""
    return measure_height(titles, **panel_font()) + float(rcParams["axes.titlepad"]) / POINTS_PER_INCH


def measure_axis(axis: str, ticks: float, label: str = "") -> float:
    """Return the room that the `x` or the `y` axis takes outside its Axes, if its ticks' labels take `ticks`."""
    size = rcParams["xtick.major.size" if axis == "x" else "ytick.major.size"]
    pad = rcParams["xtick.major.pad" if axis == "x" else "ytick.major.pad"]
    label_room = measure_height([label], **label_font()) + rcParams["axes.labelpad"] / POINTS_PER_INCH if label else 0
    return float(ticks + (size + pad) / POINTS_PER_INCH + label_room)


def measure_axes(ax: Axes) -> tuple[float, float]:
    return ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi


def split(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def split_evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split the items into as few sets of at most `most` as possible, all of about one size."""
    return split(items, math.ceil(len(items) / math.ceil(len(items) / most)))


def _put_heading_first(row: Row) -> list[Paragraph | Row]:
    return [Paragraph(row.heading, heading_font(), rcParams["text.color"]), row] if row.heading else [row]
