"""Accuracy by training step, a line per family."""

import math
from itertools import groupby

from matplotlib.ticker import MaxNLocator, PercentFormatter, StrMethodFormatter

from spatialiq.answers.answer import Answer, is_significant
from spatialiq.answers.trend import series_of
from spatialiq.figures import lines, style
from spatialiq.figures.page import Page
from spatialiq.figures.runs import nth_look
from spatialiq.phrases import points

_BOX = (0.7, 0.1, 6.0, 3.3)


def draw(answer: Answer) -> Page:
    series = {name: list(steps) for name, steps in groupby(answer.rows, series_of)}
    page = Page(
        "Bars are 95% intervals. "
        + "A number marks a significant change from the step before, in points. " * (len(series) == 1)
        + "A dotted line is the baseline." * any(row["baseline"] is not None for row in answer.rows)
    )
    left, top, width, height = _BOX
    axes = page.axes(*_BOX)
    looks = {name: nth_look(index) for index, name in enumerate(series)}
    for name, steps in series.items():
        xs, ys, lows, highs, baselines = (
            [math.nan if row[column] is None else row[column] for row in steps]
            for column in ("step", "accuracy", "ci_low", "ci_high", "baseline")
        )
        look = looks[name]
        axes.vlines(xs, lows, highs, color=look.colour, linewidth=1.1, clip_on=False)
        axes.plot(xs, ys, **look.line, clip_on=False)
        axes.plot(xs, baselines, color=look.colour, linestyle=":", linewidth=0.9, marker="_" if len(xs) == 1 else "")
        for row in steps:
            words = [points(row["difference"])] if is_significant(row) and len(series) == 1 else []
            if label := "\n".join([*words, *["partial"] * row["is_partial"]]):
                position = row["step"], row["ci_high"] or row["accuracy"]
                axes.annotate(label, position, (0, 3), textcoords="offset points", ha="center", size=style.SMALL)
    axes.set_ylim(0, min(1.0, 1.1 * axes.get_ylim()[1]))
    axes.xaxis.set_major_locator(MaxNLocator(8, integer=True, min_n_ticks=1, steps=[1, 2, 2.5, 5, 10]))
    axes.xaxis.set_major_formatter(StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.grid(axis="y")
    lines.label_axes(page, _BOX, "Training step", "Accuracy")
    lines.draw_legend(page, left + width + 0.25, top, [(look, name) for name, look in looks.items()])
    page.top = top + max(height + 0.45, lines.legend_height(len(series)))
    return page
