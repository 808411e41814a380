"""MindCube's cognitive-map metrics. Turns are exact, so that a turned map keeps its diagonal ties."""

import json
import math
import re
from collections.abc import Callable
from fractions import Fraction
from itertools import permutations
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


class Entry(NamedTuple):
    x: float
    y: float
    facing: str | None


Map = dict[str, Entry]


def _cycle(facings: str, steps: int = 1) -> dict[str, str]:
    order = facings.split()
    return {facing: order[(index + steps) % len(order)] for index, facing in enumerate(order)}


_TRANSFORMS: list[tuple[Callable[[float, float], tuple[float, float]], dict[str, str]]] = [
    (lambda x, y: (x, y), {}),
    (lambda x, y: (-y, x), _cycle("up right down left", 1)),
    (lambda x, y: (-x, -y), _cycle("up right down left", 2)),
    (lambda x, y: (y, -x), _cycle("up right down left", 3)),
    (lambda x, _: (x, 0), _cycle("up inner down outer")),
    (lambda _, y: (0, y), _cycle("left inner right outer")),
]


def measure_map(reply: str, gold: Any) -> dict[str, str | None]:
    """Return attributes: `map` is none, parsable, valid or isomorphic, and a valid map has three similarities."""
    drawn = _find_map(reply)
    if not drawn:
        return {"map": "none"}
    predicted = _parse_entries(drawn, with_views=True)
    expected = _parse_entries(_parse_json(gold) if isinstance(gold, str) else gold, with_views="views" in drawn)
    if not predicted or not expected:
        return {"map": "parsable"}
    fits = (_score_fit(_transform(predicted, *transform), expected) for transform in _TRANSFORMS)
    overall, directional, facing, is_isomorphic = max(fits, key=lambda fit: fit[0])
    return {
        "map": "isomorphic" if is_isomorphic else "valid",
        "overall_similarity": repr(float(overall)),
        "directional_similarity": repr(float(directional)),
        "facing_similarity": repr(float(facing)),
    }


def _find_map(reply: str) -> dict[str, Any]:
    braced = reply[reply.find("{") : reply.rfind("}") + 1] if "{" in reply else ""
    if (whole := _parse_json(braced)) is None:
        mended = re.sub(r"//[^\n]*", "", braced)
        mended = re.sub(r"([{,]\s*)(\w+)(\s*:)", r'\1"\2"\3', mended)
        whole = _parse_json(re.sub(r",\s*([}\]])", r"\1", mended))
    if isinstance(whole, dict):
        return whole
    pieces = ((name, _parse_json(body)) for name, body in re.findall(r'"([^"]+)"\s*:\s*(\{[^{}]*\})', braced))
    return {name: piece for name, piece in pieces if piece is not None}


def _parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _parse_entries(drawn: Any, *, with_views: bool) -> Map:
    """Return a map's entries, or none at all if one is bad."""
    if not isinstance(drawn, dict):
        return {}
    if isinstance(drawn.get("objects"), list):
        views = drawn.get("views") if with_views else None
        listed = drawn["objects"] + (views if isinstance(views, list) else [])
        named = [(each.get("name") if isinstance(each, dict) else None, each) for each in listed]
    else:
        named = [(name, _first(each)) for name, each in drawn.items()]
    entries = [(name, _parse_entry(each)) for name, each in named]
    good = [(name, entry) for name, entry in entries if entry and isinstance(name, str)]
    return dict(good) if len(good) == len(entries) else {}


def _parse_entry(given: Any) -> Entry | None:
    if not isinstance(given, dict) or not isinstance(position := given.get("position"), list) or len(position) < 2:
        return None
    if not all(type(each) in (int, float) and abs(each) < _FARTHEST for each in position[:2]):
        return None
    word = _first(given.get("facing"))
    facing = _FACINGS.get(word.strip().lower()) if isinstance(word, str) else None
    return Entry(position[0], position[1], facing) if facing or word is None else None


def _first(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _transform(entries: Map, move: Callable[[float, float], tuple[float, float]], turn: dict[str, str]) -> Map:
    return {name: Entry(*move(x, y), turn.get(facing or "", facing)) for name, (x, y, facing) in entries.items()}


def _score_fit(predicted: Map, gold: Map) -> tuple[Fraction, Fraction, Fraction, bool]:
    """Compare the objects that both maps have, so that a missing object costs no similarity."""
    shared = [name for name in gold if name in predicted]
    relations = [
        relation == _relate(predicted[p], predicted[q])
        for p, q in permutations(shared, 2)
        if (relation := _relate(gold[p], gold[q]))
    ]
    facings = [gold[name].facing == predicted[name].facing for name in shared if gold[name].facing]
    directional = Fraction(sum(relations), len(relations) or 1)
    facing = Fraction(sum(facings), len(facings)) if facings else Fraction(bool(shared))
    overall = (7 * directional + 3 * facing) / 10
    return overall, directional, facing, len(shared) == len(gold) and all(relations) and overall > 0


def _relate(p: Entry, q: Entry) -> str | None:
    """Return where q lies from p, on a map whose y grows downwards."""
    dx, dy = q.x - p.x, q.y - p.y
    distance = math.hypot(dx, dy)
    if distance >= 0.5:
        return ("right" if dx > 0 else "left") if abs(dx) > abs(dy) else ("down" if dy > 0 else "up")
    if p.facing == "inner" or q.facing == "outer":
        return "inner"
    if p.facing == "outer" or q.facing == "inner":
        return "outer"
    return "inner" if distance < 0.2 else None
