"""`query` and `runs`."""

import os
import re
import sys
from pathlib import Path

import click

from spatialiq import typed_text
from spatialiq.cli import formats, options
from spatialiq.errors import SpatialIQError


# SQL that starts with a comment looks like an option.
@click.command(context_settings={"ignore_unknown_options": True})
@click.argument("sql", required=False)
@click.option("--file", type=options.PATH, metavar="FILE", help="Read the SQL from a file.")
@options.table_output
@options.warehouse
def query(sql: str | None, file: Path | None, form: str | None, output: Path | None, warehouse: Path) -> None:
    """Run read-only SQL, from the argument, a file or standard input.

    \b
    Examples:
      spatialiq query "from paper.table_01_text_summary"
      spatialiq query "select model, modality, task, avg(score) from responses group by all"
    """
    if sql and re.fullmatch(r"--?\w[\w=-]*", sql):
        raise click.NoSuchOption(sql)
    if sql is not None and file:
        raise click.UsageError("Give the SQL as an argument or with --file, not both.")
    if sql is None and not file and sys.stdin.isatty():
        raise click.UsageError("Give the SQL as an argument, with --file, or on standard input.")
    content = file.read_bytes() if file else sys.stdin.buffer.read() if sql in (None, "-") else os.fsencode(str(sql))
    _show_query(warehouse, _decoded(content), form, output)


@click.command()
@options.table_output
@options.warehouse
def runs(form: str | None, output: Path | None, warehouse: Path) -> None:
    """List the runs that are loaded.

    \b
    Example:
      spatialiq runs --format csv
    """
    from spatialiq.warehouse.query import RUNS, RUNS_IN_BRIEF

    _show_query(warehouse, RUNS_IN_BRIEF if formats.chosen(form, output) == "table" else RUNS, form, output)


def _show_query(warehouse: Path, sql: str, form: str | None, output: Path | None) -> None:
    from spatialiq.warehouse.engine import as_table
    from spatialiq.warehouse.query import execute

    with execute(warehouse, sql) as result:
        table = as_table(result)
    formats.show(table, form, output)


def _decoded(content: bytes) -> str:
    try:
        return typed_text.decode(content)
    except UnicodeDecodeError as error:
        raise SpatialIQError("The SQL is not UTF-8 text. Save it as UTF-8.") from error
