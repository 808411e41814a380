"""The leaderboard."""

from spatialiq.answers.answer import Answer
from spatialiq.cli.screens.numbers import interval, rate, whole
from spatialiq.cli.screens.screen import Screen


def draw(screen: Screen, answer: Answer) -> None:
    benchmark, rows = answer.benchmark, answer.rows
    accuracy = "Adjusted" if rows[0]["chance_adjusted"] else "Accuracy"
    screen.blank_line()
    screen.table(
        ["Rank", "Could be", "<Run", accuracy, "95% interval", "Baseline", f"{benchmark.item_noun.title()}s", "<"],
        [
            [
                str(row["rank"]),
                "-".join(dict.fromkeys(map(str, (row["rank_best"], row["rank_worst"])))),
                answer.names[row["run_id"]],
                (rate(row["accuracy"]), "bold"),
                interval(row["ci_low"], row["ci_high"]),
                rate(row["baseline"]),
                whole(row["n"]),
                (", ".join(["partial"] * row["is_partial"] + ["warning"] * bool(row["warnings"])), "yellow"),
            ]
            for row in rows
        ],
    )
    screen.blank_line()
    screen.legend(
        f"{benchmark.clustering(rows)} Could be: the ranks that paired tests of all pairs leave open (Holm, 5%)."
        + " Baseline: guessing, or always giving the commonest true answer."
        * any(row["baseline"] is not None for row in rows)
    )
