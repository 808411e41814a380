"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from spatialiq.paths import WAREHOUSE, warehouse_path

PATH = click.Path(path_type=Path, readable=False)

warehouse = click.option(
    "--warehouse",
    metavar="FILE",
    callback=lambda _context, _option, given: warehouse_path(given),
    help=f"The DuckDB file.  [default: $SPATIALIQ_WAREHOUSE, or {WAREHOUSE.as_posix()}]",
)


def table_output(command: Callable[..., Any]) -> Callable[..., Any]:
    command = click.option("--output", type=PATH, metavar="FILE", help="Write to a file instead of printing.")(command)
    return click.option(
        "--format",
        "form",
        type=click.Choice(["table", "csv", "json"]),
        help="[default: table, or what --output's extension says]",
    )(command)
