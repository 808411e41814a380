"""What the commands that answer a question share: some options, and how an answer is printed and drawn."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from spatialiq.cli import options, terminal
from spatialiq.errors import SpatialIQError
from spatialiq.output import writing

if TYPE_CHECKING:
    from spatialiq.output.screens.screen import Screen
    from spatialiq.queries.result import Result
    from spatialiq.report.plots import Drawable

_Result = TypeVar("_Result", bound="Result")


@contextmanager
def checking_usage() -> Iterator[None]:
    """Options that do not fit together are a fault of usage, which has its own exit code."""
    try:
        yield
    except SpatialIQError as error:
        raise click.UsageError(str(error)) from error


def _check_plot_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    from spatialiq.figures import format_of

    try:
        return path if path is None or format_of(path) else None
    except SpatialIQError as error:
        raise click.BadParameter(str(error)) from error


task = click.option("--task", help="A task, by its name in the files or in the paper.  [default: the headline]")
plot = click.option(
    "--plot", type=options.PATH, metavar="FILE", callback=_check_plot_file, help="Also draw it, as .png, .pdf or .svg."
)
measure = click.option(
    "--measure", metavar="MEASURE", help="For runs with repeats: pass@K, all@K or majority.  [default: accuracy]"
)


def show(result: _Result, draw: "Callable[[Screen, _Result], None]", form: str, output: Path | None) -> None:
    """A person gets the tables, notes and verdict together. A program gets the table, and the rest as notes."""
    if form in ("csv", "json"):
        writing.show(result.to_table(), form, output)
        say_notes(result)
        return
    from spatialiq.output.screens.opening import open_screen

    with open_screen(form, output) as screen:
        screen.title(result.title)
        draw(screen, result)
        screen.conclude([note.text for note in result.notes], result.verdict)


def say_notes(result: "Result") -> None:
    for line in (*(note.text for note in result.notes), result.verdict):
        terminal.note(line)


def save_plot(result: "Drawable", path: Path | None) -> None:
    if path:
        from spatialiq.report import plots

        for line in (*plots.save_plot(result, path), f"Drew {path}."):
            terminal.note(line)
