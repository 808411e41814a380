"""`leaderboard`, `compare`, `diagnose`, `trend` and `check`."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

import click

from spatialiq.cli import options, terminal
from spatialiq.errors import SpatialIQError
from spatialiq.output import writing

if TYPE_CHECKING:
    from spatialiq.output.screens.screen import Screen
    from spatialiq.queries.diagnosis import Diagnosis
    from spatialiq.queries.result import Result
    from spatialiq.queries.trend import Trend

_Result = TypeVar("_Result", bound="Result")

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
@click.option("--group", help="One of the benchmark's groups of runs, or all.  [default: its first group, or all]")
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
    from spatialiq.output.screens.leaderboard import draw_leaderboard
    from spatialiq.queries.leaderboard import leaderboard as rank

    if runs and group:
        raise click.UsageError("Name a group or some runs, not both.")
    _show(rank(warehouse, runs, task, group, benchmark), draw_leaderboard, form, output)


@click.command()
@click.argument("a")
@click.argument("b")
@click.option("--task", "tasks", multiple=True, help="Only this task. Repeat it for several.  [default: all]")
@click.option("--by", metavar="FACTOR", help="Split by an attribute of the items, into its bins if it has any.")
@click.option(
    "--list",
    "list_items",
    type=click.Choice(["fixed", "broken"]),
    help="Print the items that B fixed or broke, on the headline or on --task.",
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
    from spatialiq.output.screens.compare import draw_changed_items, draw_comparison
    from spatialiq.queries import compare as comparing

    try:
        comparing.check_options(by, list_items, detect)
    except SpatialIQError as error:
        raise click.UsageError(str(error)) from error
    result = comparing.compare(
        warehouse, a, b, tasks=tasks, by=by, list_items=list_items, detect=detect, benchmark=benchmark
    )
    if isinstance(result, comparing.ChangedItems):
        _show(result, draw_changed_items, form, output)
    else:
        _show(result, draw_comparison, form, output)


@click.command()
@click.argument("run")
@_plot
@options.benchmark
@options.table_output
@options.warehouse
def diagnose(
    run: str, plot: Path | None, benchmark: str | None, form: str, output: Path | None, warehouse: Path
) -> None:
    """Show where a run goes wrong: by task, by prerequisite, and by how much.

    \b
    Example:
      spatialiq diagnose dapo-32b-tight --plot hierarchy.png
    """
    from spatialiq.output.screens.diagnose import draw_diagnosis
    from spatialiq.queries.diagnose import diagnose as examine

    diagnosis = examine(warehouse, run, benchmark)
    _save_plot(diagnosis, plot)
    _show(diagnosis, draw_diagnosis, form, output)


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
    from spatialiq.output.screens.trend import draw_trend
    from spatialiq.queries.trend import trend as follow

    result = follow(warehouse, family, task, benchmark)
    _save_plot(result, plot)
    _show(result, draw_trend, form, output)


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
    from spatialiq.output.screens.check import draw_checks
    from spatialiq.queries.check import check as examine

    checks = examine(warehouse, runs, benchmark)
    _show(checks, draw_checks, form, output)
    if strict and checks.warnings:
        raise click.exceptions.Exit(1)


def _show(result: _Result, draw: "Callable[[Screen, _Result], None]", form: str, output: Path | None) -> None:
    """A person gets the tables, notes and verdict together. A program gets the table, and the rest as notes."""
    notes = [note.text for note in result.notes]
    if form in ("csv", "json"):
        writing.show(result.to_table(), form, output)
        for line in (*notes, result.verdict):
            terminal.note(line)
        return
    from spatialiq.output.screens.opening import open_screen

    with open_screen(form, output) as screen:
        screen.title(result.title)
        draw(screen, result)
        screen.conclude(notes, result.verdict)


def _save_plot(result: "Diagnosis | Trend", path: Path | None) -> None:
    if path:
        from spatialiq.report.plots import save_plot

        for line in (*save_plot(result, path), f"Drew {path}."):
            terminal.note(line)
