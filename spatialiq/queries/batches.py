"""Taking the work of a query a batch at a time, so that memory does not grow with the number of runs."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeVar

from spatialiq import resources
from spatialiq.queries.result import run_query
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.runs import Run

_RESPONSES_PER_BATCH = 2_000_000
_BYTES_PER_RESPONSE = 250

_Part = TypeVar("_Part")


@dataclass(frozen=True)
class _Size:
    run_id: int
    n: int


def split_into_batches(
    connection: Connection,
    parts: Sequence[_Part],
    list_runs: Callable[[_Part], Collection[int]],
    tasks: Sequence[str],
    *,
    reads_runs_once: bool = False,
) -> Iterator[list[_Part]]:
    """Yield the parts in order, in lists whose runs have a bounded number of responses on the tasks.

    A part is whatever cannot be split, such as a pair of runs. If the query `reads_runs_once`, a run that several
    parts have counts only once.
    """
    if len(parts) < 2:
        yield from ([part] for part in parts)
        return
    runs = sorted({run_id for part in parts for run_id in list_runs(part)})
    sizes = {row.run_id: row.n for row in run_query(_Size, connection, "run_sizes", runs=runs, tasks=list(tasks))}
    most = min(_RESPONSES_PER_BATCH, resources.current().fitting(_BYTES_PER_RESPONSE))
    batch: list[_Part] = []
    counted: set[int] = set()
    n_responses = 0
    for part in parts:
        n_added = sum(sizes.get(run_id, 0) for run_id in list_runs(part) if run_id not in counted)
        if batch and n_added and n_responses + n_added > most:
            yield batch
            batch, counted, n_responses = [], set(), 0
            n_added = sum(sizes.get(run_id, 0) for run_id in list_runs(part))
        batch.append(part)
        n_responses += n_added
        if reads_runs_once:
            counted.update(list_runs(part))
    yield batch


def fetch_for_runs(connection: Connection, sql: str, runs: Sequence[Run], task: str) -> Table:
    """Run a query of `$runs` and a `$task`, in which each run's rows depend on no other of them."""
    batches = split_into_batches(connection, [run.run_id for run in runs], lambda run_id: [run_id], [task])
    tables = [fetch(connection, sql, {"runs": batch, "task": task}) for batch in batches]
    return Table(tables[0].columns, [row for table in tables for row in table.rows])
