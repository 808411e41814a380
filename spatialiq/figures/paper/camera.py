"""The effect of each camera factor, with a panel for each task."""

from dataclasses import replace

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.bars import Panel, Scale, arrange_panels, choose_ticks, name_panels, plot_dots
from spatialiq.figures.layout import Chart, Plot
from spatialiq.figures.paper.names import name_tasks
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import select_estimates
from spatialiq.figures.text import format_decimal, use_minus_sign

_COLUMNS = ["delta_high_minus_low", "ci_low", "ci_high"]


def draw_effects(table: DataFrame, benchmark: Benchmark, styles: RunStyles) -> Chart:
    ticks = choose_ticks(table[_COLUMNS].to_numpy(float).ravel(), symmetric=True)
    scale = Scale(
        "Change in accuracy, in percentage points",
        ticks[0],
        ticks[-1],
        ticks,
        format_tick=lambda tick: use_minus_sign(f"{100 * tick:g}"),
        format_value=lambda value: format_decimal(100 * value, 1, signed=True),
    )
    runs, rows = styles.list_runs(table), []
    named: dict[str, Plot] = {}
    for factor in sorted(set(table["factor"]), reverse=True):
        effects = table[table["factor"] == factor]
        panels = [
            Panel(name, scale, _select_effects(effects[effects["source_task"] == task]), task == "main")
            for task, name in name_tasks(effects, benchmark).items()
        ]
        first, *others = arrange_panels(panels, runs, plot_dots)
        rows += [replace(first, heading=_write_heading(factor, effects)), *others]
        named |= {f"{factor.title()}: {task}": plot for task, plot in name_panels(panels, runs, plot_dots).items()}
    return Chart(
        rows,
        "Lines are 95% intervals that treat the two cameras as independent samples. A filled marker and a bold value "
        "mean p < 0.05 by Welch's test, not adjusted for multiple tests.",
        named,
    )


def _select_effects(rows: DataFrame) -> DataFrame:
    return select_estimates(rows, *_COLUMNS).assign(is_significant=rows["p_value"].to_numpy(float) < 0.05)


def _write_heading(factor: str, effects: DataFrame) -> str:
    if factor == "perspective":
        return "Perspective: strong (fov 3 or more) minus weak"
    levels = {f"{high:g} minus {low:g}" for high, low in zip(effects["high_level"], effects["low_level"], strict=True)}
    return f"Offset: {levels.pop() if len(levels) == 1 else 'the higher in each run minus the lower'}"
