"""Measuring, wrapping and wording a figure's text. Lengths are in inches, and `font` takes `size` and `weight`."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate
from typing import Any

from matplotlib.font_manager import FontProperties, findfont
from matplotlib.textpath import text_to_path

from spatialiq.escapes import one_line

POINTS_PER_INCH = 72
_LINE_SPACING = 1.3
_SLACK = 1.02  # Letters that are fitted to a screen's pixels can be a little wider than their outlines.


@dataclass(frozen=True)
class TickLabels:
    labels: list[str]
    rotation: int
    height: float


class _NameWrapper(textwrap.TextWrapper):
    """A name such as org/model_v2-step100 may also break after its punctuation."""

    wordsep_re = re.compile(r"(\s+|(?<=[^\W_][-_/:])(?=[^\W_]))")


def measure_width(texts: Iterable[str], **font: Any) -> float:
    """Return the width of the longest line."""
    properties = FontProperties(**font)
    lines, file = {line for text in texts for line in text.splitlines()}, findfont(properties)
    return _SLACK * max((_measure_line(line, properties, file) for line in lines), default=0.0)


def measure_height(texts: Iterable[str], **font: Any) -> float:
    """Return the height of the text that has the most lines."""
    return max((text.count("\n") + 1 for text in texts), default=0) * measure_line_height(**font)


def measure_line_height(**font: Any) -> float:
    return _LINE_SPACING * measure_em(**font)


def measure_em(**font: Any) -> float:
    return float(FontProperties(**font).get_size_in_points()) / POINTS_PER_INCH


def wrap(text: str, width: float, **font: Any) -> str:
    """Spell out a text's control characters, and break it into lines that fit, between words if that is enough."""
    text = one_line(text)
    whole_width = measure_width([text], **font)
    if whole_width <= width:
        return text
    n_characters = int(1.05 * len(text) * width / whole_width) + 1
    while measure_width(lines := _NameWrapper(n_characters).wrap(text), **font) > width and n_characters > 1:
        n_characters -= 1 + n_characters // 50
    return "\n".join(lines)


def fit_tick_labels(labels: Iterable[str], pitch: float, **font: Any) -> TickLabels:
    """Fit labels to ticks that are `pitch` apart. They stand upright if a word is too long to lie between two."""
    labels, em = [one_line(label) for label in labels], measure_em(**font)
    longest_word = measure_width((word for label in labels for word in label.split()), **font)
    if longest_word <= pitch - 0.4 * em:
        level = [wrap(label, max(longest_word, pitch - em), **font) for label in labels]
        return TickLabels(level, 0, measure_height(level, **font))
    most_lines = int(pitch / measure_line_height(**font) - 0.3)
    wrapped = [wrap(label, max(min(longest_word, 20 * em), 8 * em), **font) for label in labels]
    upright = [own if own.count("\n") < most_lines else label for label, own in zip(labels, wrapped, strict=True)]
    return TickLabels(upright, 90, measure_width(upright, **font))


def stack_labels(labels: Iterable[str]) -> list[float]:
    """Return the edges of rows that have these labels, from 0 on. A row with one line of text is 1 high."""
    return [0.0, *accumulate(1 + 0.9 * label.count("\n") for label in labels)]


def format_decimal(value: float, places: int, *, signed: bool = False) -> str:
    return use_minus_sign(f"{value:{'+' if signed else ''}z,.{places}f}")


def format_percent(rate: float, places: int = 1) -> str:
    """Write a rate as a percentage. One that is merely near 0 or 100% is never rounded to it."""
    step = 10.0**-places
    if 0 < 100 * rate <= step / 2:
        return f"<{format_decimal(step, places)}%"
    if 100 - step / 2 <= 100 * rate < 100:
        return f">{format_decimal(100 - step, places)}%"
    return f"{format_decimal(100 * rate, places)}%"


def format_whole_percent(rate: float) -> str:
    return format_percent(rate, 0)


def use_minus_sign(number: str) -> str:
    return number.replace("-", "−")


@lru_cache(10_000)
def _measure_line(line: str, font: FontProperties, _file: str) -> float:
    """The font's file is only for the cache, since what a family such as "serif" means can change."""
    return float(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]) / POINTS_PER_INCH
