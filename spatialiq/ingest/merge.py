"""Taking the current runs and the definitions of another warehouse, which is only ever read."""

import json
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.files.content import hash_file
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.ingest.candidates import Candidate
from spatialiq.ingest.definitions import Definitions
from spatialiq.ingest.rejections import Rejections
from spatialiq.ingest.revisions import load_revisions
from spatialiq.readers.evaluations import Evaluation, Request
from spatialiq.readers.interface import Context, Reader, RunSource
from spatialiq.readers.rows import NO_REPEAT, Measurement, RunRows, make_frame
from spatialiq.readers.runs import RunSpec
from spatialiq.warehouse import store
from spatialiq.warehouse.benchmarks import stored_definitions
from spatialiq.warehouse.engine import Connection, fetch, fetch_as
from spatialiq.warehouse.sql_folders import sql_files

_SIGNATURE = b"DUCK"
_EVALUATION = "select * exclude (run_id) from raw.evaluations where run_id = ?"
_MEASURES = "select * exclude (run_id) from raw.measures where run_id = ? order by rowid"
_REQUESTS = """
select items.item, requests.* exclude (run_id, item_id)
from raw.requests inner join raw.items using (item_id)
where requests.run_id = ?
"""


def is_a_warehouse(path: Path) -> bool:
    return path.suffix.lower() == ".duckdb" or FileProbe(path).head[8:12] == _SIGNATURE


def find_runs(path: Path, definitions: Definitions, stack: ExitStack) -> tuple[list[Candidate], Rejections]:
    """Return a warehouse's current runs. It stays open until the `stack` is closed."""
    try:
        file = hash_file(path)
        connection = stack.enter_context(store.reading_untouched(path))
        definitions.merge(path, stored_definitions(connection))
    except BadFileError as error:
        return [], Rejections.from_error(path, error)
    except SpatialIQError as error:
        return [], Rejections({path: str(error)})
    reader = _WarehouseReader(connection)
    # A run keeps the hash of the files that it came from, so the same run in two warehouses is known to be one.
    candidates = [
        Candidate(
            reader,
            _Source(replace(run.origin, path=path, files=(file,), shards=()), {}, run_id=run.run_id),
            run.spec,
            {},
            is_merged=True,
        )
        for run in load_revisions(connection)
        if run.is_current
    ]
    return candidates, Rejections() if candidates else Rejections(skipped={path: "it has no current runs"})


@dataclass(frozen=True, kw_only=True)
class _Source(RunSource):
    run_id: int


class _WarehouseReader(Reader):
    name = "warehouse"
    benchmark = None

    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        """A warehouse in a folder is never taken for results, so only `find_runs` finds its runs."""
        return []

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        assert isinstance(source, _Source)
        table = fetch(self._connection, sql_files("staging")["stored_rows"], {"run_id": source.run_id})
        columns = dict(zip(table.columns, zip(*table.rows, strict=True), strict=True))
        pairs = {text: tuple(json.loads(text).items()) for text in set(columns["attributes"])}
        columns["attributes"] = tuple(map(pairs.__getitem__, columns["attributes"]))
        if set(columns["repeat"]) == {NO_REPEAT}:
            del columns["repeat"], columns["reduced"]
        requests = self._connection.execute(_REQUESTS, [source.run_id]).fetchall()
        return RunRows(
            make_frame({name: list(values) for name, values in columns.items()}, range(len(table.rows))),
            ("item", "task", *(["repeat"] if "repeat" in columns else [])),
            evaluation=next(iter(fetch_as(Evaluation, self._connection, _EVALUATION, [source.run_id])), None),
            requests={(item, repeat): Request(*values) for item, repeat, *values in requests},
            measures=[Measurement(*row) for row in self._connection.execute(_MEASURES, [source.run_id]).fetchall()],
        )
