"""What an ingest and a report did, for a person."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spatialiq.cli import formats, terminal
from spatialiq.phrases import count, short_path
from spatialiq.table import Table

if TYPE_CHECKING:
    from spatialiq.ingest.request import Outcome
    from spatialiq.report.run import Written

_STATUSES = ["new", "changed", "reverted", "restored", "updated", "removed", "unchanged", "skipped", "refused"]


def show_outcomes(outcomes: "list[Outcome]", warehouse: Path, *, dry_run: bool = False) -> None:
    ordered = sorted(outcomes, key=lambda outcome: _STATUSES.index(outcome.status))
    rows = [
        {
            "status": each.status,
            "model": spec.model,
            "modality": spec.modality + (f" ({spec.n_choices})" if spec.n_choices else ""),
            "role": spec.role,
            **({"family": spec.family, "step": spec.step} if dry_run else {}),
            "scenes": each.n_items,
            "revision": each.revision,
            **({"file": each.path.name} if dry_run else {}),
        }
        for each in ordered
        if (spec := each.spec)
    ]
    if rows:
        formats.show(Table(list(rows[0]), [tuple(row.values()) for row in rows]))
    for each in ordered:
        if each.status == "refused":
            terminal.note(f"Refused {each.notes[0]}")
        elif each.status == "skipped":
            click.echo(terminal.printable(f"Skipped {short_path(each.path)}: {each.notes[0].rstrip('.')}."))
        elif each.notes:
            terminal.note(f"Note on {short_path(each.path)}: {'; '.join(each.notes)}.")
    totals = ", ".join(f"{n} {status}" for status, n in Counter(each.status for each in ordered).items())
    ending = "This was a dry run: nothing was changed." if dry_run else f"The warehouse is {short_path(warehouse)}."
    click.echo(terminal.printable(f"{totals or 'No files'}. {ending}"))
    if counts := [each.n_warnings for each in ordered if each.n_warnings is not None]:
        runs = "the new run" if len(counts) == 1 else f"the {len(counts):,} new runs"
        advice = ": see `spatialiq check`" if any(counts) else ""
        click.echo(f"{count(sum(counts), 'warning')} for {runs}{advice}.")


def show_written(written: "Written", output_dir: Path) -> None:
    for note in written.notes:
        terminal.note(note)
    parts = [count(n, noun) for n, noun in ((written.n_tables, "table"), (written.n_figures, "figure")) if n]
    listed = f"{', '.join(parts)} and the manifest" if parts else "the manifest"
    click.echo(terminal.printable(f"Wrote {listed} to {output_dir}."))
