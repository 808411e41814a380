"""`query`, `views`, `runs` and `export`."""

import os
import re
import sys
from functools import partial
from pathlib import Path
from typing import Any

import click

from spatialiq.cli import options
from spatialiq.errors import SpatialIQError
from spatialiq.escapes import printable
from spatialiq.output import writing
from spatialiq.phrases import count, listed, quote


def _parameters(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, Any]:
    parameters: dict[str, Any] = {}
    for each in given:
        if not (match := re.fullmatch(r"\$?(\w+)=(.*)", _require_utf8(each, "A parameter"), re.DOTALL)):
            raise click.BadParameter(f"{printable(quote(each))} is not like name=value.")
        if match[1] in parameters:
            raise click.BadParameter(f"{match[1]} is given twice.")
        parameters[match[1]] = _typed(match[2])
    return parameters


def _typed(value: str) -> Any:
    """As text, 9.5 would be rounded when compared with an integer column. 007 stays text, and so does '7'."""
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,17})", value):
        return int(value)
    if re.fullmatch(r"-?((0|[1-9][0-9]*)?\.[0-9]+|[0-9]+(\.[0-9]+)?[eE][+-]?[0-9]+)", value):
        return float(value)
    return value[1:-1] if re.fullmatch(r"'.*'", value, re.DOTALL) else value


# SQL that starts with a comment looks like an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("sql", required=False)
@click.option("--file", type=options.PATH, metavar="FILE", help="Read the SQL from a file.")
@click.option(
    "--param", "parameters", multiple=True, metavar="NAME=VALUE", callback=_parameters, help="A value for $NAME."
)
@click.option("--allow-files", is_flag=True, help="Let the SQL read and write other files.")
@options.output_in([*writing.FORMS, "parquet"])
@options.warehouse
def query(
    sql: str | None,
    file: Path | None,
    parameters: dict[str, Any],
    allow_files: bool,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Run read-only SQL, from the argument, a file or standard input.

    \b
    Examples:
      spatialiq query "from paper.table_01_text_summary"
      spatialiq query 'from analysis.accuracy where model = $name' --param name=qwen
      spatialiq query "from responses" --output responses.parquet
    """
    from spatialiq.warehouse.query import batches_of, execute, write_parquet

    if sql and re.fullmatch(r"--?\w[\w=-]*", sql):
        raise click.NoSuchOption(sql)
    if sql is not None and file:
        raise click.UsageError("Give the SQL as an argument or with --file, not both.")
    if sql is None and not file and sys.stdin.isatty():
        raise click.UsageError("Give the SQL as an argument, with --file, or on standard input.")
    if sql is None or sql == "-":
        text = _decode_sql(file.read_bytes() if file else sys.stdin.buffer.read())
    else:
        text = _require_utf8(sql, "The SQL")
    if output and form == "parquet":
        write_parquet(warehouse, text, parameters, output, allow_files=allow_files)
    else:
        with execute(warehouse, text, parameters, allow_files=allow_files) as result:
            writing.stream(*batches_of(result), form, output)


@click.command()
@click.argument("name", required=False)
@click.option("--all", "with_private", is_flag=True, help="Also list the private views, which may change.")
@options.table_output
@options.warehouse
def views(name: str | None, with_private: bool, form: str, output: Path | None, warehouse: Path) -> None:
    """List what can be queried, or show one view's columns and SQL.

    \b
    Examples:
      spatialiq views
      spatialiq views analysis.accuracy
    """
    from spatialiq.output.screens.opening import open_screen
    from spatialiq.output.screens.views import draw_listing, draw_view
    from spatialiq.warehouse import catalogue

    if name is None:
        relations = catalogue.list_relations(warehouse, with_private=with_private)
        table, draw = catalogue.tabulate(relations), partial(draw_listing, relations=relations)
    else:
        view, table = catalogue.describe(warehouse, name)
        draw = partial(draw_view, view=view, columns=table)
    if form in ("csv", "json"):
        writing.show(table, form, output)
    else:
        with open_screen(form, output) as screen:
            draw(screen)


@click.command()
@options.table_output
@options.warehouse
def runs(form: str, output: Path | None, warehouse: Path) -> None:
    """List the runs that are loaded.

    \b
    Example:
      spatialiq runs --format csv
    """
    from spatialiq.warehouse.query import RUNS, RUNS_IN_BRIEF, batches_of, execute

    with execute(warehouse, RUNS if form in ("csv", "json") else RUNS_IN_BRIEF) as result:
        writing.stream(*batches_of(result), form, output)


@click.command()
@click.argument("folder", type=options.PATH, metavar="DIR")
@options.warehouse
def export(folder: Path, warehouse: Path) -> None:
    """Write the data as Parquet, partitioned by benchmark.

    \b
    Example:
      spatialiq export parquet
    """
    from spatialiq.warehouse.export import export as write

    parts = [count(n_rows, view.removesuffix("s")) for view, n_rows, _ in write(warehouse, folder).rows]
    click.echo(printable(f"Exported {listed(parts)} to {folder}."))


def _require_utf8(argument: str, what: str) -> str:
    try:
        return os.fsencode(argument).decode()
    except UnicodeDecodeError as error:
        raise SpatialIQError(f"{what} is not UTF-8 text. Set the terminal's encoding to UTF-8.") from error


def _decode_sql(content: bytes) -> str:
    from spatialiq.files.errors import BadFileError
    from spatialiq.files.text import decode

    try:
        return decode(content)
    except BadFileError as error:
        raise SpatialIQError("The SQL is not UTF-8 text. Save it as UTF-8.") from error
