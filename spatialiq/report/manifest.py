"""The manifest: each of the paper's figures and tables, and what the output folder holds for it."""

import json
import re

from spatialiq.figures import SOURCE_KEY
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import Output, group_descriptions, outputs
from spatialiq.report.provenance import Provenance, simulation_notice
from spatialiq.table import Table

FILE_STEM = "paper_output_manifest"
NOTHING_TO_DRAW = "no run has the columns that it needs"


def build(folder: Folder, recorded: Provenance) -> Table:
    rows = []
    for output in outputs():
        status, reason = _status(output, folder, recorded)
        notice = simulation_notice(recorded.groups.get(output.group or "", []))
        notes = " ".join(filter(None, [notice and f"{notice}.", reason, output.notes]))
        rows.append((output.paper_id, output.kind, output.title, status, output.table_file, output.figure_file, notes))
    return Table(["paper_id", "kind", "title", "status", "analysis_csv", "figure_file", "notes"], rows)


def stored(folder: Folder) -> Table:
    records = json.loads(folder.read(f"{FILE_STEM}.json") or b"")
    return Table.from_records(records, list(records[0]))


def files(manifest: Table) -> dict[str, bytes]:
    return {
        f"{FILE_STEM}.csv": manifest.to_csv().encode(),
        f"{FILE_STEM}.json": (json.dumps(manifest.records(), indent=2) + "\n").encode(),
    }


def is_of_another_table(png: bytes, table_sha256: str) -> bool:
    source = re.search(SOURCE_KEY.encode() + rb"\0([0-9a-f]{64})", png[:4096])
    return source is not None and source[1].decode() != table_sha256


def _status(output: Output, folder: Folder, recorded: Provenance) -> tuple[str, str]:
    if not output.table_file:
        return "static", ""
    if folder.read(output.table_file) is None:
        if output.group and recorded.groups.get(output.group) == []:
            return "skipped", f"There are no {group_descriptions()[output.group]}."
        return "missing", "The table has not been written."
    if output.group in recorded.outdated_groups:
        return "stale", "The group's runs have changed since this was written."
    if not output.figure_file:
        return "generated", ""
    if not folder.has_data(output.table_file):
        return "skipped", f"{NOTHING_TO_DRAW.capitalize()}."
    image = folder.read(output.figure_file)
    if image is None:
        return "missing", "The figure has not been drawn."
    if is_of_another_table(image, folder.fingerprint(output.table_file)):
        return "stale", "The table has changed since the figure was drawn."
    return "generated", ""
