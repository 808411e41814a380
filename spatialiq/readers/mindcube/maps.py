"""MindCube's cognitive-map metrics, each in two ways.

The official scorer turns a map by a floating-point sine and cosine, whose last digits break diagonal ties. The paper's
figures need that arithmetic. Exact turns keep the ties, so that a perfect map scores 1 whichever way it faces.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from itertools import permutations
from typing import Any, NamedTuple

from spatialiq.readers.mindcube.map_reading import Entry, Map, find_map, parse_json, read_entries

# These are the cosines and sines of the four quarter turns.
_EXACT_TURNS = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
_OFFICIAL_TURNS = [(math.cos(math.radians(angle)), math.sin(math.radians(angle))) for angle in (0, 90, 180, 270)]


class _Fit(NamedTuple):
    directional: Fraction
    facing: Fraction
    has_all_relations: bool

    @property
    def overall(self) -> Fraction:
        return (7 * self.directional + 3 * self.facing) / 10

    @property
    def official_overall(self) -> float:
        return 0.7 * float(self.directional) + 0.3 * float(self.facing)

    @property
    def is_isomorphic(self) -> bool:
        return self.has_all_relations and self.overall > 0


def measure_map(reply: str, gold: Any, stored_map: str | None = None) -> dict[str, str | None]:
    """Return attributes: `map` is none, parsable, valid or isomorphic, and a valid map has its similarities.

    `stored_map` is a map that the record holds apart from the reply. It counts only if the reply has none.
    """
    drawn = find_map(reply) or find_map(stored_map or "")
    if not drawn:
        return {"map": "none", "official_map": "none"}
    predicted = read_entries(drawn, with_views=True)
    expected = read_entries(parse_json(gold) if isinstance(gold, str) else gold, with_views="views" in drawn)
    if not predicted or not expected:
        return {"map": "parsable", "official_map": "parsable"}
    # Only the entries that both maps have are compared, so a missing object costs no similarity.
    shared = {name: predicted[name] for name in expected if name in predicted}
    exact = max(_list_fits(shared, expected, _EXACT_TURNS), key=lambda fit: fit.overall)
    official = max(_list_fits(shared, expected, _OFFICIAL_TURNS), key=lambda fit: fit.official_overall)
    return {
        **_describe_fit(exact, float(exact.overall), ""),
        **_describe_fit(official, official.official_overall, "official_"),
        "map_coverage": repr(len(shared) / len(expected)),
    }


def _describe_fit(fit: _Fit, overall: float, prefix: str) -> dict[str, str]:
    return {
        f"{prefix}map": "isomorphic" if fit.is_isomorphic else "valid",
        f"{prefix}overall_similarity": repr(overall),
        f"{prefix}directional_similarity": repr(float(fit.directional)),
        f"{prefix}facing_similarity": repr(float(fit.facing)),
    }


def _list_fits(predicted: Map, gold: Map, turns: list[tuple[float, float]]) -> Iterator[_Fit]:
    """Yield the fit of the map under each quarter turn, and then tipped about each axis."""
    transforms = [
        ((cos, -sin, sin, cos), _cycle("up right down left", steps)) for steps, (cos, sin) in enumerate(turns)
    ]
    transforms += [((1, 0, 0, 0), _cycle("up inner down outer")), ((0, 0, 0, 1), _cycle("left inner right outer"))]
    for (xx, xy, yx, yy), turned in transforms:
        moved = {
            name: Entry(xx * x + xy * y, yx * x + yy * y, turned.get(facing or "", facing))
            for name, (x, y, facing) in predicted.items()
        }
        yield _score_fit(moved, gold)


def _cycle(facings: str, steps: int = 1) -> dict[str, str]:
    order = facings.split()
    return {facing: order[(index + steps) % len(order)] for index, facing in enumerate(order)}


def _score_fit(predicted: Map, gold: Map) -> _Fit:
    relations = [
        relation == _relate(predicted[p], predicted[q])
        for p, q in permutations(predicted, 2)
        if (relation := _relate(gold[p], gold[q]))
    ]
    facings = [gold[name].facing == predicted[name].facing for name in predicted if gold[name].facing]
    directional = Fraction(sum(relations), len(relations) or 1)
    facing = Fraction(sum(facings), len(facings)) if facings else Fraction(bool(predicted))
    return _Fit(directional, facing, len(predicted) == len(gold) and all(relations))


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
