"""`trend`: a family's accuracy by training step, and each step against the one before."""

from itertools import groupby, pairwise
from pathlib import Path

from spatialiq.answers import cautions, verdicts
from spatialiq.answers.answer import Answer, ask
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.differences import differences
from spatialiq.answers.runs import any_simulated, full_name, of_benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, natural, quote, suggest
from spatialiq.table import Record, Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.run_names import condition_tags

_COLUMNS = """
family step model modality task n n_clusters accuracy se ci_low ci_high
previous_step n_shared difference difference_se difference_ci_low difference_ci_high p p_holm fixed broken
coverage is_partial baseline n_choices run_id condition
"""
# The columns of a paired test, by their names here.
_OF_TEST = {"n_shared": "n"} | {f"difference_{name}": name for name in ("se", "ci_low", "ci_high")}
_OF_TEST |= {name: name for name in ("difference", "p", "p_holm", "fixed", "broken")}
_HOW_TO_GIVE_STEPS = "End each model id like -step500, or set family and step with ingest's flags or in runs.toml."


def trend(
    warehouse: Path, family: str | None = None, task: str | None = None, benchmark_name: str | None = None
) -> Answer:
    with store.reading(warehouse) as connection:
        runs, notes = _checkpoints(of_benchmark(connection, benchmark_name), family)
        benchmark = Benchmark.named(connection, runs[0]["benchmark"])
        task = benchmark.headline_task if task is None else benchmark.find_task(task)
        lines = {
            name: steps for name, members in groupby(runs, series_of) if (steps := _steps(connection, [*members], task))
        }
        overall = _overall(connection, benchmark.key, lines, task)
        warnings = cautions.warnings_on(connection, runs, [task])
    rows = [row for steps in lines.values() for row in steps]
    if not rows:
        raise SpatialIQError(
            f"None of these checkpoints has a score on {benchmark.name_of(task)} ({task}). Try another --task."
        )
    shown = {row["run_id"] for row in rows}
    remarks = {
        "Left out, with no score on this task": [full_name(run) for run in runs if run["run_id"] not in shown],
        f"Scored on only part of the family's {benchmark.item_noun}s, and so not comparable in accuracy": [
            row["model"] for row in rows if row["is_partial"]
        ],
        f"Untested, with no {benchmark.item_noun} in common with the step before": [
            row["model"] for row in rows if row["n_shared"] == 0
        ],
        "Sharing a step, and so each tested against the step before": [row["model"] for row in rows if row["is_twin"]],
    }
    notes += [f"{remark}: {listed(names)}." for remark, names in remarks.items() if names]
    notes += cautions.of_warnings(runs, warnings)
    notes += cautions.of_few_clusters(benchmark, [row["n_clusters"] for row in rows])
    return Answer(
        title=f"{benchmark.heading(task)} by training step",
        table=Table.of(rows, _COLUMNS.split()),
        verdict=verdicts.of_lines(lines, overall),
        notes=notes + cautions.of_simulation(runs),
        benchmark=benchmark,
        is_simulated=any_simulated(runs),
    )


def series_of(run: Record) -> str:
    """What a line of checkpoints is called. Only runs that were asked alike belong on one."""
    asked = [run["modality"]] * (run["modality"] != "text") + [f"{run['n_choices']} choices"] * bool(run["n_choices"])
    asked += condition_tags(run)
    return str(run["family"]) + f" ({', '.join(asked)})" * bool(asked)


def _checkpoints(current: list[Record], family: str | None) -> tuple[list[Record], list[str]]:
    everyone = sorted(current, key=lambda run: (natural(series_of(run)), series_of(run), run["step"] or 0))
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
    levels = [list(twins) for _, twins in groupby(steps, lambda row: row["step"])]
    pairs = [(earlier[-1], row) for earlier, level in pairwise(levels) for row in level]
    tested = differences(
        connection, runs[0]["benchmark"], [(before["run_id"], row["run_id"]) for before, row in pairs], [task]
    )
    tests = {test["run_b"]: test for test in tested}
    for before, row in pairs:
        test = tests.get(row["run_id"], {"n": 0})
        row |= {"previous_step": before["step"]} | {column: test.get(name) for column, name in _OF_TEST.items()}
    return [row | {"is_twin": len(level) > 1} for level in levels for row in level]


def _overall(connection: Connection, benchmark: str, lines: dict[str, list[Record]], task: str) -> dict[str, Record]:
    """Each line's last step against its first, since steps too small to be significant can add up."""
    ends = {(steps[0]["run_id"], steps[-1]["run_id"]): name for name, steps in lines.items() if len(steps) > 1}
    named = [
        test | {"line": ends[test["run_a"], test["run_b"]]}
        for test in differences(connection, benchmark, list(ends), [task])
    ]
    return {test["line"]: test for test in named}
