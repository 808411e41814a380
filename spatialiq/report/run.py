"""`report`, from start to finish."""

import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, quote, short_path, suggest
from spatialiq.progress import Track, untracked
from spatialiq.report import STAGES, manifest, provenance
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import group_descriptions, outputs, table_file, table_groups
from spatialiq.report.provenance import GroupRuns, Provenance
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import fetch

_UNGROUPED_RUNS = """
select model || ':' || modality from main.runs
where benchmark = 'spatial_iq' and run_id not in (select run_id from derived.group_runs)
order by all
"""


@dataclass(frozen=True)
class Written:
    manifest: Table
    n_tables: int
    n_figures: int
    notes: list[str]


def report(
    warehouse: Path,
    output_dir: Path,
    *,
    stage: str = "all",
    groups: Sequence[str] | None = None,
    input_dir: Path | None = None,
    track: Track = untracked,
) -> Written:
    """Everything is computed before anything is written, so a refusal changes no output."""
    wanted = parse_groups(groups)
    _check_call(stage, output_dir, input_dir)
    folder = Folder(output_dir)
    recorded = provenance.from_folder(output_dir)
    notes: list[str] = []
    if stage in ("all", "analysis"):
        with tempfile.TemporaryDirectory(prefix="spatialiq-") as scratch:
            if input_dir:
                warehouse = Path(scratch) / "input.duckdb"
                notes += _load_only(input_dir, warehouse, track)
            current = _write_tables(warehouse, folder, wanted, notes, track)
        recorded = recorded.updated(current, wanted)
        folder.pending[provenance.FILE_NAME] = recorded.to_json()
    elif not _has_tables(folder, *group_descriptions(), None):
        raise SpatialIQError(f"{output_dir} has no tables for --stage {stage}. Write them with --stage analysis.")
    elif input_dir:
        notes.append(f"--stage {stage} works from the tables in {output_dir}, so {input_dir} was not read.")
    if stage in ("all", "figures"):
        from spatialiq.report.drawing import draw_figures  # Imports matplotlib.

        notes += draw_figures(folder, wanted, recorded.groups, track)
    if stage != "manifest":
        notes += _skipped_groups(folder, wanted, recorded.groups)
    return _save(folder, recorded, notes)


def parse_groups(given: Sequence[str] | None) -> list[str]:
    """Group names separated by spaces or commas. None of them means all."""
    known = list(group_descriptions())
    names = " ".join(given or []).replace(",", " ").split()
    for name in names:
        if name not in [*known, "all"]:
            raise SpatialIQError(
                f"There is no group {quote(name)}: choose from {', '.join(known)}.{suggest(name, known)}"
            )
    return [group for group in known if group in names or "all" in names or not names]


def _check_call(stage: str, output_dir: Path, input_dir: Path | None) -> None:
    if stage not in STAGES:
        raise SpatialIQError(f"There is no stage {quote(stage)}: choose from {', '.join(STAGES)}.")
    if input_dir and not input_dir.is_dir():
        raise SpatialIQError(f"The input folder {input_dir} does not exist.")
    for path in (output_dir, output_dir / "tables", output_dir / "figures"):
        if path.exists() and not path.is_dir():
            raise SpatialIQError(f"{path} is a file, and the report needs a folder there.")


def _load_only(input_dir: Path, warehouse: Path, track: Track) -> list[str]:
    from spatialiq.ingest.request import Request
    from spatialiq.ingest.run import ingest

    outcomes = ingest(warehouse, Request([input_dir]), track)
    return [
        f"{'Skipped ' if each.status == 'skipped' else ''}{short_path(each.path)}: {note}"
        for each in outcomes
        for note in each.notes
    ]


def _write_tables(warehouse: Path, folder: Folder, wanted: list[str], notes: list[str], track: Track) -> GroupRuns:
    with store.reading(warehouse) as connection:
        groups = provenance.from_warehouse(connection)
        ungrouped = [name for (name,) in connection.execute(_UNGROUPED_RUNS).fetchall()]
        if not (ungrouped or any(groups.values())):
            raise SpatialIQError(f"{short_path(warehouse)} has no runs. Load some with `spatialiq ingest`.")
        if not any(groups.values()) and _has_tables(folder, *wanted):
            raise SpatialIQError(
                f"No run is in any of the paper's groups ({', '.join(ungrouped)}), so the report in {folder.path} "
                "would be emptied. It was left as it is."
            )
        tables = [(table, group) for table, group in table_groups().items() if group in (None, *wanted)]
        for table, group in track("Writing tables", tables):
            has_runs = group is None or groups[group]
            content = fetch(connection, f"from paper.{table}").to_csv().encode() if has_runs else None
            folder.pending[table_file(table)] = content
    for output in outputs():
        if output.figure_file and output.group in wanted and not groups[output.group]:
            folder.pending[output.figure_file] = None
    if ungrouped:
        notes.append(f"In none of the paper's groups, and so in no table: {', '.join(ungrouped)}.")
    return groups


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
    if notice := provenance.simulation_notice([run for runs in recorded.groups.values() for run in runs]):
        notes.append(f"{notice}: the figures and the manifest say so.")
    written = [name for name, content in folder.pending.items() if content is not None]
    return Written(
        manifest=listing,
        n_tables=sum(name.startswith("tables/") for name in written),
        n_figures=sum(name.startswith("figures/") for name in written),
        notes=notes,
    )
