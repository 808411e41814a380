"""DuckDB connections, set up the same way everywhere."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path
from typing import Any, TypeVar

import duckdb

from spatialiq import resources
from spatialiq.table import Table

Connection = duckdb.DuckDBPyConnection
Parameters = dict[str, object]
_Row = TypeVar("_Row")

# Many users' tools embed DuckDB 1.x, so a file is stored in a form that they can open.
_NEW_FILE_OPTIONS = "storage_version 'v1.4.0'"

_open: list[Connection] = []


@contextmanager
def in_memory() -> Iterator[Connection]:
    settings: dict[str, Any] = {
        "autoinstall_known_extensions": False,
        "autoload_known_extensions": False,
        "python_enable_replacements": False,
        # DuckDB makes this only if it runs out of memory. Its default is in the user's current folder.
        "temp_directory": str(Path(tempfile.gettempdir()) / f"spatialiq-{os.urandom(8).hex()}"),
    }
    limits = resources.current()
    if limits.threads:
        settings["threads"] = limits.threads
    if limits.memory_bytes:
        settings["memory_limit"] = f"{limits.memory_bytes} bytes"
    with _in_use(duckdb.connect(":memory:", config=settings)) as connection:
        yield connection


@contextmanager
def cursor(connection: Connection) -> Iterator[Connection]:
    """Open another connection to an attached warehouse, for another thread."""
    with _in_use(connection.cursor()) as other:
        yield other.execute("use warehouse")


@contextmanager
def _in_use(connection: Connection) -> Iterator[Connection]:
    with connection:
        connection.execute("set enable_progress_bar = false")
        _open.append(connection)
        try:
            yield connection
        finally:
            _open.remove(connection)


def interrupt_all() -> None:
    """Stop the running queries, from another thread."""
    for connection in list(_open):
        with suppress(duckdb.Error):  # Closed in the meantime.
            connection.interrupt()


def attached(path: Path, *, read_only: bool) -> AbstractContextManager[Connection]:
    return _attached(path, "read_only" if read_only else "read_write")


def draft(path: Path) -> AbstractContextManager[Connection]:
    """Open a new file or a copy. It is thrown away unless it is finished, so it needs no log to recover from."""
    if_new = "" if path.exists() else f", {_NEW_FILE_OPTIONS}"
    return _attached(path, f"recovery_mode no_wal_writes{if_new}")


@contextmanager
def _attached(path: Path, options: str) -> Iterator[Connection]:
    """Attach the file under a fixed name, since a file named like a schema would make names ambiguous."""
    with in_memory() as connection:
        connection.execute(f"attach {literal(str(path))} as warehouse (type duckdb, {options})")
        connection.execute("use warehouse")
        yield connection


def copy_database(connection: Connection, target: Path) -> None:
    """Write all that the attached warehouse holds to a new file."""
    connection.execute(f"attach {literal(str(target))} as afresh (type duckdb, {_NEW_FILE_OPTIONS})")
    connection.execute("copy from database warehouse to afresh")
    connection.execute("checkpoint afresh; detach afresh")


def literal(text: str) -> str:
    """Quote a string as SQL, for the places that take no parameter."""
    return "'" + text.replace("'", "''") + "'"


def fetch(connection: Connection, sql: str, parameters: Any = None) -> Table:
    return as_table(connection.execute(sql, parameters))


def fetch_as(row_type: type[_Row], connection: Connection, sql: str, parameters: Any = None) -> list[_Row]:
    """Return the rows as dataclasses. A column without a field, or a field without a column, is an error."""
    table = fetch(connection, sql, parameters)
    return [row_type(**dict(zip(table.columns, row, strict=True))) for row in table.rows]


def as_table(result: Connection) -> Table:
    return Table([column[0] for column in result.description or []], result.fetchall())


def fetch_value(connection: Connection, sql: str, parameters: Any = None) -> Any:
    return connection.execute(sql, parameters).fetchall()[0][0]
