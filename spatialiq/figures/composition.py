"""Whether each run's total is the sum of its parts."""

from spatialiq.figures.accuracy import rate_scale
from spatialiq.figures.cells import Rows, decimal, number
from spatialiq.figures.page import Page
from spatialiq.figures.panels import Mark, Panel, Scale, draw_panels, round_ticks
from spatialiq.figures.runs import Cast


def diagnostics(rows: Rows, cast: Cast) -> Page:
    def values(column: str) -> dict[str, float]:
        return {row["model"]: number(row[column]) for row in rows}

    def panel(title: str, column: str, scale: Scale) -> Panel:
        return Panel(title, scale, {model: Mark(value) for model, value in values(column).items()})

    is_any_negative = any(r < 0 for r in values("prediction_correlation_r").values())
    correlation = _scale("Pearson's r", [-1, 0, 1] if is_any_negative else [0, 0.5, 1])
    size = _scale("Objects", round_ticks(values("mean_absolute_residual").values()))
    bias = _scale("Objects", round_ticks(values("residual_bias").values(), symmetric=True))
    panels = [
        panel("Total against visible + hidden", "prediction_correlation_r", correlation),
        panel("Residual is zero", "exact_match_rate", rate_scale("Share of scenes")),
        panel("Residual is zero, both parts wrong", "both_wrong_exact_match_rate", rate_scale("Share of those scenes")),
        panel("Mean size of the residual", "mean_absolute_residual", size),
        panel("Mean residual", "residual_bias", bias),
    ]
    page = Page(
        "The residual is the error in a run's total, less the errors in its own visible and hidden counts. It is zero "
        "when the total carries exactly the errors of its parts, whether or not the total is right."
    )
    draw_panels(page, cast.runs(rows, values("exact_match_rate")), panels, columns=5, width=1.15)
    return page


def _scale(label: str, ticks: list[float]) -> Scale:
    shown = ticks if ticks[-1] < 1000 else [0, ticks[-1]]  # Longer labels would collide.
    return Scale(label, ticks[0], ticks[-1], shown, lambda tick: f"{tick:.3g}".replace("-", "−"), _value_text)


def _value_text(value: float) -> str:
    return f"{value:.1e}".replace("-", "−") if abs(value) >= 1e4 else decimal(value, 2)
