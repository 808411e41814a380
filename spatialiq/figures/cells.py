"""Reading and wording the cells of a table. Cells stay text until used, so a model may be called `007` or `nan`."""

import math
from collections.abc import Iterable

from spatialiq.warehouse.seeds import seed

Row = dict[str, str]
Rows = list[Row]

STARS_KEY = "* p < 0.05, ** p < 0.01, *** p < 0.001, not adjusted for multiple tests."


def number(cell: str) -> float:
    return float(cell) if cell else math.nan


def distinct(rows: Iterable[Row], column: str) -> list[str]:
    return list(dict.fromkeys(row[column] for row in rows))


def where(rows: Iterable[Row], **wanted: str) -> Rows:
    return [row for row in rows if all(row[column] == value for column, value in wanted.items())]


def tasks_in(rows: Rows) -> dict[str, str]:
    """The names of the rows' tasks, in the paper's order."""
    names = {row["source_task"]: row["task_name"] for row in rows}
    positions = {task["task"]: task["position"] for task in seed("tasks")}
    return {task: names[task] for task in sorted(names, key=positions.__getitem__)}


def overall_accuracy(rows: Rows) -> dict[str, float]:
    """Each model's accuracy over its rows, to order them by. It is never shown."""
    totals: dict[str, tuple[int, int]] = {}
    for row in rows:
        correct, n = totals.get(row["model"], (0, 0))
        totals[row["model"]] = correct + int(row["n_correct"]), n + int(row["n"])
    return {model: correct / n for model, (correct, n) in totals.items()}


def decimal(value: float, places: int, *, signed: bool = False) -> str:
    return f"{value:{'+' if signed else ''}z,.{places}f}".replace("-", "−")


def percent(value: float, places: int = 1) -> str:
    """A rate that is merely near 0 or 100% is never rounded to it."""
    step = 10.0**-places
    if 0 < 100 * value < step / 2:
        return f"<{decimal(step, places)}%"
    if 100 - step / 2 <= 100 * value < 100:
        return f">{decimal(100 - step, places)}%"
    return f"{decimal(100 * value, places)}%"


def stars(p: float) -> str:
    return "*" * sum(p < level for level in (0.05, 0.01, 0.001))


def object_name(object_type: str) -> str:
    return object_type[:1].upper() + object_type[1:].replace("_", " ")
