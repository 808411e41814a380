"""Options that several commands share."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.errors import SpatialIQError
from spatialiq.output import writing
from spatialiq.paths import WAREHOUSE, user_path, warehouse_path
from spatialiq.resources import Resources


class _UserPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Path:
        return user_path(value)


PATH = _UserPath()


def limits(command: Callable[..., Any]) -> Callable[..., Any]:
    @click.option("--threads", metavar="N", help="Use at most this many cores.  [default: all]")
    @click.option("--memory-limit", metavar="SIZE", help="Hold DuckDB to this much, such as 2GB, spilling to disk.")
    @functools.wraps(command)
    def limited(threads: str | None, memory_limit: str | None, **given: Any) -> Any:
        try:
            allowed = Resources.parse(threads, memory_limit)
        except SpatialIQError as error:
            raise click.UsageError(str(error)) from error
        with allowed.applied():
            return command(**given)

    return limited


def warehouse(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --warehouse, and the limits on the work in it."""
    return click.option(
        "--warehouse",
        metavar="FILE",
        callback=lambda _context, _option, given: warehouse_path(given),
        help=f"The DuckDB file.  [default: $SPATIALIQ_WAREHOUSE, or {WAREHOUSE.as_posix()}]",
    )(limits(command))


benchmark = click.option(
    "--benchmark", metavar="NAME", help=f"The benchmark.  [default: {DEFAULT_BENCHMARK}, or the only one loaded]"
)


def output_in(forms: list[str]) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Add --format and --output, which are checked and settled before the command does any work."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @click.option(
            "--format", "form", type=click.Choice(forms), help="[default: table, or what --output's extension says]"
        )
        @click.option("--output", type=PATH, metavar="FILE", help="Write to a file instead of printing.")
        @functools.wraps(command)
        def checked(**given: Any) -> Any:
            for flag in ("output", "plot"):
                if given.get(flag) and given[flag].resolve() == given["warehouse"]:
                    raise SpatialIQError(f"--{flag} {given[flag]} is the warehouse itself. Name another file.")
            return command(**given | {"form": writing.choose_form(given["form"], given["output"], forms)})

        return checked

    return decorate


table_output = output_in(writing.FORMS)
