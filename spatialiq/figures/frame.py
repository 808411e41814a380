"""A box on a page in which marks stand at their values. matplotlib's `Axes` cost more to make than all their marks."""

import math
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.artist import Artist
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.transforms import Bbox, BboxTransform, TransformedBbox
from numpy.typing import ArrayLike

from spatialiq.figures import style
from spatialiq.figures.page import Page

Box = tuple[float, float, float, float]  # Left, top, width and height.
Point = tuple[float, float]

_TICK = 2.5 / 72
_TO_LABEL = 6 / 72


class Frame:
    def __init__(self, page: Page, box: Box, xs: tuple[float, float], ys: tuple[float, float]) -> None:
        """`xs` are the values at the left and right edges, and `ys` those at the bottom and top."""
        self._page = page
        self._left, self._top, width, height = box
        self._right, self._bottom = self._left + width, self._top + height
        area = Bbox([[self._left, self._bottom], [self._right, self._top]])
        self._to_inches = BboxTransform(Bbox(np.transpose([xs, ys])), area)
        self._transform = self._to_inches + page.inches
        self._clip = TransformedBbox(Bbox.from_bounds(*box), page.inches)
        page.reach(self._right)

    def add(self, mark: Artist) -> None:
        mark.set_transform(self._transform)
        mark.set_clip_box(self._clip)
        self._page.figure.add_artist(mark)

    def line(self, xs: ArrayLike, ys: ArrayLike, **look: Any) -> None:
        self.add(Line2D(xs, ys, **look))

    def uprights(self, xs: ArrayLike, lows: ArrayLike, highs: ArrayLike, **look: Any) -> None:
        ends = np.column_stack([xs, lows, xs, highs])
        self.add(LineCollection(list(ends[~np.isnan(ends).any(axis=1)].reshape(-1, 2, 2)), **look))

    def shapes(self, corners: Sequence[Sequence[Point]], **look: Any) -> None:
        self.add(PolyCollection(corners, **look))

    def label_above(self, x: float, y: float, text: str, **look: Any) -> None:
        left, top = self._to_inches.transform((x, y))
        self._page.text(left, top - 3 / 72, text, ha="center", va="bottom", **look)

    def x_axis(self, ticks: Mapping[float, str], *, grid: bool = False, colour: str = style.MUTED) -> None:
        xs, y = [self._to_inches.transform((tick, 0))[0] for tick in ticks], self._bottom
        self._rules([((self._left, y), (self._right, y)), *(((x, y), (x, y + _TICK)) for x in xs)])
        if grid:
            self._grid([((x, self._top), (x, y)) for x in xs])
        for x, text in zip(xs, ticks.values(), strict=True):
            self._page.text(x, y + _TO_LABEL, text, ha="center", va="top", size=style.SMALL, color=colour)

    def y_axis(self, ticks: Mapping[float, str], *, grid: bool = False, at: float | None = None) -> None:
        """It stands at the left edge, or else `at` that value."""
        x = self._left if at is None else self._to_inches.transform((at, 0))[0]
        ys = [self._to_inches.transform((0, tick))[1] for tick in ticks]
        self._rules([((x, self._top), (x, self._bottom)), *(((x - _TICK, y), (x, y)) for y in ys)])
        if grid:
            self._grid([((self._left, y), (self._right, y)) for y in ys])
        for y, text in zip(ys, ticks.values(), strict=True):
            self._page.text(x - _TO_LABEL, y, text, ha="right", size=style.SMALL, color=style.MUTED)

    def _grid(self, segments: list[tuple[Point, Point]]) -> None:
        self._rules(segments, style.RULE, zorder=0.5)

    def _rules(self, segments: list[tuple[Point, Point]], colour: str = style.MUTED, zorder: float = 2.5) -> None:
        xs, ys = zip(*(point for ends in segments for point in (*ends, (math.nan, math.nan))), strict=True)
        rules = Line2D(xs, ys, color=colour, linewidth=0.6, zorder=zorder, snap=True, transform=self._page.inches)
        self._page.figure.add_artist(rules)
