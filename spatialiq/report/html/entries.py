"""The page's tables, each with its caption, its figure and the SQL behind it."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache
from importlib import resources

from pydantic import BaseModel

from spatialiq.queries.runs import run_ids
from spatialiq.report import benchmark_files
from spatialiq.report.data import BenchmarkRuns, ReportData
from spatialiq.report.folder import Folder
from spatialiq.report.paper.manuscript import ManuscriptTable, shape_table
from spatialiq.report.paper.outputs import outputs, table_file, table_groups
from spatialiq.report.provenance import Provenance
from spatialiq.table import Table
from spatialiq.warehouse.engine import fetch
from spatialiq.warehouse.sql_folders import sql_files
from spatialiq.warehouse.sql_objects import SqlObject, all_objects

# The SQL in these schemas only holds the data, and explains no number.
_PLAIN_SCHEMAS = {"core", "definitions", "main", "paper"}
# A longer view of `analysis` is offered only as a download, to keep the page small enough to mail.
_MOST_ROWS_SHOWN = 500


class Caption(BaseModel, extra="forbid"):
    tables: list[str] = []
    title: str = ""
    text: str
    instead: str = ""


@dataclass(frozen=True)
class Entry:
    view: SqlObject
    title: str
    caption: str
    table: Table
    benchmark: str = ""  # Every benchmark has its own entry for a view of `analysis`, and this tells them apart.
    figure_file: str | None = None
    is_download_only: bool = False
    paper_ids: list[str] = field(default_factory=list)
    instead: str = ""  # This says what we recommend in its place.
    manuscript: ManuscriptTable | None = None


@cache
def read_captions() -> dict[str, Caption]:
    """Return the captions by the names of their views, in the page's order."""
    files = [resources.files(f"spatialiq.report.{folder}") / "captions.toml" for folder in ("html", "paper")]
    listed = [Caption(**each) for file in files for each in tomllib.loads(file.read_text(encoding="utf-8"))["caption"]]
    return {view: caption for caption in listed for view in caption.tables}


def fetch_run_views(data: ReportData) -> dict[str, Table]:
    """Return the views of `analysis` that have rows for each run, except the two that the page shows otherwise."""
    return {
        view.name: fetch(data.all_runs, f"from {view.name}")
        for view in all_objects().values()
        if view.schema == "analysis" and "run_id" in view.key and view.stem not in ("overview", "slices")
    }


def list_benchmark_entries(
    data: ReportData, part: BenchmarkRuns, run_views: dict[str, Table], folder: Folder, drawn: Collection[str]
) -> list[Entry]:
    """Return the views of `analysis` that have rows for a benchmark's runs, and then its own views."""
    name, shown = part.benchmark.name, run_ids(part.shown_runs)
    tables = {view: _keep_runs(table, shown) for view, table in run_views.items()}
    tables["analysis.dependence"] = fetch(data.selected_runs, sql_files("queries")["pool_dependence"], {"runs": shown})
    if part.only_groups:
        tables["analysis.slices"] = benchmark_files.fetch_slices(data.selected_runs, part.benchmark, part.shown_runs)
    else:
        tables["analysis.slices"] = folder.read_table(benchmark_files.path_in(name, "slices.csv"))
        for view in benchmark_files.list_own_views(name):
            tables[view.name] = folder.read_table(benchmark_files.path_in(name, f"{view.stem}.csv"))

    entries = []
    for view in _in_page_order(tables):
        table, caption = tables[view.name], _find_caption(view)
        figure = benchmark_files.path_in(name, f"{view.stem}.png")
        is_long = view.schema == "analysis" and len(table.rows) > _MOST_ROWS_SHOWN
        if table.rows:
            entries.append(
                Entry(view, caption.title, caption.text, table, name, figure if figure in drawn else None, is_long)
            )
    return entries


def list_paper_entries(folder: Folder, group: str | None, recorded: Provenance, drawn: Collection[str]) -> list[Entry]:
    """Return the paper's tables on one group of runs, or with None those on no group."""
    tables = [table for table, covered in table_groups().items() if covered == group and folder.has(table_file(table))]
    entries = []
    for view in _in_page_order([f"paper.{table}" for table in tables]):
        listed, caption = [output for output in outputs() if output.table == view.stem], _find_caption(view)
        entries.append(
            Entry(
                view=view,
                title=listed[0].title,
                caption=" ".join([caption.text, *(output.notes for output in listed)]).strip(),
                table=folder.read_table(table_file(view.stem)),
                figure_file=next((output.figure_file for output in listed if output.figure_file in drawn), None),
                paper_ids=[output.paper_id for output in listed if output.paper_id],
                instead=caption.instead,
                manuscript=shape_table(view.stem, folder, recorded.groups.get(str(group), [])),
            )
        )
    return entries


def list_sources(view: SqlObject) -> list[SqlObject]:
    """Return the views and macros that this one reads and whose SQL explains its numbers."""
    known = all_objects()
    read = [known[name] for name in sorted(view.mentions & known.keys() - {view.name})]
    return [source for source in read if source.schema not in _PLAIN_SCHEMAS]


def list_all_sources(views: list[SqlObject]) -> list[SqlObject]:
    """Return what the views read, directly or not."""
    found: dict[str, SqlObject] = {}
    waiting = list(views)
    while waiting:
        new = [source for source in list_sources(waiting.pop()) if source.name not in found]
        found |= {source.name: source for source in new}
        waiting += new
    return [found[name] for name in sorted(found)]


def _find_caption(view: SqlObject) -> Caption:
    own = Caption(title=view.title or view.name, text=view.description.replace("`", ""))
    return read_captions().get(view.name, own)


def _in_page_order(names: Collection[str]) -> list[SqlObject]:
    return [all_objects()[name] for name in dict.fromkeys([*read_captions(), *names]) if name in names]


def _keep_runs(table: Table, runs: list[int]) -> Table:
    column, wanted = table.columns.index("run_id"), set(runs)
    return Table(table.columns, [row for row in table.rows if row[column] in wanted])
