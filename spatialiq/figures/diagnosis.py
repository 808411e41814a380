"""The figure of `diagnose`: a run's score on each task, the rates along the hierarchy, and its wrong answers."""

import math
from functools import partial

from matplotlib.axes import Axes
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.escapes import one_line
from spatialiq.figures.layout import CaptionedFigure, Row, stack_rows
from spatialiq.figures.run_styles import PALETTE, RunStyle, pick_style
from spatialiq.figures.tables import with_floats
from spatialiq.figures.task_boxes import (
    BOX_GAP,
    Score,
    choose_label_sides,
    measure_boxes,
    measure_graph,
    measure_grid,
    plot_task_graph,
    plot_task_grid,
)
from spatialiq.figures.task_graph import Link, TaskGraph, lay_out_tasks
from spatialiq.figures.text import measure_height, measure_line_height, measure_width, wrap
from spatialiq.figures.theme import RULE, heading_font
from spatialiq.phrases import count, percent

_SCORE_COLUMNS = ["value", "ci_low", "ci_high", "baseline", "human"]
_NARROWEST, _WIDEST_TEXT = 7.0, 13.0  # These are inches.
# The cases in which a single prerequisite is wrong share out the other colours.
_CASE_COLOURS = {"both": PALETTE[3], "several": PALETTE[3], "neither": PALETTE[2], "none": PALETTE[2], "unscored": RULE}


def draw_diagnosis(diagnosis: DataFrame, benchmark: Benchmark) -> CaptionedFigure:
    """Draw the table that `Warehouse.diagnose` returns."""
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
    boxes = measure_boxes(names, scores, benchmark.headline)

    rows = []
    if graph.places:
        rows.append(Row([partial(plot_task_graph, graph, boxes, rates)], *measure_graph(graph, boxes), below=0.3))
    if graph.apart:
        fitting = int((max([_NARROWEST, *(row.width for row in rows)]) + BOX_GAP) / (boxes.width + BOX_GAP))
        columns = min(len(graph.apart), max(4, fitting, math.isqrt(2 * len(graph.apart) // 3)))
        plot = partial(plot_task_grid, graph.apart, columns, boxes)
        heading = "Outside the hierarchy" if graph.places else ""
        rows.append(Row([plot], *measure_grid(len(graph.apart), columns, boxes), below=0.3, heading=heading))
    width = min(_WIDEST_TEXT, max([_NARROWEST, *(row.width for row in rows)]))
    if not _count_cases(table, benchmark).empty:
        rows.append(_arrange_breakdown(table, benchmark, width))
    sentences = [
        *_describe_first_failures(table, benchmark),
        *_describe_lucky_answers(table, benchmark),
        *_describe_errors(table, benchmark),
        *_describe_crowded_links(graph, rates, benchmark),
    ]
    if sentences:
        text = "\n".join(wrap(sentence, width) for sentence in sentences)
        rows.append(Row([partial(_write_sentences, text)], width, 1.2 * measure_height([text])))
    return stack_rows(rows, _write_caption(accuracy, graph))


def plot_breakdown(diagnosis: DataFrame, benchmark: Benchmark, ax: Axes) -> Axes:
    """Draw one bar of the traced task's wrong answers, divided by which of its prerequisites were wrong."""
    cases = _count_cases(with_floats(diagnosis, ["count", "n", "value"]), benchmark)
    styles, left = _style_cases(benchmark), 0.0
    for case, share, label in zip(cases.index, cases["value"], _label_cases(cases, benchmark), strict=True):
        style = styles[case]
        ax.barh(0, share, 1, left, color=style.colour, hatch=style.hatch, edgecolor="white", linewidth=0, label=label)
        left += share
    ax.set(xlim=(0, 1), ylim=(-0.5, 0.5))
    ax.set_axis_off()
    return ax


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
        sentences.append("A line on its bar marks the trivial baseline, and a red number is not clearly above it.")
    if accuracy["human"].notna().any():
        sentences.append("A dot marks the human.")
    if graph.places:
        sentences.append(
            "An arrow leads from a prerequisite to its dependent task: → is how often the dependent is right when the "
            "prerequisite is, and ← the reverse."
        )
    return " ".join(sentences)


def _count_cases(table: DataFrame, benchmark: Benchmark) -> DataFrame:
    """Return the kinds of wrong answer that occur, indexed by case in the benchmark's order."""
    rows = _select(table, "totals", "wrong_total").set_index("subject")
    order = list(benchmark.breakdown_cases)
    return rows.loc[sorted(rows.index[rows["count"] > 0], key=order.index)]


def _label_cases(cases: DataFrame, benchmark: Benchmark) -> list[str]:
    words = benchmark.breakdown_cases
    return [
        f"{one_line(words[case])}: {n:,.0f} ({percent(share)})"
        for case, n, share in zip(cases.index, cases["count"], cases["value"], strict=True)
    ]


def _style_cases(benchmark: Benchmark) -> dict[str, RunStyle]:
    single = [case for case in benchmark.breakdown_cases if case not in _CASE_COLOURS]
    # The second colour of the palette is left out too, since it is close to the red of a poor score.
    taken = {*_CASE_COLOURS.values(), PALETTE[1]}
    free = (style for style in map(pick_style, range(4 * len(single) + 4)) if style.colour not in taken)
    fixed = {case: RunStyle(colour, "") for case, colour in _CASE_COLOURS.items()}
    return dict(zip(single, free, strict=False)) | fixed


def _arrange_breakdown(table: DataFrame, benchmark: Benchmark, width: float) -> Row:
    cases = _count_cases(table, benchmark)
    labels = [wrap(label, width - 0.6) for label in _label_cases(cases, benchmark)]
    columns = min(len(labels), max(1, int(width / (measure_width(labels) + 0.5))))

    def draw(ax: Axes) -> None:
        plot_breakdown(table, benchmark, ax)
        bars = [container[0] for container in ax.containers]
        ax.legend(bars, labels, loc="upper left", bbox_to_anchor=(0, -0.45), ncols=columns, handlelength=1)

    wrong = f"{count(int(cases['n'].iloc[0]), 'wrong answer')} to {benchmark.name_of(benchmark.traced_task or '')}"
    heading = wrap(f"{wrong}, by which prerequisite is wrong", width, **heading_font())
    below = 0.2 + math.ceil(len(labels) / columns) * (measure_height(labels) + 0.25 * measure_line_height())
    return Row([draw], width, 0.24, below=below, heading=heading)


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
    labelled = choose_label_sides(graph)
    by_dependent: dict[str, list[str]] = {}
    for link in graph.way_points:
        known = zip("→←", rates[link], strict=True)
        words = [f"{arrow}\N{NBSP}{percent(rate)}" for arrow, rate in known if not math.isnan(rate)]
        if words and link not in labelled:
            by_dependent.setdefault(link[1], []).append(" ".join([benchmark.name_of(link[0]), *words]))
    return [f"Arrows to {benchmark.name_of(task)}: {'; '.join(parts)}." for task, parts in by_dependent.items()]
