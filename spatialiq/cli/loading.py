"""`ingest` and `remove`."""

import re
from pathlib import Path
from typing import Any

import click

from spatialiq.cli import options, terminal
from spatialiq.escapes import printable
from spatialiq.ingest import ROLES, STEP_UNITS
from spatialiq.paths import INPUT_DIR
from spatialiq.phrases import count, short_path


def _parse_condition(
    _context: click.Context, _option: click.Parameter, given: tuple[str, ...]
) -> dict[str, str] | None:
    if not all(re.fullmatch(r"\w+=.+", each) for each in given):
        raise click.BadParameter("write it like judge=gpt-4o.")
    return dict(each.split("=", 1) for each in given) or None


def _parse_columns(_context: click.Context, _option: click.Parameter, given: tuple[str, ...]) -> dict[str, str] | None:
    pairs = [re.fullmatch(r"\s*(\w+)\s*=(.*\S.*)", each) for each in given]
    if not all(pairs):
        raise click.BadParameter("write it like item=question_id.")
    columns = {pair[1].lower(): pair[2] for pair in pairs if pair}
    if len(columns) < len(set(given)):
        raise click.BadParameter("it names one role twice. List a wide table's scores like score=a,b,c.")
    return columns or None


@click.command()
@click.argument("paths", nargs=-1, type=options.PATH, metavar="[PATH]...")
@click.option("--dry-run", is_flag=True, help="Check the files and show what would happen. Change nothing.")
@click.option("--replace", is_flag=True, help="Let a file from another path replace a run or a definition.")
@click.option("--prune", is_flag=True, help="Remove the runs whose files have gone from the folders given.")
@click.option("--keep-going", is_flag=True, help="Load the good files even if some are bad. Still exits 1.")
@click.option("--duplicates", type=click.Choice(["first", "last"]), help="Which to keep of an item's differing rows.")
@click.option("--model", help="For one run: the model's id.")
@click.option("--modality", help="For one run: how the model answered, such as text, mcq or image.")
@click.option("--choices", type=click.IntRange(2, 9), help="For one run: the number of choices in an mcq run.")
@click.option("--role", type=click.Choice(ROLES), help="For one run: what the responder is.")
@click.option("--family", help="For one run: the training run that a checkpoint belongs to.")
@click.option("--step", type=click.IntRange(0), help="For one run: the checkpoint's training step.")
@click.option("--display-name", help="For one run: its name in figures and in a manuscript's tables.")
@click.option("--benchmark", metavar="NAME", help="For tables of your own: what to call their benchmark.")
@click.option(
    "--condition",
    multiple=True,
    metavar="KEY=VALUE",
    callback=_parse_condition,
    help="For one run: what else sets it apart, such as judge=gpt-4o.",
)
@click.option("--seed", type=click.IntRange(0), help="For one run: the training seed, which joins the model's id.")
@click.option(
    "--column",
    "columns",
    multiple=True,
    metavar="ROLE=NAME",
    callback=_parse_columns,
    help="For tables of your own: the column that holds a role, such as item=question_id.",
)
@click.option("--recipe", help="For one run: the way of training that its seeds have in common.")
@click.option("--step-unit", type=click.Choice(STEP_UNITS), help="For one run: what its step counts.")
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

    Each PATH is a file, a folder to search, or another warehouse to merge. The default is inference_results/.
    The output of lmms-eval, VLMEvalKit, Inspect AI and lm-evaluation-harness needs no flags, and nor does a tree of
    checkpoints such as grpo/seed1/checkpoint-400/. A tree of raw replies is scored as it is loaded.

    \b
    Examples:
      spatialiq ingest
      spatialiq ingest results.csv --model grpo-step500 --role checkpoint
      spatialiq ingest scores.jsonl --benchmark mazes --column item=maze --column score=solved
      spatialiq ingest colleague.duckdb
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
@click.option("--purge", is_flag=True, help="Delete all its revisions and replies from the file, for good.")
@click.option("--yes", is_flag=True, help="Purge without asking first.")
@options.warehouse
def remove(run: str, benchmark: str | None, purge: bool, yes: bool, warehouse: Path) -> None:
    """Take a run out of the tables.

    RUN is a model, model:modality or '#run_id'. Its revisions stay in run_history and response_history,
    unless it is purged.

    \b
    Example:
      spatialiq remove gpt:mcq
    """
    from spatialiq.ingest import removal

    if purge:
        revisions = removal.list_revisions(warehouse, run, benchmark)
        removed = revisions[-1]
        what = f"{removed.spec.name}, with {count(len(revisions), 'revision')}"
        if not yes:
            click.confirm(printable(f"Delete {what}, from {short_path(warehouse)} for good?"), abort=True)
        removal.purge(warehouse, revisions)
        click.echo(printable(f"Purged {what}. Reports and exports that were written earlier still have it."))
    else:
        removed = removal.remove(warehouse, run, benchmark)
        click.echo(printable(f"Removed {removed.spec.name}."))
    if path := next((file.path for file in removed.origin.files if file.path.exists()), None):
        terminal.note(f"{short_path(path)} still exists, so a later ingest may load it again.")
