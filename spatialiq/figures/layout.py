"""A figure as a stack of rows of Axes, on a GridSpec. Lengths are in inches.

A figure grows to fit its runs and their names, so that its text never has to shrink. Constrained layout works the
other way round, by fitting the Axes to a size that is given.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from spatialiq.figures.text import POINTS_PER_INCH, measure_height, measure_width
from spatialiq.figures.theme import heading_font

T = TypeVar("T")


class CaptionedFigure(Figure):
    """A Figure with the sentences that say how to read it. `render.add_header` writes them above it."""

    caption = ""


@dataclass(frozen=True)
class Row:
    """Axes of one size side by side, with the room that their titles, labels and legends need around them."""

    plots: Sequence[Callable[[Axes], object]]  # Each of these draws on one Axes.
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
        return len(self.plots) * (self.width + self.gap) - self.gap


def stack_rows(rows: Sequence[Row], caption: str) -> CaptionedFigure:
    """Make a figure that is just large enough for the rows. Their first Axes are lined up."""
    left = max(row.left for row in rows)
    headings_width = measure_width((row.heading for row in rows), **heading_font())
    width = max(headings_width, *(left + row.span + row.right for row in rows))
    heights = [length for row in rows for length in (_measure_headroom(row), row.height, row.below)]
    figure = CaptionedFigure(figsize=(width, sum(heights)))
    figure.caption = caption
    figure.subplots_adjust(left=0, bottom=0, right=1, top=1)
    # The room around the Axes is made of empty cells, since a GridSpec has only one size of gap.
    bands = figure.add_gridspec(len(heights), 1, height_ratios=heights, hspace=0)
    for index, row in enumerate(rows):
        widths = [left, *[row.width, row.gap] * len(row.plots)]
        widths[-1] = width - left - row.span
        cells = bands[3 * index + 1].subgridspec(1, len(widths), width_ratios=widths, wspace=0)
        axes = [figure.add_subplot(cells[2 * column + 1]) for column in range(len(row.plots))]
        for plot, ax in zip(row.plots, axes, strict=True):
            plot(ax)
        if row.heading:
            offset = (-left * POINTS_PER_INCH, _measure_headroom(row) * POINTS_PER_INCH)
            axes[0].annotate(row.heading, (0, 1), offset, "axes fraction", "offset points", va="top", **heading_font())
    return figure


def split(items: Sequence[T], size: int) -> list[Sequence[T]]:
    return [items[start : start + size] for start in range(0, len(items), size)]


def split_evenly(items: Sequence[T], most: int) -> list[Sequence[T]]:
    """Split the items into as few sets of at most `most` as possible, all of about one size."""
    return split(items, math.ceil(len(items) / math.ceil(len(items) / most)))


def _measure_headroom(row: Row) -> float:
    return row.above + (measure_height([row.heading], **heading_font()) + 0.1 if row.heading else 0)
