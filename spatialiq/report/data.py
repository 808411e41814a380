"""The runs that a report is about, by benchmark, and the connections that hold them."""

import tempfile
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, quote, short_path
from spatialiq.progress import Track
from spatialiq.queries.matrix_rows import find_row
from spatialiq.queries.recipes import list_members
from spatialiq.queries.run_names import RunNames
from spatialiq.queries.runs import current_runs, group_runs, reading_runs, run_ids
from spatialiq.report.options import ReportOptions
from spatialiq.warehouse import installation, store
from spatialiq.warehouse.benchmarks import load_benchmark
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run, all_revisions, run_name


@dataclass(frozen=True)
class BenchmarkRuns:
    """One benchmark's part of a report."""

    benchmark: Benchmark
    runs: list[Run]
    groups: dict[str, list[Run]]  # Every listed group is here, even if it is empty.
    only_groups: list[str]  # These are the groups that --groups names. It is empty if the benchmark is reported whole.
    baseline: Run | None  # This is the run or arm that --baseline names, if the benchmark has one of that name.

    @property
    def ungrouped_runs(self) -> list[Run]:
        grouped = {run.run_id for members in self.groups.values() for run in members}
        return [run for run in self.runs if run.run_id not in grouped]

    @property
    def shown_runs(self) -> list[Run]:
        """The runs that the page covers."""
        if not self.only_groups:
            return self.runs
        return [run for run in self.runs if any(run in self.groups[group] for group in self.only_groups)]


@dataclass(frozen=True)
class ReportData:
    benchmarks: dict[str, BenchmarkRuns]  # These have runs in the report. The default benchmark comes first.
    selected_runs: Connection  # It holds only the report's runs, so that pooled statistics are theirs alone.
    all_runs: Connection  # It also holds the others, whose letters and truths the checks and baselines borrow.
    notes: list[str]
    warehouse: Path | None  # There is none if the report is of a folder of files.
    baseline: str | None

    @property
    def is_limited(self) -> bool:
        """Whether --runs chose among the runs."""
        return self.selected_runs is not self.all_runs

    @property
    def has_past_revisions(self) -> bool:
        return not all(run.is_current for run in self.shown_runs)

    @property
    def shown_runs(self) -> list[Run]:
        return [run for part in self.benchmarks.values() for run in part.shown_runs]


@contextmanager
def open_data(
    warehouse: Path, options: ReportOptions, track: Track, named_benchmark: str | None = None
) -> Iterator[ReportData]:
    """The names of runs are looked for in `named_benchmark`, or else in all."""
    with ExitStack() as stack:
        notes = []
        if options.input_dir:
            warehouse = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="spatialiq-"))) / "input.duckdb"
            notes = _load_folder(options.input_dir, warehouse, track)
        all_runs, named = stack.enter_context(
            reading_runs(warehouse, _split_names(warehouse, options.runs), named_benchmark)
        )
        named = list_members(named)
        if not installation.is_installed(all_runs):
            notes.append("Another version's SQL made these numbers, so the SQL on the page may not be theirs.")
        benchmarks = _load_benchmarks(all_runs)
        options.check_groups([group.group for benchmark in benchmarks for group in benchmark.listed_groups])

        selected_runs = all_runs
        if named:
            _require_one_revision_each(named)
            selected_runs = stack.enter_context(store.with_revisions(warehouse, run_ids(named), alone=True))
        runs, parts = named or current_runs(all_runs), {}
        baselines = _find_baselines(all_runs, options.baseline, runs) if options.baseline else {}
        for benchmark in benchmarks:
            if own := [run for run in runs if run.benchmark == benchmark.name]:
                groups = group_runs(selected_runs, benchmark, own)
                parts[benchmark.name] = BenchmarkRuns(
                    benchmark, own, groups, options.narrow(list(groups)), baselines.get(benchmark.name)
                )
        data = ReportData(
            parts, selected_runs, all_runs, notes, None if options.input_dir else warehouse, options.baseline
        )
        if named and not data.shown_runs:
            raise SpatialIQError(f"None of those runs is in {listed(options.groups, 'or')}.")
        yield data


def _load_benchmarks(connection: Connection) -> list[Benchmark]:
    """Return the default benchmark, and then those with current runs by title."""
    names = {DEFAULT_BENCHMARK, *(run.benchmark for run in all_revisions(connection) if run.is_current)}
    benchmarks = [load_benchmark(connection, name) for name in sorted(names)]
    return sorted(benchmarks, key=lambda benchmark: (benchmark.name != DEFAULT_BENCHMARK, benchmark.title.casefold()))


def _find_baselines(connection: Connection, name: str, runs: list[Run]) -> dict[str, Run]:
    """Return what the name means on each benchmark that has it."""
    baselines = find_row(RunNames(connection), name, sorted({run.benchmark for run in runs}))
    if not set(run_ids(runs)).issuperset(run_ids(list_members(baselines.values()))):
        raise SpatialIQError(f"The baseline {quote(name)} is not among the report's runs. Name it under --runs too.")
    return baselines


def _require_one_revision_each(runs: list[Run]) -> None:
    name, times = Counter(map(run_name, runs)).most_common(1)[0]
    if times > 1:
        raise SpatialIQError(f"A report holds one revision of {name}. To set two side by side, use `compare`.")


def _load_folder(input_dir: Path, warehouse: Path, track: Track) -> list[str]:
    """Ingest the folder, and return the notes on its files."""
    # The readers take as long to import as the tables take to write, and most reports read no file.
    from spatialiq.ingest import options, pipeline

    if not input_dir.is_dir():
        raise SpatialIQError(f"The input folder {input_dir} does not exist.")
    return [
        f"{'Skipped ' if outcome.status == 'skipped' else ''}{short_path(outcome.path)}: {note}"
        for outcome in pipeline.ingest(warehouse, options.IngestOptions([input_dir]), track)
        for note in outcome.notes
    ]


def _split_names(warehouse: Path, names: Sequence[str]) -> Sequence[str]:
    """Commas separate runs too, except in a model's own name."""
    if not any("," in name for name in names):
        return names
    with store.reading(warehouse) as connection:
        with_commas = tuple(run.model for run in all_revisions(connection) if "," in run.model)
    return [part for name in names for part in ([name] if name.startswith(with_commas) else name.split(",")) if part]
