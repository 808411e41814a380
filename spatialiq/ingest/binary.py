"""Excel workbooks and Parquet files, decoded to the text that a CSV of them would hold."""

import io
import re
import tempfile
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from glob import escape
from itertools import islice
from pathlib import Path
from typing import Any

import duckdb

from spatialiq.ingest import limits
from spatialiq.ingest.grid import HEADER_WITHIN_ROWS, Grid, find_header
from spatialiq.ingest.refusal import BadFileError
from spatialiq.phrases import quote
from spatialiq.warehouse import engine


def read_workbook(content: bytes, key: str) -> Grid:
    """The one sheet that has a column named `key`."""
    try:
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles that it will not keep.
            return _read_workbook(content, key)
    except BadFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise BadFileError(f"not a readable Excel workbook ({error}). Save it again as .xlsx or CSV.") from error


def _read_workbook(content: bytes, key: str) -> Grid:
    import openpyxl

    archive = _checked_archive(content)
    sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    with_key = [s for s in sheets if find_header(list(islice(_rows(s), HEADER_WITHIN_ROWS)), key) is not None]
    if len(with_key) > 1:
        titles = " and ".join(quote(sheet.title) for sheet in with_key)
        raise BadFileError(f"the sheets {titles} each have a {key} column. Save each run as a file of its own.")
    sheet: Any = (with_key or sheets)[0]
    xml = archive.read(sheet._worksheet_path)
    _refuse_uncomputed_formulas(xml, archive)
    by_line = {line: row for line, row in enumerate(_rows(sheet), start=1) if row}
    width = max(map(len, by_line.values()), default=0)
    limits.check(width * len(by_line), limits.CELLS, "cells")
    for row in by_line.values():
        row += [""] * (width - len(row))
    _fill_merged_cells(xml, by_line)
    return Grid(list(by_line.values()), list(by_line))


def _fill_merged_cells(xml: bytes, by_line: dict[int, list[str]]) -> None:
    """Cells merged down a column show one value for all their rows, but only the first stores it."""
    from openpyxl.utils import column_index_from_string

    last_line = max(by_line, default=0)
    for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml):
        column, first = column_index_from_string(letters.decode()) - 1, by_line.get(int(top), [])
        for line in range(int(top) + 1, min(int(bottom), last_line) + 1):
            if line in by_line and column < len(first):
                by_line[line][column] = first[column]


def _rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some writers state a wrong size, which would hide rows.
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = [_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        limits.check(len(row), limits.COLUMNS, "columns", line)
        yield row


def _refuse_uncomputed_formulas(xml: bytes, archive: zipfile.ZipFile) -> None:
    """A formula that no spreadsheet has computed yet would read as a blank, or as its writer's placeholder 0."""
    formula = rb'<c r="([A-Z]+)(\d+)"(?![^>]*t="str")[^>]*><f(?:[^>]*/>|[^<]*</f>)(?:<v ?/>|<v></v>)?</c>'
    if "xl/workbook.xml" in archive.namelist() and b'fullCalcOnLoad="1"' in archive.read("xl/workbook.xml"):
        formula = rb'<c r="([A-Z]+)(\d+)"[^>]*><f[ >]'
    if cell := re.search(formula, xml):
        raise BadFileError(
            "a formula has not been computed. Open the workbook in a spreadsheet and save it.",
            line=int(cell[2]),
            column=cell[1].decode(),
        )


def read_parquet(content: bytes) -> Grid:
    with _on_disk(content) as (connection, path):
        try:
            cells, size = connection.execute(
                "select coalesce(sum(num_values), 0), coalesce(sum(total_uncompressed_size), 0) "
                f"from parquet_metadata({path})"
            ).fetchall()[0]
            limits.check(cells, limits.CELLS, "cells")
            limits.check(size, limits.FILE_BYTES, "bytes unpacked")
            source = f"read_parquet({path}, hive_partitioning = false)"
            table = engine.fetch(connection, f"select coalesce(columns(*)::varchar, '') as '\\0' from {source}")
            stored = connection.execute(f"select name from parquet_schema({path})").fetchall()[1:]
        except (duckdb.Error, UnicodeDecodeError) as error:
            raise BadFileError("not a readable Parquet file. It may be cut off; write it again.") from error
    limits.check(len(table.columns), limits.COLUMNS, "columns")
    # DuckDB renames repeated columns, which would hide them. Nested columns add names of their own.
    header = [name for (name,) in stored] if len(stored) == len(table.columns) else table.columns
    return Grid([header, *map(list, table.rows)], list(range(1, len(table.rows) + 2)))


def early_rows(content: bytes) -> list[list[str]]:
    """Where a workbook's or Parquet file's header could be. Nothing for a file that cannot be read."""
    try:
        if content.startswith(b"PAR1"):
            with _on_disk(content) as (connection, path):
                return [
                    engine.fetch(connection, f"from read_parquet({path}, hive_partitioning = false) limit 0").columns
                ]
        import openpyxl

        _checked_archive(content)
        with warnings.catch_warnings(action="ignore"):
            sheets = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
            return [row for sheet in sheets for row in islice(_rows(sheet), HEADER_WITHIN_ROWS)]
    except Exception:  # As in `read_workbook`, which gives the reason if the file is meant to load.
        return []


def _checked_archive(content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    limits.check(sum(entry.file_size for entry in archive.infolist()), limits.WORKBOOK_BYTES, "bytes unpacked")
    return archive


@contextmanager
def _on_disk(content: bytes) -> Iterator[tuple[engine.Connection, str]]:
    """A connection, and the content's path as SQL."""
    with tempfile.TemporaryDirectory(prefix="spatialiq-") as folder, engine.in_memory() as connection:
        copy = Path(folder) / "rows.parquet"
        copy.write_bytes(content)
        yield connection, engine.literal(escape(str(copy)))


def _text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)
