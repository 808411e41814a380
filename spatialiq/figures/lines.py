"""Accuracy across ordered bins, a line per series."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.lines import Line2D

from spatialiq.figures.cells import percent
from spatialiq.figures.frame import Box, Frame
from spatialiq.figures.page import Page, width_of
from spatialiq.figures.panels import Mark
from spatialiq.figures.runs import Look

_LEGEND_ROW = 0.2


def draw_lines(
    page: Page, box: Box, bins: Sequence[str], series: Sequence[tuple[Look, Mapping[str, Mark]]], ceiling: float
) -> None:
    """A bin that a series lacks leaves a gap in its line. Series with intervals are set apart, so all show."""
    frame = Frame(page, box, (-0.45, len(bins) - 0.55), (0, ceiling))
    for index, (look, by_bin) in enumerate(series):
        marks = [by_bin.get(name, Mark(math.nan)) for name in bins]
        xs = np.arange(len(bins), dtype=float)
        if any(not math.isnan(mark.low) for mark in marks):
            xs += (index - (len(series) - 1) / 2) * 0.045
            frame.uprights(
                xs, [mark.low for mark in marks], [mark.high for mark in marks], color=look.colour, linewidth=1
            )
        frame.line(xs, [mark.value for mark in marks], **look.line, clip_on=False)
    ticks = np.linspace(0, ceiling, round(ceiling / (0.2 if ceiling > 0.4 else 0.1)) + 1)
    frame.x_axis(dict(enumerate(bins)))
    frame.y_axis({tick: percent(tick, 0) for tick in ticks}, grid=True)


def draw_legend(page: Page, left: float, top: float, entries: Sequence[tuple[Look, str]]) -> None:
    for index, (look, label) in enumerate(entries):
        y = top + _LEGEND_ROW * (index + 0.5)
        sample = Line2D([left, left + 0.19, left + 0.38], [y] * 3, markevery=[1], transform=page.inches, **look.line)
        page.figure.add_artist(sample)
        page.text(left + 0.46, y, label)
    page.reach(left + 0.46 + width_of(label for _, label in entries))


def legend_height(n_entries: int) -> float:
    return _LEGEND_ROW * n_entries


def label_axes(page: Page, box: Box, x: str, y: str | None) -> None:
    left, top, width, height = box
    page.text(left + width / 2, top + height + 0.33, x, ha="center")
    if y:
        page.turned_text(left - 0.55, top + height / 2, y, 90, ha="center", va="center")
