"""Which run or recipe fills each row of `matrix`, on each benchmark."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, natural, quote
from spatialiq.queries.result import Note
from spatialiq.queries.run_names import RunNames
from spatialiq.queries.runs import list_default_arms, short_names
from spatialiq.warehouse.runs import Run

# The keys are the names of the benchmarks that a row has.
Row = dict[str, Run]


@dataclass(frozen=True)
class Rows:
    by_name: dict[str, Row]
    baseline: str | None
    notes: list[Note]


def choose_rows(known: RunNames, current: Sequence[Run], names: Sequence[str], baseline: str | None) -> Rows:
    """Return the named rows, or one for every recipe of the current runs. The baseline's comes first."""
    benchmarks = sorted({run.benchmark for run in current})
    rows, notes = _list_named_rows(known, names, benchmarks) if names else _list_default_rows(known, current)
    if baseline is None:
        return Rows(rows, None, notes)
    own = find_row(known, baseline, benchmarks)
    name = next((name for name, row in rows.items() if _list_ids(row) == _list_ids(own)), baseline)
    # A row that is the baseline under another name, such as its recipe's, is not set against itself.
    others = {each: row for each, row in rows.items() if each != name}
    return Rows({name: own} | others, name, notes)


def _list_named_rows(known: RunNames, names: Sequence[str], benchmarks: list[str]) -> tuple[dict[str, Row], list[Note]]:
    rows: dict[str, Row] = {}
    for name in names:
        row = find_row(known, name, benchmarks)
        if _list_ids(row) not in map(_list_ids, rows.values()):
            rows[name] = row
    return rows, []


def find_row(known: RunNames, name: str, benchmarks: list[str]) -> Row:
    """A name need not mean something on every benchmark, but it must on one."""
    having = [benchmark for benchmark in benchmarks if known.match(name, benchmark)]
    if not having:
        run = next(iter(known.match(name, None)), None) or known.find(name, None)
        raise SpatialIQError(f"{quote(name)} is of {run.benchmark}, and not of {listed(benchmarks, 'or')}.")
    return {benchmark: known.find(name, benchmark) for benchmark in having}


def _list_default_rows(known: RunNames, current: Sequence[Run]) -> tuple[dict[str, Row], list[Note]]:
    """A column holds one modality, since the scores of different ones are not on one scale."""
    modalities: dict[str, Counter[str]] = defaultdict(Counter)
    for run in current:
        modalities[run.benchmark][run.modality] += 1
    shown = {name: "text" if "text" in found else found.most_common(1)[0][0] for name, found in modalities.items()}
    arms, notes = list_default_arms(known.recipes, [run for run in current if run.modality == shown[run.benchmark]])
    namesakes = defaultdict(list)
    for arm in arms:
        namesakes[arm.benchmark, arm.model].append(arm)
    rows: dict[str, Row] = defaultdict(dict)
    for alike in namesakes.values():
        for arm, name in zip(alike, short_names(alike).values(), strict=True):
            rows[name][arm.benchmark] = arm
    if others := [run for run in current if run.modality != shown[run.benchmark]]:
        kinds = listed(sorted({run.modality for run in others}))
        example = f"{others[0].model}:{others[0].modality}"
        text = f"Left out: {count(len(others), f'{kinds} run')}. Name one to show it, as in {example}."
        notes.append(Note("left_out", text, [run.run_id for run in others]))
    return {name: rows[name] for name in sorted(rows, key=natural)}, notes


def _list_ids(row: Row) -> dict[str, int]:
    return {benchmark: run.run_id for benchmark, run in row.items()}
