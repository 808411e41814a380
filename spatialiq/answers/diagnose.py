"""`diagnose`: where one run's counting breaks."""

from pathlib import Path

from spatialiq.answers import cautions
from spatialiq.answers.answer import Answer, ask, clearly_above
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.runs import full_name, reading_runs
from spatialiq.phrases import percent
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import Connection, fetch

WRONG_COMPONENTS = {
    "visible_only": "Visible count only",
    "hidden_only": "Hidden count only",
    "both": "Both",
    "neither": "Neither",
    "unscored": "Not known",
}
FIRST_FAILURES = {"none": "None", "unscored": "Not known"}
_HUMAN = """
from core.run_history
where is_current and role = 'human' and benchmark = $benchmark and modality = $modality and model != $model
order by n_choices is not distinct from $n_choices desc, n_items desc, model
limit 1
"""


def diagnose(warehouse: Path, name: str) -> Answer:
    with reading_runs(warehouse, [name]) as (connection, [run]):
        return diagnose_run(connection, run)


def diagnose_run(connection: Connection, run: Record) -> Answer:
    benchmark = Benchmark.named(connection, run["benchmark"])
    identity = {key: run[key] for key in ("benchmark", "modality", "model", "n_choices")}
    humans = fetch(connection, _HUMAN, identity).records()
    human_id = humans[0]["run_id"] if humans else None
    rows = ask(connection, "diagnosis", run=run["run_id"], human=human_id, tasks=list(benchmark.tasks))
    sizes = fetch(
        connection,
        "select min(n_clusters), max(coverage) from analysis.accuracy where run_id = ?",
        [run["run_id"]],
    )
    [(n_clusters, coverage)] = sizes.rows
    notes = cautions.of_warnings([run], cautions.warnings_on(connection, [run], list(benchmark.tasks)))
    if coverage < 0.95:
        notes.append(f"It is scored on only {percent(coverage)} of the loaded {benchmark.item_noun}s.")
    for human in humans:
        if human["n_items"] != run["n_items"]:
            notes.append(f"The human's accuracy is over that run's own {benchmark.items(human['n_items'])}.")
        if human["n_choices"] != run["n_choices"]:
            notes.append(f"The human had {human['n_choices']} choices, and this run {run['n_choices']}.")
    choices = f" with {run['n_choices']} choices" if run["n_choices"] else ""
    return Answer(
        title=f"{full_name(run)}: a{'n' * (run['modality'] != 'text')} {run['modality']} run{choices}, "
        f"{benchmark.items(run['n_items'])}",
        table=Table.of(rows, list(rows[0])),
        verdict=_verdict(rows, full_name(run), benchmark),
        notes=[*notes, *cautions.of_few_clusters(benchmark, [n_clusters]), *cautions.of_simulation([run, *humans])],
        benchmark=benchmark,
        names={run["run_id"]: full_name(run)},
        is_simulated=run["is_simulated"],
    )


def section(rows: list[Record], name: str) -> list[Record]:
    return [row for row in rows if row["section"] == name]


def beats_baseline(row: Record) -> bool | None:
    return clearly_above(row["baseline"], row["value"], row["ci_low"])


def _verdict(rows: list[Record], name: str, benchmark: Benchmark) -> str:
    accuracy = {row["task"]: row for row in section(rows, "accuracy")}
    headline = benchmark.name_of(benchmark.headline_task)
    if not (total := accuracy.get(benchmark.headline_task)):
        return f"{name} has no score on {headline}, so there is no wrong total to trace."
    sentence = f"{name} gets {percent(total['value'])} of totals right"
    if beats_baseline(total) is False:
        sentence += f", which does not clearly beat the baseline's {percent(total['baseline'])}"
    if total["value"] == 1:
        return f"{sentence}."
    wrong = [row for row in section(rows, "totals") if row["measure"] == "wrong_total"]
    if not wrong:
        return f"{sentence}; without scores on both components, its wrong totals cannot be traced."
    # Each component's first row holds its commonest first failure.
    failures = section(rows, "first_failures")
    worst = max(failures, key=lambda row: row["n"], default=None)
    neither = next(row for row in wrong if row["subject"] == "neither")
    if worst is None or neither["count"] > worst["n"]:
        return f"{sentence}; in {neither['count']:,} of its {neither['n']:,} wrong ones, both components are right."
    origin = {"none": ", most often with all its prerequisites right", "unscored": ""}.get(
        worst["subject"], f", most often after a wrong {benchmark.name_of(worst['subject'])}"
    )
    return (
        f"{sentence}; {benchmark.name_of(worst['task'])} is wrong in {worst['n']:,} of its "
        f"{neither['n']:,} wrong ones{origin}."
    )
