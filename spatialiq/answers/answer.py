"""What every question returns."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from spatialiq.answers.benchmark import Benchmark
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.sql_folders import sql_files

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Answer:
    title: str
    table: Table
    verdict: str  # One plain sentence.
    notes: list[str]  # What a reader must know before citing the table.
    benchmark: Benchmark
    names: dict[int, str] = field(default_factory=dict)  # What to call each run, by `run_id`.
    is_simulated: bool = False
    benchmarks: dict[str, Benchmark] = field(default_factory=dict)  # By name, where the rows are of several.

    @cached_property
    def rows(self) -> list[Record]:
        return self.table.records()

    @cached_property
    def rows_by_run(self) -> dict[int, list[Record]]:
        found: dict[int, list[Record]] = {}
        for row in self.rows:
            found.setdefault(row["run_id"], []).append(row)
        return found


def ask(connection: Connection, question: str, **parameters: Any) -> list[Record]:
    """The rows of a file in `sql/questions/`."""
    return fetch(connection, sql_files("questions")[question], parameters).records()


def is_significant(row: Record) -> bool:
    return row["p_holm"] is not None and row["p_holm"] < SIGNIFICANCE
