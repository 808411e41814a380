"""What the commands that answer a question share: some options, and how an answer is printed and drawn."""

import functools
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import click

from spatialiq.cli import options, terminal
from spatialiq.errors import SpatialIQError
from spatialiq.output import writing
from spatialiq.report.figure_specs import Look
from spatialiq.report.sheets import DEFAULT_LIMIT

if TYPE_CHECKING:
    from spatialiq.output.screens.screen import Screen
    from spatialiq.queries.item_sheet import Listable
    from spatialiq.queries.result import Result
    from spatialiq.report.charts import Drawable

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


def look(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --style and --bare, which the command gets as one argument."""

    @click.option(
        "--style",
        "styles",
        multiple=True,
        metavar="STYLE",
        help="A matplotlib style for figures, by name or file, such as spatialiq.column. Repeat it to combine several.",
    )
    @click.option("--bare", is_flag=True, help="Leave the title and the caption off figures.")
    @functools.wraps(command)
    def with_look(styles: tuple[str, ...], bare: bool, **given: Any) -> Any:
        if (styles or bare) and "plot" in given and not given["plot"]:
            raise click.UsageError("--style and --bare are for a figure, so they need --plot FILE.")
        with checking_usage():
            chosen = Look.parse(styles, bare)
        return command(look=chosen, **given)

    return with_look


def plot(command: Callable[..., Any]) -> Callable[..., Any]:
    return click.option(
        "--plot",
        type=options.PATH,
        metavar="FILE",
        callback=_check_plot_file,
        help="Also draw it, as .png, .pdf or .svg.",
    )(look(command))


def sheet_output(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add --format with HTML among its choices, --output, and the options of a sheet of items."""

    @options.output_in([*writing.FORMS, "html"])
    @click.option(
        "--images", type=options.PATH, metavar="DIR", help="On an HTML sheet, show pictures from this folder."
    )
    @click.option(
        "--limit",
        type=click.IntRange(1),
        metavar="N",
        help=f"The most rows on an HTML sheet.  [default: {DEFAULT_LIMIT}]",
    )
    @functools.wraps(command)
    def checked(**given: Any) -> Any:
        if given["form"] != "html" and (given["images"] or given["limit"]):
            raise click.UsageError("--images and --limit are for an HTML sheet. Add --output sheet.html.")
        return command(**given)

    return checked


task = click.option("--task", help="A task, by its id or its full name.  [default: the headline]")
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


def write_sheet(
    warehouse: Path, result: "Listable", images: Path | None, limit: int | None, output: Path | None
) -> None:
    from spatialiq.report.sheets.sheet import render_sheet

    html, notes = render_sheet(warehouse, result, images, limit)
    writing.emit([html], output, is_data=True)
    say_notes(result)
    for line in (*notes, *([f"Open {output} to read the sheet."] if output else [])):
        terminal.note(line)


def say_notes(result: "Result") -> None:
    for line in (*(note.text for note in result.notes), result.verdict):
        terminal.note(line)


def save_plot(warehouse: Path, result: "Drawable", path: Path | None, look: Look) -> None:
    if path:
        from spatialiq.report import charts

        for line in (*charts.save_plot(warehouse, result, path, look), f"Drew {path}."):
            terminal.note(line)
