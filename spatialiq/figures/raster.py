"""A figure's pixels. Most of a chart is text, and matplotlib would shape and rasterise every letter anew."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import Kerning

from spatialiq.figures.png import Pixels

# The bundled font has all of these, and only an f joins its neighbour. Other text is left to matplotlib.
_SIMPLE = re.compile("(?!.*f[fil])[ -~\N{NBSP}−–×±·]+")
_STEPS_PER_PIXEL = 2  # Of the pen.


def pixels_of(figure: Figure, dpi: float) -> Pixels:
    figure.set_dpi(dpi)
    width, height = figure.bbox.size
    renderer = _Renderer(int(width), int(height), dpi)  # type: ignore[no-untyped-call]
    pixels = np.asarray(renderer.buffer_rgba())  # type: ignore[no-untyped-call]
    pixels.fill(255)  # Much quicker than the figure's own white rectangle.
    figure.set_frameon(False)
    figure.draw(renderer)
    figure.set_frameon(True)
    return pixels


class _Renderer(RendererAgg):
    def get_text_width_height_descent(self, s: str, prop: FontProperties, ismath: Any) -> tuple[float, float, float]:
        if not _SIMPLE.fullmatch(s):
            return super().get_text_width_height_descent(s, prop, ismath)  # type: ignore[no-untyped-call,no-any-return]
        return _font(prop, self.dpi).measure(s)

    def draw_text(
        self, gc: Any, x: float, y: float, s: str, prop: FontProperties, angle: float, *more: Any, **named: Any
    ) -> None:
        if angle or not _SIMPLE.fullmatch(s):
            super().draw_text(gc, x, y, s, prop, angle, *more, **named)  # type: ignore[no-untyped-call]
            return
        font = _font(prop, self.dpi)
        colour = int.from_bytes(bytes([*(round(255 * channel) for channel in gc.get_rgb()[:3]), 0]), "little")
        image = (font.ink_of(s)[::-1].astype("<u4") << 24 | colour).astype("<u4", copy=False)
        rows = image.view(np.uint8).reshape(*image.shape, 4)
        self.draw_image(gc, round(x) - font.margin, round(self.height - y) - font.margin, rows)


class _Size(NamedTuple):
    advance: float
    ascent: float
    descent: float


class _Font:
    """Glyphs as matplotlib draws them, in a box that has a margin to the left of the pen and below the baseline."""

    def __init__(self, prop: FontProperties, dpi: float) -> None:
        self._prop, self._dpi = prop, dpi
        self._em = prop.get_size_in_points() * dpi / 72
        self._side = round(1.5 * self._em)
        self.margin = self._side // 4
        self._face = font_manager.get_font(font_manager.findfont(prop))
        self._plain: Any = RendererAgg(self._side, self._side, dpi)  # type: ignore[no-untyped-call]
        self._size, self._step, self._glyph = cache(self._measured), cache(self._kerned), cache(self._drawn)
        self.measure, self.ink_of = lru_cache(2000)(self._measure), lru_cache(500)(self._ink_of)

    def _measure(self, text: str) -> tuple[float, float, float]:
        advances, ascents, descents = zip(*map(self._size, text), strict=True)
        return self._pens(text)[-1] + advances[-1], max(ascents) + max(descents), max(descents)

    def _ink_of(self, text: str) -> Pixels:
        """Opacity alone."""
        pens = self._pens(text)
        ink = np.zeros((self._side, round(pens[-1]) + self._side + 1), dtype=np.uint8)
        for character, pen in zip(text, pens, strict=True):
            left, step = divmod(round(pen * _STEPS_PER_PIXEL), _STEPS_PER_PIXEL)
            box = ink[:, left : left + self._side]
            np.maximum(box, self._glyph(character, step), out=box)
        return ink

    def _pens(self, text: str) -> list[float]:
        return list(accumulate(map(self._step, pairwise(text)), initial=0.0))

    def _kerned(self, pair: tuple[str, str]) -> float:
        left, right = (self._face.get_char_index(ord(character)) for character in pair)
        kerning = self._face.get_kerning(left, right, Kerning.UNSCALED) / self._face.units_per_EM
        return float(self._size(pair[0]).advance + kerning * self._em)

    def _measured(self, character: str) -> _Size:
        (_, height, descent), (with_it, _, _), (without, _, _) = (
            self._plain.get_text_width_height_descent(text, self._prop, False)
            for text in (character, f"0{character}0", "00")
        )
        return _Size(with_it - without, height - descent, descent)

    def _drawn(self, character: str, step: int) -> Pixels:
        plain, x = self._plain, self.margin + step / _STEPS_PER_PIXEL
        plain.clear()
        plain.draw_text(plain.new_gc(), x, self._side - self.margin, character, self._prop, 0)
        return np.array(plain.buffer_rgba())[..., 3].copy()


@lru_cache(32)
def _font(prop: FontProperties, dpi: float) -> _Font:
    return _Font(prop, dpi)
