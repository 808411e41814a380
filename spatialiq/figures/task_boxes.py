"""A box with a run's score for each task, and arrows between the boxes. The Axes' units are inches, downwards."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.patches import PathPatch, Rectangle
from matplotlib.path import Path

from spatialiq.figures.task_graph import Link, Route, TaskGraph, route_links
from spatialiq.figures.text import measure_em, measure_height, measure_line_height, wrap
from spatialiq.figures.theme import background, human_colour, ink, muted, notice_colour, rule, small_font, tint
from spatialiq.phrases import percent, short_of_baseline

Point = tuple[float, float]

# These lengths are in font sizes. At the least, a box is as wide as the rates on both sides of its arrows.
_GAP, _PAD, _NARROWEST, _WIDEST = 0.7, 0.5, 9.8, 22
_VALUE_SIZE, _ARROW_PITCH, _BEND = 1.3, 0.9, 2.4
_ROOMY = 15  # In a box this wide, the interval fits beside the score, and the human beside the baseline.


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
    """What the boxes say, by task. All of them have one size."""

    names: Mapping[str, str]
    scores: Mapping[str, Score]
    headline: str
    colour: str
    width: float

    @property
    def is_roomy(self) -> bool:
        return self.width >= _ROOMY * _em()

    @property
    def pitch(self) -> float:
        return self.width + _GAP * _em()

    @property
    def height(self) -> float:
        names = measure_height(map(self.wrap_name, self.names), **small_font())
        return names + 2 * _PAD * _em() + (3.3 if self.is_roomy else 5.3) * _line()

    def wrap_name(self, task: str) -> str:
        return wrap(self.names[task], self.width - 2 * _PAD * _em(), weight="bold", **small_font())


def fit_boxes(n_lanes: float, room: float) -> float:
    """Return the width at which so many boxes fill the room, as far as a box can stretch or shrink."""
    return min(_WIDEST * _em(), max(_NARROWEST * _em(), (room + _GAP * _em()) / n_lanes - _GAP * _em()))


def count_columns(width: float, room: float) -> int:
    return max(1, int((room + _GAP * _em()) / (width + _GAP * _em()) + 1e-6))


def measure_grid(n_boxes: int, columns: int, boxes: Boxes) -> Point:
    gap = _GAP * _em()
    return columns * boxes.pitch - gap, math.ceil(n_boxes / columns) * (boxes.height + gap) - gap


def measure_graph(graph: TaskGraph, boxes: Boxes) -> Point:
    gap = sum(_measure_stretches(graph))
    return graph.n_lanes * boxes.pitch - _GAP * _em(), graph.n_layers * (boxes.height + gap) - gap


def plot_task_grid(tasks: Sequence[str], columns: int, boxes: Boxes, ax: Axes) -> Axes:
    _clear_axes(ax, *measure_grid(len(tasks), columns, boxes))
    height = boxes.height
    for index, task in enumerate(tasks):
        row, column = divmod(index, columns)
        _draw_box(task, boxes, (column * boxes.pitch, row * (height + _GAP * _em())), height, ax)
    return ax


def plot_task_graph(graph: TaskGraph, boxes: Boxes, rates: Mapping[Link, Point], ax: Axes) -> Axes:
    """Draw the hierarchy from top to bottom. `rates` has each link's forward and backward conditional rate."""
    _clear_axes(ax, *measure_graph(graph, boxes))
    height, (lead, bend, tail) = boxes.height, _measure_stretches(graph)
    layer_pitch = height + lead + bend + tail
    for task, place in graph.places.items():
        _draw_box(task, boxes, (place.lane * boxes.pitch, place.layer * layer_pitch), height, ax)
    for link, route in route_links(graph).items():
        xs = [place.lane * boxes.pitch + boxes.width / 2 for place in route.places]
        xs[0] += _spread(route.start, boxes)
        xs[-1] += _spread(route.end, boxes)
        gaps = [place.layer * layer_pitch + height for place in route.places[:-1]]
        # An arrow changes lanes only in the middle of a gap between layers, where it meets no box and no label.
        bends = [
            ((x, gap + lead), (next_x, gap + lead + bend)) for gap, (x, next_x) in zip(gaps, pairwise(xs), strict=True)
        ]
        _draw_arrow((xs[0], gaps[0]), bends, (xs[-1], gaps[-1] + lead + bend + tail), ax)
        if route.label_side:
            corner = (xs[0], gaps[0]) if route.label_side == "start" else (xs[-1], gaps[-1] + lead + bend)
            _write_rates(rates[link], route, corner, ax)
    return ax


def _em() -> float:
    return measure_em(**small_font())


def _line() -> float:
    return measure_line_height(**small_font())


def _measure_stretches(graph: TaskGraph) -> tuple[float, float, float]:
    """Return the heights of an arrow's straight start, its bend and its straight end. Labels lie by the straight parts.

    A graph with many lanes gets longer bends, so that its arrows are not too flat to follow.
    """
    sides = {route.label_side for route in route_links(graph).values()}
    lead, tail = (2.3 * _line() if side in sides else 0.7 * _em() for side in ("start", "end"))
    return lead, _em() * min(12, max(_BEND, 0.8 * graph.n_lanes)), tail


def _spread(port: tuple[int, int], boxes: Boxes) -> float:
    """Return how far from the middle of a box one of its arrows meets it."""
    index, n_arrows = port
    return (index - (n_arrows - 1) / 2) * min(_ARROW_PITCH * _em(), boxes.width / n_arrows)


def _write_rates(rates: Point, route: Route, corner: Point, ax: Axes) -> None:
    index, n_arrows = route.start if route.label_side == "start" else route.end
    is_left = index == 0 and n_arrows > 1
    x = corner[0] + (-0.4 if is_left else 0.4) * _em()
    for number, (arrow, rate) in enumerate(zip("↓↑", rates, strict=True)):
        if not math.isnan(rate):
            y = corner[1] + (number + 0.7) * _line()
            ax.text(x, y, arrow + percent(rate), ha="right" if is_left else "left", va="center", **small_font())


def _clear_axes(ax: Axes, width: float, height: float) -> None:
    ax.set(xlim=(0, width), ylim=(height, 0))
    ax.set_axis_off()


def _draw_arrow(start: Point, bends: list[tuple[Point, Point]], end: Point, ax: Axes) -> None:
    vertices, codes = [start], [Path.MOVETO]
    for top, bottom in bends:
        middle = (top[1] + bottom[1]) / 2
        vertices += [top, (top[0], middle), (bottom[0], middle), bottom]
        codes += [Path.LINETO, Path.CURVE4, Path.CURVE4, Path.CURVE4]
    path = Path([*vertices, end], [*codes, Path.LINETO])
    ax.add_patch(PathPatch(path, fill=False, color=muted(), linewidth=0.9, clip_on=False))
    ax.plot(end[0], end[1] - 0.035, marker="v", markersize=4, color=muted())


def _draw_box(task: str, boxes: Boxes, corner: Point, height: float, ax: Axes) -> None:
    outline: dict[str, Any] = {"edgecolor": muted(), "linewidth": 0.8 if task == boxes.headline else 0}
    ax.add_patch(Rectangle(corner, boxes.width, height, facecolor=tint(), clip_on=False, **outline))
    pad, line = _PAD * _em(), _line()
    left, width = corner[0] + pad, boxes.width - 2 * pad
    ax.text(left, corner[1] + pad, boxes.wrap_name(task), weight="bold", va="top", **small_font())
    remark: dict[str, Any] = {"color": muted(), "va": "center", **small_font()}
    # Where the box is narrow, what would stand on the right goes on the next line instead.
    second: dict[str, Any] = {"x": left + width, "ha": "right"} if boxes.is_roomy else {"x": left}
    drop = 0 if boxes.is_roomy else line
    y = corner[1] + height - pad - 2 * drop - 2.55 * line
    if task not in boxes.scores:
        ax.text(left, y, "not evaluated", style="italic", **remark)
        return

    score = boxes.scores[task]
    colour = notice_colour() if score.is_short_of_baseline else ink()
    value = percent(score.value) + ("▾" if score.is_short_of_baseline else "")
    ax.text(left, y, value, size=72 * _VALUE_SIZE * _em(), color=colour, va="center")
    if not math.isnan(score.ci_low):
        ax.text(y=y + 1.1 * drop, s=f"{100 * score.ci_low:z.1f}–{100 * score.ci_high:.1f}", **second, **remark)
    y += drop + 1.1 * line
    ax.broken_barh([(left, width), (left, width * score.value)], (y - line / 4, line / 2), color=[rule(), boxes.colour])
    if not math.isnan(score.baseline):
        ax.plot(left + width * score.baseline, y, marker="|", markersize=60 * line, markeredgewidth=1.1, color=ink())
        ax.text(left, y + line, f"trivial {100 * score.baseline:.1f}", **remark)
    if not math.isnan(score.human):
        ax.plot(left + width * score.human, y, marker="o", color=human_colour(), markeredgecolor=background())
        ax.text(y=y + line + drop, s=f"human {100 * score.human:.1f}", **second, **remark)
