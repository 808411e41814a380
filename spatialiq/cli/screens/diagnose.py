"""A diagnosis, section by section."""

import math
import re
from itertools import groupby

from spatialiq.answers.answer import Answer, is_significant
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.diagnose import FIRST_FAILURES, WRONG_COMPONENTS, section, shortfall
from spatialiq.cli.screens.numbers import interval, rate, whole
from spatialiq.cli.screens.screen import NO_STAR, Cell, Screen
from spatialiq.table import Record

_DISTRACTORS_SHOWN = 2  # For each task, besides any that is significant.


def draw(screen: Screen, answer: Answer) -> None:
    for name, draw_section in _SECTIONS.items():
        if rows := section(answer.rows, name):
            draw_section(screen, rows, answer.benchmark)


def _accuracy(screen: Screen, rows: list[Record], benchmark: Benchmark) -> None:
    screen.heading("Accuracy")
    screen.table(
        ["<Task", "<", "Accuracy", "95% interval", "Baseline", "Human", "n", "<"],
        [
            [
                (benchmark.name_of(row["task"]), "bold" if row["task"] == benchmark.headline_task else ""),
                (benchmark.file_name_of(row["task"]), "dim"),
                (rate(row["value"]), "bold"),
                interval(row["ci_low"], row["ci_high"]),
                rate(row["baseline"]),
                rate(row["human"]),
                whole(row["n"]),
                (shortfall(row) and ("below baseline" if shortfall(row) == "below" else "near baseline"), "yellow"),
            ]
            for row in rows
        ],
    )


def _hierarchy(screen: Screen, rows: list[Record], benchmark: Benchmark) -> None:
    screen.heading("Hierarchy: how often one task is right given that the other is, with 95% intervals")
    screen.table(
        ["<Prerequisite -> dependent", "Dependent\ngiven prereq.", "n", "Prereq. given\ndependent", "n"],
        [
            [
                f"{benchmark.name_of(forward['subject'])} -> {benchmark.name_of(forward['task'])}",
                *_conditional(forward),
                *_conditional(backward),
            ]
            for forward, backward in zip(rows[::2], rows[1::2], strict=True)
        ],
    )


def _conditional(row: Record) -> list[Cell]:
    if row["ci_low"] is None:
        return [rate(row["value"]) or "undefined", whole(row["n"])]
    bounds = f"({math.floor(100 * row['ci_low'])}-{math.ceil(100 * row['ci_high'])})"
    return [f"{rate(row['value'])} {bounds:>8}", whole(row["n"])]


def _totals(screen: Screen, rows: list[Record], _benchmark: Benchmark) -> None:
    wrong, right = (
        {row["subject"]: row for row in rows if row["measure"] == f"{kind}_total"} for kind in ("wrong", "right")
    )
    screen.heading("Totals, by which of their two components is wrong")
    screen.table(
        ["<Wrong component", f"Of {wrong['both']['n']:,} wrong", "Share", f"Of {right['both']['n']:,} right", "Share"],
        [
            [words, *(cell for row in (wrong[case], right[case]) for cell in (whole(row["count"]), rate(row["value"])))]
            for case, words in WRONG_COMPONENTS.items()
            if case != "unscored" or wrong[case]["count"] or right[case]["count"]
        ],
    )


def _first_failures(screen: Screen, rows: list[Record], benchmark: Benchmark) -> None:
    screen.heading("Wrong components of wrong totals, by their first wrong prerequisite")
    screen.table(
        ["<Component", "<First wrong prerequisite", "Scenes", "Share"],
        [
            [
                "" if index else f"{benchmark.name_of(task)} ({row['n']:,})",
                FIRST_FAILURES.get(row["subject"]) or benchmark.name_of(row["subject"]),
                whole(row["count"]),
                rate(row["value"]),
            ]
            for task, failures in groupby(rows, lambda row: row["task"])
            for index, row in enumerate(failures)
        ],
    )


def _counting_errors(screen: Screen, rows: list[Record], benchmark: Benchmark) -> None:
    by_task = {task: {row["measure"]: row for row in each} for task, each in groupby(rows, lambda row: row["task"])}
    screen.heading("Counting errors, in objects")
    screen.table(
        ["<Task", "Mean absolute", "Bias", "95% interval", "Too low", "Too high", "Off by one", "n"],
        [
            [
                benchmark.name_of(task),
                f"{measures['mean_absolute_error']['value']:.3f}",
                f"{(bias := measures['bias'])['value']:+z.3f}",
                "" if bias["ci_low"] is None else f"{bias['ci_low']:+z.2f} to {bias['ci_high']:+z.2f}",
                *(rate(measures[name]["value"]) for name in ("too_low", "too_high", "off_by_one")),
                whole(bias["n"]),
            ]
            for task, measures in by_task.items()
        ],
    )


def _distractors(screen: Screen, rows: list[Record], benchmark: Benchmark) -> None:
    screen.heading("Wrong options picked most often")
    lines: list[list[Cell]] = []
    for task, picks in groupby(zip(rows[::2], rows[1::2], strict=True), lambda pair: pair[0]["task"]):
        for index, (of_all, of_wrong) in enumerate(picks):
            if index < _DISTRACTORS_SHOWN or is_significant(of_all) or is_significant(of_wrong):
                option = re.sub(r"_fallback_unique_([0-9]+)$", r" (filler \1)", of_all["subject"])
                lines.append(["" if index else benchmark.name_of(task), option, *_pick(of_all), *_pick(of_wrong)])
    screen.table(["<Task", "<Option", "Of all" + NO_STAR, "Guessing", "Of wrong" + NO_STAR, "Guessing"], lines)
    screen.legend(
        "Guessing: the most that blind guessing would pick it, where the options are known. * picked more often "
        "than that (Holm, 5%). A filler is a random option that only kept an error's name. --format csv lists all."
    )


def _pick(row: Record) -> list[Cell]:
    share = rate(row["value"])
    return [(share + "*", "bold") if is_significant(row) else share + NO_STAR, rate(row["baseline"])]


_SECTIONS = {
    "accuracy": _accuracy,
    "hierarchy": _hierarchy,
    "totals": _totals,
    "first_failures": _first_failures,
    "counting_errors": _counting_errors,
    "distractors": _distractors,
}
