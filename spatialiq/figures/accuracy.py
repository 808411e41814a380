"""Accuracy with its interval, a panel per task or per kind of object."""

import math

from spatialiq.figures.cells import (
    Rows,
    distinct,
    number,
    object_name,
    overall_accuracy,
    percent,
    tasks_in,
    where,
)
from spatialiq.figures.page import Page
from spatialiq.figures.panels import Mark, Panel, Scale, draw_panels
from spatialiq.figures.runs import Cast

INTERVALS = "Whiskers are the paper's 95% Wilson intervals, which treat scenes as independent."


def by_task(rows: Rows, cast: Cast) -> Page:
    is_adjusted = any(row["chance_level"] for row in rows)
    lowest = min(number(row["chance_adjusted_ci_low"]) for row in rows)
    scale = rate_scale("Chance-adjusted accuracy" if is_adjusted else "Accuracy", lowest)
    columns = ("chance_adjusted_accuracy", "chance_adjusted_ci_low", "chance_adjusted_ci_high")
    panels = [
        Panel(name, scale, _marks(where(rows, source_task=task), columns), is_headline=task == "main")
        for task, name in tasks_in(rows).items()
    ]
    headline = {model: mark.value for model, mark in _marks(where(rows, source_task="main"), columns).items()}
    adjustment = " Adjusted for chance: 0% is guessing, and below it is worse than guessing." if is_adjusted else ""
    page = Page(
        f"Object Counting is the target, the tasks before it are its prerequisites, and mental rotation is a "
        f"separate probe.{adjustment} {INTERVALS}"
    )
    runs = cast.runs(rows, headline)
    draw_panels(page, runs, panels, columns=4 if len(runs) <= 20 else 6, width=1.5)
    return page


def by_object(rows: Rows, cast: Cast) -> Page:
    scale = rate_scale("Object Counting accuracy")
    columns = ("accuracy", "ci_low_wilson", "ci_high_wilson")
    panels = [
        Panel(object_name(kind), scale, _marks(where(rows, object_type=kind), columns))
        for kind in sorted(distinct(rows, "object_type"))
    ]
    page = Page(INTERVALS)
    draw_panels(page, cast.runs(rows, overall_accuracy(rows)), panels, columns=4, width=1.5)
    return page


def rate_scale(label: str, lowest: float = 0.0) -> Scale:
    """Up to 100%, from 0 or from as far below it as the values go."""
    low = min(0.0, math.floor(lowest * 10) / 10)
    ticks = [0.0, 0.5, 1.0] if low > -0.5 else [-0.5, 0.0, 0.5, 1.0] if low > -0.7 else [low, 0.0, 1.0]
    return Scale(label, low, 1.0, ticks, lambda tick: percent(tick, 0), percent)


def _marks(rows: Rows, columns: tuple[str, str, str]) -> dict[str, Mark]:
    value, low, high = columns
    return {row["model"]: Mark(number(row[value]), number(row[low]), number(row[high])) for row in rows}
