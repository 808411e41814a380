"""Excel workbooks, decoded to the text that a CSV of them would hold."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any

from spatialiq.files import limits
from spatialiq.files.errors import BadFileError
from spatialiq.files.raw_rows import HEADER_WITHIN_ROWS, RawRows, find_header
from spatialiq.phrases import quote

SIGNATURE = b"PK\x03\x04"


def read_workbook(content: bytes, key: str) -> RawRows:
    """Return the rows of the one sheet that has a column named `key`."""
    with _open_workbook(content) as (archive, sheets):
        with_key = [sheet for sheet in sheets if find_header(_early_rows(sheet), key) is not None]
        if len(with_key) > 1:
            titles = " and ".join(quote(sheet.title) for sheet in with_key)
            raise BadFileError(f"the sheets {titles} each have a {key} column. Save each run as a file of its own.")
        sheet = (with_key or sheets)[0]
        xml = archive.read(sheet._worksheet_path)
        _refuse_uncomputed_formulas(xml, archive)
        by_line = {line: row for line, row in enumerate(_iter_rows(sheet), start=1) if row}
        width = max(map(len, by_line.values()), default=0)
        limits.check(width * len(by_line), limits.CELLS, "cells")
        for row in by_line.values():
            row += [""] * (width - len(row))
        _fill_merged_cells(xml, by_line)
    return RawRows(list(by_line.values()), list(by_line))


def read_early_rows(content: bytes) -> list[list[str]]:
    """Return the rows of every sheet that could be a header."""
    with _open_workbook(content) as (_, sheets):
        return [row for sheet in sheets for row in _early_rows(sheet)]


@contextmanager
def _open_workbook(content: bytes) -> Iterator[tuple[zipfile.ZipFile, list[Any]]]:
    import openpyxl  # It is slow to load, and most ingests meet no workbook.

    try:
        archive = zipfile.ZipFile(io.BytesIO(content))
        n_unpacked = sum(entry.file_size for entry in archive.infolist())
        limits.check(n_unpacked, limits.WHOLE_BYTES, "bytes unpacked")
        limits.check_unpacked(n_unpacked, len(content))
        with warnings.catch_warnings(action="ignore"):  # openpyxl warns of styles that it will not keep.
            yield archive, openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets
    except BadFileError:
        raise
    except Exception as error:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise BadFileError(f"not a readable Excel workbook ({error}). Save it again as .xlsx or CSV.") from error


def _early_rows(sheet: Any) -> list[list[str]]:
    return list(islice(_iter_rows(sheet), HEADER_WITHIN_ROWS))


def _iter_rows(sheet: Any) -> Iterator[list[str]]:
    sheet.reset_dimensions()  # Some writers state a wrong size, which would hide rows.
    for line, values in enumerate(sheet.iter_rows(values_only=True), start=1):
        row = [_as_text(value) for value in values]
        while row and not row[-1]:
            row.pop()
        limits.check(len(row), limits.COLUMNS, "columns", line)
        yield row


def _as_text(value: Any) -> str:
    if isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        return str(int(value))
    return "" if value is None else str(value)


def _fill_merged_cells(xml: bytes, by_line: dict[int, list[str]]) -> None:
    """Cells merged down a column show one value for all their rows, but only the first stores it."""
    from openpyxl.utils import column_index_from_string

    last_line = max(by_line, default=0)
    for letters, top, bottom in re.findall(rb'mergeCell ref="([A-Z]+)(\d+):[A-Z]+(\d+)"', xml):
        column, first = column_index_from_string(letters.decode()) - 1, by_line.get(int(top), [])
        for line in range(int(top) + 1, min(int(bottom), last_line) + 1):
            if line in by_line and column < len(first):
                by_line[line][column] = first[column]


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
