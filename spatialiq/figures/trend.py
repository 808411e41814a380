"""Accuracy by training step, a line per family."""

import math
from itertools import groupby

from matplotlib.ticker import MaxNLocator

from spatialiq.figures import lines, style
from spatialiq.figures.frame import Frame
from spatialiq.figures.page import Page
from spatialiq.figures.runs import nth_look
from spatialiq.phrases import points
from spatialiq.queries.answer import Answer, is_significant
from spatialiq.queries.trend import series_of
from spatialiq.table import Record

_BOX = (0.7, 0.1, 6.0, 3.3)


def draw(answer: Answer) -> Page:
    series = {name: list(steps) for name, steps in groupby(answer.rows, series_of)}
    page = Page(
        "Bars are 95% intervals. "
        + "A number marks a significant change from the step before, in points. " * (len(series) == 1)
        + "A dotted line is the baseline." * any(row["baseline"] is not None for row in answer.rows)
    )
    left, top, width, height = _BOX
    frame = _frame(page, answer.rows)
    looks = {name: nth_look(index) for index, name in enumerate(series)}
    for name, steps in series.items():
        xs, ys, lows, highs, baselines = (
            [math.nan if row[column] is None else row[column] for row in steps]
            for column in ("step", "accuracy", "ci_low", "ci_high", "baseline")
        )
        look = looks[name]
        frame.uprights(xs, lows, highs, color=look.colour, linewidth=1.1, clip_on=False)
        frame.line(xs, ys, **look.line, clip_on=False)
        frame.line(xs, baselines, color=look.colour, linestyle=":", linewidth=0.9, marker="_" if len(xs) == 1 else "")
        for row in steps:
            words = [points(row["difference"])] if is_significant(row) and len(series) == 1 else []
            if label := "\n".join([*words, *["partial"] * row["is_partial"]]):
                frame.label_above(row["step"], row["ci_high"] or row["accuracy"], label, size=style.SMALL)
    lines.label_axes(page, _BOX, "Training step", "Accuracy")
    lines.draw_legend(page, left + width + 0.25, top, [(look, name) for name, look in looks.items()])
    page.top = top + max(height + 0.45, lines.legend_height(len(series)))
    return page


def _frame(page: Page, rows: list[Record]) -> Frame:
    first, last = min(row["step"] for row in rows), max(row["step"] for row in rows)
    margin = 0.05 * (last - first) or 0.5
    highest = max(row[column] or 0 for row in rows for column in ("accuracy", "ci_high", "baseline"))
    ceiling = min(1.0, 1.15 * highest) or 1.0
    frame = Frame(page, _BOX, (first - margin, last + margin), (0, ceiling))
    frame.x_axis({step: f"{step:,.0f}" for step in _ticks(first - margin, last + margin, integer=True)})
    frame.y_axis({rate: f"{100 * rate:g}%" for rate in _ticks(0, ceiling, integer=False)}, grid=True)
    return frame


def _ticks(low: float, high: float, *, integer: bool) -> list[float]:
    locator = MaxNLocator(8, integer=integer, min_n_ticks=1, steps=[1, 2, 2.5, 5, 10])
    return [float(tick) for tick in locator.tick_values(low, high) if max(0, low) <= tick <= high]
