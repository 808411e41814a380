"""Writing each view of `paper` as a CSV file, and recording which runs each group's tables are about."""

from collections.abc import Collection

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.progress import Track
from spatialiq.report.data import ReportData
from spatialiq.report.figures import figure_files
from spatialiq.report.folder import Folder
from spatialiq.report.options import ReportOptions
from spatialiq.report.paper import manuscript
from spatialiq.report.paper.outputs import groups, outputs, table_file, table_groups
from spatialiq.report.provenance import Provenance, record_runs
from spatialiq.warehouse.engine import fetch
from spatialiq.warehouse.runs import Run, run_name


def choose_groups(options: ReportOptions, data: ReportData | None = None) -> list[str]:
    """Return the groups whose files a report rewrites. One that --runs leaves empty still has its data, so it stays."""
    chosen = options.narrow(list(groups())) or list(groups())
    return [group for group in chosen if _find_members(data, group)] if data and data.is_limited else chosen


def has_tables(folder: Folder, only_groups: Collection[str] | None = None) -> bool:
    tables = [table for table, group in table_groups().items() if only_groups is None or group in only_groups]
    return any(folder.has(table_file(table)) for table in tables)


def write_tables(
    data: ReportData, options: ReportOptions, folder: Folder, earlier: Provenance, recorded: Provenance, track: Track
) -> list[str]:
    """Write the tables, and add their groups to `recorded`. Return notes for the user."""
    part, rewritten = data.benchmarks.get(DEFAULT_BENCHMARK), choose_groups(options, data)
    ungrouped = ", ".join(sorted(map(run_name, part.ungrouped_runs))) if part else ""
    if not any(_find_members(data, group) for group in groups()) and has_tables(folder, rewritten):
        which = f" ({ungrouped})" if ungrouped else ""
        raise SpatialIQError(
            f"No run is in any of the paper's groups{which}, so the report in {folder.path} would be emptied. "
            "It was left as it is: name another --output-dir."
        )
    record_groups(data, rewritten, earlier, recorded)

    # A table of no group describes the benchmark, so any of its runs is enough.
    tables = {table: group for table, group in table_groups().items() if group is None or group in rewritten}
    for table in track("Writing tables", list(tables)):
        if part and (tables[table] is None or _find_members(data, str(tables[table]))):
            folder.write_table(table_file(table), fetch(data.selected_runs, f"from paper.{table}"))
        elif not data.is_limited:
            folder.delete([table_file(table)])
    for output in outputs():
        if output.figure and output.group in rewritten and not _find_members(data, output.group):
            folder.delete(figure_files(output.figure_stem))
    manuscript.write_tables(folder, rewritten, options.table_formats, recorded)
    return [f"In none of the paper's groups, and so in none of its tables: {ungrouped}."] if ungrouped else []


def note_skipped_groups(folder: Folder, rewritten: list[str], recorded: Provenance) -> list[str]:
    if not has_tables(folder):
        return []
    notes = []
    for group in rewritten:
        if not has_tables(folder, [group]):
            is_empty = recorded.groups.get(group) == []
            reason = f"there are no {groups()[group].description}" if is_empty else "it has no tables"
            notes.append(f"Skipped the group {group}: {reason}.")
    return notes


def _find_members(data: ReportData, group: str) -> list[Run]:
    part = data.benchmarks.get(DEFAULT_BENCHMARK)
    return part.groups[group] if part else []


def record_groups(data: ReportData, rewritten: list[str], earlier: Provenance, recorded: Provenance) -> None:
    """Record each group's runs. A group whose tables stay as they are keeps its record, and may be marked outdated."""
    loaded = record_runs(data.all_runs) if data.is_limited else recorded.runs
    for group in groups():
        names = set(map(run_name, _find_members(data, group)))
        members = [run for run in recorded.runs if run.benchmark == DEFAULT_BENCHMARK and run_name(run) in names]
        kept = [] if group in rewritten else earlier.groups.get(group, [])
        recorded.groups[group] = kept or members
        # With --runs, the group's present members are not known, but a change to one of its earlier ones is.
        has_changed = any(run not in loaded for run in kept) if data.is_limited else kept != members
        if kept and (has_changed or group in earlier.outdated_groups or not earlier.has_same_code(recorded)):
            recorded.outdated_groups.append(group)
