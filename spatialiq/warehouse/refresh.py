"""Bringing the stored tables up to date after a write, recomputing only what the write affects."""

from collections.abc import Iterable
from typing import Any

from spatialiq.progress import Track
from spatialiq.warehouse import definitions, statistics
from spatialiq.warehouse.engine import Connection, literal

# For each way of storing a table: the column that its rows belong to, and all that those rows depend on.
# A revision's responses never change, so its id stands for them.
_SCOPES = {
    "per run": ("run_id", "select run_id, model, modality, role, n_choices from main.runs"),
    "per group": ("run_group", "select run_group, run_id, model, role, chance from derived.group_runs"),
    "per pool": ("pool", "select pool, run_id, n_choices, run_number from derived.pool_runs"),
}

Snapshot = dict[str, set[tuple[Any, ...]]]


def snapshot(connection: Connection) -> Snapshot:
    return {scope: set(connection.execute(sql).fetchall()) for scope, (_, sql) in _SCOPES.items()}


def refresh(connection: Connection, before: Snapshot, track: Track) -> None:
    """Refill the rows of the runs and groups that differ from the snapshot taken before the write."""
    tables = [each for each in definitions.in_dependency_order() if each.stored not in (None, "once")]
    for table in track("Computing statistics", tables):
        condition = "true"
        if table.stored != "whole":
            column, sql = _SCOPES[table.stored]
            changed = {row[0] for row in before[table.stored] ^ set(connection.execute(sql).fetchall())}
            if not changed:
                continue
            condition = f"{column} in ({_listed(changed)})"
        connection.execute(f"delete from {table.name} where {condition}")
        rows_sql = f"from (\n{table.sql}) where {condition}"
        if table.method:
            statistics.compute(connection, table, rows_sql)
        else:
            connection.execute(f"insert into {table.name} {rows_sql}")


def _listed(values: Iterable[int | str]) -> str:
    """Literals, which the optimiser can push down to the scans."""
    return ", ".join(literal(value) if isinstance(value, str) else str(value) for value in sorted(values))
