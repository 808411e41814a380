"""Filling the `stats` tables. A file's rows go through its method, whose results take the place of its inputs."""

from contextlib import AbstractContextManager
from typing import Any

from threadpoolctl import threadpool_limits

from spatialiq.stats.methods import CORRECTIONS, METHODS, correct_by_family
from spatialiq.warehouse.engine import Connection, Parameters, fetch
from spatialiq.warehouse.sql_objects import SqlObject


def repeatable() -> AbstractContextManager[Any]:
    """Hold numpy to one thread. A threaded matrix product adds up in an order that depends on the threads."""
    limits: AbstractContextManager[Any] = threadpool_limits(1)
    return limits


def create_table(connection: Connection, table: SqlObject, no_rows: str, parameters: Parameters) -> None:
    connection.execute(f"create or replace temp table pending as {no_rows}", parameters)
    columns = fetch(connection, "from pending").columns
    outputs = [
        *METHODS[str(table.method)].outputs,
        *(CORRECTIONS[name].output for name in columns if name in CORRECTIONS),
    ]
    selected = [*_kept_columns(table, columns), *(f"null::double as {name}" for name in outputs)]
    connection.execute(f"create table {table.name} as select {', '.join(selected)} from pending")


def insert_results(connection: Connection, table: SqlObject, rows: str, parameters: Parameters) -> None:
    connection.execute(
        f"create or replace temp table pending as select row_number() over () as _row, * from ({rows})", parameters
    )
    kept = ", ".join(_kept_columns(table, fetch(connection, "select * exclude (_row) from pending limit 0").columns))
    columns = connection.execute(f"select concat_ws('/', {kept}) as _name, * from pending order by _row").fetchnumpy()
    if len(columns["_name"]):
        _insert_method_results(connection, table, kept, columns)
    connection.execute("drop table pending")


def _insert_method_results(connection: Connection, table: SqlObject, kept: str, columns: dict[str, Any]) -> None:
    results = METHODS[str(table.method)].apply(columns, list(columns["_name"]))
    for family, correction in CORRECTIONS.items():
        if family in columns:
            results[correction.output] = correct_by_family(correction, results["p"], columns[family])
    outputs = ", ".join(f"nullif((${name}::double[])[_row], 'nan') as {name}" for name in results)
    connection.execute(
        f"insert into {table.name} by name select {kept}, {outputs} from pending",
        {name: values.tolist() for name, values in results.items()},
    )


def _kept_columns(table: SqlObject, columns: list[str]) -> list[str]:
    used_up = {*METHODS[str(table.method)].inputs, *CORRECTIONS} - set(table.key)
    return [name for name in columns if name not in used_up]
