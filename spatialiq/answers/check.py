"""`check`: what the views in `sql/checks/` find."""

from collections.abc import Sequence
from pathlib import Path

from spatialiq.answers.answer import Answer
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.cautions import of_simulation
from spatialiq.answers.runs import any_simulated, full_name, no_runs, reading_runs
from spatialiq.phrases import count
from spatialiq.table import Record
from spatialiq.warehouse import definitions
from spatialiq.warehouse.engine import Connection, fetch


def check(warehouse: Path, names: Sequence[str] = ()) -> Answer:
    with reading_runs(warehouse, names) as (connection, runs):
        return check_runs(connection, runs or fetch(connection, "from core.run_history where is_current").records())


def check_runs(connection: Connection, runs: list[Record]) -> Answer:
    if not runs:
        raise no_runs()
    table = fetch(connection, "from checks.findings where list_contains(?, run_id)", [[run["run_id"] for run in runs]])
    warnings = [row for row in table.records() if row["severity"] == "warning"]
    subject = full_name(runs[0]) if len(runs) == 1 else count(len(runs), "run")
    where = f" in {len({row['run_id'] for row in warnings})} of them" if warnings and len(runs) > 1 else ""
    n_notes = len(table.rows) - len(warnings)
    return Answer(
        title=f"Checks on {subject}",
        table=table,
        verdict=f"Checked {subject}: {count(len(warnings), 'warning')}{where}, and {count(n_notes, 'note')}.",
        notes=of_simulation(runs),
        benchmark=Benchmark.named(connection),
        names={run["run_id"]: full_name(run) for run in runs},
        is_simulated=any_simulated(runs),
    )


def meaning_of(check_name: str) -> str:
    """The first line of the check's header."""
    return definitions.sql_files("checks")[check_name].partition("\n")[0].removeprefix("-- ")
