"""Object Counting accuracy by which of its two parts were right, as a 2×2 square for each run."""

import math
from functools import partial

from matplotlib import rcParams
from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.heatmaps import Cell, ColourScale, Heatmap, arrange_colorbar, plot_heatmap
from spatialiq.figures.layout import Chart, Row, measure_axes, measure_title, share_room, split
from spatialiq.figures.run_styles import Run, RunStyles
from spatialiq.figures.text import (
    POINTS_PER_INCH,
    format_percent,
    format_whole_percent,
    measure_em,
    measure_line_height,
    measure_width,
    wrap,
)
from spatialiq.figures.theme import background, name_font, panel_font, small_font

_SCALE = ColourScale("Object Counting accuracy", "Blues", 0, 1, format_whole_percent)
_OUTCOMES = {1: "right", 0: "wrong"}
_SUBTITLE_ROOM = 1.7  # The strip of colour and the overall score take this many lines.


def draw_squares(table: DataFrame, _benchmark: Benchmark, styles: RunStyles) -> Chart:
    runs = styles.list_runs(table, table.set_index("model")["overall_main_accuracy"].to_dict())

    em, line = measure_em(**small_font()), measure_line_height(**small_font())
    left = measure_width(["Visible"], **name_font()) + em
    narrowest = 2 * (measure_width(["no scenes", f"n = {table['n'].max():,}"], **small_font()) + 0.5 * em)
    columns, width = share_room(len(runs), narrowest, left=left, gap=em)
    width = min(width, 1.6 * narrowest)

    def draw(ax: Axes, run: Run, column: int = 0) -> None:
        plot_square(table[table["model"] == run.model], run, ax)
        if column:
            ax.set_yticks([])

    rows = [
        Row(
            [partial(draw, run=run, column=column) for column, run in enumerate(shown)],
            width,
            height=5.6 * line,
            gap=em,
            left=left,
            above=measure_title([_wrap_label(run, width) for run in shown]) + _SUBTITLE_ROOM * line,
            below=2 * line + 1.6 * em,
        )
        for shown in split(runs, columns)
    ]
    return Chart(
        [*rows, arrange_colorbar(_SCALE)],
        "How often the total is right, by whether the visible and the hidden count were right in the same scene. "
        "n is the number of such scenes: where it is small, the rate says little. Nothing is adjusted for chance.",
        {run.label: partial(draw, run=run) for run in runs},
    )


def plot_square(rows: DataFrame, run: Run, ax: Axes) -> Axes:
    """Draw one run's four rows, under its name and a strip of its colour."""
    found = {
        (row["visible_correct"], row["hidden_correct"]): _make_cell(row["main_accuracy"], row["n"])
        for row in rows.to_dict("records")
    }
    cells = [[found[visible, hidden] for hidden in _OUTCOMES] for visible in _OUTCOMES]
    visible, hidden = ([f"{part}\n{outcome}" for outcome in _OUTCOMES.values()] for part in ("Visible", "Hidden"))
    plot_heatmap(Heatmap(cells, visible, hidden, _SCALE), ax)
    (width, height), line = measure_axes(ax), measure_line_height(**small_font())
    strip = Rectangle((0, 1.01), 1, 0.4 * line / height, facecolor=run.style.colour, hatch=run.style.hatch)
    strip.set(transform=ax.transAxes, edgecolor=background(), linewidth=0, clip_on=False)
    ax.add_artist(strip)
    overall = rows["overall_main_accuracy"].iloc[0]
    subtitle = "no scenes" if math.isnan(overall) else f"{format_percent(overall)} overall"
    ax.text(0.5, 1.01 + 0.75 * line / height, subtitle, transform=ax.transAxes, ha="center", **small_font())
    pad = rcParams["axes.titlepad"] + _SUBTITLE_ROOM * line * POINTS_PER_INCH
    ax.set_title(_wrap_label(run, width), loc="center", weight="bold", y=1, pad=pad)
    return ax


def _wrap_label(run: Run, width: float) -> str:
    return wrap(run.label, round(width, 6), **panel_font(is_bold=True))


def _make_cell(accuracy: float, n: int) -> Cell:
    return Cell(text="no scenes") if math.isnan(accuracy) else Cell(accuracy, f"{format_percent(accuracy)}\nn = {n:,}")
