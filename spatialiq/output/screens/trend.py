"""A trend, as a table for each line of checkpoints."""

from spatialiq.output.screens.numbers import difference_cells, interval, rate, whole
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen
from spatialiq.queries.trend import Checkpoint, Trend

_CHANGE = ["Change" + NO_STAR, "95% interval", "p (Holm)", "Fixed", "Broken"]


def draw_trend(screen: Screen, trend: Trend) -> None:
    for name, checkpoints in trend.series.items():
        shares_a_step = len({each.run.step for each in checkpoints}) < len(checkpoints)
        screen.heading(name)
        screen.table(
            ["Step", "<Run", "Accuracy", "95% interval", "n", *_CHANGE, "<"],
            [_cells(each, with_model=shares_a_step) for each in checkpoints],
        )
    screen.blank_line()
    screen.legend(
        f"Change is in points since the step before, on the {trend.benchmark.item_noun}s that the two share. "
        "* p < 0.05 after Holm's correction for the family's steps."
    )


def _cells(checkpoint: Checkpoint, *, with_model: bool) -> list[Cell]:
    score = checkpoint.score
    return [
        str(checkpoint.run.step),
        checkpoint.run.model if with_model else "",
        (rate(score.accuracy), "bold"),
        interval(score.ci_low, score.ci_high),
        whole(score.n),
        *(difference_cells(checkpoint.change) if checkpoint.change else ["" for _ in _CHANGE]),
        ("partial" if score.is_partial else "", "yellow"),
    ]
