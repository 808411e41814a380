"""Which form a table takes, and where it goes."""

import math
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from spatialiq.errors import file_errors_as_refusals
from spatialiq.escapes import printable
from spatialiq.output import data, readable
from spatialiq.paths import is_special, replacing
from spatialiq.table import Batches, Table

FORMS = ["table", "csv", "json", "markdown", "latex"]
_FORM_OF_SUFFIX = {
    "": "table",
    ".txt": "table",
    ".csv": "csv",
    ".json": "json",
    ".md": "markdown",
    ".tex": "latex",
    ".parquet": "parquet",
    ".html": "html",
    ".htm": "html",
}


def choose_form(form: str | None, output: Path | None, forms: Sequence[str] = FORMS) -> str:
    suffix = output.suffix.lower() if output else ""
    if not form and _FORM_OF_SUFFIX.get(suffix) not in forms:
        raise click.UsageError(f"There is no format for {suffix} files. Choose one with --format.")
    if form == "parquet" and (output is None or _is_printed(output) or is_special(output)):
        raise click.UsageError("Parquet needs a file. Name one with --output.")
    return form or _FORM_OF_SUFFIX[suffix]


def show(table: Table, form: str = "table", output: Path | None = None) -> None:
    stream(table.columns, [table.rows], form, output)


def stream(columns: Sequence[str], batches: Batches, form: str, output: Path | None) -> None:
    emit(_text(columns, batches, form, output), output, is_data=form != "table")


@file_errors_as_refusals()
def emit(parts: Iterable[str], output: Path | None, *, is_data: bool = False) -> None:
    """Data for another program is UTF-8 whatever the terminal's encoding."""
    try:
        if output and not _is_printed(output):
            with replacing(output) as path, path.open("w", encoding="utf-8", newline="") as file:
                file.writelines(parts)
        else:
            for part in parts:
                click.echo(part.encode() if is_data else part, nl=False)
    except BrokenPipeError:  # The reader has had enough. Python would complain when it flushes the rest at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


def is_terminal(output: Path | None) -> bool:
    return _is_printed(output) and sys.stdout.isatty()


def _text(columns: Sequence[str], batches: Batches, form: str, output: Path | None) -> Iterator[str]:
    if form == "table":
        width = shutil.get_terminal_size().columns if is_terminal(output) else math.inf
        return readable.as_aligned(columns, batches, width)
    if form in ("markdown", "latex"):
        return (readable.as_markdown if form == "markdown" else readable.as_latex)(columns, batches)
    parts = data.as_csv(columns, batches, is_file=_is_file(output)) if form == "csv" else data.as_json(columns, batches)
    return map(printable, parts) if is_terminal(output) else parts


def _is_printed(output: Path | None) -> bool:
    return output is None or str(output) in ("-", "/dev/stdout")


def _is_file(output: Path | None) -> bool:
    """Say whether the output is a file, which it also is when the shell redirects it to one."""
    if output and not _is_printed(output):
        return not is_special(output)
    try:
        return stat.S_ISREG(os.fstat(sys.stdout.fileno()).st_mode)
    except (OSError, ValueError):  # Standard output was replaced, as in a notebook.
        return False
