"""What the bootstraps share."""

from collections.abc import Iterator

import numpy as np

from spatialiq.stats import SEED, SLOPE_RESAMPLES
from spatialiq.stats.significance import Floats

# Fewer items or clusters than this have too few distinct resamples for percentiles to mean anything.
MIN_UNITS = 4
_BLOCK_CELLS = 125_000


def block_sizes(n_draws: int, cells_per_draw: int) -> list[int]:
    """Resamples are drawn a block at a time, so that memory does not grow with their number."""
    block = max(1, _BLOCK_CELLS // cells_per_draw)
    return [min(block, n_draws - done) for done in range(0, n_draws, block)]


def resamples(n_units: int, cells_per_draw: int) -> Iterator[Floats]:
    """Yield how many times each resample drew each unit, in blocks with a row per resample."""
    rng = np.random.default_rng([SEED, n_units])
    for size in block_sizes(SLOPE_RESAMPLES, cells_per_draw):
        # Each resample's draws are moved to a range of their own, so that one count serves them all.
        drawn = rng.integers(n_units, size=(size, n_units))
        drawn += n_units * np.arange(size)[:, None]
        yield np.bincount(drawn.ravel(), minlength=drawn.size).reshape(drawn.shape).astype(float)


def percentile_interval(draws: Floats) -> tuple[float, float]:
    """The 2.5 and 97.5 percentiles of the draws that are defined."""
    defined = draws[~np.isnan(draws)]
    if not defined.size:
        return np.nan, np.nan
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)
