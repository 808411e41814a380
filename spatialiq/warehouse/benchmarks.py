"""The benchmarks that a warehouse knows: the built-in ones, the users' definitions, and any other that has runs."""

from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.warehouse.engine import Connection, fetch_value


@dataclass(frozen=True)
class DefinitionFile:
    """A user's `benchmark.toml`."""

    benchmark: str
    path: Path
    toml: str


def stored_definitions(connection: Connection) -> list[DefinitionFile]:
    rows = connection.execute("select benchmark, path, toml from raw.definitions order by benchmark").fetchall()
    return [DefinitionFile(benchmark, Path(path), toml) for benchmark, path, toml in rows]


def store_definition(connection: Connection, definition: DefinitionFile) -> None:
    connection.execute("delete from raw.definitions where benchmark = ?", [definition.benchmark])
    connection.execute(
        "insert into raw.definitions values (?, ?, ?)", [definition.benchmark, str(definition.path), definition.toml]
    )


def load_benchmark(connection: Connection, name: str) -> Benchmark:
    """Return a benchmark with every task that its current runs have."""
    resolved = fetch_value(connection, "select resolved from meta.benchmarks where benchmark = ?", [name])
    tasks = connection.execute("select distinct task from derived.task_sizes where benchmark = ?", [name]).fetchall()
    return Benchmark.from_json(resolved).with_loaded_tasks(task for (task,) in tasks)
