"""A box with a run's score for each task, and arrows between the boxes. The Axes' units are inches, downwards."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from spatialiq.figures.run_styles import HUMAN_COLOUR, PALETTE
from spatialiq.figures.task_graph import Link, TaskGraph
from spatialiq.figures.text import measure_height, measure_width, wrap
from spatialiq.figures.theme import INK, MUTED, NOTICE, RULE, TINT, small_font, title_font
from spatialiq.phrases import percent, short_of_baseline

Point = tuple[float, float]

BOX_GAP = 0.26
_PAD = 0.1
_SCORE_HEIGHT = 0.84  # A box is this tall without its name.
_HEADLINE_TINT = "#e7eaff"
# An arrow has a level stretch beside a box, and its rates are written there, where no other arrow passes.
_LABEL_WIDTH, _LABEL_HEIGHT = 0.72, 0.36
_MOST_LABELS = 3  # One side of a box has room for this many.


@dataclass(frozen=True)
class Score:
    """A missing number is NaN."""

    value: float
    ci_low: float
    ci_high: float
    baseline: float
    human: float

    @property
    def is_short_of_baseline(self) -> bool:
        baseline, ci_low = (None if math.isnan(number) else number for number in (self.baseline, self.ci_low))
        return bool(short_of_baseline(baseline, self.value, ci_low))


@dataclass(frozen=True)
class Boxes:
    """What the boxes say, by task. All boxes have one size, which fits the longest name."""

    names: Mapping[str, str]
    scores: Mapping[str, Score]
    headline: str
    width: float
    height: float


def measure_boxes(names: Mapping[str, str], scores: Mapping[str, Score], headline: str) -> Boxes:
    font = {"weight": "bold", **small_font()}
    wrapped = {task: wrap(name, 2.0, **font) for task, name in names.items()}
    width = max(1.5, measure_width(wrapped.values(), **font)) + 2 * _PAD
    return Boxes(wrapped, scores, headline, width, _SCORE_HEIGHT + measure_height(wrapped.values(), **font))


def measure_grid(n_boxes: int, columns: int, boxes: Boxes) -> Point:
    n_rows = math.ceil(n_boxes / columns)
    return columns * (boxes.width + BOX_GAP) - BOX_GAP, n_rows * (boxes.height + BOX_GAP) - BOX_GAP


def measure_graph(graph: TaskGraph, boxes: Boxes) -> Point:
    width = (graph.n_layers - 1) * _measure_layer_pitch(graph, boxes) + boxes.width
    return width, graph.n_lanes * (boxes.height + BOX_GAP) - BOX_GAP


def plot_task_grid(tasks: Sequence[str], columns: int, boxes: Boxes, ax: Axes) -> Axes:
    _clear_axes(ax, *measure_grid(len(tasks), columns, boxes))
    for index, task in enumerate(tasks):
        row, column = divmod(index, columns)
        _draw_box(task, boxes, (column * (boxes.width + BOX_GAP), row * (boxes.height + BOX_GAP)), ax)
    return ax


def plot_task_graph(graph: TaskGraph, boxes: Boxes, rates: Mapping[Link, Point], ax: Axes) -> Axes:
    """Draw the hierarchy from left to right. `rates` has each link's forward and backward conditional rate."""
    _clear_axes(ax, *measure_graph(graph, boxes))
    layer_pitch, lane_pitch = _measure_layer_pitch(graph, boxes), boxes.height + BOX_GAP
    corners = {task: (place.layer * layer_pitch, place.lane * lane_pitch) for task, place in graph.places.items()}
    for task, corner in corners.items():
        _draw_box(task, boxes, corner, ax)

    leaving, arriving = _sort_links(graph)
    label_sides = choose_label_sides(graph)
    lead = _LABEL_WIDTH if "start" in label_sides.values() else 0.08

    def find_port(task: str, link: Link, links: list[Link]) -> float:
        pitch = min(0.48, 2 * _LABEL_HEIGHT / max(1, len(links) - 1))
        return corners[task][1] + boxes.height / 2 + pitch * (links.index(link) - (len(links) - 1) / 2)

    for link, way_points in graph.way_points.items():
        prerequisite, dependent = link
        start = (corners[prerequisite][0] + boxes.width, find_port(prerequisite, link, leaving[prerequisite]))
        end = (corners[dependent][0], find_port(dependent, link, arriving[dependent]))
        points = [start, (start[0] + lead, start[1])]
        for place in way_points:
            x, y = place.layer * layer_pitch, place.lane * lane_pitch + boxes.height / 2
            points += [(x - _LABEL_WIDTH, y), (x + boxes.width + lead, y)]
        _draw_arrow([*points, (end[0] - _LABEL_WIDTH, end[1]), end], ax)
        if link in label_sides:
            x, y = (start[0] + 0.04, start[1]) if label_sides[link] == "start" else (end[0] - _LABEL_WIDTH, end[1])
            for arrow, rate, rise in zip("→←", rates[link], (-0.085, 0.095), strict=True):
                if not math.isnan(rate):
                    ax.text(x + 0.02, y + rise, f"{arrow} {percent(rate)}", va="center", **small_font())
    return ax


def choose_label_sides(graph: TaskGraph) -> dict[Link, str]:
    """Say whether each link's rates go at its `end` or its `start`. A link that is crowded at both is left out."""
    leaving, arriving = _sort_links(graph)
    at_start = {link: "start" for links in leaving.values() if len(links) <= _MOST_LABELS for link in links}
    return at_start | {link: "end" for links in arriving.values() if len(links) <= _MOST_LABELS for link in links}


def _sort_links(graph: TaskGraph) -> tuple[dict[str, list[Link]], dict[str, list[Link]]]:
    """Return the links that leave each task and those that arrive at it, in an order in which they do not cross."""
    routes = {link: [graph.places[link[0]], *way, graph.places[link[1]]] for link, way in graph.way_points.items()}
    leaving, arriving = defaultdict(list), defaultdict(list)
    for link in sorted(routes, key=lambda link: routes[link][1].lane):
        leaving[link[0]].append(link)
    for link in sorted(routes, key=lambda link: routes[link][-2].lane):
        arriving[link[1]].append(link)
    return leaving, arriving


def _measure_layer_pitch(graph: TaskGraph, boxes: Boxes) -> float:
    """A graph with many lanes gets more room between its layers, so that its arrows are not too steep to follow."""
    n_labels = 2 if "start" in choose_label_sides(graph).values() else 1
    return boxes.width + n_labels * _LABEL_WIDTH + min(2.0, 0.13 * max(3, graph.n_lanes))


def _clear_axes(ax: Axes, width: float, height: float) -> None:
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()


def _draw_arrow(points: list[Point], ax: Axes) -> None:
    """Draw level stretches between each two of the points, and join the stretches by curves."""
    vertices, codes = points[:2], [Path.MOVETO, Path.LINETO]
    for start, end in zip(points[2::2], points[3::2], strict=True):
        middle = (vertices[-1][0] + start[0]) / 2
        vertices += [(middle, vertices[-1][1]), (middle, start[1]), start, end]
        codes += [Path.CURVE4, Path.CURVE4, Path.CURVE4, Path.LINETO]
    ax.add_patch(PathPatch(Path(vertices, codes), fill=False, color=MUTED, linewidth=0.9, clip_on=False))
    ax.plot(points[-1][0] - 0.04, points[-1][1], marker=">", markersize=4.5, color=MUTED)


def _draw_box(task: str, boxes: Boxes, corner: Point, ax: Axes) -> None:
    tint = _HEADLINE_TINT if task == boxes.headline else TINT
    ax.add_patch(Rectangle(corner, boxes.width, boxes.height, facecolor=tint, linewidth=0))
    left, width = corner[0] + _PAD, boxes.width - 2 * _PAD
    ax.text(left, corner[1] + _PAD, boxes.names[task], weight="bold", va="top", **small_font())
    bottom = corner[1] + boxes.height
    if task not in boxes.scores:
        ax.text(left, bottom - 0.5, "not evaluated", style="italic", color=MUTED)
        return

    score = boxes.scores[task]
    remark: dict[str, Any] = {"color": MUTED, **small_font()}
    colour = NOTICE if score.is_short_of_baseline else INK
    ax.text(left, bottom - 0.51, percent(score.value), size=title_font()["size"], color=colour)
    if not math.isnan(score.ci_low):
        interval = f"{100 * score.ci_low:z.1f}–{100 * score.ci_high:.1f}"
        ax.text(left + width, bottom - 0.51, interval, ha="right", **remark)
    bar = bottom - 0.35
    ax.broken_barh([(left, width), (left, width * score.value)], (bar - 0.05, 0.1), facecolors=[RULE, PALETTE[0]])
    if not math.isnan(score.baseline):
        ax.plot(left + width * score.baseline, bar, marker="|", markersize=12, markeredgewidth=1.1, color=INK)
        ax.text(left, bottom - 0.11, f"trivial {100 * score.baseline:.1f}", **remark)
    if not math.isnan(score.human):
        ax.plot(left + width * score.human, bar, marker="o", color=HUMAN_COLOUR)
        ax.text(left + width, bottom - 0.11, f"human {100 * score.human:.1f}", ha="right", **remark)
