"""The page's tables, each with its caption, its figure and the SQL behind it."""

import tomllib
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache, partial
from importlib import resources

from pydantic import BaseModel

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.queries.result import run_query
from spatialiq.queries.runs import run_ids
from spatialiq.report import benchmark_files
from spatialiq.report.data import BenchmarkRuns, ReportData
from spatialiq.report.folder import Folder
from spatialiq.report.html.commands import Commands, Source
from spatialiq.report.paper.manuscript import ManuscriptTable, shape_table
from spatialiq.report.paper.outputs import outputs, table_file, table_groups
from spatialiq.report.provenance import Provenance
from spatialiq.table import Table
from spatialiq.warehouse.engine import fetch, literal
from spatialiq.warehouse.sql_objects import SqlObject, all_objects

# The SQL in these schemas only holds the data, and explains no number.
_PLAIN_SCHEMAS = {"core", "definitions", "main", "paper"}
# A longer table is offered only as a download, to keep the page small and quick.
_MOST_ROWS_SHOWN = 1000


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
    source: Source
    benchmark: Benchmark
    figure_file: str | None = None
    paper_ids: list[str] = field(default_factory=list)
    instead: str = ""  # This says what we recommend in its place.
    manuscript: ManuscriptTable | None = None
    shows_task_ids: bool = False

    @property
    def anchor(self) -> str:
        """Every benchmark has its own entry for a view of `analysis`."""
        return f"{self.view.name}--{self.benchmark.name}" if self.view.schema == "analysis" else self.view.name

    @property
    def is_download_only(self) -> bool:
        return len(self.table.rows) > _MOST_ROWS_SHOWN


@dataclass(frozen=True)
class _Pool:
    pool: str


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
    data: ReportData,
    part: BenchmarkRuns,
    run_views: dict[str, Table],
    folder: Folder,
    drawn: Collection[str],
    commands: Commands,
) -> list[Entry]:
    """Return the views of `analysis` that have rows for a benchmark's runs, and then its own views."""
    name, shown = part.benchmark.name, run_ids(part.shown_runs)
    by_id, by_benchmark = f"run_id in ({', '.join(map(str, shown))})", f"benchmark = {literal(name)}"
    own_rows = by_id if data.is_limited or part.only_groups else by_benchmark
    query = partial(commands.query, is_of_chosen_runs=data.has_past_revisions)
    found = {
        view: (
            _keep_runs(table, shown),
            query(f"from {view} where {own_rows if 'benchmark' in table.columns else by_id}"),
        )
        for view, table in run_views.items()
    }
    slices = f"from analysis.slices where {own_rows} and task = {literal(part.benchmark.headline)}"
    found["analysis.slices"] = (fetch(data.all_runs, slices), query(slices))

    # The rest pool runs, so they are of the report's runs alone.
    query = partial(commands.query, is_of_chosen_runs=data.is_limited)
    if pools := [row.pool for row in run_query(_Pool, data.selected_runs, "pools", runs=shown)]:
        slopes = f"from analysis.dependence where {by_benchmark} and pool in ({', '.join(map(literal, pools))})"
        found["analysis.dependence"] = (fetch(data.selected_runs, slopes), query(slopes))
    for view in [] if part.only_groups else benchmark_files.list_own_views(name):
        found[view.name] = (
            folder.read_table(benchmark_files.path_in(name, f"{view.stem}.csv")),
            query(f"from {view.name}"),
        )

    entries = []
    for view in _in_page_order(found):
        (table, source), caption = found[view.name], _find_caption(view)
        figure = benchmark_files.path_in(name, f"{view.stem}.png")
        if table.rows:
            entries.append(
                Entry(
                    view,
                    caption.title,
                    caption.text,
                    table,
                    source,
                    part.benchmark,
                    figure if figure in drawn else None,
                )
            )
    return entries


def list_paper_entries(
    data: ReportData,
    folder: Folder,
    group: str | None,
    recorded: Provenance,
    drawn: Collection[str],
    commands: Commands,
) -> list[Entry]:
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
                source=commands.query(f"from {view.name}", is_of_chosen_runs=data.is_limited),
                benchmark=data.benchmarks[DEFAULT_BENCHMARK].benchmark,
                figure_file=next((output.figure_file for output in listed if output.figure_file in drawn), None),
                paper_ids=[output.paper_id for output in listed if output.paper_id],
                instead=caption.instead,
                manuscript=shape_table(view.stem, folder, recorded.groups.get(str(group), [])),
                # The table of no group is the one that says which id is which task.
                shows_task_ids=group is None,
            )
        )
    return entries


def list_reads(view: SqlObject) -> list[SqlObject]:
    """Return the views and macros that this one reads and whose SQL explains its numbers."""
    known = all_objects()
    read = [known[name] for name in sorted(view.mentions & known.keys() - {view.name})]
    return [source for source in read if source.schema not in _PLAIN_SCHEMAS]


def list_definitions(views: list[SqlObject]) -> list[SqlObject]:
    """Return the views, and what they read, directly or not."""
    found = {view.name: view for view in views}
    waiting = list(views)
    while waiting:
        new = [source for source in list_reads(waiting.pop()) if source.name not in found]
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
