"""What the bootstraps share."""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from spatialiq.stats import SEED, SLOPE_RESAMPLES
from spatialiq.stats.significance import Floats

# Fewer scenes or clusters than this have too few distinct resamples for percentiles to mean anything.
MIN_UNITS = 4
_BLOCK_CELLS = 250_000
_MOST_REMEMBERED_CELLS = 7_000_000


def block_sizes(n_draws: int, cells_per_draw: int) -> list[int]:
    """Resamples are drawn a block at a time, so that memory does not grow with their number."""
    block = max(1, _BLOCK_CELLS // cells_per_draw)
    return [min(block, n_draws - done) for done in range(0, n_draws, block)]


def resamples(n_units: int, cells_per_draw: int) -> Iterator[Floats]:
    """In blocks with a row for each resample, how many times it drew each unit.

    They depend on the number of units alone, so the slopes of one data set share them, and a small set is drawn once.
    """
    sizes = block_sizes(SLOPE_RESAMPLES, cells_per_draw)
    if n_units * SLOPE_RESAMPLES <= _MOST_REMEMBERED_CELLS:
        blocks: Iterator[NDArray[np.uint8]] = iter(np.split(_remembered(n_units), np.cumsum(sizes)[:-1]))
    else:
        blocks = _times_drawn(n_units, sizes)
    return (block.astype(float) for block in blocks)


@lru_cache(2)
def _remembered(n_units: int) -> NDArray[np.uint8]:
    return np.concatenate(list(_times_drawn(n_units, block_sizes(SLOPE_RESAMPLES, n_units))))


def _times_drawn(n_units: int, sizes: list[int]) -> Iterator[NDArray[np.uint8]]:
    """A byte holds a count: the chance that a unit is drawn 256 times is under 1e-500."""
    rng = np.random.default_rng([SEED, n_units])
    for size in sizes:
        drawn = rng.integers(n_units, size=(size, n_units))
        yield np.array([np.bincount(row, minlength=n_units) for row in drawn], dtype=np.uint8)


def percentile_interval(draws: Floats) -> tuple[float, float]:
    """The 2.5 and 97.5 percentiles of the draws that are defined."""
    defined = draws[~np.isnan(draws)]
    if not defined.size:
        return np.nan, np.nan
    low, high = np.percentile(defined, [2.5, 97.5])
    return float(low), float(high)
