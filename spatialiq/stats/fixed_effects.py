"""Least squares with a fixed effect per scene and per run, on a panel that need not be balanced.

Each function takes one entry per observation: its scene and run, as integers, and its x and y.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from spatialiq.stats.bootstrap import MIN_SCENES, percentile_interval
from spatialiq.stats.significance import Floats

RESAMPLES = 2000
_BLOCK_CELLS = 2_000_000  # Resamples are drawn in blocks of about this many numbers, to bound memory.
_NOISE = 1e-9  # A sum of squares this small a share of what it started as is rounding error.


class Slope(NamedTuple):
    slope: float
    ci_low: float
    ci_high: float
    share_not_positive: float


class Correlation(NamedTuple):
    r: float


def fixed_effects_slope(
    scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike, rng: np.random.Generator
) -> Slope:
    """The slope of y on x, with a percentile bootstrap over scenes that refits the run effects each time."""
    panel = _Panel(scene, run, x, y)
    n = panel.n_scenes
    slope = float(panel.slopes(np.ones((1, n)))[0])
    if np.isnan(slope) or n < MIN_SCENES:
        return Slope(slope, np.nan, np.nan, np.nan)
    block = max(1, _BLOCK_CELLS // panel.cells_per_draw)
    draws = np.concatenate(
        [panel.slopes(_times_drawn(n, min(block, RESAMPLES - done), rng)) for done in range(0, RESAMPLES, block)]
    )
    defined = draws[~np.isnan(draws)]
    return Slope(slope, *percentile_interval(defined), float(np.mean(defined <= 0)))


def fixed_effects_correlation(scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> Correlation:
    """Pearson's r between what is left of x and y after removing both sets of effects."""
    panel = _Panel(scene, run, x, y)
    (xx, xy), (_, yy) = panel.residual_products(np.ones((1, panel.n_scenes)))[0]
    return Correlation(float(np.clip(xy / np.sqrt(xx * yy), -1, 1)) if xx > 0 and yy > 0 else np.nan)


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
        self._demeaned = values.reshape(self.n_scenes, -1)
        self._products = np.einsum("sri,srj->sij", values, values).reshape(self.n_scenes, 4)
        # Scenes answered by the same runs add the same to the run effects' normal equations.
        patterns, self._pattern = np.unique(present, axis=0, return_inverse=True)
        self._patterns = patterns.astype(float)
        self.cells_per_draw = self.n_scenes + self.n_runs * (len(patterns) + self.n_runs)

    def slopes(self, weights: Floats) -> Floats:
        products = self.residual_products(weights)
        xx, xy = products[:, 0, 0], products[:, 0, 1]
        return np.asarray(xy / np.where(xx > 0, xx, np.nan))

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
