"""`demo` and `fetch`: two ways to get runs to try."""

import shlex
from pathlib import Path

import click

from spatialiq.cli import options, terminal
from spatialiq.errors import SpatialIQError
from spatialiq.paths import INPUT_DIR, OUTPUT_DIR, WAREHOUSE
from spatialiq.phrases import count

# --warehouse is accepted after any command, so that a wrapper script can always pass it.
_ignored_warehouse = click.option("--warehouse", hidden=True, expose_value=False)
_QUESTIONS = [
    ("leaderboard", ""),
    ("leaderboard --benchmark erqa", "  # from a harness's folder"),
    ("diagnose sim-vlm-1 --benchmark mazes", "  # a benchmark of one's own"),
    ("matrix --baseline sim-base --benchmark towers --benchmark rooms", "  # recipes with seeds"),
]


@click.command()
@click.argument("folder", type=options.PATH, default="demo", metavar="[DIR]")
@click.option("--structures", type=click.IntRange(1), default=150, show_default=True, help="Each gives 4 or 8 scenes.")
@click.option("--models", type=click.IntRange(1), default=4, show_default=True, help="Each gives 4 to 7 runs.")
@click.option(
    "--checkpoints", type=click.IntRange(0), default=4, show_default=True, help="The steps of each training run."
)
@click.option(
    "--seed", type=click.IntRange(0), default=0, show_default=True, help="The same seed gives the same files."
)
@_ignored_warehouse
@options.limits
def demo(folder: Path, structures: int, models: int, checkpoints: int, seed: int) -> None:
    """Simulate a study, then ingest and report it.

    Everything goes into DIR (default demo/), which has a warehouse of its own. No network is used.

    \b
    Example:
      spatialiq demo --structures 500
    """
    from spatialiq.cli.ingest_summary import show_outcomes
    from spatialiq.cli.summary import show_written
    from spatialiq.demo import run
    from spatialiq.demo.study import Size

    outcomes, written = run.demo(folder, Size(structures, models, checkpoints), seed, terminal.track)
    show_outcomes(outcomes, folder / WAREHOUSE)
    show_written(written, folder / OUTPUT_DIR)
    click.echo("\nAll of this is simulated. To ask it a question:")
    for question, remark in _QUESTIONS[: None if checkpoints else -1]:
        click.echo(f"  spatialiq {question} --warehouse {shlex.quote(str(folder / WAREHOUSE))}{remark}")


@click.command()
@click.option("--from", "mirror", metavar="URL_OR_FOLDER", help="A mirror that holds the files.")
@_ignored_warehouse
def fetch(mirror: str | None) -> None:
    """Download the paper's runs into inference_results/.

    Each file is checked against its published SHA-256. A file that is already there is never overwritten.

    \b
    Example:
      spatialiq fetch
    """
    from spatialiq.fetch import download

    catalogue = download.paper_runs()
    fetched = download.fetch(catalogue, INPUT_DIR, mirror, terminal.track)
    click.echo(
        f"Fetched {count(len(fetched.downloaded), 'run')} into {INPUT_DIR}/; {len(fetched.present)} already there."
    )
    if fetched.downloaded or fetched.present:
        click.echo(catalogue.credit)
    if fetched.problems:
        raise SpatialIQError("\n".join(fetched.problems))
