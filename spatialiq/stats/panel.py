"""Least squares with a fixed effect per item and per run, on a panel that need not be balanced."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from spatialiq.stats.significance import Floats

NOISE = 1e-9  # A sum of squares this small a share of what it started as is rounding error.


class Panel:
    """Each item's demeaned cross-products. A resample is a weighted sum of them and one small solve."""

    def __init__(self, present: NDArray[np.bool_], x: NDArray[np.generic], y: NDArray[np.generic]) -> None:
        """Each has a row per item and a column per run. x and y are 0 where the run lacks the item."""
        self.n_items, self.n_runs = present.shape
        self._present, self._sizes = present, present.sum(axis=1)
        self._x, self._y = (self._demeaned(np.array(each, dtype=float)) for each in (x, y))
        sides = (self._x, self._y)
        self._products = np.column_stack([np.einsum("sr,sr->s", a, b) for a in sides for b in sides])
        # Items answered by the same runs add the same to the run effects' normal equations.
        packed = np.ascontiguousarray(np.packbits(present, axis=1))
        _, first, pattern = np.unique(
            packed.view(f"S{packed.shape[1]}").ravel(), return_index=True, return_inverse=True
        )
        self._patterns = present[first].astype(float)
        self._by_pattern = np.argsort(pattern, kind="stable")
        self._pattern_starts = np.searchsorted(pattern[self._by_pattern], np.arange(len(first)))
        self.cells_per_draw = self.n_items + self.n_runs * (len(first) + self.n_runs)

    @classmethod
    def from_observations(cls, item: ArrayLike, run: ArrayLike, x: ArrayLike, y: ArrayLike) -> Self:
        rows, row = np.unique(item, return_inverse=True)
        columns, column = np.unique(run, return_inverse=True)
        grids = np.zeros((3, len(rows), len(columns)))
        grids[0, row, column], grids[1, row, column], grids[2, row, column] = 1, x, y
        return cls(grids[0] > 0, grids[1], grids[2])

    def slope(self) -> float:
        return float(self.slopes(np.ones((1, self.n_items)))[0])

    def slopes(self, weights: Floats) -> Floats:
        products = self.residual_products(weights)
        xx, xy = products[:, 0, 0], products[:, 0, 1]
        return np.asarray(xy / np.where(xx > 0, xx, np.nan))

    def item_products(self) -> tuple[Floats, Floats]:
        """Each item's xx and xy after removing both sets of effects."""
        equations = self._normal_equations(np.ones((1, self.n_items)))[0]
        x, y = (
            side - self._demeaned(np.where(self._present, np.linalg.solve(equations, side.sum(axis=0)), 0.0))
            for side in (self._x, self._y)
        )
        return np.einsum("sr,sr->s", x, x), np.einsum("sr,sr->s", x, y)

    def residual_products(self, weights: Floats) -> Floats:
        """For each row of item weights, [[xx, xy], [xy, yy]] after removing the run effects too."""
        within_items = (weights @ self._products).reshape(-1, 2, 2)
        by_run = np.stack([weights @ self._x, weights @ self._y], axis=2)
        effects = np.linalg.solve(self._normal_equations(weights), by_run)
        left = within_items - by_run.transpose(0, 2, 1) @ effects
        spread = np.sqrt(np.diagonal(within_items, axis1=1, axis2=2))
        return np.where(np.abs(left) <= NOISE * spread[:, :, None] * spread[:, None, :], 0.0, left)

    def _demeaned(self, values: Floats) -> Floats:
        """Subtract each item's mean from its row, in place."""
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
