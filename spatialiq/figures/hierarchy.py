"""One run's accuracy on each task of the hierarchy, the rates along its edges, and its wrong totals."""

from itertools import groupby
from typing import Any

from matplotlib.patches import FancyArrowPatch

from spatialiq.errors import SpatialIQError
from spatialiq.figures import style
from spatialiq.figures.hierarchy_layout import PLACES, single_edges, tasks_to_draw
from spatialiq.figures.page import LINE, Page, width_of, wrap
from spatialiq.phrases import count, percent
from spatialiq.queries.answer import Answer
from spatialiq.queries.diagnose import (
    FIRST_FAILURES,
    WRONG_COMPONENTS,
    conditionals,
    section,
    shortfall,
    wrong_totals,
)
from spatialiq.table import Record

_WIDTH, _HEIGHT = 1.7, 0.98
_COLUMN, _ROW = 2.54, 1.24
_PAD = 0.1
_BAR = style.PALETTE[0]
_CASE_COLOURS = {
    "visible_only": style.PALETTE[0],
    "hidden_only": style.PALETTE[4],
    "both": style.PALETTE[3],
    "neither": style.PALETTE[2],
    "unscored": style.RULE,
}


def draw(answer: Answer) -> Page:
    if answer.benchmark.headline_task not in PLACES:
        raise SpatialIQError(f"{answer.benchmark.title} has no hierarchy to draw. `spatialiq report` draws its scores.")
    accuracy = {row["task"]: row for row in section(answer.rows, "accuracy")}
    has_baseline, has_human = (any(row[key] is not None for row in accuracy.values()) for key in ("baseline", "human"))
    page = Page(
        "A box gives a task's accuracy and 95% interval. "
        + "A line on its bar marks the trivial baseline, and a red number is not clearly above it. " * has_baseline
        + "A dot marks the human. " * has_human
        + "An arrow leads from a prerequisite to its dependent task: → is how often the dependent is right when the "
        "prerequisite is, and ← the reverse."
    )
    rates = conditionals(answer.rows)
    for task in tasks_to_draw(set(accuracy)):
        _draw_task(page, task, answer.benchmark.name_of(task), accuracy.get(task))
    for edge in single_edges():
        both = zip("→←", rates.get(edge, (None, None)), strict=True)
        _draw_edge(page, *edge, [f"{arrow} {percent(rate)}" for arrow, rate in both if rate is not None])
    right = _corner("main")[0] + _WIDTH
    page.reach(right)
    page.top = 2 * _ROW + _HEIGHT
    if wrong := wrong_totals(answer.rows):
        _draw_wrong_totals(page, wrong, right)
    for sentence in _details(answer):
        wrapped = wrap(sentence, right)
        page.text(0, page.top + 0.1, wrapped, va="top", linespacing=1.3)
        page.top += 0.06 + LINE * (wrapped.count("\n") + 1)
    return page


def _corner(task: str) -> tuple[float, float]:
    column, row = PLACES[task]
    return column * _COLUMN, row * _ROW


def _draw_task(page: Page, task: str, name: str, row: Record | None) -> None:
    left, top = _corner(task)
    page.rectangle(left, top, _WIDTH, _HEIGHT, facecolor="#e7eaff" if task == "main" else style.TINT)
    left, width = left + _PAD, _WIDTH - 2 * _PAD
    page.text(left, top + 0.16, name, weight="bold", size=style.SMALL)
    if row is None:
        page.text(left, top + 0.45, "not evaluated", is_italic=True, color=style.MUTED)
        return
    is_poor = bool(shortfall(row))
    page.text(left, top + 0.4, percent(row["value"]), size=style.TITLE, color=style.NOTICE if is_poor else style.INK)
    small: dict[str, Any] = {"size": style.SMALL, "color": style.MUTED}
    if row["ci_low"] is not None:
        bounds = f"{100 * row['ci_low']:.1f}–{100 * row['ci_high']:.1f}"
        page.text(left + width, top + 0.42, bounds, ha="right", **small)
    bar = top + 0.58
    page.rectangle(left, bar, width, 0.1, facecolor=style.RULE)
    page.rectangle(left, bar, width * row["value"], 0.1, facecolor=_BAR)
    if row["baseline"] is not None:
        page.rectangle(left + width * row["baseline"] - 0.008, bar - 0.035, 0.016, 0.17, facecolor=style.INK)
        page.text(left, top + 0.83, f"trivial {100 * row['baseline']:.1f}", **small)
    if row["human"] is not None:
        page.text(left + width * row["human"], bar + 0.05, "●", ha="center", size=style.SMALL, color=style.HUMAN)
        page.text(left + width, top + 0.83, f"human {100 * row['human']:.1f}", ha="right", **small)


def _draw_edge(page: Page, prerequisite: str, dependent: str, labels: list[str]) -> None:
    (x0, y0), (x1, y1) = _corner(prerequisite), _corner(dependent)
    # Edges that fan in or out meet a box off its middle, so that their labels stay apart.
    lean = 0.0 if y0 == y1 else 0.24 if y1 > y0 else -0.24
    start, end = (x0 + _WIDTH, y0 + _HEIGHT / 2 + lean), (x1, y1 + _HEIGHT / 2 - lean)
    page.figure.add_artist(
        FancyArrowPatch(
            start, end, transform=page.inches, arrowstyle="-|>", mutation_scale=10, color=style.MUTED, linewidth=0.9
        )
    )
    middle, rise = (start[1] + end[1]) / 2, 0.11 + 0.36 * abs(end[1] - start[1])
    for label in labels:
        page.text(
            (start[0] + end[0]) / 2, middle + (-rise if "→" in label else rise), label, ha="center", size=style.SMALL
        )


def _draw_wrong_totals(page: Page, wrong: list[Record], width: float) -> None:
    page.top += 0.3
    page.heading(f"{count(wrong[0]['n'], 'wrong total')}, by which component is wrong")
    x = key = 0.0
    for row in wrong:
        colour = _CASE_COLOURS[row["subject"]]
        page.rectangle(x, page.top, width * row["value"], 0.24, facecolor=colour)
        label = f"{WRONG_COMPONENTS[row['subject']]}: {row['count']:,} ({percent(row['value'])})"
        page.rectangle(key, page.top + 0.37, 0.12, 0.12, facecolor=colour)
        page.text(key + 0.18, page.top + 0.435, label)
        x += width * row["value"]
        key += width_of([label]) + 0.5
    page.top += 0.52


def _details(answer: Answer) -> list[str]:
    name_of, sentences = answer.benchmark.name_of, []
    for task, group in groupby(section(answer.rows, "first_failures"), lambda row: row["task"]):
        rows = list(group)
        parts = [f"{FIRST_FAILURES.get(row['subject']) or name_of(row['subject'])} {row['count']:,}" for row in rows]
        sentences.append(f"{name_of(task)} is wrong in {rows[0]['n']:,}. First wrong prerequisite: {', '.join(parts)}.")
    for row in section(answer.rows, "totals"):
        if (row["measure"], row["subject"]) == ("right_total", "both") and row["n"]:
            sentences.append(f"Right totals with both components wrong: {row['count']:,} of {row['n']:,}.")
    errors = {row["measure"]: row["value"] for row in section(answer.rows, "counting_errors") if row["task"] == "main"}
    if errors:
        sentences.append(
            f"Totals are off by {errors['mean_absolute_error']:.3f} objects on average, "
            f"with a bias of {errors['bias']:+z.3f}."
        )
    return sentences
