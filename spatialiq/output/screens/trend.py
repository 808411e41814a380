"""A trend, as a table for each line of checkpoints."""

from spatialiq.output.screens.numbers import difference_cells, interval, rate, whole
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen
from spatialiq.queries.caveats import describe_correction
from spatialiq.queries.lines import Checkpoint, Line
from spatialiq.queries.recipes import Arm
from spatialiq.queries.trend import Trend

_CHANGE = ["Change" + NO_STAR, "95% interval", "p (Holm)", "Fixed", "Broken"]


def draw_trend(screen: Screen, trend: Trend) -> None:
    for line in trend.lines:
        checkpoints = line.checkpoints
        shares_a_step = len({each.run.step for each in checkpoints}) < len(checkpoints)
        screen.heading(line.name)
        screen.table(
            [line.unit.title(), "<", "<Run", "Accuracy", "95% interval", "Seeds", "n", "Blank", *_CHANGE, "<"],
            [_cells(line, each, with_model=shares_a_step) for each in checkpoints],
        )
        if len(checkpoints) > 1 and line.best:
            screen.paragraph(describe_best(line))
    sentences = [f"Change is in points since the step before, on the {trend.benchmark.item_noun}s that the two share."]
    sizes = sorted({each.change.n_tests for line in trend.lines for each in line.checkpoints if each.change} - {0})
    if sizes:
        bound = f" ({sizes[0]} in the shortest)" if len(sizes) > 1 else ""
        sentences.append(f"* p < 0.05 {describe_correction(sizes[-1])}, along each line{bound}.")
    if n_totals := max(line.total.n_tests if line.total else 0 for line in trend.lines):
        sentences.append(f"Last steps are judged against first ones {describe_correction(n_totals)}.")
    if any(len(line.checkpoints) > 1 for line in trend.lines):
        sentences.append("Tied: not significantly below the best, after Holm's correction along the line.")
    if any(line.held_out_accuracy is not None for line in trend.lines):
        sentences.append(
            f"Held out: each fifth of the {trend.benchmark.cluster_noun}s is scored by the step that is best on the "
            "rest, since the best of several noisy scores is too high."
        )
    if any(each.score.n_seeds > 1 for line in trend.lines for each in line.checkpoints):
        sentences.append("Intervals and tests allow for both items and seeds.")
    screen.blank_line()
    screen.legend(" ".join(sentences))


def describe_best(line: Line) -> str:
    if line.best is None:
        return ""
    sentence = f"The best is {line.unit} {line.best.run.step}, with {rate(line.best.score.accuracy)}."
    if line.held_out_accuracy is None:
        return f"{sentence} A held-out score needs two complete steps and five clusters."
    return f"{sentence} Held out, choosing the best gives {rate(line.held_out_accuracy)}."


def _cells(line: Line, checkpoint: Checkpoint, *, with_model: bool) -> list[Cell]:
    score = checkpoint.score
    standing = "best" if checkpoint is line.best else "tied" if line.is_tied_with_best(checkpoint) else ""
    if standing and checkpoint.against_best and checkpoint.against_best.is_significant:
        standing = "above"  # It cannot be chosen, since it lacks seeds or items.
    # Counts of fixed and broken items say little of a mean over seeds, and the room is needed.
    change = (
        difference_cells(checkpoint.change)[: 3 if len(checkpoint.run.members) > 1 else 5] if checkpoint.change else []
    )
    return [
        str(checkpoint.run.step),
        standing if len(line.checkpoints) > 1 else "",
        checkpoint.run.model if with_model else "",
        (rate(score.accuracy), "bold"),
        interval(score.ci_low, score.ci_high),
        str(score.n_seeds) if isinstance(checkpoint.run, Arm) else "",
        whole(score.n),
        whole(score.n_unscored or None),
        *change,
        *["" for _ in _CHANGE[len(change) :]],
        ("partial" if score.is_partial else "", "yellow"),
    ]
