"""Reading a table of any kind as named columns of text."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from pathlib import Path

from spatialiq.files import limits, parquet, workbooks
from spatialiq.files.content import open_unpacked, read_blocks, read_content
from spatialiq.files.delimited import read_delimited
from spatialiq.files.header import name_columns
from spatialiq.files.json_tables import read_json_rows
from spatialiq.files.probe import JSON_LINES_EXTENSIONS, FileProbe
from spatialiq.files.raw_rows import RawRows, find_header
from spatialiq.files.text_table import TextTable, join_tables


def read_table(path: Path, key: str, *, keep: Collection[str] = (), rename: Callable[[str], str] = str) -> TextTable:
    """Return the table whose header has the column `key`. See `name_columns` for the other arguments."""
    return join_tables(read_batches(path, key, keep=keep, rename=rename))


def read_batches(
    path: Path, key: str, *, keep: Collection[str] = (), rename: Callable[[str], str] = str, holder: str | None = None
) -> Iterator[TextTable]:
    """Yield a table in parts, so that a caller can drop its heavy cells as it goes. `holder` is for nested JSON."""
    header: list[list[str]] = []
    n_rows = 0
    for raw in _read_raw_batches(path, key, holder, [name for name in keep if "." in name]):
        if raw.has_header:
            header = [] if (at := find_header(raw.rows, key)) is None else [raw.rows[at]]
        elif any(cell.strip() for row in raw.rows for cell in row):
            raw = replace(raw, rows=header + raw.rows, lines=[1, *raw.lines])
        else:
            continue
        table = name_columns(raw, key, keep=keep, rename=rename)
        n_rows += len(table.lines)
        limits.check(n_rows, limits.ROWS, "rows")
        limits.check(n_rows * len(table.columns), limits.CELLS, "cells")
        yield table


def _read_raw_batches(path: Path, key: str, holder: str | None, nested: Collection[str]) -> Iterator[RawRows]:
    """The content decides how a file is read, since extensions get changed."""
    probe = FileProbe(path)
    if probe.head.startswith(workbooks.SIGNATURE):
        return iter([workbooks.read_workbook(read_content(path), key)])
    if probe.head.startswith(parquet.SIGNATURE):
        return parquet.read_parquet(path)
    is_json = probe.is_json or probe.keys
    if path.stat().st_size > limits.ROWS and (not is_json or probe.has_extension(*JSON_LINES_EXTENSIONS)):
        _refuse_too_many_lines(path, are_lines_rows=bool(is_json))
    return read_json_rows(path, holder, nested) if is_json else read_delimited(path, key)


def _refuse_too_many_lines(path: Path, *, are_lines_rows: bool) -> None:
    """Counting is far quicker than parsing. It stops at the first quote, after which a row may have several lines."""
    n_lines = 0
    with open_unpacked(path) as stream:
        for block in read_blocks(stream, path):
            if not are_lines_rows and b'"' in block:
                return
            n_lines += block.count(b"\n")
            limits.check(n_lines - 1, limits.ROWS, "rows")
