"""A trend, as a table for each line of checkpoints."""

from spatialiq.output.screens.numbers import difference_cells, interval, rate, whole
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen
from spatialiq.queries.caveats import describe_correction
from spatialiq.queries.lines import Checkpoint
from spatialiq.queries.trend import Trend

_CHANGE = ["Change" + NO_STAR, "95% interval", "p (Holm)", "Fixed", "Broken"]


def draw_trend(screen: Screen, trend: Trend) -> None:
    for line in trend.lines:
        checkpoints = line.checkpoints
        shares_a_step = len({each.run.step for each in checkpoints}) < len(checkpoints)
        screen.heading(line.name)
        screen.table(
            ["Step", "<Run", "Accuracy", "95% interval", "n", "Blank", *_CHANGE, "<"],
            [_cells(each, with_model=shares_a_step) for each in checkpoints],
        )
    sentences = [f"Change is in points since the step before, on the {trend.benchmark.item_noun}s that the two share."]
    sizes = sorted({each.change.n_tests for line in trend.lines for each in line.checkpoints if each.change} - {0})
    if sizes:
        bound = f" ({sizes[0]} in the shortest)" if len(sizes) > 1 else ""
        sentences.append(f"* p < 0.05 {describe_correction(sizes[-1])}, along each line{bound}.")
    if n_totals := max(line.total.n_tests if line.total else 0 for line in trend.lines):
        sentences.append(f"Last steps are judged against first ones {describe_correction(n_totals)}.")
    screen.blank_line()
    screen.legend(" ".join(sentences))


def _cells(checkpoint: Checkpoint, *, with_model: bool) -> list[Cell]:
    score = checkpoint.score
    return [
        str(checkpoint.run.step),
        checkpoint.run.model if with_model else "",
        (rate(score.accuracy), "bold"),
        interval(score.ci_low, score.ci_high),
        whole(score.n),
        whole(score.n_unscored or None),
        *(difference_cells(checkpoint.change) if checkpoint.change else ["" for _ in _CHANGE]),
        ("partial" if score.is_partial else "", "yellow"),
    ]
