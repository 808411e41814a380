"""`leaderboard`: runs or recipes ranked on one task, with the ranks that the data cannot rule out."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote, suggest
from spatialiq.queries import caveats, verdicts
from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.differences import PairedTest, compare_all_pairs
from spatialiq.queries.measures import (
    ACCURACY,
    Measure,
    find_obstacles,
    note_measure,
    note_obstacles,
    refuse_measure,
)
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.recipes import Arm, group_into_arms, list_members, load_recipes, require_usable
from spatialiq.queries.result import Note, Result
from spatialiq.queries.runs import (
    any_simulated,
    benchmark_runs,
    full_name,
    group_runs,
    heading,
    list_default_arms,
    load_common_benchmark,
    needs_adjusting,
    note_other_benchmarks,
    reading_runs,
    run_ids,
    short_names,
)
from spatialiq.queries.score_notes import find_flags, list_warnings, note_scores
from spatialiq.queries.scores import RankedScore, are_tied, fetch_scores, list_most_complete
from spatialiq.queries.seed_notes import note_arms, note_single_seeds
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_COLUMNS = """
rank model modality n n_clusters accuracy se ci_low ci_high rank_best rank_worst coverage baseline
task is_partial warnings chance_adjusted raw_accuracy display_name revision run_id condition n_unscored n_tests
place place_best place_worst n_seeds seed_sd se_items df recipe step measure
"""
_MOST_RUNS_NAMED = 12


@dataclass(frozen=True)
class Place:
    """The rank that people see: among the complete runs alone, and shared in a tie."""

    number: int
    is_shared: bool
    best: int
    worst: int

    @property
    def name(self) -> str:
        return f"{self.number}=" if self.is_shared else str(self.number)


@dataclass(frozen=True)
class Standing:
    run: Run
    name: str
    score: RankedScore
    rank_best: int
    rank_worst: int
    place: Place | None  # A partial run has none, unless no run is much more complete.
    warnings: list[str]  # The names of the checks that warn of this score.
    has_caution: bool  # Whether the definition cautions against the run itself.

    def to_record(self) -> dict[str, object]:
        places = (self.place.number, self.place.best, self.place.worst) if self.place else (None, None, None)
        return {
            **vars(self.run),
            **vars(self.score),
            **vars(self),
            **dict(zip(("place", "place_best", "place_worst"), places, strict=True)),
            "warnings": " ".join(self.warnings) or None,
            "n_seeds": self.score.n_seeds,
            **({"run_id": None, "revision": None} if self.score.n_seeds > 1 else {}),
        }


@dataclass(frozen=True, kw_only=True)
class Leaderboard(Result):
    benchmark: Benchmark
    task: str
    is_chance_adjusted: bool
    standings: list[Standing]  # Those without a place come last.
    n_tests: int  # The rank ranges are corrected for this many.
    measure: Measure

    @property
    def has_seeds(self) -> bool:
        return any(each.score.n_seeds > 1 for each in self.standings)

    @property
    def is_clustered(self) -> bool:
        return any(each.score.n != each.score.n_clusters for each in self.standings)

    def to_table(self) -> Table:
        shared = {"chance_adjusted": self.is_chance_adjusted, "n_tests": self.n_tests, "measure": self.measure.label}
        records = (each.to_record() | shared for each in sorted(self.standings, key=lambda each: each.score.rank))
        return Table.from_records(records, _COLUMNS.split())


def leaderboard(
    warehouse: Path,
    names: Sequence[str],
    task: str | None = None,
    group: str | None = None,
    benchmark: str | None = None,
    *,
    by_recipe: bool = False,
    measure: Measure = ACCURACY,
) -> Leaderboard:
    if names and group:
        raise SpatialIQError("Name a group or some runs, not both.")
    with reading_runs(warehouse, names, benchmark) as (connection, runs):
        if names:
            runs = group_into_arms(load_recipes(connection), runs) if by_recipe else runs
            require_usable(runs)
            return rank_runs(connection, runs, task, measure=measure)
        members, notes = _choose_group(connection, benchmark_runs(connection, benchmark), group)
        notes += [] if benchmark else note_other_benchmarks(connection, members[0].benchmark)
        if by_recipe:
            members, unusable = list_default_arms(load_recipes(connection), members)
            if not members:
                raise SpatialIQError(" ".join(["No recipe can be ranked.", *(note.text for note in unusable)]))
            notes += unusable
        return rank_runs(connection, members, task, notes, measure=measure)


def rank_runs(
    connection: Connection,
    candidates: list[Run],
    task: str | None = None,
    selection_notes: Sequence[Note] = (),
    *,
    measure: Measure = ACCURACY,
) -> Leaderboard:
    benchmark = load_common_benchmark(connection, candidates)
    task = benchmark.headline if task is None else benchmark.find_task(task)
    runs, scores, unscored_notes = _score_candidates(connection, benchmark, candidates, task, measure)
    adjust, names, by_id = needs_adjusting(runs), short_names(runs), {run.run_id: run for run in runs}
    pairing = Pairing(connection, benchmark, scores)
    tests = compare_all_pairs(connection, scores, pairing.can_test, adjust=adjust, arms=runs, measure=measure)
    ranges, places = rank_ranges(list(by_id), tests), _assign_places(scores, tests)
    flags = find_flags(connection, runs, [task])
    warnings = list_warnings(flags, runs)
    unlike_scoring = caveats.note_unlike_scoring(benchmark, runs)
    is_unlike = unlike_scoring or sum("unlike_scores" in checks for checks in warnings.values()) > 1
    humans = {run.run_id for run in runs if run.role == "human"}
    cautioned = {run.run_id for run in runs if benchmark.find_cautions(run.modality, run.condition)}
    noun = "recipe" if any(isinstance(run, Arm) for run in runs) else "run"
    verdict = (
        verdicts.UNLIKE_SCORING if is_unlike else verdicts.judge_board(scores, tests, names, humans, cautioned, noun)
    )
    by_measure = "" if measure == ACCURACY else f", by {measure.label}"
    modalities = listed(sorted({run.modality for run in runs}, reverse=True))
    return Leaderboard(
        title=f"{heading(benchmark, task)}{by_measure}: {count(len(runs), f'{modalities} {noun}')}",
        verdict=verdict,
        notes=[
            *caveats.note_adjusting(runs),
            *unlike_scoring,
            *note_measure(connection, benchmark, runs, measure),
            *note_scores(benchmark, runs, scores, names, flags),
            *note_arms(runs, scores, names),
            *note_single_seeds(runs, "`leaderboard --recipes` ranks recipes over all their seeds."),
            *pairing.note_untested(combinations(by_id, 2), (test.pair for test in tests), names),
            *caveats.note_few_clusters(benchmark, [score.n_clusters for score in scores]),
            *selection_notes,
            *unscored_notes,
            *caveats.note_simulation(runs),
        ],
        is_simulated=any_simulated(runs),
        benchmark=benchmark,
        task=task,
        is_chance_adjusted=adjust,
        standings=[
            Standing(
                by_id[score.run_id],
                names[score.run_id],
                score,
                *ranges[score.run_id],
                place=places.get(score.run_id),
                warnings=warnings.get(score.run_id, []),
                has_caution=score.run_id in cautioned,
            )
            for score in sorted(scores, key=lambda score: score.run_id not in places)
        ],
        n_tests=tests[0].n_tests if tests else 0,
        measure=measure,
    )


def _score_candidates(
    connection: Connection, benchmark: Benchmark, candidates: list[Run], task: str, measure: Measure
) -> tuple[list[Run], list[RankedScore], list[Note]]:
    """Return those that have a score on the task, their scores, and notes on the others."""
    obstacles = [each for each in find_obstacles(connection, candidates, measure) if each.task == task]
    unmeasured = {each.run_id for each in obstacles}
    stored = {score.run_id for score in fetch_scores(connection, list_members(candidates)) if score.task == task}
    runs = [run for run in candidates if stored.issuperset(run_ids(run.members)) and run.run_id not in unmeasured]
    scores = rank_arms(connection, runs, [task], adjust=needs_adjusting(runs), measure=measure) if runs else []
    if not scores and obstacles:
        raise refuse_measure(benchmark, measure, obstacles)
    if not scores:
        raise SpatialIQError(
            f"None of these runs has a score on {benchmark.name_of(task)} ({task}). Try another --task."
        )
    scored = {score.run_id for score in scores}
    unscored = {run.run_id: full_name(run) for run in candidates if run.run_id not in scored | unmeasured}
    notes = caveats.note_runs("left_out", "Left out, with no score on this task", unscored)
    notes += note_obstacles(obstacles, measure)
    return [run for run in runs if run.run_id in scored], scores, notes


def rank_ranges(run_ids: Sequence[int], tests: Sequence[PairedTest]) -> dict[int, tuple[int, int]]:
    """Return each run's best and worst rank: behind all significantly better runs, and ahead of all worse ones."""
    ranked = set(run_ids)
    decided = [test for test in tests if test.is_significant and ranked.issuperset(test.pair)]
    wins = Counter(test.run_b if test.difference > 0 else test.run_a for test in decided)
    losses = Counter(test.run_a if test.difference > 0 else test.run_b for test in decided)
    return {run_id: (1 + losses[run_id], len(run_ids) - wins[run_id]) for run_id in run_ids}


def _assign_places(scores: list[RankedScore], tests: Sequence[PairedTest]) -> dict[int, Place]:
    placed = list_most_complete(scores)
    ranges, places = rank_ranges([score.run_id for score in placed], tests), {}
    for score in placed:
        tied = [number for number, other in enumerate(placed, 1) if are_tied(score, other)]
        places[score.run_id] = Place(tied[0], len(tied) > 1, *ranges[score.run_id])
    return places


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
    return groups[name], _note_other_groups(groups, name) if group is None else []


def _note_other_groups(groups: dict[str, list[Run]], shown: str) -> list[Note]:
    """Name each run that is left out, under the first group that would show it."""
    left_out = {run.run_id: full_name(run) for run in groups["all"] if run not in groups[shown]}
    waiting, parts = dict(left_out), []
    for name, members in groups.items():
        if named := [waiting.pop(run.run_id) for run in members if run.run_id in waiting]:
            parts.append(f"--group {name} has {listed(named, most=_MOST_RUNS_NAMED)}")
    text = (
        f"Left out, since this is the {shown} group: {count(len(left_out), 'run')}. "
        f"--group all shows every run; {'; '.join(parts)}."
    )
    return [Note("left_out", text, list(left_out))] if left_out else []
