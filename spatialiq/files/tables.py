"""Reading a table of any kind as named columns of text."""

from collections.abc import Callable, Collection
from pathlib import Path

from spatialiq.files import limits, parquet, workbooks
from spatialiq.files.content import read_content
from spatialiq.files.delimited import read_delimited
from spatialiq.files.errors import BadFileError
from spatialiq.files.header import name_columns
from spatialiq.files.probe import FileProbe
from spatialiq.files.raw_rows import RawRows
from spatialiq.files.records import as_text, read_records
from spatialiq.files.text_table import TextTable


def read_table(path: Path, key: str, *, keep: Collection[str] = (), rename: Callable[[str], str] = str) -> TextTable:
    """Return the table whose header has the column `key`. See `name_columns` for the other arguments."""
    return name_columns(read_raw_rows(path, key), key, keep=keep, rename=rename)


def read_raw_rows(path: Path, key: str) -> RawRows:
    """The content decides how a file is read, since extensions get changed."""
    probe = FileProbe(path)
    if probe.is_json or probe.keys:
        return _read_json_rows(path)
    content = read_content(path)
    if content.startswith(workbooks.SIGNATURE):
        return workbooks.read_workbook(content, key)
    if content.startswith(parquet.SIGNATURE):
        return parquet.read_parquet(content)
    return read_delimited(content, key)


def _read_json_rows(path: Path) -> RawRows:
    limits.check(path.stat().st_size, limits.FILE_BYTES, "bytes")
    found = list(read_records(path))
    if not found:
        raise BadFileError("the file has no records. Write the results again, or delete it.")
    header = list({name: None for _, record in found for name in record})
    limits.check(len(header), limits.COLUMNS, "fields")
    limits.check(len(header) * len(found), limits.CELLS, "cells")
    rows = [[as_text(record.get(name)) or "" for name in header] for _, record in found]
    return RawRows([header, *rows], [found[0][0], *(line for line, _ in found)])
