"""A page's level text, as one artist. Most of a chart is text, and a `Text` for each label took half the time."""

from collections.abc import Iterator
from typing import NamedTuple

from matplotlib.artist import Artist
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.text import Text

from spatialiq.figures import glyphs
from spatialiq.figures.glyphs import Font

# For each alignment, the share of a text's width or height that lies before its place.
_SHARES = {"left": 0.0, "top": 0.0, "center": 0.5, "right": 1.0, "bottom": 1.0}
_ASCENT = 0.76  # In ems, for the bundled font.


class _Line(NamedTuple):
    x: float
    baseline: float
    text: str
    font: Font
    colour: str
    ha: str


class Labels(Artist):
    """Places are in inches, downwards."""

    zorder = 5

    def __init__(self) -> None:
        super().__init__()
        self._lines: list[_Line] = []

    def add(self, x: float, y: float, text: str, font: Font, colour: str, ha: str, va: str, spacing: float) -> None:
        lines, em = text.split("\n"), font.size / 72
        top = y - _SHARES[va] * em * (1 + spacing * (len(lines) - 1))
        self._lines += [
            _Line(x, top + em * (_ASCENT + spacing * index), line, font, colour, ha)
            for index, line in enumerate(lines)
            if line
        ]

    def texts(self) -> Iterator[Text]:
        """Each line as matplotlib would draw it."""
        return map(self._as_text, self._lines)

    def draw(self, renderer: RendererBase) -> None:
        to_pixels = self.get_transform().get_affine()
        for line in self._lines:
            if isinstance(renderer, RendererAgg) and glyphs.can_stamp(line.text):
                x, y = to_pixels.transform_affine((line.x, line.baseline)).tolist()
                glyphs.stamp(renderer, x, y, line.text, line.font, line.colour, _SHARES[line.ha])
            else:
                self._as_text(line).draw(renderer)

    def _as_text(self, line: _Line) -> Text:
        look = {"color": line.colour, "ha": line.ha, "fontproperties": line.font.properties()}
        return Text(line.x, line.baseline, line.text, figure=self.figure, transform=self.get_transform(), **look)  # type: ignore[arg-type]
