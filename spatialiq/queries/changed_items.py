"""`compare --list`: the items that B fixed or broke, with both answers and replies."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import count, listed
from spatialiq.queries.pair import RunPair
from spatialiq.queries.result import Note, Result, run_query
from spatialiq.queries.runs import any_simulated
from spatialiq.table import Table
from spatialiq.warehouse.runs import Run

DIRECTIONS = {"fixed": 1, "broken": -1}


@dataclass(frozen=True)
class ChangedItem:
    item: str
    task: str
    answer_a: str | None
    answer_b: str | None
    truth: str | None
    score_a: float
    score_b: float
    truth_a: str | None
    truth_b: str | None
    reply_a: str | None
    reply_b: str | None


@dataclass(frozen=True, kw_only=True)
class ChangedItems(Result):
    benchmark: Benchmark
    items: list[ChangedItem]
    runs: list[Run]  # These are A and B.

    def to_table(self) -> Table:
        return Table([field.name for field in fields(ChangedItem)], [astuple(item) for item in self.items])


def list_changed_items(pair: RunPair, given_tasks: Sequence[str], kind: str) -> ChangedItems:
    tasks = pair.find_shared_tasks(given_tasks or [pair.headline])
    tasks, notes = pair.keep_same_questions(tasks)
    notes += pair.note_left_out(tasks)
    parameters = {**pair.sides, "tasks": tasks, "direction": DIRECTIONS[kind]}
    items = run_query(ChangedItem, pair.connection, "changed_items", **parameters)
    answers = count(len(items), "answer") if items else "no answer"
    task_names = listed([pair.benchmark.name_of(task) for task in tasks])
    if any(term.grouped_by for term in pair.benchmark.terms if term.composite in tasks):
        notes.append(Note("incomparable", "These are single answers, whereas the composite counts whole sets of them."))
    if any(len(run.members) > 1 for run in pair.runs):
        notes.append(Note("seeds", "A recipe's score is the mean over its seeds."))
        notes.append(Note("advice", "A sheet has every seed's replies. A table has them only for one seed's run."))
    return ChangedItems(
        title=pair.title,
        verdict=f"Against {pair.name_a}, {pair.name_b} has {kind} {answers} to {task_names}.",
        notes=pair.surround_notes(notes, tasks),
        is_simulated=any_simulated(pair.runs),
        benchmark=pair.benchmark,
        items=items,
        runs=pair.runs,
    )
