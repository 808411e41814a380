"""`trend`: a family's accuracy by training step, and each step against the one before."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from pathlib import Path

from spatialiq.answers import cautions
from spatialiq.answers.answer import Answer, ask, is_significant
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.differences import differences
from spatialiq.answers.runs import any_simulated, full_name, no_runs
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, percent, quote, suggest
from spatialiq.table import Record, Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection, fetch

_COLUMNS = """
family step model modality task n n_clusters accuracy se ci_low ci_high
previous_step n_shared difference difference_se difference_ci_low difference_ci_high p p_holm fixed broken
coverage is_partial baseline n_choices run_id
"""
# The columns of a paired test, by their names here.
_OF_TEST = {"n_shared": "n"} | {f"difference_{name}": name for name in ("se", "ci_low", "ci_high")}
_OF_TEST |= {name: name for name in ("difference", "p", "p_holm", "fixed", "broken")}
_HOW_TO_GIVE_STEPS = "End each model id like -step500, or set family and step with ingest's flags or in runs.toml."


def trend(warehouse: Path, family: str | None = None, task: str | None = None) -> Answer:
    with store.reading(warehouse) as connection:
        runs, notes = _checkpoints(connection, family)
        benchmark = Benchmark.named(connection, runs[0]["benchmark"])
        task = benchmark.headline_task if task is None else benchmark.find_task(task)
        series = [_steps(connection, list(members), task) for _, members in groupby(runs, series_of)]
        warnings = cautions.warnings_on(connection, runs, [task])
    rows = [row for steps in series for row in steps]
    if not rows:
        raise SpatialIQError(f"No checkpoint has a score on {benchmark.name_of(task)} ({task}). Try another --task.")
    shown = {row["run_id"] for row in rows}
    remarks = {
        "Left out, with no score on this task": [full_name(run) for run in runs if run["run_id"] not in shown],
        f"Scored on only part of the family's {benchmark.item_noun}s, and so not comparable in accuracy": [
            row["model"] for row in rows if row["is_partial"]
        ],
        f"Untested, with no {benchmark.item_noun} in common with the step before": [
            row["model"] for row in rows if row["n_shared"] == 0
        ],
        "At the same step as another run": [row["model"] for row in rows if row["step"] == row["previous_step"]],
    }
    notes += [f"{remark}: {listed(names)}." for remark, names in remarks.items() if names]
    notes += cautions.of_warnings(runs, warnings)
    notes += cautions.of_few_clusters(benchmark, [row["n_clusters"] for row in rows])
    return Answer(
        title=f"{benchmark.name_of(task)} by training step",
        table=Table.of(rows, _COLUMNS.split()),
        verdict=_verdict([steps for steps in series if steps]),
        notes=notes + cautions.of_simulation(runs),
        benchmark=benchmark,
        is_simulated=any_simulated(runs),
    )


def series_of(run: Record) -> str:
    """What a line of checkpoints is called. Only runs that were asked alike belong on one."""
    if run["modality"] == "text":
        return str(run["family"])
    return f"{run['family']} ({run['modality']}{f', {n} choices' if (n := run['n_choices']) else ''})"


def _checkpoints(connection: Connection, family: str | None) -> tuple[list[Record], list[str]]:
    current = "from core.run_history where is_current order by family, modality desc, n_choices, step, model"
    if not (everyone := fetch(connection, current).records()):
        raise no_runs()
    families = sorted({run["family"] for run in everyone if run["step"] is not None})
    if not families:
        raise SpatialIQError(f"No run has a training step. {_HOW_TO_GIVE_STEPS}")
    if family is not None and family not in families:
        raise SpatialIQError(
            f"No run with a training step is in the family {quote(family)}. "
            f"There {'is' if len(families) == 1 else 'are'} {listed(families)}.{suggest(family, families)}"
        )
    runs = [run for run in everyone if run["family"] in (families if family is None else [family])]
    stepless = [full_name(run) for run in runs if run["step"] is None]
    notes = [f"Left out, with no step: {listed(stepless)}. A base model can be given step 0."] if stepless else []
    return [run for run in runs if run["step"] is not None], notes


def _steps(connection: Connection, runs: list[Record], task: str) -> list[Record]:
    board = ask(connection, "board", runs=[run["run_id"] for run in runs], task=task, adjust=False)
    scores = {row["run_id"]: row for row in board}
    steps: list[Record] = [
        run | scores[run["run_id"]] | dict.fromkeys(["previous_step", *_OF_TEST])
        for run in runs
        if run["run_id"] in scores
    ]
    pairs = [(before["run_id"], row["run_id"]) for before, row in pairwise(steps)]
    tests = {test["run_b"]: test for test in differences(connection, pairs, [task])}
    for before, row in pairwise(steps):
        test = tests.get(row["run_id"], {"n": 0})
        row |= {"previous_step": before["step"]} | {column: test.get(name) for column, name in _OF_TEST.items()}
    return steps


def _verdict(series: Sequence[list[Record]]) -> str:
    return "; ".join(map(_clause, series)) + "."


def _clause(steps: list[Record]) -> str:
    first, last = steps[0], steps[-1]
    if first is last:
        return f"{series_of(first)} has only step {first['step']}, at {percent(first['accuracy'])}"
    decided = [row for row in steps if is_significant(row)]
    drops = [str(row["step"]) for row in decided if row["difference"] < 0]
    n_gains = len(decided) - len(drops)
    changes = [count(n_gains, "significant gain")] if n_gains else []
    changes += [f"a significant drop at step {listed(drops, most=4)}"] if drops else []
    return (
        f"{series_of(first)} goes from {percent(first['accuracy'])} at step {first['step']} to "
        f"{percent(last['accuracy'])} at step {last['step']}, with {listed(changes) or 'no significant single step'}"
    )
