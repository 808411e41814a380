"""A diagnosis's counts, added up over an arm's seeds. They answer the same items, so the sums have no intervals."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from typing import Any, TypeVar

from spatialiq.queries.diagnosis import BreakdownCase, EdgeRate, ErrorSizes, FirstFailure

_Row = TypeVar("_Row")


def pool_edge_rates(rows: list[EdgeRate]) -> list[EdgeRate]:
    pooled = []
    for seeds in _group(rows, lambda row: (row.prerequisite, row.dependent, row.conditional)):
        n_both, n = sum(each.n_both for each in seeds), sum(each.n for each in seeds)
        pooled.append(replace(seeds[0], n_both=n_both, n=n, rate=n_both / n if n else None, ci_low=None, ci_high=None))
    return pooled


def pool_breakdown(rows: list[BreakdownCase]) -> list[BreakdownCase]:
    pooled = []
    for seeds in _group(rows, lambda row: (row.total, row.wrong_components)):
        n, n_totals = sum(each.n for each in seeds), sum(each.n for each in rows if each.total == seeds[0].total)
        pooled.append(replace(seeds[0], n=n, n_totals=n_totals, share=n / n_totals if n_totals else None))
    return pooled


def pool_first_failures(rows: list[FirstFailure]) -> list[FirstFailure]:
    """As for one run, the rows of a component come with its commonest first failure first."""
    pooled = []
    for of_component in _group(rows, lambda row: row.component):
        n_failures = sum(each.n for each in of_component)
        counts = [
            (sum(each.n for each in seeds), seeds[0]) for seeds in _group(of_component, lambda row: row.first_failure)
        ]
        counts.sort(key=lambda counted: -counted[0])
        pooled += [replace(first, n=n, n_failures=n_failures, share=n / n_failures) for n, first in counts]
    return pooled


def pool_errors(rows: list[ErrorSizes]) -> list[ErrorSizes]:
    pooled = []
    for seeds in _group(rows, lambda row: row.task):
        n = sum(each.n for each in seeds)
        counts: dict[str, Any] = {
            name: sum(getattr(each, name) for each in seeds) for name in ("n_too_low", "n_too_high", "n_off_by_one")
        }
        means: dict[str, Any] = {
            name: sum(getattr(each, name) * each.n for each in seeds) / n
            for name in ("mean_absolute_error", "bias", "share_too_low", "share_too_high", "share_off_by_one")
        }
        bounds: dict[str, Any] = dict.fromkeys(("absolute_ci_low", "absolute_ci_high", "bias_ci_low", "bias_ci_high"))
        pooled.append(replace(seeds[0], n=n, **counts, **means, **bounds))
    return pooled


def _group(rows: Iterable[_Row], key: Callable[[_Row], Hashable]) -> list[list[_Row]]:
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return list(groups.values())
