"""Grids of coloured, labelled cells."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from matplotlib import colormaps
from matplotlib.cm import ScalarMappable
from matplotlib.collections import QuadMesh
from matplotlib.colors import Normalize

from spatialiq.figures import style
from spatialiq.figures.frame import Frame
from spatialiq.figures.page import LINE, Page, width_of, wrap


@dataclass(frozen=True)
class Cell:
    value: float = math.nan  # NaN is left uncoloured.
    text: str = "–"


@dataclass(frozen=True)
class Shading:
    label: str
    colours: str
    low: float
    high: float
    tick_text: Callable[[float], str]

    def mapping(self) -> ScalarMappable:
        return ScalarMappable(Normalize(self.low, self.high), colormaps[self.colours].with_extremes(bad=style.EMPTY))


def draw_cells(
    page: Page, left: float, top: float, cells: Sequence[Sequence[Cell]], shading: Shading, size: tuple[float, float]
) -> None:
    width, height = size
    colours = shading.mapping().to_rgba(np.ma.masked_invalid([[cell.value for cell in row] for row in cells]))
    xs, ys = left + width * np.arange(len(cells[0]) + 1), top + height * np.arange(len(cells) + 1)
    look: dict[str, Any] = {"facecolors": colours.reshape(-1, 4), "edgecolors": "white", "linewidth": 0.8, "snap": True}
    page.figure.add_artist(QuadMesh(np.dstack(np.meshgrid(xs, ys)), transform=page.inches, antialiased=False, **look))
    page.reach(xs[-1])
    for y, row in enumerate(cells):
        for x, cell in enumerate(row):
            is_dark = np.dot(colours[y, x, :3], (0.299, 0.587, 0.114)) < 0.52
            ink = style.MUTED if math.isnan(cell.value) else "white" if is_dark else style.INK
            page.text(
                left + width * (x + 0.5), top + height * (y + 0.5), cell.text, ha="center", color=ink, linespacing=1.3
            )


def draw_heatmap(
    page: Page,
    row_labels: Sequence[str],
    column_labels: Sequence[str],
    cells: Sequence[Sequence[Cell]],
    shading: Shading,
    *,
    left: float,
    cell_width: float,
) -> None:
    """A grid with its labels, from the page's current top. Column labels slant if a word would not fit."""
    longest_word = width_of((word for label in column_labels for word in label.split()), style.SMALL)
    centres = [left + cell_width * (column + 0.5) for column in range(len(column_labels))]
    if longest_word <= cell_width - 0.04:
        wrapped = [wrap(label, max(longest_word, cell_width - 0.16), style.SMALL) for label in column_labels]
        page.top += 0.14 * max(label.count("\n") + 1 for label in wrapped) + 0.05
        for x, label in zip(centres, wrapped, strict=True):
            page.text(x, page.top - 0.05, label, ha="center", va="bottom", size=style.SMALL)
    else:
        extent = width_of(column_labels) * math.sqrt(0.5) + 0.1
        page.top += extent + 0.05
        for x, label in zip(centres, column_labels, strict=True):
            page.turned_text(x, page.top - 0.05, label, 45, va="bottom", rotation_mode="anchor")
            page.reach(x + width_of([label]) * math.sqrt(0.5))
    height = 0.24
    for row, label in enumerate(row_labels):
        page.text(left - 0.08, page.top + height * (row + 0.5), label, ha="right")
    draw_cells(page, left, page.top, cells, shading, (cell_width, height))
    page.top += height * len(row_labels) + 0.22


def draw_key(page: Page, shading: Shading, left: float) -> None:
    frame = Frame(page, (left, page.top, 2.6, 0.11), (shading.low, shading.high), (0, 1))
    edges = np.linspace(shading.low, shading.high, 257)
    colours = shading.mapping().to_rgba((edges[:-1] + edges[1:]) / 2)
    frame.add(QuadMesh(np.dstack(np.meshgrid(edges, [0, 1])), facecolors=colours, edgecolors="face", linewidth=0.2))
    frame.line(edges[[0, 0, -1, -1]], [0, 1, 1, 0], color=style.MUTED, linewidth=0.6, clip_on=False)
    frame.x_axis({tick: shading.tick_text(tick) for tick in edges[::64].tolist()})
    page.text(left + 2.85, page.top + 0.055, shading.label, color=style.MUTED)
    page.reach(left + 2.85 + width_of([shading.label]))
    page.top += 0.15 + LINE
