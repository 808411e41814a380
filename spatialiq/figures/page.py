"""A figure laid out in inches from its top left. It grows to fit its content, so text never has to shrink."""

import io
import textwrap
from collections.abc import Iterable
from functools import cache, cached_property
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.patches import Rectangle
from matplotlib.textpath import text_to_path
from matplotlib.transforms import Affine2D

from spatialiq.escapes import one_line, printable
from spatialiq.figures import png, raster, style

MARGIN = 0.25
LINE = 0.16  # The height of a line of text.
_MIN_WIDTH = 7.0
_AS_ZEROS = str.maketrans("123456789", "0" * 9)
_MAX_PIXELS = 2**15  # On a side. Many image viewers refuse more.


class Page:
    """Charts place their parts below `top` and move it down. The title and caption go above them at the end."""

    def __init__(self, caption: str) -> None:
        self.figure = Figure()
        self.top = 0.0
        self.caption = caption
        self._title = self._notice = ""
        self._right = _MIN_WIDTH
        self._boxes: list[tuple[Axes, float, float, float, float]] = []
        self._flip = Affine2D()
        self.inches = self._flip + self.figure.dpi_scale_trans

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        axes = self.figure.add_axes((0, 0, 1, 1))
        self._boxes.append((axes, left, top, width, height))
        self.reach(left + width)
        return axes

    def text(self, x: float, y: float, text: str, **properties: Any) -> None:
        self.figure.text(x, y, printable(text), transform=self.inches, **{"va": "center", **properties})

    def rectangle(self, left: float, top: float, width: float, height: float, **properties: Any) -> None:
        self.figure.add_artist(Rectangle((left, top), width, height, transform=self.inches, linewidth=0, **properties))

    def heading(self, text: str) -> None:
        self.text(0, self.top, text, va="top", size=style.HEADING, weight="bold")
        self.reach(width_of([text], style.HEADING, "bold"))
        self.top += 0.28

    def reach(self, x: float) -> None:
        """Make the page at least this wide."""
        self._right = max(self._right, x)

    def finish(self, title: str, notice: str = "") -> Figure:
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
        origin = height - MARGIN - header
        self.figure.set_size_inches(width, height)
        self._flip.scale(1, -1).translate(MARGIN, origin)
        for axes, left, top, w, h in self._boxes:
            axes.set_position(((MARGIN + left) / width, (origin - top - h) / height, w / width, h / height))
        return self.figure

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
        return raster.pixels_of(self.figure, self._dpi)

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


def _line_width(line: str, size: float, weight: str) -> float:
    """Measuring is slow, so it is done once for each word. All digits are equally wide."""
    words = line.translate(_AS_ZEROS).split(" ")
    space = _advance(" ", size, weight)
    return sum(_advance(word, size, weight) for word in words) + space * (len(words) - 1)


@cache
def _advance(word: str, size: float, weight: str) -> float:
    """How far the pen moves, which is more than the ink spans."""
    return _ink_width(f"|{word}|", size, weight) - _ink_width("||", size, weight)


@cache
def _ink_width(text: str, size: float, weight: str) -> float:
    font = FontProperties(size=size, weight=weight)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=False)[0]) / 72
