"""A comparison, and its list of items."""

from itertools import groupby

from spatialiq.answers.answer import Answer
from spatialiq.cli.screens.numbers import change, p_value, rate, signed_interval, whole
from spatialiq.cli.screens.screen import NO_STAR, Cell, Screen
from spatialiq.table import Record

_NUMBERS = ["A", "B", "B - A" + NO_STAR, "95% interval", "p (Holm)", "Fixed", "Broken", "n"]


def draw(screen: Screen, answer: Answer) -> None:
    benchmark, rows = answer.benchmark, answer.rows
    has_target = any(row.get("clusters_needed") for row in rows)
    if "level" in answer.table.columns:
        for task, levels in groupby(rows, lambda row: row["task"]):
            screen.heading(f"{benchmark.name_of(task)} ({task})")
            screen.table(
                [f"<{rows[0]['factor']}", *_NUMBERS, "Needed"],
                [[row["level"] or "(other)", *_numbers(row), whole(row.get("clusters_needed"))] for row in levels],
            )
    else:
        screen.blank_line()
        screen.table(
            ["<Task", "<", *_NUMBERS],
            [[_task(answer, row), (answer.benchmark.file_name_of(row["task"]), "dim"), *_numbers(row)] for row in rows],
        )
        if has_target:
            _draw_power(screen, answer)
    screen.blank_line()
    screen.legend(
        f"Differences are in {'chance-adjusted ' * rows[0]['chance_adjusted']}points, paired by {benchmark.item_noun}. "
        f"{benchmark.clustering(rows)} * p < 0.05 after Holm's correction for all rows; the intervals "
        "are uncorrected. Fixed: wrong in A and right in B"
        + (", before any adjustment." if rows[0]["chance_adjusted"] else ".")
        + f" Needed: the {benchmark.cluster_noun}s that would detect the difference asked for 80% of the time."
        * has_target
    )


def draw_items(screen: Screen, answer: Answer) -> None:
    for task, items in groupby(answer.rows, lambda row: row["task"]):
        screen.heading(f"{answer.benchmark.name_of(task)} ({task})")
        screen.table(
            [f"<{answer.benchmark.item_noun.title()}", "<A", "<B", "<Truth"],
            [[row["item"], _answer(row, "a"), _answer(row, "b"), _truth(row)] for row in items],
            is_keyed=True,
        )


def _draw_power(screen: Screen, answer: Answer) -> None:
    screen.blank_line()
    screen.table(
        ["<Task", f"{answer.benchmark.cluster_noun.title()}s", "Smallest detectable difference", "Needed"],
        [
            [
                _task(answer, row),
                whole(row["n_clusters"]),
                "" if row["detectable"] is None else f"{100 * row['detectable']:.1f}",
                whole(row["clusters_needed"]),
            ]
            for row in answer.rows
        ],
    )


def _task(answer: Answer, row: Record) -> Cell:
    return answer.benchmark.name_of(row["task"]), "bold" if row["task"] == answer.benchmark.headline_task else ""


def _numbers(row: Record) -> list[Cell]:
    return [
        rate(row["accuracy_a"]),
        rate(row["accuracy_b"]),
        change(row),
        signed_interval(row["ci_low"], row["ci_high"]),
        p_value(row["p_holm"]),
        *(whole(row[name]) for name in ("fixed", "broken", "n")),
    ]


def _answer(row: Record, side: str) -> Cell:
    score = row[f"score_{side}"]
    return row[f"answer_{side}"] or (f"(scored {score:g})", "dim")


def _truth(row: Record) -> str:
    return " / ".join(dict.fromkeys(truth for truth in (row["truth_a"], row["truth_b"]) if truth))
