"""What a report did, for a person."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spatialiq.cli import terminal
from spatialiq.escapes import printable
from spatialiq.phrases import count, listed
from spatialiq.report import MANIFEST_STEM, PAGE_FILE

if TYPE_CHECKING:
    from spatialiq.report.pipeline import Written


def show_written(written: "Written", output_dir: Path) -> None:
    for note in written.notes:
        terminal.note(note)
    if not written.changed:
        click.echo(printable(f"Already up to date in {output_dir}: {_describe(written.files, written)}."))
    else:
        click.echo(printable(f"Wrote {_describe(written.changed, written)} to {output_dir}."))
        if kept := [name for name in written.files if "/" in name and name not in written.changed]:
            click.echo(f"Already up to date: {_describe(kept, written)}.")
    if PAGE_FILE in written.files:
        click.echo(printable(f"Open {output_dir / PAGE_FILE} to read it."))


def _describe(files: list[str], written: "Written") -> str:
    suffixes = Counter(Path(name).suffix for name in files if "/" in name)
    nouns = {".csv": "table", ".png": "figure"}
    nouns |= {suffix: f"{suffix} version" for suffix in sorted(suffixes.keys() - nouns.keys())}
    parts = [count(suffixes[suffix], noun) for suffix, noun in nouns.items() if suffixes[suffix]]
    if written.manifest.rows and any(Path(name).stem == MANIFEST_STEM for name in files):
        parts.append("the manifest")
    if PAGE_FILE in files:
        parts.append("the page")
    return listed(parts or files)
