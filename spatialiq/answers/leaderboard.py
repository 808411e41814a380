"""`leaderboard`: runs ranked on one task, with the ranks that the data cannot rule out."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from pathlib import Path
from typing import Any, NamedTuple

from spatialiq.answers import cautions, verdicts
from spatialiq.answers.answer import Answer, ask, is_significant
from spatialiq.answers.benchmark import Benchmark
from spatialiq.answers.differences import differences
from spatialiq.answers.runs import (
    any_simulated,
    full_name,
    needs_adjusting,
    of_benchmark,
    one_benchmark,
    reading_runs,
    short_names,
)
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, percent, quote, suggest
from spatialiq.table import Record, Table
from spatialiq.warehouse.engine import Connection, fetch

_COLUMNS = """
rank model modality n n_clusters accuracy se ci_low ci_high rank_best rank_worst coverage baseline
task is_partial warnings chance_adjusted raw_accuracy display_name revision run_id condition
"""
_SCORED_RUNS = "select run_id from metrics.clustered_accuracy where task = ?"
# The first is the default.
_GROUPS = """
select run_group, coalesce(list(run_id) filter (run_id is not null), [])
from seeds.run_groups left join derived.group_runs using (run_group)
where benchmark = ?
group by run_group, position
order by position
"""


# Given all that some work depends on, and the work: its result, which may be an earlier one.
Recall = Callable[[object, Callable[[], Sequence[Any]]], Sequence[Any]]


class _Standing(NamedTuple):
    """What a board takes from the tests of its pairs."""

    ranges: list[tuple[int, int]]
    verdict: str
    n_untested: int


def leaderboard(
    warehouse: Path,
    names: Sequence[str],
    task: str | None = None,
    group: str | None = None,
    benchmark: str | None = None,
) -> Answer:
    if names and group:
        raise SpatialIQError("Name a group or some runs, not both.")
    with reading_runs(warehouse, names, benchmark) as (connection, runs):
        notes: list[str] = []
        if not names:
            runs = _of_group(connection, of_benchmark(connection, benchmark), group, notes)
        return rank(connection, runs, task, notes)


def rank(
    connection: Connection,
    runs: list[Record],
    task: str | None = None,
    remarks: Sequence[str] = (),
    recall: Recall | None = None,
) -> Answer:
    notes = list(remarks)
    benchmark = Benchmark.named(connection, one_benchmark(runs))
    task = benchmark.headline_task if task is None else benchmark.find_task(task)
    runs = _scored_on(connection, runs, task, benchmark, notes)
    adjust = needs_adjusting(runs)
    board = ask(connection, "board", runs=[run["run_id"] for run in runs], task=task, adjust=adjust)
    called, humans = short_names(runs), {run["run_id"] for run in runs if run["role"] == "human"}

    def test() -> _Standing:
        return _standing(connection, benchmark, board, humans, called)

    if recall:
        scores = ask(connection, "scores_checksum", runs=list(called), benchmark=benchmark.key, task=task)
        standing = _Standing(*recall([scores, board, sorted(humans), called], test))
    else:
        standing = test()
    warnings = cautions.warnings_on(connection, runs, [task])
    for row, (best, worst) in zip(board, standing.ranges, strict=True):
        row |= {"rank_best": best, "rank_worst": worst, "warnings": " ".join(warnings.get(row["run_id"], [])) or None}
    notes = [
        *([cautions.of_adjusting(runs)] if adjust else []),
        *(unlike := cautions.of_scoring(benchmark, runs)),
        *_coverage_notes(board, called, benchmark),
        *_untested_notes(standing.n_untested, benchmark),
        *cautions.of_warnings(runs, warnings),
        *cautions.of_few_clusters(benchmark, [row["n_clusters"] for row in board]),
        *notes,
        *cautions.of_simulation(runs),
    ]
    modalities = listed(sorted({run["modality"] for run in runs}, reverse=True))
    return Answer(
        title=f"{benchmark.heading(task)}: {count(len(runs), f'{modalities} run')}",
        table=Table.of(board, _COLUMNS.split()),
        verdict=verdicts.OF_UNLIKE_RUNS if unlike else standing.verdict,
        notes=notes,
        benchmark=benchmark,
        names=called,
        is_simulated=any_simulated(runs),
    )


def _standing(
    connection: Connection, benchmark: Benchmark, board: list[Record], humans: set[int], called: dict[int, str]
) -> _Standing:
    run_ids, task, adjust = [row["run_id"] for row in board], board[0]["task"], board[0]["chance_adjusted"]
    pairs = list(combinations(run_ids, 2))
    tests = differences(connection, benchmark.key, pairs, [task], adjust=adjust, itemise=False)
    ranges = list(rank_ranges(run_ids, tests).values())
    return _Standing(ranges, verdicts.of_board(board, tests, humans, called), len(pairs) - len(tests))


def rank_ranges(run_ids: Sequence[int], tests: Sequence[Record]) -> dict[int, tuple[int, int]]:
    """Each run's best and worst rank: behind all that are significantly better, and ahead of all that are worse."""
    decided = [_winner_and_loser(test) for test in tests if is_significant(test)]
    wins, losses = Counter(winner for winner, _ in decided), Counter(loser for _, loser in decided)
    return {run_id: (1 + losses[run_id], len(run_ids) - wins[run_id]) for run_id in run_ids}


def _winner_and_loser(test: Record) -> tuple[int, int]:
    return (test["run_b"], test["run_a"]) if test["difference"] > 0 else (test["run_a"], test["run_b"])


def _of_group(connection: Connection, runs: list[Record], group: str | None, notes: list[str]) -> list[Record]:
    groups: dict[str, list[int]] = dict(fetch(connection, _GROUPS, [runs[0]["benchmark"]]).rows)
    groups["all"] = [run["run_id"] for run in runs]
    name = next(iter(groups)) if group is None else group
    if name not in groups:
        raise SpatialIQError(
            f"There is no group {quote(name)}: choose from {', '.join(groups)}.{suggest(name, groups)}"
        )
    others = [each for each, members in groups.items() if members and each != name]
    if not groups[name]:
        raise SpatialIQError(f"The group {name} has no runs. Choose {listed(others, 'or')} with --group, or name runs.")
    if group is None and (n_others := len(runs) - len(groups[name])):
        notes.append(f"Not in the {name} group: {count(n_others, 'run')}. Try --group with {listed(others, 'or')}.")
    return [run for run in runs if run["run_id"] in groups[name]]


def _scored_on(
    connection: Connection, runs: list[Record], task: str, benchmark: Benchmark, notes: list[str]
) -> list[Record]:
    scored = {run_id for (run_id,) in fetch(connection, _SCORED_RUNS, [task]).rows}
    lacking = [full_name(run) for run in runs if run["run_id"] not in scored]
    if len(lacking) == len(runs):
        raise SpatialIQError(
            f"None of these runs has a score on {benchmark.name_of(task)} ({task}). Try another --task."
        )
    if lacking:
        notes.append(f"Left out, with no score on this task: {listed(lacking)}.")
    return [run for run in runs if run["run_id"] in scored]


def _coverage_notes(board: list[Record], called: dict[int, str], benchmark: Benchmark) -> list[str]:
    partial = [f"{called[row['run_id']]} ({percent(row['coverage'])})" for row in board if row["is_partial"]]
    if not partial:
        return []
    return [
        f"Scored on only part of the board's {benchmark.item_noun}s, and so not comparable in accuracy or rank: "
        f"{listed(partial)}. Rank ranges use the {benchmark.item_noun}s that each pair shares."
    ]


def _untested_notes(n_pairs: int, benchmark: Benchmark) -> list[str]:
    return [f"Untested, with no {benchmark.item_noun} in common: {count(n_pairs, 'pair')} of runs."] if n_pairs else []
