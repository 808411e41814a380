"""The core's plain rows as DataFrames, for the Python interface."""

from pandas import DataFrame

from spatialiq.answers.answer import Answer
from spatialiq.paths import StrPath, user_path
from spatialiq.progress import log
from spatialiq.table import Table


def of_answer(answer: Answer, chart: str = "", plot: StrPath | None = None) -> DataFrame:
    """The table, with the verdict and notes in its `attrs`. Notes are also logged, so that a notebook shows them."""
    notes = list(answer.notes)
    if plot is not None:
        from spatialiq.figures.plots import save

        notes += save(answer, chart, user_path(plot))
    for note in notes:
        log.warning("%s", note)
    frame = of_table(answer.table)
    frame.attrs = {"verdict": answer.verdict, "notes": notes}
    return frame


def of_table(table: Table) -> DataFrame:
    frame = DataFrame(table.rows, columns=table.columns).convert_dtypes()
    # pandas would make integers of a column of rates that happen to be whole.
    rates = {name for row in table.records() for name, value in row.items() if isinstance(value, float)}
    return frame.astype(dict.fromkeys(rates, "Float64"))
