"""What every write does to its copy of the warehouse, before and after the change itself."""

from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK, builtin_definitions, harness_definitions
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.benchmarks.definition import builtin_benchmark, parse_definition
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path
from spatialiq.progress import Track
from spatialiq.warehouse import install, installation, migrate, refresh
from spatialiq.warehouse.benchmarks import stored_definitions
from spatialiq.warehouse.engine import Connection

_FROM_HARNESSES = "select distinct benchmark from raw.runs semi join raw.evaluations using (run_id)"


def prepare(connection: Connection, path: Path) -> refresh.Snapshot:
    """Migrate the copy and install the SQL. Return what its stored tables were computed from."""
    migrate.migrate(connection)
    if installation.is_installed(connection):
        return refresh.take_snapshot(connection)
    if version := installation.newer_installer(connection):
        raise SpatialIQError(f"{short_path(path)} was last written by spatialiq {version}. Upgrade to write to it.")
    install.install(connection)
    return {}


def finish(connection: Connection, before: refresh.Snapshot, track: Track) -> None:
    _resolve_benchmarks(connection)
    refresh.refresh(connection, before, track)


def _resolve_benchmarks(connection: Connection) -> None:
    """Fill `meta.benchmarks`, from which the SQL learns all that it knows of any benchmark."""
    defined = {each.benchmark: each.toml for each in stored_definitions(connection)}
    loaded = [name for (name,) in connection.execute("select distinct benchmark from raw.runs").fetchall()]
    benchmarks = {name: Benchmark.with_defaults(name) for name in loaded}
    from_harnesses = {name for (name,) in connection.execute(_FROM_HARNESSES).fetchall()}
    # A well-known benchmark's definition describes what harnesses write, and not a user's table of the same name.
    well_known = {name: toml for name, toml in harness_definitions().items() if name in from_harnesses}
    benchmarks |= {name: builtin_benchmark(name) for name in well_known}
    benchmarks |= {name: parse_definition(toml, f"The stored definition of {name}") for name, toml in defined.items()}
    benchmarks |= {name: builtin_benchmark(name) for name in builtin_definitions()}
    benchmarks |= {name: benchmarks[name].with_harness_runs() for name in from_harnesses}
    texts = well_known | defined | builtin_definitions()
    connection.execute("delete from meta.benchmarks")
    connection.executemany(
        "insert into meta.benchmarks values (?, ?, ?, ?)",
        [(name, name == DEFAULT_BENCHMARK, texts.get(name), benchmarks[name].to_json()) for name in sorted(benchmarks)],
    )
