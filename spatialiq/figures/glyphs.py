"""Plain text in pixels, from letters that are rasterised once. matplotlib would shape and rasterise each anew."""

import re
from functools import cache, lru_cache
from itertools import accumulate, pairwise
from typing import Any, NamedTuple

import numpy as np
from matplotlib import font_manager
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_hex
from matplotlib.font_manager import FontProperties
from matplotlib.ft2font import Kerning, LoadFlags

from spatialiq.figures import style
from spatialiq.figures.png import Pixels

# The bundled font has all of these, and only an f joins its neighbour.
_PLAIN = re.compile("[ -~\N{NBSP}−–×±·]+")
_LIGATURES = {"ffi": "\ufb03", "ffl": "\ufb04", "ff": "\ufb00", "fi": "\ufb01", "fl": "\ufb02"}
_JOINED = re.compile("|".join(_LIGATURES))
_STEPS_PER_PIXEL = 2  # Of the pen.


class Font(NamedTuple):
    size: float
    weight: str = "normal"
    is_italic: bool = False

    def properties(self) -> FontProperties:
        return FontProperties(size=self.size, weight=self.weight, style="italic" if self.is_italic else "normal")


def can_stamp(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text))


def width_of(text: str, font: Font) -> float:
    """How far the pen moves, in inches."""
    return _letters(font, style.DPI).pens(_shaped(text))[-1] / style.DPI


def stamp(renderer: RendererAgg, x: float, baseline: float, text: str, font: Font, colour: str, share: float) -> None:
    """That share of the text's width goes to the left of `x`."""
    letters = _letters(font, renderer.dpi)
    ink, width = letters.ink_of(text)
    image = (ink.astype("<u4") << 24 | _packed(colour)).astype("<u4", copy=False)
    left, bottom = round(x - share * width) - letters.margin, round(baseline) - letters.margin
    renderer.draw_image(letters.context, left, bottom, image.view(np.uint8).reshape(*image.shape, 4))


def _shaped(text: str) -> str:
    return _JOINED.sub(lambda letters: _LIGATURES[letters[0]], text)


class _Letters:
    """Glyphs as matplotlib draws them, in a box that has a margin to the left of the pen and below the baseline."""

    def __init__(self, font: Font, dpi: float) -> None:
        self._properties = font.properties()
        self._side = round(1.5 * font.size * dpi / 72)
        self.margin = self._side // 4
        self._face = font_manager.get_font(font_manager.findfont(self._properties))
        self._pixels_per_unit = font.size * dpi / 72 / self._face.units_per_EM
        self._plain: Any = RendererAgg(self._side, self._side, dpi)  # type: ignore[no-untyped-call]
        self.context = self._plain.new_gc()
        self._step, self._glyph = cache(self._kerned_advance), cache(self._drawn)
        self.ink_of = lru_cache(500)(self._ink_of)

    def pens(self, shaped: str) -> list[float]:
        """Where the pen is before each glyph, and after the last."""
        return list(accumulate(map(self._step, pairwise(f"{shaped} ")), initial=0.0))

    def _ink_of(self, text: str) -> tuple[Pixels, float]:
        """The opacity, from the bottom row up, and how far the pen moves."""
        shaped = _shaped(text)
        *pens, width = self.pens(shaped)
        ink = np.zeros((self._side, round(pens[-1]) + self._side + 1), dtype=np.uint8)
        for character, pen in zip(shaped, pens, strict=True):
            left, step = divmod(round(pen * _STEPS_PER_PIXEL), _STEPS_PER_PIXEL)
            box = ink[:, left : left + self._side]
            np.maximum(box, self._glyph(character, step), out=box)
        return ink, width

    def _kerned_advance(self, pair: tuple[str, str]) -> float:
        left, right = (self._face.get_char_index(ord(character)) for character in pair)
        advance = self._face.load_glyph(left, LoadFlags.NO_SCALE).horiAdvance
        return float(advance + self._face.get_kerning(left, right, Kerning.UNSCALED)) * self._pixels_per_unit

    def _drawn(self, character: str, step: int) -> Pixels:
        plain, x = self._plain, self.margin + step / _STEPS_PER_PIXEL
        plain.clear()
        plain.draw_text(self.context, x, self._side - self.margin, character, self._properties, 0)
        return np.array(plain.buffer_rgba())[::-1, :, 3].copy()


@lru_cache(32)
def _letters(font: Font, dpi: float) -> _Letters:
    return _Letters(font, dpi)


@cache
def _packed(colour: str) -> int:
    return int.from_bytes(bytes.fromhex(to_hex(colour)[1:]), "little")
