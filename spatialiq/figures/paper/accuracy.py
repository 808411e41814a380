"""Accuracy with its interval, by task, by kind of object and by difficulty."""

from typing import Any

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark, Factor
from spatialiq.figures.bars import Panel, arrange_panels, make_rate_scale, name_panels
from spatialiq.figures.curves import Curves, arrange_lines, choose_ceiling, make_factor_panel, name_line_panels
from spatialiq.figures.layout import Chart
from spatialiq.figures.paper.names import name_object, name_tasks
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import select_estimates

_INTERVALS = "the paper's 95% Wilson intervals, which treat scenes as independent"
_RAW = ("accuracy", "ci_low_wilson", "ci_high_wilson")
_ADJUSTED = ("chance_adjusted_accuracy", "chance_adjusted_ci_low", "chance_adjusted_ci_high")


def draw_by_task(table: DataFrame, benchmark: Benchmark, styles: RunStyles) -> Chart:
    is_adjusted = table["chance_level"].notna().any()
    label = "Chance-adjusted accuracy" if is_adjusted else "Accuracy"
    scale = make_rate_scale(label, table["chance_adjusted_ci_low"].min())
    panels = [
        Panel(name, scale, select_estimates(table[table["source_task"] == task], *_ADJUSTED), task == "main")
        for task, name in name_tasks(table, benchmark).items()
    ]
    headline = select_estimates(table[table["source_task"] == "main"], *_ADJUSTED)
    runs = styles.list_runs(table, headline["value"].to_dict())
    adjustment = " Adjusted for chance: 0% is guessing, and below it is worse than guessing." if is_adjusted else ""
    return Chart(
        arrange_panels(panels, runs),
        "Object Counting is the target, the tasks before it are its prerequisites, and mental rotation is a "
        f"separate probe.{adjustment} Whiskers are {_INTERVALS}.",
        name_panels(panels, runs),
    )


def draw_by_object(table: DataFrame, _benchmark: Benchmark, styles: RunStyles) -> Chart:
    scale = make_rate_scale("Object Counting accuracy")
    panels = [
        Panel(name_object(str(kind)), scale, select_estimates(rows, *_RAW))
        for kind, rows in table.groupby("object_type")
    ]
    runs = styles.list_runs(table, _pool_accuracy(table))
    return Chart(arrange_panels(panels, runs), f"Whiskers are {_INTERVALS}.", name_panels(panels, runs))


def draw_by_difficulty(table: DataFrame, benchmark: Benchmark, styles: RunStyles) -> Chart:
    by_factor = dict(list(table.groupby("factor")))
    factors = [_make_curves(by_factor[each.factor], each) for each in benchmark.factors if each.factor in by_factor]
    runs = styles.list_runs(table, _pool_accuracy(table))
    ceiling = choose_ceiling(table[["ci_high_wilson"]])
    panels = [make_factor_panel(curves, "Object Counting accuracy", ceiling) for curves in factors]
    return Chart(
        arrange_lines(panels, [runs]),
        f"Vertical lines are {_INTERVALS}. "
        "Runs are set slightly apart within each bin. The fill ratio is objects / (columns × layers).",
        name_line_panels(panels, runs),
    )


def _make_curves(rows: DataFrame, factor: Factor) -> Curves:
    order = [each.name for each in factor.bins]
    levels = sorted(set(rows["bin"]), key=order.index if order else int)
    by_model = {str(model): select_estimates(own, *_RAW, by="bin") for model, own in rows.groupby("model")}
    return Curves(factor.name, levels, by_model)


def _pool_accuracy(table: DataFrame) -> dict[Any, float]:
    """Return each model's accuracy over all its rows. It orders the runs, and is never shown."""
    totals = table.groupby("model")[["n_correct", "n"]].sum()
    return (totals["n_correct"] / totals["n"]).to_dict()
