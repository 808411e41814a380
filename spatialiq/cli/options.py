"""Options that several commands share."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from spatialiq.paths import WAREHOUSE, user_path, warehouse_path


class _UserPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        return user_path(value)


PATH = _UserPath()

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
