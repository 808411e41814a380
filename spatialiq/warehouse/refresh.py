"""Bringing the stored tables up to date after a write, recomputing only what the write affects."""

import re
from collections.abc import Iterable, Iterator
from functools import cache, partial
from typing import Any

from spatialiq import resources
from spatialiq.progress import Track
from spatialiq.warehouse import definitions, parallel, statistics
from spatialiq.warehouse.blame import naming_sql_file
from spatialiq.warehouse.definitions import Definition
from spatialiq.warehouse.engine import Connection, fetch, literal

# Runs are taken a batch at a time, so that memory does not grow with their number.
_ITEMS_PER_BATCH = 160_000
_BYTES_PER_ITEM = 4_000
_LARGE_TABLE = re.compile(r"\b((?:raw|derived)\.(responses|run_items|outcomes|answers))\b(?: as (\w+))?")

# For each file in `sql/scopes/`, its rows: a key, and all that the rows stored under that key depend on.
Snapshot = dict[str, set[tuple[Any, ...]]]


def snapshot(connection: Connection) -> Snapshot:
    return {name: set(fetch(connection, scope.sql).rows) for name, scope in definitions.scopes().items()}


def refresh(connection: Connection, before: Snapshot, track: Track) -> None:
    """Refill the rows whose keys differ from the snapshot taken before the write. An empty one fills all."""
    sizes = dict(fetch(connection, "select run_id, n_items from raw.runs").rows)
    most = min(_ITEMS_PER_BATCH, resources.current().fitting(_BYTES_PER_ITEM))
    conditions: dict[str, list[str]] = {"whole": ["true"]}

    def bring_up_to_date(sibling: Connection, name: str) -> None:
        if scope := definitions.scopes().get(name):
            now = fetch(sibling, scope.sql)
            key, changed = now.columns[0], sorted({row[0] for row in before.get(name, set()) ^ set(now.rows)})
            batches = _batches(changed, sizes, most) if key == "run_id" else ([each] for each in changed)
            conditions[name] = [f"{key} in ({_listed(batch)})" for batch in batches]
        else:
            table = definitions.all_definitions()[name]
            for condition in conditions[str(table.stored)]:
                with naming_sql_file(name):
                    if before:  # Otherwise the tables are new, and empty.
                        sibling.execute(f"delete from {name} where {condition}")
                    _fill(sibling, table, condition)

    of_python = {name for name, each in definitions.all_definitions().items() if each.method}  # Some resample.
    # Rows that are written early get compressed twice, since the next checkpoint merges them with their neighbours.
    connection.execute("set enable_optimistic_write = false")
    with statistics.repeatable():
        parallel.run(connection, _needs(), bring_up_to_date, partial(track, "Computing statistics"), first=of_python)


def _fill(connection: Connection, table: Definition, condition: str) -> None:
    rows_sql = rows_where(table, condition)
    if table.method:
        statistics.compute(connection, table, rows_sql)
    else:
        connection.execute(f"insert into {table.name} {rows_sql}")


def rows_where(table: Definition, condition: str) -> str:
    """DuckDB does not carry a filter into a CTE that is read twice, so one on runs is also put on the large tables."""

    def filtered(read: re.Match[str]) -> str:
        return f"(from {read[1]} where {condition}) as {read[3] or read[2]}"

    sql = _LARGE_TABLE.sub(filtered, table.sql) if condition.startswith("run_id ") else table.sql
    return f"from (\n{sql}) where {condition}"


def _needs() -> dict[str, set[str]]:
    """For each scope and refilled table, those that must be up to date first."""
    known = definitions.all_definitions()

    @cache
    def tables_behind(each: Definition) -> set[str]:
        read = [known[name] for name in each.mentions & known.keys() - {each.name}]
        return set().union(*({other.name} if other.is_refilled else tables_behind(other) for other in read))

    return {name: tables_behind(scope) for name, scope in definitions.scopes().items()} | {
        name: tables_behind(each) | {str(each.stored)} - {"whole"} for name, each in known.items() if each.is_refilled
    }


def _batches(run_ids: list[int], sizes: dict[int, int], most: int) -> Iterator[list[int]]:
    batch: list[int] = []
    for run_id in run_ids:
        if batch and sum(sizes[each] for each in [*batch, run_id]) > most:
            yield batch
            batch = []
        batch.append(run_id)
    if batch:
        yield batch


def _listed(values: Iterable[int | str]) -> str:
    """Literals, which the optimiser can push down to the scans."""
    return ", ".join(literal(value) if isinstance(value, str) else str(value) for value in values)
