"""The benchmarks that a warehouse knows: the built-in ones, the users' definitions, and any other that has runs."""

from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK, builtin_definitions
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


def resolve_benchmarks(connection: Connection) -> None:
    """Fill `meta.benchmarks`, from which the SQL learns all that it knows of any benchmark."""
    # Only a write validates definitions, so the commands that read need not import the library that does it.
    from spatialiq.benchmarks.definition import parse_definition

    texts = {each.benchmark: each.toml for each in stored_definitions(connection)} | builtin_definitions()
    loaded = [name for (name,) in connection.execute("select distinct benchmark from raw.runs").fetchall()]
    benchmarks = {name: Benchmark.with_defaults(name) for name in loaded}
    benchmarks |= {name: parse_definition(toml, f"The stored definition of {name}") for name, toml in texts.items()}
    connection.execute("delete from meta.benchmarks")
    connection.executemany(
        "insert into meta.benchmarks values (?, ?, ?, ?)",
        [(name, name == DEFAULT_BENCHMARK, texts.get(name), benchmarks[name].to_json()) for name in sorted(benchmarks)],
    )


def load_benchmark(connection: Connection, name: str) -> Benchmark:
    """Return a benchmark with every task that its current runs have."""
    resolved = fetch_value(connection, "select resolved from meta.benchmarks where benchmark = ?", [name])
    tasks = connection.execute("select distinct task from derived.task_sizes where benchmark = ?", [name]).fetchall()
    return Benchmark.from_json(resolved).with_loaded_tasks(task for (task,) in tasks)
