"""Theory of Space's own figures: its measures turn by turn, and accuracy against cost and against the map."""

import math
from collections.abc import Sequence
from functools import partial

from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, PercentFormatter
from pandas import DataFrame

from spatialiq.escapes import one_line
from spatialiq.figures.curves import LinePanel, arrange_lines, name_line_panels, use_percent_on_y
from spatialiq.figures.layout import Chart
from spatialiq.figures.run_styles import Run, RunStyles, mark_run
from spatialiq.figures.tables import rename_runs, with_floats
from spatialiq.figures.text import format_decimal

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


def draw_curves(curves: DataFrame, styles: RunStyles) -> Chart:
    """Draw `theory_of_space.curves`, with a panel for each of the main curves and a line for each run."""
    table, runs = with_floats(curves, ["value", "ci_low", "ci_high"]), _list_runs(curves, styles)
    loaded, has_bands = list(table["field"].unique()), len(runs) <= _MOST_BANDS
    panels = [
        LinePanel(
            partial(plot_curve, table[table["field"] == field], has_bands=has_bands),
            x_label="Probed turn" if _PER_TURN in field else "Turn",
            y_label="",
            title=_CURVES.get(field) or one_line(field),
        )
        for field in [field for field in _CURVES if field in loaded] or loaded[: len(_CURVES)]
    ]
    caption = (
        "Each line is a mean over scenes. For information gain, a scene that has ended keeps its last value. "
        "In any other panel it drops out, so the late turns rest on few scenes."
    )
    bands = " Bands are 95% intervals." if has_bands else " The table has the intervals."
    return Chart(arrange_lines(panels, [runs]), caption + bands, name_line_panels(panels, runs))


def plot_curve(curve: DataFrame, runs: Sequence[Run], ax: Axes, *, has_bands: bool) -> Axes:
    for run in runs:
        own = curve[curve["run_label"] == run.model]
        if has_bands:
            ax.fill_between(own["turn"], own["ci_low"], own["ci_high"], color=run.style.colour, alpha=0.15, linewidth=0)
        ax.plot(own["turn"], own["value"], label=run.label, markersize=3, clip_on=False, **run.style.line)
    ax.xaxis.set_major_locator(MaxNLocator(6, integer=True, min_n_ticks=1))
    return use_percent_on_y(ax)


def draw_cost_against_accuracy(costs: DataFrame, styles: RunStyles) -> Chart:
    """Draw `theory_of_space.cost_vs_accuracy`, with a mark for each run."""
    table = with_floats(costs, ["cost", "cost_ci_low", "cost_ci_high", "accuracy", "ci_low", "ci_high"])

    def plot(shown: Sequence[Run], ax: Axes) -> None:
        for run in shown:
            own, colour = table[table["run_label"] == run.model], run.style.colour
            ax.hlines(own["accuracy"], own["cost_ci_low"], own["cost_ci_high"], colour, linewidth=1)
            ax.vlines(own["cost"], own["ci_low"], own["ci_high"], colour, linewidth=1)
            ax.plot(own["cost"], own["accuracy"], label=run.label, clip_on=False, **run.style.line)
        ax.set_xlim(0, 1.1 * table[["cost", "cost_ci_high"]].max().max() or 1)
        use_percent_on_y(ax)

    panels, runs = [LinePanel(plot, "Mean cost of exploring, in steps", "Average score")], _list_runs(costs, styles)
    return Chart(arrange_lines(panels, [runs]), "Lines are 95% intervals over scenes.", name_line_panels(panels, runs))


def draw_map_against_accuracy(scenes: DataFrame, styles: RunStyles) -> Chart:
    """Draw `theory_of_space.scene_maps`, with a panel for each run and a dot for each scene."""
    table = with_floats(scenes, ["map_correctness", "accuracy", "r", "p"])

    def make_panel(run: Run) -> LinePanel:
        own = table[table["run_label"] == run.model]

        def plot(_runs: Sequence[Run], ax: Axes) -> None:
            ax.scatter(own["map_correctness"], own["accuracy"], 14, run.style.colour, clip_on=False)
            ax.set(xlim=(0, 1), xticks=[0, 0.5, 1])
            ax.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
            use_percent_on_y(ax)

        correlation = _describe_correlation(own["r"].iloc[0], own["p"].iloc[0], len(own))
        return LinePanel(plot, "Correctness of the last map", "Average score", f"{run.label}\n{correlation}")

    panels = [make_panel(run) for run in _list_runs(scenes, styles)]
    caption = "Each dot is a scene. r is Pearson's, and its p is two-sided."
    return Chart(arrange_lines(panels, [[]]), caption, name_line_panels(panels, []))


def _describe_correlation(r: float, p: float, n: int) -> str:
    if math.isnan(r):
        return f"n = {n}"
    return f"r = {format_decimal(r, 2)}, {'p < 0.001' if p < 0.001 else f'p = {p:.3f}'}, n = {n}"


def _list_runs(table: DataFrame, styles: RunStyles) -> list[Run]:
    """A run whose evaluation mode is unknown says so, and so does one that lacks scenes which others have."""
    rows, marked = table.drop_duplicates("run_label"), []
    runs = styles.name_runs(zip(rows["run_label"], rename_runs(rows, "run_label"), rows["model"], strict=True))
    for run, row in zip(runs, rows.to_dict("records"), strict=True):
        marks = ["mode unknown"] if row.get("mode") == "unknown" else []
        marks += ["partial"] if row.get("is_partial") else []
        marked.append(mark_run(run, ", ".join(marks)) if marks else run)
    return marked
