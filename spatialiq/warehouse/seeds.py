"""The facts in `sql/seeds/`, which Python reads instead of repeating them."""

import os
from functools import cache
from typing import TYPE_CHECKING

from spatialiq.table import Record
from spatialiq.warehouse.sql_folders import benchmarks, sql_files

if TYPE_CHECKING:
    from spatialiq.warehouse.engine import Connection

_known: dict[tuple[str, str], list[Record]] = {}


def seed(name: str, folder: str = "seeds") -> list[Record]:
    """One folder's rows of a seed, for Python code that has no warehouse at hand."""
    if (folder, name) not in _known:
        from spatialiq.warehouse.engine import fetch

        with _calculator(os.getpid()).cursor() as connection:
            _known[folder, name] = fetch(connection, sql_files(folder)[name]).records()
    return _known[folder, name]


def supply(rows: dict[str, list[Record]]) -> None:
    """Take seeds that another process has read, so that this one need not load DuckDB."""
    _known.update({("seeds", name): found for name, found in rows.items()})


def tasks_of(benchmark: str) -> list[str]:
    """A benchmark's tasks, in the seed's order."""
    return [row["task"] for row in seed("tasks") if row["benchmark"] == benchmark]


def title_of(benchmark: str) -> str:
    """A further benchmark's name for readers."""
    return str(seed("benchmarks", f"{benchmark}/seeds")[0]["title"]) if benchmark in benchmarks() else benchmark


@cache
def _calculator(_process: int) -> "Connection":
    """One for each process, since opening a database takes ten times as long as reading a seed."""
    import duckdb

    return duckdb.connect(":memory:", config={"threads": 1})
