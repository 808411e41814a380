"""Whether each run's total is the sum of its parts."""

from pandas import DataFrame

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.figures.bars import Panel, Scale, arrange_panels, choose_ticks, make_rate_scale, name_panels
from spatialiq.figures.layout import Chart
from spatialiq.figures.run_styles import RunStyles
from spatialiq.figures.tables import select_estimates
from spatialiq.figures.text import format_decimal, use_minus_sign


def draw_residuals(table: DataFrame, _benchmark: Benchmark, styles: RunStyles) -> Chart:
    is_any_negative = (table["prediction_correlation_r"] < 0).any()
    correlation = _make_scale("Pearson's r", [-1, 0, 1] if is_any_negative else [0, 0.5, 1])
    size = _make_scale("Objects", choose_ticks(table["mean_absolute_residual"]))
    bias = _make_scale("Objects", choose_ticks(table["residual_bias"], symmetric=True))
    panels = [
        Panel(title, scale, select_estimates(table, column))
        for title, column, scale in [
            ("Total against visible + hidden", "prediction_correlation_r", correlation),
            ("Residual is zero", "exact_match_rate", make_rate_scale("Share of scenes")),
            (
                "Residual is zero, both parts wrong",
                "both_wrong_exact_match_rate",
                make_rate_scale("Share of those scenes"),
            ),
            ("Mean size of the residual", "mean_absolute_residual", size),
            ("Mean residual", "residual_bias", bias),
        ]
    ]
    runs = styles.list_runs(table, table.set_index("model")["exact_match_rate"].to_dict())
    return Chart(
        arrange_panels(panels, runs),
        "The residual is the error in a run's total, less the errors in its own visible and hidden counts. It is zero "
        "when the total carries exactly the errors of its parts, whether or not the total is right.",
        name_panels(panels, runs),
    )


def _make_scale(label: str, ticks: list[float]) -> Scale:
    shown = ticks if ticks[-1] < 1000 else [0, ticks[-1]]  # More labels of this length would collide.
    return Scale(label, ticks[0], ticks[-1], shown, lambda tick: use_minus_sign(f"{tick:.3g}"), _format_value)


def _format_value(value: float) -> str:
    return use_minus_sign(f"{value:.1e}") if abs(value) >= 1e4 else format_decimal(value, 2)
