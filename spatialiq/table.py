"""Plain rows: what the core returns, so that quick commands need not import pandas."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Self

from spatialiq.forms.data import as_csv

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
        """The content of a CSV file."""
        return "".join(as_csv(self.columns, [self.rows], is_file=True))
