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

_COMMANDS_BY_JOB = {
    "Load results": [loading.ingest, questions.check, querying.runs, loading.remove],
    "Rank and compare": [questions.leaderboard, questions.compare, studies.trend],
    "Find what goes wrong": [questions.diagnose, studies.items],
    "Write it up": [studies.matrix, reporting.report],
    "Ask in SQL": [querying.query, querying.views, querying.export],
    "Try it out": [examples.demo, examples.fetch],
}


class _Commands(click.Group):
    """Lists the commands by job, and turns refusals into a message and exit code 1."""

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, self.commands))
        for job, commands in _COMMANDS_BY_JOB.items():
            with formatter.section(job):
                formatter.write_dl([(str(each.name).ljust(width), each.get_short_help_str(200)) for each in commands])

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
    Tabulate a harness's runs: spatialiq ingest logs/ && spatialiq matrix
    Try it on simulated runs:  spatialiq demo
    Reproduce the paper:       spatialiq fetch && spatialiq ingest && spatialiq report
    """


for _commands in _COMMANDS_BY_JOB.values():
    for _command in _commands:
        main.add_command(_command)
