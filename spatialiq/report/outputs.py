"""What a report consists of, and where each part goes."""

import tomllib
from dataclasses import dataclass
from functools import cache
from importlib import resources

from spatialiq import figures
from spatialiq.errors import PackageError
from spatialiq.warehouse.seeds import seed
from spatialiq.warehouse.sql_objects import SqlObject, all_objects

PAGE_FILE = "report.html"
BENCHMARKS_FOLDER = "benchmarks"
OVERVIEW_FILE = f"{BENCHMARKS_FOLDER}/overview.csv"
MANUSCRIPT_SUFFIXES = {"latex": ".tex", "markdown": ".md"}


@dataclass(frozen=True)
class Output:
    paper_id: str
    title: str
    table: str | None = None
    figure: str | None = None
    chart: str | None = None
    notes: str = ""

    @property
    def kind(self) -> str:
        return "figure" if self.figure else "table" if self.table else "static"

    @property
    def group(self) -> str | None:
        return table_groups()[self.table] if self.table else None

    @property
    def table_file(self) -> str | None:
        return table_file(self.table) if self.table else None

    @property
    def figure_file(self) -> str | None:
        return self.figure_files.get("png")

    @property
    def figure_files(self) -> dict[str, str]:
        return {form: f"figures/{self.figure}.{form}" for form in figures.FORMATS if self.figure}


def table_file(table: str) -> str:
    return f"tables/{table}.csv"


def benchmark_file(benchmark: str, name: str) -> str:
    return f"{BENCHMARKS_FOLDER}/{benchmark}/{name}"


def benchmark_figure_files(benchmark: str) -> dict[str, str]:
    return {form: benchmark_file(benchmark, f"accuracy.{form}") for form in figures.FORMATS}


def benchmark_views(benchmark: str) -> list[SqlObject]:
    """Those that the report shows, the summary first."""
    views = [each for each in all_objects().values() if each.schema == benchmark and each.title]
    return sorted(views, key=lambda view: view.stem != "summary")


def group_descriptions() -> dict[str, str]:
    return {row["run_group"]: row["description"] for row in seed("run_groups")}


@cache
def table_groups() -> dict[str, str | None]:
    """Every view in `paper`, with the group that it covers."""
    groups = {each.stem: each.group for each in all_objects().values() if each.schema == "paper"}
    for table, group in groups.items():
        if group and group not in group_descriptions():
            raise PackageError(
                f"sql/paper/{table}.sql names the group {group}: use one of {', '.join(group_descriptions())}."
            )
    return groups


@cache
def outputs() -> list[Output]:
    """The paper's entries, then any view in `paper` that they do not mention."""
    entries = tomllib.loads(resources.files(__package__).joinpath("outputs.toml").read_text(encoding="utf-8"))
    listed = [Output(**entry) for entry in entries["output"]]
    for output in listed:
        if output.table and output.table not in table_groups():
            raise PackageError(f"outputs.toml names the table {output.table}, which is not in sql/paper/.")
        if (output.figure or output.chart) and not (output.figure and output.chart and output.group):
            raise PackageError(
                f"In outputs.toml, {output.title} needs a figure, a chart, and a table with a `-- group:` line."
            )
    unlisted = sorted(table_groups().keys() - {output.table for output in listed})
    return listed + [Output("", all_objects()[f"paper.{table}"].description, table) for table in unlisted]
