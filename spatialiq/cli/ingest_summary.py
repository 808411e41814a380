"""What an ingest did, for a person."""

import shlex
from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING

import click

from spatialiq.cli import formats, terminal
from spatialiq.escapes import printable
from spatialiq.phrases import count, short_path
from spatialiq.table import Table

if TYPE_CHECKING:
    from spatialiq.ingest.options import Outcome

_STATUSES = ["new", "changed", "reverted", "restored", "updated", "removed", "unchanged", "skipped", "refused"]


def show_outcomes(outcomes: "list[Outcome]", warehouse: Path, *, dry_run: bool = False) -> None:
    from spatialiq.benchmarks import DEFAULT_BENCHMARK

    ordered = sorted(outcomes, key=lambda outcome: _STATUSES.index(outcome.status))
    is_plain = all(each.spec.benchmark == DEFAULT_BENCHMARK for each in ordered if each.spec)
    rows = [
        {
            "status": each.status,
            **({} if is_plain else {"benchmark": spec.benchmark}),
            "model": spec.model,
            "modality": spec.modality + (f" ({spec.n_choices})" if spec.n_choices else ""),
            **({"role": spec.role} if is_plain else {"condition": " ".join(spec.condition.values())}),
            **({"family": spec.family, "step": spec.step} if dry_run else {}),
            "scenes" if is_plain else "items": each.n_items,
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
            click.echo(printable(f"Skipped {short_path(each.path)}: {each.notes[0].rstrip('.')}."))
        elif each.notes:
            terminal.note(f"Note on {short_path(each.path)}: {'; '.join(each.notes)}.")
    totals = ", ".join(f"{n} {status}" for status, n in Counter(each.status for each in ordered).items())
    ending = "This was a dry run: nothing was changed." if dry_run else f"The warehouse is {short_path(warehouse)}."
    click.echo(printable(f"{totals or 'No files'}. {ending}"))
    if checked := [each for each in ordered if each.n_warnings is not None]:
        click.echo(printable(_warnings_line(checked)))


def _warnings_line(checked: "list[Outcome]") -> str:
    kind = "new" if all(each.status == "new" for each in checked) else "new or changed"
    runs = f"the {kind} run" if len(checked) == 1 else f"the {len(checked):,} {kind} runs"
    warned = [each.spec.name for each in checked if each.spec and each.n_warnings]
    command = shlex.join(["spatialiq", "check", *(warned if len(warned) <= 3 else [])])
    total = count(sum(each.n_warnings or 0 for each in checked), "warning")
    return f"{total} for {runs}{f': see `{command}`' * bool(warned)}."
