"""Correlations between scores, as heatmaps."""

import math
from collections.abc import Sequence
from functools import partial

import numpy as np
from matplotlib import rcParams
from matplotlib.axes import Axes
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.bars import choose_ticks
from spatialiq.figures.heatmaps import Cell, ColourScale, arrange_colorbar, arrange_heatmap
from spatialiq.figures.layout import CaptionedFigure, Row, stack_rows
from spatialiq.figures.paper.names import name_tasks
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.text import format_decimal, wrap
from spatialiq.figures.theme import MUTED, small_font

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
_BUNDLE_WIDTH = 1.25  # This is in inches.


def draw_rotation(table: DataFrame, benchmark: Benchmark, styles: RunStyles) -> CaptionedFigure:
    table = table[table["n"] != 0]
    runs, tasks, rows = styles.list_runs(table), name_tasks(table, benchmark), []
    for focus, pairs in table.groupby("source_focus_task"):
        others = {task: name for task, name in tasks.items() if task != focus} or tasks
        for kind, scenes in _SCENES.items():
            # A run that has both tasks, but no scene of this kind, has a row for all scenes only.
            found = dict.fromkeys(zip(pairs["model"], pairs["source_task"], strict=True), _UNDEFINED)
            for row in pairs[pairs["correlation_type"] == kind].to_dict("records"):
                found[row["model"], row["source_task"]] = _make_cell(row["pearson_r"], row["p_value"])
            cells = [[found.get((run.model, task), Cell()) for task in others] for run in runs]
            labels, heading = [run.label for run in runs], f"{tasks[str(focus)]}: {scenes}"
            rows.append(arrange_heatmap(cells, labels, [*others.values()], _SCALE, cell_width=0.88, heading=heading))
    return stack_rows(
        [*rows, arrange_colorbar(_SCALE)],
        f"The correlation, within each run, between being right on mental rotation and on another task. {_KEY}",
    )


def draw_bundles(table: DataFrame, _benchmark: Benchmark, styles: RunStyles) -> CaptionedFigure:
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
    bars = Row(
        [partial(plot_pooled_bundles, pooled, bundles)],
        width=_BUNDLE_WIDTH * len(bundles),
        height=1.7,
        left=0.7,
        above=0.2,
        below=0.6,
        heading="Runs pooled, with each scene's mean removed",
    )
    heading = "Each run, on the scenes where the runs differ on the bundle" if runs[1:] else "The run, on all scenes"
    labels = [run.label for run in runs]
    heatmap = arrange_heatmap(cells, labels, bundles, _SCALE, cell_width=_BUNDLE_WIDTH, heading=heading)
    return stack_rows([bars, heatmap, arrange_colorbar(_SCALE)], " ".join(sentences))


def plot_pooled_bundles(cells: Sequence[Cell], bundles: Sequence[str], ax: Axes) -> Axes:
    """Draw a bar for each bundle, in the colour that its value has in the heatmap."""
    values = np.nan_to_num([cell.value for cell in cells])
    ax.bar(range(len(cells)), values, 0.6, color=_SCALE.mappable.to_rgba(values), edgecolor=MUTED, linewidth=0.6)
    for x, (cell, value) in enumerate(zip(cells, values, strict=True)):
        ax.annotate(cell.text, (x, max(value, 0)), (0, 3), textcoords="offset points", ha="center", va="bottom")
    ticks = sorted({max(-1.0, min(1.0, tick)) for tick in choose_ticks(values)})
    ax.set(xlim=(-0.5, len(cells) - 0.5), ylim=(ticks[0], ticks[-1]), ylabel="Pearson's r")
    labels = [wrap(bundle, _BUNDLE_WIDTH - 0.12, **small_font()) for bundle in bundles]
    ax.set_xticks(range(len(cells)), labels, color=rcParams["text.color"])
    ax.set_yticks(ticks, [format_decimal(tick, 2) for tick in ticks])
    return ax


def _make_cell(r: float, p: float) -> Cell:
    if math.isnan(r):
        return _UNDEFINED
    n_stars = sum(p < level for level in (0.05, 0.01, 0.001))
    return Cell(r, format_decimal(r, 2, signed=True) + "*" * n_stars)
