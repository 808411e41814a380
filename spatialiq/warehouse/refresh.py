"""Bringing the stored tables up to date after a write, computing again only what the write affects.

A table is stored `whole`, `per run` or `per group`. For the last two, a file in `sql/scopes/` lists all that each run's
or group's rows depend on. Its rows are compared before and after the write, and only the keys that differ are refilled.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from graphlib import TopologicalSorter
from typing import Any

from spatialiq import resources
from spatialiq.progress import Track
from spatialiq.warehouse import sql_objects, statistics
from spatialiq.warehouse.engine import Connection, Parameters, fetch
from spatialiq.warehouse.sql_errors import naming_sql_file
from spatialiq.warehouse.sql_folders import sql_files
from spatialiq.warehouse.sql_objects import SqlObject

# Runs are taken a batch at a time, so that memory does not grow with their number.
_ITEMS_PER_BATCH = 160_000
_BYTES_PER_ITEM = 4_000


@dataclass(frozen=True)
class Scope:
    file: str
    column: str
    parameter: str  # A table's SQL may use this to read only the keys that are being refilled.
    no_key: int | str


_SCOPES = {
    "per run": Scope("per_run", "run_id", "runs", 0),
    "per group": Scope("per_group", "run_group", "groups", ""),
}

# The rows of each scope. The first cell of a row is its key.
Snapshot = dict[Scope, set[tuple[Any, ...]]]


def take_snapshot(connection: Connection) -> Snapshot:
    return {scope: _read_scope(connection, scope) for scope in _SCOPES.values()}


def refresh(connection: Connection, before: Snapshot, track: Track) -> None:
    """Refill what differs from the snapshot taken before the write. An empty snapshot fills everything."""
    # Rows that are written early get compressed twice, since the next checkpoint merges them with their neighbours.
    connection.execute("set enable_optimistic_write = false")
    known = sql_objects.all_objects()
    batches: dict[Scope, list[list[Any]]] = {}
    with statistics.repeatable():
        for table in track("Computing statistics", [known[name] for name in _refill_order()]):
            scope = _SCOPES.get(str(table.stored))
            if scope and scope not in batches:
                batches[scope] = _batch_changed_keys(connection, scope, before.get(scope, set()))
            with naming_sql_file(table.name):
                if scope:
                    for keys in batches[scope]:
                        _refill(connection, table, f"{scope.column} in ${scope.parameter}", {scope.parameter: keys})
                else:
                    _refill(connection, table, "true", {})


def no_keys(table: SqlObject) -> Parameters:
    """Return the parameters with which a table's SQL gives its columns and no rows."""
    return {scope.parameter: [scope.no_key] for scope in _SCOPES.values() if f"${scope.parameter}" in table.code}


def _refill(connection: Connection, table: SqlObject, condition: str, parameters: Parameters) -> None:
    connection.execute(f"delete from {table.name} where {condition}", parameters)
    rows = f"from (\n{table.sql}) where {condition}"
    if table.method:
        statistics.insert_results(connection, table, rows, parameters)
    else:
        connection.execute(f"insert into {table.name} {rows}", parameters)


def _refill_order() -> list[str]:
    """Return the tables, each after those that it or its scope reads."""
    known, needs = sql_objects.all_objects(), dict(sql_objects.dependencies())
    for name, each in known.items():
        if scope := _SCOPES.get(str(each.stored)):
            scope_reads = SqlObject("scopes", scope.file, sql_files("scopes")[scope.file]).mentions & known.keys()
            needs[name] = [*needs[name], *sorted(scope_reads)]
    return [name for name in TopologicalSorter(needs).static_order() if known[name].stored]


def _read_scope(connection: Connection, scope: Scope) -> set[tuple[Any, ...]]:
    return set(fetch(connection, sql_files("scopes")[scope.file]).rows)


def _batch_changed_keys(connection: Connection, scope: Scope, before: set[tuple[Any, ...]]) -> list[list[Any]]:
    changed = sorted({row[0] for row in before ^ _read_scope(connection, scope)})
    if scope.column == "run_id":
        return list(_batch_runs(connection, changed))
    return [changed] if changed else []


def _batch_runs(connection: Connection, run_ids: list[int]) -> Iterator[list[int]]:
    sizes = dict(fetch(connection, "select run_id, n_items from raw.runs").rows)
    most = min(_ITEMS_PER_BATCH, resources.current().fitting(_BYTES_PER_ITEM))
    batch: list[int] = []
    for run_id in run_ids:
        if batch and sum(sizes[each] for each in [*batch, run_id]) > most:
            yield batch
            batch = []
        batch.append(run_id)
    if batch:
        yield batch
