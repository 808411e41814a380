"""Telling a person what an ingest did."""

import shlex
from collections import Counter, defaultdict
from pathlib import Path

import click

from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.cli import terminal
from spatialiq.escapes import printable
from spatialiq.ingest.options import Outcome
from spatialiq.output.writing import show
from spatialiq.phrases import count, listed, short_path
from spatialiq.queries.causes import list_causes
from spatialiq.table import Table
from spatialiq.warehouse.runs import condition_tags

_STATUSES = ["new", "changed", "reverted", "restored", "updated", "removed", "unchanged", "skipped", "refused"]
_MOST_CAUSES = 3
_MOST_REPEATED_NOTES = 3


def show_outcomes(outcomes: list[Outcome], warehouse: Path, *, dry_run: bool = False) -> None:
    ordered = sorted(outcomes, key=lambda outcome: _STATUSES.index(outcome.status))
    if runs := [each for each in ordered if each.spec]:
        show(_tabulate_runs(runs, dry_run))
    noted: dict[str, dict[str, None]] = defaultdict(dict)
    for each in ordered:
        if each.defines and each.status != "unchanged":
            click.echo(printable(_describe_definition(each, dry_run)))
        if each.status == "refused":
            terminal.note(f"Refused {each.notes[0]}")
        elif each.status == "skipped":
            click.echo(printable(f"Skipped {short_path(each.path)}: {each.notes[0].rstrip('.')}."))
        elif each.notes:
            noted["; ".join(note.removesuffix(".") for note in each.notes)][short_path(each.path)] = None
    # A tree of checkpoints would otherwise repeat one note for each of its files.
    for notes, paths in noted.items():
        places = list(paths) if len(paths) <= _MOST_REPEATED_NOTES else [listed(list(paths), most=2)]
        for place in places:
            terminal.note(f"Note on {place}: {notes}{'' if notes.endswith('?') else '.'}")
    counts = Counter(each.status for each in ordered if not each.defines)
    totals = ", ".join(f"{n} {status}" for status, n in counts.items())
    ending = "This was a dry run: nothing was changed." if dry_run else f"The warehouse is {short_path(warehouse)}."
    click.echo(printable(f"{totals or 'No result files'}. {ending}"))
    if checked := [each for each in ordered if each.n_warnings is not None]:
        for line in (*_list_gravest_causes(checked), _summarise_warnings(checked)):
            click.echo(printable(line))


def _tabulate_runs(runs: list[Outcome], dry_run: bool) -> Table:
    nouns = {each.item_noun for each in runs}
    size = f"{nouns.pop()}s" if len(nouns) == 1 else "items"
    records = [
        {
            "status": each.status,
            "benchmark": spec.benchmark,
            "model": spec.model,
            "modality": spec.modality + (f" ({spec.n_choices})" if spec.n_choices else ""),
            "role": spec.role,
            "condition": " ".join(condition_tags(spec)),
            "family": spec.family,
            "step": spec.step,
            "size": each.n_items,
            "revision": each.revision,
            "file": each.path.name,
        }
        for each in runs
        if (spec := each.spec)
    ]
    is_default = all(record["benchmark"] == DEFAULT_BENCHMARK for record in records)
    hidden = {"benchmark", "condition"} if is_default else {"role"}
    if not is_default and all(record["modality"] == "text" for record in records):
        hidden.add("modality")
    if not dry_run:
        hidden |= {"family", "step", "file"}
    table = Table.from_records(records, [name for name in records[0] if name not in hidden])
    return Table([size if name == "size" else name for name in table.columns], table.rows)


def _describe_definition(outcome: Outcome, dry_run: bool) -> str:
    done, planned = ("Stored", "Would store") if outcome.status == "new" else ("Updated", "Would update")
    return f"{planned if dry_run else done} the definition of {outcome.defines}, from {short_path(outcome.path)}."


def _list_gravest_causes(checked: list[Outcome]) -> list[str]:
    causes, lines = list_causes(name for each in checked for name in each.warnings or ()), []
    for cause in causes[:_MOST_CAUSES]:
        runs = [each.spec.name for each in checked if each.spec and cause.check_name in (each.warnings or ())]
        lines.append(f"Warning of {cause.check_name} in {listed(runs, most=3)}. {cause.meaning}")
    if lesser := [cause.check_name for cause in causes[_MOST_CAUSES:]]:
        lines.append(f"There are also warnings of {listed(lesser)}.")
    return lines


def _summarise_warnings(checked: list[Outcome]) -> str:
    kind = "new" if all(each.status == "new" for each in checked) else "new or changed"
    runs = f"the {kind} run" if len(checked) == 1 else f"the {len(checked):,} {kind} runs"
    total = count(sum(each.n_warnings or 0 for each in checked), "warning")
    warned = [each.spec.name for each in checked if each.spec and each.n_warnings]
    if not warned:
        return f"{total} for {runs}."
    command = shlex.join(["spatialiq", "check", *(warned if len(warned) <= 3 else [])])
    return f"{total} for {runs}: see `{command}`."
