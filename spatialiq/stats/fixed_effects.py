"""Slopes and correlations with a fixed effect per item and per run.

Unless it says otherwise, a function takes one entry per observation: its item and run, as integers, and its x and y.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from spatialiq.stats.bootstrap import MIN_UNITS, percentile_interval, resamples
from spatialiq.stats.panel import NOISE, Panel


class Slope(NamedTuple):
    slope: float
    ci_low: float
    ci_high: float
    share_not_positive: float


class ClusteredSlope(NamedTuple):
    slope: float
    ci_low: float
    ci_high: float


class Correlation(NamedTuple):
    r: float


def fixed_effects_slope(item: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> Slope:
    """The slope of y on x, with a percentile bootstrap over items that refits the run effects each time."""
    panel = Panel.from_observations(item, run, x, y)
    n, slope = panel.n_items, panel.slope()
    if np.isnan(slope) or n < MIN_UNITS:
        return Slope(slope, np.nan, np.nan, np.nan)
    draws = np.concatenate([panel.slopes(block) for block in resamples(n, panel.cells_per_draw)])
    defined = draws[~np.isnan(draws)]
    return Slope(slope, *percentile_interval(defined), float(np.mean(defined <= 0)))


def clustered_slope(cluster: ArrayLike, item: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> ClusteredSlope:
    """The slope of y on x, with a percentile bootstrap over clusters of items.

    The run effects are fitted once. The slope is insensitive to them, so a refit would cost much and change little.
    """
    panel = Panel.from_observations(item, run, x, y)
    _, first = np.unique(item, return_index=True)
    clusters, cluster_of_item = np.unique(np.asarray(cluster)[first], return_inverse=True)
    n, slope = len(clusters), panel.slope()
    if np.isnan(slope) or n < MIN_UNITS:
        return ClusteredSlope(slope, np.nan, np.nan)
    xx, xy = (np.bincount(cluster_of_item, of_items) for of_items in panel.item_products())
    sums = np.column_stack([np.where(xx > NOISE * xx.max(), xx, 0), xy])
    xx, xy = np.concatenate([block @ sums for block in resamples(n, n)]).T
    return ClusteredSlope(slope, *percentile_interval(xy / np.where(xx > 0, xx, np.nan)))


def fixed_effects_correlation(item: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> Correlation:
    """Pearson's r between what is left of x and y after removing both sets of effects."""
    panel = Panel.from_observations(item, run, x, y)
    (xx, xy), (_, yy) = panel.residual_products(np.ones((1, panel.n_items)))[0]
    return Correlation(float(np.clip(xy / np.sqrt(xx * yy), -1, 1)) if xx > 0 and yy > 0 else np.nan)
