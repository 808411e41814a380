"""Panels with a line for each run: a bar or a dot with its interval, and its value in a column beside it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from pandas import DataFrame

from spatialiq.figures.layout import Row, split
from spatialiq.figures.run_styles import Run
from spatialiq.figures.text import (
    format_percent,
    format_whole_percent,
    measure_height,
    measure_line_height,
    measure_width,
    wrap,
)
from spatialiq.figures.theme import INK, MUTED, TINT, small_font

_BAR_HEIGHT = 0.72  # The runs are 1 apart.
_GAP = 0.2  # Panels are this many inches apart.


@dataclass(frozen=True)
class Scale:
    """A panel's axis of values."""

    label: str
    low: float
    high: float
    ticks: Sequence[float]
    format_tick: Callable[[float], str]
    format_value: Callable[[float], str]


@dataclass(frozen=True)
class Panel:
    """`estimates` comes from `select_estimates`, and a run that it lacks was not evaluated.

    It may also have the boolean columns `is_significant` and `is_partial`.
    """

    title: str
    scale: Scale
    estimates: DataFrame
    is_headline: bool = False


def plot_bars(panel: Panel, runs: Sequence[Run], ax: Axes, value_room: float = 0.35, show_names: bool = True) -> Axes:
    """Draw a bar for each run, with its interval. The values take `value_room` times the width of the scale."""
    estimates = _list_defined(panel, runs)
    styles = [runs[y].style for y in estimates.index]
    colours, ys = [style.colour for style in styles], estimates.index.to_numpy()
    _draw_frame(panel, runs, ax, value_room, show_names)
    if estimates.empty:
        return ax
    hatches = [style.hatch for style in styles]
    ax.barh(ys, estimates["value"], _BAR_HEIGHT, color=colours, hatch=hatches, edgecolor="white", linewidth=0)
    # A sliver of colour on the baseline gives a score of zero a mark too.
    ax.vlines(0 * ys, ys - _BAR_HEIGHT / 2, ys + _BAR_HEIGHT / 2, colours, linewidth=1.6, zorder=3, clip_on=False)
    # All whiskers are one line, broken by NaN. A pale line under it keeps it visible on a dark bar.
    ends = np.column_stack([estimates["low"], estimates["high"], np.full(len(ys), math.nan)])
    for colour, thickness in (("white", 1.7), (INK, 0.8)):
        caps: dict[str, Any] = {"marker": "|", "markersize": 4, "markeredgewidth": thickness}
        ax.plot(ends.ravel(), ys.repeat(3), color=colour, linewidth=thickness, zorder=4, clip_on=False, **caps)
    return ax


def plot_dots(panel: Panel, runs: Sequence[Run], ax: Axes, value_room: float = 0.35, show_names: bool = True) -> Axes:
    """Draw a dot for each run, with its interval. The dot is filled if the estimate is significant."""
    estimates = _list_defined(panel, runs)
    styles = [runs[y].style for y in estimates.index]
    colours, dashes = [style.colour for style in styles], [style.line["linestyle"] for style in styles]
    _draw_frame(panel, runs, ax, value_room, show_names)
    if estimates.empty:
        return ax
    ax.hlines(estimates.index, estimates["low"], estimates["high"], colours, linewidth=1.6).set_linestyle(dashes)
    # Every run gets a circle, since the other markers are too thin to show whether they are filled.
    faces = np.where(estimates["is_significant"], colours, "white")
    ax.scatter(estimates["value"], estimates.index, c=faces, edgecolors=colours, linewidths=1, zorder=4, clip_on=False)
    return ax


def arrange_panels(
    panels: Sequence[Panel],
    runs: Sequence[Run],
    *,
    columns: int,
    scale_width: float,
    plot: Callable[[Panel, Sequence[Run], Axes, float, bool], Axes] = plot_bars,
) -> list[Row]:
    """Return rows of panels. Only the first panel in a row names the runs."""
    values = (value for panel in panels for value in _format_values(panel).values())
    values_width = measure_width(values, weight="bold", **small_font()) + 0.1
    width, line = scale_width + values_width, measure_line_height()

    def draw(ax: Axes, row: Sequence[Panel], column: int) -> None:
        panel = row[column]
        plot(panel, runs, ax, values_width / scale_width, column == 0)
        ax.set_title(wrap_title(panel), weight=_weigh_title(panel))
        if len({each.scale.label for each in row}) > 1:
            ax.set_xlabel(wrap(panel.scale.label, width, **small_font()), x=scale_width / width / 2)
        elif column:
            ax.set_xlabel("")
        else:  # Like panels share one label, in the middle of their row.
            centre = (len(row) * (width + _GAP) - _GAP - values_width) / 2
            ax.set_xlabel(panel.scale.label, x=max(centre, measure_width([panel.scale.label]) / 2 - 0.3) / width)

    def wrap_title(panel: Panel) -> str:
        return wrap(panel.title, width, weight=_weigh_title(panel))

    return [
        Row(
            [partial(draw, row=row, column=column) for column in range(len(row))],
            width,
            height=1.17 * line * (len(runs) + 0.4),
            gap=_GAP,
            left=measure_width(run.label for run in runs) + 0.15,
            right=_GAP / 2,
            above=measure_height(map(wrap_title, row)) + 0.05,
            below=2 * line + 0.22,
        )
        for row in split(panels, columns)
    ]


def make_rate_scale(label: str, lowest: float = 0.0) -> Scale:
    """Return a scale up to 100%, which starts at 0 or as far below it as the values go."""
    low = math.floor(lowest * 10) / 10 if lowest < 0 else 0.0
    if low > -0.5:
        ticks = [0.0, 0.5, 1.0]
    elif low > -0.7:
        ticks = [-0.5, 0.0, 0.5, 1.0]
    else:
        ticks = [low, 0.0, 1.0]
    return Scale(label, low, 1.0, ticks, format_whole_percent, format_percent)


def choose_ticks(values: Iterable[float], *, symmetric: bool = False) -> list[float]:
    """Return a few round numbers that span 0 and the values."""
    defined = [0.0, *(value for value in values if math.isfinite(value))]
    if symmetric:
        reach = float(MaxNLocator(3).tick_values(0, max(map(abs, defined)) or 1)[-1])
        return [-reach, 0.0, reach]
    if not any(defined):
        return [0.0, 0.5, 1.0]
    return [float(tick) for tick in MaxNLocator(3).tick_values(min(defined), max(defined))]


def _weigh_title(panel: Panel) -> str:
    return "bold" if panel.is_headline else str(rcParams["axes.titleweight"])


def _list_defined(panel: Panel, runs: Sequence[Run]) -> DataFrame:
    """Return the estimates that have a value, indexed by their run's place in the panel."""
    return panel.estimates.reindex([run.model for run in runs]).reset_index(drop=True).dropna(subset="value")


def _find_flagged(panel: Panel, column: str) -> set[str]:
    return set(panel.estimates.index[panel.estimates[column]]) if column in panel.estimates else set()


def _format_values(panel: Panel) -> dict[Any, str]:
    partial_models = _find_flagged(panel, "is_partial")
    return {
        model: ("†" if model in partial_models else "") + panel.scale.format_value(value)
        for model, value in panel.estimates["value"].items()
        if not math.isnan(value)
    }


def _draw_frame(panel: Panel, runs: Sequence[Run], ax: Axes, value_room: float, show_names: bool) -> None:
    """Draw the axes, and write each run's value or the reason why it has none."""
    scale = panel.scale
    # The Axes reach past the scale, so that their tint ties the values to this panel and not to the next.
    ax.set(xlim=(scale.low, scale.high + value_room * (scale.high - scale.low)), ylim=(len(runs) - 0.3, -0.7))
    ax.set_facecolor(TINT)
    ax.set_title(panel.title, weight=_weigh_title(panel))
    ax.set_xlabel(scale.label, color=MUTED, **small_font())
    ax.tick_params(axis="y", length=0, pad=8, labelcolor=rcParams["text.color"], labelsize="medium")
    ax.grid(axis="x")
    ax.set_xticks(scale.ticks, [scale.format_tick(tick) for tick in scale.ticks])
    names = [run.label for run in runs] if show_names else []
    ax.set_yticks(range(len(names)), names)
    ax.spines["bottom"].set_bounds(scale.low, scale.high)
    ax.spines["left"].set_visible(False)
    ax.axvline(0, color=rcParams["axes.edgecolor"], linewidth=rcParams["axes.linewidth"], clip_on=False)

    values, significant = _format_values(panel), _find_flagged(panel, "is_significant")
    place: dict[str, Any] = {"transform": ax.get_yaxis_transform(), "va": "center_baseline", **small_font()}
    for y, run in enumerate(runs):
        if run.model in values:
            weight = "bold" if run.model in significant else "normal"
            ax.text(0.98, y, values[run.model], ha="right", weight=weight, **place)
        else:
            absence = "undefined" if run.model in panel.estimates.index else "not evaluated"
            backing = {"facecolor": TINT, "linewidth": 0, "pad": 0.5}
            ax.text(0.03, y, absence, style="italic", color=MUTED, bbox=backing, **place)
