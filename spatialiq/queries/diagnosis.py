"""What `diagnose` finds, section by section, and the one long table that is its public form."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple, TypedDict

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.queries.result import Result
from spatialiq.queries.scores import Score
from spatialiq.table import Table
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class EdgeRate:
    """How often one end of an edge is right, among the `n` items on which the other end is."""

    run_id: int
    prerequisite: str
    dependent: str
    conditional: str
    n_both: int
    n: int
    rate: float | None
    ci_low: float | None
    ci_high: float | None


@dataclass(frozen=True)
class BreakdownCase:
    """How many of the wrong or right answers to the traced task had these prerequisites wrong."""

    run_id: int
    total: str
    wrong_components: str
    n: int
    n_totals: int
    share: float | None


@dataclass(frozen=True)
class FirstFailure:
    run_id: int
    component: str
    first_failure: str
    n: int
    n_failures: int
    share: float


@dataclass(frozen=True)
class ErrorSizes:
    run_id: int
    task: str
    n: int
    mean_absolute_error: float
    absolute_ci_low: float | None
    absolute_ci_high: float | None
    bias: float
    bias_ci_low: float | None
    bias_ci_high: float | None
    n_too_low: int
    n_too_high: int
    n_off_by_one: int
    share_too_low: float
    share_too_high: float
    share_off_by_one: float


@dataclass(frozen=True)
class Distractor:
    """How often a wrong option was picked, of all `n` answers and of the `n_wrong` wrong ones."""

    run_id: int
    task: str
    label: str
    base_label: str
    is_filler: bool
    n_picked: int
    n: int
    rate: float
    ci_low: float | None
    ci_high: float | None
    guess_high: float | None
    p_holm: float | None
    n_wrong: int
    share_of_wrong: float
    guess_high_of_wrong: float | None
    p_holm_of_wrong: float | None


class MeasureValue(TypedDict):
    measure: str
    n: int
    value: float
    ci_low: float | None
    ci_high: float | None


@dataclass(frozen=True)
class RepeatSummary:
    """What `k` answers to each item give, and how much of the standard error comes from sampling them."""

    run_id: int
    task: str
    k: int | None
    measures: list[MeasureValue]
    se: float | None
    se_sampling: float | None
    se_unlimited: float | None


class _LongRow(NamedTuple):
    section: str
    task: str
    measure: str
    subject: str | None
    count: int | None  # type: ignore[assignment]
    n: int
    value: float | None  # It is `count` / `n` wherever there is a count.
    ci_low: float | None = None
    ci_high: float | None = None
    baseline: float | None = None
    human: float | None = None
    p_holm: float | None = None
    coverage: float | None = None
    is_partial: bool | None = None
    n_unscored: int | None = None


@dataclass(frozen=True, kw_only=True)
class Diagnosis(Result):
    run: Run
    benchmark: Benchmark
    scores: dict[str, Score]  # By task, in the benchmark's order.
    human_accuracy: dict[str, float]
    edge_rates: list[EdgeRate]
    breakdown: list[BreakdownCase]
    first_failures: list[FirstFailure]
    errors: list[ErrorSizes]
    distractors: list[Distractor]
    repeats: list[RepeatSummary]

    @property
    def edges(self) -> dict[tuple[str, str], tuple[EdgeRate, EdgeRate]]:
        """For each prerequisite and dependent: the dependent's rate given the prerequisite, and the reverse."""
        rates = {(each.prerequisite, each.dependent, each.conditional): each for each in self.edge_rates}
        return {
            (prerequisite, dependent): (rate, rates[prerequisite, dependent, "prerequisite_given_dependent"])
            for (prerequisite, dependent, conditional), rate in rates.items()
            if conditional == "dependent_given_prerequisite"
        }

    def cases_among(self, total: str) -> dict[str, BreakdownCase]:
        """Return the breakdown of the `wrong` answers or the `right` ones, in the benchmark's order of cases."""
        cases = {case.wrong_components: case for case in self.breakdown if case.total == total}
        return {name: cases[name] for name in self.benchmark.breakdown_cases if name in cases}

    def to_table(self) -> Table:
        rows = [*self._accuracy_rows(), *self._hierarchy_rows(), *self._error_rows(), *self._distractor_rows()]
        return Table(list(_LongRow._fields), [*rows, *self._repeat_rows(), *self._seed_rows()])

    def _accuracy_rows(self) -> Iterator[_LongRow]:
        for task, score in self.scores.items():
            row = _LongRow(
                "accuracy", task, "accuracy", None, None, score.n, score.accuracy, score.ci_low, score.ci_high
            )
            yield row._replace(
                baseline=score.baseline,
                human=self.human_accuracy.get(task),
                coverage=score.coverage,
                is_partial=score.is_partial,
                n_unscored=score.n_unscored,
            )

    def _hierarchy_rows(self) -> Iterator[_LongRow]:
        for edge in self.edge_rates:
            names = (edge.dependent, edge.conditional, edge.prerequisite)
            yield _LongRow("hierarchy", *names, edge.n_both, edge.n, edge.rate, edge.ci_low, edge.ci_high)
        for case in self.breakdown:
            names = (str(self.benchmark.traced_task), f"{case.total}_total", case.wrong_components)
            yield _LongRow("totals", *names, case.n, case.n_totals, case.share)
        for failure in self.first_failures:
            names = (failure.component, "first_failure", failure.first_failure)
            yield _LongRow("first_failures", *names, failure.n, failure.n_failures, failure.share)

    def _error_rows(self) -> Iterator[_LongRow]:
        for each in self.errors:
            measures = {
                "mean_absolute_error": (None, each.mean_absolute_error, each.absolute_ci_low, each.absolute_ci_high),
                "bias": (None, each.bias, each.bias_ci_low, each.bias_ci_high),
                "too_low": (each.n_too_low, each.share_too_low, None, None),
                "too_high": (each.n_too_high, each.share_too_high, None, None),
                "off_by_one": (each.n_off_by_one, each.share_off_by_one, None, None),
            }
            for measure, (count, value, low, high) in measures.items():
                yield _LongRow("counting_errors", each.task, measure, None, count, each.n, value, low, high)

    def _distractor_rows(self) -> Iterator[_LongRow]:
        for each in self.distractors:
            kind = "filler" if each.is_filler else "distractor"
            row = _LongRow("distractors", each.task, kind, each.label, each.n_picked, each.n, each.rate)
            yield row._replace(ci_low=each.ci_low, ci_high=each.ci_high, baseline=each.guess_high, p_holm=each.p_holm)
            yield row._replace(
                measure="share_of_wrong",
                n=each.n_wrong,
                value=each.share_of_wrong,
                baseline=each.guess_high_of_wrong,
                p_holm=each.p_holm_of_wrong,
            )

    def _repeat_rows(self) -> Iterator[_LongRow]:
        for each in self.repeats:
            for found in each.measures:
                k = None if found["measure"] == "majority" else str(each.k)
                numbers = (found["n"], found["value"], found["ci_low"], found["ci_high"])
                yield _LongRow("repeats", each.task, found["measure"], k, None, *numbers)
            if each.se_sampling is not None:
                for measure in ("se", "se_sampling", "se_unlimited"):
                    yield _LongRow(
                        "repeats", each.task, measure, None, None, self.scores[each.task].n, getattr(each, measure)
                    )

    def _seed_rows(self) -> Iterator[_LongRow]:
        models = {run.run_id: run.model for run in self.run.members}
        for task, score in self.scores.items():
            for seed in score.seed_scores:
                numbers = (seed.n, seed.accuracy, seed.ci_low, seed.ci_high)
                yield _LongRow("seeds", task, "accuracy", models[seed.run_id], None, *numbers)
