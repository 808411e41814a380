"""Grids of coloured cells, each with its value written in it."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib import colormaps, rcParams
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import Normalize

from spatialiq.escapes import one_line
from spatialiq.figures.layout import Row
from spatialiq.figures.text import fit_tick_labels, measure_height, measure_line_height, measure_slant, measure_width
from spatialiq.figures.theme import EMPTY, INK, MUTED, small_font

_LUMA = (0.299, 0.587, 0.114)  # Red, green and blue look this bright.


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
        return ScalarMappable(Normalize(self.low, self.high), colormaps[self.colormap].with_extremes(bad=EMPTY))


def plot_heatmap(
    cells: Sequence[Sequence[Cell]],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    scale: ColourScale,
    ax: Axes,
) -> Axes:
    """Draw the cells, with the first row at the top."""
    values = np.ma.masked_invalid([[cell.value for cell in row] for row in cells])
    n_rows, n_columns = values.shape
    mappable = scale.mappable
    ax.pcolormesh(values, cmap=mappable.cmap, vmin=scale.low, vmax=scale.high, edgecolors="white", linewidth=0.8)
    is_dark = mappable.to_rgba(values)[..., :3] @ _LUMA < 0.52
    for y, x in np.ndindex(n_rows, n_columns):
        cell = cells[y][x]
        ink = "white" if is_dark[y, x] else INK
        colour = MUTED if math.isnan(cell.value) else ink
        ax.text(x + 0.5, y + 0.5, cell.text, ha="center", va="center", color=colour)
    ax.set_ylim(n_rows, 0)
    ax.spines[:].set_visible(False)
    ax.tick_params(left=False, bottom=False, pad=2, labelcolor=rcParams["text.color"])
    ax.set_xticks(np.arange(len(column_labels)) + 0.5, column_labels)
    ax.set_yticks(np.arange(len(row_labels)) + 0.5, row_labels)
    return ax


def plot_colorbar(scale: ColourScale, ax: Axes) -> Axes:
    """Turn `ax` into a level colorbar, with its label to the right."""
    ticks = np.linspace(scale.low, scale.high, 5).tolist()
    colorbar = ax.figure.colorbar(scale.mappable, cax=ax, orientation="horizontal")
    colorbar.set_ticks(ticks, labels=[scale.format_tick(tick) for tick in ticks])
    ax.text(1.1, 0.5, scale.label, transform=ax.transAxes, va="center", color=MUTED)
    return ax


def arrange_heatmap(
    cells: Sequence[Sequence[Cell]],
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    scale: ColourScale,
    *,
    cell_width: float,
    heading: str = "",
) -> Row:
    """Return a row that holds one heatmap, with the columns' labels above it."""
    row_labels = [one_line(label) for label in row_labels]
    labels, is_slanted = fit_tick_labels(column_labels, cell_width, **small_font())
    labels_height = measure_slant(labels, **small_font()) if is_slanted else measure_height(labels, **small_font())

    def draw(ax: Axes) -> None:
        ax.tick_params(axis="x", labeltop=True, labelbottom=False, pad=0)
        ax.tick_params(axis="y", labelsize="medium")
        plot_heatmap(cells, row_labels, labels, scale, ax)
        if is_slanted:
            for label in ax.get_xticklabels():
                label.set(rotation=45, ha="left", rotation_mode="anchor")

    return Row(
        [draw],
        width=cell_width * len(labels),
        height=1.48 * measure_line_height() * len(row_labels),
        left=measure_width(row_labels) + 0.1,
        right=labels_height if is_slanted else 0,
        above=labels_height + 0.06,
        below=0.22,
        heading=heading,
    )


def arrange_colorbar(scale: ColourScale, below: float = 0.0) -> Row:
    right = 0.3 + measure_width([scale.label])
    return Row([partial(plot_colorbar, scale)], 2.6, 0.11, left=0.2, right=right, below=measure_line_height() + below)
