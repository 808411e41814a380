"""`leaderboard`: runs ranked on one task, with the ranks that the data cannot rule out."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, percent, quote, suggest
from spatialiq.queries import caveats, verdicts
from spatialiq.queries.differences import PairedTest, compare_all_pairs
from spatialiq.queries.result import Note, Result
from spatialiq.queries.runs import (
    any_simulated,
    benchmark_runs,
    full_name,
    group_runs,
    heading,
    load_common_benchmark,
    needs_adjusting,
    reading_runs,
    short_names,
)
from spatialiq.queries.scores import RankedScore, fetch_scores, rank_scores
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_COLUMNS = """
rank model modality n n_clusters accuracy se ci_low ci_high rank_best rank_worst coverage baseline
task is_partial warnings chance_adjusted raw_accuracy display_name revision run_id condition
"""


@dataclass(frozen=True)
class Standing:
    run: Run
    name: str
    score: RankedScore
    rank_best: int
    rank_worst: int
    warnings: list[str]  # The names of the checks that warn of this score.


@dataclass(frozen=True, kw_only=True)
class Leaderboard(Result):
    benchmark: Benchmark
    task: str
    is_chance_adjusted: bool
    standings: list[Standing]

    @property
    def is_clustered(self) -> bool:
        return any(each.score.n != each.score.n_clusters for each in self.standings)

    def to_table(self) -> Table:
        records = (
            vars(each.run)
            | vars(each.score)
            | vars(each)
            | {"warnings": " ".join(each.warnings) or None, "chance_adjusted": self.is_chance_adjusted}
            for each in self.standings
        )
        return Table.from_records(records, _COLUMNS.split())


def leaderboard(
    warehouse: Path,
    names: Sequence[str],
    task: str | None = None,
    group: str | None = None,
    benchmark: str | None = None,
) -> Leaderboard:
    if names and group:
        raise SpatialIQError("Name a group or some runs, not both.")
    with reading_runs(warehouse, names, benchmark) as (connection, runs):
        if names:
            return rank_runs(connection, runs, task)
        members, notes = _choose_group(connection, benchmark_runs(connection, benchmark), group)
        return rank_runs(connection, members, task, notes)


def rank_runs(
    connection: Connection, candidates: list[Run], task: str | None = None, selection_notes: Sequence[Note] = ()
) -> Leaderboard:
    benchmark = load_common_benchmark(connection, candidates)
    task = benchmark.headline if task is None else benchmark.find_task(task)
    scored = {score.run_id for score in fetch_scores(connection, candidates) if score.task == task}
    runs = [run for run in candidates if run.run_id in scored]
    if not runs:
        raise SpatialIQError(
            f"None of these runs has a score on {benchmark.name_of(task)} ({task}). Try another --task."
        )
    adjust, names, by_id = needs_adjusting(runs), short_names(runs), {run.run_id: run for run in runs}
    scores = rank_scores(connection, runs, task, adjust=adjust)
    tests = compare_all_pairs(connection, scores, adjust=adjust)
    ranges = rank_ranges(list(by_id), tests)
    warnings = caveats.find_warnings(connection, runs, [task])
    unlike_scoring = caveats.note_unlike_scoring(benchmark, runs)
    is_unlike = unlike_scoring or sum("unlike_scores" in checks for checks in warnings.values()) > 1
    unscored = {run.run_id: full_name(run) for run in candidates if run.run_id not in scored}
    humans = {run.run_id for run in runs if run.role == "human"}
    modalities = listed(sorted({run.modality for run in runs}, reverse=True))
    return Leaderboard(
        title=f"{heading(benchmark, task)}: {count(len(runs), f'{modalities} run')}",
        verdict=verdicts.UNLIKE_SCORING if is_unlike else verdicts.judge_board(scores, tests, humans, names),
        notes=[
            *caveats.note_adjusting(runs),
            *unlike_scoring,
            *_note_partial_runs(scores, names, benchmark),
            *_note_untested_pairs(math.comb(len(runs), 2) - len(tests), benchmark),
            *caveats.note_warnings(runs, warnings),
            *caveats.note_few_clusters(benchmark, [score.n_clusters for score in scores]),
            *selection_notes,
            *caveats.note_runs("left_out", "Left out, with no score on this task", unscored),
            *caveats.note_simulation(runs),
        ],
        is_simulated=any_simulated(runs),
        benchmark=benchmark,
        task=task,
        is_chance_adjusted=adjust,
        standings=[
            Standing(by_id[each.run_id], names[each.run_id], each, *ranges[each.run_id], warnings.get(each.run_id, []))
            for each in scores
        ],
    )


def rank_ranges(run_ids: Sequence[int], tests: Sequence[PairedTest]) -> dict[int, tuple[int, int]]:
    """Return each run's best and worst rank: behind all significantly better runs, and ahead of all worse ones."""
    decided = [test for test in tests if test.is_significant]
    wins = Counter(test.run_b if test.difference > 0 else test.run_a for test in decided)
    losses = Counter(test.run_a if test.difference > 0 else test.run_b for test in decided)
    return {run_id: (1 + losses[run_id], len(run_ids) - wins[run_id]) for run_id in run_ids}


def _choose_group(connection: Connection, runs: list[Run], group: str | None) -> tuple[list[Run], list[Note]]:
    """Return the group's runs. If it is the default one, also return a note on the runs that it leaves out."""
    groups = group_runs(connection, load_common_benchmark(connection, runs), runs) | {"all": runs}
    name = next(iter(groups)) if group is None else group
    if name not in groups:
        raise SpatialIQError(
            f"There is no group {quote(name)}: choose from {', '.join(groups)}.{suggest(name, groups)}"
        )
    others = listed([each for each, members in groups.items() if members and each != name], "or")
    if not groups[name]:
        raise SpatialIQError(f"The group {name} has no runs. Choose {others} with --group, or name runs.")
    left_out = [run.run_id for run in runs if run not in groups[name]]
    if group is not None or not left_out:
        return groups[name], []
    text = f"Not in the {name} group: {count(len(left_out), 'run')}. Try --group with {others}."
    return groups[name], [Note("left_out", text, left_out)]


def _note_partial_runs(scores: list[RankedScore], names: dict[int, str], benchmark: Benchmark) -> list[Note]:
    partial = {
        each.run_id: f"{names[each.run_id]} ({percent(each.coverage or 0)})" for each in scores if each.is_partial
    }
    text = (
        f"Scored on only part of the board's {benchmark.item_noun}s, and so not comparable in accuracy or rank: "
        f"{listed(list(partial.values()))}. Rank ranges use the {benchmark.item_noun}s that each pair shares."
    )
    return [Note("partial", text, list(partial))] if partial else []


def _note_untested_pairs(n_pairs: int, benchmark: Benchmark) -> list[Note]:
    text = f"Untested, with no {benchmark.item_noun} in common: {count(n_pairs, 'pair')} of runs."
    return [Note("untested", text)] if n_pairs else []
