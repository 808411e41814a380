"""The comparisons that the page can show. They are computed and worded here, since the page does no statistics."""

import json
import shlex
from dataclasses import dataclass
from itertools import combinations
from typing import Any
from urllib.parse import urlencode

from spatialiq.errors import SpatialIQError
from spatialiq.escapes import printable
from spatialiq.output.screens.compare import describe_comparison, name_row
from spatialiq.output.screens.numbers import difference_interval, p_value, rate, whole
from spatialiq.phrases import count, natural, points
from spatialiq.queries.compare import Comparison
from spatialiq.queries.differences import Difference, Pair
from spatialiq.queries.many_pairs import compare_many
from spatialiq.queries.recipes import Recipe, name_step
from spatialiq.queries.runs import short_names
from spatialiq.report.html import pairs
from spatialiq.report.html.commands import Commands
from spatialiq.report.html.content import BenchmarkContent
from spatialiq.report.html.packing import pack
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class Comparisons:
    """One benchmark's. `packed` is the JSON that `compare.js` reads."""

    benchmark: str
    names: dict[int, str]  # A link and a command name a run or an arm so.
    compared: set[Pair]
    has_every_pair: bool
    packed: str

    @property
    def n_sides(self) -> int:
        return len(self.names)

    def link(self, a: int, b: int) -> str:
        """Return the address of a comparison on the page, or nothing if it is not there."""
        if (a, b) not in self.compared:
            return ""
        return "#compare?" + urlencode({"benchmark": self.benchmark, "a": self.names[a], "b": self.names[b]})


def compare_for_page(
    connection: Connection, content: BenchmarkContent, recipes: list[Recipe], baseline: Run | None, commands: Commands
) -> Comparisons | None:
    """Return None for a benchmark that has fewer than two runs with scores."""
    benchmark, cards = content.benchmark, content.cards
    sizes = {
        card.run.run_id: sum(score.n for task, score in card.scores.items() if not benchmark.tasks[task].is_composite)
        for card in cards
    }
    recipes = [recipe for recipe in recipes if recipe.default.benchmark == benchmark.name]
    sides = pairs.list_sides([run for run in content.runs if run.run_id in sizes], recipes)
    if len(sides) < 2:
        return None
    boards = [run_set.board for run_set in content.run_sets if run_set.board]
    has_every_pair = len(sides) <= pairs.MOST_RUNS and sum(sizes.values()) <= pairs.MOST_RESPONSES
    chosen = (
        list(combinations(sides, 2))
        if has_every_pair
        else pairs.choose_pairs_that_matter(sides, recipes, boards, baseline)
    )
    found = {(a.run_id, b.run_id): _to_json(result) for a, b, result in compare_many(connection, chosen)}

    names, labels = {run.run_id: commands.name(run) for run in sides}, short_names(sides)
    sides.sort(key=lambda run: (len(run.members) == 1, natural(labels[run.run_id])))
    # The page starts with the two best models or recipes.
    ranked = [each.run.run_id for board in boards for each in board.standings if each.run.role != "human"]
    start = next((pair for pair in zip(ranked[1:], ranked, strict=False) if pair in found), None)
    data = {
        "sides": [_describe_side(run, names[run.run_id], labels[run.run_id]) for run in sides],
        "start": start or next(iter(found), (sides[0].run_id, sides[1].run_id)),
        "command": commands.write("compare", options=["--benchmark", benchmark.name]),
        "pairs": {f"{a},{b}": result for (a, b), result in sorted(found.items())},
    }
    packed = pack(json.dumps(data, separators=(",", ":")).encode())
    return Comparisons(benchmark.name, names, set(found), has_every_pair, packed)


def _describe_side(run: Run, name: str, label: str) -> dict[str, object]:
    if is_recipe := len(run.members) > 1:
        label += f" ({count(len(run.members), 'seed')}{'' if run.step is None else f', {name_step(run)}'})"
    return {
        "id": run.run_id,
        "name": name,
        "quoted": shlex.quote(name),
        "label": printable(label),
        "isRecipe": is_recipe,
    }


def _to_json(result: Comparison | SpatialIQError) -> dict[str, Any]:
    if isinstance(result, SpatialIQError):
        return {"verdict": printable(str(result))}
    return {
        "verdict": printable(result.verdict),
        "rows": [_to_row(result, row) for row in result.differences],
        "legend": printable(describe_comparison(result)),
        "notes": [printable(note.text.replace("`", "")) for note in result.notes if note.kind != "simulated"],
    }


def _to_row(comparison: Comparison, row: Difference) -> dict[str, object]:
    change = points(row.difference) + ("*" if row.is_significant else "")
    numbers = [rate(row.accuracy_a), rate(row.accuracy_b), change, " ".join(difference_interval(row).split())]
    return {
        "task": printable(name_row(comparison, row.task)) + (" (partial)" if comparison.is_partial(row.task) else ""),
        "cells": [*numbers, p_value(row.p_holm), whole(row.fixed), whole(row.broken), whole(row.n)],
        "marks": [
            round(row.difference if end is None else end, 3) for end in (row.ci_low, row.difference, row.ci_high)
        ],
        "isHeadline": row.task == comparison.benchmark.headline,
        "isSignificant": row.is_significant,
    }
