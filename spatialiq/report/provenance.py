"""`provenance.json`: the runs behind each group's tables.

The tables do not say who is human, what is simulated or which groups were empty, and the later stages have
only the output folder to go by.
"""

import json
from dataclasses import asdict, dataclass
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.report.outputs import group_descriptions
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

FILE_NAME = "provenance.json"

GroupRuns = dict[str, list[Record]]


@dataclass(frozen=True)
class Provenance:
    groups: GroupRuns
    outdated_groups: list[str]  # Their runs had changed when other groups' tables were last written.

    def updated(self, current: GroupRuns, rewritten: list[str]) -> "Provenance":
        """The other groups' tables stay as they are, and so does the record of them."""
        kept = {group: runs for group, runs in self.groups.items() if group not in rewritten and runs}
        return Provenance(current | kept, [group for group, runs in kept.items() if runs != current.get(group)])

    def to_json(self) -> bytes:
        return (json.dumps(asdict(self), indent=2, ensure_ascii=False) + "\n").encode()


_GROUP_RUNS = """
select
    runs.model, runs.display_name, runs.modality, runs.role, runs.is_simulated, runs.revision,
    list({file: parse_filename(files.path), sha256: files.sha256} order by files.path) as files
from derived.group_runs as members
inner join main.runs using (run_id)
inner join main.run_files as files using (run_id)
where members.run_group = ?
group by all
order by runs.model
"""


def from_warehouse(connection: Connection) -> GroupRuns:
    return {group: fetch(connection, _GROUP_RUNS, [group]).records() for group in group_descriptions()}


def from_folder(output_dir: Path) -> Provenance:
    """What an earlier report recorded. Nothing, for tables that came from elsewhere."""
    path = output_dir / FILE_NAME
    if not path.exists():
        return Provenance({}, [])
    try:
        stored = json.loads(path.read_bytes())
        if all({"model", "role", "is_simulated"} <= run.keys() for runs in stored["groups"].values() for run in runs):
            return Provenance(stored["groups"], list(stored["outdated_groups"]))
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise SpatialIQError(f"{path} is not as `spatialiq report` writes it. Move it away and run the report again.")


def simulation_notice(runs: list[Record]) -> str:
    simulated = [run["is_simulated"] for run in runs]
    return "" if not any(simulated) else "Simulated data" if all(simulated) else "Includes simulated data"
