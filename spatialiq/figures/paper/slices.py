"""The accuracy of all runs together, by kind of object and by number of objects."""

import math
from dataclasses import replace

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.escapes import one_line
from spatialiq.figures.curves import Curves, LinePanel, arrange_lines, make_factor_panel, name_line_panels
from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, chart_heatmaps
from spatialiq.figures.layout import Chart
from spatialiq.figures.legends import list_entries, with_legend
from spatialiq.figures.paper.names import name_object, name_tasks
from spatialiq.figures.run_styles import Run, RunStyles, pick_style
from spatialiq.figures.tables import select_estimates
from spatialiq.figures.text import format_percent, format_whole_percent

_SCALE = ColourScale("Accuracy", "Blues", 0, 1, format_whole_percent)


def draw_pooled(table: DataFrame, benchmark: Benchmark, _styles: RunStyles) -> Chart:
    by_object, by_size, by_both = (
        table[table["slice_type"] == kind] for kind in ("object", "difficulty", "object_difficulty")
    )
    objects = {kind: name_object(kind) for kind in by_object["slice_value"]}
    sizes = {size: size for size in by_size["slice_value"]}
    tasks, heatmaps = name_tasks(table, benchmark), []
    for heading, slices, labels in (
        ("By kind of object", by_object, objects),
        ("By number of objects", by_size, sizes),
    ):
        if labels:
            accuracy = slices.set_index(["slice_value", "source_task"])["accuracy"].to_dict()
            cells = [[_make_cell(accuracy[value, task]) for task in tasks] for value in labels]
            heatmaps.append(Heatmap(cells, [*labels.values()], [*tasks.values()], _SCALE, heading))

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
    chart = chart_heatmaps(
        heatmaps, "All text runs are pooled, humans and models alike. A dash or a gap: no such scene was scored."
    )
    rows, named = list(chart.rows), dict(chart.panels)
    for title, (slices, lines) in panels.items():
        if lines:
            panel = _make_panel(title, slices, lines, [*sizes])
            rows += [with_legend(row, list_entries(lines)) for row in arrange_lines([panel], [[]])]
            named |= name_line_panels([panel], lines)
    return Chart(rows, chart.caption, named)


def _make_cell(accuracy: float) -> Cell:
    return Cell() if math.isnan(accuracy) else Cell(accuracy, format_percent(accuracy))


def _style_lines(names: dict[str, str]) -> list[Run]:
    """These lines are dashed, since solid lines in the same colours are runs in the other figures."""
    return [Run(key, one_line(names[key]), replace(pick_style(index), cycle=1)) for index, key in enumerate(names)]


def _make_panel(title: str, slices: DataFrame, lines: list[Run], sizes: list[str]) -> LinePanel:
    by_line = {str(line): select_estimates(rows, "accuracy", by="slice_value") for line, rows in slices.groupby("line")}
    panel = make_factor_panel(Curves("Number of objects", sizes, by_line), "Accuracy", title=title)
    return replace(panel, plot=lambda _runs, ax: panel.plot(lines, ax))
