"""`diagnose`: where one run's counting breaks."""

from itertools import groupby
from pathlib import Path

from spatialiq.answers import cautions
from spatialiq.answers.answer import Answer, ask
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.runs import current_runs, full_name, reading_runs
from spatialiq.answers.verdicts import short_of_baseline
from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.phrases import count, percent
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import Connection, fetch

WRONG_COMPONENTS = {
    "visible_only": "Visible count only",
    "hidden_only": "Hidden count only",
    "both": "Both",
    "neither": "Neither",
    "unscored": "Not known",
}
_COMPONENTS = {"visible_only": "task5", "hidden_only": "task8"}
FIRST_FAILURES = {"none": "None", "unscored": "Not known"}


def diagnose(warehouse: Path, name: str, benchmark: str | None = None) -> Answer:
    with reading_runs(warehouse, [name], benchmark) as (connection, [run]):
        return diagnose_runs(connection, [run])[run["run_id"]]


def diagnose_runs(connection: Connection, runs: list[Record]) -> dict[int, Answer]:
    if not runs:
        return {}
    benchmark = Benchmark.named(connection, runs[0]["benchmark"])
    ids, everyone = [run["run_id"] for run in runs], current_runs(connection)
    humans = [_human_beside(run, everyone) for run in runs]
    found = ask(
        connection,
        "diagnosis",
        runs=ids,
        humans=[each and each["run_id"] for each in humans],
        tasks=list(benchmark.tasks),
    )
    rows = {run_id: list(group) for run_id, group in groupby(found, lambda row: row.pop("run_id"))}
    sizes = (
        "select run_id, min(n_clusters) as n_clusters, max(coverage) as coverage from analysis.accuracy group by all"
    )
    extents = {row["run_id"]: row for row in fetch(connection, sizes).records()}
    warnings = cautions.warnings_on(connection, runs, list(benchmark.tasks))
    return {
        run_id: _answer(run | extents[run_id], human, rows[run_id], warnings, benchmark)
        for run_id, run, human in zip(ids, runs, humans, strict=True)
    }


def _human_beside(run: Record, everyone: list[Record]) -> Record | None:
    """Of the same modality, and if possible with as many choices."""
    alike = [
        each
        for each in everyone
        if (each["role"], each["benchmark"], each["modality"]) == ("human", run["benchmark"], run["modality"])
        and each["model"] != run["model"]
    ]
    return max(alike, key=lambda each: (each["n_choices"] == run["n_choices"], each["n_items"]), default=None)


def _answer(
    run: Record, human: Record | None, rows: list[Record], warnings: dict[int, list[str]], benchmark: Benchmark
) -> Answer:
    n_clusters, coverage, humans = run["n_clusters"], run["coverage"], [human] if human else []
    notes = cautions.of_warnings([run], warnings)
    if coverage < 0.95:
        notes.append(f"It is scored on {percent(coverage)} of the loaded {benchmark.item_noun}s.")
    if human:
        if human["n_items"] != run["n_items"]:
            notes.append(f"The human's accuracy is over that run's own {benchmark.items(human['n_items'])}.")
        if human["n_choices"] != run["n_choices"]:
            notes.append(f"The human had {human['n_choices']} choices, and this run {run['n_choices']}.")
    choices = f" with {run['n_choices']} choices" if run["n_choices"] else ""
    return Answer(
        title=f"{full_name(run)}: a{'n' * (run['modality'] in ('mcq', 'image'))} {run['modality']} run{choices}, "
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


def conditionals(rows: list[Record]) -> dict[tuple[str, str], tuple[float | None, float | None]]:
    """By prerequisite and dependent: the dependent's rate given the prerequisite, and the reverse."""
    edges = section(rows, "hierarchy")
    pairs = zip(edges[::2], edges[1::2], strict=True)
    return {(forward["subject"], forward["task"]): (forward["value"], backward["value"]) for forward, backward in pairs}


def wrong_totals(rows: list[Record]) -> list[Record]:
    """The cases that occur, in the order of WRONG_COMPONENTS."""
    cases = {row["subject"]: row for row in rows if row["measure"] == "wrong_total" and row["count"]}
    return [cases[case] for case in WRONG_COMPONENTS if case in cases]


def shortfall(row: Record) -> str:
    """How a row of the accuracy section stands to its baseline, if not clearly above it."""
    return short_of_baseline(row["baseline"], row["value"], row["ci_low"])


def _verdict(rows: list[Record], name: str, benchmark: Benchmark) -> str:
    accuracy = {row["task"]: row for row in section(rows, "accuracy")}
    headline = benchmark.name_of(benchmark.headline_task)
    if benchmark.key != DEFAULT_BENCHMARK:
        tasks = [row for task, row in accuracy.items() if not benchmark.tasks[task]["is_composite"]]
        weakest = min(tasks, key=lambda row: row["value"])
        score = f"{percent(weakest['value'])} on {benchmark.items(weakest['n'])}"
        return f"{name} scores lowest on {benchmark.name_of(weakest['task'])}: {score}."
    if not (total := accuracy.get(benchmark.headline_task)):
        return f"{name} has no score on {headline}, so there is no wrong total to trace."
    sentence = f"{name} gets {percent(total['value'])} of totals right"
    if short := shortfall(total):
        sentence += f", {short} the baseline's {percent(total['baseline'])}"
    if total["value"] == 1:
        return f"{sentence}."
    cases = {row["subject"]: row["count"] for row in wrong_totals(rows)}
    is_partial = cases.pop("unscored", None)
    if not cases:
        return f"{sentence}; without scores on both components, its wrong totals cannot be traced."
    traced = f"of the {count(sum(cases.values()), 'wrong total')}{' with both components scored' if is_partial else ''}"
    failures = {task: cases.get(case, 0) + cases.get("both", 0) for case, task in _COMPONENTS.items()}
    worst = max(failures, key=failures.__getitem__)
    if cases.get("neither", 0) > failures[worst]:
        return f"{sentence}; both components are right in {cases['neither']:,} {traced}."
    # A component's first row holds its commonest first failure.
    first = next(row["subject"] for row in section(rows, "first_failures") if row["task"] == worst)
    origin = {"none": ", most often with all its prerequisites right", "unscored": ""}.get(
        first, f", most often with {benchmark.name_of(first)} as its first wrong prerequisite"
    )
    return f"{sentence}; {benchmark.name_of(worst)} is wrong in {failures[worst]:,} {traced}{origin}."
