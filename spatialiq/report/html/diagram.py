"""The geometry of a card's hierarchy, top to bottom so that it fits a phone. Lengths are in pixels."""

from dataclasses import dataclass

from spatialiq.figures.hierarchy_layout import PLACES, single_edges, tasks_to_draw
from spatialiq.queries.answer import Answer
from spatialiq.queries.diagnose import conditionals, section
from spatialiq.table import Record

BOX_WIDTH, BOX_HEIGHT = 122, 52
_LANE, _LEVEL = 128, 80
WIDTH, HEIGHT = 2 * _LANE + BOX_WIDTH, 4 * _LEVEL + BOX_HEIGHT


@dataclass(frozen=True)
class Box:
    x: int
    y: int
    task: str
    accuracy: Record | None


@dataclass(frozen=True)
class Arrow:
    x: int
    top: int
    bottom: int
    forward: float | None
    backward: float | None


def boxes(diagnosis: Answer) -> list[Box]:
    accuracy = {row["task"]: row for row in section(diagnosis.rows, "accuracy")}
    return [Box(*_corner(task), task, accuracy.get(task)) for task in tasks_to_draw(set(accuracy))]


def arrows(diagnosis: Answer) -> list[Arrow]:
    """Each runs straight down, through the middle of where its two boxes overlap."""
    rates, found = conditionals(diagnosis.rows), []
    for edge in single_edges():
        (x0, y0), (x1, y1) = map(_corner, edge)
        found.append(Arrow((x0 + x1 + BOX_WIDTH) // 2, y0 + BOX_HEIGHT, y1, *rates.get(edge, (None, None))))
    return found


def _corner(task: str) -> tuple[int, int]:
    level, lane = PLACES[task]
    return round(lane * _LANE), round(level * _LEVEL)
