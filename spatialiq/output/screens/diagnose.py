"""A diagnosis, section by section."""

import math
from itertools import groupby

from spatialiq.output.screens.numbers import in_points, interval, rate, task_cells, whole
from spatialiq.output.screens.screen import NO_STAR, Cell, Screen
from spatialiq.queries.diagnosis import Diagnosis, Distractor, EdgeRate
from spatialiq.stats import SIGNIFICANCE

_DISTRACTORS_SHOWN = 2  # Each task shows this many, besides any that is significant.
_SHORTFALLS = {"below": "below baseline", "not clearly above": "near baseline", "": ""}


def draw_diagnosis(screen: Screen, diagnosis: Diagnosis) -> None:
    _draw_accuracy(screen, diagnosis)
    if diagnosis.repeats:
        _draw_repeats(screen, diagnosis)
    if diagnosis.edge_rates:
        _draw_hierarchy(screen, diagnosis)
    if diagnosis.breakdown:
        _draw_breakdown(screen, diagnosis)
    if diagnosis.first_failures:
        _draw_first_failures(screen, diagnosis)
    if diagnosis.errors:
        _draw_errors(screen, diagnosis)
    if diagnosis.distractors:
        _draw_distractors(screen, diagnosis)


def _draw_accuracy(screen: Screen, diagnosis: Diagnosis) -> None:
    screen.heading("Accuracy")
    screen.table(
        ["<Task", "<", "Accuracy", "95% interval", "<Seeds", "Baseline", "Human", "n", "Blank", "<"],
        [
            [
                *task_cells(diagnosis.benchmark, task),
                (rate(score.accuracy), "bold"),
                interval(score.ci_low, score.ci_high),
                " ".join(f"{100 * seed.accuracy:z4.1f}" for seed in score.seed_scores),
                rate(score.baseline),
                rate(diagnosis.human_accuracy.get(task)),
                whole(score.n),
                whole(score.n_unscored or None),
                (
                    ", ".join(filter(None, ["partial" if score.is_partial else "", _SHORTFALLS[score.shortfall]])),
                    "yellow",
                ),
            ]
            for task, score in diagnosis.scores.items()
        ],
    )


def _draw_repeats(screen: Screen, diagnosis: Diagnosis) -> None:
    screen.heading("Repeats")
    rows = []
    for each in diagnosis.repeats:
        values = {found["measure"]: found["value"] for found in each.measures}
        measures = [rate(values.get(name)) for name in ("pass_at_k", "all_of_k", "majority")]
        errors = [in_points(error, 2) for error in (each.se, each.se_sampling, each.se_unlimited)]
        rows.append([diagnosis.benchmark.name_of(each.task), whole(each.k), *measures, *errors])
    screen.table(
        ["<Task", "k", "pass@k", "all@k", "Majority", "Standard\nerror", "From\nsampling", "With unlimited\nsampling"],
        rows,
    )


def _draw_hierarchy(screen: Screen, diagnosis: Diagnosis) -> None:
    name_of = diagnosis.benchmark.name_of
    intervals = ", with 95% intervals" if len(diagnosis.run.members) == 1 else ""
    screen.heading(f"Hierarchy: how often one task is right given that the other is{intervals}")
    screen.table(
        ["<Prerequisite -> dependent", "Dependent\ngiven prereq.", "n", "Prereq. given\ndependent", "n"],
        [
            [f"{name_of(prerequisite)} -> {name_of(dependent)}", *_rate_cells(forward), *_rate_cells(backward)]
            for (prerequisite, dependent), (forward, backward) in diagnosis.edges.items()
        ],
    )


def _rate_cells(edge: EdgeRate) -> list[Cell]:
    if edge.ci_low is None or edge.ci_high is None:
        return [rate(edge.rate) or "undefined", whole(edge.n)]
    bounds = f"({math.floor(100 * edge.ci_low)}-{math.ceil(100 * edge.ci_high)})"
    return [f"{rate(edge.rate)} {bounds:>8}", whole(edge.n)]


def _draw_breakdown(screen: Screen, diagnosis: Diagnosis) -> None:
    benchmark, wrong, right = diagnosis.benchmark, diagnosis.cases_among("wrong"), diagnosis.cases_among("right")
    n_wrong, n_right = wrong["unscored"].n_totals, right["unscored"].n_totals
    screen.heading(f"Answers to {benchmark.name_of(str(benchmark.traced_task))}, by which prerequisites are wrong")
    screen.table(
        ["<Wrong prerequisite", f"Of {n_wrong:,} wrong", "Share", f"Of {n_right:,} right", "Share"],
        [
            [words, whole(wrong[case].n), rate(wrong[case].share), whole(right[case].n), rate(right[case].share)]
            for case, words in benchmark.breakdown_cases.items()
            if case != "unscored" or wrong[case].n or right[case].n
        ],
    )


def _draw_first_failures(screen: Screen, diagnosis: Diagnosis) -> None:
    benchmark = diagnosis.benchmark
    # A prerequisite that builds on nothing has no earlier failure to show.
    failures = [each for each in diagnosis.first_failures if benchmark.tasks[each.component].needs]
    if not failures:
        return
    screen.heading("Wrong prerequisites of those wrong answers, by the first wrong task that they build on")
    screen.table(
        ["<Prerequisite", "<First wrong task", f"{benchmark.item_noun.title()}s", "Share"],
        [
            [
                "" if index else f"{benchmark.name_of(component)} ({failure.n_failures:,})",
                benchmark.name_first_failure(failure.first_failure),
                whole(failure.n),
                rate(failure.share),
            ]
            for component, group in groupby(failures, lambda failure: failure.component)
            for index, failure in enumerate(group)
        ],
    )


def _draw_errors(screen: Screen, diagnosis: Diagnosis) -> None:
    unit = diagnosis.benchmark.unit
    screen.heading(f"Sizes of errors, in {unit}" if unit else "Sizes of errors")
    screen.table(
        ["<Task", "Mean absolute", "Bias", "95% interval", "Too low", "Too high", "Off by one", "n"],
        [
            [
                diagnosis.benchmark.name_of(each.task),
                f"{each.mean_absolute_error:.3f}",
                f"{each.bias:+z.3f}",
                "" if each.bias_ci_low is None else f"{each.bias_ci_low:+z.2f} to {each.bias_ci_high:+z.2f}",
                rate(each.share_too_low),
                rate(each.share_too_high),
                rate(each.share_off_by_one),
                whole(each.n),
            ]
            for each in diagnosis.errors
        ],
    )


def _draw_distractors(screen: Screen, diagnosis: Diagnosis) -> None:
    screen.heading("Wrong options picked most often")
    screen.table(
        ["<Task", "<Option", "Of all" + NO_STAR, "Guessing", "Of wrong" + NO_STAR, "Guessing"],
        [
            [
                "" if index else diagnosis.benchmark.name_of(task),
                _name_option(pick, diagnosis.benchmark.filler_mark),
                _share_cell(pick.rate, pick.p_holm),
                rate(pick.guess_high),
                _share_cell(pick.share_of_wrong, pick.p_holm_of_wrong),
                rate(pick.guess_high_of_wrong),
            ]
            for task, picks in groupby(diagnosis.distractors, lambda pick: pick.task)
            for index, pick in enumerate(picks)
            if index < _DISTRACTORS_SHOWN or _is_significant(pick.p_holm) or _is_significant(pick.p_holm_of_wrong)
        ],
    )
    fillers = " A filler is a random option that only kept an error's name." if diagnosis.benchmark.filler_mark else ""
    screen.legend(
        "Guessing: the most that blind guessing would pick it, where the options are known. * picked more often "
        f"than that (Holm, 5%).{fillers} --format csv lists all."
    )


def _name_option(pick: Distractor, filler_mark: str | None) -> str:
    if filler_mark and pick.is_filler:
        return f"{pick.base_label} (filler {pick.label.rpartition(filler_mark)[2]})"
    return pick.label


def _share_cell(share: float, p_holm: float | None) -> Cell:
    return (f"{rate(share)}*", "bold") if _is_significant(p_holm) else rate(share) + NO_STAR


def _is_significant(p_holm: float | None) -> bool:
    return p_holm is not None and p_holm < SIGNIFICANCE
