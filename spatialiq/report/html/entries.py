"""The page's tables: each with its caption, figure, rows, SQL and download."""

import re
import tomllib
from dataclasses import dataclass, field
from functools import cache
from importlib import resources
from typing import Any

from markupsafe import Markup, escape

from spatialiq.escapes import printable
from spatialiq.report import manuscript
from spatialiq.report.folder import Folder
from spatialiq.report.outputs import benchmark_file, benchmark_views, outputs, table_file, table_groups
from spatialiq.report.pictures import data_url
from spatialiq.report.provenance import GroupRuns
from spatialiq.table import Table
from spatialiq.warehouse.sql_folders import benchmarks
from spatialiq.warehouse.sql_objects import SqlObject, all_objects

# The views whose SQL explains a number. The rest only hold the data.
_EXPLAINING = {"analysis", "derived", "layouts", "macros", "metrics", "stats"}
_NUMBER = re.compile(r"-?[0-9.]+(e[+-][0-9]+)?|")
# `p_boot_le0` is a share of the resamples, which can truly be 0.
_P_VALUE = re.compile(r"(?!p_boot_le0)(.*_)?p(_.*)?")
_UNDERFLOWED = "<td data-sort=0>&lt;1e-300"
_TEXT_COLUMNS = {
    "run",
    "task",
    "task_name",
    "model",
    "display_name",
    "model_a",
    "model_b",
    "bin",
    "object_type",
    "raw_label",
    "detail",
}


@dataclass(frozen=True)
class Grid:
    columns: list[str]
    is_numeric: list[bool]
    rows: list[Markup]  # The cells of each, without the closing tags that HTML lets a long page do without.
    n_rows: int
    download: str


@dataclass(frozen=True)
class Entry:
    view: SqlObject
    title: str
    caption: str
    grid: Grid
    paper_ids: list[str] = field(default_factory=list)
    instead: str = ""  # What we recommend in its place.
    figure_file: str | None = None
    shaped: manuscript.Shaped | None = None
    of: str = ""  # The further benchmark that it belongs to.
    is_download_only: bool = False


def of_paper(folder: Folder, group: str | None, groups: GroupRuns, drawn: set[str]) -> list[Entry]:
    """A group's tables, in the order of the captions."""
    entries = []
    for table in dict.fromkeys([*_captions(), *table_groups()]):
        if table_groups().get(table, "") != group or not folder.has(table_file(table)):
            continue
        view = all_objects()[f"paper.{table}"]
        listed = [output for output in outputs() if output.table == table]
        about = _captions().get(table, {"text": view.description})
        figures = [output.figure_file for output in listed if output.figure_file in drawn]
        entries.append(
            Entry(
                view=view,
                title=listed[0].title,
                caption=" ".join([about["text"], *(output.notes for output in listed)]).strip(),
                grid=_grid_of_file(folder, table_file(table)),
                paper_ids=[output.paper_id for output in listed if output.paper_id],
                instead=about.get("instead", ""),
                figure_file=figures[0] if figures else None,
                shaped=manuscript.shape(table, folder, groups.get(str(group), [])),
            )
        )
    return entries


def of_benchmark(folder: Folder, benchmark: str) -> list[Entry]:
    about, image = _captions()["further benchmarks"], benchmark_file(benchmark, "accuracy.png")
    scores = _grid_of_file(folder, benchmark_file(benchmark, "accuracy.csv"))
    view = all_objects()["analysis.accuracy"]
    return [
        Entry(view, about["title"], about["text"], scores, figure_file=image, of=benchmark),
        *(
            Entry(view, str(view.title), view.description.replace("`", ""), grid, of=benchmark)
            for view in benchmark_views(benchmark)
            if (grid := _grid_of_file(folder, benchmark_file(benchmark, f"{view.stem}.csv"))).rows
        ),
    ]


def of_view(name: str, table: Table) -> Entry:
    """The longest are offered only as downloads, to keep the page small enough to mail."""
    about, is_long = _captions()[name], _captions()[name].get("long", False)
    grid = download_of(table) if is_long else grid_of(table)
    return Entry(all_objects()[name], about["title"], about["text"], grid, is_download_only=is_long)


def download_of(table: Table) -> Grid:
    return Grid([], [], [], len(table.rows), data_url("text/csv", table.to_csv().encode()))


def _grid_of_file(folder: Folder, name: str) -> Grid:
    content = folder.read(name) or b""
    columns = content.decode().partition("\n")[0].split(",")
    return _grid(columns, [list(row.values()) for row in folder.rows(name)], content)


def grid_of(table: Table) -> Grid:
    cells = [["" if value is None else str(value) for value in row] for row in table.rows]
    return _grid(table.columns, cells, table.to_csv().encode())


def read_by(view: SqlObject) -> list[SqlObject]:
    known = all_objects()
    return [
        known[name]
        for name in sorted(view.mentions & known.keys() - {view.name})
        if known[name].schema in (*_EXPLAINING, *benchmarks())
    ]


def all_read_by(views: list[SqlObject], keeping: list[str]) -> list[SqlObject]:
    """Directly or not. The views themselves are left out, but for those to keep."""
    found, waiting = {view.name: view for view in views}, list(views)
    while waiting:
        new = [each for each in read_by(waiting.pop()) if each.name not in found]
        found |= {each.name: each for each in new}
        waiting += new
    return [found[name] for name in sorted(found) if found[name] not in views or name in keeping]


@cache
def _captions() -> dict[str, dict[str, Any]]:
    text = resources.files(__package__).joinpath("captions.toml").read_text(encoding="utf-8")
    return {table: caption for caption in tomllib.loads(text)["caption"] for table in caption["tables"]}


def _grid(columns: list[str], rows: list[list[str]], content: bytes) -> Grid:
    is_numeric, cells = [], []
    for index, name in enumerate(columns):
        distinct = set(column := [row[index] for row in rows])
        is_numeric.append(name not in _TEXT_COLUMNS and all(map(_NUMBER.fullmatch, distinct)))
        # Here, once for each value, since the template would take a third of the page's time over it.
        markup = {cell: _number_cell(cell) if is_numeric[-1] else _text_cell(cell) for cell in distinct}
        if is_numeric[-1] and _P_VALUE.fullmatch(name):
            markup["0.0"] = _UNDERFLOWED
        cells.append(map(markup.__getitem__, column))
    shown = [Markup("".join(row)) for row in zip(*cells, strict=True)]
    return Grid(columns, is_numeric, shown, len(rows), data_url("text/csv", content))


def _text_cell(cell: str) -> str:
    return f"<td class=words>{escape(printable(cell))}"


def _number_cell(cell: str) -> str:
    return f"<td>{_rounded(cell)}"


def _rounded(cell: str) -> str:
    if "." not in cell and "e" not in cell:
        return cell
    value = float(cell)
    return "0" if value == 0 else f"{value:.4f}" if abs(value) >= 1e-3 else f"{value:.1e}"
