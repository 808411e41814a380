"""`report`."""

from pathlib import Path

import click

from spatialiq.cli import options, terminal
from spatialiq.errors import SpatialIQError
from spatialiq.paths import OUTPUT_DIR
from spatialiq.report import STAGES


# click has no option with any number of values, so the words after --groups' first arrive as extra arguments.
@click.command(context_settings={"allow_extra_args": True})
@click.option(
    "--stage",
    type=click.Choice(STAGES),
    default="all",
    show_default=True,
    help="analysis writes the tables; figures draws from the tables in the output folder.",
)
@click.option(
    "--groups",
    multiple=True,
    metavar="GROUP...",
    help="Some of text, mcq5, mcq345, image and trained_text, with spaces or commas.  [default: all]",
)
@click.option("--input-dir", type=options.PATH, metavar="DIR", help="Report on exactly this folder, and store nothing.")
@click.option(
    "--output-dir", type=options.PATH, metavar="DIR", default=OUTPUT_DIR, show_default=True, help="Where to write."
)
@options.warehouse
@click.pass_context
def report(
    context: click.Context,
    stage: str,
    groups: tuple[str, ...],
    input_dir: Path | None,
    output_dir: Path,
    warehouse: Path,
) -> None:
    """Write the paper's tables, figures and manifest.

    \b
    Examples:
      spatialiq report
      spatialiq report --stage analysis --groups text mcq5 --output-dir draft
    """
    from spatialiq.cli.summary import show_written
    from spatialiq.report import run

    if context.args and not groups:
        raise click.UsageError(
            f"Got an unexpected argument ({context.args[0]}). Name a folder with --input-dir or --output-dir."
        )
    try:
        wanted = run.parse_groups([*groups, *context.args])
    except SpatialIQError as error:
        raise click.BadParameter(str(error), param_hint="--groups") from error
    written = run.report(warehouse, output_dir, stage=stage, groups=wanted, input_dir=input_dir, track=terminal.track)
    show_written(written, output_dir)
