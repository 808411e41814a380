"""Talking to the user. Data goes to standard output; progress and notes go to standard error."""

import sys
from collections.abc import Iterator, Sequence
from typing import Any

import click

from spatialiq.escapes import printable


def note(text: str) -> None:
    click.echo(printable(text), err=True)


def track(name: str, work: Sequence[Any]) -> Iterator[Any]:
    """A progress bar that shows on a terminal only, and vanishes when done."""
    if not sys.stderr.isatty():
        yield from work
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeElapsedColumn

    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeElapsedColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as progress:
        yield from progress.track(work, description=name)
