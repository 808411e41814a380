"""`trend`: a family's accuracy by training step, and each step against the one before."""

from dataclasses import dataclass
from itertools import groupby, pairwise
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, natural, quote, suggest
from spatialiq.queries import caveats
from spatialiq.queries.differences import Difference, compare_by_item
from spatialiq.queries.result import Note, Result
from spatialiq.queries.runs import any_simulated, benchmark_runs, full_name, heading, load_common_benchmark
from spatialiq.queries.scores import Score, rank_scores
from spatialiq.queries.verdicts import describe_size, split_significant
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run, condition_tags

_COLUMNS = """
family step model modality task n n_clusters accuracy se ci_low ci_high
previous_step n_shared difference difference_se difference_ci_low difference_ci_high p p_holm fixed broken
coverage is_partial baseline n_choices run_id condition
"""
# The public column for each field of a step's paired test.
_CHANGE_COLUMNS = {name: f"difference_{name}" for name in ("se", "ci_low", "ci_high")}
_CHANGE_COLUMNS |= {name: name for name in ("difference", "p", "p_holm", "fixed", "broken")}
_HOW_TO_GIVE_STEPS = "End each model id like -step500, or set family and step with ingest's flags or in runs.toml."
_MOST_SERIES_IN_VERDICT = 3


@dataclass(frozen=True)
class Checkpoint:
    run: Run
    score: Score
    previous: Run | None
    change: Difference | None  # It is None at the first step, and where no item is shared with the step before.

    @property
    def n_shared(self) -> int | None:
        if self.previous is None:
            return None
        return self.change.n if self.change else 0


@dataclass(frozen=True, kw_only=True)
class Trend(Result):
    benchmark: Benchmark
    series: dict[str, list[Checkpoint]]  # Each line of checkpoints, by its name.

    def to_table(self) -> Table:
        records = (
            vars(each.run)
            | vars(each.score)
            | {"previous_step": each.previous.step if each.previous else None, "n_shared": each.n_shared}
            | {column: getattr(each.change, name, None) for name, column in _CHANGE_COLUMNS.items()}
            for checkpoints in self.series.values()
            for each in checkpoints
        )
        return Table.from_records(records, _COLUMNS.split())


def trend(
    warehouse: Path, family: str | None = None, task: str | None = None, benchmark_name: str | None = None
) -> Trend:
    with store.reading(warehouse) as connection:
        runs, stepless = _choose_runs(benchmark_runs(connection, benchmark_name), family)
        benchmark = load_common_benchmark(connection, runs)
        task = benchmark.headline if task is None else benchmark.find_task(task)
        followed = {name: _follow(connection, list(members), task) for name, members in groupby(runs, _name_series)}
        series = {name: checkpoints for name, checkpoints in followed.items() if checkpoints}
        totals = _compare_ends(connection, series, task)
        warnings = caveats.find_warnings(connection, runs, [task])
    if not series:
        raise SpatialIQError(
            f"None of these checkpoints has a score on {benchmark.name_of(task)} ({task}). Try another --task."
        )
    sizes = [each.score.n_clusters for checkpoints in series.values() for each in checkpoints]
    return Trend(
        title=f"{heading(benchmark, task)} by training step",
        verdict=_judge(series, totals),
        notes=[
            *_note_stepless(stepless),
            *_note_gaps(runs, series, benchmark),
            *caveats.note_warnings(runs, warnings),
            *caveats.note_few_clusters(benchmark, sizes),
            *caveats.note_simulation(runs),
        ],
        is_simulated=any_simulated(runs),
        benchmark=benchmark,
        series=series,
    )


def _name_series(run: Run) -> str:
    """Only runs that were asked alike belong on one line."""
    modality = [] if run.modality == "text" else [run.modality]
    choices = [f"{run.n_choices} choices"] if run.n_choices else []
    tags = [*modality, *choices, *condition_tags(run)]
    return f"{run.family} ({', '.join(tags)})" if tags else run.family


def _choose_runs(current: list[Run], family: str | None) -> tuple[list[Run], list[Run]]:
    """Return the runs of the family, or of every family that has steps: those with a step, and those without."""
    families = sorted({run.family for run in current if run.step is not None})
    if not families:
        raise SpatialIQError(f"No run has a training step. {_HOW_TO_GIVE_STEPS}")
    if family is not None and family not in families:
        raise SpatialIQError(
            f"No run with a training step is in the family {quote(family)}. "
            f"There {'is' if len(families) == 1 else 'are'} {listed(families)}.{suggest(family, families)}"
        )
    runs = [run for run in current if run.family in (families if family is None else [family])]
    runs.sort(key=lambda run: (natural(_name_series(run)), _name_series(run), run.step or 0))
    return [run for run in runs if run.step is not None], [run for run in runs if run.step is None]


def _follow(connection: Connection, runs: list[Run], task: str) -> list[Checkpoint]:
    scores = {score.run_id: score for score in rank_scores(connection, runs, task)}
    scored = [run for run in runs if run.run_id in scores]
    by_step = [list(same_step) for _, same_step in groupby(scored, lambda run: run.step)]
    previous = {run.run_id: earlier[-1] for earlier, later in pairwise(by_step) for run in later}
    pairs = [(before.run_id, run_id) for run_id, before in previous.items()]
    changes = {change.run_b: change for change in compare_by_item(connection, pairs, [task])}
    return [Checkpoint(run, scores[run.run_id], previous.get(run.run_id), changes.get(run.run_id)) for run in scored]


def _compare_ends(connection: Connection, series: dict[str, list[Checkpoint]], task: str) -> dict[str, Difference]:
    """Test each line's last step against its first, since steps too small to be significant can add up."""
    names = {(steps[0].run.run_id, steps[-1].run.run_id): name for name, steps in series.items() if len(steps) > 1}
    return {names[test.run_a, test.run_b]: test for test in compare_by_item(connection, list(names), [task])}


def _note_stepless(runs: list[Run]) -> list[Note]:
    text = f"Left out, with no step: {listed([full_name(run) for run in runs])}. A base model can be given step 0."
    return [Note("left_out", text, [run.run_id for run in runs])] if runs else []


def _note_gaps(runs: list[Run], series: dict[str, list[Checkpoint]], benchmark: Benchmark) -> list[Note]:
    checkpoints = [each for steps in series.values() for each in steps]
    shown, item = {each.run.run_id for each in checkpoints}, benchmark.item_noun
    unscored = {run.run_id: full_name(run) for run in runs if run.run_id not in shown}
    partial = {each.run.run_id: each.run.model for each in checkpoints if each.score.is_partial}
    untested = {each.run.run_id: each.run.model for each in checkpoints if each.n_shared == 0}
    sharing_a_step = {
        each.run.run_id: each.run.model
        for steps in series.values()
        for each in steps
        if sum(other.run.step == each.run.step for other in steps) > 1
    }
    return [
        *caveats.note_runs("left_out", "Left out, with no score on this task", unscored),
        *caveats.note_runs(
            "partial", f"Scored on only part of the family's {item}s, and so not comparable in accuracy", partial
        ),
        *caveats.note_runs("untested", f"Untested, with no {item} in common with the step before", untested),
        *caveats.note_runs("untested", "Sharing a step, and so each tested against the step before", sharing_a_step),
    ]


def _judge(series: dict[str, list[Checkpoint]], totals: dict[str, Difference]) -> str:
    if len(series) <= _MOST_SERIES_IN_VERDICT:
        return "; ".join(_judge_series(name, steps, totals.get(name)) for name, steps in series.items()) + "."
    names = {test.run_b: name for name, test in totals.items()}
    higher, lower = ([names[test.run_b] for test in side] for side in split_significant(list(totals.values())))
    return (
        f"Of {len(series)} lines, the last step is significantly better than the first in "
        f"{listed(higher, most=4) or 'none'}, and worse in {listed(lower, most=4) or 'none'}."
    )


def _judge_series(name: str, steps: list[Checkpoint], total: Difference | None) -> str:
    first, last = steps[0].run.step, steps[-1].run.step
    if first == last:
        return f"{name} has only step {first}"
    if total is None or total.p is None:
        sentence = f"{name}'s steps {first} and {last} have too little in common to be compared"
    else:
        direction = "better" if total.difference > 0 else "worse"
        standing = direction if total.is_significant else "not significantly different"
        sentence = f"{name} is {standing} at step {last} than at step {first} ({describe_size(total)})"
    step_of = {each.run.run_id: each.run.step for each in steps}
    _, drops = split_significant([each.change for each in steps if each.change])
    if drops and len(steps) > 2:
        sentence += f", and drops significantly at step {listed([str(step_of[drop.run_b]) for drop in drops], most=4)}"
    return sentence
