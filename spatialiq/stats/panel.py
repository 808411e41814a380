"""Least squares with a fixed effect per scene and per run, on a panel that need not be balanced."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spatialiq.stats.significance import Floats

NOISE = 1e-9  # A sum of squares this small a share of what it started as is rounding error.


class Panel:
    """Each scene's demeaned cross-products. A resample is a weighted sum of them and one small solve."""

    def __init__(self, present: NDArray[np.bool_], x: NDArray[np.generic], y: NDArray[np.generic]) -> None:
        """Each has a row per scene and a column per run. x and y are 0 where the run lacks the scene."""
        self.n_scenes, self.n_runs = present.shape
        self._present, self._sizes = present, present.sum(axis=1)
        self._x, self._y = (self._demeaned(np.array(each, dtype=float)) for each in (x, y))
        sides = (self._x, self._y)
        self._products = np.column_stack([np.einsum("sr,sr->s", a, b) for a in sides for b in sides])
        # Scenes answered by the same runs add the same to the run effects' normal equations.
        packed = np.ascontiguousarray(np.packbits(present, axis=1))
        _, first, pattern = np.unique(
            packed.view(f"S{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
        )
        self._patterns = present[first].astype(float)
        self._by_pattern = np.argsort(pattern, kind="stable")
        self._pattern_starts = np.searchsorted(pattern[self._by_pattern], np.arange(len(first)))
        self.cells_per_draw = self.n_scenes + self.n_runs * (len(first) + self.n_runs)

    @classmethod
    def of_observations(cls, scene: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> Self:
        rows, row = np.unique(scene, return_inverse=True)
        columns, column = np.unique(run, return_inverse=True)
        grids = np.zeros((3, len(rows), len(columns)))
        grids[0, row, column], grids[1, row, column], grids[2, row, column] = 1, x, y
        return cls(grids[0] > 0, grids[1], grids[2])

    @classmethod
    def of_words(cls, row: NDArray[np.intp], word: ArrayLike, present: ArrayLike, x: ArrayLike, y: ArrayLike) -> Self:
        words = np.zeros((3, row.max() + 1, int(np.max(word)) + 1), dtype="<u8")
        words[:, row, np.asarray(word)] = present, x, y
        bits = np.unpackbits(words.view(np.uint8), axis=2, bitorder="little").view(bool)
        return cls(*bits.compress(bits[0].any(axis=0), axis=2))

    def slope(self) -> float:
        return float(self.slopes(np.ones((1, self.n_scenes)))[0])

    def slopes(self, weights: Floats) -> Floats:
        products = self.residual_products(weights)
        xx, xy = products[:, 0, 0], products[:, 0, 1]
        return np.asarray(xy / np.where(xx > 0, xx, np.nan))

    def scene_products(self) -> tuple[Floats, Floats]:
        """Each scene's xx and xy after removing both sets of effects."""
        equations = self._normal_equations(np.ones((1, self.n_scenes)))[0]
        x, y = (
            side - self._demeaned(np.where(self._present, np.linalg.solve(equations, side.sum(axis=0)), 0.0))
            for side in (self._x, self._y)
        )
        return np.einsum("sr,sr->s", x, x), np.einsum("sr,sr->s", x, y)

    def residual_products(self, weights: Floats) -> Floats:
        """For each row of scene weights, [[xx, xy], [xy, yy]] after removing the run effects too."""
        within_scenes = (weights @ self._products).reshape(-1, 2, 2)
        by_run = np.stack([weights @ self._x, weights @ self._y], axis=2)
        effects = np.linalg.solve(self._normal_equations(weights), by_run)
        left = within_scenes - by_run.transpose(0, 2, 1) @ effects
        spread = np.sqrt(np.diagonal(within_scenes, axis1=1, axis2=2))
        return np.where(np.abs(left) <= NOISE * spread[:, :, None] * spread[:, None, :], 0.0, left)

    def _demeaned(self, values: Floats) -> Floats:
        """In place."""
        values -= (values.sum(axis=1) / self._sizes)[:, None]
        values *= self._present
        return values

    def _normal_equations(self, weights: Floats) -> Floats:
        patterns = self._patterns
        per_pattern = np.add.reduceat(weights.take(self._by_pattern, axis=1), self._pattern_starts, axis=1)
        rows_per_run = per_pattern @ patterns
        shared = (patterns.T * (per_pattern / patterns.sum(axis=1))[:, None, :]) @ patterns
        # Run effects are known only up to a constant. A vanishing ridge picks one solution, and all fit alike.
        diagonal = rows_per_run + 1e-13 * rows_per_run.max(axis=1, keepdims=True)
        return np.asarray(diagonal[:, :, None] * np.eye(self.n_runs) - shared)
