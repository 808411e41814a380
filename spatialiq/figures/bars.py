"""Panels with a line for each run: a bar or a dot with its interval, and its value in a column beside it."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator
from matplotlib.transforms import offset_copy
from pandas import DataFrame

from spatialiq.figures.layout import Plot, Row, TallPlot, measure_axis, measure_room, measure_title, share_room, split
from spatialiq.figures.run_styles import Run
from spatialiq.figures.shared_axes import list_shared_names
from spatialiq.figures.text import (
    POINTS_PER_INCH,
    format_percent,
    format_whole_percent,
    measure_em,
    measure_line_height,
    measure_width,
    stack_labels,
    wrap,
)
from spatialiq.figures.theme import background, ink, label_font, muted, name_font, panel_font, small_font, tint

_BAR_HEIGHT = 0.72  # Runs with short names are 1 apart.
_NAME_PAD = 6  # This is in points.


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


# Such a function also takes the room for the values, as a share of the scale, and whether to name the runs.
PlotPanel = Callable[[Panel, Sequence[Run], Axes, float, bool], Axes]


def plot_bars(panel: Panel, runs: Sequence[Run], ax: Axes, value_room: float = 0, show_names: bool = True) -> Axes:
    """Draw a bar for each run, with its interval. Without room for them, the values go beside the Axes."""
    estimates = _draw_frame(panel, runs, ax, value_room, show_names)
    if estimates.empty:
        return ax
    ys, colours = estimates["y"].to_numpy(), [style.colour for style in estimates["style"]]
    hatches = [style.hatch for style in estimates["style"]]
    ax.barh(ys, estimates["value"], _BAR_HEIGHT, color=colours, hatch=hatches, edgecolor=background(), linewidth=0)
    # A sliver of colour on the baseline gives a score of zero a mark too.
    ax.vlines(0 * ys, ys - _BAR_HEIGHT / 2, ys + _BAR_HEIGHT / 2, colours, linewidth=1.6, zorder=3, clip_on=False)
    # All whiskers are one line, broken by NaN. A line in the background's colour keeps it visible on any bar.
    ends = np.column_stack([estimates["low"], estimates["high"], np.full(len(ys), math.nan)])
    for colour, thickness in ((background(), 1.7), (ink(), 0.8)):
        caps: dict[str, Any] = {"marker": "|", "markersize": 3.5, "markeredgewidth": thickness, "linestyle": "solid"}
        ax.plot(ends.ravel(), ys.repeat(3), color=colour, linewidth=thickness, zorder=4, clip_on=False, **caps)
    return ax


def plot_dots(panel: Panel, runs: Sequence[Run], ax: Axes, value_room: float = 0, show_names: bool = True) -> Axes:
    """Draw a dot for each run, with its interval. The dot is filled if the estimate is significant."""
    estimates = _draw_frame(panel, runs, ax, value_room, show_names)
    if estimates.empty:
        return ax
    colours = [style.colour for style in estimates["style"]]
    ax.hlines(estimates["y"], estimates["low"], estimates["high"], colours, linewidth=1.6)
    # Every run gets a circle, since the other markers are too thin to show whether they are filled.
    faces = np.where(estimates["is_significant"], colours, background())
    circles: dict[str, Any] = {"marker": "o", "edgecolors": colours, "linewidths": 1}
    ax.scatter(estimates["value"], estimates["y"], c=faces, zorder=4, clip_on=False, **circles)
    return ax


def arrange_panels(panels: Sequence[Panel], runs: Sequence[Run], plot: PlotPanel = plot_bars) -> list[Row]:
    """Return rows of panels. Only the first panel in a row names the runs."""
    em, values = measure_em(**small_font()), [value for panel in panels for value in _format_values(panel).values()]
    values_width = measure_width(values, weight="bold", **small_font()) + em
    narrowest = values_width + max(_measure_scale(panel.scale) for panel in panels)
    name_room = min(0.45 * measure_room(), max(0.25 * measure_room(), 22 * em))
    runs = [replace(run, label=wrap(run.label, name_room, **name_font())) for run in runs]
    names_width = measure_width((run.label for run in runs), **name_font()) + (_NAME_PAD + 1) / POINTS_PER_INCH
    left, gap = max(names_width, 2 * em), 1.5 * em
    columns, width = share_room(len(panels), narrowest, left=left, gap=gap)
    scale_width = width - values_width

    def arrange(row: Sequence[Panel]) -> Row:
        titles = [wrap(panel.title, width, **panel_font(is_bold=panel.is_headline)) for panel in row]
        # Like panels share one label, in the middle of their row.
        is_shared = len({panel.scale.label for panel in row}) == 1
        span = len(row) * (width + gap) - gap if is_shared else width
        labels = [wrap(panel.scale.label, span, **label_font()) for panel in row]

        def draw(ax: Axes, column: int) -> None:
            plot(replace(row[column], title=titles[column]), runs, ax, values_width / scale_width, column == 0)
            ax.set_xlabel("" if is_shared and column else labels[column], x=span / width / 2)

        tallest = max(labels, key=lambda label: label.count("\n"))
        return Row(
            [partial(draw, column=column) for column in range(len(row))],
            width,
            height=_measure_rows(runs),
            gap=gap,
            left=left,
            above=measure_title(titles),
            below=measure_axis("x", measure_line_height(**small_font()), tallest) + em,
        )

    return [arrange(row) for row in split(panels, columns)]


def name_panels(panels: Sequence[Panel], runs: Sequence[Run], plot: PlotPanel = plot_bars) -> dict[str, Plot]:
    """Return each panel by its title, to be drawn alone."""
    return {panel.title: TallPlot(partial(_plot_alone, plot, panel, runs), _measure_rows(runs)) for panel in panels}


def make_rate_scale(label: str, lowest: float = 0.0) -> Scale:
    """Return a scale up to 100%, which starts at 0 or as far below it as the values go."""
    low = math.floor(lowest * 10) / 10 if lowest < 0 else 0.0
    ticks = [0.0, 0.5, 1.0] if low > -0.5 else [max(low, -1.0), 0.0, 1.0]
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


def _plot_alone(plot: PlotPanel, panel: Panel, runs: Sequence[Run], ax: Axes) -> Axes:
    """Beside a panel of the same runs, with which it shares their names, it keeps that panel's order."""
    names = list_shared_names(ax)
    if sorted(names) == sorted(run.label for run in runs):
        runs = sorted(runs, key=lambda run: names.index(run.label))
    return plot(panel, runs, ax, 0, True)


def _measure_rows(runs: Sequence[Run]) -> float:
    return 1.12 * measure_line_height(**name_font()) * (stack_labels([run.label for run in runs])[-1] + 0.4)


def _measure_scale(scale: Scale) -> float:
    """Return the least width at which the ticks' labels keep apart."""
    em = measure_em(**small_font())
    widths = {tick: measure_width([scale.format_tick(tick)], **small_font()) for tick in scale.ticks}
    needs = [((widths[a] + widths[b]) / 2 + 0.4 * em) / (b - a) for a, b in pairwise(scale.ticks)]
    return max([6 * em, *(need * (scale.high - scale.low) for need in needs)])


def _find_flagged(panel: Panel, column: str) -> set[str]:
    return set(panel.estimates.index[panel.estimates[column]]) if column in panel.estimates else set()


def _format_values(panel: Panel) -> dict[Any, str]:
    partial_models = _find_flagged(panel, "is_partial")
    return {
        model: ("†" if model in partial_models else "") + panel.scale.format_value(value)
        for model, value in panel.estimates["value"].items()
        if not math.isnan(value)
    }


def _draw_frame(panel: Panel, runs: Sequence[Run], ax: Axes, value_room: float, show_names: bool) -> DataFrame:
    """Draw the axes, and write each run's value or why it has none. Return the estimates to plot, with their places."""
    scale, edges = panel.scale, stack_labels([run.label for run in runs])
    ys = [(top + bottom - 1) / 2 for top, bottom in pairwise(edges)]
    # The Axes reach past the scale, so that their tint ties the values to this panel and not to the next.
    ax.set(xlim=(scale.low, scale.high + value_room * (scale.high - scale.low)), ylim=(edges[-1] - 0.3, -0.7))
    ax.set_facecolor(tint())
    ax.set_title(panel.title, **panel_font(is_bold=panel.is_headline))
    ax.set_xlabel(scale.label)
    ax.tick_params(axis="y", length=0, pad=_NAME_PAD, labelcolor=ink())
    ax.grid(visible=True, axis="x")
    ax.grid(visible=False, axis="y")
    ax.set_xticks(scale.ticks, [scale.format_tick(tick) for tick in scale.ticks])
    ax.set_yticks(ys if show_names else [], [run.label for run in runs] if show_names else [])
    ax.spines["bottom"].set_bounds(scale.low, scale.high)
    ax.spines[["left", "top", "right"]].set_visible(False)
    ax.axvline(0, color=rcParams["axes.edgecolor"], linewidth=rcParams["axes.linewidth"], clip_on=False)

    values, significant = _format_values(panel), _find_flagged(panel, "is_significant")
    figure, font = ax.get_figure(root=True), {"va": "center_baseline", **small_font()}
    beside = offset_copy(ax.get_yaxis_transform(), figure, x=-2 if value_room else 4, units="points")
    for y, run in zip(ys, runs, strict=True):
        if run.model in values:
            weight, side = "bold" if run.model in significant else "normal", "right" if value_room else "left"
            ax.text(1, y, values[run.model], transform=beside, ha=side, weight=weight, **font)
        else:
            absence = "undefined" if run.model in panel.estimates.index else "not evaluated"
            faint: dict[str, Any] = {
                "style": "italic",
                "color": muted(),
                "bbox": {"facecolor": tint(), "linewidth": 0, "pad": 0.5},
            }
            ax.text(0.03, y, absence, transform=ax.get_yaxis_transform(), **faint, **font)
    estimates = panel.estimates.reindex([run.model for run in runs]).reset_index(drop=True)
    return estimates.assign(y=ys, style=np.array([run.style for run in runs])).dropna(subset="value")
