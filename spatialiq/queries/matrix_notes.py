"""The notes and the verdict under a results table."""

from collections import defaultdict
from dataclasses import replace

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import count, listed
from spatialiq.queries import seed_notes
from spatialiq.queries.matrix_columns import Column
from spatialiq.queries.matrix_rows import Rows
from spatialiq.queries.recipes import Arm
from spatialiq.queries.result import Note
from spatialiq.queries.verdicts import describe_deciding_correction
from spatialiq.warehouse.runs import Run

_MOST_NAMED = 4


def merge_notes(by_benchmark: dict[str, list[Note]]) -> list[Note]:
    """Say which benchmarks each note is about, unless the table has only one."""
    if len(by_benchmark) == 1:
        return next(iter(by_benchmark.values()))
    titles = defaultdict(list)
    first: dict[str, Note] = {}
    for title, notes in by_benchmark.items():
        for note in notes:
            titles[note.text].append(title)
            first.setdefault(note.text, note)
    return [replace(note, text=f"On {listed(titles[text], most=_MOST_NAMED)}: {text}") for text, note in first.items()]


def note_conditions(benchmark: Benchmark, rows: dict[str, Run]) -> list[Note]:
    """A row's name does not show its condition, as it does on a leaderboard."""
    settings = {name: {"modality": run.modality} | run.condition for name, run in rows.items()}
    parts = []
    for key in sorted({key for each in settings.values() for key in each} - {*benchmark.scores_differ_by}):
        by_value = defaultdict(list)
        for name, each in settings.items():
            by_value[each.get(key, "none")].append(name)
        if len(by_value) > 1:
            values = [f"{value} for {listed(names, most=3)}" for value, names in by_value.items()]
            parts.append(f"{key} ({'; '.join(values)})")
    return [Note("incomparable", f"The rows differ in {listed(parts)}.")] if parts else []


def note_rows(columns: dict[str, Column], rows: Rows) -> list[Note]:
    """Say which seeds and step each row is of, and which rows and baselines have no score."""
    entries = [(name, entry) for column in columns.values() for name, entry in column.entries.items()]
    arms = {entry.run.run_id: entry.run for _, entry in entries if isinstance(entry.run, Arm)}
    names = {entry.run.run_id: name for name, entry in entries}
    notes = [
        *_note_seeds_used(columns),
        *seed_notes.note_few_seeds(list(arms.values()), [entry.score for _, entry in entries], names),
        *seed_notes.note_single_seeds([entry.run for _, entry in entries], "Name a recipe to use all its seeds."),
    ]
    if unscored := [name for name in rows.by_name if not any(name in each.entries for each in columns.values())]:
        notes.append(Note("left_out", f"Left out, with no score in any column: {listed(unscored, most=12)}."))
    if rows.baseline and (bare := [name for name, each in columns.items() if rows.baseline not in each.entries]):
        notes.append(Note("untested", f"No differences on {listed(bare, most=6)}, where {rows.baseline} has no score."))
    return notes


def judge_table(columns: dict[str, Column], baseline: str | None) -> str:
    if baseline is None:
        return _judge_best(columns)
    changes = [
        (name, heading, entry.change)
        for heading, each in columns.items()
        for name, entry in each.entries.items()
        if entry.change
    ]
    tested = [change for _, _, change in changes if change.p is not None]
    if not tested:
        return f"No row could be tested against {baseline}."
    sides: list[dict[str, list[str]]] = [defaultdict(list), defaultdict(list)]
    for name, heading, change in changes:
        if change.is_significant:
            sides[change.difference < 0][name].append(heading)
    better, worse = (_list_cells(side) for side in sides)
    return (
        f"Significantly better than {baseline}: {better}. Significantly worse: {worse}"
        f"{describe_deciding_correction(tested).replace(' after', ', after')}."
    )


def _judge_best(columns: dict[str, Column]) -> str:
    clear, close = defaultdict(list), []
    for heading, column in columns.items():
        best = [name for name, entry in column.entries.items() if entry.is_best]
        rivals = [entry for entry in column.entries.values() if entry.competes and not entry.is_best]
        if len(best) == 1 and all(entry.is_tied_with_best is False for entry in rivals):
            clear[best[0]].append(heading)
        elif best:
            close.append(heading)
    sentences = [f"Significantly ahead of the rest: {_list_cells(clear)}."] if clear else []
    if close:
        sentences.append(f"No row is significantly ahead of all the rest on {listed(close, most=_MOST_NAMED)}.")
    entries = [entry for column in columns.values() for entry in column.entries.values()]
    if clear and any(entry.run.role == "human" for entry in entries):
        sentences.append("Humans do not compete.")
    return " ".join(sentences) or "No column has two scores that can be ranked."


def _list_cells(headings: dict[str, list[str]]) -> str:
    cells = [
        f"{name} on {listed(own) if len(own) <= _MOST_NAMED else count(len(own), 'column')}"
        for name, own in headings.items()
    ]
    shown = cells if len(cells) <= 6 else [*cells[:5], f"and {len(cells) - 5} other rows"]
    return "; ".join(shown) or "none"


def _note_seeds_used(columns: dict[str, Column]) -> list[Note]:
    """A recipe's last common step may be another on each benchmark, and then its row is of several checkpoints."""
    used: dict[str, dict[str, dict[str, None]]] = defaultdict(lambda: defaultdict(dict))
    steps = defaultdict(set)
    for column in columns.values():
        for name, entry in column.entries.items():
            if isinstance(entry.run, Arm):
                used[name][seed_notes.describe_arm(entry.run)][column.benchmark.title] = None
                steps[name].add((entry.run.step_unit, entry.run.step))
    descriptions = {
        name: next(iter(own))
        if len(own) == 1
        else ", but ".join(f"on {listed([*titles], most=3)} {text}" for text, titles in own.items())
        for name, own in used.items()
    }
    notes = seed_notes.note_seeds_used(descriptions)
    if mixed := [name for name, own in steps.items() if len(own) > 1]:
        text = f"Not of one step in every column: {listed(mixed, most=8)}. A name like grpo-step300 fixes the step."
        notes.append(Note("incomparable", text))
    return notes
