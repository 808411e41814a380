"""Paired tests between runs."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations
from typing import TypeVar

import numpy as np

from spatialiq import resources
from spatialiq.queries.result import run_query
from spatialiq.queries.scores import Score
from spatialiq.stats import SIGNIFICANCE
from spatialiq.stats.corrections import holm
from spatialiq.stats.significance import clustered_difference
from spatialiq.warehouse.engine import Connection

Pair = tuple[int, int]

# Pairs are matched item by item a batch at a time, so that memory does not grow with their number.
_ITEMS_PER_BATCH = 4_000_000
_BYTES_PER_ITEM = 250


@dataclass(frozen=True, kw_only=True)
class PairedTest:
    """Run B less run A, with its clustered standard error."""

    run_a: int
    run_b: int
    difference: float
    se: float | None
    df: int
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
    ci_low: float | None
    ci_high: float | None
    fixed: int
    broken: int
    n_differing_clusters: int
    detectable: float | None
    clusters_needed: int | None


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
) -> list[Difference]:
    """Test each pair of run ids on each task that they share, with Holm's correction across all the rows."""
    return _add_p_values(_fetch_differences(connection, pairs, tasks, adjust, split, detect))


def compare_all_pairs(
    connection: Connection, scores: Sequence[Score], can_test: Callable[[Pair], bool], *, adjust: bool
) -> list[PairedTest]:
    """Test every two runs with these scores on one task. Runs that share no item have no test."""
    run_ids, task = sorted(score.run_id for score in scores), scores[0].task
    by_cluster = run_query(PairedTest, connection, "board_differences", runs=run_ids, task=task, adjust=adjust)
    # A pair with no standard error needs its items, which tell whether the sign test holds.
    tests = [test for test in by_cluster if test.se is not None and can_test(test.pair)]
    done = {test.pair for test in tests}
    others = [pair for pair in combinations(run_ids, 2) if pair not in done and can_test(pair)]
    most_items = min(_ITEMS_PER_BATCH, resources.current().fitting(_BYTES_PER_ITEM))
    batch_size = max(1, most_items // max(1, *(score.n for score in scores)))
    for start in range(0, len(others), batch_size):
        tests += _fetch_differences(connection, others[start : start + batch_size], [task], adjust)
    return _add_p_values(tests)


def _fetch_differences(
    connection: Connection,
    pairs: Sequence[Pair],
    tasks: Sequence[str],
    adjust: bool,
    split: Split | None = None,
    detect: float | None = None,
) -> list[Difference]:
    if not pairs:
        return []
    return run_query(
        Difference,
        connection,
        "differences",
        runs=sorted({run_id for pair in pairs for run_id in pair}),
        runs_a=[a for a, _ in pairs],
        runs_b=[b for _, b in pairs],
        tasks=list(tasks),
        adjust=adjust,
        factor=split.attribute if split else None,
        exact=bool(split and split.is_exact),
        detect=detect,
    )


def _add_p_values(tests: list[_Test]) -> list[_Test]:
    # Without a standard error there is only the sign test. That needs every cluster to agree, which strata need not.
    n_clusters = [test.df + 1 if test.se is not None or test.is_unanimous else 1 for test in tests]
    p = clustered_difference(
        np.array([test.difference for test in tests], dtype=float),
        np.array([test.se for test in tests], dtype=float),
        np.array(n_clusters, dtype=float),
    )
    n_tests = int(np.count_nonzero(~np.isnan(p)))
    return [
        replace(test, p=_none_if_nan(raw), p_holm=_none_if_nan(corrected), n_tests=n_tests)
        for test, raw, corrected in zip(tests, p, holm(p), strict=True)
    ]


def _none_if_nan(value: float) -> float | None:
    return None if math.isnan(value) else float(value)
