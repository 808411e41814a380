"""The effect of each camera factor, a panel per task."""

from spatialiq.figures.cells import Row, Rows, decimal, distinct, number, tasks_in, where
from spatialiq.figures.page import Page
from spatialiq.figures.panels import Mark, Panel, Scale, draw_panels, round_ticks
from spatialiq.figures.runs import Cast


def effects(rows: Rows, cast: Cast) -> Page:
    ticks = round_ticks(
        (number(row[column]) for row in rows for column in ("ci_low", "ci_high", "delta_high_minus_low")),
        symmetric=True,
    )
    scale = Scale(
        "Change in accuracy, in percentage points",
        ticks[0],
        ticks[-1],
        ticks,
        tick_text=lambda tick: f"{100 * tick:g}".replace("-", "−"),
        value_text=lambda value: decimal(100 * value, 1, signed=True),
    )
    page = Page(
        "Lines are 95% intervals that treat the two cameras as independent samples. A filled marker and a bold value "
        "mean p < 0.05 by Welch's test, not adjusted for multiple tests."
    )
    runs = cast.runs(rows)
    for factor in sorted(distinct(rows, "factor"), reverse=True):
        of_factor = where(rows, factor=factor)
        page.heading(_heading(factor, of_factor))
        panels = [
            Panel(name, scale, {row["model"]: _mark(row) for row in where(of_factor, source_task=task)}, task == "main")
            for task, name in tasks_in(of_factor).items()
        ]
        draw_panels(page, runs, panels, columns=6 if len(runs) <= 20 else 12, width=1.0, dots=True)
    return page


def _heading(factor: str, rows: Rows) -> str:
    if factor == "perspective":
        return "Perspective: strong (fov 3 or more) minus weak"
    levels = {f"{number(row['high_level']):g} minus {number(row['low_level']):g}" for row in rows}
    return f"Offset: {levels.pop() if len(levels) == 1 else 'the higher in each run minus the lower'}"


def _mark(row: Row) -> Mark:
    return Mark(
        number(row["delta_high_minus_low"]),
        number(row["ci_low"]),
        number(row["ci_high"]),
        number(row["p_value"]) < 0.05,
    )
