"""The forms for programs, which keep every digit."""

import csv
import io
import json
import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import chain
from typing import Any

from spatialiq.errors import SpatialIQError
from spatialiq.escapes import for_spreadsheet, from_spreadsheet
from spatialiq.table import Batches, Table

_PLAIN = {type(None), bool, int, float, Decimal}


def as_csv(columns: Sequence[str], batches: Batches, *, is_file: bool) -> Iterator[str]:
    """NULL is an empty cell, and booleans are True and False. In a file, formulas are disarmed."""
    for rows in chain([[columns]], batches):
        text = io.StringIO()
        writer = csv.writer(_WithNewlines(text))
        writer.writerows([[value if type(value) in _PLAIN else _cell(value, is_file) for value in row] for row in rows])
        yield text.getvalue()


def to_csv(table: Table) -> str:
    """Return the content of a CSV file."""
    return "".join(as_csv(table.columns, [table.rows], is_file=True))


def from_csv(content: bytes) -> Table:
    """Read back what `to_csv` wrote, with every cell as text. Raises ValueError if the file is damaged."""
    # pandas' own reader would fill in a row that is cut short.
    try:
        lines = list(filter(None, csv.reader(io.StringIO(content.decode("utf-8-sig"), newline=""), strict=True)))
    except csv.Error as error:
        raise ValueError(str(error)) from error
    header, *rows = lines or [[]]
    if any(len(row) != len(header) for row in rows):
        raise ValueError("a row does not match the header")
    return Table(header, [tuple(map(from_spreadsheet, row)) for row in rows])


class _WithNewlines:
    """Ends rows with a newline. Told to do so itself, `csv` would leave a carriage return in a cell unquoted."""

    def __init__(self, text: io.StringIO) -> None:
        self._text = text

    def write(self, row: str) -> None:
        self._text.write(row[:-2] + "\n")


def _cell(value: Any, is_file: bool) -> Any:
    text = json.dumps(_json_value(value), ensure_ascii=False) if isinstance(value, (dict, list)) else str(value)
    return for_spreadsheet(text) if is_file else text


def as_json(columns: Sequence[str], batches: Batches) -> Iterator[str]:
    if len(set(columns)) < len(columns):
        raise SpatialIQError("Two columns have the same name, and JSON would keep only one. Rename one with `as`.")
    opening = "["
    for rows in filter(None, batches):
        records = [_json_value(dict(zip(columns, row, strict=True))) for row in rows]
        yield opening + json.dumps(records, indent=2, ensure_ascii=False).removeprefix("[").removesuffix("\n]")
        opening = ","
    yield "[]\n" if opening == "[" else "\n]\n"


def _json_value(value: Any) -> Any:
    match value:
        case dict():
            return {str(key): _json_value(each) for key, each in value.items()}
        case list() | tuple():
            return [_json_value(each) for each in value]
        case float() | Decimal():
            return float(value) if math.isfinite(value) else None
        case None | int() | str():
            return value
    return str(value)
