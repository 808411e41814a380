"""The accuracy of all runs together, by kind of object and by number of objects."""

import math
from functools import partial

from matplotlib.axes import Axes
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.escapes import one_line
from spatialiq.figures.curves import Curves, add_legend, measure_legend, plot_curves
from spatialiq.figures.heatmaps import Cell, ColourScale, arrange_colorbar, arrange_heatmap
from spatialiq.figures.layout import CaptionedFigure, Row, stack_rows
from spatialiq.figures.paper.names import name_object, name_tasks
from spatialiq.figures.run_styles import PALETTE, Run, RunStyles, pick_style
from spatialiq.figures.tables import select_estimates
from spatialiq.figures.text import format_percent, format_whole_percent
from spatialiq.figures.theme import heading_font

_SCALE = ColourScale("Accuracy", "Blues", 0, 1, format_whole_percent)
_WIDTH, _HEIGHT = 3.2, 2.0  # These are inches.


def draw_pooled(table: DataFrame, benchmark: Benchmark, _styles: RunStyles) -> CaptionedFigure:
    by_object, by_size, by_both = (
        table[table["slice_type"] == kind] for kind in ("object", "difficulty", "object_difficulty")
    )
    objects = {kind: name_object(kind) for kind in by_object["slice_value"]}
    sizes = {size: size for size in by_size["slice_value"]}
    tasks, rows = name_tasks(table, benchmark), []
    for heading, slices, labels in (
        ("By kind of object", by_object, objects),
        ("By number of objects", by_size, sizes),
    ):
        if labels:
            accuracy = slices.set_index(["slice_value", "source_task"])["accuracy"].to_dict()
            cells = [[_make_cell(accuracy[value, task]) for task in tasks] for value in labels]
            rows.append(
                arrange_heatmap(cells, [*labels.values()], [*tasks.values()], _SCALE, cell_width=1.2, heading=heading)
            )
    rows.append(arrange_colorbar(_SCALE, below=0.3))

    totals = by_both[by_both["source_task"] == "main"]
    parts = totals["slice_value"].str.rpartition("|").reindex(columns=[0, 2])
    totals = totals.assign(line=parts[0], slice_value=parts[2])
    panels = {
        "Object Counting, by kind of object": (totals, _style_lines(objects)),
        "The total and its two parts": (
            by_size.assign(line=by_size["source_task"]),
            _style_lines({task: tasks[task] for task in ("main", "task5", "task8")}),
        ),
    }
    plots = [partial(_plot_by_size, title, *panel, [*sizes]) for title, panel in panels.items() if panel[1]]
    widths, heights = zip(*(measure_legend(lines) for _, lines in panels.values()), strict=True)
    gap = max(0.8, widths[0] - _WIDTH + 0.2)
    rows.append(Row(plots, _WIDTH, _HEIGHT, gap=gap, left=0.65, above=0.3, below=0.55 + max(heights)))
    return stack_rows(
        rows, "All text runs are pooled, humans and models alike. A dash or a gap: no such scene was scored."
    )


def _make_cell(accuracy: float) -> Cell:
    return Cell() if math.isnan(accuracy) else Cell(accuracy, format_percent(accuracy))


def _style_lines(names: dict[str, str]) -> list[Run]:
    """These lines are dashed, since solid lines in the same colours are runs in the other figures."""
    return [Run(key, one_line(names[key]), pick_style(index)) for index, key in enumerate(names, len(PALETTE))]


def _plot_by_size(title: str, slices: DataFrame, lines: list[Run], sizes: list[str], ax: Axes) -> None:
    by_line = {str(line): select_estimates(rows, "accuracy", by="slice_value") for line, rows in slices.groupby("line")}
    plot_curves(Curves("Number of objects", sizes, by_line), lines, ax)
    ax.set_title(title, pad=10, **heading_font())
    ax.set_ylabel("Accuracy")
    add_legend(lines, ax, (0, -0.55 / _HEIGHT))
