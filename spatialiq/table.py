"""Plain rows under named columns. Results come in this form so that quick commands need not import pandas."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

# A long result's rows, a batch at a time.
Batches = Iterable[Sequence[Sequence[Any]]]
_NAME_COLUMNS = {
    *("run", "model", "model_a", "model_b", "benchmark", "pool", "relation", "edge"),
    *("task", "prerequisite", "dependent", "component", "first_failure"),
    *("factor", "level", "bin", "slice_value", "label", "baseline_answer", "reason", "detail"),
    *("recipe", "family", "line"),
    *("scene", "field", "node", "base", "trained_on", "tags"),
}


def holds_names(column: str) -> bool:
    """Say whether a column is text whatever it holds, since a model or a level may be called `007` or `nan`."""
    return column in _NAME_COLUMNS or column.endswith(("_name", "_label", "_type"))


@dataclass(frozen=True)
class Table:
    columns: list[str]
    rows: list[tuple[Any, ...]]

    @classmethod
    def from_records(cls, records: Iterable[Mapping[str, object]], columns: list[str]) -> Self:
        return cls(columns, [tuple(record[name] for name in columns) for record in records])

    def records(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]
