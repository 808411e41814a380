"""`matrix`, `trend` and `items`."""

from pathlib import Path

import click

from spatialiq.cli import options, showing
from spatialiq.output import writing
from spatialiq.report.figure_specs import Look


@click.command()
@click.argument("runs", nargs=-1, metavar="[RUN]...")
@click.option("--baseline", metavar="RUN", help="Also give each row's difference from this run or recipe.")
@click.option(
    "--benchmark",
    "benchmarks",
    multiple=True,
    metavar="NAME",
    help="Only this benchmark. Repeat it for several.  [default: all]",
)
@click.option(
    "--task", "tasks", multiple=True, help="A column for this task. Repeat it for several.  [default: the headlines]"
)
@click.option("--all-tasks", is_flag=True, help="A column for every task.")
@showing.measure
@showing.plot
@options.table_output
@options.warehouse
def matrix(
    runs: tuple[str, ...],
    baseline: str | None,
    benchmarks: tuple[str, ...],
    tasks: tuple[str, ...],
    all_tasks: bool,
    measure: str | None,
    plot: Path | None,
    look: Look,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Write a results table: runs or recipes by benchmarks or tasks.

    Without names, it has a row for every recipe, at the last step that all its seeds have.

    \b
    Examples:
      spatialiq matrix --baseline base --output results.tex
      spatialiq matrix sft grpo-step300 --benchmark towers --all-tasks
      spatialiq matrix --baseline base --plot gains.pdf
    """
    from spatialiq.output.screens.matrix import draw_matrix, write_for_manuscript
    from spatialiq.queries import matrix as tabulating
    from spatialiq.queries.measures import parse_measure

    with showing.checking_usage():
        asked = tabulating.MatrixOptions(runs, baseline, benchmarks, tasks, all_tasks, parse_measure(measure))
    result = tabulating.matrix(warehouse, asked)
    showing.save_plot(warehouse, result, plot, look)
    if form not in ("latex", "markdown"):
        showing.show(result, draw_matrix, form, output)
        return
    writing.emit([write_for_manuscript(result, form)], output, is_data=True)
    if form == "latex":
        showing.say_notes(result)


@click.command()
@click.option("--family", help="Only this training run, or those of this recipe.  [default: all]")
@showing.task
@showing.plot
@click.option("--recipes", is_flag=True, help="One line for each recipe, over all its seeds.")
@options.benchmark
@options.table_output
@options.warehouse
def trend(
    family: str | None,
    task: str | None,
    plot: Path | None,
    look: Look,
    recipes: bool,
    benchmark: str | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Follow accuracy over training steps, and find the best checkpoint.

    \b
    Examples:
      spatialiq trend --family grpo-seed1
      spatialiq trend --recipes --plot trend.png
    """
    from spatialiq.output.screens.trend import draw_trend
    from spatialiq.queries.trend import trend as follow

    result = follow(warehouse, family, task, benchmark, by_recipe=recipes)
    showing.save_plot(warehouse, result, plot, look)
    showing.show(result, draw_trend, form, output)


@click.command()
@click.argument("item", required=False)
@click.option("--task", help="A task.  [default: the headline, or for one ITEM all]")
@click.option("--pool", help="The kind of runs to pool, such as mcq5.  [default: the kind with the most runs]")
@options.benchmark
@showing.sheet_output
@options.warehouse
def items(
    item: str | None,
    task: str | None,
    pool: str | None,
    benchmark: str | None,
    images: Path | None,
    limit: int | None,
    form: str,
    output: Path | None,
    warehouse: Path,
) -> None:
    """Find items whose truth is probably wrong, or show all answers to one.

    \b
    Examples:
      spatialiq items --benchmark towers
      spatialiq items 7-0 --task total
      spatialiq items --output suspects.html --images scenes/
    """
    from spatialiq.output.screens.items import draw_item_answers, draw_items
    from spatialiq.queries.item_answers import show_item
    from spatialiq.queries.items import Items, list_items

    found = (
        list_items(warehouse, task, pool, benchmark)
        if item is None
        else show_item(warehouse, item, task, pool, benchmark)
    )
    if form == "html":
        showing.write_sheet(warehouse, found, images, limit, output)
    elif isinstance(found, Items):
        showing.show(found, draw_items, form, output)
    else:
        showing.show(found, draw_item_answers, form, output)
