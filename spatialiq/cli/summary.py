"""What a report did, for a person."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spatialiq.cli import terminal
from spatialiq.escapes import printable
from spatialiq.phrases import count, listed

if TYPE_CHECKING:
    from spatialiq.report.run import Written


def show_written(written: "Written", output_dir: Path) -> None:
    from spatialiq.report.outputs import PAGE_FILE

    for note in written.notes:
        terminal.note(note)
    if written.changed:
        click.echo(printable(f"Wrote {_described(written.changed)} to {output_dir}."))
    if kept := [name for name in written.files if name not in written.changed and ("/" in name or not written.changed)]:
        click.echo(printable(f"Already up to date{f' in {output_dir}' * (not written.changed)}: {_described(kept)}."))
    if PAGE_FILE in written.files:
        click.echo(printable(f"Open {output_dir / PAGE_FILE} to read it."))


def _described(files: list[str]) -> str:
    from spatialiq.report.outputs import PAGE_FILE

    kinds = Counter(Path(name).suffix for name in files if "/" in name)
    nouns = {".csv": "table", ".png": "figure"} | {
        each: f"{each} version" for each in sorted(kinds.keys() - {".csv", ".png"})
    }
    parts = [count(kinds[suffix], noun) for suffix, noun in nouns.items() if kinds[suffix]]
    parts += ["the manifest"] * any("manifest" in name for name in files if "/" not in name) + ["the page"] * (
        PAGE_FILE in files
    )
    return listed(parts or files)
