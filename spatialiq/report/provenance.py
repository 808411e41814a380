"""`provenance.json`: the runs, code and seeds behind a report.

The later stages have only the output folder to go by, so this also records what the tables do not say: who is human,
what is simulated, which groups were empty, and which folders in `benchmarks/` are the report's.
"""

import json
import platform
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from importlib import metadata

from pydantic import TypeAdapter, ValidationError

import spatialiq
from spatialiq import stats
from spatialiq.benchmarks import builtin_definitions
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.queries.result import run_query
from spatialiq.report.colours import assign_colours, select_colours
from spatialiq.report.data import ReportData
from spatialiq.report.folder import Folder
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.runs import Run, all_revisions

FILE_NAME = "provenance.json"
_LIBRARIES = ("duckdb", "numpy", "scipy", "matplotlib")


@dataclass(frozen=True)
class RecordedRun:
    benchmark: str
    model: str
    display_name: str
    modality: str
    condition: dict[str, str]
    role: str
    is_simulated: bool
    revision: int
    n_items: int
    files: list[dict[str, str]]  # Each has a `file` and its `sha256`.


@dataclass(frozen=True)
class RecordedBenchmark:
    """What a benchmark's figures need to know besides their tables."""

    title: str
    notice: str
    groups: list[str] = field(default_factory=list)
    choices: dict[str, int | None] = field(default_factory=dict)  # The keys are the values of the column `run`.
    remarks: dict[str, str] = field(default_factory=dict)  # These go under the figures, whose names are the keys.


@dataclass(kw_only=True)
class Provenance:
    sql_sha256: str = ""
    versions: dict[str, str | int] = field(default_factory=dict)
    seeds: dict[str, int] = field(default_factory=dict)
    runs: list[RecordedRun] = field(default_factory=list)
    groups: dict[str, list[RecordedRun]]  # These are the runs behind each group of tables in `tables/`.
    outdated_groups: list[str]  # Their runs or the SQL had changed when other groups' tables were last written.
    benchmarks: dict[str, RecordedBenchmark] = field(default_factory=dict)
    outdated_files: list[str] = field(default_factory=list)  # These are the like of that, in `benchmarks/`.
    colours: dict[str, int] = field(default_factory=dict)  # Each model and recipe has a number in the palette.

    def has_same_code(self, other: "Provenance") -> bool:
        has_same_statistics = self.versions.get("statistics") == other.versions.get("statistics")
        return self.sql_sha256 == other.sql_sha256 and has_same_statistics


def start_provenance(data: ReportData, kept_colours: dict[str, int] | None = None) -> Provenance:
    """Record the runs and the code. Whatever writes a group's or a benchmark's tables adds its entry."""
    colours = assign_colours(all_revisions(data.all_runs), kept_colours)
    [installed] = fetch(data.selected_runs, "from meta.installation").records()
    return Provenance(
        sql_sha256=installed["sql_hash"],
        versions={
            "spatialiq": spatialiq.__version__,
            "statistics": installed["statistics_version"],
            "python": platform.python_version(),
            **{name: metadata.version(name) for name in _LIBRARIES},
        },
        seeds={
            "seed": stats.SEED,
            "lift_resamples": stats.LIFT_RESAMPLES,
            "lift_shuffles": stats.LIFT_SHUFFLES,
            "slope_resamples": stats.SLOPE_RESAMPLES,
        },
        runs=record_runs(data.selected_runs),
        groups={},
        outdated_groups=[],
        colours=select_colours(colours, (run for part in data.benchmarks.values() for run in part.runs)),
    )


def record_runs(connection: Connection) -> list[RecordedRun]:
    return run_query(RecordedRun, connection, "runs_with_files")


def read_provenance(folder: Folder) -> Provenance:
    """Return what an earlier report recorded, which is nothing for tables that came from elsewhere."""
    if not folder.has(FILE_NAME):
        return Provenance(groups={}, outdated_groups=[])
    try:
        provenance = TypeAdapter(Provenance).validate_json(folder.read(FILE_NAME))
    except ValidationError as error:
        raise SpatialIQError(
            f"{folder.path / FILE_NAME} is not as `spatialiq report` writes it. Move it away and run the report again."
        ) from error
    # Version 0.1.0 recorded the benchmarks only through their runs.
    for name in sorted({run.benchmark for run in provenance.runs} - provenance.benchmarks.keys()):
        title = builtin_benchmark(name).title if name in builtin_definitions() else name
        notice = describe_simulation(run for run in provenance.runs if run.benchmark == name)
        provenance.benchmarks[name] = RecordedBenchmark(title, notice)
    return provenance


def write_provenance(folder: Folder, provenance: Provenance) -> None:
    folder.write(FILE_NAME, (json.dumps(asdict(provenance), indent=2, ensure_ascii=False) + "\n").encode())


def describe_simulation(runs: Iterable[Run | RecordedRun]) -> str:
    """Return the notice for an output of these runs. It is empty if they are all real."""
    simulated = [run.is_simulated for run in runs]
    if not any(simulated):
        return ""
    return "Simulated data" if all(simulated) else "Includes simulated data"
