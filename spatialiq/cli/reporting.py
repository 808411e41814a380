"""`report`."""

from pathlib import Path

import click

from spatialiq.cli import options, showing, terminal
from spatialiq.paths import OUTPUT_DIR
from spatialiq.report import STAGES
from spatialiq.report.figure_specs import Look


class _WithLists(click.Command):
    """click has no option with any number of values, so `--runs a b` is rewritten as `--runs a --runs b`."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        lists = {flag for each in self.params if each.multiple for flag in each.opts}
        rewritten: list[str] = []
        flag = None
        for word in args:
            if word.startswith("-") and rewritten[-1:] != [flag]:
                flag = word.partition("=")[0] if word.partition("=")[0] in lists else None
            elif flag and rewritten[-1] != flag:
                rewritten.append(flag)
            rewritten.append(word)
        return super().parse_args(ctx, rewritten)


@click.command(cls=_WithLists, context_settings={"allow_extra_args": True})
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
    help="Only these groups, such as text or mcq5. A benchmark that has none of them is reported whole.",
)
@click.option("--runs", multiple=True, metavar="RUN...", help="Only these runs, with pooled statistics recomputed.")
@click.option("--table-format", multiple=True, metavar="FORMAT...", help="Also write latex or markdown tables.")
@click.option("--figure-format", multiple=True, metavar="FORMAT...", help="Also draw pdf or svg figures.")
@showing.look
@click.option("--baseline", metavar="RUN", help="Set every run and recipe against this one on the page.")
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
    runs: tuple[str, ...],
    table_format: tuple[str, ...],
    figure_format: tuple[str, ...],
    look: Look,
    baseline: str | None,
    input_dir: Path | None,
    output_dir: Path,
    warehouse: Path,
) -> None:
    """Write every benchmark's tables and figures, and a page to read them on.

    \b
    Examples:
      spatialiq report
      spatialiq report --stage analysis --groups text mcq5 --output-dir draft
      spatialiq report --runs human qwen gemini --table-format latex --figure-format pdf
      spatialiq report --style spatialiq.column --bare --figure-format pdf
    """
    from spatialiq.cli.summary import show_written
    from spatialiq.report import pipeline
    from spatialiq.report.options import OptionError, ReportOptions

    if context.args:
        raise click.UsageError(
            f"Got an unexpected argument ({context.args[0]}). Name a folder with --input-dir or --output-dir."
        )
    try:
        chosen = ReportOptions.parse(stage, groups, runs, table_format, figure_format, input_dir, look, baseline)
        written = pipeline.report(warehouse, output_dir, chosen, terminal.track)
    except OptionError as error:
        raise click.UsageError(str(error)) from error
    show_written(written, output_dir)
