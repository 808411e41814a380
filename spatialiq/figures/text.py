"""Measuring, wrapping and wording a figure's text. Lengths are in inches, and `font` takes `size` and `weight`."""

import math
import textwrap
from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

from spatialiq.escapes import one_line

POINTS_PER_INCH = 72
_LINE_SPACING = 1.3


def measure_width(texts: Iterable[str], **font: Any) -> float:
    """Return the width of the longest line."""
    properties = FontProperties(**font)
    return max((_measure_line(line, properties) for text in texts for line in text.splitlines()), default=0.0)


def measure_height(texts: Iterable[str], **font: Any) -> float:
    """Return the height of the text that has the most lines."""
    return max((text.count("\n") + 1 for text in texts), default=0) * measure_line_height(**font)


def measure_line_height(**font: Any) -> float:
    return _LINE_SPACING * float(FontProperties(**font).get_size_in_points()) / POINTS_PER_INCH


def wrap(text: str, width: float, **font: Any) -> str:
    """Spell out a text's control characters, and break it into lines that fit, between words if that is enough."""
    text = one_line(text)
    whole_width = measure_width([text], **font)
    if whole_width <= width:
        return text
    n_characters = int(1.05 * len(text) * width / whole_width) + 1
    while measure_width(lines := textwrap.wrap(text, n_characters), **font) > width and n_characters > 1:
        n_characters -= 1 + n_characters // 50
    return "\n".join(lines)


def fit_tick_labels(labels: Iterable[str], width: float, **font: Any) -> tuple[list[str], bool]:
    """Return labels for ticks that are `width` apart, and whether they must slant since a word is too long to wrap."""
    labels = [one_line(label) for label in labels]
    longest_word = measure_width((word for label in labels for word in label.split()), **font)
    if longest_word > width - 0.04:
        return labels, True
    return [wrap(label, max(longest_word, width - 0.12), **font) for label in labels], False


def measure_slant(labels: Iterable[str], **font: Any) -> float:
    """Return how far labels at 45 degrees reach, both upwards and sideways."""
    return (measure_width(labels, **font) + measure_line_height(**font)) * math.sqrt(0.5)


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
def _measure_line(line: str, font: FontProperties) -> float:
    return float(text_to_path.get_text_width_height_descent(line, font, ismath=False)[0]) / POINTS_PER_INCH
