"""Object Counting accuracy as scenes get harder, a panel per factor."""

import math

from spatialiq.figures.cells import Rows, distinct, number, overall_accuracy, where
from spatialiq.figures.frame import Box
from spatialiq.figures.lines import draw_legend, draw_lines, label_axes
from spatialiq.figures.page import Page
from spatialiq.figures.panels import Mark
from spatialiq.figures.runs import Cast, Run, in_even_sets
from spatialiq.warehouse.seeds import seed

# More lines than this in a panel cannot be followed, so further runs get panels of their own.
_MOST_LINES = 10
_WIDTH, _HEIGHT = 2.75, 2.2


def curves(rows: Rows, cast: Cast) -> Page:
    runs = cast.runs(rows, overall_accuracy(rows))
    factors = [factor for factor in seed("factors") if where(rows, factor=factor["factor"])]
    ceiling = min(1.0, math.ceil(5 * max(number(row["ci_high_wilson"]) for row in rows)) / 5)
    page = Page(
        "Vertical lines are the paper's 95% Wilson intervals, which treat scenes as independent. "
        "Runs are set slightly apart within each bin. The fill ratio is objects / (columns × layers)."
    )
    sets = in_even_sets(runs, _MOST_LINES)
    # One set of runs takes two rows of panels; several take a row each.
    columns = 3 if len(sets) == 1 else len(factors) + 1
    for shown in sets:
        for index, factor in enumerate(factors):
            box = _box(page, index, columns)
            of_factor = where(rows, factor=factor["factor"])
            series = [(run.look, _marks(of_factor, run)) for run in shown]
            draw_lines(page, box, _bins(of_factor), series, ceiling)
            label_axes(page, box, factor["name"], None if index % columns else "Object Counting accuracy")
        left, top, _, _ = _box(page, len(factors), columns)
        draw_legend(page, left - 0.2, top, [(run.look, run.label) for run in shown])
        page.top = top + _HEIGHT + 0.55
    return page


def _box(page: Page, index: int, columns: int) -> Box:
    row, column = divmod(index, columns)
    return 0.65 + column * (_WIDTH + 0.6), page.top + 0.08 + row * (_HEIGHT + 0.7), _WIDTH, _HEIGHT


def _bins(rows: Rows) -> list[str]:
    positions = {each["bin"]: each["position"] for each in seed("bins") if each["factor"] == rows[0]["factor"]}
    return sorted(distinct(rows, "bin"), key=lambda name: positions[name] if positions else int(name))


def _marks(rows: Rows, run: Run) -> dict[str, Mark]:
    return {
        row["bin"]: Mark(number(row["accuracy"]), number(row["ci_low_wilson"]), number(row["ci_high_wilson"]))
        for row in where(rows, model=run.model)
    }
