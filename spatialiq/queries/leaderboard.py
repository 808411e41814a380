"""`leaderboard`: runs or recipes ranked on one task, with the ranks that the data cannot rule out."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed
from spatialiq.queries import caveats, verdicts
from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.board_runs import reading_board_runs
from spatialiq.queries.board_tests import BoardTests, compare_all_pairs
from spatialiq.queries.differences import Pair, PairedTest
from spatialiq.queries.measures import (
    ACCURACY,
    Measure,
    find_obstacles,
    note_measure,
    note_obstacles,
    refuse_measure,
)
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.recipes import Arm, list_members
from spatialiq.queries.result import Note, Result
from spatialiq.queries.runs import (
    any_simulated,
    choose_human,
    full_name,
    heading,
    load_common_benchmark,
    needs_adjusting,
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
place place_best place_worst n_seeds seed_sd se_items df recipe step measure human_gap human_gap_se
"""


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
    against_human: PairedTest | None  # This is the run less the human, on the items that they share.

    def to_record(self) -> dict[str, object]:
        places = (self.place.number, self.place.best, self.place.worst) if self.place else (None, None, None)
        return {
            **vars(self.run),
            **vars(self.score),
            **vars(self),
            **dict(zip(("place", "place_best", "place_worst"), places, strict=True)),
            "warnings": " ".join(self.warnings) or None,
            "n_seeds": self.score.n_seeds,
            "human_gap": self.against_human.difference if self.against_human else None,
            "human_gap_se": self.against_human.se if self.against_human else None,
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
    def has_human_gaps(self) -> bool:
        return any(each.against_human for each in self.standings)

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
    with reading_board_runs(warehouse, names, group, benchmark, by_recipe=by_recipe) as (connection, runs, notes):
        return rank_runs(connection, runs, task, notes, measure=measure)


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
    tests = compare_all_pairs(connection, scores, pairing.list_untestable(), adjust=adjust, arms=runs, measure=measure)
    ranges, places = tests.find_rank_ranges(list(by_id)), _assign_places(scores, tests)
    flags = find_flags(connection, runs, [task])
    warnings = list_warnings(flags, runs)
    unlike_scoring = caveats.note_unlike_scoring(benchmark, runs)
    is_unlike = unlike_scoring or sum("unlike_scores" in checks for checks in warnings.values()) > 1
    humans = {run.run_id for run in runs if run.role == "human"}
    cautioned = {run.run_id for run in runs if benchmark.find_cautions(run.modality, run.condition)}
    against_human = _find_human_gaps(runs, tests)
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
            *pairing.note_untested(_in_order(tests.list_untested(), list(by_id)), (), names),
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
                against_human=against_human.get(score.run_id),
            )
            for score in sorted(scores, key=lambda score: score.run_id not in places)
        ],
        n_tests=tests.n_tests,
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


def _in_order(pairs: Iterable[Pair], ids: list[int]) -> list[Pair]:
    """Put the pairs, and the two runs of each, in the order of these ids."""
    places = {run_id: place for place, run_id in enumerate(ids)}
    return [(ids[a], ids[b]) for a, b in sorted(sorted((places[a], places[b])) for a, b in pairs)]


def _find_human_gaps(runs: Sequence[Run], tests: BoardTests) -> dict[int, PairedTest | None]:
    """Return each model's test against the human who was asked most like it."""
    humans = [run for run in runs if run.role == "human"]
    against = {human.run_id: tests.list_against(human.run_id) for human in humans}
    chosen = {run.run_id: choose_human(run, humans) for run in runs if run.role != "human"}
    return {run_id: against[human.run_id].get(run_id) for run_id, human in chosen.items() if human}


def _assign_places(scores: list[RankedScore], tests: BoardTests) -> dict[int, Place]:
    placed = list_most_complete(scores)
    ranges, places = tests.find_rank_ranges([score.run_id for score in placed]), {}
    for score in placed:
        tied = [number for number, other in enumerate(placed, 1) if are_tied(score, other)]
        places[score.run_id] = Place(tied[0], len(tied) > 1, *ranges[score.run_id])
    return places
