"""A trend: a table for each family."""

from itertools import groupby

from spatialiq.answers.answer import Answer
from spatialiq.answers.trend import series_of
from spatialiq.cli.screens.numbers import change, interval, p_value, rate, signed_interval, whole
from spatialiq.cli.screens.screen import NO_STAR, Screen


def draw(screen: Screen, answer: Answer) -> None:
    for series, group in groupby(answer.rows, series_of):
        steps = list(group)
        has_twins = len({row["step"] for row in steps}) < len(steps)
        screen.heading(series)
        screen.table(
            [
                "Step",
                "<Run",
                "Accuracy",
                "95% interval",
                "n",
                "Change" + NO_STAR,
                "95% interval",
                "p (Holm)",
                "Fixed",
                "Broken",
                "<",
            ],
            [
                [
                    str(row["step"]),
                    row["model"] * has_twins,
                    (rate(row["accuracy"]), "bold"),
                    interval(row["ci_low"], row["ci_high"]),
                    whole(row["n"]),
                    change(row),
                    signed_interval(row["difference_ci_low"], row["difference_ci_high"]),
                    p_value(row["p_holm"]),
                    whole(row["fixed"]),
                    whole(row["broken"]),
                    ("partial" * row["is_partial"], "yellow"),
                ]
                for row in steps
            ],
        )
    screen.blank_line()
    screen.legend(
        f"Change is in points since the step before, on the {answer.benchmark.item_noun}s that the two share. "
        "* p < 0.05 after Holm's correction for the family's steps."
    )
