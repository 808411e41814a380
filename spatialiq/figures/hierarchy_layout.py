"""Where each task stands in a drawing of the hierarchy."""

from functools import cache

from spatialiq.warehouse.seeds import seed

# How far along the way to the total, and in which of three lanes. Tasks outside the hierarchy fill its free corner.
PLACES = {
    "task1": (0, 0),
    "task9": (0, 1),
    "task10": (0.73, 0),
    "task11": (0.73, 1),
    "task2": (0, 2),
    "task6": (1, 2),
    "task4": (2, 0),
    "task3": (2, 1),
    "task7": (2, 2),
    "task5": (3, 0.42),
    "task8": (3, 1.58),
    "main": (4, 1),
}


@cache
def single_edges() -> list[tuple[str, str]]:
    """Each prerequisite with its dependent task."""
    return [(edge["prerequisites"][0], edge["dependent"]) for edge in seed("edges") if len(edge["prerequisites"]) == 1]


def tasks_to_draw(scored: set[str]) -> list[str]:
    """The whole hierarchy, and those of the other tasks that the run has."""
    return [task for task in PLACES if task in scored or any(task in edge for edge in single_edges())]
