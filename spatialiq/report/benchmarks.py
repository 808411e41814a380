"""The further benchmarks' part of a report: a folder each under `benchmarks/`, with its tables and one figure."""

from spatialiq.answers.answer import ask
from spatialiq.answers.runs import short_names
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import BENCHMARKS_FOLDER, OVERVIEW_FILE, benchmark_file, benchmark_views
from spatialiq.report.source import Source
from spatialiq.table import Table
from spatialiq.warehouse.engine import fetch
from spatialiq.warehouse.run_names import DEFAULT_BENCHMARK


def further(source: Source) -> list[str]:
    return sorted({run["benchmark"] for run in source.runs} - {DEFAULT_BENCHMARK})


def write_tables(source: Source, folder: Folder) -> None:
    """A benchmark that is gone from the warehouse loses its files."""
    for gone in set() if source.is_limited else {*in_folder(folder)} - {*further(source)}:
        names = ["accuracy.csv", *(f"{view.stem}.csv" for view in benchmark_views(gone))]
        names += ["accuracy.png", "accuracy.pdf", "accuracy.svg"]
        folder.pending |= dict.fromkeys(benchmark_file(gone, name) for name in names)
    for benchmark in further(source):
        called = short_names([run for run in source.runs if run["benchmark"] == benchmark])
        rows = ask(source.pooled, "benchmark_accuracy", benchmark=benchmark)
        named = [{"run": called[row["run_id"]]} | row for row in rows]
        folder.pending[benchmark_file(benchmark, "accuracy.csv")] = Table.of(named, list(named[0])).to_csv().encode()
        for view in benchmark_views(benchmark):
            content = fetch(source.pooled, f"from {view.name}").to_csv().encode()
            folder.pending[benchmark_file(benchmark, f"{view.stem}.csv")] = content
    if further(source):
        folder.pending[OVERVIEW_FILE] = fetch(source.pooled, "from analysis.overview").to_csv().encode()
    elif not source.is_limited:
        folder.pending[OVERVIEW_FILE] = None


def in_folder(folder: Folder) -> list[str]:
    """The benchmarks that have tables to draw from."""
    stored = (path.name for path in (folder.path / BENCHMARKS_FOLDER).glob("*"))
    pending = (name.split("/")[1] for name in folder.pending if name.startswith(f"{BENCHMARKS_FOLDER}/"))
    tables = {name: folder.read(benchmark_file(name, "accuracy.csv")) or b"" for name in {*stored, *pending}}
    return sorted(name for name, table in tables.items() if b"run,run_id," in table[:20])
