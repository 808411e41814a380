"""Grids of coloured cells, each with its value written in it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from spatialiq.escapes import one_line
from spatialiq.figures.layout import Chart, Row, TallPlot, measure_axes, measure_axis, measure_room, share_room, split
from spatialiq.figures.text import fit_tick_labels, measure_em, measure_line_height, measure_width, stack_labels, wrap
from spatialiq.figures.theme import background, ink, is_dark, label_font, muted, name_font, small_font, tint

# These lengths are in font sizes.
_WIDEST_CELL, _COLORBAR_WIDTH = 11, 22


@dataclass(frozen=True)
class Cell:
    value: float = math.nan  # A cell with NaN is left uncoloured.
    text: str = "–"


@dataclass(frozen=True)
class ColourScale:
    label: str
    colormap: str
    low: float
    high: float
    format_tick: Callable[[float], str]

    @property
    def mappable(self) -> ScalarMappable:
        return ScalarMappable(Normalize(self.low, self.high), colormaps[self.colormap].with_extremes(bad=tint()))


@dataclass(frozen=True)
class Heatmap:
    cells: Sequence[Sequence[Cell]]
    row_labels: Sequence[str]
    column_labels: Sequence[str]
    scale: ColourScale
    heading: str = ""


def chart_heatmaps(heatmaps: Sequence[Heatmap], caption: str) -> Chart:
    """Return a chart of heatmaps that share a scale. Each is a panel, under the name of its heading."""
    rows = [row for heatmap in heatmaps for row in arrange_heatmap(heatmap)]
    panels = {
        each.heading or each.scale.label: TallPlot(partial(_plot_heatmap_alone, each), _measure_rows(each.row_labels))
        for each in heatmaps
    }
    return Chart([*rows, arrange_colorbar(heatmaps[0].scale)], caption, panels)


def plot_heatmap(heatmap: Heatmap, ax: Axes) -> Axes:
    """Draw the cells, with the first row at the top. A row is as tall as its label needs."""
    values = np.ma.masked_invalid([[cell.value for cell in row] for row in heatmap.cells])
    scale, mappable, edges = heatmap.scale, heatmap.scale.mappable, stack_labels(heatmap.row_labels)
    ax.grid(visible=False)
    limits: dict[str, Any] = {"cmap": mappable.cmap, "vmin": scale.low, "vmax": scale.high}
    ax.pcolormesh(range(values.shape[1] + 1), edges, values, edgecolors=background(), linewidth=0.8, **limits)
    ys, colours, font = [(top + bottom) / 2 for top, bottom in pairwise(edges)], mappable.to_rgba(values), small_font()
    for row, column in np.ndindex(*values.shape):
        cell = heatmap.cells[row][column]
        colour = muted() if math.isnan(cell.value) else "white" if is_dark(colours[row, column]) else "#1a1a1a"
        ax.text(column + 0.5, ys[row], cell.text, ha="center", va="center", color=colour, **font)
    ax.set_ylim(edges[-1], 0)
    ax.spines[:].set_visible(False)
    ax.tick_params(length=0, pad=3, labelcolor=ink())
    ax.set_xticks(np.arange(values.shape[1]) + 0.5, heatmap.column_labels)
    ax.set_yticks(ys, heatmap.row_labels)
    return ax


def arrange_heatmap(heatmap: Heatmap) -> list[Row]:
    """Return a row for the heatmap. If its columns do not fit side by side, they go on in further rows."""
    em, n_columns = measure_em(**small_font()), len(heatmap.column_labels)
    row_labels = [wrap(label, 0.4 * measure_room(), **name_font()) for label in heatmap.row_labels]
    left = measure_width(row_labels, **name_font()) + 0.7 * em
    narrowest = measure_width((cell.text for row in heatmap.cells for cell in row), **small_font()) + 0.6 * em
    columns, cell_width = share_room(n_columns, max(narrowest, 2 * em), left=left, gap=0)
    cell_width = min(cell_width, max(narrowest, _WIDEST_CELL * em))

    def arrange(shown: Sequence[int]) -> Row:
        cells = [[row[index] for index in shown] for row in heatmap.cells]
        part = Heatmap(cells, row_labels, [heatmap.column_labels[index] for index in shown], heatmap.scale)
        return Row(
            [partial(_plot_under_labels, part, cell_width * len(shown))],
            width=cell_width * len(shown),
            height=_measure_rows(row_labels),
            left=left,
            above=fit_tick_labels(part.column_labels, cell_width, **small_font()).height + 0.6 * em,
            below=1.5 * em,
            heading="" if shown[0] else heatmap.heading,
        )

    return [arrange(shown) for shown in split(range(n_columns), columns)]


def arrange_colorbar(scale: ColourScale) -> Row:
    em = measure_em(**small_font())
    width = min(_COLORBAR_WIDTH * em, measure_room() - 4 * em)
    scale = replace(scale, label=wrap(scale.label, width + 3 * em, **label_font()))
    below = measure_axis("x", measure_line_height(**small_font()), scale.label) + em / 2
    return Row([partial(_draw_colorbar, scale, "horizontal")], width, 0.9 * em, left=2 * em, right=2 * em, below=below)


def _measure_rows(labels: Sequence[str]) -> float:
    return 1.4 * measure_line_height(**name_font()) * stack_labels(labels)[-1]


def _plot_heatmap_alone(heatmap: Heatmap, ax: Axes) -> None:
    _plot_under_labels(replace(heatmap, row_labels=list(map(one_line, heatmap.row_labels))), measure_axes(ax)[0], ax)
    _draw_colorbar(heatmap.scale, "vertical", ax.inset_axes((1.03, 0, 0.04, 1)))


def _plot_under_labels(heatmap: Heatmap, width: float, ax: Axes) -> None:
    fitted = fit_tick_labels(heatmap.column_labels, width / len(heatmap.column_labels), **small_font())
    ax.tick_params(axis="x", labeltop=True, labelbottom=False, labelrotation=fitted.rotation)
    plot_heatmap(replace(heatmap, column_labels=fitted.labels), ax)


def _draw_colorbar(scale: ColourScale, orientation: str, ax: Axes) -> None:
    ticks = np.linspace(scale.low, scale.high, 5).tolist()
    colorbar = ax.figure.colorbar(scale.mappable, cax=ax, orientation=orientation, label=scale.label)
    colorbar.set_ticks(ticks, labels=[scale.format_tick(tick) for tick in ticks])
