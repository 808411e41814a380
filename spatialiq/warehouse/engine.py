"""DuckDB connections, set up the same way everywhere."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb

from spatialiq.table import Table

Connection = duckdb.DuckDBPyConnection

# The oldest DuckDB that can open our files. Many users' tools embed 1.x.
_STORAGE_VERSION = "v1.4.0"


@contextmanager
def in_memory() -> Iterator[Connection]:
    with tempfile.TemporaryDirectory(prefix="spatialiq-") as spill:
        settings: dict[str, Any] = {
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
            "temp_directory": spill,
        }
        with duckdb.connect(":memory:", config=settings) as connection:
            connection.execute("set enable_progress_bar = false")
            yield connection


@contextmanager
def attached(path: Path, *, read_only: bool) -> Iterator[Connection]:
    """The file under a fixed name, since a file named like a schema would make names ambiguous."""
    options = "read_only" if read_only else "read_write" if path.exists() else f"storage_version '{_STORAGE_VERSION}'"
    with in_memory() as connection:
        connection.execute(f"attach {literal(str(path))} as warehouse (type duckdb, {options})")
        connection.execute("use warehouse")
        yield connection


def literal(text: str) -> str:
    """A string as SQL, for the places that take no parameter."""
    return "'" + text.replace("'", "''") + "'"


def fetch(connection: Connection, sql: str, parameters: Any = None) -> Table:
    return as_table(connection.execute(sql, parameters))


def as_table(result: Connection) -> Table:
    return Table([column[0] for column in result.description or []], result.fetchall())


def fetch_value(connection: Connection, sql: str, parameters: Any = None) -> Any:
    return connection.execute(sql, parameters).fetchall()[0][0]
