"""Parquet files, decoded to the text that a CSV of them would hold."""

import glob
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import RawRows

SIGNATURE = b"PAR1"
_ROWS = "read_parquet(getvariable('path'), hive_partitioning = false)"
_SIZES = """
select coalesce(sum(num_values), 0), coalesce(sum(total_uncompressed_size), 0)
from parquet_metadata(getvariable('path'))
"""


def read_parquet(content: bytes) -> RawRows:
    with _open_parquet(content) as connection:
        n_cells, n_bytes = connection.execute(_SIZES).fetchall()[0]
        limits.check(n_cells, limits.CELLS, "cells")
        limits.check(n_bytes, limits.FILE_BYTES, "bytes unpacked")
        header = _list_columns(connection)
        limits.check(len(header), limits.COLUMNS, "columns")
        rows = connection.execute(f"select coalesce(columns(*)::varchar, '') from {_ROWS}").fetchall()
    return RawRows([header, *map(list, rows)], list(range(1, len(rows) + 2)))


def read_header(content: bytes) -> list[str]:
    with _open_parquet(content) as connection:
        return _list_columns(connection)


def _list_columns(connection: duckdb.DuckDBPyConnection) -> list[str]:
    shown = connection.sql(f"from {_ROWS}").columns
    stored = connection.execute("select name from parquet_schema(getvariable('path'))").fetchall()[1:]
    # DuckDB renames repeated columns, which would hide them. Nested columns add names of their own.
    return [name for (name,) in stored] if len(stored) == len(shown) else shown


@contextmanager
def _open_parquet(content: bytes) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield a connection whose variable `path` names a copy of the content."""
    with (
        tempfile.TemporaryDirectory(prefix="spatialiq-") as folder,
        duckdb.connect(config={"threads": 1, "autoload_known_extensions": False, "temp_directory": folder}) as opened,
    ):
        copy = Path(folder) / "rows.parquet"
        copy.write_bytes(content)
        opened.execute("set enable_progress_bar = false")
        opened.execute("set variable path = ?", [glob.escape(str(copy))])
        try:
            yield opened
        except (duckdb.Error, UnicodeDecodeError) as error:
            raise BadFileError("not a readable Parquet file. It may be cut off; write it again.") from error
