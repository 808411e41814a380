"""`items ITEM`: every run's answer and reply to one item."""

from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, natural, quote
from spatialiq.queries import caveats
from spatialiq.queries.items import choose_pool
from spatialiq.queries.result import Note, Result, run_query
from spatialiq.queries.runs import (
    any_simulated,
    benchmark_runs,
    current_runs,
    load_common_benchmark,
    run_ids,
    short_names,
)
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_COLUMNS = "item task model modality repeat score answer truth label reply condition role run_id benchmark"


@dataclass(frozen=True)
class Answer:
    item: str
    run_id: int
    task: str
    repeat: int
    score: float | None
    answer: str | None
    truth: str | None
    label: str | None
    reply: str | None


@dataclass(frozen=True, kw_only=True)
class ItemAnswers(Result):
    benchmark: Benchmark
    item: str
    answers: list[Answer]
    runs: dict[int, Run]
    names: dict[int, str]

    def to_table(self) -> Table:
        records = (vars(self.runs[each.run_id]) | vars(each) for each in self.answers)
        return Table.from_records(records, _COLUMNS.split())


@dataclass(frozen=True)
class _Match:
    benchmark: str
    item: str


def show_item(
    warehouse: Path, item: str, task: str | None = None, pool: str | None = None, benchmark_name: str | None = None
) -> ItemAnswers:
    with store.reading(warehouse) as connection:
        runs = benchmark_runs(connection, benchmark_name) if benchmark_name else current_runs(connection)
        runs = benchmark_runs(connection, _find_benchmark(connection, runs, item))
        benchmark = load_common_benchmark(connection, runs)
        runs = runs if pool is None else choose_pool(connection, runs, pool)[1]
        task = None if task is None else benchmark.find_task(task)
        answers = run_query(Answer, connection, "item_answers", runs=run_ids(runs), items=[item], tasks=task and [task])
    if not answers:
        raise SpatialIQError(f"No run has an answer to {quote(item)}{f' on {task}' if task else ''}.")
    order = benchmark.in_order({each.task for each in answers})
    by_id = {run.run_id: run for run in runs if any(each.run_id == run.run_id for each in answers)}
    names = short_names(list(by_id.values()))
    answers.sort(key=lambda each: (order.index(each.task), natural(names[each.run_id]), each.repeat))
    n_right = sum(each.score == 1 for each in answers)
    has_replies = any(each.reply is not None for each in answers)
    return ItemAnswers(
        title=f"{benchmark.title}, {benchmark.item_noun} {item}",
        verdict=f"Of {count(len(answers), 'answer')} by {count(len(by_id), 'run')}, {n_right:,} scored 1.",
        notes=[
            *([] if has_replies else [Note("left_out", "These runs' files keep no replies.")]),
            *caveats.note_simulation(list(by_id.values())),
        ],
        is_simulated=any_simulated(list(by_id.values())),
        benchmark=benchmark,
        item=item,
        answers=answers,
        runs=by_id,
        names=names,
    )


def _find_benchmark(connection: Connection, runs: list[Run], item: str) -> str:
    found = run_query(
        _Match, connection, "similar_items", benchmarks=sorted({run.benchmark for run in runs}), item=item
    )
    exact = [each.benchmark for each in found if each.item == item]
    if len(exact) > 1:
        raise SpatialIQError(f"{listed(exact)} each have an item {quote(item)}. Choose with --benchmark.")
    if not exact:
        hint = f" Did you mean {listed([quote(each.item) for each in found[:3]], 'or')}?" if found else ""
        raise SpatialIQError(f"There is no item {quote(item)}.{hint or ' `spatialiq items` lists them.'}")
    return exact[0]
