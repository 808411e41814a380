"""Where each task stands in a drawing of a benchmark's hierarchy, for a figure or for the page.

This is the layered method of Sugiyama, Tagawa and Toda (1981). Every arrow leads to a later layer, and one that skips
a layer has a way-point there, with a lane of its own. So an arrow meets no box if it keeps to its way-point's lane
while it passes a layer, and changes lanes only between layers.
"""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from graphlib import TopologicalSorter
from itertools import accumulate, combinations, pairwise
from statistics import fmean
from typing import NamedTuple

from spatialiq.benchmarks.benchmark import Benchmark

Link = tuple[str, str]  # This is a prerequisite and its dependent task.

_WAY_POINT_WIDTH = 0.2  # A box is one lane wide.
_N_SWEEPS = 8
_MOST_LABELS = 2  # This many arrows' labels fit along a box.


class Place(NamedTuple):
    layer: int
    lane: float  # It is 0 for a box at the edge of the drawing. Boxes in one layer are at least 1 apart.


@dataclass(frozen=True)
class TaskGraph:
    places: dict[str, Place]  # These are the tasks that have a prerequisite or are one.
    way_points: dict[Link, list[Place]]  # Every arrow is here, with a place in each layer that it skips.
    apart: list[str]  # These tasks are outside the hierarchy.
    n_layers: int
    n_lanes: float


@dataclass(frozen=True)
class Route:
    """An arrow's way. At each end it has its number among that box's arrows, from the left, and how many they are."""

    places: list[Place]
    start: tuple[int, int]
    end: tuple[int, int]

    @property
    def label_side(self) -> str | None:
        """Its rates are written at its `start` or its `end`, unless both are crowded."""
        return "start" if self.start[1] <= _MOST_LABELS else "end" if self.end[1] <= _MOST_LABELS else None


class _Node(NamedTuple):
    """A task, or else a way-point of a link."""

    layer: int
    owner: str | Link

    @property
    def width(self) -> float:
        return 1.0 if isinstance(self.owner, str) else _WAY_POINT_WIDTH


_Neighbours = dict[_Node, list[_Node]]


def lay_out_tasks(benchmark: Benchmark, scored: Collection[str] = ()) -> TaskGraph:
    """Place the whole hierarchy. Of the other tasks, list those that are `scored` or that the benchmark draws."""
    links = [(edge.prerequisites[0], edge.dependent) for edge in benchmark.edges if len(edge.prerequisites) == 1]
    layer_of = _assign_layers(links)
    drawn = [task.task for task in benchmark.tasks.values() if task.is_drawn]
    apart = benchmark.in_order({*scored, *drawn} - layer_of.keys())
    if not links:
        return TaskGraph({}, {}, apart, 0, 0)

    paths = {link: _trace(link, layer_of) for link in links}
    before: _Neighbours = defaultdict(list)
    after: _Neighbours = defaultdict(list)
    for path in paths.values():
        for earlier, later in pairwise(path):
            after[earlier].append(later)
            before[later].append(earlier)
    position = {task: index for index, task in enumerate(benchmark.in_order(layer_of))}
    by_dependent = sorted(links, key=lambda link: (position[link[1]], position[link[0]]))
    nodes = dict.fromkeys(node for link in by_dependent for node in paths[link])
    layers = [[node for node in nodes if node.layer == layer] for layer in range(max(layer_of.values()) + 1)]

    layers = _reduce_crossings(layers, before, after)
    n_lanes = max(map(_measure, layers))
    places = {node: Place(node.layer, lane) for node, lane in _assign_lanes(layers, before, after).items()}
    return TaskGraph(
        {task: places[_Node(layer_of[task], task)] for task in position},
        {link: [places[node] for node in path[1:-1]] for link, path in paths.items()},
        apart,
        len(layers),
        n_lanes,
    )


def route_links(graph: TaskGraph) -> dict[Link, Route]:
    """Order the arrows along each box by where they lead, so that those of one box do not cross."""
    ways = {link: [graph.places[link[0]], *points, graph.places[link[1]]] for link, points in graph.way_points.items()}
    leaving, arriving = defaultdict(list), defaultdict(list)
    for link in sorted(ways, key=lambda link: ways[link][1].lane):
        leaving[link[0]].append(link)
    for link in sorted(ways, key=lambda link: ways[link][-2].lane):
        arriving[link[1]].append(link)
    ports = {
        link: [(links.index(link), len(links)) for links in (leaving[link[0]], arriving[link[1]])] for link in ways
    }
    return {link: Route(places, ports[link][0], ports[link][1]) for link, places in ways.items()}


def _assign_layers(links: list[Link]) -> dict[str, int]:
    """Put each task at its depth, and then move each prerequisite up to its nearest dependent, for short arrows."""
    needs, dependents = defaultdict(list), defaultdict(list)
    for prerequisite, dependent in links:
        needs[dependent].append(prerequisite)
        dependents[prerequisite].append(dependent)
    order = list(TopologicalSorter(needs).static_order())
    layers: dict[str, int] = {}
    for task in order:
        layers[task] = max((layers[each] + 1 for each in needs[task]), default=0)
    for task in reversed(order):
        layers[task] = min((layers[each] - 1 for each in dependents[task]), default=layers[task])
    return layers


def _trace(link: Link, layer_of: dict[str, int]) -> list[_Node]:
    first, last = (_Node(layer_of[task], task) for task in link)
    return [first, *(_Node(layer, link) for layer in range(first.layer + 1, last.layer)), last]


def _reduce_crossings(layers: list[list[_Node]], before: _Neighbours, after: _Neighbours) -> list[list[_Node]]:
    """Sweep to and fro, sorting each layer by where its neighbours are, and keep the order with fewest crossings."""
    orders = [layers]
    for sweep in range(_N_SWEEPS):
        neighbours, direction = (before, 1) if sweep % 2 else (after, -1)
        swept: list[list[_Node]] = []
        rank: dict[_Node, float] = {}
        for layer in orders[-1][::direction]:
            wanted = {
                node: fmean(rank[each] for each in neighbours[node]) if neighbours[node] else (index + 0.5) / len(layer)
                for index, node in enumerate(layer)
            }
            swept.append(sorted(layer, key=wanted.__getitem__))
            rank |= {node: (index + 0.5) / len(layer) for index, node in enumerate(swept[-1])}
        orders.append(swept[::direction])
    return min(orders, key=lambda order: _count_crossings(order, after))


def _count_crossings(layers: list[list[_Node]], after: _Neighbours) -> int:
    rank = {node: index for layer in layers for index, node in enumerate(layer)}
    gaps = [[(rank[node], rank[later]) for node in layer for later in after[node]] for layer in layers]
    return sum((a[0] - b[0]) * (a[1] - b[1]) < 0 for arrows in gaps for a, b in combinations(arrows, 2))


def _assign_lanes(layers: list[list[_Node]], before: _Neighbours, after: _Neighbours) -> dict[_Node, float]:
    """Fill the widest layer, and work outwards from it, putting each node as near to its neighbours as it fits."""
    widest = max(range(len(layers)), key=lambda index: _measure(layers[index]))
    lanes: dict[_Node, float] = {}
    for index in sorted(range(len(layers)), key=lambda index: abs(index - widest)):
        layer = layers[index]
        slack = _measure(layers[widest]) - _measure(layer)
        ends = accumulate(node.width for node in layer)
        packed = [end - node.width / 2 - 0.5 for node, end in zip(layer, ends, strict=True)]
        # A node wants to be this far from where it would be if the layer were packed against lane 0.
        shifts: list[float] = []
        for node, lane in zip(layer, packed, strict=True):
            known = [lanes[each] for each in (*before[node], *after[node]) if each in lanes]
            shifts.append(min(slack, max(0, fmean(known) - lane)) if known else shifts[-1] if shifts else 0)
        # Nodes stay clear of each other if the shifts never fall. Two ways to ensure that are averaged, for symmetry.
        pushed_on, pushed_back = accumulate(shifts, max), reversed(list(accumulate(reversed(shifts), min)))
        for node, lane, on, back in zip(layer, packed, pushed_on, pushed_back, strict=True):
            lanes[node] = lane + (on + back) / 2
    return lanes


def _measure(layer: list[_Node]) -> float:
    return sum(node.width for node in layer)
