"""Finding the cognitive map in a reply, and reading its entries, as leniently as MindCube's scorer does."""

import json
import re
from typing import Any, NamedTuple

_SYNONYMS = {
    "up": "up top north",
    "down": "down bottom south",
    "left": "left west",
    "right": "right east",
    "inner": "inner front into inside forward",
    "outer": "outer back out outside backward",
}
_FACINGS = {word: facing for facing, words in _SYNONYMS.items() for word in words.split()}
_FARTHEST = 1e100  # This bound keeps distances finite.
# A piece is a name and its braces, which may hold one more level of braces.
_PIECE = re.compile(r'"([^"]++)"\s*:\s*(\{(?:[^{}]++|\{[^{}]*+\})*+\})')


class Entry(NamedTuple):
    x: float
    y: float
    facing: str | None


# A model may number its views, so a name is text or a number.
Map = dict[str | float, Entry]


def find_map(text: str) -> dict[str, Any]:
    """Return the JSON object in a text, mended if need be. It is empty if there is none."""
    braced = text[text.find("{") : text.rfind("}") + 1] if "{" in text else ""
    if (whole := parse_json(braced)) is None:
        on_one_line = re.sub(r"[\n\r\t]", " ", re.sub(r"//.*", "", braced))
        whole = parse_json(_mend(on_one_line))
    if isinstance(whole, dict):
        return whole
    pieces = ((name, parse_json(_mend(body))) for name, body in _PIECE.findall(braced))
    return {name: piece for name, piece in pieces if piece is not None}


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def read_entries(drawn: Any, *, with_views: bool) -> Map:
    """Return a map's entries, or none at all if one is bad."""
    if not isinstance(drawn, dict):
        return {}
    if isinstance(drawn.get("objects"), list):
        if not isinstance(views := drawn.get("views", []), list):
            return {}
        listed = drawn["objects"] + (views if with_views else [])
        named = [(each.get("name") if isinstance(each, dict) else None, each) for each in listed]
    else:
        named = [(name, next(iter(each), None) if isinstance(each, list) else each) for name, each in drawn.items()]
    entries = [(name, _read_entry(each)) for name, each in named]
    good = [(name, entry) for name, entry in entries if entry and isinstance(name, str | int | float)]
    return dict(good) if len(good) == len(entries) else {}


def _mend(text: str) -> str:
    """Quote bare keys and drop trailing commas. Like the scorer, this also spoils a string that holds a colon."""
    return re.sub(r",\s*+([}\]])", r"\1", re.sub(r"\b(\w++)\s*+:", r'"\1":', text))


def _read_entry(given: Any) -> Entry | None:
    if not isinstance(given, dict) or not isinstance(position := given.get("position"), list) or len(position) < 2:
        return None
    x, y = map(_read_coordinate, position[:2])
    if x is None or y is None:
        return None
    if (word := given.get("facing")) in (None, []):
        return Entry(x, y, None)
    word = word[0] if isinstance(word, list) else word
    facing = _FACINGS.get(word.strip().lower()) if isinstance(word, str) else None
    return Entry(x, y, facing) if facing else None


def _read_coordinate(given: Any) -> float | None:
    try:
        number = float(given)
    except (TypeError, ValueError, OverflowError):
        return None
    return number if abs(number) < _FARTHEST else None
