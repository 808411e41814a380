"""A further benchmark's scores with their intervals, a panel per task."""

import math

from spatialiq.figures.accuracy import rate_scale
from spatialiq.figures.cells import Rows, distinct, number, where
from spatialiq.figures.page import Page
from spatialiq.figures.panels import Mark, Panel, draw_panels
from spatialiq.figures.runs import Cast

_MOST_PANELS = 24


def by_task(rows: Rows, _cast: Cast) -> Page:
    """The first task is the headline, and orders the runs. A model may have several, so each gets its own look."""
    rows = [row | {"model": row["run"], "display_name": row["run"]} for row in where(rows, is_drawn="True") or rows]
    tasks = distinct(rows, "task")
    scale = rate_scale("Score")
    panels = [
        Panel(of_task[0]["task_name"], scale, {row["model"]: _mark(row) for row in of_task}, task == tasks[0])
        for task in tasks[:_MOST_PANELS]
        if (of_task := where(rows, task=task))
    ]
    left_out = f" Only the first {_MOST_PANELS} of {len(tasks)} tasks are drawn." * (len(tasks) > _MOST_PANELS)
    page = Page(f"Whiskers are clustered 95% intervals, cut off at 0 and 100%.{left_out}")
    cast = Cast.of([set(distinct(rows, "model"))], humans={row["model"] for row in where(rows, role="human")})
    runs = cast.runs(rows, {model: mark.value for model, mark in panels[0].marks.items()})
    draw_panels(page, runs, panels, columns=4, width=1.5)
    return page


def _mark(row: dict[str, str]) -> Mark:
    low, high = (min(1, max(0, number(row[end]))) if row[end] else math.nan for end in ("ci_low", "ci_high"))
    return Mark(number(row["accuracy"]), low, high)
