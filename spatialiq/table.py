"""Plain rows: what the core returns, so that quick commands need not import pandas."""

import csv
import io
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

Record = dict[str, Any]


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[tuple[Any, ...]]

    @classmethod
    def of(cls, records: Iterable[Record], columns: list[str]) -> Self:
        return cls(columns, [tuple(record[name] for name in columns) for record in records])

    def records(self) -> list[Record]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def to_csv(self) -> str:
        """NULL is an empty cell, booleans are True and False, and floats keep every digit."""
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows([self.columns, *self.rows])
        return text.getvalue()
