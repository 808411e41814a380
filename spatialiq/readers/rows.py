"""A run's rows, as every reader gives them."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import pandas as pd

from spatialiq.files.errors import BadFileError
from spatialiq.files.records import as_text
from spatialiq.phrases import quote

ANSWER_COLUMNS = ("prediction", "truth", "label", "reply")
_COLUMN_TYPES = {
    "line": "int64",
    "item": "object",
    "cluster": "object",
    "task": "object",
    "score": "float64",
    **dict.fromkeys(ANSWER_COLUMNS, "object"),
    "attributes": "object",
}
_LARGEST_SCORE = 1e6  # Beyond this, `macros.score_sum` would overflow.

# The names and values of an item's attributes that are not blank.
Attributes = tuple[tuple[str, str], ...]


@dataclass(frozen=True)
class RunRows:
    """`frame` has a row per item and task, in which a blank text is empty and a blank score is NaN.

    Its index numbers the file's entries, and an entry may give several rows. Two entries are duplicates if they agree
    on the columns of `key`.
    """

    frame: pd.DataFrame
    key: tuple[str, ...]
    notes: Sequence[str] = ()


@dataclass(frozen=True)
class Row:
    """One row of a `RunRows`, for the readers that work through a file record by record."""

    line: int
    item: str
    cluster: str
    task: str
    score: float | None
    prediction: str | None = None
    truth: str | None = None
    label: str | None = None
    reply: str | None = None
    attributes: dict[str, str | None] = field(default_factory=dict)


def make_frame(columns: Mapping[str, Any], entries: Any) -> pd.DataFrame:
    """Return the frame of a `RunRows`, given a sequence for each column and the entry that each row comes from."""
    index = pd.Index(entries)
    return pd.DataFrame(
        {name: pd.Series(columns[name], index, dtype, copy=False) for name, dtype in _COLUMN_TYPES.items()}, copy=False
    )


def collect_rows(rows: Iterable[Row], key: tuple[str, ...] = ("item",), notes: Sequence[str] = ()) -> RunRows:
    """Gather rows that are each an entry of their own."""
    listed = list(rows)
    columns = {name: [getattr(row, name) for row in listed] for name in ("line", "item", "cluster", "task", "score")}
    columns |= {name: [getattr(row, name) or "" for row in listed] for name in ANSWER_COLUMNS}
    columns["attributes"] = [tuple((name, value) for name, value in row.attributes.items() if value) for row in listed]
    return RunRows(make_frame(columns, np.arange(len(listed))), key, notes)


def as_score(value: Any, line: int | None) -> float:
    """Return a harness's stored score as it is, even outside 0 to 1, which `check` reports."""
    if not isinstance(value, int | float) or abs(value) > _LARGEST_SCORE or math.isnan(value):
        raise BadFileError(f"the score {quote(as_text(value) or 'null', 60)} is not a usable number.", line=line)
    return float(value)
