"""A figure laid out in inches from its top left. It grows to fit its content, so text never has to shrink."""

import io
import textwrap
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from spatialiq.escapes import one_line, printable
from spatialiq.figures import glyphs, png, style
from spatialiq.figures.glyphs import Font
from spatialiq.figures.labels import Labels

MARGIN = 0.25
LINE = 0.16  # The height of a line of text.
_MIN_WIDTH = 7.0
_MAX_PIXELS = 2**15  # On a side. Many image viewers refuse more.


class Page:
    """Charts place their parts below `top` and move it down. The title and caption go above them at the end."""

    def __init__(self, caption: str) -> None:
        self.figure = Figure()
        self.top = 0.0
        self.caption = caption
        self._title = self._notice = ""
        self._right = _MIN_WIDTH
        self._flip = Affine2D()
        self.inches = self._flip + self.figure.dpi_scale_trans
        self.labels = Labels()
        self.labels.set_transform(self.inches)
        self.figure.add_artist(self.labels)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        *,
        ha: str = "left",
        va: str = "center",
        size: float = style.TEXT,
        weight: str = "normal",
        is_italic: bool = False,
        color: str = style.INK,
        linespacing: float = 1.2,
    ) -> None:
        self.labels.add(x, y, printable(text), Font(size, weight, is_italic), color, ha, va, linespacing)

    def turned_text(self, x: float, y: float, text: str, rotation: float, **properties: Any) -> None:
        self.figure.text(x, y, printable(text), transform=self.inches, rotation=rotation, **properties)

    def rectangle(self, left: float, top: float, width: float, height: float, **properties: Any) -> None:
        self.figure.add_artist(Rectangle((left, top), width, height, transform=self.inches, linewidth=0, **properties))

    def heading(self, text: str) -> None:
        self.text(0, self.top, text, va="top", size=style.HEADING, weight="bold")
        self.reach(width_of([text], style.HEADING, "bold"))
        self.top += 0.28

    def reach(self, x: float) -> None:
        """Make the page at least this wide."""
        self._right = max(self._right, x)

    def finish(self, title: str, notice: str = "") -> None:
        title, self.caption = one_line(title), one_line(self.caption)
        self._title, self._notice = title, notice
        notice_width = width_of([notice], style.HEADING, "bold") + 0.3 if notice else 0
        self.reach(width_of([title], style.TITLE, "bold") + notice_width)
        unbroken = self.caption.replace("p < ", "p\N{NBSP}<\N{NBSP}").replace("* p", "*\N{NBSP}p")
        caption = wrap(unbroken, min(self._right, 11), style.TEXT)
        header = 0.32 + LINE * (caption.count("\n") + 1) + 0.2
        self.text(0, -header, title, va="top", size=style.TITLE, weight="bold")
        self.text(0, 0.32 - header, caption, va="top", color=style.MUTED, linespacing=1.3)
        if notice:
            self.text(
                self._right,
                -header,
                notice,
                ha="right",
                va="top",
                size=style.HEADING,
                weight="bold",
                color=style.NOTICE,
            )
        width, height = self._right + 2 * MARGIN, header + self.top + 2 * MARGIN
        self.figure.set_size_inches(width, height)
        self._flip.scale(1, -1).translate(MARGIN, height - MARGIN - header)

    def render(self, form: str, metadata: dict[str, str]) -> bytes:
        """A finished page's file. Only a PNG keeps `metadata`. None is dated, so a figure's bytes never vary."""
        if form == "png":
            warning = {"Warning": self._notice} if self._notice else {}
            return png.encode(
                self.pixels, self._dpi, {"Title": self._title, "Software": "spatialiq"} | warning | metadata
            )
        image = io.BytesIO()
        undated = {"Date" if form == "svg" else "CreationDate": None}
        self.figure.savefig(image, format=form, metadata={"Title": self._title, "Creator": "spatialiq", **undated})
        return image.getvalue()

    @cached_property
    def pixels(self) -> png.Pixels:
        self.figure.set_dpi(self._dpi)
        width, height = self.figure.bbox.size
        renderer: Any = RendererAgg(int(width), int(height), self._dpi)  # type: ignore[no-untyped-call]
        pixels = np.asarray(renderer.buffer_rgba())
        pixels.fill(255)  # Much quicker than the figure's own white rectangle.
        self.figure.set_frameon(False)
        self.figure.draw(renderer)
        self.figure.set_frameon(True)
        return pixels

    @property
    def _dpi(self) -> float:
        return float(min(style.DPI, _MAX_PIXELS // max(self.figure.get_size_inches())))


def width_of(texts: Iterable[str], size: float = style.TEXT, weight: str = "normal") -> float:
    """The width of the longest line."""
    return max((_line_width(line, size, weight) for text in texts for line in text.splitlines()), default=0.0)


def wrap(text: str, width: float, size: float = style.TEXT, weight: str = "normal") -> str:
    """Break a text into lines that fit, between words where that is enough."""
    if width_of([text], size, weight) <= width:
        return text
    characters = int(1.1 * len(text) * width / width_of([text], size, weight)) + 1
    while width_of(lines := textwrap.wrap(text, characters), size, weight) > width and characters > 1:
        characters -= 1
    return "\n".join(lines)


@lru_cache(10_000)
def _line_width(line: str, size: float, weight: str) -> float:
    font = Font(size, weight)
    if not line or glyphs.can_stamp(line):
        return glyphs.width_of(line, font)
    return float(text_to_path.get_text_width_height_descent(line, font.properties(), ismath=False)[0]) / 72
