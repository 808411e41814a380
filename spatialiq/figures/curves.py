"""Panels with a line for each run, and among them those of scores across the levels of a factor."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import MultipleLocator, PercentFormatter
from pandas import DataFrame

from spatialiq.figures.layout import (
    Plot,
    Row,
    measure_axes,
    measure_axis,
    measure_title,
    share_room,
    split,
    split_evenly,
)
from spatialiq.figures.legends import add_legend, list_entries, with_legend
from spatialiq.figures.run_styles import Run, tell_apart
from spatialiq.figures.text import fit_tick_labels, measure_em, measure_line_height, measure_width, wrap
from spatialiq.figures.theme import label_font, name_font, panel_font, small_font

# More lines than this cannot be followed in one panel, so further runs get panels of their own.
_MOST_LINES = 10
# These lengths are in font sizes.
_NARROWEST, _LOWEST, _HIGHEST = 14, 14, 27


@dataclass(frozen=True)
class Curves:
    """One factor's panel. Each model's estimates come from `select_estimates`, indexed by level."""

    name: str
    levels: list[str]
    by_model: Mapping[str, DataFrame]
    is_ordered: bool = True  # Categories have no order, so no line joins them.


@dataclass(frozen=True)
class LinePanel:
    """A panel whose y axis is in percent. `plot` draws the marks of the runs that it is given."""

    plot: Callable[[Sequence[Run], Axes], object]
    x_label: str
    y_label: str
    title: str = ""
    levels: Sequence[str] = ()  # These name the places 0, 1, 2 and so on of its x axis, unless that has numbers.

    def draw(self, runs: Sequence[Run], width: float, height: float, ax: Axes) -> None:
        self.plot(runs, ax)
        if self.levels:
            fitted = fit_tick_labels(self.levels, width / len(self.levels), **small_font())
            ax.set_xticks(range(len(self.levels)), fitted.labels, rotation=fitted.rotation)
        ax.set_xlabel(wrap(self.x_label, width, **label_font()))
        ax.set_ylabel(wrap(self.y_label, height, **label_font()))
        ax.set_title(self.wrap_title(width))

    def draw_alone(self, runs: Sequence[Run], ax: Axes) -> None:
        self.draw(runs, *measure_axes(ax), ax)
        if runs:
            add_legend(list_entries(runs), ax)

    def wrap_title(self, width: float) -> str:
        return "\n".join(wrap(line, width, **panel_font()) for line in self.title.splitlines())

    def measure_below(self, width: float) -> float:
        fitted = fit_tick_labels(self.levels, width / len(self.levels), **small_font()) if self.levels else None
        ticks = fitted.height if fitted else measure_line_height(**small_font())
        return measure_axis("x", ticks, wrap(self.x_label, width, **label_font()))


def arrange_lines(panels: Sequence[LinePanel], run_groups: Sequence[Sequence[Run]]) -> list[Row]:
    """Return every panel for each set of runs, with the set's legend under its last row.

    Runs of different groups never share a panel. Panels that choose their own runs take one empty group.
    """
    run_sets = [tell_apart(each) for runs in run_groups for each in (split_evenly(runs, _MOST_LINES) if runs else [[]])]
    em = measure_em(**small_font())
    ticks = measure_width(["100.0%"], **name_font())
    labels = [wrap(panel.y_label, _LOWEST * em, **label_font()) for panel in panels]
    left, gap = (
        measure_axis("y", ticks, max(labels, key=lambda label: label.count("\n"))),
        measure_axis("y", ticks) + em,
    )
    narrowest = max(_NARROWEST * em, measure_line_height(**small_font()) * max(len(panel.levels) for panel in panels))
    columns, width = share_room(len(panels), narrowest, left=left, gap=gap, right=1.7 * em)
    height = min(max(0.62 * width, _LOWEST * em), _HIGHEST * em)

    def draw(ax: Axes, panel: LinePanel, runs: Sequence[Run], column: int) -> None:
        panel.draw(runs, width, height, ax)
        if column:
            ax.set_ylabel("")

    def arrange(row: Sequence[LinePanel], runs: Sequence[Run]) -> Row:
        titles = [panel.wrap_title(width) for panel in row if panel.title]
        return Row(
            [partial(draw, panel=panel, runs=runs, column=column) for column, panel in enumerate(row)],
            width,
            height,
            gap=gap,
            left=left,
            right=1.7 * em,
            above=measure_title(titles) if titles else em,
            below=max(panel.measure_below(width) for panel in row) + 0.7 * em,
        )

    rows = []
    for runs in run_sets:
        *others, last = (arrange(row, runs) for row in split(panels, columns))
        rows += [*others, with_legend(last, list_entries(runs)) if runs else last]
    return rows


def name_line_panels(panels: Sequence[LinePanel], runs: Sequence[Run]) -> dict[str, Plot]:
    """Return each panel by the first line of its title, or else by its x axis, to be drawn alone."""
    return {panel.title.partition("\n")[0] or panel.x_label: partial(panel.draw_alone, runs) for panel in panels}


def make_factor_panel(curves: Curves, score_name: str, ceiling: float = 1.0, title: str = "") -> LinePanel:
    return LinePanel(partial(plot_curves, curves, ceiling=ceiling), curves.name, score_name, title, curves.levels)


def plot_curves(curves: Curves, runs: Sequence[Run], ax: Axes, ceiling: float = 1.0) -> Axes:
    """Draw each run's scores, with a gap at any level that it lacks. Runs with intervals are set apart."""
    spacing = min(0.045 if curves.is_ordered else 0.15, 0.7 / len(runs))
    ax.set_xlim(-0.5, len(curves.levels) - 0.5)
    for index, run in enumerate(runs):
        if run.model not in curves.by_model:
            continue
        estimates = curves.by_model[run.model].reindex(curves.levels)
        values, lows, highs = (estimates[column].to_numpy() for column in ("value", "low", "high"))
        xs, has_interval = np.arange(len(values), dtype=float), ~np.isnan(lows)
        if has_interval.any():
            xs += (index - (len(runs) - 1) / 2) * spacing
            ax.vlines(xs[has_interval], lows[has_interval], highs[has_interval], run.style.colour, linewidth=1)
        line = run.style.line if curves.is_ordered else run.style.line | {"linestyle": "none"}
        ax.plot(xs, values, label=run.label, clip_on=False, **line)
    return use_percent_on_y(ax, ceiling)


def use_percent_on_y(ax: Axes, ceiling: float = 1.0) -> Axes:
    ax.set_ylim(0, ceiling)
    ax.grid(visible=True, axis="y")
    ax.yaxis.set_major_locator(MultipleLocator(0.2 if ceiling > 0.4 else 0.1))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax


def choose_ceiling(table: DataFrame) -> float:
    """Return the first multiple of 20% that no number in the table is above."""
    highest = table.astype(float).fillna(0).to_numpy().max()
    return min(5, max(1, math.ceil(5 * highest))) / 5
