"""`ingest` and `remove`."""

import re
from pathlib import Path
from typing import Any

import click

from spatialiq.cli import options, terminal
from spatialiq.escapes import printable
from spatialiq.ingest import ROLES
from spatialiq.paths import INPUT_DIR
from spatialiq.phrases import short_path


def _parse_condition(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str] | None:
    if not all(re.fullmatch(r"\w+=.+", each) for each in given):
        raise click.BadParameter("write it like judge=gpt-4o.")
    return dict(each.split("=", 1) for each in given) or None


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.option("--dry-run", is_flag=True, help="Check the files and show what would happen. Change nothing.")
@click.option("--replace", is_flag=True, help="Let a file from another path replace a run or a definition.")
@click.option("--prune", is_flag=True, help="Remove the runs whose files have gone from the folders given.")
@click.option("--keep-going", is_flag=True, help="Load the good files even if some are bad. Still exits 1.")
@click.option("--duplicates", type=click.Choice(["first", "last"]), help="Which to keep of an item's differing rows.")
@click.option("--model", help="For one file: the model's id.")
@click.option("--modality", help="For one file: how the model answered, such as text, mcq or image.")
@click.option("--choices", type=click.IntRange(2, 9), help="For one file: the number of choices in an mcq run.")
@click.option("--role", type=click.Choice(ROLES), help="For one file: what the responder is.")
@click.option("--family", help="For one file: the training run that a checkpoint belongs to.")
@click.option("--step", type=click.IntRange(0), help="For one file: the checkpoint's training step.")
@click.option("--display-name", help="For one file: the name shown in tables and figures.")
@click.option("--benchmark", metavar="NAME", help="For tables of your own: what to call their benchmark.")
@click.option(
    "--condition",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_parse_condition,
    help="For one file: what else sets its run apart, such as judge=gpt-4o.",
)
@options.warehouse
def ingest(
    paths: tuple[Path, ...],
    dry_run: bool,
    replace: bool,
    prune: bool,
    keep_going: bool,
    duplicates: str | None,
    warehouse: Path,
    **flags: Any,
) -> None:
    """Load new and changed result files, and benchmark definitions.

    Each PATH is a file, or a folder to search. The default is inference_results/.

    \b
    Examples:
      spatialiq ingest
      spatialiq ingest results.csv --model grpo-step500 --role checkpoint
    """
    from spatialiq.cli.ingest_summary import show_outcomes
    from spatialiq.ingest import pipeline, settings
    from spatialiq.ingest.options import IngestOptions

    request = IngestOptions(
        paths or [INPUT_DIR], settings.validated(flags, "ingest"), dry_run, replace, prune, keep_going, duplicates
    )
    outcomes = pipeline.ingest(warehouse, request, terminal.track)
    show_outcomes(outcomes, warehouse, dry_run=dry_run)
    if any(outcome.status == "refused" for outcome in outcomes):
        raise click.exceptions.Exit(1)


@click.command()
@click.argument("run")
@options.benchmark
@options.warehouse
def remove(run: str, benchmark: str | None, warehouse: Path) -> None:
    """Take a run out of the tables.

    RUN is a model, model:modality or '#run_id'. Its revisions stay in run_history and response_history.

    \b
    Example:
      spatialiq remove gpt:mcq
    """
    from spatialiq.ingest.pipeline import remove as remove_run

    removed = remove_run(warehouse, run, benchmark)
    click.echo(printable(f"Removed {removed.spec.name}."))
    if path := next((file.path for file in removed.origin.files if file.path.exists()), None):
        terminal.note(f"{short_path(path)} still exists, so an ingest of its folder may load it again.")
