"""Notes that several questions share."""

from collections.abc import Sequence

from spatialiq.answers.answer import is_significant
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.runs import any_simulated, full_name, short_names
from spatialiq.benchmarks import DEFAULT_BENCHMARK
from spatialiq.phrases import listed
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

_FEW_CLUSTERS = 50
_FEW_CHANGES = 10
_WARNS = "`spatialiq check` warns of"
_ALL_SIMULATED, _SOME_SIMULATED = "This is simulated data.", "Some runs here are simulated."


def warnings_on(
    connection: Connection, runs: Sequence[Record], tasks: Sequence[str], *, with_coverage: bool = False
) -> dict[int, list[str]]:
    """The checks that warn of each run on these tasks. A question leaves coverage out, and judges its own."""
    found = fetch(
        connection,
        """
        select run_id, list(distinct check_name order by check_name) from checks.findings
        where severity = 'warning' and ($with_coverage or check_name != 'partial_coverage')
            and list_contains($runs, run_id)
            and (task is null or task in (
                select parts.task from derived.task_parts as parts
                where parts.benchmark = findings.benchmark and list_contains($tasks, score_name)
            ))
        group by run_id
        """,
        {"runs": [run["run_id"] for run in runs], "tasks": list(tasks), "with_coverage": with_coverage},
    )
    return dict(found.rows)


def of_warnings(runs: Sequence[Record], warnings: dict[int, list[str]]) -> list[str]:
    by_checks: dict[str, list[str]] = {}
    called = short_names(runs)
    for run in runs:
        if checks := warnings.get(run["run_id"]):
            by_checks.setdefault(listed(checks), []).append(
                full_name(run) if run["benchmark"] == DEFAULT_BENCHMARK else called[run["run_id"]]
            )
    return [f"{_WARNS} {checks} in {listed(names)}." for checks, names in by_checks.items()]


def of_adjusting(runs: Sequence[Record]) -> str:
    choices = {run["n_choices"] for run in runs}
    kinds = f"{listed([str(n) for n in sorted(choices - {None})])} choices"
    return (
        f"Scores are chance-adjusted, since the runs have {kinds}{', or none' * (None in choices)}: "
        f"guessing among the choices scores 0%{', and free answers are left as they are' * (None in choices)}."
    )


def of_scoring(benchmark: Benchmark, runs: Sequence[Record], *, is_paired: bool = False) -> list[str]:
    """On shared items, it does not matter which others each run was asked."""
    differing = [
        f"{key} ({listed(sorted(values))})"
        for key in benchmark.scoring_keys
        if not (is_paired and key in benchmark.item_keys)
        and len(values := {run["condition"].get(key, "none") for run in runs}) > 1
    ]
    return [f"These runs differ in {listed(differing)}, so their scores are not comparable."] if differing else []


def of_few_clusters(benchmark: Benchmark, sizes: Sequence[int]) -> list[str]:
    notes = []
    if 1 in sizes:
        notes.append(f"A row with one {benchmark.cluster_noun} has no interval and no test.")
    if few := [size for size in sizes if 1 < size < _FEW_CLUSTERS]:
        notes.append(
            f"Some rows rest on as few as {benchmark.clusters(min(few))}. "
            f"Under {_FEW_CLUSTERS}, intervals tend to be too narrow."
        )
    return notes


def of_thin_evidence(benchmark: Benchmark, tests: Sequence[Record]) -> list[str]:
    """The t-test can call four changed clusters significant, where an exact test needs six."""
    if not (
        few := [n for test in tests if is_significant(test) and (n := test["n_differing_clusters"]) < _FEW_CHANGES]
    ):
        return []
    return [f"A starred row rests on differences in only {benchmark.clusters(min(few))}. Its p is likely too small."]


def of_simulation(runs: Sequence[Record]) -> list[str]:
    if not any_simulated(runs):
        return []
    return [_ALL_SIMULATED if all(run["is_simulated"] for run in runs) else _SOME_SIMULATED]


def is_of_warnings_or_simulation(note: str) -> bool:
    """The page has its own, fuller, ways to say these."""
    return note.startswith(_WARNS) or note in (_ALL_SIMULATED, _SOME_SIMULATED)
