"""`items`: the questions whose truth is probably wrong."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, natural, quote, suggest
from spatialiq.queries import caveats
from spatialiq.queries.result import Note, Result, run_query
from spatialiq.queries.runs import (
    any_simulated,
    benchmark_runs,
    heading,
    infer_benchmark,
    load_common_benchmark,
    note_other_benchmarks,
    run_ids,
    short_names,
)
from spatialiq.queries.score_notes import find_flags, note_scores
from spatialiq.queries.scores import fetch_scores
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_FEWEST_STRONG_RUNS = 4  # `analysis.items` suspects no item that fewer have.


@dataclass(frozen=True)
class ItemSummary:
    item: str
    task: str
    n_runs: int
    mean_score: float
    discrimination: float | None
    truth: str | None
    top_answer: str | None
    top_share: float | None
    is_suspect: bool
    n_strong_runs: int
    pool: str


@dataclass(frozen=True, kw_only=True)
class Items(Result):
    benchmark: Benchmark
    items: list[ItemSummary]
    runs: list[Run]

    def to_table(self) -> Table:
        return Table([field.name for field in fields(ItemSummary)], [astuple(item) for item in self.items])


@dataclass(frozen=True)
class _Pooled:
    run_id: int
    pool: str


def list_items(
    warehouse: Path, task: str | None = None, pool: str | None = None, benchmark_name: str | None = None
) -> Items:
    if benchmark_name is None and task is not None:
        benchmark_name = infer_benchmark(warehouse, [], [task])
    with store.reading(warehouse) as connection:
        runs = benchmark_runs(connection, benchmark_name)
        benchmark = load_common_benchmark(connection, runs)
        task = benchmark.headline if task is None else benchmark.find_task(task)
        scores = {score.run_id: score for score in fetch_scores(connection, runs) if score.task == task and score.n}
        if not scores:
            raise SpatialIQError(f"No run has a score on {benchmark.name_of(task)} ({task}). Try another --task.")
        pool, runs, pool_notes = choose_pool(connection, [run for run in runs if run.run_id in scores], pool)
        tasks = sorted({part for run in runs for part in scores[run.run_id].scored_tasks})
        items = run_query(ItemSummary, connection, "items", runs=run_ids(runs), tasks=tasks)
        flags = find_flags(connection, runs, [task])
        notes = [
            *note_scores(benchmark, runs, [scores[run.run_id] for run in runs], short_names(runs), flags),
            *pool_notes,
            *([] if benchmark_name else note_other_benchmarks(connection, benchmark.name)),
        ]
    if suspect := next((each.item for each in items if each.is_suspect), None):
        command = shlex.join(["spatialiq", "items", suspect, "--benchmark", benchmark.name])
        notes.insert(0, Note("advice", f"To see the answers: {command}"))
    n_items = benchmark.count_items(len({each.item for each in items}))
    return Items(
        title=f"{heading(benchmark, task)}: {n_items}, across {count(len(runs), f'{pool} run')}",
        verdict=_judge(benchmark, items),
        notes=[*notes, *caveats.note_simulation(runs)],
        is_simulated=any_simulated(runs),
        benchmark=benchmark,
        items=items,
        runs=runs,
    )


def choose_pool(connection: Connection, runs: Sequence[Run], given: str | None) -> tuple[str, list[Run], list[Note]]:
    """The default is the pool with the most runs, and among equals the text runs'."""
    pools = {row.run_id: row.pool for row in run_query(_Pooled, connection, "answer_pools", runs=run_ids(runs))}
    sizes = Counter(pools.values())
    names = sorted(sizes, key=lambda name: (-sizes[name], not name.startswith("text"), natural(name)))
    if given is not None and given not in sizes:
        raise SpatialIQError(f"There is no pool {quote(given)}: choose from {', '.join(names)}.{suggest(given, names)}")
    pool = given or names[0]
    others = listed([f"{name} ({count(sizes[name], 'run')})" for name in names[1:]])
    text = f"Left out, since their answers are of another kind: {others}. Choose them with --pool."
    notes = [Note("left_out", text)] if given is None and others else []
    return pool, [run for run in runs if pools[run.run_id] == pool], notes


def _judge(benchmark: Benchmark, items: list[ItemSummary]) -> str:
    noun, suspects = benchmark.item_noun, list(dict.fromkeys(each.item for each in items if each.is_suspect))
    if suspects:
        return (
            f"Suspect: {benchmark.count_items(len(suspects))}, on which most strong runs give one answer that is "
            "scored wrong. That is a lead and no proof, since models share biases."
        )
    if all(each.top_answer is None for each in items):
        return f"No {noun} can be suspected, since these runs keep no answers that can be set side by side."
    if (most := max(each.n_strong_runs for each in items)) < _FEWEST_STRONG_RUNS:
        needed = f"{_FEWEST_STRONG_RUNS} strong runs with answers of one kind"
        return f"No {noun} can be suspected: that takes {needed}, and these have only {most}."
    return f"No {noun} is suspect: the strong runs never agree on an answer that is scored wrong."
