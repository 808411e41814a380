"""The analysis stage: each view of `paper` as a CSV file."""

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.progress import Track
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import group_descriptions, outputs, table_file, table_groups
from spatialiq.report.provenance import GroupRuns
from spatialiq.report.request import Request
from spatialiq.report.source import Source
from spatialiq.warehouse import parallel
from spatialiq.warehouse.engine import Connection, fetch
from spatialiq.warehouse.run_names import run_name


def write(source: Source, groups: GroupRuns, folder: Folder, request: Request, track: Track) -> list[str]:
    """Returns notes for the user."""
    wanted = request.rewritten
    grouped = {run_name(run) for runs in groups.values() for run in runs}
    ungrouped = ", ".join(
        sorted({run_name(run) for run in source.runs if run["benchmark"] == DEFAULT_BENCHMARK} - grouped)
    )
    if not grouped and any_in(folder, *wanted):
        raise SpatialIQError(
            f"No run is in any of the paper's groups{f' ({ungrouped})' * bool(ungrouped)}, so the report in "
            f"{folder.path} would be emptied. It was left as it is: name another --output-dir."
        )
    tables = {table: group for table, group in table_groups().items() if group in (None, *wanted)}
    folder.pending |= dict.fromkeys(map(table_file, tables))

    def write_one(connection: Connection, table: str) -> None:
        folder.pending[table_file(table)] = fetch(connection, f"from paper.{table}").to_csv().encode()

    with_runs = [table for table, group in tables.items() if group is None or groups[group]]
    parallel.run(source.pooled, dict.fromkeys(with_runs, ()), write_one, lambda work: track("Writing tables", work))
    for output in outputs():
        if output.group in wanted and not groups[output.group]:
            folder.pending |= dict.fromkeys(output.figure_files.values())
    return [f"In none of the paper's groups, and so in no table: {ungrouped}."] if ungrouped else []


def any_in(folder: Folder, *groups: str | None) -> bool:
    return any(folder.read(table_file(table)) for table, group in table_groups().items() if group in groups)


def notes_on_skipped(folder: Folder, wanted: list[str], recorded: GroupRuns) -> list[str]:
    notes = []
    for group in wanted:
        if not any_in(folder, group):
            reason = f"there are no {group_descriptions()[group]}" if recorded.get(group) == [] else "it has no tables"
            notes.append(f"Skipped the group {group}: {reason}.")
    return notes
