"""The `spatialiq` command. Commands import their work when they run, so that starting is quick."""

import io
import logging
import sys
from typing import Any

import click

from spatialiq import __version__
from spatialiq.cli import examples, loading, querying, questions, reporting, studies
from spatialiq.cli.interrupts import interruptible
from spatialiq.errors import SpatialIQError, file_errors_as_refusals
from spatialiq.escapes import printable
from spatialiq.progress import log


class _Commands(click.Group):
    """Lists commands in the order that they are used, and turns refusals into a message and exit code 1."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(errors="backslashreplace")  # For a name that the terminal cannot encode.
        handler = logging.StreamHandler(sys.stderr)
        log.addHandler(handler)
        try:
            with interruptible(), file_errors_as_refusals():
                return super().invoke(ctx)
        except SpatialIQError as error:
            raise click.ClickException(printable(str(error))) from error
        finally:
            log.removeHandler(handler)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, prog_name="spatialiq")
def main() -> None:
    """A DuckDB warehouse for spatial-reasoning evaluations of vision-language models.

    \b
    Try it on simulated runs:  spatialiq demo
    Reproduce the paper:       spatialiq fetch && spatialiq ingest && spatialiq report
    """


for _command in (
    loading.ingest,
    reporting.report,
    questions.leaderboard,
    questions.compare,
    studies.matrix,
    studies.trend,
    questions.diagnose,
    studies.items,
    questions.check,
    querying.query,
    querying.views,
    querying.runs,
    loading.remove,
    querying.export,
    examples.demo,
    examples.fetch,
):
    main.add_command(_command)
