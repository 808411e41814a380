"""A figure's pixels. Most of a chart's text is numbers, and matplotlib would shape and rasterise every digit anew."""

import re
from functools import cache, lru_cache
from typing import Any, NamedTuple

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties

from spatialiq.figures.png import Pixels

# None of these is kerned or joined with another, so each can be drawn on its own.
_NUMBER = re.compile(r"(n = )?[0-9.,%+−*<>]+")


def pixels_of(figure: Figure, dpi: float) -> Pixels:
    figure.set_dpi(dpi)
    width, height = figure.bbox.size
    renderer = _Renderer(int(width), int(height), dpi)  # type: ignore[no-untyped-call]
    figure.draw(renderer)
    return np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]


class _Glyph(NamedTuple):
    ink: Pixels  # Opacity alone.
    advance: float
    ascent: float
    descent: float


class _Renderer(RendererAgg):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> tuple[float, float, float]:
        if not _NUMBER.fullmatch(s):
            return super().get_text_width_height_descent(s, prop, ismath)  # type: ignore[no-untyped-call,no-any-return]
        _, advances, ascents, descents = zip(*map(_font(prop, self.dpi).glyph, s), strict=True)
        return sum(advances), max(ascents) + max(descents), max(descents)

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: FontProperties, angle: float, *more: Any, **named: Any
    ) -> None:
        if angle or not _NUMBER.fullmatch(s):
            super().draw_text(gc, x, y, s, prop, angle, *more, **named)  # type: ignore[no-untyped-call]
            return
        font = _font(prop, self.dpi)
        ink = font.ink_of(s)
        image = np.empty((*ink.shape, 4), dtype=np.uint8)
        image[:] = [round(255 * channel) for channel in gc.get_rgb()]
        image[..., 3] = ink[::-1]
        self.draw_image(gc, round(x) - font.margin, round(self.height - y) - font.margin, image)


class _Font:
    """Glyphs as matplotlib draws them, in a box that has a margin to the left of the pen and below the baseline."""

    def __init__(self, prop: FontProperties, dpi: float) -> None:
        self._prop, self._dpi = prop, dpi
        self._side = round(1.5 * prop.get_size_in_points() * dpi / 72)
        self.margin = self._side // 4
        self.glyph = cache(self._drawn)

    def ink_of(self, text: str) -> Pixels:
        glyphs = list(map(self.glyph, text))
        ink, pen = np.zeros((self._side, round(sum(each.advance for each in glyphs)) + self._side), dtype=np.uint8), 0.0
        for glyph in glyphs:
            box = ink[:, round(pen) : round(pen) + self._side]
            np.maximum(box, glyph.ink, out=box)
            pen += glyph.advance
        return ink

    def _drawn(self, character: str) -> _Glyph:
        plain: Any = RendererAgg(self._side, self._side, self._dpi)  # type: ignore[no-untyped-call]
        (_, height, descent), (with_it, _, _), (without, _, _) = (
            plain.get_text_width_height_descent(text, self._prop, False) for text in (character, f"0{character}0", "00")
        )
        plain.draw_text(plain.new_gc(), self.margin, self._side - self.margin, character, self._prop, 0)
        return _Glyph(np.array(plain.buffer_rgba())[..., 3].copy(), with_it - without, height - descent, descent)


@lru_cache(32)
def _font(prop: FontProperties, dpi: float) -> _Font:
    return _Font(prop, dpi)
