"""The tables that figures are drawn from, as DataFrames."""

import math
from collections.abc import Sequence

from pandas import DataFrame, Series

from spatialiq.output.data import from_csv
from spatialiq.table import holds_names


def read_table(content: bytes) -> DataFrame:
    """Read a CSV file that a report wrote. An empty number is NaN. Raises ValueError if the file is damaged."""
    table = from_csv(content)
    columns = {name: [row[index] for row in table.rows] for index, name in enumerate(table.columns)}
    return DataFrame({name: _parse_column(name, cells) for name, cells in columns.items()})


def with_floats(table: DataFrame, columns: Sequence[str]) -> DataFrame:
    """Return the table with these columns as plain floats, in which None and pandas' NA are NaN."""
    return table.astype(dict.fromkeys(columns, "Float64")).astype(dict.fromkeys(columns, float))


def rename_runs(table: DataFrame, column: str) -> list[str]:
    """Return a column of runs' names, each of which starts with its model's id, with display names for the ids."""
    rows = zip(table[column], table["model"], table.get("display_name", table["model"]), strict=True)
    return [display_name + name.removeprefix(model) for name, model, display_name in rows]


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
    if not holds_names(name):
        if filled and set(filled) <= {"True", "False"}:
            return Series([cell == "True" for cell in cells])
        words = [cell for cell in filled if not _is_number(cell)]
        if not words:
            is_whole = all(cell.isdecimal() for cell in cells)
            return Series([float(cell or "nan") for cell in cells], dtype=int if is_whole else float)
        if len(words) < len(filled):
            raise ValueError(f"{name} has {words[0]!r} among its numbers")
    return Series(cells, dtype=object)


def _is_number(cell: str) -> bool:
    try:
        float(cell)
    except ValueError:
        return False
    return True
