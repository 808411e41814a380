"""Results as DataFrames, for the Python interface and the figures."""

from pandas import DataFrame

from spatialiq.table import Table


def to_dataframe(table: Table) -> DataFrame:
    frame = DataFrame(table.rows, columns=table.columns).convert_dtypes()
    # pandas would make integers of a column of rates that happen to be whole.
    rates = {
        name for row in table.rows for name, value in zip(table.columns, row, strict=True) if isinstance(value, float)
    }
    return frame.astype(dict.fromkeys(rates, "Float64"))
