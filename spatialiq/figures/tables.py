"""The tables that figures are drawn from, as DataFrames."""

import csv
import io
import math
from collections.abc import Sequence

from pandas import DataFrame, Series

from spatialiq.escapes import from_spreadsheet

# These columns are text whatever they hold, since a model or a level may be called `007`, `nan` or `True`.
_NAMES = {
    *("run", "model", "display_name", "task", "task_name", "raw_label", "reason"),
    *("factor", "factor_name", "level", "bin", "object_type", "slice_value"),
}


def read_table(content: bytes) -> DataFrame:
    """Read a CSV file that a report wrote. An empty number is NaN. Raises ValueError if the file is damaged."""
    # pandas' own reader would fill in a row that is cut short.
    try:
        header, *rows = list(filter(None, csv.reader(io.StringIO(content.decode("utf-8-sig"), ""), strict=True))) or [
            []
        ]
    except csv.Error as error:
        raise ValueError(str(error)) from error
    if any(len(row) != len(header) for row in rows):
        raise ValueError("a row does not match the header")
    return DataFrame({name: _parse_column(name, [row[index] for row in rows]) for index, name in enumerate(header)})


def with_floats(table: DataFrame, columns: Sequence[str]) -> DataFrame:
    """Return the table with these columns as plain floats, in which None and pandas' NA are NaN."""
    return table.astype(dict.fromkeys(columns, "Float64")).astype(dict.fromkeys(columns, float))


def select_estimates(
    table: DataFrame, value: str, low: str | None = None, high: str | None = None, *, by: str = "model"
) -> DataFrame:
    """Return what a panel plots: the columns `value`, `low` and `high`, indexed by the column `by`."""
    columns = {"value": value, "low": low, "high": high}
    numbers = {
        name: table[column].to_numpy(float, na_value=math.nan) if column else math.nan
        for name, column in columns.items()
    }
    return DataFrame(numbers, index=table[by].to_numpy())


def _parse_column(name: str, cells: list[str]) -> "Series":
    filled = [cell for cell in cells if cell]
    if name not in _NAMES:
        if filled and set(filled) <= {"True", "False"}:
            return Series([cell == "True" for cell in cells])
        words = [cell for cell in filled if not _is_number(cell)]
        if not words:
            is_whole = all(cell.isdecimal() for cell in cells)
            return Series([float(cell or "nan") for cell in cells], dtype=int if is_whole else float)
        if len(words) < len(filled):
            raise ValueError(f"{name} has {words[0]!r} among its numbers")
    return Series([from_spreadsheet(cell) for cell in cells], dtype=object)


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True
