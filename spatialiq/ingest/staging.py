"""Moving readers' results into `raw`, in batches that DuckDB inserts while the next files are read."""

import glob
import json
import tempfile
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import count, repeat
from pathlib import Path

from spatialiq.ingest.results import Column, Results
from spatialiq.warehouse import parallel
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.sql_folders import sql_files

_TABLES = ("items", "run_items", "responses")
_RESPONSES_PER_BATCH = 240_000
_USUAL_LINE_BYTES = 2_000_000


class Stager:
    def __init__(self, connection: Connection, folder: Path, pool: ThreadPoolExecutor, *, may_overlap: bool) -> None:
        self._connection, self._folder, self._pool, self._may_overlap = connection, folder, pool, may_overlap
        known = fetch(connection, "select benchmark, item, item_id from raw.items").rows
        self._ids: dict[str, dict[str, str]] = {}
        for benchmark, item, item_id in known:
            self._ids.setdefault(benchmark, {})[item] = str(item_id)
        self._free_ids = count(1 + max((item_id for _, _, item_id in known), default=0))
        self._inserting: Future[None] | None = None
        self._start_batch()

    def add(self, run_id: int, benchmark: str, results: Results) -> None:
        items, ids, run = results.items, self._ids.setdefault(benchmark, {}), repeat(str(run_id))
        if new := [name for name in items.names if name not in ids]:
            ids |= {name: str(next(self._free_ids)) for name in new}
            clusters = [items.cluster_of(name) for name in new]
            self._write("items", [ids[name] for name in new], repeat(benchmark), _escaped(new), _escaped(clusters))
        item_ids = [ids[name] for name in items.names]
        self._write("run_items", run, item_ids, map(str, items.lines), items.attributes)
        for names, *parts in results.responses:
            of_part = item_ids if names is items.names else [ids[name] for name in names or ()]
            self._write("responses", run, of_part, *(_escaped(part) if part else repeat("") for part in parts))
            self._n_responses += len(of_part)
        if self._n_responses >= _RESPONSES_PER_BATCH:
            self.insert_batch()

    def insert_batch(self) -> None:
        self.wait()
        self._inserting = self._pool.submit(self._insert, self._batch, self._longest)
        self._start_batch()
        if not self._may_overlap:
            self.wait()

    def wait(self) -> None:
        if self._inserting:
            self._inserting.result()

    def _start_batch(self) -> None:
        self._batch = Path(tempfile.mkdtemp(dir=self._folder))
        self._n_responses, self._longest = 0, _USUAL_LINE_BYTES

    def _write(self, table: str, *columns: Iterable[str]) -> None:
        lines = list(map("\t".join, zip(*columns, strict=False)))
        content = "\n".join([*lines, ""]).encode(errors="replace")
        if len(content) > self._longest:  # DuckDB sizes its buffers by the longest line that it must expect.
            self._longest = max(self._longest, 4 * max(map(len, lines)) + 1)
        with (self._batch / table).open("ab") as file:
            file.write(content)

    def _insert(self, batch: Path, longest: int) -> None:
        for table in _TABLES:
            if (path := batch / table).exists():
                parameters = {"path": glob.escape(str(path)), "longest": longest}
                self._connection.execute(f"insert into raw.{table}\n{sql_files('staging')[table]}", parameters)
                path.unlink()


@contextmanager
def staging(connection: Connection) -> Iterator[Stager]:
    """The connection is not to be used inside the block. After it, all that was added is stored."""
    n_busy = min(2, parallel.n_at_once(connection))
    with (
        tempfile.TemporaryDirectory(prefix="spatialiq-") as folder,
        parallel.threads_for([connection], n_busy=n_busy, connection=connection) as pool,
    ):
        stager = Stager(connection, Path(folder), pool, may_overlap=n_busy > 1)
        yield stager
        stager.insert_batch()
        stager.wait()


def _escaped(column: Column) -> Column:
    """A cell that a tab-separated line cannot hold is written as a JSON string, which `macros.unescaped` reads."""
    if not _is_awkward("".join(column)):
        return column
    return [json.dumps(cell, ensure_ascii=False) if _is_awkward(cell) else cell for cell in column]


def _is_awkward(text: str) -> bool:
    return any(character in text for character in '"\t\n\r\0')
