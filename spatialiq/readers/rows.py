"""A run's rows, as every reader gives them."""

import math
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import compress
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from spatialiq.files.cells import parse_whole_number
from spatialiq.files.errors import BadFileError
from spatialiq.files.records import as_text
from spatialiq.files.spool import Text
from spatialiq.phrases import natural, quote
from spatialiq.readers.evaluations import Evaluation, Request

if TYPE_CHECKING:
    from pandas import DataFrame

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
_OPTIONAL_TYPES = {"repeat": "int64", "reduced": "float64"}
NO_REPEAT = -1
FINISH_REASON_NAMES = ("finish_reason", "stop_reason")
SOLE_TASK = "all"  # This is the task of a run that does not divide its items.
_LARGEST_SCORE = 1e6  # Beyond this, `macros.score_sum` would overflow.

# The names and values of an item's attributes that are not blank.
Attributes = tuple[tuple[str, str], ...]


class Measurement(NamedTuple):
    """A number about a whole cluster that is not a score. These are the columns of `raw.measures`."""

    cluster: str
    field: str
    position: int
    value: float | None


@dataclass(frozen=True)
class RunRows:
    """`frame` has a row per item and task, in which a blank text is empty and a blank score is NaN.

    Its index numbers the file's entries, and an entry may give several rows. Two entries are duplicates if they agree
    on the columns of `key`.

    A run with repeats has a row for each, and the column `repeat`, which is NO_REPEAT for a response that has none.
    The column `reduced` may then give a response's score, in place of the mean of its repeats.
    """

    frame: "DataFrame"
    key: tuple[str, ...]
    notes: Sequence[str] = ()
    evaluation: Evaluation | None = None
    requests: Mapping[tuple[str, int], Request] = field(default_factory=dict)  # These are keyed by item and repeat.
    measures: Sequence[Measurement] = ()
    advise: Callable[[], str | None] = lambda: None  # This says how differing duplicates could be told apart.


@dataclass(frozen=True, slots=True)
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
    reply: Text | None = None
    attributes: Mapping[str, str | None] = field(default_factory=dict)
    repeat: int = NO_REPEAT
    reduced: float | None = None
    finish_reason: str | None = None


def make_frame(columns: Mapping[str, Any], entries: Any) -> "DataFrame":
    """Return the frame of a `RunRows`, given a sequence for each column and the entry that each row comes from."""
    import pandas as pd  # An ingest that finds nothing new reads no rows, and is over sooner without it.

    index = pd.Index(entries)
    types = _COLUMN_TYPES | {name: dtype for name, dtype in _OPTIONAL_TYPES.items() if name in columns}
    return pd.DataFrame(
        {name: pd.Series(columns[name], index, dtype, copy=False) for name, dtype in types.items()}, copy=False
    )


def pair_attributes(columns: Mapping[str, Sequence[str]], n_rows: int) -> list[Attributes]:
    """Return each row's attributes, from a column of cells for each. Rows that are alike share one object."""
    rows = list(zip(*columns.values(), strict=True)) or [()] * n_rows
    pairs = {row: tuple(compress(zip(columns, row, strict=True), row)) for row in set(rows)}
    return list(map(pairs.__getitem__, rows))


def collect_rows(rows: Iterable[Row], key: tuple[str, ...] = ("item",), notes: Sequence[str] = ()) -> RunRows:
    """Gather rows that are each an entry of their own."""
    listed = list(rows)
    columns = {name: [getattr(row, name) for row in listed] for name in ("line", "item", "cluster", "task", "score")}
    columns |= {name: [getattr(row, name) or "" for row in listed] for name in ANSWER_COLUMNS}
    columns["attributes"] = [tuple((name, value) for name, value in row.attributes.items() if value) for row in listed]
    if any(row.repeat != NO_REPEAT for row in listed):
        columns |= {name: [getattr(row, name) for row in listed] for name in _OPTIONAL_TYPES}
        key = (*key, "repeat")
    requests = collect_finish_reasons((row.item, row.repeat, row.finish_reason) for row in listed)
    return RunRows(make_frame(columns, np.arange(len(listed))), key, notes, requests=requests)


def read_finish_reason(record: Mapping[str, Any]) -> str | None:
    """Return why a request ended, if a file's record says."""
    return next((as_text(record[name]) for name in FINISH_REASON_NAMES if record.get(name)), None)


def collect_finish_reasons(reasons: Iterable[tuple[str, int, str | None]]) -> dict[tuple[str, int], Request]:
    """Return a request for each item and repeat with a reason. An item whose tasks ended differently lists them all."""
    found = defaultdict(set)
    for item, repeat, reason in reasons:
        if reason:
            found[item, 1 if repeat == NO_REPEAT else repeat].add(reason)
    return {key: Request(finish_reason=", ".join(sorted(distinct))) for key, distinct in found.items()}


def number_repeats(cells: Sequence[str]) -> list[int]:
    """Whole numbers stay as they are. Any other names of repeats are numbered from 1, in their natural order."""
    names = sorted(set(cells), key=natural)
    try:
        numbers = {name: int(parse_whole_number(name)) for name in names}
    except ValueError:
        numbers = {name: number for number, name in enumerate(names, 1)}
    return list(map(numbers.__getitem__, cells))


def tells_rows_apart(keys: Sequence[Sequence[str]], column: Sequence[str]) -> bool:
    """Return whether some rows that agree on all the `keys` columns differ in another one."""
    return len(set(zip(*keys, column, strict=True))) > len(set(zip(*keys, strict=True)))


def as_score(value: Any, line: int | None) -> float:
    """Return a harness's stored score as it is, even outside 0 to 1, which `check` reports."""
    with suppress(ValueError):
        value = float(value) if isinstance(value, str) else value
    if not isinstance(value, int | float) or abs(value) > _LARGEST_SCORE or math.isnan(value):
        raise BadFileError(f"the score {quote(as_text(value) or 'null', 60)} is not a usable number.", line=line)
    return float(value)
