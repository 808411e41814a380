"""The manifest: the figures and tables of the paper and of each benchmark, and what the folder holds for each."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from spatialiq.phrases import count
from spatialiq.report import MANIFEST_STEM, benchmark_files
from spatialiq.report.figures import is_older_than_table
from spatialiq.report.folder import Folder
from spatialiq.report.paper.figures import NOTHING_TO_DRAW, has_data
from spatialiq.report.paper.outputs import Output, groups, outputs
from spatialiq.report.paper.tables import has_tables
from spatialiq.report.provenance import Provenance, describe_simulation
from spatialiq.table import Table

_ACROSS_BENCHMARKS = {
    benchmark_files.OVERVIEW_FILE: "Every run's headline score",
    benchmark_files.RESULTS_FILE: "The results table",
}


class _Row(NamedTuple):
    paper_id: str
    kind: str
    title: str
    status: str
    analysis_csv: str | None
    figure_file: str | None
    notes: str


def write_manifest(folder: Folder, recorded: Provenance) -> Table:
    """The paper's outputs come first, if the folder has any of its tables."""
    rows = [*(_list_paper(folder, recorded) if has_tables(folder) else ()), *_list_benchmarks(folder, recorded)]
    manifest = Table(list(_Row._fields), list(rows))
    folder.write_table(f"{MANIFEST_STEM}.csv", manifest)
    folder.write(f"{MANIFEST_STEM}.json", (json.dumps(manifest.records(), indent=2) + "\n").encode())
    return manifest


def note_stale_outputs(manifest: Table) -> list[str]:
    n_stale = sum(row["status"] == "stale" for row in manifest.records())
    note = f"The manifest marks {count(n_stale, 'older output')} as stale. A full report brings all up to date."
    return [note] if n_stale else []


def _list_paper(folder: Folder, recorded: Provenance) -> Iterator[_Row]:
    for output in outputs():
        status, reason = _find_paper_status(output, folder, recorded)
        notes = _join_notes(describe_simulation(recorded.groups.get(output.group or "", [])), reason, output.notes)
        yield _Row(output.paper_id, output.kind, output.title, status, output.table_file, output.figure_file, notes)


def _list_benchmarks(folder: Folder, recorded: Provenance) -> Iterator[_Row]:
    outdated = ("stale", "The runs have changed since this was written.")
    for name, benchmark in recorded.benchmarks.items():
        for title, table, figure in benchmark_files.list_files(folder, name):
            is_outdated = f"benchmarks/{name}" in recorded.outdated_files
            status, reason = outdated if is_outdated else _find_figure_status(folder, table, figure)
            kind, notes = "figure" if figure else "table", _join_notes(benchmark.notice, reason)
            yield _Row("", kind, f"{benchmark.title}: {title}", status, table, figure, notes)
    status, reason = outdated if recorded.outdated_files else ("generated", "")
    for table, title in _ACROSS_BENCHMARKS.items():
        if folder.has(table):
            is_fresh = table == benchmark_files.OVERVIEW_FILE and table not in recorded.outdated_files
            notes = _join_notes(describe_simulation(recorded.runs), "" if is_fresh else reason)
            yield _Row("", "table", title, "generated" if is_fresh else status, table, None, notes)


def _join_notes(notice: str, *notes: str) -> str:
    return " ".join(filter(None, [notice and f"{notice}.", *notes]))


def _find_paper_status(output: Output, folder: Folder, recorded: Provenance) -> tuple[str, str]:
    """Return the status, and the reason for it if one is needed."""
    if not output.table_file:
        return "static", ""
    if not folder.has(output.table_file):
        if output.group and recorded.groups.get(output.group) == []:
            return "skipped", f"There are no {groups()[output.group].description}."
        return "missing", "The table has not been written."
    if output.group in recorded.outdated_groups:
        return "stale", "The group's runs have changed since this was written."
    return _find_figure_status(folder, output.table_file, output.figure_file)


def _find_figure_status(folder: Folder, table: str, figure: str | None) -> tuple[str, str]:
    if not figure:
        return "generated", ""
    if not folder.has(figure) and not has_data(folder.read_table(table)):
        return "skipped", f"{NOTHING_TO_DRAW.capitalize()}."
    if not folder.has(figure):
        return "missing", "The figure has not been drawn."
    if is_older_than_table(folder, figure, table):
        return "stale", "The table has changed since the figure was drawn."
    return "generated", ""
