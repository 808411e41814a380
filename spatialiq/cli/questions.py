"""`leaderboard`, `compare`, `diagnose` and `check`."""

from pathlib import Path

import click

from spatialiq.cli import options, showing
from spatialiq.escapes import one_line
from spatialiq.report.figure_specs import Look


@click.command()
@click.argument("runs", nargs=-1, metavar="[RUN]...")
@showing.task
@click.option("--group", help="One of the benchmark's groups of runs, or all.  [default: its first group, or all]")
@click.option("--recipes", is_flag=True, help="Rank recipes over all their seeds, in place of their runs.")
@showing.measure
@options.benchmark
@options.table_output
@options.warehouse
def leaderboard(
    runs: tuple[str, ...],
    task: str | None,
    group: str | None,
    recipes: bool,
    measure: str | None,
    benchmark: str | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Rank runs or recipes, with intervals and the ranks that the data allow.

    \b
    Examples:
      spatialiq leaderboard
      spatialiq leaderboard --group trained_text --task task8
      spatialiq leaderboard qwen gemini dapo-32b-tight
      spatialiq leaderboard --benchmark mindcube
      spatialiq leaderboard --recipes --measure pass@4
    """
    from spatialiq.output.screens.leaderboard import draw_leaderboard
    from spatialiq.queries.leaderboard import leaderboard as rank
    from spatialiq.queries.measures import parse_measure

    if runs and group:
        raise click.UsageError("Name a group or some runs, not both.")
    with showing.checking_usage():
        measured = parse_measure(measure)
    board = rank(warehouse, runs, task, group, benchmark, by_recipe=recipes, measure=measured)
    showing.show(board, draw_leaderboard, form, output)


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
@showing.measure
@click.option(
    "--require",
    type=click.Choice(["better", "not-worse"]),
    help="Exit 1 unless B is shown to be so, on the headline or each --task.",
)
@click.option("--margin", type=float, metavar="FRACTION", help="With --require not-worse: the loss to tolerate.")
@options.benchmark
@showing.sheet_output
@options.warehouse
def compare(
    a: str,
    b: str,
    tasks: tuple[str, ...],
    by: str | None,
    list_items: str | None,
    detect: float | None,
    measure: str | None,
    require: str | None,
    margin: float | None,
    benchmark: str | None,
    images: Path | None,
    limit: int | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Test whether B is better than A, on the items that they share.

    A run is a model, model:modality, either with @revision, or '#run_id'. A recipe such as grpo, or one step of it
    such as grpo-step300, stands for all its seeds.

    \b
    Examples:
      spatialiq compare sft-32b-cot-100pct dapo-32b-tight
      spatialiq compare qwen gemini --task main --by total_blocks
      spatialiq compare mine@1 mine --list broken --output broken.html --images scenes/
      spatialiq compare sft grpo --require not-worse --margin 0.02
    """
    from spatialiq.output.screens.compare import draw_changed_items, draw_comparison
    from spatialiq.queries import compare as comparing
    from spatialiq.queries.gate import parse_requirement
    from spatialiq.queries.measures import parse_measure

    if form == "html" and not list_items:
        raise click.UsageError("An HTML sheet is of items, so it needs --list fixed or --list broken.")
    with showing.checking_usage():
        asked = comparing.CompareOptions(
            tasks, by, list_items, detect, parse_measure(measure), parse_requirement(require, margin)
        )
    result = comparing.compare(warehouse, a, b, asked, benchmark)
    if not isinstance(result, comparing.Comparison):
        if form == "html":
            showing.write_sheet(warehouse, result, images, limit, output)
        else:
            showing.show(result, draw_changed_items, form, output)
        return
    showing.show(result, draw_comparison, form, output)
    if result.gate:
        # The line is never wrapped, so that a log's last line is all of it. It stays out of data and documents.
        click.echo(one_line(result.gate.line), err=form != "table")
        if not result.gate.is_passed:
            raise click.exceptions.Exit(1)


@click.command()
@click.argument("run")
@showing.plot
@options.benchmark
@options.table_output
@options.warehouse
def diagnose(
    run: str, plot: Path | None, look: Look, benchmark: str | None, form: str, output: Path | None, warehouse: Path
) -> None:
    """Show where a run or recipe goes wrong: by task, by prerequisite, and by how much.

    \b
    Example:
      spatialiq diagnose dapo-32b-tight --plot hierarchy.png
    """
    from spatialiq.output.screens.diagnose import draw_diagnosis
    from spatialiq.queries.diagnose import diagnose as examine

    diagnosis = examine(warehouse, run, benchmark)
    showing.save_plot(warehouse, diagnosis, plot, look)
    showing.show(diagnosis, draw_diagnosis, form, output)


@click.command()
@click.argument("runs", nargs=-1, metavar="[RUN]...")
@click.option("--strict", is_flag=True, help="Exit 1 if there is any warning.")
@click.option("--benchmark", metavar="NAME", help="Only this benchmark's runs.  [default: all]")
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
    showing.show(checks, draw_checks, form, output)
    if strict and checks.warnings:
        raise click.exceptions.Exit(1)
