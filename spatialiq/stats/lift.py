"""Resampling for the lift, P(dependent | met) - P(dependent | not met).

`counts` has a row per unit and four columns: rows, rows met, rows with the dependent right, rows with both.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from spatialiq.stats import LIFT_RESAMPLES, LIFT_SHUFFLES
from spatialiq.stats.bootstrap import MIN_UNITS, block_sizes, percentile_interval
from spatialiq.stats.significance import Floats


class Interval(NamedTuple):
    ci_low: float
    ci_high: float


class Permutation(NamedTuple):
    null_mean: float
    p: float


def lift_interval(counts: ArrayLike, n_scenes: ArrayLike, rng: np.random.Generator) -> Interval:
    """Percentile bootstrap over scenes, `n_scenes` of which have each row of counts."""
    total = int(np.asarray(n_scenes).sum())
    if total < MIN_UNITS:
        return Interval(np.nan, np.nan)
    shares, counts = np.asarray(n_scenes) / total, np.asarray(counts)
    sums = [rng.multinomial(total, shares, size) @ counts for size in block_sizes(LIFT_RESAMPLES, len(shares))]
    return Interval(*percentile_interval(_lift(*np.concatenate(sums).T)))


def lift_permutation(counts: ArrayLike, rng: np.random.Generator) -> Permutation:
    """One-sided permutation test that shuffles "met" within each unit, as a hypergeometric draw."""
    n, met, dependent, both = np.asarray(counts).T
    shuffled_both = rng.hypergeometric(dependent, n - dependent, met, size=(LIFT_SHUFFLES, len(n))).sum(axis=1)
    lifts = _lift(n.sum(), met.sum(), dependent.sum(), shuffled_both)
    # With the margins fixed the lift rises with `both`, and integers compare ties exactly.
    as_large = int(np.count_nonzero(shuffled_both >= both.sum()))
    return Permutation(float(lifts.mean()), (1 + as_large) / (1 + LIFT_SHUFFLES))


def _lift(n: ArrayLike, met: ArrayLike, dependent: ArrayLike, both: ArrayLike) -> Floats:
    with np.errstate(invalid="ignore"):
        return np.asarray(np.divide(both, met) - np.subtract(dependent, both) / np.subtract(n, met))
