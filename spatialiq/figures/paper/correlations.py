"""Correlations between scores, as heatmaps."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import numpy as np
from matplotlib.axes import Axes
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.bars import choose_ticks
from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, chart_heatmaps
from spatialiq.figures.layout import Chart, Row, measure_axis, measure_room
from spatialiq.figures.paper.names import name_tasks
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.text import format_decimal, measure_em, measure_line_height, measure_width, stack_labels, wrap
from spatialiq.figures.theme import ink, muted, name_font, small_font

# The table says how many of a bundle's tasks a run has, but not how many there are. A test holds these to the SQL.
BUNDLE_SIZES = {
    "Mental Rotation 90": 1,
    "Mental Rotation 180": 1,
    "Mental Rotation bundle": 2,
    "Referential chain": 3,
    "Visible + hidden mechanism": 2,
}

_SCALE = ColourScale("Pearson's r", "RdBu_r", -1, 1, lambda tick: format_decimal(tick, 1))
_KEY = (
    "* p < 0.05, ** p < 0.01, *** p < 0.001, not adjusted for multiple tests. "
    "n/a: undefined, as when a score never changes. A dash: not evaluated."
)
_SCENES = {"naive": "all scenes", "within_scene": "scenes where the runs differ on either task"}
_UNDEFINED = Cell(text="n/a")
_POOLED = "Runs pooled, with each scene's mean removed"


def draw_rotation(table: DataFrame, benchmark: Benchmark, styles: RunStyles) -> Chart:
    table = table[table["n"] != 0]
    runs, tasks, heatmaps = styles.list_runs(table), name_tasks(table, benchmark), []
    for focus, pairs in table.groupby("source_focus_task"):
        others = {task: name for task, name in tasks.items() if task != focus} or tasks
        for kind, scenes in _SCENES.items():
            # A run that has both tasks, but no scene of this kind, has a row for all scenes only.
            found = dict.fromkeys(zip(pairs["model"], pairs["source_task"], strict=True), _UNDEFINED)
            for row in pairs[pairs["correlation_type"] == kind].to_dict("records"):
                found[row["model"], row["source_task"]] = _make_cell(row["pearson_r"], row["p_value"])
            cells = [[found.get((run.model, task), Cell()) for task in others] for run in runs]
            labels, heading = [run.label for run in runs], f"{tasks[str(focus)]}: {scenes}"
            heatmaps.append(Heatmap(cells, labels, [*others.values()], _SCALE, heading))
    return chart_heatmaps(
        heatmaps,
        f"The correlation, within each run, between being right on mental rotation and on another task. {_KEY}",
    )


def draw_bundles(table: DataFrame, _benchmark: Benchmark, styles: RunStyles) -> Chart:
    bundles, runs = list(table["bundle"].unique()), styles.list_runs(table[table["level"] == "per_model"])
    found = {}
    for row in table.to_dict("records"):
        mark = "†" if row["n_tasks"] < BUNDLE_SIZES[row["bundle"]] else ""
        cell = _make_cell(row["pearson_r_with_object_count"], row["p_value"])
        found[row["level"], row["model"], row["bundle"]] = Cell(cell.value, cell.text + mark)
    pooled = [found.get(("aggregate", "aggregate", bundle), Cell()) for bundle in bundles]
    cells = [[found.get(("per_model", run.model, bundle), Cell()) for bundle in bundles] for run in runs]

    sentences = [f"The correlation between the mean score on a bundle of tasks and Object Counting. {_KEY}"]
    if any("†" in cell.text for cell in found.values()):
        sentences.append("†: from only some of the bundle's tasks.")
    if (table["n_varying_scenes"] == 0).any():
        sentences.append("Where the runs differ in no scene, as a single run never does, all scenes are used.")
    heading = "Each run, on the scenes where the runs differ on the bundle" if runs[1:] else "The run, on all scenes"
    chart = chart_heatmaps([Heatmap(cells, [run.label for run in runs], bundles, _SCALE, heading)], " ".join(sentences))
    em, line = measure_em(**small_font()), measure_line_height(**small_font())
    labels = [wrap(bundle, 0.4 * measure_room(), **name_font()) for bundle in bundles]
    left = measure_axis("y", measure_width(labels, **name_font()))
    right = measure_width((cell.text for cell in pooled), **small_font()) + em
    bars = Row(
        [partial(plot_pooled_bundles, pooled, labels)],
        width=measure_room() - left - right,
        height=1.4 * measure_line_height(**name_font()) * stack_labels(labels)[-1],
        left=left,
        below=measure_axis("x", line, _SCALE.label) + em,
        heading=_POOLED,
    )
    return Chart([bars, *chart.rows], chart.caption, {_POOLED: bars.plots[0], **chart.panels})


def plot_pooled_bundles(cells: Sequence[Cell], bundles: Sequence[str], ax: Axes) -> Axes:
    """Draw a bar for each bundle, in the colour that its value has in the heatmap."""
    values = np.nan_to_num([cell.value for cell in cells])
    edges = stack_labels(bundles)
    ys = [(top + bottom) / 2 for top, bottom in pairwise(edges)]
    ax.barh(ys, values, 0.7, color=_SCALE.mappable.to_rgba(values), edgecolor=muted(), linewidth=0.6)
    for y, cell, value in zip(ys, cells, values, strict=True):
        ax.annotate(cell.text, (max(value, 0), y), (3, 0), textcoords="offset points", va="center", **small_font())
    ticks = sorted({max(-1.0, min(1.0, tick)) for tick in choose_ticks(values)})
    ax.set(xlim=(ticks[0], ticks[-1]), ylim=(edges[-1], 0), xlabel=_SCALE.label)
    ax.set_yticks(ys, bundles, color=ink())
    ax.set_xticks(ticks, [format_decimal(tick, 2) for tick in ticks])
    return ax


def _make_cell(r: float, p: float) -> Cell:
    if math.isnan(r):
        return _UNDEFINED
    n_stars = sum(p < level for level in (0.05, 0.01, 0.001))
    return Cell(r, format_decimal(r, 2, signed=True) + "*" * n_stars)
