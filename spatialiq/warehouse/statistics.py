"""Filling the `stats` tables: a file's rows go through its method, and come back as key and results."""

from collections.abc import Callable, Container
from contextlib import AbstractContextManager
from typing import TYPE_CHECKING, Any

from spatialiq.warehouse.definitions import Definition
from spatialiq.warehouse.engine import Connection, fetch

if TYPE_CHECKING:
    from spatialiq.stats.methods import Method


def repeatable() -> AbstractContextManager[Any]:
    """A threaded matrix product adds up in an order that depends on the number of threads."""
    import numpy  # noqa: F401 (The limit reaches only libraries that are loaded.)
    from threadpoolctl import threadpool_limits

    limits: AbstractContextManager[Any] = threadpool_limits(1)
    return limits


def create_table(connection: Connection, definition: Definition) -> None:
    method = _method(definition)
    connection.execute(f"create or replace temp table pending as from (\n{definition.sql}) limit 0")
    columns = fetch(connection, "from pending").columns
    outputs = method.outputs + [output for output, _ in _corrections(columns).values()]
    selected = _keys(columns, method) + [f"null::double as {name}" for name in outputs]
    connection.execute(f"create table {definition.name} as select {', '.join(selected)} from pending")


def compute(connection: Connection, definition: Definition, rows_sql: str) -> None:
    """Add the results for some of the definition's rows to its table."""
    from spatialiq.stats.methods import by_family

    method = _method(definition)
    connection.execute(
        f"create or replace temp table pending as select row_number() over () as _row, * from ({rows_sql})"
    )
    keys = ", ".join(_keys(fetch(connection, "select * exclude (_row) from pending limit 0").columns, method))
    columns = connection.execute(f"select concat_ws('/', {keys}) as key, * from pending order by _row").fetchnumpy()
    if not len(columns["key"]):
        return
    results = method.apply(columns, list(columns["key"]))
    for family, (output, correct) in _corrections(columns).items():
        results[output] = by_family(correct, results["p"], columns[family])
    outputs = ", ".join(f"nullif((${name}::double[])[_row], 'nan') as {name}" for name in results)
    connection.execute(
        f"insert into {definition.name} by name select {keys}, {outputs} from pending",
        {name: values.tolist() for name, values in results.items()},
    )


def _method(definition: Definition) -> "Method":
    from spatialiq.stats.methods import METHODS  # Imports SciPy, which a quick command must not wait for.

    return METHODS[str(definition.method)]


def _corrections(columns: Container[str]) -> dict[str, tuple[str, Callable[..., Any]]]:
    from spatialiq.stats.methods import CORRECTIONS

    return {family: correction for family, correction in CORRECTIONS.items() if family in columns}


def _keys(columns: list[str], method: "Method") -> list[str]:
    return [name for name in columns if name not in (*method.inputs, *_corrections(columns))]
