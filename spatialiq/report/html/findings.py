"""What the page asks of the warehouse, beyond the paper's tables."""

from dataclasses import dataclass

from spatialiq.answers.answer import Answer
from spatialiq.answers.check import check_runs
from spatialiq.answers.diagnose import diagnose_runs
from spatialiq.answers.leaderboard import rank
from spatialiq.report.outputs import group_descriptions
from spatialiq.report.source import Source
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import fetch

UNGROUPED = "other"
GROUP_TITLES = {
    "text": "Text answers",
    "trained_text": "Trained checkpoints",
    "mcq5": "Five choices",
    "mcq345": "Three, four and five choices",
    "image": "Edited images",
    UNGROUPED: "Runs in none of the paper's groups",
}


@dataclass(frozen=True)
class Findings:
    groups: dict[str, list[Record]]  # The runs of each group that has any, in reading order.
    runs: dict[int, Record]
    boards: dict[str, Answer]  # By group.
    checks: Answer | None
    diagnoses: dict[int, Answer]  # By run.
    tables: dict[str, Table]  # Views of `analysis`.
    is_limited: bool


def gather(source: Source, wanted: list[str]) -> Findings:
    members = fetch(source.pooled, "select run_group, run_id from derived.group_runs").rows
    if len(wanted) == len(group_descriptions()):
        wanted = [*wanted, UNGROUPED]
        members += [
            (UNGROUPED, run_id) for run_id in {run["run_id"] for run in source.runs} - {id for _, id in members}
        ]
    groups = {
        group: runs
        for group in GROUP_TITLES
        if group in wanted and (runs := [run for run in source.runs if (group, run["run_id"]) in members])
    }
    shown = {run["run_id"]: run for runs in groups.values() for run in runs}
    accuracy = fetch(source.whole, "from analysis.accuracy where list_contains(?, run_id)", [list(shown)])
    with_total = {row["run_id"] for row in accuracy.records() if row["task"] == "main"}
    pools = "from analysis.dependence where pool in (select pool from derived.pool_runs where list_contains(?, run_id))"
    return Findings(
        groups=groups,
        runs=shown,
        boards={
            group: rank(source.whole, runs)
            for group, runs in groups.items()
            if any(run["run_id"] in with_total for run in runs)
        },
        checks=check_runs(source.whole, list(shown.values())) if shown else None,
        diagnoses=diagnose_runs(source.whole, list(shown.values())),
        tables={"analysis.accuracy": accuracy, "analysis.dependence": fetch(source.pooled, pools, [list(shown)])},
        is_limited=source.is_limited,
    )
