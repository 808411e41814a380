"""Applying the definition of a user's own benchmark to its stored runs: their clusters, attributes and names.

This needs only what is stored, so an edit to a definition takes effect even when the result files are gone.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass

from spatialiq.benchmarks.agreement import check_agreement
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.files.errors import BadFileError
from spatialiq.ingest.cross_run_checks import describe_contradiction
from spatialiq.ingest.definitions import Definition
from spatialiq.ingest.revisions import Revision
from spatialiq.phrases import count, listed, quote, short_path
from spatialiq.readers import long_table
from spatialiq.readers.scans import Layout
from spatialiq.warehouse.engine import Connection, fetch_as
from spatialiq.warehouse.sql_folders import sql_files


@dataclass(frozen=True)
class Misfit:
    """A run's rows do not fit the definition's `key`."""

    run: Revision
    key: str
    error: BadFileError


@dataclass(frozen=True)
class _ClusterFault:
    run_id: int
    line: int
    item: str
    cluster: str | None
    other_run_id: int | None
    other_cluster: str | None


def find_misfits(connection: Connection, benchmark: Benchmark, runs: Mapping[int, Revision]) -> list[Misfit]:
    """Return the first fault of each of a benchmark's current `runs` that has one."""
    misfits = [*_find_disagreements(benchmark, runs.values()), *_find_cluster_faults(connection, benchmark, runs)]
    return list({each.run.run_id: each for each in reversed(misfits)}.values())[::-1]


def adopt_clusters(connection: Connection, benchmark: Benchmark) -> None:
    connection.execute(sql_files("staging")["adopt_clusters"], _locate_clusters(benchmark))


def check_definition(connection: Connection, definition: Definition, runs: Collection[Revision]) -> list[str]:
    """Refuse a definition that names what the runs lack, or else return notes on it."""
    if not runs:
        return [f"no run is of {definition.name} yet"]
    names = connection.execute(sql_files("staging")["names_in_use"], {"benchmark": definition.name}).fetchall()
    tasks, attributes = ({name for kind, name in names if kind == wanted} for wanted in ("task", "attribute"))
    source = short_path(definition.path)
    notes = check_agreement(definition.benchmark, source, tasks, attributes - {"cluster"})
    # The summary puts the file's name before its notes.
    return [note.removeprefix(f"{source}, ") for note in notes] + _note_outdated_runs(definition.benchmark, runs)


def _locate_clusters(benchmark: Benchmark) -> dict[str, str]:
    column = Layout.from_benchmark(benchmark).column_for("cluster")
    return {"benchmark": benchmark.name, "attribute": "/" + column.replace("~", "~0").replace("/", "~1")}


def _find_disagreements(benchmark: Benchmark, runs: Collection[Revision]) -> Iterator[Misfit]:
    """An item's attributes are stored once, so its rows must agree on those that the definition relies on."""
    layout = Layout.from_benchmark(benchmark)
    cluster = layout.column_for("cluster")
    for run in runs:
        for name, case in run.origin.scan.disagreements.items() if run.origin.scan else ():
            if name == cluster or name in layout.attributes:
                error = BadFileError(
                    f"the item {quote(case.item)} has {quote(case.value)} here but {quote(case.earlier_value)} on line "
                    f"{case.earlier_line}. Give an item one {'cluster' if name == cluster else name}. If ids start "
                    "again in each task, set ids_per_task = true in a benchmark.toml.",
                    line=case.line,
                    column=name,
                )
                yield Misfit(run, "columns.cluster" if name == cluster else _find_key(benchmark, name), error)


def _find_key(benchmark: Benchmark, attribute: str) -> str:
    """Return the key by which a definition relies on an attribute."""
    keys: dict[str | None, str] = {
        **{term.grouped_by: f"composites.{term.composite}.all_or_nothing" for term in benchmark.terms},
        **{task.chance_attribute: f"tasks.{name}.chance" for name, task in benchmark.tasks.items()},
        benchmark.chance_attribute: "chance",
        **{each.factor: "bins" for each in benchmark.bins},
        **{each.factor: "factors" for each in benchmark.factors},
    }
    return keys[attribute]


def _find_cluster_faults(
    connection: Connection, benchmark: Benchmark, runs: Mapping[int, Revision]
) -> Iterator[Misfit]:
    column = Layout.from_benchmark(benchmark).column_for("cluster")
    for fault in fetch_as(
        _ClusterFault, connection, sql_files("staging")["cluster_faults"], _locate_clusters(benchmark)
    ):
        if fault.cluster and fault.other_cluster and fault.other_run_id:
            problem = describe_contradiction(fault.cluster, fault.other_cluster, runs[fault.other_run_id])
        else:
            problem = (
                f"the item {quote(fault.item)} has no {column}, which is its cluster. "
                f"Load the file with one for every item, or remove {runs[fault.run_id].spec.name}."
            )
        yield Misfit(runs[fault.run_id], "columns.cluster", BadFileError(problem, line=fault.line, column=column))


def _note_outdated_runs(benchmark: Benchmark, runs: Collection[Revision]) -> list[str]:
    layout = Layout.from_benchmark(benchmark)
    tables = [run for run in runs if run.origin.reader == long_table.NAME]
    outdated = [run for run in tables if not layout.reads_like(run.origin.scan.layout if run.origin.scan else Layout())]
    if not outdated:
        return []
    return [
        f"columns or ids_per_task have changed since {count(len(outdated), 'run')} came in "
        f"({listed([run.spec.model for run in outdated], most=4)}); ingest those files again, or remove their runs"
    ]
