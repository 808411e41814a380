"""`check`: what the views in `sql/checks/` find."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields, replace
from functools import cached_property
from itertools import groupby
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import count
from spatialiq.queries import caveats
from spatialiq.queries.causes import Cause, list_causes
from spatialiq.queries.recipes import list_members
from spatialiq.queries.result import Result, run_query
from spatialiq.queries.runs import any_simulated, benchmark_runs, current_runs, full_name, reading_runs, run_ids
from spatialiq.table import Table
from spatialiq.warehouse.benchmarks import load_benchmark
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class Finding:
    severity: str
    check_name: str
    model: str
    modality: str
    task: str | None  # None stands for the whole run.
    detail: str
    benchmark: str
    run_id: int


@dataclass(frozen=True, kw_only=True)
class Checks(Result):
    findings: list[Finding]
    benchmarks: dict[str, Benchmark]
    names: dict[int, str]  # What to call each run that was checked.

    @property
    def warnings(self) -> list[Finding]:
        return [finding for finding in self.findings if finding.severity == "warning"]

    @cached_property
    def warnings_by_cause(self) -> dict[Cause, list[Finding]]:
        return _group_by_cause(self.warnings)

    @property
    def notes_by_cause(self) -> dict[Cause, list[Finding]]:
        return _group_by_cause([finding for finding in self.findings if finding.severity == "note"])

    def to_table(self, *, with_task_names: bool = False) -> Table:
        rows = [replace(each, task=self.name_task(each)) if with_task_names else each for each in self.findings]
        return Table([field.name for field in fields(Finding)], [astuple(finding) for finding in rows])

    def name_runs(self, findings: list[Finding]) -> list[str]:
        return list(dict.fromkeys(self.names[finding.run_id] for finding in findings))

    def name_task(self, finding: Finding) -> str:
        return self.benchmarks[finding.benchmark].name_of(finding.task) if finding.task else ""

    def pick_one_per_run(self, findings: list[Finding]) -> list[tuple[Finding, int]]:
        """Return each run's finding on the headline task, or else its first, with the number of its others."""
        by_run = [list(group) for _, group in groupby(findings, lambda finding: finding.run_id)]
        return [
            (
                max(group, key=lambda finding: finding.task == self.benchmarks[finding.benchmark].headline),
                len(group) - 1,
            )
            for group in by_run
        ]


def check(warehouse: Path, names: Sequence[str] = (), benchmark: str | None = None) -> Checks:
    with reading_runs(warehouse, names, benchmark) as (connection, runs):
        if not runs:
            runs = benchmark_runs(connection, benchmark) if benchmark else current_runs(connection)
        return check_runs(connection, list_members(runs))


def check_runs(connection: Connection, runs: list[Run]) -> Checks:
    findings = run_query(Finding, connection, "findings", runs=run_ids(runs))
    warned = [finding.run_id for finding in findings if finding.severity == "warning"]
    subject = full_name(runs[0]) if len(runs) == 1 else count(len(runs), "run")
    where = f" in {len(set(warned))} of them" if warned and len(runs) > 1 else ""
    n_notes = len(findings) - len(warned)
    causes = list_causes(finding.check_name for finding in findings if finding.severity == "warning")
    gravest = f" The gravest of {len(causes)} causes is {causes[0].check_name}." if len(causes) > 1 else ""
    return Checks(
        title=f"Checks on {subject}",
        verdict=f"Checked {subject}: {count(len(warned), 'warning')}{where}, and {count(n_notes, 'note')}.{gravest}",
        notes=caveats.note_simulation(runs),
        is_simulated=any_simulated(runs),
        findings=findings,
        benchmarks={name: load_benchmark(connection, name) for name in {run.benchmark for run in runs}},
        names={run.run_id: full_name(run) for run in runs},
    )


def _group_by_cause(findings: list[Finding]) -> dict[Cause, list[Finding]]:
    causes = list_causes(finding.check_name for finding in findings)
    return {cause: [finding for finding in findings if finding.check_name == cause.check_name] for cause in causes}
