"""Inserting a run's rows into the `raw` tables."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator
from dataclasses import astuple
from functools import lru_cache
from itertools import filterfalse
from typing import Any

import numpy as np
import pandas as pd

from spatialiq.files import limits
from spatialiq.files.spool import SpooledText
from spatialiq.ingest.redaction import make_all_encodable, make_encodable, redact
from spatialiq.readers.evaluations import Request
from spatialiq.readers.rows import ANSWER_COLUMNS, NO_REPEAT, Attributes, Measurement, RunRows
from spatialiq.warehouse.engine import Connection


class Stager:
    """Items are shared between runs, so this keeps their ids from one run to the next."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._item_ids: dict[str, dict[str, int]] = defaultdict(dict)
        self._last_item_id = 0
        for benchmark, item, item_id in connection.execute("select benchmark, item, item_id from raw.items").fetchall():
            self._item_ids[benchmark][item] = item_id
            self._last_item_id = max(self._last_item_id, item_id)

    def insert(self, run_id: int, benchmark: str, rows: RunRows) -> int:
        """Store a run that has no duplicates, and return its number of items."""
        n_known, frame = self._last_item_id, rows.frame
        frame = frame.reset_index(drop=True).assign(run_id=run_id, item_id=self._assign_ids(benchmark, frame["item"]))
        # An item that has several tasks is described by its first row.
        items = frame.loc[
            frame[["line", "item_id"]].sort_values("line", kind="stable").drop_duplicates("item_id").index
        ]
        if len(new := items[items["item_id"] > n_known]):
            names = {name: _convert(new[name], make_encodable) for name in ("item", "cluster")}
            insert_frame(self._connection, "raw.items", new[["item_id"]].assign(benchmark=benchmark, **names))
        attributes = _convert(items["attributes"], _encode_attributes)
        insert_frame(
            self._connection, "raw.run_items", items[["run_id", "item_id", "line"]].assign(attributes=attributes)
        )
        frame = frame.assign(task=_convert(frame["task"], make_encodable))
        if "repeat" in frame:
            samples, frame = _combine_repeats(frame)
            self._insert_answers("raw.samples", samples)
        self._insert_answers("raw.responses", frame)
        self._insert_harness_records(run_id, benchmark, rows)
        if rows.measures:
            stored = [(run_id, *map(_make_storable, each)) for each in rows.measures]
            measures = pd.DataFrame(stored, columns=["run_id", *Measurement._fields]).astype({"value": float})
            insert_frame(self._connection, "raw.measures", measures)
        return len(items)

    def _insert_answers(self, table: str, frame: pd.DataFrame) -> None:
        names = [name for name in ANSWER_COLUMNS if frame[name].to_numpy().any()]
        others = [
            name for name in self._connection.table(table).columns if name in frame and name not in ANSWER_COLUMNS
        ]
        for batch in _split_by_text(frame, names):
            answers = {name: _convert(batch[name], lambda text: redact(str(text))) for name in names}
            blanks_as_null = {name: f"nullif({name}, '')" for name in names}
            insert_frame(self._connection, table, batch[others].assign(**answers), **blanks_as_null)

    def _insert_harness_records(self, run_id: int, benchmark: str, rows: RunRows) -> None:
        if rows.evaluation:
            values = [run_id, *map(_make_storable, astuple(rows.evaluation))]
            self._connection.execute(f"insert into raw.evaluations values ({', '.join('?' * len(values))})", values)
        if rows.requests:
            ids = self._item_ids[benchmark]
            requests = [
                (run_id, ids[make_encodable(item)], repeat, *map(_make_storable, request))
                for (item, repeat), request in rows.requests.items()
            ]
            frame = pd.DataFrame(requests, columns=["run_id", "item_id", "repeat", *Request._fields], dtype=object)
            # DuckDB guesses the type of a column of objects from a sample, which may hold only blanks.
            insert_frame(self._connection, "raw.requests", frame.convert_dtypes())

    def _assign_ids(self, benchmark: str, column: pd.Series) -> np.ndarray:
        items, stored = make_all_encodable(column.tolist()), self._item_ids[benchmark]
        for item in filterfalse(stored.__contains__, items):
            self._last_item_id += 1
            stored[item] = self._last_item_id
        return np.fromiter(map(stored.__getitem__, items), np.int32, len(items))


def insert_frame(connection: Connection, table: str, frame: pd.DataFrame, **expressions: str) -> None:
    """Insert by the columns' names, with NULL for any that the frame lacks. `expressions` gives SQL for some."""
    selected = [
        expressions.get(name, f'"{name}"' if name in frame else "null") for name in connection.table(table).columns
    ]
    # DuckDB would keep a registered frame in memory until the transaction ends, and so every run of an ingest.
    connection.from_df(frame).select(", ".join(selected)).insert_into(table)


def _combine_repeats(frame: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Return the samples, and the responses. A response has its first repeat's answer, and the repeats' mean score."""
    samples = frame[frame["repeat"] != NO_REPEAT].sort_values("repeat", kind="stable")
    samples = samples.assign(is_first=~samples.duplicated(["item_id", "task"]))
    scores = samples.groupby(["item_id", "task"], sort=False)["score"]
    means = scores.transform("mean")
    combined = samples.assign(
        n_repeats=scores.transform("size"),
        n_scored_repeats=scores.transform("count"),
        first_score=samples["score"],
        score=samples["reduced"].fillna(means) if "reduced" in samples else means,
    )
    return samples, pd.concat([combined[combined["is_first"]], frame[frame["repeat"] == NO_REPEAT]]).sort_index()


def _split_by_text(frame: pd.DataFrame, names: list[str]) -> Iterator[pd.DataFrame]:
    """Yield the frame in parts if some of its texts wait on disk, so that only one part's are in memory."""
    spooled = [name for name in names if SpooledText in set(map(type, frame[name].tolist()))]
    if not spooled:
        yield frame
        return
    sizes = np.sum([list(map(len, frame[name].tolist())) for name in spooled], axis=0)
    yield from (part for _, part in frame.groupby(np.cumsum(sizes) // limits.BATCH_CHARACTERS))


def _make_storable(value: Any) -> Any:
    if isinstance(value, list):
        return list(map(_make_storable, value))
    return make_encodable(value) if isinstance(value, str) else value


def _convert(column: pd.Series, convert: Callable[[Any], Hashable]) -> pd.Series:
    """Convert each distinct value once. Pandas' own hashing would cut a text short at a NUL."""
    values = column.tolist()
    converted = {value: convert(value) for value in set(values)}
    if all(before == after for before, after in converted.items()):
        return column
    return pd.Series(list(map(converted.__getitem__, values)), column.index, dtype=object)


@lru_cache(100_000)  # Most runs describe their items as the run before did.
def _encode_attributes(attributes: Attributes) -> str:
    redacted = {make_encodable(name): redact(value) for name, value in attributes}
    return json.dumps(redacted, ensure_ascii=False, separators=(",", ":"))
