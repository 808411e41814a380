"""Scores that are not stored: those of arms with several seeds, and those by a measure of repeats."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from spatialiq.benchmarks.benchmark import FULL_COVERAGE
from spatialiq.queries.measures import ACCURACY, Measure
from spatialiq.queries.recipes import describe_members, list_members
from spatialiq.queries.result import run_query
from spatialiq.queries.scores import RankedScore, rank_scores
from spatialiq.stats.significance import t_interval
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run


@dataclass(frozen=True)
class _Estimate:
    run_id: int
    task: str
    n: int
    n_clusters: int
    accuracy: float
    raw_accuracy: float
    se: float | None
    se_items: float | None
    seed_sd: float | None
    df: float
    lowest: float
    wilson_interval: list[float] | None


def rank_arms(
    connection: Connection,
    runs: Sequence[Run],
    tasks: Sequence[str],
    *,
    adjust: bool = False,
    measure: Measure = ACCURACY,
) -> list[RankedScore]:
    """Return the scores of runs and arms of one benchmark, best first. One with no score on a task has no row."""
    stored = rank_scores(connection, list_members(runs), tasks, adjust=adjust)
    others = {run.run_id: run for run in runs if len(run.members) > 1 or measure != ACCURACY}
    if not others:
        return stored
    parameters = describe_members(others.values()) | measure.parameters | {"tasks": list(tasks), "adjust": adjust}
    by_run = {(score.run_id, score.task): score for score in stored}
    scores = [
        _combine(
            estimate, [by_run[member.run_id, estimate.task] for member in others[estimate.run_id].members], measure
        )
        for estimate in run_query(_Estimate, connection, "arm_scores", **parameters)
    ]
    names = {run.run_id: (run.model, run.modality, sorted(run.condition.items())) for run in runs}
    scores += [score for score in stored if score.run_id in names and score.run_id not in others]
    scores.sort(key=lambda score: (score.task, -round(score.accuracy, 12), names[score.run_id]))
    order = [score.task for score in scores]
    return [replace(score, rank=1 + index - order.index(score.task)) for index, score in enumerate(scores)]


def _combine(estimate: _Estimate, seeds: list[RankedScore], measure: Measure) -> RankedScore:
    """The estimate may rest on fewer items than any of its seeds, and its coverage is less by as much.

    A few blanks in each seed do not make an arm partial, but leaving out the items with few repeats may.
    """
    coverage = min((seed.coverage or 0) * estimate.n / seed.n for seed in seeds)
    interval = estimate.wilson_interval or t_interval(estimate.accuracy, estimate.se, estimate.df, estimate.lowest, 1)
    own = {name: value for name, value in vars(estimate).items() if name not in ("lowest", "wilson_interval")}
    return RankedScore(
        **own,
        ci_low=interval[0],
        ci_high=interval[1],
        # Guessing several times does not score what guessing once does.
        baseline=_mean([seed.baseline for seed in seeds]) if measure.k == 1 else None,
        chance=_mean([seed.chance for seed in seeds]),
        coverage=coverage,
        is_partial=any(seed.is_partial for seed in seeds) or (measure.k > 1 and coverage < FULL_COVERAGE),
        scored_tasks=[task for task in seeds[0].scored_tasks if all(task in seed.scored_tasks for seed in seeds)],
        lacking_tasks=sorted({task for seed in seeds for task in seed.lacking_tasks}),
        n_absent=sum(seed.n_absent or 0 for seed in seeds),
        n_unscored=sum(seed.n_unscored or 0 for seed in seeds),
        n_blank_repeats=sum(seed.n_blank_repeats or 0 for seed in seeds),
        seed_scores=tuple(seeds) if len(seeds) > 1 else (),
        rank=0,
    )


def _mean(values: list[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    if len(known) < len(values):
        return None
    return known[0] if len(set(known)) == 1 else fmean(known)
