"""`report`, from start to finish."""

from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed
from spatialiq.progress import Track, untracked
from spatialiq.report import benchmarks, manifest, manuscript, provenance
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import PAGE_FILE, group_descriptions, outputs, table_file, table_groups
from spatialiq.report.provenance import GroupRuns, Provenance
from spatialiq.report.request import Request
from spatialiq.report.source import Source, open_source
from spatialiq.table import Table
from spatialiq.warehouse.engine import fetch
from spatialiq.warehouse.run_names import DEFAULT_BENCHMARK, run_name


@dataclass(frozen=True)
class Written:
    manifest: Table
    files: list[str]
    notes: list[str]


def report(warehouse: Path, output_dir: Path, request: Request, track: Track = untracked) -> Written:
    """Everything is computed before anything is written, so a refusal changes no output."""
    for path in (output_dir, output_dir / "tables", output_dir / "figures"):
        if path.exists() and not path.is_dir():
            raise SpatialIQError(f"{path} is a file, and the report needs a folder there.")
    folder = Folder(output_dir)
    recorded = provenance.from_folder(output_dir)
    notes: list[str] = []
    findings = None
    if request.writes_tables:
        with open_source(warehouse, request, track) as source:
            current = provenance.from_source(source)
            request = _narrowed(request, source, current.groups)
            notes += source.notes + _write_tables(source, current.groups, folder, request, track)
            if request.is_of_all_groups:
                benchmarks.write_tables(source, folder, {run.get("benchmark", "") for run in recorded.runs} - {""})
            if request.stage == "all":
                from spatialiq.report.html.findings import gather

                findings = gather(source, request)
            recorded = recorded.updated(current, request.rewritten, knows_all_runs=not source.is_limited)
        folder.pending[provenance.FILE_NAME] = recorded.to_json()
        manuscript.write(folder, request, recorded.groups)
    elif not _has_tables(folder, *group_descriptions(), None):
        raise SpatialIQError(
            f"{output_dir} has no tables for --stage {request.stage}. Write them with --stage analysis."
        )
    elif request.input_dir:
        notes.append(
            f"--stage {request.stage} works from the tables in {output_dir}, so {request.input_dir} was not read."
        )
    if request.draws_figures:
        from spatialiq.report.drawing import draw_figures  # Imports matplotlib.

        notes += draw_figures(folder, request, recorded, track)
    if findings:
        from spatialiq.report.html.page import render

        folder.pending[PAGE_FILE] = render(findings, folder, request, recorded)
    elif (page := folder.read(PAGE_FILE)) and folder.fingerprint(provenance.FILE_NAME).encode() not in page:
        notes.append(f"{PAGE_FILE} is about other runs or older code. A full report rewrites it.")
    if request.stage != "manifest" and (any(recorded.groups.values()) or not benchmarks.in_folder(folder)):
        notes += _skipped_groups(folder, request.rewritten, recorded.groups)
    return _save(folder, recorded, notes)


def _narrowed(request: Request, source: Source, groups: GroupRuns) -> Request:
    """Groups that --runs leaves empty still have their data, so their files stay as they are."""
    if not request.is_of_all_groups and not any(groups[group] for group in request.groups) and request.runs:
        raise SpatialIQError(f"None of those runs is in {listed(request.groups, 'or')}.")
    return replace(request, untouched=[group for group, runs in groups.items() if source.is_limited and not runs])


def _write_tables(source: Source, groups: GroupRuns, folder: Folder, request: Request, track: Track) -> list[str]:
    """Returns notes for the user."""
    wanted = request.rewritten
    grouped = {run_name(run) for runs in groups.values() for run in runs}
    ungrouped = ", ".join(
        sorted({run_name(run) for run in source.runs if run["benchmark"] == DEFAULT_BENCHMARK} - grouped)
    )
    if not grouped and _has_tables(folder, *wanted):
        raise SpatialIQError(
            f"No run is in any of the paper's groups{f' ({ungrouped})' * bool(ungrouped)}, so the report in "
            f"{folder.path} would be emptied. It was left as it is: name another --output-dir."
        )
    tables = [(table, group) for table, group in table_groups().items() if group in (None, *wanted)]
    for table, group in track("Writing tables", tables):
        has_runs = group is None or groups[group]
        content = fetch(source.pooled, f"from paper.{table}").to_csv().encode() if has_runs else None
        folder.pending[table_file(table)] = content
    for output in outputs():
        if output.group in wanted and not groups[output.group]:
            folder.pending |= dict.fromkeys(output.figure_files.values())
    return [f"In none of the paper's groups, and so in no table: {ungrouped}."] if ungrouped else []


def _has_tables(folder: Folder, *groups: str | None) -> bool:
    return any(folder.read(table_file(table)) for table, group in table_groups().items() if group in groups)


def _skipped_groups(folder: Folder, wanted: list[str], recorded: GroupRuns) -> list[str]:
    notes = []
    for group in wanted:
        if not _has_tables(folder, group):
            reason = f"there are no {group_descriptions()[group]}" if recorded.get(group) == [] else "it has no tables"
            notes.append(f"Skipped the group {group}: {reason}.")
    return notes


def _save(folder: Folder, recorded: Provenance, notes: list[str]) -> Written:
    listing = manifest.build(folder, recorded)
    folder.pending |= manifest.files(listing)
    if deleted := folder.save():
        notes.append(f"Deleted {count(len(deleted), 'file')} of an earlier report, for which there is no longer data.")
    if stale := sum(row["status"] == "stale" for row in listing.records()):
        notes.append(
            f"The manifest marks {count(stale, 'older output')} as stale. A full report brings all up to date."
        )
    if notice := provenance.simulation_notice(
        [*recorded.runs, *(run for runs in recorded.groups.values() for run in runs)]
    ):
        notes.append(f"{notice}: the page, the figures and the manifest say so.")
    return Written(listing, [name for name, content in folder.pending.items() if content is not None], notes)
