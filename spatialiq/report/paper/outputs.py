"""The paper's tables and figures, as `outputs.toml` and `sql/paper/` list them."""

import tomllib
from functools import cache
from importlib import resources

from pydantic import BaseModel, ConfigDict, ValidationError

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.benchmarks.benchmark import Group
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.errors import PackageError
from spatialiq.warehouse.sql_objects import all_objects


class Output(BaseModel):
    """A row of the manifest. One without a table is an illustration, which no data produces."""

    model_config = ConfigDict(extra="forbid", frozen=True, strict=True)

    paper_id: str
    title: str
    table: str | None = None
    figure: str | None = None
    chart: str | None = None
    notes: str = ""

    @property
    def kind(self) -> str:
        if self.figure:
            return "figure"
        return "table" if self.table else "static"

    @property
    def group(self) -> str | None:
        return table_groups()[self.table] if self.table else None

    @property
    def table_file(self) -> str | None:
        return table_file(self.table) if self.table else None

    @property
    def figure_stem(self) -> str:
        return f"figures/{self.figure}"

    @property
    def figure_file(self) -> str | None:
        return f"{self.figure_stem}.png" if self.figure else None


class _OutputsFile(BaseModel, extra="forbid"):
    output: list[Output]


def table_file(table: str) -> str:
    return f"tables/{table}.csv"


def groups() -> dict[str, Group]:
    return {group.group: group for group in builtin_benchmark(DEFAULT_BENCHMARK).listed_groups}


@cache
def table_groups() -> dict[str, str | None]:
    """Return every view in `paper`, with the group of runs that it covers."""
    found = {view.stem: view.group for view in all_objects().values() if view.schema == "paper"}
    for table, group in found.items():
        if group and group not in groups():
            raise PackageError(f"sql/paper/{table}.sql names the group {group}: use one of {', '.join(groups())}.")
    return found


@cache
def outputs() -> list[Output]:
    """Return the entries of `outputs.toml`, and then one for each view in `paper` that they do not mention."""
    text = resources.files(__package__).joinpath("outputs.toml").read_text(encoding="utf-8")
    try:
        listed = _OutputsFile.model_validate(tomllib.loads(text)).output
    except tomllib.TOMLDecodeError as error:
        raise PackageError(f"outputs.toml is not TOML: {error}.") from error
    except ValidationError as error:
        fault = error.errors()[0]
        raise PackageError(f"In outputs.toml, {'.'.join(map(str, fault['loc']))}: {fault['msg']}.") from error
    for output in listed:
        if output.table and output.table not in table_groups():
            raise PackageError(f"outputs.toml names the table {output.table}, which is not in sql/paper/.")
        if (output.figure or output.chart) and not (output.figure and output.chart and output.group):
            raise PackageError(
                f"In outputs.toml, {output.title} needs a figure, a chart, and a table with a `-- group:` line."
            )
    unlisted = sorted(table_groups().keys() - {output.table for output in listed})
    return listed + [
        Output(paper_id="", title=all_objects()[f"paper.{table}"].description, table=table) for table in unlisted
    ]
