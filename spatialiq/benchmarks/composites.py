"""Multiplying composites of composites out, so that SQL meets only weighted sums of plain means."""

import math
from dataclasses import replace

from spatialiq.benchmarks.benchmark import Term
from spatialiq.benchmarks.faults import BadKeyError, refuse_cycles
from spatialiq.benchmarks.schema import CompositeKeys


def check_composites(composites: dict[str, CompositeKeys]) -> None:
    refuse_cycles({name: list(keys.weights or ()) for name, keys in composites.items()}, "composites", "weights")
    for name, keys in composites.items():
        if adjusted := [each for each in keys.weights or () if each in composites and composites[each].chance_adjusted]:
            raise BadKeyError(
                ["composites", name, "weights"], f"{adjusted[0]} is chance-adjusted, and cannot be a part."
            )
        if nested := [each for each in keys.tasks or () if each in composites]:
            raise BadKeyError(
                ["composites", name, "tasks"], f"{nested[0]} is a composite. Combine composites with weights."
            )


def scale_weights(keys: CompositeKeys) -> dict[str, float]:
    total = math.fsum((keys.weights or {}).values())
    return {part: weight / total for part, weight in (keys.weights or {}).items()}


def list_terms(name: str, composites: dict[str, CompositeKeys]) -> list[Term]:
    keys = composites[name]
    if keys.weights:
        terms = [
            replace(term, weight=weight * term.weight)
            for part, weight in scale_weights(keys).items()
            for term in (list_terms(part, composites) if part in composites else [Term(name, tasks=[part])])
        ]
    else:
        terms = [Term(name, mean=keys.mean or "rows", tasks=keys.tasks, is_chance_adjusted=keys.chance_adjusted)]
    grouped_by = "cluster" if keys.all_or_nothing is True else keys.all_or_nothing or None
    return [
        replace(term, composite=name, grouped_by=term.grouped_by or grouped_by, is_stratified=keys.stratified)
        for term in terms
    ]
