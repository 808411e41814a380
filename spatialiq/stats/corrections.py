"""Adjusting one family of p-values for their number. Undefined ones stay so, and do not count.

scipy.stats and statsmodels have these too, but importing either would add a second to a command.
"""

import numpy as np
from numpy.typing import NDArray

from spatialiq.stats.significance import Floats


def benjamini_hochberg(p: Floats) -> Floats:
    """Controls the false discovery rate."""
    ascending = _ascending(p)
    scaled = p[ascending] * len(ascending) / np.arange(1, len(ascending) + 1)
    adjusted = np.full_like(p, np.nan)
    adjusted[ascending] = np.minimum.accumulate(scaled[::-1])[::-1]
    return adjusted


def holm(p: Floats) -> Floats:
    """Controls the chance of any false discovery."""
    ascending = _ascending(p)
    scaled = p[ascending] * np.arange(len(ascending), 0, -1)
    adjusted = np.full_like(p, np.nan)
    adjusted[ascending] = np.minimum(1.0, np.maximum.accumulate(scaled))
    return adjusted


def _ascending(p: Floats) -> NDArray[np.intp]:
    return np.argsort(p)[: np.count_nonzero(~np.isnan(p))]
