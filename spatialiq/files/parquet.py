"""Parquet files, decoded to the text that a CSV of them would hold."""

import glob
import gzip
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb

from spatialiq.files import limits
from spatialiq.files.content import open_unpacked, read_content
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import RawRows

SIGNATURE = b"PAR1"
_ROWS = "read_parquet(getvariable('path'), hive_partitioning = false)"
_MOST_ROWS_PER_BATCH = 100_000
_SIZES = """
select coalesce(sum(row_group_num_rows) filter (column_id = 0), 0), coalesce(sum(total_uncompressed_size), 0)
from parquet_metadata(getvariable('path'))
"""


def read_parquet(path: Path) -> Iterator[RawRows]:
    with _open_parquet(path) as connection:
        n_rows, n_bytes = connection.execute(_SIZES).fetchall()[0]
        header = _list_columns(connection)
        limits.check(len(header), limits.COLUMNS, "columns")
        limits.check(n_rows, limits.ROWS, "rows")
        limits.check(n_rows * len(header), limits.CELLS, "cells")
        limits.check_unpacked(n_bytes, path.stat().st_size)
        size = min(_MOST_ROWS_PER_BATCH, 1 + limits.BATCH_CHARACTERS * n_rows // max(1, n_bytes))
        connection.execute(f"select coalesce(columns(*)::varchar, '') from {_ROWS}")
        for start in range(0, max(1, n_rows), size):
            rows = connection.fetchmany(size)
            yield RawRows([header, *map(list, rows)], [1, *range(start + 2, start + 2 + len(rows))])


def read_header(path: Path) -> list[str]:
    with _open_parquet(path) as connection:
        return _list_columns(connection)


def _list_columns(connection: duckdb.DuckDBPyConnection) -> list[str]:
    shown = connection.sql(f"from {_ROWS}").columns
    stored = connection.execute("select name from parquet_schema(getvariable('path'))").fetchall()[1:]
    # DuckDB renames repeated columns, which would hide them. Nested columns add names of their own.
    return [name for (name,) in stored] if len(stored) == len(shown) else shown


@contextmanager
def _open_parquet(path: Path) -> Iterator[duckdb.DuckDBPyConnection]:
    """Yield a connection whose variable `path` names the file, or a copy of it if it is packed."""
    with (
        tempfile.TemporaryDirectory(prefix="spatialiq-") as folder,
        duckdb.connect(config={"threads": 1, "autoload_known_extensions": False, "temp_directory": folder}) as opened,
    ):
        with open_unpacked(path) as stream:
            is_packed = isinstance(stream, gzip.GzipFile)
        readable = Path(folder) / "rows.parquet" if is_packed else path.absolute()
        if is_packed:
            readable.write_bytes(read_content(path))
        opened.execute("set enable_progress_bar = false")
        opened.execute("set variable path = ?", [glob.escape(str(readable))])
        try:
            yield opened
        except (duckdb.Error, UnicodeDecodeError) as error:
            raise BadFileError("not a readable Parquet file. It may be cut off; write it again.") from error
