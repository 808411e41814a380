"""Parsing single cells. Each parser returns the text to store, or raises a ValueError that says what is wrong."""

import re
import unicodedata
from decimal import Decimal

from spatialiq.phrases import quote

_MISSING = {"", "na", "n/a", "#n/a", "<na>", "nan", "null", "none"}
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,3})?")
_FULL_WIDTH_DIGITS = {0xFF10 + digit: str(digit) for digit in range(10)} | {0xFF0E: "."}
_WORDS = {"true": 1, "false": 0, "yes": 1, "no": 0}
ROUNDING = 1e-6  # A score this far outside 0 to 1 is no fault.
_LARGEST_COUNT = 1_000_000


def parse_binary_score(cell: str) -> str:
    if cell.lower() in _MISSING:
        return ""
    value = {"true": 1, "false": 0}.get(cell.lower(), _parse_number(cell))
    if value not in (0, 1):
        raise ValueError(f"score {quote(cell)} is not 0, 1 or blank.")
    return "1" if value else "0"


def parse_fraction(cell: str) -> str:
    if cell.lower() in _MISSING:
        return ""
    value = _WORDS.get(cell.lower(), _parse_number(cell))
    if value is None or not -ROUNDING <= value <= 1 + ROUNDING:
        raise ValueError(f"score {quote(cell)} is not a number from 0 to 1, or blank.")
    return repr(min(max(float(value), 0.0), 1.0))


def parse_whole_number(cell: str) -> str:
    value = _parse_number(cell)
    if value is None or not 0 <= value < 10**18 or value != int(value):
        raise ValueError(f"{quote(cell)} is not a whole number.")
    return str(int(value))


def parse_name(cell: str) -> str:
    """Unlike a word, a name is never taken for a blank, since an item may be called NA."""
    return parse_word(cell) or cell


def parse_count(cell: str) -> str:
    if cell.lower() in _MISSING:
        return ""
    value = _parse_number(cell)
    if value is None or not 0 <= value <= _LARGEST_COUNT or value != int(value):
        raise ValueError(f"{quote(cell)} is not a count. Give a whole number, or leave the cell blank.")
    return str(int(value))


def parse_word(cell: str) -> str:
    if "\0" in cell:
        raise ValueError("the cell holds binary data. Export the results again as text.")
    if "\n" in cell or "\r" in cell:
        raise ValueError(f"{quote(cell, 40)} runs over several lines. Look for a stray quote.")
    return "" if cell.lower() in _MISSING else unicodedata.normalize("NFC", cell)


def use_decimal_point(cell: str) -> str:
    return cell.replace(",", ".") if _NUMBER.fullmatch(cell) else cell


def are_equal(a: str, b: str) -> bool:
    """Return whether two cells are the same text, or the same number."""
    return a == b or ("," not in a + b and _parse_number(a) is not None and _parse_number(a) == _parse_number(b))


def _parse_number(cell: str) -> Decimal | None:
    cell = cell.translate(_FULL_WIDTH_DIGITS)
    return Decimal(cell.replace(",", ".")) if _NUMBER.fullmatch(cell) else None
