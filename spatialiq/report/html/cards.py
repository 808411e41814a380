"""The layout of a run's card. Its hierarchy runs from top to bottom, to fit a phone, and lengths are in pixels."""

import textwrap
from dataclasses import dataclass
from itertools import cycle, pairwise

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.palette import PALETTE
from spatialiq.figures.task_graph import Link, TaskGraph, lay_out_tasks, route_links
from spatialiq.queries.diagnosis import Diagnosis

BOX_WIDTH = 122
_SCORE_HEIGHT, _NAME_HEIGHT = 40, 12  # A box has its score, and above it a line or more for its name.
_LANE, _GAP = 128, 36
_LONGEST_LINE = 21  # This many letters fit across a box.
_MOST_TASKS_LISTED = 12


@dataclass(frozen=True)
class Box:
    task: str
    lines: list[str]  # These are of its name.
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
    box_height: float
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
    names = {task: textwrap.wrap(benchmark.name_of(task), _LONGEST_LINE) for task in graph.places}
    box_height = _SCORE_HEIGHT + _NAME_HEIGHT * max(map(len, names.values()))
    boxes = [
        Box(task, names[task], round(place.lane * _LANE, 1), place.layer * (box_height + _GAP))
        for task, place in graph.places.items()
    ]
    width, height = round((graph.n_lanes - 1) * _LANE + BOX_WIDTH), graph.n_layers * (box_height + _GAP) - _GAP
    return Diagram(width, height, box_height, boxes, _route_arrows(graph, box_height))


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


def _route_arrows(graph: TaskGraph, box_height: int) -> list[Arrow]:
    arrows, layer_pitch = [], box_height + _GAP
    for link, route in route_links(graph).items():
        places, (first, last) = route.places, ((index + 0.5) / n for index, n in (route.start, route.end))
        shares = [first, *(0.5 for _ in places[2:]), last]
        xs = [round(place.lane * _LANE + share * BOX_WIDTH) for place, share in zip(places, shares, strict=True)]
        top, bottom = places[0].layer * layer_pitch + box_height, places[-1].layer * layer_pitch
        path = f"M{xs[0]} {top + 2}"
        # An arrow changes lanes only in the gaps between layers, where it meets no box.
        for place, (x, next_x) in zip(places, pairwise(xs), strict=False):
            gap = place.layer * layer_pitch + box_height
            path += f"V{gap + 13}C{x} {gap + 24} {next_x} {gap + 18} {next_x} {gap + 29}"
        label_at = {"start": (xs[0], top + 13), "end": (xs[-1], bottom - 4)}.get(route.label_side or "")
        arrows.append(Arrow(link, f"{path}V{bottom - 2}m-3-5l3 5l3-5", label_at))
    return arrows
