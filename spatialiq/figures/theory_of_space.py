"""Theory of Space's own figures: its measures turn by turn, and accuracy against cost and against the map."""

import math
from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from pandas import DataFrame

from spatialiq.escapes import one_line
from spatialiq.figures.curves import add_legend, measure_legend
from spatialiq.figures.layout import CaptionedFigure, Row, split, stack_rows
from spatialiq.figures.run_styles import Run, pick_style
from spatialiq.figures.tables import with_floats
from spatialiq.figures.text import format_decimal, measure_height, wrap

_PER_TURN = "cogmap.per_turn_metrics"
_CURVES = {
    "exploration.infogain_per_turn": "Information gain",
    f"{_PER_TURN}.cogmap_full_per_turn.overall": "Map of the whole scene",
    f"{_PER_TURN}.cogmap_update_per_turn.overall": "Map of what has been seen",
    f"{_PER_TURN}.self_tracking_per_turn.overall": "Self-tracking",
    f"{_PER_TURN}.position_stability_per_turn": "Stability of position",
    f"{_PER_TURN}.facing_stability_per_turn": "Stability of orientation",
    f"{_PER_TURN}.fog_probe_f1_per_turn": "Uncertainty (F1)",
    f"{_PER_TURN}.cogmap_fb_unchanged_per_turn.overall": "Unchanged objects, in revision",
}
_MOST_BANDS = 4  # More bands than this would hide each other.
_WIDTH, _HEIGHT, _GAP = 2.7, 2.1, 0.65  # These are inches.


def draw_curves(curves: DataFrame) -> CaptionedFigure:
    """Draw `theory_of_space.curves`, with a panel for each of the main curves and a line for each run."""
    table, runs = with_floats(curves, ["value", "ci_low", "ci_high"]), _list_runs(curves)
    loaded = list(table["field"].unique())
    fields = [field for field in _CURVES if field in loaded] or loaded[: len(_CURVES)]

    def draw(ax: Axes, field: str) -> None:
        plot_curve(table[table["field"] == field], runs, ax)
        ax.set(title=_CURVES.get(field) or one_line(field), xlabel="Probed turn" if _PER_TURN in field else "Turn")

    rows = [
        Row([partial(draw, field=field) for field in row], _WIDTH, _HEIGHT, _GAP, left=0.5, above=0.3, below=0.55)
        for row in split(fields, 3)
    ]
    caption = (
        "Each line is a mean over scenes. For information gain, a scene that has ended keeps its last value. "
        "In any other panel it drops out, so the late turns rest on few scenes."
    )
    bands = " Bands are 95% intervals." if len(runs) <= _MOST_BANDS else " The table has the intervals."
    return stack_rows([*rows, _arrange_legend(runs)], caption + bands)


def plot_curve(curve: DataFrame, runs: Sequence[Run], ax: Axes) -> Axes:
    for run in runs:
        own = curve[curve["run_label"] == run.model]
        if len(runs) <= _MOST_BANDS:
            ax.fill_between(own["turn"], own["ci_low"], own["ci_high"], color=run.style.colour, alpha=0.15, linewidth=0)
        ax.plot(own["turn"], own["value"], label=run.label, markersize=3, clip_on=False, **run.style.line)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return _use_percent_on_y(ax)


def draw_cost_against_accuracy(costs: DataFrame) -> CaptionedFigure:
    """Draw `theory_of_space.cost_vs_accuracy`, with a mark for each run."""
    numbers = ["cost", "cost_ci_low", "cost_ci_high", "accuracy", "ci_low", "ci_high"]
    table, runs = with_floats(costs, numbers), _list_runs(costs)

    def draw(ax: Axes) -> None:
        for run in runs:
            own, colour = table[table["run_label"] == run.model], run.style.colour
            ax.hlines(own["accuracy"], own["cost_ci_low"], own["cost_ci_high"], colour, linewidth=1)
            ax.vlines(own["cost"], own["ci_low"], own["ci_high"], colour, linewidth=1)
            ax.plot(own["cost"], own["accuracy"], label=run.label, clip_on=False, **run.style.line)
        ax.set(xlabel="Mean cost of exploring, in steps", ylabel="Average score")
        ax.set_xlim(0, 1.1 * table[["cost", "cost_ci_high"]].max().max() or 1)
        _use_percent_on_y(ax)

    panel = Row([draw], 5.0, 3.2, left=0.7, right=0.1, above=0.1, below=0.6)
    return stack_rows([panel, _arrange_legend(runs)], "Lines are 95% intervals over scenes.")


def draw_map_against_accuracy(scenes: DataFrame) -> CaptionedFigure:
    """Draw `theory_of_space.scene_maps`, with a panel for each run and a dot for each scene."""
    table, runs = with_floats(scenes, ["map_correctness", "accuracy", "r", "p"]), _list_runs(scenes)
    titles = {run.model: wrap(run.label, _WIDTH) for run in runs}

    def draw(ax: Axes, run: Run) -> None:
        own = table[table["run_label"] == run.model]
        ax.scatter(own["map_correctness"], own["accuracy"], 14, run.style.colour, clip_on=False)
        ax.set(xlim=(0, 1), xlabel="Correctness of the last map", ylabel="Average score")
        ax.set_title(f"{titles[run.model]}\n{_describe_correlation(own['r'].iloc[0], own['p'].iloc[0], len(own))}")
        ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
        _use_percent_on_y(ax)

    above = 0.3 + measure_height(titles.values())
    rows = [
        Row([partial(draw, run=run) for run in row], _WIDTH, _HEIGHT, 0.9, left=0.7, right=0.2, above=above, below=0.6)
        for row in split(runs, 3)
    ]
    return stack_rows(rows, "Each dot is a scene. r is Pearson's, and its p is two-sided.")


def _describe_correlation(r: float, p: float, n: int) -> str:
    if math.isnan(r):
        return f"n = {n}"
    return f"r = {format_decimal(r, 2)}, {'p < 0.001' if p < 0.001 else f'p = {p:.3f}'}, n = {n}"


def _list_runs(table: DataFrame) -> list[Run]:
    """A run whose evaluation mode is unknown says so, and so does one that lacks scenes which others have."""
    runs = []
    for index, row in enumerate(table.drop_duplicates("run_label").to_dict("records")):
        marks = ["mode unknown"] if row.get("mode") == "unknown" else []
        marks += ["partial"] if row.get("is_partial") else []
        label = f"{row['run_label']} ({', '.join(marks)})" if marks else row["run_label"]
        runs.append(Run(row["run_label"], one_line(label), pick_style(index)))
    return runs


def _arrange_legend(runs: Sequence[Run]) -> Row:
    def draw(ax: Axes) -> None:
        ax.set_axis_off()
        add_legend(runs, ax, (0, 1))

    return Row([draw], *measure_legend(runs))


def _use_percent_on_y(ax: Axes) -> Axes:
    ax.set_ylim(0, 1)
    ax.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    ax.grid(axis="y")
    return ax
