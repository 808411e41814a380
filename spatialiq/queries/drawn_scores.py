"""The scores that a figure of some chosen runs or recipes shows, by task or by factor."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, quote, suggest
from spatialiq.queries import caveats
from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.batches import fetch_for_runs
from spatialiq.queries.recipes import list_members
from spatialiq.queries.result import Note, NothingToShowError, Result
from spatialiq.queries.runs import any_simulated, full_name, load_common_benchmark, short_names
from spatialiq.queries.score_notes import find_flags, note_scores
from spatialiq.queries.scores import RankedScore
from spatialiq.queries.seed_notes import note_arms
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run
from spatialiq.warehouse.sql_folders import sql_files

_COLUMNS = "run model display_name recipe task task_name accuracy ci_low ci_high is_partial is_drawn"


@dataclass(frozen=True, kw_only=True)
class DrawnScores(Result):
    table: Table
    runs: list[Run]

    def to_table(self) -> Table:
        return self.table


def list_scores_by_task(connection: Connection, runs: list[Run], given_tasks: Sequence[str]) -> DrawnScores:
    """Without tasks, take the headline and those that the benchmark draws."""
    benchmark = load_common_benchmark(connection, runs)
    usual = [benchmark.headline, *(task.task for task in benchmark.tasks.values() if task.is_drawn)]
    tasks = list(dict.fromkeys(map(benchmark.find_task, given_tasks) if given_tasks else usual))
    scores = sorted(rank_arms(connection, runs, tasks), key=lambda score: tasks.index(score.task))
    by_id, names = {run.run_id: run for run in runs}, short_names(runs)
    records = (
        vars(by_id[score.run_id])
        | vars(score)
        | {"run": names[score.run_id], "task_name": benchmark.name_of(score.task), "is_drawn": True}
        for score in scores
    )
    return _describe(connection, benchmark, runs, tasks, scores, Table.from_records(records, _COLUMNS.split()))


def list_scores_by_factor(connection: Connection, runs: list[Run], task: str | None, factor: str | None) -> DrawnScores:
    """Slices have no intervals over seeds, so a recipe is shown as its seeds' runs."""
    runs = list_members(runs)
    benchmark = load_common_benchmark(connection, runs)
    task = benchmark.headline if task is None else benchmark.find_task(task)
    table = fetch_slices(connection, runs, task)
    if not (table.rows or benchmark.factors):
        raise NothingToShowError(f"{benchmark.title} has no factors. List some under `factors` in a benchmark.toml.")
    if table.rows and factor is not None:
        column, wanted = table.columns.index("factor"), _find_factor(table, factor)
        table = Table(table.columns, [row for row in table.rows if row[column] == wanted])
    return _describe(connection, benchmark, runs, [task], rank_arms(connection, runs, [task]), table)


def fetch_slices(connection: Connection, runs: list[Run], task: str) -> Table:
    """Return each run's score on the task at each level of each factor."""
    table = fetch_for_runs(connection, sql_files("queries")["benchmark_slices"], runs, task)
    rows = sorted(table.rows, key=lambda row: row[-1])
    return with_run_names(Table(table.columns[:-1], [row[:-1] for row in rows]), runs)


def name_runs(runs: Sequence[Run]) -> dict[int, str]:
    """A past revision needs its number only beside another revision of its run."""
    return short_names([replace(run, is_current=True) for run in runs])


def with_run_names(table: Table, runs: Sequence[Run]) -> Table:
    """Put a column of the runs' names before the table's first, which is `run_id`."""
    names = name_runs(runs)
    return Table(["run", *table.columns], [(names[row[0]], *row) for row in table.rows])


def _find_factor(slices: Table, given: str) -> str:
    names = {row["factor"]: row["factor_name"] for row in slices.records()}
    for factor, name in names.items():
        if given.casefold() in (factor.casefold(), name.casefold()):
            return str(factor)
    raise SpatialIQError(f"There is no factor {quote(given)}: choose from {', '.join(names)}.{suggest(given, names)}")


def _describe(
    connection: Connection,
    benchmark: Benchmark,
    runs: list[Run],
    tasks: list[str],
    scores: list[RankedScore],
    table: Table,
) -> DrawnScores:
    if not table.rows:
        names = listed([benchmark.name_of(task) for task in tasks], "or", most=4)
        raise NothingToShowError(f"None of these runs has a score to show on {names}.")
    scored, short = {score.run_id for score in scores}, short_names(runs)
    unscored = {run.run_id: full_name(run) for run in runs if run.run_id not in scored}
    notes: list[Note] = [
        *caveats.note_unlike_scoring(benchmark, runs),
        *note_scores(benchmark, runs, scores, short, find_flags(connection, runs, tasks)),
        *note_arms(runs, [score for score in scores if score.task == tasks[0]], short),
        *caveats.note_runs("left_out", "Left out, with no score on these tasks", unscored),
    ]
    return DrawnScores(
        title=benchmark.title, verdict="", notes=notes, is_simulated=any_simulated(runs), table=table, runs=runs
    )
