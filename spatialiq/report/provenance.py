"""`provenance.json`: the runs, code and seeds behind a report.

The tables do not say who is human, what is simulated or which groups were empty, and the later stages have
only the output folder to go by.
"""

import json
import platform
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path

import spatialiq
from spatialiq import stats
from spatialiq.errors import SpatialIQError
from spatialiq.report.cache import library_versions
from spatialiq.report.outputs import group_descriptions
from spatialiq.report.source import Source
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

FILE_NAME = "provenance.json"
_LIBRARIES = ["duckdb", "numpy", "scipy", "matplotlib"]
_RUNS = """
select
    runs.run_id, runs.benchmark, runs.model, runs.display_name, runs.modality, runs.condition, runs.role,
    runs.is_simulated, runs.revision, runs.n_items,
    list({file: files.name, sha256: files.sha256} order by files.name) as files
from main.runs
inner join (
    -- Without the user's folders, but for those that tell a run's many files apart.
    select *, case
        when count(*) over (partition by run_id) = 1 then parse_filename(path)
        else path[strpos(options ->> 'path', '*'):]
    end as name
    from raw.run_files
) as files using (run_id)
group by all
order by runs.benchmark, runs.model, runs.modality, runs.condition
"""

GroupRuns = dict[str, list[Record]]


@dataclass(frozen=True)
class Provenance:
    sql_sha256: str = ""
    versions: Record = field(default_factory=dict)
    seeds: Record = field(default_factory=dict)
    runs: list[Record] = field(default_factory=list)
    groups: GroupRuns = field(default_factory=dict)
    # Their runs or the SQL had changed when other groups' tables were last written.
    outdated_groups: list[str] = field(default_factory=list)

    def updated(self, current: "Provenance", rewritten: list[str], loaded: list[Record] | None) -> "Provenance":
        """The other groups' tables stay as they are, and so does the record of them.

        Where `current` is of chosen runs, `loaded` has all, and a group is outdated if one of its own has changed.
        """
        kept = {group: runs for group, runs in self.groups.items() if group not in rewritten and runs}
        is_same_code = (self.sql_sha256, self.versions.get("statistics")) == (
            current.sql_sha256,
            current.versions["statistics"],
        )
        outdated = [
            group
            for group, runs in kept.items()
            if (runs != current.groups.get(group) if loaded is None else any(run not in loaded for run in runs))
            or not is_same_code
            or group in self.outdated_groups
        ]
        return replace(current, groups=current.groups | kept, outdated_groups=outdated)

    def to_json(self) -> bytes:
        return (json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n").encode()


def runs_in(connection: Connection) -> dict[int, Record]:
    return {run.pop("run_id"): run for run in fetch(connection, _RUNS).records()}


def from_source(source: Source) -> Provenance:
    [installed] = fetch(source.pooled, "from meta.installation").records()
    runs = runs_in(source.pooled)
    return Provenance(
        sql_sha256=installed["sql_hash"],
        versions={"spatialiq": spatialiq.__version__, "statistics": installed["statistics_version"]}
        | {"python": platform.python_version()}
        | {name: library_versions()[name] for name in _LIBRARIES},
        seeds={
            "seed": stats.SEED,
            "lift_resamples": stats.LIFT_RESAMPLES,
            "lift_shuffles": stats.LIFT_SHUFFLES,
            "slope_resamples": stats.SLOPE_RESAMPLES,
        },
        runs=list(runs.values()),
        groups={
            group: [run for run_id, run in runs.items() if (group, run_id) in source.members]
            for group in group_descriptions()
        },
    )


def from_folder(output_dir: Path) -> Provenance:
    """What an earlier report recorded. Nothing, for tables that came from elsewhere."""
    path = output_dir / FILE_NAME
    if not path.exists():
        return Provenance()
    try:
        stored = json.loads(path.read_bytes())
        if all({"model", "role", "is_simulated"} <= run.keys() for runs in stored["groups"].values() for run in runs):
            return Provenance(
                sql_sha256=stored.get("sql_sha256", ""),
                versions=dict(stored.get("versions", {})),
                runs=[{"is_simulated": False, **run} for run in stored.get("runs", [])],
                groups=stored["groups"],
                outdated_groups=list(stored["outdated_groups"]),
            )
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise SpatialIQError(f"{path} is not as `spatialiq report` writes it. Move it away and run the report again.")


def simulation_notice(runs: list[Record]) -> str:
    simulated = [run["is_simulated"] for run in runs]
    return "" if not any(simulated) else "Simulated data" if all(simulated) else "Includes simulated data"
