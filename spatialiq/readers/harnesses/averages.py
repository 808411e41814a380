"""Finding the average by which a harness made its total, since none of them records it.

The warehouse computes that average again in SQL, and a check holds the result to the total.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import NamedTuple

from spatialiq.benchmarks.benchmark import OVERALL, Term
from spatialiq.readers.harnesses.naming import NamedTask
from spatialiq.readers.harnesses.records import Record, list_values

_TOLERANCE = 1e-6  # This covers six decimals of a fraction, and four of a percentage.
_LARGEST_ROTATION = 8  # Larger sets of rows are categories, which a total of 0 would match by accident.
MOST_SUBTASKS = 200
MICRO = (Term(OVERALL),)
_MACRO = (Term(OVERALL, mean="tasks"),)


class Total(NamedTuple):
    """A harness's headline, under its own key and on its own scale."""

    key: str
    value: float | None = None
    is_shared: bool = False  # Several runs have written to its file, so it may be another's.

    def match(self, score: float | None) -> float | None:
        """Return the total from 0 to 1 if it is this score, as a fraction or as a percentage."""
        if self.value is None or score is None:
            return None
        return next((each for each in (self.value, self.value / 100) if abs(each - score) <= _TOLERANCE), None)

    def describe(self) -> str:
        return "it has no total" if self.value is None else f"its total is {self.key} = {self.value:.6g}"


@dataclass(frozen=True)
class Average:
    name: str
    terms: tuple[Term, ...]
    task_of: Callable[[Record], str]


class ScoredItem(NamedTuple):
    record: Record
    score: float


def find_average(
    named: NamedTask, items: Sequence[ScoredItem], total: Total, usual: Average, attributes: Sequence[str]
) -> tuple[Average, Total, float | None]:
    """Return the first average that gives the total, or else the usual one. With it go the total and its fraction."""
    if total.value is None:
        return usual, total, None
    for average in _list_averages(named, [item.record for item in items], total, usual, attributes):
        if (matched := total.match(compute(average, items))) is not None:
            return average, total, matched
    if total.is_shared:
        return usual, Total(total.key), None
    fallback = usual if named.format.average else Average("micro", MICRO, usual.task_of)
    return fallback, total, total.value / 100 if total.value > 1 else total.value


def name_average(named: NamedTask, name: str, task_of: Callable[[Record], str]) -> Average:
    """Return micro, macro, or a composite of the benchmark's definition."""
    defined = tuple(replace(term, composite=OVERALL) for term in named.benchmark.terms if term.composite == name)
    return Average(name, {"micro": MICRO, "macro": _MACRO}.get(name, defined), task_of)


def compute(average: Average, items: Sequence[ScoredItem]) -> float | None:
    """A part that has no items is left out, and the others weigh more, as in the harnesses."""
    means = [(term.weight, _compute_term(term, average.task_of, items)) for term in average.terms]
    present = [(weight, mean) for weight, mean in means if mean is not None]
    if not present:
        return None
    return math.fsum(weight * mean for weight, mean in present) / math.fsum(weight for weight, _ in present)


def _compute_term(term: Term, task_of: Callable[[Record], str], items: Sequence[ScoredItem]) -> float | None:
    strata: dict[str, list[ScoredItem]] = defaultdict(list)
    for item in items:
        task = task_of(item.record)
        if term.tasks is None or task in term.tasks:
            strata[task if term.mean == "tasks" else ""].append(item)
    return fmean(fmean(_list_units(each, term.grouped_by)) for each in strata.values()) if strata else None


def _list_units(items: Iterable[ScoredItem], grouped_by: str | None) -> list[float]:
    if grouped_by is None:
        return [item.score for item in items]
    sets: dict[tuple[str, str], bool] = {}
    for record, score in items:
        name = ("set", record.fields[grouped_by]) if grouped_by in record.fields else ("item", record.item)
        sets[name] = sets.get(name, True) and score == 1
    return list(map(float, sets.values()))


def _list_averages(
    named: NamedTask, records: list[Record], total: Total, usual: Average, attributes: Sequence[str]
) -> Iterator[Average]:
    yield usual
    # A fork may keep a task's name and take another of its averages.
    whole = [task.task for task in named.benchmark.tasks.values() if task.is_composite and task.task != OVERALL]
    for name in ["micro", "macro", *whole]:
        average = name_average(named, name, usual.task_of)
        covered = {task for term in average.terms for task in term.tasks or map(usual.task_of, records)}
        if covered.issuperset(map(usual.task_of, records)) and not average.terms[0].is_chance_adjusted:
            yield average
    if total.value == 0:  # Nearly any grouping gives this total, which therefore shows nothing.
        return
    sizes = {name: len(set(list_values(records, name))) for name in [*attributes, "cluster"]}
    for name in attributes:
        if 1 < sizes[name] <= min(MOST_SUBTASKS, len(records) - 1):
            yield Average("macro", _MACRO, _split_by(name))
    for name, size in sizes.items():
        if len(records) / _LARGEST_ROTATION <= size < len(records):
            yield Average("circular", (Term(OVERALL, grouped_by=name),), usual.task_of)


def _split_by(name: str) -> Callable[[Record], str]:
    return lambda record: record.fields.get(name, "(none)")
