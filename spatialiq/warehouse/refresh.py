"""Bringing the stored tables up to date after a write, computing again only what the write affects.

A table is stored `whole`, or `per run`, `per group` or `per arm`. For those, a file in `sql/scopes/` lists all that
each one's rows depend on. Its rows are compared before and after the write, and only the keys that differ are refilled.
"""

from collections.abc import Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from spatialiq import resources
from spatialiq.progress import Track
from spatialiq.warehouse import sql_objects, statistics
from spatialiq.warehouse.engine import Connection, Parameters, fetch, fetch_value
from spatialiq.warehouse.side_by_side import run_when_ready
from spatialiq.warehouse.sql_errors import naming_sql_file
from spatialiq.warehouse.sql_folders import sql_files
from spatialiq.warehouse.sql_objects import SqlObject

# Runs are taken a batch at a time, so that memory does not grow with their number.
_ITEMS_PER_BATCH = 160_000
_BYTES_PER_ITEM = 4_000
_MOST_PARTS = 32


@dataclass(frozen=True)
class Scope:
    file: str
    column: str
    parameter: str  # A table's SQL may use this to read only the keys that are being refilled.
    no_key: int | str

    @property
    def sql(self) -> str:
        return sql_files("scopes")[self.file]


_SCOPES = {
    "per run": Scope("per_run", "run_id", "runs", 0),
    "per group": Scope("per_group", "run_group", "groups", ""),
    "per arm": Scope("per_arm", "arm_id", "arms", 0),
}

# The rows of each scope. The first cell of a row is its key.
Snapshot = dict[Scope, set[tuple[Any, ...]]]


def take_snapshot(connection: Connection) -> Snapshot:
    return {scope: _read_scope(connection, scope) for scope in _SCOPES.values()}


def refresh(connection: Connection, before: Snapshot, track: Track) -> None:
    """Refill what differs from the snapshot taken before the write. An empty snapshot fills everything."""
    # Rows that are written early get compressed twice, since the next checkpoint merges them with their neighbours.
    # But those of a large warehouse would not fit in memory until then.
    connection.execute(f"set enable_optimistic_write = {_count_items(connection) > _count_items_per_batch()}")
    batches: dict[str, list[list[Any]]] = {}
    loaded = {name for (name,) in connection.execute("select distinct benchmark from raw.runs").fetchall()}

    def bring_up_to_date(cursor: Connection, name: str) -> None:
        if name in _SCOPES:
            batches[name] = _batch_changed_keys(cursor, _SCOPES[name], before.get(_SCOPES[name], set()))
            return
        table = sql_objects.all_objects()[name]
        # A benchmark's own table stays empty while the benchmark has no runs.
        is_idle = table.benchmark and table.benchmark not in loaded and (before or table.stored in _SCOPES)
        if is_idle and not fetch_value(cursor, f"select count(*) from {name}"):
            return
        with naming_sql_file(name):
            if scope := _SCOPES.get(str(table.stored)):
                for keys in batches[str(table.stored)]:
                    for part in _list_parts(cursor, table):
                        condition = f"{scope.column} in ${scope.parameter} and {part}"
                        _refill(cursor, table, condition, {scope.parameter: keys})
            else:
                _refill(cursor, table, "true", {})

    needs = _list_needs()
    with statistics.repeatable(), closing(run_when_ready(connection, needs, bring_up_to_date)) as finished:
        for _ in track("Computing statistics", list(needs)):
            next(finished)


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


def _list_needs() -> dict[str, list[str]]:
    """Return, for each stored table and each scope, the tables and scopes that must be up to date first."""
    known = sql_objects.all_objects()
    reads: dict[str, set[str]] = {}  # The stored tables that an object reads, directly or through views.

    def tables_behind(names: Iterable[str]) -> set[str]:
        return {table for name in names for table in ({name} if known[name].stored else reads[name])}

    for name, direct in sql_objects.dependencies().items():
        reads[name] = tables_behind(direct)
    needs = {name: reads[name] | ({each.stored} - {"whole"}) for name, each in known.items() if each.stored}
    for name, scope in _SCOPES.items():
        needs[name] = tables_behind(SqlObject("scopes", scope.file, scope.sql).mentions & known.keys())
    return {name: sorted(needed) for name, needed in needs.items()}


def _read_scope(connection: Connection, scope: Scope) -> set[tuple[Any, ...]]:
    return set(fetch(connection, scope.sql).rows)


def _batch_changed_keys(connection: Connection, scope: Scope, before: set[tuple[Any, ...]]) -> list[list[Any]]:
    changed = sorted({row[0] for row in before ^ _read_scope(connection, scope)})
    if scope.column == "run_group":
        return [changed] if changed else []
    return list(_batch_runs(connection, changed))


def _list_parts(connection: Connection, table: SqlObject) -> list[str]:
    """Return conditions that share out a table's rows. A group's runs cannot be batched, so this bounds the memory."""
    if not table.split:
        return ["true"]
    n_parts = min(_MOST_PARTS, 1 + _count_items(connection) // _count_items_per_batch())
    return [f"{table.split} % {n_parts} = {part}" for part in range(n_parts)]


def _count_items(connection: Connection) -> int:
    return int(fetch_value(connection, "select coalesce(sum(n_items), 0) from raw.runs where is_current"))


def _count_items_per_batch() -> int:
    return min(_ITEMS_PER_BATCH, resources.current().fitting(_BYTES_PER_ITEM))


def _batch_runs(connection: Connection, run_ids: list[int]) -> Iterator[list[int]]:
    sizes = dict(fetch(connection, "select run_id, n_items from raw.runs").rows)
    most = _count_items_per_batch()
    batch: list[int] = []
    for run_id in run_ids:
        # An arm's id is the negative of one of its runs'.
        if batch and sum(sizes.get(abs(each), 0) for each in [*batch, run_id]) > most:
            yield batch
            batch = []
        batch.append(run_id)
    if batch:
        yield batch
