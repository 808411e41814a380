"""Moving readers' results into `raw`, in batches that DuckDB inserts while the next files are read.

A column travels as one text with tabs between its cells, since both sides are slow to pass cells one by one.
"""

import json
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count

from spatialiq.ingest.results import Column, Results, encodable
from spatialiq.warehouse import parallel
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.sql_folders import sql_files

_RESPONSES_PER_BATCH = 100_000

# By table, its parts, each with the fields that the table's file in `sql/staging/` reads.
_Batch = dict[str, list[dict[str, int | str]]]


class Stager:
    def __init__(self, connection: Connection, pool: ThreadPoolExecutor, *, may_overlap: bool) -> None:
        self._connection, self._pool, self._may_overlap = connection, pool, may_overlap
        known = fetch(connection, "select benchmark, item, item_id from raw.items").rows
        self._ids: dict[str, dict[str, str]] = {}
        for benchmark, item, item_id in known:
            self._ids.setdefault(benchmark, {})[item] = str(item_id)
        self._free_ids = count(1 + max((item_id for _, _, item_id in known), default=0))
        self._inserting: Future[None] | None = None
        self._batch: _Batch = {}
        self._n_responses = 0

    def add(self, run_id: int, benchmark: str, results: Results) -> None:
        items, ids = results.items, self._ids.setdefault(benchmark, {})
        if new := [name for name in items.names if name not in ids]:
            ids |= {name: str(next(self._free_ids)) for name in new}
            self._stage(
                "items",
                benchmark=benchmark,
                item_ids=_joined([ids[name] for name in new]),
                items=_joined(new),
                clusters=_joined([items.cluster_of(name) for name in new]),
            )
        item_ids = _joined([ids[name] for name in items.names])
        lines, attributes = _joined(list(map(str, items.lines))), encodable("\t".join(items.attributes))
        self._stage("run_items", run_id=run_id, item_ids=item_ids, lines=lines, attributes=attributes)
        for part in results.responses:
            columns = {name: _joined(column or ()) for name, column in part._asdict().items() if name != "items"}
            of_part = item_ids if part.items is items.names else _joined([ids[name] for name in part.items])
            self._stage("responses", run_id=run_id, item_ids=of_part, **columns)
            self._n_responses += len(part.items)
        if self._n_responses >= _RESPONSES_PER_BATCH:
            self.insert_batch()

    def insert_batch(self) -> None:
        self.wait()
        self._inserting = self._pool.submit(_insert, self._connection, self._batch)
        self._batch, self._n_responses = {}, 0
        if not self._may_overlap:
            self.wait()

    def wait(self) -> None:
        if self._inserting:
            self._inserting.result()

    def _stage(self, table: str, **part: int | str) -> None:
        self._batch.setdefault(table, []).append(part)


@contextmanager
def staging(connection: Connection) -> Iterator[Stager]:
    """The connection is not to be used inside the block. After it, all that was added is stored."""
    n_busy = min(2, parallel.n_at_once(connection))
    with parallel.threads_for([connection], n_busy=n_busy, connection=connection) as pool:
        stager = Stager(connection, pool, may_overlap=n_busy > 1)
        # In one transaction the batches fill whole row groups, each compressed once and as soon as it is full.
        connection.execute("set write_buffer_row_group_count = 1; begin")
        yield stager
        stager.insert_batch()
        stager.wait()
        connection.execute("commit")


def _insert(connection: Connection, batch: _Batch) -> None:
    for table, parts in batch.items():
        connection.execute(f"insert into raw.{table}\n{sql_files('staging')[table]}", {"parts": parts})


def _joined(column: Column) -> str:
    """A cell with a tab or a quote is written as a JSON string, which `macros.unescaped` reads."""
    text = "\t".join(column)
    if '"' in text or text.count("\t") >= len(column):
        text = "\t".join(
            json.dumps(cell, ensure_ascii=False) if '"' in cell or "\t" in cell else cell for cell in column
        )
    return encodable(text)
