"""What a report says of training: the results table of the recipes, and each benchmark's trend."""

from contextlib import suppress
from dataclasses import dataclass

from spatialiq.queries.matrix import Matrix, MatrixOptions, tabulate
from spatialiq.queries.matrix_rows import choose_rows
from spatialiq.queries.result import NothingToShowError
from spatialiq.queries.run_names import RunNames
from spatialiq.queries.trend import Trend, follow_runs
from spatialiq.report.data import ReportData


@dataclass(frozen=True)
class Training:
    results: Matrix | None  # It is of the benchmarks on which some recipe has several seeds, or that have the baseline.
    trends: dict[str, Trend]  # The keys are the benchmarks that have runs at several steps.


def gather_training(data: ReportData) -> Training:
    parts = [part for part in data.benchmarks.values() if not part.only_groups]
    known, results, trends = RunNames(data.selected_runs), None, {}
    seeded = {recipe.default.benchmark for recipe in known.recipes if any(len(arm.runs) > 1 for arm in recipe.arms)}
    if runs := [run for part in parts if part.benchmark.name in seeded or part.baseline for run in part.runs]:
        baseline = data.baseline if any(part.baseline for part in parts) else None
        with suppress(NothingToShowError):
            results = tabulate(data.selected_runs, choose_rows(known, runs, [], baseline), MatrixOptions())
    stepped = {
        recipe.default.benchmark for recipe in known.recipes if sum(arm.step is not None for arm in recipe.arms) > 1
    }
    parts = [part for part in parts if part.benchmark.name in stepped]
    for part in sorted(parts, key=lambda part: part.benchmark.name not in seeded):
        with suppress(NothingToShowError):
            trends[part.benchmark.name] = follow_runs(data.selected_runs, part.runs, by_recipe=True)
    return Training(results, trends)
