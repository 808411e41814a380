"""The figure of `trend`: accuracy by training step, with a line for each family of checkpoints or recipe."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from pandas import DataFrame

from spatialiq.figures.curves import LinePanel, arrange_lines, name_line_panels
from spatialiq.figures.layout import Chart, Plot, Row, measure_axes
from spatialiq.figures.run_styles import Run, RunStyles
from spatialiq.figures.tables import with_floats
from spatialiq.figures.text import measure_width
from spatialiq.figures.theme import small_font
from spatialiq.phrases import count, points
from spatialiq.stats import SIGNIFICANCE

_NUMBERS = ("step", "accuracy", "ci_low", "ci_high", "baseline", "difference", "p_holm")
_ROUND_STEPS = [1, 2, 2.5, 5, 10]
_ROOM_ABOVE = 0.87


def draw_trend(trend: DataFrame, styles: RunStyles) -> Chart:
    """Draw the table that `Warehouse.trend` returns. Steps and epochs get a panel each."""
    by_unit = [rows for _, rows in trend.groupby("step_unit", sort=False)]
    has_band = trend.groupby("line")["n_seeds"].max() > 1
    sentences = ["Bands are 95% intervals over items and seeds."] if has_band.any() else []
    sentences += [] if has_band.all() else ["Bars are 95% intervals over items."]
    if trend["line"].duplicated().any():
        sentences.append("A ring marks a line's best checkpoint.")
    if any(rows["line"].nunique() == 1 for rows in by_unit):
        sentences.append("A number marks a significant change from the step before, in points.")
    if trend["baseline"].notna().any():
        sentences.append("A dotted line is the baseline.")
    rows: list[Row] = []
    panels: dict[str, Plot] = {}
    for table in by_unit:
        firsts = table.drop_duplicates("line")
        series = styles.name_runs(zip(firsts["line"], firsts["display_name"], firsts["recipe"], strict=True))
        panel = LinePanel(partial(plot_trend, table), f"Training {table['step_unit'].iloc[0]}", "Accuracy")
        rows += arrange_lines([panel], [series])
        panels |= name_line_panels([panel], series)
    return Chart(rows, " ".join(sentences), panels)


def plot_trend(trend: DataFrame, series: Sequence[Run], ax: Axes) -> Axes:
    """Draw each series with its intervals and its baseline. A lone series also shows its significant changes."""
    table = with_floats(trend, _NUMBERS)
    for line in series:
        steps, colour = table[table["line"] == line.model], line.style.colour
        if len(steps) > 1 and steps["n_seeds"].max() > 1:
            ax.fill_between(steps["step"], steps["ci_low"], steps["ci_high"], color=colour, alpha=0.18, linewidth=0)
        else:
            ax.vlines(steps["step"], steps["ci_low"], steps["ci_high"], colour, linewidth=1.1)
        if len(steps) > 1:
            best = steps[steps["is_best"]]
            ring: dict[str, Any] = {"marker": "o", "facecolors": "none", "edgecolors": colour, "clip_on": False}
            ax.scatter(best["step"], best["accuracy"], (2.6 * rcParams["lines.markersize"]) ** 2, **ring)
        ax.plot(steps["step"], steps["accuracy"], label=line.label, clip_on=False, **line.style.line)
        marker = "_" if len(steps) == 1 else ""
        ax.plot(steps["step"], steps["baseline"], color=colour, linestyle=":", linewidth=0.9, marker=marker)
    tops, most_seeds = table["ci_high"].fillna(table["accuracy"]), table.groupby("line")["n_seeds"].transform("max")
    bottoms = table["ci_low"].fillna(table["accuracy"])
    is_shown = table["line"].isin([line.model for line in series])
    for row in table.assign(top=tops, bottom=bottoms, most_seeds=most_seeds)[is_shown].to_dict("records"):
        words = [points(row["difference"])] if table["line"].nunique() == 1 and row["p_holm"] < SIGNIFICANCE else []
        if row["is_partial"]:
            words.append("partial")
        if row["n_seeds"] < row["most_seeds"]:
            words.append(count(row["n_seeds"], "seed"))
        if words:
            # Near the top of the panel there is room only under the interval.
            y, rise, side = (row["bottom"], -5, "top") if row["top"] > _ROOM_ABOVE else (row["top"], 3, "bottom")
            place: dict[str, Any] = {"xy": (row["step"], y), "xytext": (0, rise), "textcoords": "offset points"}
            ax.annotate("\n".join(words), ha="center", va=side, annotation_clip=False, **place, **small_font())

    first, last = table["step"].min(), table["step"].max()
    margin = 0.05 * (last - first) or 0.5
    highest = table[["accuracy", "ci_high", "baseline"]].max().max()
    ax.set(xlim=(first - margin, last + margin), ylim=(0, min(1.0, 1.15 * highest) or 1.0))
    n_ticks = measure_axes(ax)[0] / measure_width([f"{last:,.0f}    "], **small_font())
    ax.xaxis.set_major_locator(
        MaxNLocator(int(min(8, max(2, n_ticks))), integer=True, min_n_ticks=1, steps=_ROUND_STEPS)
    )
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:z,.0f}"))
    ax.yaxis.set_major_locator(MaxNLocator(8, steps=_ROUND_STEPS))
    ax.yaxis.set_major_formatter(lambda rate, _: f"{100 * rate:g}%")
    ax.grid(visible=True, axis="y")
    return ax
