"""Correlations between scores, as heatmaps."""

import math

import numpy as np

from spatialiq.figures import style
from spatialiq.figures.cells import STARS_KEY, Row, Rows, decimal, distinct, number, stars, tasks_in, where
from spatialiq.figures.frame import Frame
from spatialiq.figures.heatmap import Cell, Shading, draw_heatmap, draw_key
from spatialiq.figures.lines import label_axes
from spatialiq.figures.page import Page, width_of, wrap
from spatialiq.figures.panels import round_ticks
from spatialiq.figures.runs import Cast
from spatialiq.warehouse.seeds import seed

_SHADING = Shading("Pearson's r", style.DIVERGING, -1, 1, lambda tick: decimal(tick, 1))
_KEY = f"{STARS_KEY} n/a: undefined, as when a score never changes. A dash: not evaluated."
_BUNDLE_WIDTH = 1.25
_SCENES = {"naive": "all scenes", "within_scene": "scenes where the runs differ on either task"}


def rotation(rows: Rows, cast: Cast) -> Page:
    rows = [row for row in rows if row["n"] != "0"]
    runs, tasks = cast.runs(rows), tasks_in(rows)
    page = Page(f"The correlation, within each run, between being right on mental rotation and on another task. {_KEY}")
    left = width_of(run.label for run in runs) + 0.1
    for focus in sorted(distinct(rows, "source_focus_task")):
        others = {task: name for task, name in tasks.items() if task != focus} or tasks
        for kind, scenes in _SCENES.items():
            shown = where(rows, source_focus_task=focus, correlation_type=kind)
            found = {(row["model"], row["source_task"]): row for row in shown}
            # A run with both tasks but no such scene has a row for all scenes only.
            evaluated = {(row["model"], row["source_task"]) for row in where(rows, source_focus_task=focus)}
            cells = [
                [
                    _cell(found.get((run.model, task)), "pearson_r") if (run.model, task) in evaluated else Cell()
                    for task in others
                ]
                for run in runs
            ]
            page.heading(f"{tasks[focus]}: {scenes}")
            labels = [run.label for run in runs]
            draw_heatmap(page, labels, list(others.values()), cells, _SHADING, left=left, cell_width=0.88)
    draw_key(page, _SHADING, left)
    return page


def bundles(rows: Rows, cast: Cast) -> Page:
    names = distinct(rows, "bundle")
    runs = cast.runs(where(rows, level="per_model"))
    found = {(row["level"], row["model"], row["bundle"]): row for row in rows}

    sizes = {bundle["bundle"]: len(bundle["tasks"]) for bundle in seed("bundles")}

    def cell(row: Row | None) -> Cell:
        if row is None:
            return Cell()
        whole = _cell(row, "pearson_r_with_object_count")
        return Cell(whole.value, whole.text + ("†" if int(row["n_tasks"]) < sizes[row["bundle"]] else ""))

    def cells(level: str, model: str) -> list[Cell]:
        return [cell(found.get((level, model, name))) for name in names]

    page = Page(f"The correlation between the mean score on a bundle of tasks and Object Counting. {_KEY}")
    if any("†" in cell(row).text for row in rows):
        page.caption += " †: from only some of the bundle's tasks."
    if any(row["n_varying_scenes"] == "0" for row in rows):
        page.caption += " Where the runs differ in no scene, as a single run never does, all scenes are used."
    left = max(0.65, width_of(run.label for run in runs) + 0.1)
    page.heading("Runs pooled, with each scene's mean removed")
    _draw_pooled(page, cells("aggregate", "aggregate"), names, left)
    page.heading(
        "Each run, on the scenes where the runs differ on the bundle" if runs[1:] else "The run, on all scenes"
    )
    per_run = [cells("per_model", run.model) for run in runs]
    draw_heatmap(page, [run.label for run in runs], names, per_run, _SHADING, left=left, cell_width=_BUNDLE_WIDTH)
    draw_key(page, _SHADING, left)
    return page


def _draw_pooled(page: Page, cells: list[Cell], names: list[str], left: float) -> None:
    """A bar per bundle, standing over its column of the heatmap."""
    height = 1.7
    values = [0.0 if math.isnan(cell.value) else cell.value for cell in cells]
    ticks = sorted({max(-1.0, min(1.0, tick)) for tick in round_ticks(values)})
    box = (left, page.top + 0.2, _BUNDLE_WIDTH * len(cells), height)
    frame = Frame(page, box, (-0.5, len(cells) - 0.5), (ticks[0], ticks[-1]))
    bars = [[(x - 0.3, 0), (x - 0.3, value), (x + 0.3, value), (x + 0.3, 0)] for x, value in enumerate(values)]
    frame.shapes(bars, facecolors=_SHADING.mapping().to_rgba(np.array(values)), edgecolor=style.MUTED, linewidth=0.6)
    for x, (cell, value) in enumerate(zip(cells, values, strict=True)):
        frame.label_above(x, max(value, 0), cell.text)
    frame.x_axis({x: wrap(name, _BUNDLE_WIDTH - 0.16, style.SMALL) for x, name in enumerate(names)}, colour=style.INK)
    frame.y_axis({tick: decimal(tick, 2) for tick in ticks})
    label_axes(page, box, "", "Pearson's r")
    page.top += height + 0.8


def _cell(row: Row | None, column: str) -> Cell:
    r = number(row[column]) if row else math.nan
    if row is None or math.isnan(r):
        return Cell(text="n/a")
    return Cell(r, decimal(r, 2, signed=True) + stars(number(row["p_value"])))
