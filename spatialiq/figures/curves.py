"""Scores across the levels of a factor, with a line for each run."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.lines import Line2D
from matplotlib.ticker import MultipleLocator, PercentFormatter
from pandas import DataFrame

from spatialiq.figures.layout import Row, split, split_evenly
from spatialiq.figures.run_styles import Run
from spatialiq.figures.text import (
    fit_tick_labels,
    measure_height,
    measure_line_height,
    measure_slant,
    measure_width,
    wrap,
)
from spatialiq.figures.theme import small_font

# More lines than this cannot be followed in one panel, so further runs get panels of their own.
_MOST_LINES = 10
# Lengths are in inches.
_NARROWEST, _HEIGHT, _GAP = 2.75, 2.2, 0.6
_ROW_WIDTH, _WIDE_ROW_WIDTH = 9, 20  # With several sets of runs, a wide row usually holds all the panels of one.


@dataclass(frozen=True)
class Curves:
    """One factor's panel. Each model's estimates come from `select_estimates`, indexed by level."""

    name: str
    levels: list[str]
    by_model: Mapping[str, DataFrame]
    is_ordered: bool = True  # Categories have no order, so no line joins them.


def plot_curves(curves: Curves, runs: Sequence[Run], ax: Axes, ceiling: float = 1.0) -> Axes:
    """Draw each run's scores, with a gap at any level that it lacks. Runs with intervals are set apart."""
    spacing = 0.045 if curves.is_ordered else min(0.15, 0.7 / len(runs))
    ax.set(xlim=(-0.5, len(curves.levels) - 0.5), ylim=(0, ceiling), xlabel=curves.name)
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
    ax.grid(axis="y")
    ax.set_xticks(range(len(curves.levels)), curves.levels)
    ax.yaxis.set_major_locator(MultipleLocator(0.2 if ceiling > 0.4 else 0.1))
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    return ax


def add_legend(runs: Sequence[Run], ax: Axes, corner: tuple[float, float]) -> None:
    """Name the runs in a legend whose upper left corner is at this fraction of the Axes."""
    handles = [Line2D([], [], **run.style.line) for run in runs]
    ax.legend(handles, [run.label for run in runs], loc="upper left", bbox_to_anchor=corner, handlelength=3)


def measure_legend(runs: Sequence[Run]) -> tuple[float, float]:
    """Return the width and height of the legend that `add_legend` makes."""
    line = measure_line_height()
    return measure_width(run.label for run in runs) + 3 * line, 1.2 * line * len(runs)


def arrange_curves(
    factors: Sequence[Curves], run_groups: Sequence[Sequence[Run]], score_name: str, ceiling: float
) -> list[Row]:
    """Return a panel for each factor and each set of runs, with the set's legend after its last panel.

    Runs of different groups never share a panel.
    """
    run_sets = [run_set for runs in run_groups for run_set in split_evenly(runs, _MOST_LINES)]
    level_width = max(0.4, 0.06 * max(map(len, run_sets)))
    width = max(_NARROWEST, level_width * max(len(factor.levels) for factor in factors))
    columns = max(1, int((_ROW_WIDTH if len(run_sets) == 1 else _WIDE_ROW_WIDTH) // width))
    y_label = wrap(score_name, _HEIGHT)

    def fit_levels(factor: Curves) -> tuple[list[str], bool]:
        return fit_tick_labels(factor.levels, width / len(factor.levels), **small_font())

    def draw(ax: Axes, factor: Curves, shown: Sequence[Run], column: int) -> None:
        plot_curves(factor, shown, ax, ceiling)
        labels, is_slanted = fit_levels(factor)
        slant: dict[str, Any] = {"rotation": 45, "ha": "right", "rotation_mode": "anchor"} if is_slanted else {}
        ax.set_xticklabels(labels, **slant)
        ax.set(xlabel=wrap(factor.name, width), ylabel="" if column else y_label)
        if factor is factors[-1]:
            add_legend(shown, ax, (1 + 0.3 / width, 1))

    def arrange(row: Sequence[Curves], shown: Sequence[Run]) -> Row:
        fitted = [fit_levels(factor) for factor in row]
        slant = max((measure_slant(labels, **small_font()) for labels, is_slanted in fitted if is_slanted), default=0)
        levels_height = max(slant, *(measure_height(labels, **small_font()) for labels, _ in fitted))
        return Row(
            [partial(draw, factor=factor, shown=shown, column=column) for column, factor in enumerate(row)],
            width,
            _HEIGHT,
            gap=max(_GAP, slant - 0.2),
            left=max(slant, 0.5 + measure_height([y_label])),
            right=0.3 + measure_legend(shown)[0] if row[-1] is factors[-1] else 0,
            above=0.08,
            below=levels_height + measure_height(wrap(factor.name, width) for factor in row) + 0.3,
        )

    return [arrange(row, shown) for shown in run_sets for row in split(factors, columns)]


def choose_ceiling(table: DataFrame) -> float:
    """Return the first multiple of 20% that no number in the table is above."""
    highest = table.astype(float).fillna(0).to_numpy().max()
    return min(5, max(1, math.ceil(5 * highest))) / 5
