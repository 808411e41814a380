"""The manifest: each of the paper's figures and tables, and what the output folder holds for it."""

import json

from spatialiq.phrases import count
from spatialiq.report.figures import is_older_than_table
from spatialiq.report.folder import Folder
from spatialiq.report.paper.figures import NOTHING_TO_DRAW, has_data
from spatialiq.report.paper.outputs import Output, groups, outputs
from spatialiq.report.paper.tables import has_tables
from spatialiq.report.provenance import Provenance, describe_simulation
from spatialiq.table import Table

_STEM = "paper_output_manifest"


def write_manifest(folder: Folder, recorded: Provenance) -> Table:
    """A report without the paper's tables has a manifest without rows, since programs expect the file."""
    rows = []
    for output in outputs() if has_tables(folder) else []:
        status, reason = _find_status(output, folder, recorded)
        notice = describe_simulation(recorded.groups.get(output.group or "", []))
        notes = " ".join(filter(None, [notice and f"{notice}.", reason, output.notes]))
        rows.append((output.paper_id, output.kind, output.title, status, output.table_file, output.figure_file, notes))
    manifest = Table(["paper_id", "kind", "title", "status", "analysis_csv", "figure_file", "notes"], rows)
    folder.write_table(f"{_STEM}.csv", manifest)
    folder.write(f"{_STEM}.json", (json.dumps(manifest.records(), indent=2) + "\n").encode())
    return manifest


def note_stale_outputs(manifest: Table) -> list[str]:
    n_stale = sum(row["status"] == "stale" for row in manifest.records())
    note = f"The manifest marks {count(n_stale, 'older output')} as stale. A full report brings all up to date."
    return [note] if n_stale else []


def _find_status(output: Output, folder: Folder, recorded: Provenance) -> tuple[str, str]:
    """Return the status, and the reason for it if one is needed."""
    if not output.table_file:
        return "static", ""
    if not folder.has(output.table_file):
        if output.group and recorded.groups.get(output.group) == []:
            return "skipped", f"There are no {groups()[output.group].description}."
        return "missing", "The table has not been written."
    if output.group in recorded.outdated_groups:
        return "stale", "The group's runs have changed since this was written."
    if not output.figure_file:
        return "generated", ""
    if not has_data(folder.read_table(output.table_file)):
        return "skipped", f"{NOTHING_TO_DRAW.capitalize()}."
    if not folder.has(output.figure_file):
        return "missing", "The figure has not been drawn."
    if is_older_than_table(folder, output.figure_file, output.table_file):
        return "stale", "The table has changed since the figure was drawn."
    return "generated", ""
