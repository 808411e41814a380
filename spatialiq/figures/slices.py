"""Pooled accuracy by kind of object and by number of objects."""

from spatialiq.figures import style
from spatialiq.figures.cells import Rows, distinct, number, object_name, percent, tasks_in, where
from spatialiq.figures.heatmap import Cell, Shading, draw_heatmap, draw_key
from spatialiq.figures.lines import draw_legend, draw_lines, label_axes, legend_height
from spatialiq.figures.page import Page, width_of
from spatialiq.figures.panels import Mark
from spatialiq.figures.runs import Cast, nth_look

_SHADING = Shading("Accuracy", style.SEQUENTIAL, 0, 1, lambda tick: percent(tick, 0))
_WIDTH, _HEIGHT = 3.2, 2.0


def pooled(rows: Rows, _cast: Cast) -> Page:
    by_object, by_size = where(rows, slice_type="object"), where(rows, slice_type="difficulty")
    objects = {kind: object_name(kind) for kind in distinct(by_object, "slice_value")}
    sizes = distinct(by_size, "slice_value")
    tasks = tasks_in(rows)
    accuracy = {(row["slice_type"], row["slice_value"], row["source_task"]): number(row["accuracy"]) for row in rows}
    page = Page("All text runs are pooled, humans and models alike. A dash or a gap: no such scene was scored.")
    left = max(0.65, width_of([*objects.values(), *sizes]) + 0.1)
    for heading, kind, labels in (
        ("By kind of object", "object", objects),
        ("By number of objects", "difficulty", {size: size for size in sizes}),
    ):
        if labels:
            page.heading(heading)
            cells = [[_cell(accuracy[kind, value, task]) for task in tasks] for value in labels]
            draw_heatmap(page, list(labels.values()), list(tasks.values()), cells, _SHADING, left=left, cell_width=1.2)
    draw_key(page, _SHADING, left)
    page.top += 0.2
    of_objects = {
        name: [accuracy["object_difficulty", f"{kind}|{size}", "main"] for size in sizes]
        for kind, name in objects.items()
    }
    of_tasks = {
        tasks[task]: [accuracy["difficulty", size, task] for size in sizes] for task in ("main", "task5", "task8")
    }
    charts = [("Object Counting, by kind of object", of_objects), ("The total and its two parts", of_tasks)]
    for column, (heading, series) in enumerate(chart for chart in charts if chart[1]):
        _draw_curves(page, left + column * (_WIDTH + 0.8), heading, sizes, series)
    page.top += 0.3 + _HEIGHT + 0.5 + legend_height(max(len(of_objects), len(of_tasks)))
    return page


def _cell(accuracy: float) -> Cell:
    return Cell(accuracy, percent(accuracy)) if accuracy >= 0 else Cell()


def _draw_curves(page: Page, left: float, heading: str, sizes: list[str], series: dict[str, list[float]]) -> None:
    page.text(left, page.top, heading, va="top", size=style.HEADING, weight="bold")
    box = (left, page.top + 0.3, _WIDTH, _HEIGHT)
    # Dashed, since solid lines in these colours are runs in the other figures.
    looks = [nth_look(len(style.PALETTE) + index) for index in range(len(series))]
    marks = [dict(zip(sizes, map(Mark, values), strict=True)) for values in series.values()]
    draw_lines(page, box, sizes, list(zip(looks, marks, strict=True)), ceiling=1.0)
    label_axes(page, box, "Number of objects", "Accuracy")
    draw_legend(page, left, box[1] + _HEIGHT + 0.5, list(zip(looks, series, strict=True)))
