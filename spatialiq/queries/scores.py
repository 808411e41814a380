"""The stored scores of some runs."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

from spatialiq.benchmarks.benchmark import FULL_COVERAGE
from spatialiq.phrases import short_of_baseline
from spatialiq.queries.result import run_query
from spatialiq.queries.runs import run_ids
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_ROUNDING = 1e-12


@dataclass(frozen=True, kw_only=True)
class Score:
    """A run's or an arm's accuracy on a task or composite, with its clustered 95% interval."""

    run_id: int
    task: str
    n: int
    n_clusters: int
    accuracy: float
    se: float | None
    se_items: float | None  # This is the error that the items alone give.
    df: float | None
    ci_low: float | None
    ci_high: float | None
    baseline: float | None
    chance: float | None
    coverage: float | None
    is_partial: bool
    scored_tasks: list[str]  # These are the tasks that it is a mean of.
    lacking_tasks: list[str]  # A complete score would have these too.
    n_absent: int | None  # Other runs have this many responses that its files lack.
    n_unscored: int | None
    n_blank_repeats: int | None
    seed_sd: float | None = None
    seed_scores: "tuple[Score, ...]" = ()  # An arm with several seeds has each one's own score here.

    @property
    def n_seeds(self) -> int:
        return len(self.seed_scores) or 1

    @property
    def shortfall(self) -> str:
        """How it stands to its baseline, unless it is clearly above."""
        return short_of_baseline(self.baseline, self.accuracy, self.ci_low)


@dataclass(frozen=True, kw_only=True)
class RankedScore(Score):
    """A score among others. Its coverage is of their items, and it may be chance-adjusted."""

    rank: int
    raw_accuracy: float


_Score = TypeVar("_Score", bound=Score)


def are_tied(a: Score, b: Score) -> bool:
    return abs(a.accuracy - b.accuracy) < _ROUNDING


def list_most_complete(scores: Sequence[_Score]) -> list[_Score]:
    """Return the complete scores. If all are partial, return those that cover nearly as much as any."""
    least = FULL_COVERAGE * max(score.coverage or 0 for score in scores)
    complete = [score for score in scores if not score.is_partial]
    return complete or [score for score in scores if (score.coverage or 0) >= least]


def list_ordinary(scores: Sequence[_Score], humans: set[int], cautioned: set[int]) -> Sequence[_Score]:
    """Return the scores of the models without a caution, if there are any. That the human leads is seldom news."""
    models = [score for score in scores if score.run_id not in humans] or scores
    return [score for score in models if score.run_id not in cautioned] or models


def fetch_scores(connection: Connection, runs: Sequence[Run]) -> list[Score]:
    return run_query(Score, connection, "scores", runs=run_ids(runs))


def rank_scores(
    connection: Connection, runs: Sequence[Run], tasks: Sequence[str], *, adjust: bool = False
) -> list[RankedScore]:
    """Return the stored scores of runs of one benchmark, best first. A run with no score on a task has no row."""
    return run_query(RankedScore, connection, "board", runs=run_ids(runs), tasks=list(tasks), adjust=adjust)
