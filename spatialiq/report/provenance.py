"""`provenance.json`: the runs behind each group's tables.

The tables do not say who is human, what is simulated or which groups were empty, and the later stages have
only the output folder to go by.
"""

import json
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.report.outputs import group_descriptions
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

FILE_NAME = "provenance.json"

GroupRuns = dict[str, list[Record]]

_GROUP_RUNS = """
select
    runs.model, runs.modality, runs.role, runs.is_simulated, runs.revision,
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


def from_folder(output_dir: Path) -> GroupRuns:
    """What an earlier report recorded. Nothing, for tables that came from elsewhere."""
    path = output_dir / FILE_NAME
    if not path.exists():
        return {}
    try:
        groups: GroupRuns = json.loads(path.read_bytes())["groups"]
        if all({"model", "role", "is_simulated"} <= run.keys() for runs in groups.values() for run in runs):
            return groups
    except (ValueError, KeyError, TypeError, AttributeError):
        pass
    raise SpatialIQError(f"{path} is not as `spatialiq report` writes it. Move it away and run the report again.")


def to_json(groups: GroupRuns) -> bytes:
    return (json.dumps({"groups": groups}, indent=2, ensure_ascii=False) + "\n").encode()


def simulation_notice(runs: list[Record]) -> str:
    simulated = [run["is_simulated"] for run in runs]
    return "" if not any(simulated) else "Simulated data" if all(simulated) else "Includes simulated data"
