"""The figure of `diagnose`: a run's score on each task, the rates along the hierarchy, and its wrong answers."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from matplotlib.axes import Axes
from matplotlib.patches import Patch
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.escapes import one_line
from spatialiq.figures.layout import Chart, Plot, Row, TallPlot, measure_axes, measure_room
from spatialiq.figures.legends import Entry, add_legend, with_legend
from spatialiq.figures.palette import PALETTE
from spatialiq.figures.run_styles import RunStyle
from spatialiq.figures.tables import with_floats
from spatialiq.figures.task_boxes import (
    Boxes,
    Score,
    count_columns,
    fit_boxes,
    measure_graph,
    measure_grid,
    plot_task_graph,
    plot_task_grid,
)
from spatialiq.figures.task_graph import Link, TaskGraph, lay_out_tasks, route_links
from spatialiq.figures.text import measure_em, measure_height, wrap
from spatialiq.figures.theme import background, rule
from spatialiq.phrases import count, percent

_SCORE_COLUMNS = ["value", "ci_low", "ci_high", "baseline", "human"]
_GRID_COLUMNS = 4
# The cases in which a single prerequisite is wrong share out the other colours.
_CASE_COLOURS = {"both": PALETTE[3], "several": PALETTE[3], "neither": PALETTE[2], "none": PALETTE[2]}


def draw_diagnosis(diagnosis: DataFrame, benchmark: Benchmark, colour: str = PALETTE[0]) -> Chart:
    """Draw the table that `Warehouse.diagnose` returns. The scores' bars have the run's colour."""
    table = with_floats(diagnosis, [*_SCORE_COLUMNS, "count", "n"])
    accuracy = _select(table, "accuracy", "accuracy").dropna(subset="value")
    scores = {
        task: Score(*row) for task, row in zip(accuracy["task"], accuracy[_SCORE_COLUMNS].to_numpy(), strict=True)
    }
    graph = lay_out_tasks(benchmark, scores)
    rates = _find_rates(table, graph)
    marks = dict.fromkeys(
        accuracy["task"][accuracy["is_partial"].astype(bool)] if "is_partial" in accuracy else [], " (partial)"
    )
    names = {task: benchmark.name_of(task) + marks.get(task, "") for task in [*graph.places, *graph.apart]}
    boxes = Boxes(names, scores, benchmark.headline, colour, fit_boxes(graph.n_lanes or _GRID_COLUMNS, measure_room()))

    em, rows = measure_em(), []
    panels: dict[str, Plot] = {}
    if graph.places:
        rows.append(Row([partial(plot_task_graph, graph, boxes, rates)], *measure_graph(graph, boxes), below=2 * em))
        panels["Hierarchy"] = TallPlot(partial(_plot_graph_alone, graph, boxes, rates), rows[-1].height)
    width = max([measure_room(), *(row.width for row in rows)])
    if graph.apart:
        boxes = replace(boxes, names={task: names[task] for task in graph.apart})
        columns, heading = count_columns(boxes.width, width), "Outside the hierarchy" if graph.places else ""
        size = measure_grid(len(graph.apart), columns, boxes)
        rows.append(Row([partial(plot_task_grid, graph.apart, columns, boxes)], *size, below=2 * em, heading=heading))
        panels[heading or "Tasks"] = TallPlot(partial(_plot_grid_alone, graph.apart, boxes), rows[-1].height)
    if not (cases := _count_cases(table, benchmark)).empty:
        wrong = f"{count(int(cases['n'].iloc[0]), 'wrong answer')} to {benchmark.name_of(benchmark.traced_task or '')}"
        heading = f"{wrong}, by which prerequisite is wrong"
        bar = Row([partial(plot_breakdown, cases, benchmark)], measure_room(), 2 * em, below=em, heading=heading)
        rows.append(with_legend(bar, _list_entries(cases, benchmark)))
        panels["Wrong answers"] = partial(_plot_breakdown_alone, cases, benchmark)
    sentences = [
        *_describe_first_failures(table, benchmark),
        *_describe_lucky_answers(table, benchmark),
        *_describe_errors(table, benchmark),
        *_describe_crowded_links(graph, rates, benchmark),
    ]
    if sentences:
        text = "\n".join(wrap(sentence, width) for sentence in sentences)
        rows.append(Row([partial(_write_sentences, text)], width, 1.2 * measure_height([text])))
    return Chart(rows, _write_caption(accuracy, graph), panels)


def plot_breakdown(cases: DataFrame, benchmark: Benchmark, ax: Axes) -> Axes:
    """Draw one bar of the traced task's wrong answers, divided by which of its prerequisites were wrong."""
    styles, left = _style_cases(benchmark), 0.0
    for case, share in zip(cases.index, cases["value"], strict=True):
        ax.barh(0, share, 1, left, color=styles[case].colour, hatch=styles[case].hatch, edgecolor=background())
        left += share
    ax.set(xlim=(0, 1), ylim=(-0.5, 0.5))
    ax.set_axis_off()
    return ax


def _plot_graph_alone(graph: TaskGraph, boxes: Boxes, rates: dict[Link, tuple[float, float]], ax: Axes) -> None:
    plot_task_graph(graph, replace(boxes, width=fit_boxes(graph.n_lanes, measure_axes(ax)[0])), rates, ax)


def _plot_grid_alone(tasks: Sequence[str], boxes: Boxes, ax: Axes) -> None:
    plot_task_grid(tasks, count_columns(boxes.width, measure_axes(ax)[0]), boxes, ax)


def _plot_breakdown_alone(cases: DataFrame, benchmark: Benchmark, ax: Axes) -> None:
    add_legend(_list_entries(cases, benchmark), plot_breakdown(cases, benchmark, ax))


def _select(table: DataFrame, section: str, measure: str) -> DataFrame:
    return table[(table["section"] == section) & (table["measure"] == measure)]


def _find_rates(table: DataFrame, graph: TaskGraph) -> dict[Link, tuple[float, float]]:
    """Return, for each link, the dependent's rate given the prerequisite, and the reverse."""
    forward, backward = (
        _select(table, "hierarchy", measure).set_index(["subject", "task"])["value"].to_dict()
        for measure in ("dependent_given_prerequisite", "prerequisite_given_dependent")
    )
    return {link: (forward.get(link, math.nan), backward.get(link, math.nan)) for link in graph.way_points}


def _write_caption(accuracy: DataFrame, graph: TaskGraph) -> str:
    sentences = ["A box gives a task's accuracy and 95% interval."]
    if accuracy["baseline"].notna().any():
        sentences.append("A line on its bar marks the trivial baseline, and a number marked ▾ is not clearly above it.")
    if accuracy["human"].notna().any():
        sentences.append("A dot marks the human.")
    if graph.places:
        sentences.append(
            "An arrow leads from a prerequisite to its dependent task: ↓ is how often the dependent is right when the "
            "prerequisite is, and ↑ the reverse."
        )
    return " ".join(sentences)


def _count_cases(table: DataFrame, benchmark: Benchmark) -> DataFrame:
    """Return the kinds of wrong answer that occur, indexed by case in the benchmark's order."""
    rows = _select(table, "totals", "wrong_total").set_index("subject")
    order = list(benchmark.breakdown_cases)
    return rows.loc[sorted(rows.index[rows["count"] > 0], key=order.index)]


def _list_entries(cases: DataFrame, benchmark: Benchmark) -> list[Entry]:
    words, styles = benchmark.breakdown_cases, _style_cases(benchmark)
    return [
        (
            Patch(facecolor=styles[case].colour, hatch=styles[case].hatch, edgecolor=background()),
            f"{one_line(words[case])}: {n:,.0f} ({percent(share)})",
        )
        for case, n, share in zip(cases.index, cases["count"], cases["value"], strict=True)
    ]


def _style_cases(benchmark: Benchmark) -> dict[str, RunStyle]:
    fixed = _CASE_COLOURS | {"unscored": rule()}
    single = [case for case in benchmark.breakdown_cases if case not in fixed]
    # The second colour of the palette is left out too, since it is close to the red of a poor score.
    free = [colour for colour in PALETTE if colour not in (*fixed.values(), PALETTE[1])]
    styles = {case: RunStyle(free[index % len(free)], 0, index // len(free)) for index, case in enumerate(single)}
    return styles | {case: RunStyle(colour, 0) for case, colour in fixed.items()}


def _write_sentences(text: str, ax: Axes) -> None:
    ax.set_axis_off()
    ax.text(0, 1, text, va="top", linespacing=1.5)


def _describe_first_failures(table: DataFrame, benchmark: Benchmark) -> list[str]:
    failures, sentences = _select(table, "first_failures", "first_failure"), []
    for task in benchmark.in_order(failures["task"]):
        rows = failures[failures["task"] == task].sort_values(["count", "subject"], ascending=[False, True])
        parts = [
            f"{benchmark.name_first_failure(subject)} {n:,.0f}"
            for subject, n in zip(rows["subject"], rows["count"], strict=True)
        ]
        wrong = f"{benchmark.name_of(task)} is wrong in {rows['n'].iloc[0]:,.0f} of the wrong answers."
        has_prerequisites = task in benchmark.tasks and benchmark.tasks[task].needs
        sentences.append(f"{wrong} First wrong prerequisite: {', '.join(parts)}." if has_prerequisites else wrong)
    return sentences


def _describe_lucky_answers(table: DataFrame, benchmark: Benchmark) -> list[str]:
    rows = _select(table, "totals", "right_total")
    return [
        f"Right answers to {benchmark.name_of(row['task'])} with {row['subject']} prerequisites wrong: "
        f"{row['count']:,.0f} of {row['n']:,.0f}."
        for row in rows[rows["subject"].isin(["both", "several"]) & (rows["n"] > 0)].to_dict("records")
    ]


def _describe_errors(table: DataFrame, benchmark: Benchmark) -> list[str]:
    task = benchmark.traced_task or benchmark.headline
    rows = table[(table["section"] == "counting_errors") & (table["task"] == task)]
    errors = rows.set_index("measure")["value"].dropna()
    if "mean_absolute_error" not in errors:
        return []
    size = " ".join(filter(None, [f"{errors['mean_absolute_error']:.3f}", benchmark.unit]))
    return [
        f"Answers to {benchmark.name_of(task)} are off by {size} on average, with a bias of {errors['bias']:+z.3f}."
    ]


def _describe_crowded_links(
    graph: TaskGraph, rates: dict[Link, tuple[float, float]], benchmark: Benchmark
) -> list[str]:
    """Give in words the rates for which there is no room beside their arrows."""
    labelled = {link for link, route in route_links(graph).items() if route.label_side}
    by_dependent: dict[str, list[str]] = {}
    for link in graph.way_points:
        known = zip("↓↑", rates[link], strict=True)
        words = [arrow + percent(rate) for arrow, rate in known if not math.isnan(rate)]
        if words and link not in labelled:
            by_dependent.setdefault(link[1], []).append(" ".join([benchmark.name_of(link[0]), *words]))
    return [f"Arrows to {benchmark.name_of(task)}: {'; '.join(parts)}." for task, parts in by_dependent.items()]
