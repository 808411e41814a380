"""Object Counting accuracy by which of its two parts were right, a 2×2 square per run."""

from spatialiq.figures import style
from spatialiq.figures.cells import Row, Rows, number, percent, where
from spatialiq.figures.heatmap import Cell, Shading, draw_cells, draw_key
from spatialiq.figures.page import LINE, Page, wrap
from spatialiq.figures.runs import Cast, Run, in_even_sets

_SHADING = Shading("Object Counting accuracy", style.SEQUENTIAL, 0, 1, lambda tick: percent(tick, 0))
_CELL_WIDTH, _CELL_HEIGHT = 0.86, 0.52
_LEFT = 0.6
_OUTCOMES = {"1": "right", "0": "wrong"}


def squares(rows: Rows, cast: Cast) -> Page:
    runs = cast.runs(rows, {row["model"]: number(row["overall_main_accuracy"]) for row in rows})
    page = Page(
        "How often the total is right, by whether the visible and the hidden count were right in the same scene. "
        "n is the number of such scenes: where it is small, the rate says little. Nothing is adjusted for chance."
    )
    for shown in in_even_sets(runs, 5 if len(runs) <= 25 else 8):
        names = [wrap(run.label, 2 * _CELL_WIDTH + 0.1, weight="bold") for run in shown]
        top = page.top + LINE * max(name.count("\n") + 1 for name in names) + 0.3
        for row, outcome in enumerate(_OUTCOMES.values()):
            y = top + _CELL_HEIGHT * (row + 0.5)
            page.text(_LEFT - 0.08, y, f"Visible\n{outcome}", ha="right", size=style.SMALL)
        for column, (run, name) in enumerate(zip(shown, names, strict=True)):
            _draw_square(page, _LEFT + column * (2 * _CELL_WIDTH + 0.25), top, run, name, where(rows, model=run.model))
        page.top = top + 2 * _CELL_HEIGHT + 0.55
    draw_key(page, _SHADING, _LEFT)
    return page


def _draw_square(page: Page, left: float, top: float, run: Run, name: str, rows: Rows) -> None:
    found = {(row["visible_correct"], row["hidden_correct"]): row for row in rows}
    cells = [[_cell(found[visible, hidden]) for hidden in _OUTCOMES] for visible in _OUTCOMES]
    draw_cells(page, left, top, cells, _SHADING, (_CELL_WIDTH, _CELL_HEIGHT))
    overall = rows[0]["overall_main_accuracy"]
    centre = left + _CELL_WIDTH
    page.text(centre, top - 0.29, name, ha="center", va="bottom", weight="bold")
    page.text(
        centre, top - 0.12, f"{percent(number(overall))} overall" if overall else "no scenes", ha="center", va="bottom"
    )
    look = run.look
    page.rectangle(left, top - 0.08, 2 * _CELL_WIDTH, 0.06, facecolor=look.colour, edgecolor="white", hatch=look.hatch)
    for column, outcome in enumerate(_OUTCOMES.values()):
        x = left + _CELL_WIDTH * (column + 0.5)
        page.text(x, top + 2 * _CELL_HEIGHT + 0.04, f"Hidden\n{outcome}", ha="center", va="top", size=style.SMALL)


def _cell(row: Row) -> Cell:
    if not row["main_accuracy"]:
        return Cell(text="no scenes")
    accuracy = number(row["main_accuracy"])
    return Cell(accuracy, f"{percent(accuracy)}\nn = {int(row['n']):,}")
