"""Least squares with a fixed effect per scene and per run, on a panel that need not be balanced.

Each function takes one entry per observation: its scene and run, as integers, and its x and y.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from spatialiq.stats import SLOPE_RESAMPLES
from spatialiq.stats.bootstrap import MIN_UNITS, percentile_interval
from spatialiq.stats.significance import Floats

_BLOCK_CELLS = 100_000  # Resamples are drawn in blocks of about this many numbers, to bound memory.
_NOISE = 1e-9  # A sum of squares this small a share of what it started as is rounding error.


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


def fixed_effects_slope(
    scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike, rng: np.random.Generator
) -> Slope:
    """The slope of y on x, with a percentile bootstrap over scenes that refits the run effects each time."""
    panel = _Panel(scene, run, x, y)
    n = panel.n_scenes
    slope = float(panel.slopes(np.ones((1, n)))[0])
    if np.isnan(slope) or n < MIN_UNITS:
        return Slope(slope, np.nan, np.nan, np.nan)
    draws = np.concatenate([panel.slopes(_times_drawn(n, size, rng)) for size in _block_sizes(panel.cells_per_draw)])
    defined = draws[~np.isnan(draws)]
    return Slope(slope, *percentile_interval(defined), float(np.mean(defined <= 0)))


def clustered_slope(
    cluster: ArrayLike, scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike, rng: np.random.Generator
) -> ClusteredSlope:
    """The slope of y on x, with a percentile bootstrap over clusters of scenes.

    The run effects are fitted once. The slope is insensitive to them, so a refit would cost much and change little.
    """
    panel = _Panel(scene, run, x, y)
    slope = float(panel.slopes(np.ones((1, panel.n_scenes)))[0])
    clusters, index = np.unique(cluster, return_inverse=True)
    n = len(clusters)
    if np.isnan(slope) or n < MIN_UNITS:
        return ClusteredSlope(slope, np.nan, np.nan)
    cluster_of_scene = np.empty(panel.n_scenes, dtype=int)
    cluster_of_scene[panel.scene_index] = index
    left = panel.residuals()
    xx, xy = (np.bincount(cluster_of_scene, (left[..., 0] * left[..., side]).sum(axis=1)) for side in (0, 1))
    xx[xx <= _NOISE * xx.max()] = 0
    draws = []
    for size in _block_sizes(n):
        drawn = rng.integers(n, size=(size, n))
        spread = xx.take(drawn).sum(axis=1)
        draws.append(xy.take(drawn).sum(axis=1) / np.where(spread > 0, spread, np.nan))
    return ClusteredSlope(slope, *percentile_interval(np.concatenate(draws)))


def fixed_effects_correlation(scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> Correlation:
    """Pearson's r between what is left of x and y after removing both sets of effects."""
    panel = _Panel(scene, run, x, y)
    (xx, xy), (_, yy) = panel.residual_products(np.ones((1, panel.n_scenes)))[0]
    return Correlation(float(np.clip(xy / np.sqrt(xx * yy), -1, 1)) if xx > 0 and yy > 0 else np.nan)


def _block_sizes(cells_per_draw: int) -> list[int]:
    block = max(1, _BLOCK_CELLS // cells_per_draw)
    return [min(block, SLOPE_RESAMPLES - done) for done in range(0, SLOPE_RESAMPLES, block)]


def _times_drawn(n_scenes: int, n_draws: int, rng: np.random.Generator) -> Floats:
    return np.array(
        [np.bincount(rng.integers(n_scenes, size=n_scenes), minlength=n_scenes) for _ in range(n_draws)], dtype=float
    )


class _Panel:
    """Each scene's demeaned cross-products. A resample is a weighted sum of them and one small solve."""

    def __init__(self, scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> None:
        _, row = np.unique(scene, return_inverse=True)
        _, column = np.unique(run, return_inverse=True)
        self.n_scenes, self.n_runs = int(row.max()) + 1, int(column.max()) + 1
        present = np.zeros((self.n_scenes, self.n_runs), dtype=bool)
        present[row, column] = True
        values = np.zeros((self.n_scenes, self.n_runs, 2))
        values[row, column] = np.column_stack([x, y])
        values -= values.sum(axis=1, keepdims=True) / present.sum(axis=1)[:, None, None]
        values[~present] = 0
        self.scene_index, self._present = row, present
        self._demeaned = values.reshape(self.n_scenes, -1)
        self._products = np.einsum("sri,srj->sij", values, values).reshape(self.n_scenes, 4)
        # Scenes answered by the same runs add the same to the run effects' normal equations.
        _, first, self._pattern = np.unique(
            present.view(f"S{self.n_runs}").ravel(), return_index=True, return_inverse=True
        )
        self._patterns = present[first].astype(float)
        self.cells_per_draw = self.n_scenes + self.n_runs * (len(first) + self.n_runs)

    def slopes(self, weights: Floats) -> Floats:
        products = self.residual_products(weights)
        xx, xy = products[:, 0, 0], products[:, 0, 1]
        return np.asarray(xy / np.where(xx > 0, xx, np.nan))

    def residuals(self) -> Floats:
        """What is left of x and y in each scene and run without both sets of effects; 0 where unobserved."""
        demeaned = self._demeaned.reshape(self.n_scenes, self.n_runs, 2)
        effects = np.linalg.solve(self._normal_equations(np.ones((1, self.n_scenes)))[0], demeaned.sum(axis=0))
        scene_means = self._present @ effects / self._present.sum(axis=1, keepdims=True)
        return np.where(self._present[..., None], demeaned - (effects - scene_means[:, None]), 0.0)

    def residual_products(self, weights: Floats) -> Floats:
        """For each row of scene weights, [[xx, xy], [xy, yy]] after removing the run effects too."""
        within_scenes = (weights @ self._products).reshape(-1, 2, 2)
        by_run = (weights @ self._demeaned).reshape(-1, self.n_runs, 2)
        effects = np.linalg.solve(self._normal_equations(weights), by_run)
        left = within_scenes - by_run.transpose(0, 2, 1) @ effects
        spread = np.sqrt(np.diagonal(within_scenes, axis1=1, axis2=2))
        return np.where(np.abs(left) <= _NOISE * spread[:, :, None] * spread[:, None, :], 0.0, left)

    def _normal_equations(self, weights: Floats) -> Floats:
        patterns = self._patterns
        per_pattern = np.array([np.bincount(self._pattern, row, len(patterns)) for row in weights])
        rows_per_run = per_pattern @ patterns
        shared = (patterns.T * (per_pattern / patterns.sum(axis=1))[:, None, :]) @ patterns
        # Run effects are known only up to a constant. A vanishing ridge picks one solution, and all fit alike.
        diagonal = rows_per_run + 1e-13 * rows_per_run.max(axis=1, keepdims=True)
        return np.asarray(diagonal[:, :, None] * np.eye(self.n_runs) - shared)
