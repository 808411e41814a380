"""`leaderboard`, `compare`, `diagnose`, `trend` and `check`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spatialiq.cli import formats, options, terminal
from spatialiq.errors import SpatialIQError

if TYPE_CHECKING:
    from spatialiq.answers.answer import Answer
    from spatialiq.cli.screens.screen import Screen

_task = click.option("--task", help="A task, by its name in the files or in the paper.  [default: the headline]")


def _plot_file(_context: click.Context, _option: click.Parameter, path: Path | None) -> Path | None:
    from spatialiq.figures import format_of

    try:
        return path if path is None or format_of(path) else None
    except SpatialIQError as error:
        raise click.BadParameter(str(error)) from error


_plot = click.option(
    "--plot", type=options.PATH, metavar="FILE", callback=_plot_file, help="Also draw it, as .png, .pdf or .svg."
)


@click.command()
@click.argument("runs", nargs=-1, metavar="[RUN]...")
@_task
@click.option("--group", help="text, mcq5, mcq345, image, trained_text or all.  [default: text]")
@options.benchmark
@options.table_output
@options.warehouse
def leaderboard(
    runs: tuple[str, ...],
    task: str | None,
    group: str | None,
    benchmark: str | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Rank runs, with intervals and the ranks that the data allow.

    \b
    Examples:
      spatialiq leaderboard
      spatialiq leaderboard --group trained_text --task task8
      spatialiq leaderboard qwen gemini dapo-32b-tight
      spatialiq leaderboard --benchmark mindcube
    """
    from spatialiq.answers.leaderboard import leaderboard as rank
    from spatialiq.cli.screens.leaderboard import draw

    if runs and group:
        raise click.UsageError("Name a group or some runs, not both.")
    _show(rank(warehouse, runs, task, group, benchmark), draw, form, output)


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--task", "tasks", multiple=True, help="Only this task. Repeat it for several.  [default: all]")
@click.option(
    "--by", metavar="FACTOR", help="Split by a column of `scenes`; a difficulty factor is split into its bins."
)
@click.option(
    "--list",
    "list_items",
    type=click.Choice(["fixed", "broken"]),
    help="Print the items that B fixed or broke, on main or on --task.",
)
@click.option("--detect", type=float, metavar="FRACTION", help="Add the clusters needed to detect such a difference.")
@options.benchmark
@options.table_output
@options.warehouse
def compare(
    a: str,
    b: str,
    tasks: tuple[str, ...],
    by: str | None,
    list_items: str | None,
    detect: float | None,
    benchmark: str | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Test whether run B is better than run A, on the items that they share.

    A run is a model, model:modality, either with @revision, or '#run_id'.

    \b
    Examples:
      spatialiq compare sft-32b-cot-100pct dapo-32b-tight
      spatialiq compare qwen gemini --task main --by total_blocks
      spatialiq compare mine@1 mine --list broken
    """
    from spatialiq.answers import compare as comparing
    from spatialiq.cli.screens.compare import draw, draw_items

    try:
        comparing.check_options(by, list_items, detect)
    except SpatialIQError as error:
        raise click.UsageError(str(error)) from error
    answer = comparing.compare(
        warehouse, a, b, tasks=tasks, by=by, list_items=list_items, detect=detect, benchmark=benchmark
    )
    _show(answer, draw_items if list_items else draw, form, output)


@click.command()
@click.argument("run")
@_plot
@options.benchmark
@options.table_output
@options.warehouse
def diagnose(
    run: str, plot: Path | None, benchmark: str | None, form: str, output: Path | None, warehouse: Path
) -> None:
    """Show where a run's counting breaks.

    \b
    Example:
      spatialiq diagnose dapo-32b-tight --plot hierarchy.png
    """
    from spatialiq.answers.diagnose import diagnose as examine
    from spatialiq.cli.screens.diagnose import draw

    answer = examine(warehouse, run, benchmark)
    _draw(answer, "hierarchy", plot)
    _show(answer, draw, form, output)


@click.command()
@click.option("--family", help="Only this training run.  [default: all]")
@_task
@_plot
@options.benchmark
@options.table_output
@options.warehouse
def trend(
    family: str | None,
    task: str | None,
    plot: Path | None,
    benchmark: str | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Follow accuracy over training steps, testing each against the one before.

    \b
    Example:
      spatialiq trend --family grpo --plot trend.png
    """
    from spatialiq.answers.trend import trend as follow
    from spatialiq.cli.screens.trend import draw

    answer = follow(warehouse, family, task, benchmark)
    _draw(answer, "trend", plot)
    _show(answer, draw, form, output)


@click.command()
@click.argument("runs", nargs=-1, metavar="[RUN]...")
@click.option("--strict", is_flag=True, help="Exit 1 if there is any warning.")
@options.benchmark
@options.table_output
@options.warehouse
def check(
    runs: tuple[str, ...], strict: bool, benchmark: str | None, form: str, output: Path | None, warehouse: Path
) -> None:
    """Look for numbers that should not be trusted, in all runs or in some.

    \b
    Example:
      spatialiq check qwen:mcq --strict
    """
    from spatialiq.answers.check import check as examine
    from spatialiq.cli.screens.check import draw

    answer = examine(warehouse, runs, benchmark)
    _show(answer, draw, form, output)
    if strict and any(row["severity"] == "warning" for row in answer.rows):
        raise click.exceptions.Exit(1)


def _show(answer: "Answer", draw: "Callable[[Screen, Answer], None]", form: str, output: Path | None) -> None:
    """A person gets the tables, notes and verdict together. A program gets the table, and the rest as notes."""
    if form in ("csv", "json"):
        formats.show(answer.table, form, output)
        for line in (*answer.notes, answer.verdict):
            terminal.note(line)
        return
    from spatialiq.cli.screens.screen import open_screen

    with open_screen(form, output) as screen:
        screen.title(answer.title)
        draw(screen, answer)
        screen.conclude(answer.notes, answer.verdict)


def _draw(answer: "Answer", chart: str, path: Path | None) -> None:
    if path:
        from spatialiq.figures.plots import save

        for line in (*save(answer, chart, path), f"Drew {path}."):
            terminal.note(line)
