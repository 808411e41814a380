"""`check`: what the views in `sql/checks/` find."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from spatialiq.answers.answer import Answer
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.cautions import of_simulation
from spatialiq.answers.runs import any_simulated, current_runs, full_name, of_benchmark, reading_runs
from spatialiq.phrases import count
from spatialiq.table import Record
from spatialiq.warehouse import sql_folders
from spatialiq.warehouse.engine import Connection, fetch


def check(warehouse: Path, names: Sequence[str] = (), benchmark: str | None = None) -> Answer:
    with reading_runs(warehouse, names, benchmark) as (connection, runs):
        return check_runs(
            connection, runs or (of_benchmark(connection, benchmark) if benchmark else current_runs(connection))
        )


def check_runs(connection: Connection, runs: list[Record]) -> Answer:
    table = fetch(connection, "from checks.findings where list_contains(?, run_id)", [[run["run_id"] for run in runs]])
    warnings = [row for row in table.records() if row["severity"] == "warning"]
    subject = full_name(runs[0]) if len(runs) == 1 else count(len(runs), "run")
    where = f" in {len({row['run_id'] for row in warnings})} of them" if warnings and len(runs) > 1 else ""
    benchmarks = {name: Benchmark.named(connection, name) for name in {run["benchmark"] for run in runs}}
    n_notes = len(table.rows) - len(warnings)
    return Answer(
        title=f"Checks on {subject}",
        table=table,
        verdict=f"Checked {subject}: {count(len(warnings), 'warning')}{where}, and {count(n_notes, 'note')}.",
        notes=of_simulation(runs),
        benchmark=benchmarks[runs[0]["benchmark"]],
        benchmarks=benchmarks,
        names={run["run_id"]: full_name(run) for run in runs},
        is_simulated=any_simulated(runs),
    )


def meaning_of(check_name: str) -> str:
    """The first line of the check's header."""
    return sql_folders.schema_files("checks")[check_name].partition("\n")[0].removeprefix("-- ")


def one_per_run(findings: list[Record], answer: Answer) -> list[tuple[Record, int]]:
    """Of one check's findings, each run's on the headline task or else its first, and how many others it has."""
    by_run = [list(rows) for _, rows in groupby(findings, lambda row: row["run_id"])]
    return [
        (max(rows, key=lambda row: row["task"] == answer.benchmarks[row["benchmark"]].headline_task), len(rows) - 1)
        for rows in by_run
    ]


def task_of(finding: Record, answer: Answer) -> str:
    """Its task's name, or nothing for a whole run."""
    return answer.benchmarks[finding["benchmark"]].name_of(finding["task"] or "")
