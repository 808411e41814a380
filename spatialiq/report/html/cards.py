"""The layout of a run's card. Its hierarchy runs from top to bottom, to fit a phone, and lengths are in pixels."""

from collections import defaultdict
from dataclasses import dataclass
from itertools import cycle, pairwise

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.run_styles import PALETTE
from spatialiq.figures.task_graph import Link, TaskGraph, lay_out_tasks
from spatialiq.queries.diagnosis import Diagnosis

BOX_WIDTH, BOX_HEIGHT = 122, 52
_LANE, _LAYER = 128, 88
_LONGEST_NAME = 21  # This many letters fit in a box.
_MOST_LABELS = 2  # This many arrows' labels fit along a box.
_MOST_TASKS_LISTED = 12


@dataclass(frozen=True)
class Box:
    task: str
    label: str
    x: float
    y: float


@dataclass(frozen=True)
class Arrow:
    link: Link
    path: str
    label_at: tuple[float, float] | None  # There is no label where both ends are crowded.


@dataclass(frozen=True)
class Diagram:
    width: float
    height: float
    boxes: list[Box]
    arrows: list[Arrow]


@dataclass(frozen=True)
class WrongCase:
    words: str
    n: int
    colour: str


def lay_out_diagram(benchmark: Benchmark) -> Diagram | None:
    """Return None for a benchmark without prerequisites."""
    graph = lay_out_tasks(benchmark)
    if not graph.places:
        return None
    boxes = [
        Box(task, _shorten(benchmark.name_of(task)), round(place.lane * _LANE, 1), place.layer * _LAYER)
        for task, place in graph.places.items()
    ]
    width, height = round((graph.n_lanes - 1) * _LANE + BOX_WIDTH), (graph.n_layers - 1) * _LAYER + BOX_HEIGHT
    return Diagram(width, height, boxes, _route_arrows(graph))


def list_other_tasks(diagnosis: Diagnosis, diagram: Diagram | None) -> tuple[list[str], list[str]]:
    """Return the scored tasks outside the diagram: those to list, and those to fold away."""
    benchmark, boxed = diagnosis.benchmark, {box.task for box in diagram.boxes} if diagram else set()
    tasks = [task for task in diagnosis.scores if task not in boxed]
    tasks.sort(key=lambda task: (task != benchmark.headline, not benchmark.tasks[task].is_drawn))
    return (
        (tasks, [])
        if len(tasks) <= _MOST_TASKS_LISTED + 1
        else (tasks[:_MOST_TASKS_LISTED], tasks[_MOST_TASKS_LISTED:])
    )


def list_wrong_cases(diagnosis: Diagnosis) -> list[WrongCase]:
    """Return the wrong answers by their wrong prerequisites. A case has one colour on all of a benchmark's cards."""
    words = diagnosis.benchmark.breakdown_cases
    colours = dict(zip(words, cycle(PALETTE))) | {"unscored": "var(--rule)"}
    return [
        WrongCase(words[name], case.n, colours[name]) for name, case in diagnosis.cases_among("wrong").items() if case.n
    ]


def _shorten(name: str) -> str:
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 1]}…"


def _route_arrows(graph: TaskGraph) -> list[Arrow]:
    """Spread the arrows along each box in the order of where they lead, so that those of one box do not cross."""
    routes = {
        link: [graph.places[link[0]], *points, graph.places[link[1]]] for link, points in graph.way_points.items()
    }
    leaving, arriving = defaultdict(list), defaultdict(list)
    for link in sorted(routes, key=lambda link: routes[link][1].lane):
        leaving[link[0]].append(link)
    for link in sorted(routes, key=lambda link: routes[link][-2].lane):
        arriving[link[1]].append(link)

    arrows = []
    for link, places in routes.items():
        starts, ends = leaving[link[0]], arriving[link[1]]
        shares = [
            (starts.index(link) + 0.5) / len(starts),
            *(0.5 for _ in places[2:]),
            (ends.index(link) + 0.5) / len(ends),
        ]
        xs = [round(place.lane * _LANE + share * BOX_WIDTH) for place, share in zip(places, shares, strict=True)]
        top, bottom = places[0].layer * _LAYER + BOX_HEIGHT, places[-1].layer * _LAYER
        path = f"M{xs[0]} {top + 2}"
        # An arrow changes lanes only in the gaps between layers, where it meets no box.
        for place, (x, next_x) in zip(places, pairwise(xs), strict=False):
            gap = place.layer * _LAYER + BOX_HEIGHT
            path += f"V{gap + 13}C{x} {gap + 24} {next_x} {gap + 18} {next_x} {gap + 29}"
        label_at = None
        if len(starts) <= _MOST_LABELS:
            label_at = (xs[0], top + 13)
        elif len(ends) <= _MOST_LABELS:
            label_at = (xs[-1], bottom - 4)
        arrows.append(Arrow(link, f"{path}V{bottom - 2}m-3-5l3 5l3-5", label_at))
    return arrows
