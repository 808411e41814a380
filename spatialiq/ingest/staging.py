"""Inserting a run's rows into the `raw` tables."""

import json
from collections import defaultdict
from collections.abc import Callable, Hashable
from typing import Any

import numpy as np
import pandas as pd

from spatialiq.ingest.redaction import make_encodable, redact
from spatialiq.readers.rows import ANSWER_COLUMNS, Attributes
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

    def insert(self, run_id: int, benchmark: str, frame: pd.DataFrame) -> int:
        """Store the frame of a `RunRows` that has no duplicates, and return its number of items."""
        n_known = self._last_item_id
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
        answers = {name: _convert(frame[name], redact) for name in ANSWER_COLUMNS if frame[name].to_numpy().any()}
        responses = frame[["run_id", "item_id", "score"]].assign(
            task=_convert(frame["task"], make_encodable), **answers
        )
        blanks_as_null = {name: f"nullif({name}, '')" for name in answers}
        insert_frame(self._connection, "raw.responses", responses, **blanks_as_null)
        return len(items)

    def _assign_ids(self, benchmark: str, column: pd.Series) -> np.ndarray:
        items, stored, ids = column.tolist(), self._item_ids[benchmark], {}
        for item in dict.fromkeys(items):
            if (name := make_encodable(item)) not in stored:
                self._last_item_id += 1
                stored[name] = self._last_item_id
            ids[item] = stored[name]
        return np.fromiter(map(ids.__getitem__, items), np.int32, len(items))


def insert_frame(connection: Connection, table: str, frame: pd.DataFrame, **expressions: str) -> None:
    """Insert by the columns' names, with NULL for any that the frame lacks. `expressions` gives SQL for some."""
    selected = [
        expressions.get(name, f'"{name}"' if name in frame else "null") for name in connection.table(table).columns
    ]
    # DuckDB would keep a registered frame in memory until the transaction ends, and so every run of an ingest.
    connection.from_df(frame).select(", ".join(selected)).insert_into(table)


def _convert(column: pd.Series, convert: Callable[[Any], Hashable]) -> pd.Series:
    """Convert each distinct value once. Pandas' own hashing would cut a text short at a NUL."""
    values = column.tolist()
    converted = {value: convert(value) for value in set(values)}
    if all(before == after for before, after in converted.items()):
        return column
    return pd.Series(list(map(converted.__getitem__, values)), column.index, dtype=object)


def _encode_attributes(attributes: Attributes) -> str:
    redacted = {make_encodable(name): redact(value) for name, value in attributes}
    return json.dumps(redacted, ensure_ascii=False, separators=(",", ":"))
