"""Paired tests between runs, and between the arms of recipes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

import numpy as np

from spatialiq.queries.batches import split_into_batches
from spatialiq.queries.measures import ACCURACY, Measure
from spatialiq.queries.result import run_query
from spatialiq.queries.runs import run_ids
from spatialiq.stats import SIGNIFICANCE
from spatialiq.stats.corrections import holm
from spatialiq.stats.significance import Floats, clustered_difference, detectable_in_errors, t_interval
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

Pair = tuple[int, int]


@dataclass(frozen=True, kw_only=True)
class PairedTest:
    """Run B less run A, with its clustered standard error."""

    run_a: int
    run_b: int
    difference: float
    se: float | None
    df: float
    is_unanimous: bool = False  # Whether every cluster's difference has the same sign.
    p: float | None = None
    p_holm: float | None = None
    n_tests: int = 0  # `p_holm` corrects for this many.

    @property
    def pair(self) -> Pair:
        return self.run_a, self.run_b

    @property
    def is_significant(self) -> bool:
        return self.p_holm is not None and self.p_holm < SIGNIFICANCE

    @property
    def is_significant_only_alone(self) -> bool:
        """Whether the correction decides, so that a command with fewer tests could give another verdict."""
        return self.p is not None and self.p < SIGNIFICANCE and not self.is_significant


@dataclass(frozen=True, kw_only=True)
class Difference(PairedTest):
    """A paired test made item by item, which also tells what changed."""

    task: str
    level: str | None
    n: int
    n_clusters: int
    accuracy_a: float
    accuracy_b: float
    raw_accuracy_a: float
    raw_accuracy_b: float
    se_items: float | None  # This is the error that the items alone give.
    lowest: float  # The difference could not be outside these two.
    highest: float
    ci_low: float | None = None
    ci_high: float | None = None
    fixed: int
    broken: int
    n_differing_clusters: int
    detectable: float | None
    clusters_needed: int | None

    def reversed(self) -> "Difference":
        """Return the same test with A and B in each other's place."""
        return replace(
            self,
            run_a=self.run_b,
            run_b=self.run_a,
            accuracy_a=self.accuracy_b,
            accuracy_b=self.accuracy_a,
            raw_accuracy_a=self.raw_accuracy_b,
            raw_accuracy_b=self.raw_accuracy_a,
            difference=-self.difference,
            lowest=-self.highest,
            highest=-self.lowest,
            ci_low=None if self.ci_high is None else -self.ci_high,
            ci_high=None if self.ci_low is None else -self.ci_low,
            fixed=self.broken,
            broken=self.fixed,
        )


@dataclass(frozen=True)
class Split:
    """An attribute to split the items by: into its bins if it has any, unless `is_exact` asks for its values."""

    attribute: str
    is_exact: bool


_Test = TypeVar("_Test", bound=PairedTest)


def compare_by_item(
    connection: Connection,
    pairs: Sequence[Pair],
    tasks: Sequence[str],
    *,
    adjust: bool = False,
    split: Split | None = None,
    detect: float | None = None,
    arms: Sequence[Run] = (),
    measure: Measure = ACCURACY,
) -> list[Difference]:
    """Test each pair of ids on each task that they share, with Holm's correction across all the rows.

    An id is a run's, unless it is that of one of `arms`.
    """
    seeds = {run.run_id: run_ids(run.members) for run in arms}

    def list_seeds(pair: Pair) -> list[int]:
        return [seed for each in pair for seed in seeds.get(each, [each])]

    rows = []
    for batch in split_into_batches(connection, pairs, list_seeds, tasks):
        sides = sorted({each for pair in batch for each in pair})
        members = [(each, seed) for each in sides for seed in seeds.get(each, [each])]
        rows += run_query(
            Difference,
            connection,
            "differences",
            arms=[arm for arm, _ in members],
            runs=[run_id for _, run_id in members],
            runs_a=[a for a, _ in batch],
            runs_b=[b for _, b in batch],
            tasks=list(tasks),
            adjust=adjust,
            factor=split.attribute if split else None,
            exact=bool(split and split.is_exact),
            detect=detect,
            **measure.parameters,
        )
    with_seeds = {each for each, ids in seeds.items() if len(ids) > 1}
    rows = [_allow_for_seeds(row, detect) if with_seeds.intersection(row.pair) else row for row in rows]
    return add_p_values([add_interval(row) for row in rows])


def add_p_values(tests: list[_Test]) -> list[_Test]:
    """Give each test its p, and correct for all of them together."""
    columns = zip(*((test.difference, test.se, test.df, test.is_unanimous) for test in tests), strict=True)
    p = compute_p_values(*(np.array(column, dtype=float) for column in columns)) if tests else np.array([])
    n_tests = int(np.count_nonzero(~np.isnan(p)))
    return [
        replace(test, p=none_if_nan(raw), p_holm=none_if_nan(corrected), n_tests=n_tests)
        for test, raw, corrected in zip(tests, p, holm(p), strict=True)
    ]


def compute_p_values(difference: Floats, se: Floats, df: Floats, is_unanimous: Floats) -> Floats:
    # Without a standard error there is only the sign test. That needs every cluster to agree, which strata need not.
    return clustered_difference(difference, se, np.where(~np.isnan(se) | (is_unanimous == 1), df + 1, 1))


def add_interval(test: Difference) -> Difference:
    low, high = t_interval(test.difference, test.se, test.df, test.lowest, test.highest)
    return replace(test, ci_low=low, ci_high=high)


def _allow_for_seeds(test: Difference, detect: float | None) -> Difference:
    """A few seeds need Student's t for the power. More clusters shrink only the items' part of the variance."""
    if test.se is None:
        return test
    n_errors, items_variance = detectable_in_errors(test.df), (test.se_items or 0) ** 2
    room = ((detect or 0) / n_errors) ** 2 - (test.se**2 - items_variance)
    needed = max(2, math.ceil(test.n_clusters * items_variance / room)) if detect and room > 0 else None
    return replace(test, detectable=n_errors * test.se, clusters_needed=needed)


def none_if_nan(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
