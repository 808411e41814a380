"""Object Counting accuracy by which of its two parts were right, as a 2×2 square for each run."""

import math
from functools import partial

from matplotlib.axes import Axes
from matplotlib.patches import Rectangle
from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.heatmaps import Cell, ColourScale, arrange_colorbar, plot_heatmap
from spatialiq.figures.layout import CaptionedFigure, Row, split_evenly, stack_rows
from spatialiq.figures.run_styles import Run, RunStyles
from spatialiq.figures.text import format_percent, format_whole_percent, measure_height, wrap

_SCALE = ColourScale("Object Counting accuracy", "Blues", 0, 1, format_whole_percent)
_OUTCOMES = {1: "right", 0: "wrong"}
_WIDTH, _HEIGHT = 1.72, 1.04  # These are inches.


def draw_squares(table: DataFrame, _benchmark: Benchmark, styles: RunStyles) -> CaptionedFigure:
    runs = styles.list_runs(table, table.set_index("model")["overall_main_accuracy"].to_dict())

    def draw(ax: Axes, run: Run, column: int) -> None:
        plot_square(table[table["model"] == run.model], run, ax)
        if column:
            ax.set_yticks([])

    rows = [
        Row(
            [partial(draw, run=run, column=column) for column, run in enumerate(shown)],
            _WIDTH,
            _HEIGHT,
            gap=0.25,
            left=0.6,
            right=0.05,
            above=measure_height(map(_wrap_label, shown)) + 0.3,
            below=0.55,
        )
        for shown in split_evenly(runs, 5 if len(runs) <= 25 else 8)
    ]
    return stack_rows(
        [*rows, arrange_colorbar(_SCALE)],
        "How often the total is right, by whether the visible and the hidden count were right in the same scene. "
        "n is the number of such scenes: where it is small, the rate says little. Nothing is adjusted for chance.",
    )


def plot_square(rows: DataFrame, run: Run, ax: Axes) -> Axes:
    """Draw one run's four rows, under its name and a strip of its colour."""
    found = {
        (row["visible_correct"], row["hidden_correct"]): _make_cell(row["main_accuracy"], row["n"])
        for row in rows.to_dict("records")
    }
    cells = [[found[visible, hidden] for hidden in _OUTCOMES] for visible in _OUTCOMES]
    visible, hidden = ([f"{part}\n{outcome}" for outcome in _OUTCOMES.values()] for part in ("Visible", "Hidden"))
    plot_heatmap(cells, visible, hidden, _SCALE, ax)
    strip = Rectangle((0, 1.02), 1, 0.06, facecolor=run.style.colour, edgecolor="white", hatch=run.style.hatch)
    strip.set(transform=ax.transAxes, linewidth=0, clip_on=False)
    ax.add_artist(strip)
    overall = rows["overall_main_accuracy"].iloc[0]
    subtitle = "no scenes" if math.isnan(overall) else f"{format_percent(overall)} overall"
    ax.text(0.5, 1.14, subtitle, transform=ax.transAxes, ha="center")
    ax.set_title(_wrap_label(run), loc="center", weight="bold", y=1.14, pad=13)
    return ax


def _wrap_label(run: Run) -> str:
    return wrap(run.label, _WIDTH + 0.1, weight="bold")


def _make_cell(accuracy: float, n: int) -> Cell:
    return Cell(text="no scenes") if math.isnan(accuracy) else Cell(accuracy, f"{format_percent(accuracy)}\nn = {n:,}")
