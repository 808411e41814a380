"""Closed-form p-values and critical values. Arrays in, an array out; NaN means undefined."""

import numpy as np
import scipy  # Its slow `special` is loaded on first use, which at an ingest is while DuckDB is busy.
from numpy.typing import NDArray

Floats = NDArray[np.float64]


def binomial_tail(k: Floats, n: Floats, chance: Floats) -> Floats:
    """P(Binomial(n, chance) >= k)."""
    return np.where(k <= 0, 1.0, scipy.special.betainc(np.maximum(k, 1), n - k + 1, chance))


def mcnemar(only_a: Floats, only_b: Floats) -> Floats:
    """McNemar's exact two-sided test, from the discordant counts."""
    tail = binomial_tail(np.maximum(only_a, only_b), only_a + only_b, np.full_like(only_a, 0.5))
    return np.minimum(1.0, 2 * tail)


def student_t(t: Floats, df: Floats) -> Floats:
    """The two-sided tail of Student's t."""
    return 2 * student_t_above(np.abs(t), df)


def student_t_above(t: Floats, df: Floats) -> Floats:
    """The upper tail of Student's t."""
    return np.asarray(scipy.special.stdtr(df, -t))


def critical_t(df: Floats) -> Floats:
    """The t that a two-sided 95% interval reaches to."""
    return np.asarray(scipy.special.stdtrit(df, 0.975))


def t_interval(
    estimate: float, se: float | None, df: float, lowest: float, highest: float
) -> tuple[float, float] | tuple[None, None]:
    """Student's 95% interval, cut to the possible values as in `macros.within_range`."""
    if se is None:
        return None, None
    reach = float(critical_t(np.array(df))) * se
    return max(estimate - reach, min(lowest, estimate)), min(estimate + reach, max(highest, estimate))


def detectable_in_errors(df: float) -> float:
    """How many standard errors a difference must have for a two-sided t-test at 5% to find it 80% of the time."""
    return float(scipy.special.stdtrit(df, [0.975, 0.8]).sum())


def clustered_difference(difference: Floats, se: Floats, n_clusters: Floats) -> Floats:
    """The two-sided t-test of a mean difference with a clustered standard error.

    Clusters that all show the same difference give no standard error, and get the exact sign test instead.
    """
    sign_test = np.where(np.abs(difference) < 1e-12, 1.0, 0.5 ** (n_clusters - 1))
    p = np.where(np.isnan(se), sign_test, student_t(difference / se, n_clusters - 1))
    return np.where(n_clusters >= 2, p, np.nan)


def pearson(r: Floats, n: Floats) -> Floats:
    """The two-sided test of Pearson's r, by Student's t with n - 2 degrees of freedom."""
    with np.errstate(divide="ignore", invalid="ignore"):
        return student_t(r * np.sqrt((n - 2) / ((1 - r) * (1 + r))), n - 2)


def chi_squared(statistic: Floats) -> Floats:
    """The upper tail of chi-squared with one degree of freedom."""
    return np.asarray(scipy.special.chdtrc(1, statistic))
