"""The further benchmarks' part of a report: a folder each under `benchmarks/`, with its tables and one figure."""

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.queries.answer import ask
from spatialiq.queries.runs import current_runs, short_names
from spatialiq.report.folder import Folder
from spatialiq.report.manifest import is_of_another_table
from spatialiq.report.outputs import (
    BENCHMARKS_FOLDER,
    OVERVIEW_FILE,
    benchmark_figure_files,
    benchmark_file,
    benchmark_views,
)
from spatialiq.report.source import Source
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection, fetch


def further(source: Source) -> list[str]:
    return sorted({run["benchmark"] for run in source.runs} - {DEFAULT_BENCHMARK})


def write_tables(source: Source, folder: Folder) -> None:
    """A benchmark that is gone from the warehouse loses its files."""
    for gone in set() if source.is_limited else {*in_folder(folder)} - {*further(source)}:
        names = ["accuracy.csv", *(f"{view.stem}.csv" for view in benchmark_views(gone))]
        folder.pending |= dict.fromkeys(benchmark_figure_files(gone).values())
        folder.pending |= dict.fromkeys(benchmark_file(gone, name) for name in names)
    for benchmark in further(source):
        folder.pending[benchmark_file(benchmark, "accuracy.csv")] = _scores(source.pooled, benchmark)
        for view in benchmark_views(benchmark):
            content = fetch(source.pooled, f"from {view.name}").to_csv().encode()
            folder.pending[benchmark_file(benchmark, f"{view.stem}.csv")] = content
    if further(source):
        folder.pending[OVERVIEW_FILE] = fetch(source.pooled, "from analysis.overview").to_csv().encode()
    elif not source.is_limited:
        folder.pending[OVERVIEW_FILE] = None


def _scores(connection: Connection, benchmark: str) -> bytes:
    if not (rows := ask(connection, "benchmark_accuracy", benchmark=benchmark)):
        return b""
    called = short_names([run for run in current_runs(connection) if run["benchmark"] == benchmark])
    named = [{"run": called[row["run_id"]]} | row for row in rows]
    return Table.from_records(named, list(named[0])).to_csv().encode()


def notes_on_outdated_tables(source: Source, folder: Folder) -> list[str]:
    """Of the benchmarks that this report leaves as they are. The manifest lists only the paper's outputs."""
    return [
        f"{BENCHMARKS_FOLDER}/{name} is about other runs than the warehouse has. A full report brings it up to date."
        for name in in_folder(folder)
        if (table := benchmark_file(name, "accuracy.csv")) not in folder.pending
        and folder.read(table) != _scores(source.whole, name)
    ]


def notes_on_outdated_figures(folder: Folder) -> list[str]:
    return [
        f"{figure} is older than its table. A full report draws it again."
        for name in in_folder(folder)
        if (png := folder.read(figure := benchmark_file(name, "accuracy.png")))
        and is_of_another_table(png, folder.fingerprint(benchmark_file(name, "accuracy.csv")))
    ]


def in_folder(folder: Folder) -> list[str]:
    """The benchmarks that have tables to draw from."""
    stored = (path.name for path in (folder.path / BENCHMARKS_FOLDER).glob("*"))
    pending = (name.split("/")[1] for name in folder.pending if name.startswith(f"{BENCHMARKS_FOLDER}/"))
    tables = {name: folder.read(benchmark_file(name, "accuracy.csv")) or b"" for name in {*stored, *pending}}
    return sorted(name for name, table in tables.items() if b"run,run_id," in table[:20])
