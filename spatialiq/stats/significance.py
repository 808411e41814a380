"""Closed-form p-values. Arrays in, an array out; NaN means undefined."""

import numpy as np
from numpy.typing import NDArray
from scipy import special

Floats = NDArray[np.float64]


def binomial_tail(k: Floats, n: Floats, chance: Floats) -> Floats:
    """P(Binomial(n, chance) >= k)."""
    return np.where(k <= 0, 1.0, special.betainc(np.maximum(k, 1), n - k + 1, chance))


def mcnemar(only_a: Floats, only_b: Floats) -> Floats:
    """McNemar's exact two-sided test, from the discordant counts."""
    tail = binomial_tail(np.maximum(only_a, only_b), only_a + only_b, np.full_like(only_a, 0.5))
    return np.minimum(1.0, 2 * tail)


def student_t(t: Floats, df: Floats) -> Floats:
    """The two-sided tail of Student's t."""
    return np.asarray(2 * special.stdtr(df, -np.abs(t)))


def pearson(r: Floats, n: Floats) -> Floats:
    """The two-sided test of Pearson's r, by Student's t with n - 2 degrees of freedom."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return student_t(r * np.sqrt((n - 2) / ((1 - r) * (1 + r))), n - 2)


def chi_squared(statistic: Floats) -> Floats:
    """The upper tail of chi-squared with one degree of freedom."""
    return np.asarray(special.chdtrc(1, statistic))


def benjamini_hochberg(p: Floats) -> Floats:
    """False-discovery-rate adjustment of one family. Undefined p-values stay so, and do not count."""
    # scipy.stats has this too, but importing it would add a second to every ingest.
    ascending = np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
    scaled = p[ascending] * len(ascending) / np.arange(1, len(ascending) + 1)
    adjusted = np.full_like(p, np.nan)
    adjusted[ascending] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted
