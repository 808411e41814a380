"""`matrix`: a paper's results table, with a row per run or recipe and a column per benchmark or task."""

from collections.abc import Iterable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote
from spatialiq.queries import caveats, matrix_notes
from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.differences import add_p_values
from spatialiq.queries.matrix_columns import Column, Entry, fill_column
from spatialiq.queries.matrix_rows import Rows, choose_rows
from spatialiq.queries.measures import ACCURACY, Measure, find_obstacles, note_measure, note_obstacles
from spatialiq.queries.recipes import list_members, require_usable
from spatialiq.queries.result import Note, NothingToShowError, Result
from spatialiq.queries.run_names import RunNames
from spatialiq.queries.runs import any_simulated, current_runs, display_as, needs_adjusting, require_loaded, run_ids
from spatialiq.queries.score_notes import find_flags, note_scores
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.benchmarks import load_benchmark
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.side_by_side import run_each

_COLUMNS = """
model benchmark task n_seeds n accuracy se ci_low ci_high difference difference_se p p_holm
difference_ci_low difference_ci_high n_shared n_tests is_baseline is_best is_tied_with_best is_partial coverage warnings
chance_adjusted seed_sd step step_unit modality condition column_name column_number measure
display_name
"""
_CHANGE_COLUMNS = {name: f"difference_{name}" for name in ("se", "ci_low", "ci_high")}
_CHANGE_COLUMNS |= {"n": "n_shared"} | {name: name for name in ("difference", "p", "p_holm", "n_tests")}


@dataclass(frozen=True)
class MatrixOptions:
    names: Sequence[str] = ()
    baseline: str | None = None
    benchmarks: Sequence[str] = ()
    tasks: Sequence[str] = ()
    all_tasks: bool = False
    measure: Measure = ACCURACY

    def __post_init__(self) -> None:
        if self.tasks and self.all_tasks:
            raise SpatialIQError("Give --task or --all-tasks, not both.")


@dataclass(frozen=True, kw_only=True)
class Matrix(Result):
    rows: list[str]
    columns: dict[str, Column]  # The keys are their headings.
    baseline: str | None
    measure: Measure

    @property
    def entries(self) -> list[Entry]:
        return [entry for column in self.columns.values() for entry in column.entries.values()]

    @cached_property
    def display_names(self) -> dict[str, str]:
        runs = {row: entry.run for column in reversed(self.columns.values()) for row, entry in column.entries.items()}
        return {row: display_as(runs[row], row) for row in self.rows}

    def to_table(self) -> Table:
        records = (
            self._to_record(row, heading)
            for row in self.rows
            for heading, column in self.columns.items()
            if row in column.entries
        )
        return Table.from_records(records, _COLUMNS.split())

    def _to_record(self, row: str, heading: str) -> dict[str, object]:
        entry = self.columns[heading].entries[row]
        return {
            **vars(entry.run),
            **vars(entry.score),
            **vars(entry),
            **{column: getattr(entry.change, name, None) for name, column in _CHANGE_COLUMNS.items()},
            "model": row,
            "display_name": self.display_names[row],
            "n_seeds": entry.score.n_seeds,
            "is_baseline": row == self.baseline,
            "warnings": " ".join(entry.warnings) or None,
            "chance_adjusted": self.columns[heading].is_chance_adjusted,
            "measure": self.measure.label,
            "column_name": heading,
            "column_number": 1 + list(self.columns).index(heading),
        }


def matrix(warehouse: Path, options: MatrixOptions) -> Matrix:
    with ExitStack() as stack:
        connection = stack.enter_context(store.reading(warehouse))
        current = current_runs(connection)
        for name in options.benchmarks:
            require_loaded(name, current)
        current = [run for run in current if run.benchmark in options.benchmarks or not options.benchmarks]
        rows = choose_rows(RunNames(connection), current, options.names, options.baseline)
        members = list_members(run for row in rows.by_name.values() for run in row.values())
        if not all(run.is_current for run in members):
            stack.close()
            connection = stack.enter_context(store.with_revisions(warehouse, run_ids(members)))
        return tabulate(connection, rows, options)


def tabulate(connection: Connection, rows: Rows, options: MatrixOptions) -> Matrix:
    used = {benchmark for row in rows.by_name.values() for benchmark in row}
    order = [name for name in dict.fromkeys(options.benchmarks or sorted(used)) if name in used]
    benchmarks = [load_benchmark(connection, name) for name in order]
    chosen = dict(zip(order, zip(benchmarks, _choose_tasks(benchmarks, options), strict=True), strict=True))
    filled = run_each(connection, order, lambda cursor, name: _fill_columns(cursor, *chosen[name], rows, options))
    columns = [column for own_columns, _ in filled for column in own_columns]
    titles = [benchmark.title for benchmark in benchmarks]
    labels = titles if len(set(titles)) == len(titles) else order  # Two benchmarks may have one title.
    notes = {label: own_notes for label, (_, own_notes) in zip(labels, filled, strict=True)}
    if not columns:
        why = [note.text for note in (*matrix_notes.merge_notes(notes), *rows.notes) if note.kind == "left_out"]
        raise NothingToShowError(" ".join(["None of these runs has a score to show.", *why]))
    by_heading = _name_columns(_correct_together(columns), is_by_task=bool(options.tasks or options.all_tasks))
    shown = [name for name in rows.by_name if any(name in column.entries for column in columns)]
    runs = [entry.run for column in columns for entry in column.entries.values()]
    return Matrix(
        title=make_title(columns, rows.baseline, options.measure),
        verdict=matrix_notes.judge_table(by_heading, rows.baseline),
        notes=[
            *matrix_notes.merge_notes(notes),
            *matrix_notes.note_rows(by_heading, rows),
            *rows.notes,
            *caveats.note_simulation(runs),
        ],
        is_simulated=any_simulated(runs),
        rows=shown,
        columns=by_heading,
        baseline=rows.baseline,
        measure=options.measure,
    )


def make_title(columns: Iterable[Column], baseline: str | None, measure: Measure) -> str:
    titles = list(dict.fromkeys(column.benchmark.title for column in columns))
    against = f", against {baseline}" if baseline else ""
    by = "" if measure == ACCURACY else f", by {measure.label}"
    return f"Results on {listed(titles) if len(titles) < 4 else count(len(titles), 'benchmark')}{against}{by}"


def _choose_tasks(benchmarks: list[Benchmark], options: MatrixOptions) -> list[list[str]]:
    if options.all_tasks:
        return [benchmark.in_order(benchmark.tasks) for benchmark in benchmarks]
    for given in options.tasks:
        if any(benchmark.match_tasks(given) for benchmark in benchmarks):
            continue
        if len(benchmarks) == 1:
            benchmarks[0].find_task(given)  # This refuses it, and lists the tasks.
        raise SpatialIQError(
            f"None of these benchmarks has a task {quote(given)}. With one --benchmark, this lists its tasks."
        )
    return [
        list(dict.fromkeys(chain(*map(benchmark.match_tasks, options.tasks or [benchmark.headline]))))
        for benchmark in benchmarks
    ]


def _fill_columns(
    connection: Connection, benchmark: Benchmark, tasks: list[str], rows: Rows, options: MatrixOptions
) -> tuple[list[Column], list[Note]]:
    if not tasks:
        return [], [Note("left_out", "Left out, since it has none of those tasks.")] if options.benchmarks else []
    by_name = {name: row[benchmark.name] for name, row in rows.by_name.items() if benchmark.name in row}
    runs, names = list(by_name.values()), {run.run_id: name for name, run in by_name.items()}
    require_usable(list({run.run_id: run for run in runs}.values()))
    scores = rank_arms(connection, runs, tasks, adjust=needs_adjusting(runs), measure=options.measure)
    obstacles = [each for each in find_obstacles(connection, runs, options.measure) if each.task in tasks]
    columns, notes = [], note_obstacles(obstacles, options.measure)
    for task in tasks:
        if own := [score for score in scores if score.task == task]:
            column, untested = fill_column(
                connection, benchmark, by_name, own, by_name.get(str(rows.baseline)), options.measure
            )
            columns.append(column)
            notes += untested
    return columns, [
        *caveats.note_adjusting(runs),
        *note_measure(connection, benchmark, runs, options.measure),
        *caveats.note_unlike_scoring(benchmark, runs),
        *matrix_notes.note_conditions(benchmark, by_name),
        *note_scores(benchmark, runs, scores, names, find_flags(connection, runs, tasks)),
        *{note.text: note for note in notes}.values(),
        *caveats.note_few_clusters(benchmark, [score.n_clusters for score in scores]),
    ]


def _correct_together(columns: list[Column]) -> list[Column]:
    """Holm's correction is over every difference from the baseline in the table."""
    changes = [entry.change for column in columns for entry in column.entries.values() if entry.change]
    corrected = {(test.task, test.pair): test for test in add_p_values(changes)}

    def correct(entry: Entry) -> Entry:
        return replace(entry, change=corrected[entry.change.task, entry.change.pair]) if entry.change else entry

    return [replace(each, entries={name: correct(entry) for name, entry in each.entries.items()}) for each in columns]


def _name_columns(columns: list[Column], *, is_by_task: bool) -> dict[str, Column]:
    """Titles and names need not be unique, so the ids stand in where they are not."""
    has_several = len({column.benchmark.name for column in columns}) > 1

    def name_column(benchmark: str, task: str) -> str:
        return benchmark if not is_by_task else f"{benchmark} ({task})" if has_several else task

    named = {name_column(each.benchmark.title, each.benchmark.name_of(each.task)): each for each in columns}
    return (
        named if len(named) == len(columns) else {name_column(each.benchmark.name, each.task): each for each in columns}
    )
