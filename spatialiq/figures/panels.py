"""Small multiples with a row per run: bars or dots, each with its interval, and its value in a column beside."""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass

import numpy as np
from matplotlib.patches import PathPatch
from matplotlib.path import Path
from matplotlib.ticker import MaxNLocator

from spatialiq.figures import style
from spatialiq.figures.frame import Box, Frame
from spatialiq.figures.page import LINE, Page, width_of, wrap
from spatialiq.figures.runs import Run

_ROW = 0.19
_GAP = 0.26


@dataclass(frozen=True)
class Scale:
    label: str
    low: float
    high: float
    ticks: list[float]
    tick_text: Callable[[float], str]
    value_text: Callable[[float], str]


@dataclass(frozen=True)
class Mark:
    value: float
    low: float = math.nan
    high: float = math.nan
    is_significant: bool = False


@dataclass(frozen=True)
class Panel:
    title: str
    scale: Scale
    marks: dict[str, Mark]  # By model. A run without one was not evaluated.
    is_headline: bool = False


def round_ticks(values: Iterable[float], *, symmetric: bool = False) -> list[float]:
    """A few round numbers that span 0 and the values."""
    defined = [0.0, *(value for value in values if math.isfinite(value))]
    if symmetric:
        reach = float(MaxNLocator(3).tick_values(0, max(map(abs, defined)) or 1)[-1])
        return [-reach, 0.0, reach]
    if not any(defined):
        return [0.0, 0.5, 1.0]
    return [float(tick) for tick in MaxNLocator(3).tick_values(min(defined), max(defined))]


def draw_panels(
    page: Page, runs: list[Run], panels: list[Panel], *, columns: int, width: float, dots: bool = False
) -> None:
    """Rows of `columns` panels, each `width` wide without its values."""
    left = width_of(run.label for run in runs) + 0.15
    texts = (panel.scale.value_text(mark.value) for panel in panels for mark in panel.marks.values())
    pitch = width + width_of(texts, style.SMALL, "bold" if dots else "normal") + 0.06 + _GAP
    height = _ROW * len(runs) + 0.08
    for start in range(0, len(panels), columns):
        row = panels[start : start + columns]
        titles = [
            wrap(panel.title, pitch - _GAP / 2, weight="bold" if panel.is_headline else "normal") for panel in row
        ]
        top = page.top + LINE * max(title.count("\n") + 1 for title in titles) + 0.05
        centres = [top + 0.04 + _ROW * (index + 0.5) for index in range(len(runs))]
        for run, y in zip(runs, centres, strict=True):
            page.text(left - 0.12, y, run.label, ha="right")
        for column, (panel, title) in enumerate(zip(row, titles, strict=True)):
            x = left + column * pitch
            page.text(x, top - 0.05, title, va="bottom", weight="bold" if panel.is_headline else "normal")
            # The tint ties the values to their own panel, not the next.
            page.rectangle(x - 0.04, top, pitch - _GAP + 0.1, height, facecolor=style.TINT, zorder=-1)
            frame = _frame(page, (x, top, width, height), panel.scale, len(runs))
            (_draw_dots if dots else _draw_bars)(frame, runs, panel)
            for run, y in zip(runs, centres, strict=True):
                _write_value(page, panel, run, x, x + pitch - _GAP, y)
        page.reach(left + len(row) * pitch - _GAP)
        page.top = top + height + 0.24
        _label_axes(page, row, left, pitch, width)


def _frame(page: Page, box: Box, scale: Scale, n_runs: int) -> Frame:
    padding = 0.04 / _ROW
    frame = Frame(page, box, (scale.low, scale.high), (n_runs - 0.5 + padding, -0.5 - padding))
    frame.x_axis({tick: scale.tick_text(tick) for tick in scale.ticks}, grid=True)
    frame.y_axis({}, at=0)
    return frame


def _defined(runs: list[Run], panel: Panel) -> list[tuple[int, Run, Mark]]:
    marks = ((y, run, panel.marks.get(run.model)) for y, run in enumerate(runs))
    return [(y, run, mark) for y, run, mark in marks if mark and not math.isnan(mark.value)]


def _draw_bars(frame: Frame, runs: list[Run], panel: Panel) -> None:
    marks = _defined(runs, panel)
    bars = [[(0, y - 0.36), (0, y + 0.36), (mark.value, y + 0.36), (mark.value, y - 0.36)] for y, _, mark in marks]
    colours = [run.look.colour for _, run, _ in marks]
    frame.shapes(bars, facecolors=colours, linewidths=0)
    # All bars with one hatch get it together, since matplotlib draws the pattern anew for each shape.
    for hatch in sorted({run.look.hatch for _, run, _ in marks if run.look.hatch}):
        hatched = [bar for bar, (_, run, _) in zip(bars, marks, strict=True) if run.look.hatch == hatch]
        shape = Path.make_compound_path_from_polys(np.array(hatched))
        frame.add(PathPatch(shape, fill=False, hatch=hatch, edgecolor="white", linewidth=0))
    # A sliver of colour at the baseline, so that a score of zero still leaves a mark.
    rows = np.array([y for y, _, _ in marks])
    frame.uprights(rows * 0, rows - 0.36, rows + 0.36, colors=colours, linewidth=1.6, zorder=3, clip_on=False)
    with_interval = [(y, mark) for y, _, mark in marks if not math.isnan(mark.low)]
    if with_interval:
        xs = [x for _, mark in with_interval for x in (mark.low, mark.high, math.nan)]
        ys = [y for y, _ in with_interval for _ in range(3)]
        # A pale line under the dark one keeps it visible on dark bars.
        for colour, thickness in (("white", 1.7), (style.INK, 0.8)):
            frame.line(
                xs,
                ys,
                color=colour,
                linewidth=thickness,
                marker="|",
                markersize=4,
                markeredgewidth=thickness,
                zorder=4,
                clip_on=False,
            )


def _draw_dots(frame: Frame, runs: list[Run], panel: Panel) -> None:
    for y, run, mark in _defined(runs, panel):
        frame.line(
            [mark.low, mark.high],
            [y, y],
            color=run.look.colour,
            linestyle=run.look.line["linestyle"],
            linewidth=1.6,
            solid_capstyle="butt",
        )
        face = run.look.colour if mark.is_significant else "white"
        # Circles for all, since the other markers are too thin to show whether they are filled.
        frame.line(
            [mark.value],
            [y],
            marker="o",
            color=run.look.colour,
            markerfacecolor=face,
            markersize=5,
            zorder=4,
            clip_on=False,
        )


def _write_value(page: Page, panel: Panel, run: Run, left: float, right: float, y: float) -> None:
    mark = panel.marks.get(run.model)
    if mark is None or math.isnan(mark.value):
        absence = "not evaluated" if mark is None else "undefined"
        page.rectangle(left + 0.05, y - 0.06, width_of([absence], style.SMALL) + 0.02, 0.12, color=style.TINT, zorder=3)
        page.text(left + 0.06, y, absence, size=style.SMALL, is_italic=True, color=style.MUTED)
    else:
        weight = "bold" if mark.is_significant else "normal"
        page.text(right, y, panel.scale.value_text(mark.value), ha="right", size=style.SMALL, weight=weight)


def _label_axes(page: Page, row: list[Panel], left: float, pitch: float, width: float) -> None:
    """One label under a row of like panels, or else one under each."""
    if len({panel.scale.label for panel in row}) == 1:
        labels = [row[0].scale.label]
        width += pitch * (len(row) - 1)
    else:
        labels = [wrap(panel.scale.label, pitch - _GAP, style.SMALL) for panel in row]
    for column, label in enumerate(labels):
        half = width_of([label], style.SMALL) / 2
        centre = max(half, left + column * pitch + width / 2)
        page.text(centre, page.top, label, ha="center", va="top", size=style.SMALL, color=style.MUTED)
        page.reach(centre + half)
    page.top += LINE * max(label.count("\n") + 1 for label in labels) + 0.16
