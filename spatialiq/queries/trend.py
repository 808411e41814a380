"""`trend`: accuracy by training step, each step against the one before, and the best step."""

from dataclasses import dataclass, replace
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.phrases import listed
from spatialiq.queries import caveats, seed_notes, trend_verdicts
from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.lines import Checkpoint, Line, follow_lines
from spatialiq.queries.pairing import Pairing
from spatialiq.queries.recipes import Arm, display_recipe, list_members, load_recipes, name_step
from spatialiq.queries.result import Note, NothingToShowError, Result
from spatialiq.queries.runs import (
    any_simulated,
    benchmark_runs,
    display_as,
    full_name,
    heading,
    load_common_benchmark,
    names_in_sentences,
    note_other_benchmarks,
)
from spatialiq.queries.score_notes import find_flags, note_scores
from spatialiq.queries.series import choose_checkpoints, group_into_series, list_recipe_steps
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_COLUMNS = """
family step model modality task n n_clusters accuracy se ci_low ci_high
previous_step n_shared difference difference_se difference_ci_low difference_ci_high p p_holm fixed broken
coverage is_partial baseline n_choices run_id condition n_unscored n_tests
is_best is_tied_with_best held_out_accuracy recipe step_unit n_seeds seed_sd df line display_name
"""
# The public column for each field of a step's paired test.
_CHANGE_COLUMNS = {name: f"difference_{name}" for name in ("se", "ci_low", "ci_high")}
_CHANGE_COLUMNS |= {name: name for name in ("difference", "p", "p_holm", "fixed", "broken", "n_tests")}


@dataclass(frozen=True, kw_only=True)
class Trend(Result):
    benchmark: Benchmark
    lines: list[Line]

    def to_table(self) -> Table:
        records = (_to_record(line, each) for line in self.lines for each in line.checkpoints)
        return Table.from_records(records, _COLUMNS.split())


def trend(
    warehouse: Path,
    family: str | None = None,
    task: str | None = None,
    benchmark_name: str | None = None,
    *,
    by_recipe: bool = False,
) -> Trend:
    with store.reading(warehouse) as connection:
        result = follow_runs(connection, benchmark_runs(connection, benchmark_name), family, task, by_recipe=by_recipe)
        others = [] if benchmark_name else note_other_benchmarks(connection, result.benchmark.name)
    return replace(result, notes=[*result.notes, *others])


def follow_runs(
    connection: Connection, current: list[Run], family: str | None = None, task: str | None = None, *, by_recipe: bool
) -> Trend:
    runs, selection_notes = choose_checkpoints(current, family)
    benchmark = load_common_benchmark(connection, runs)
    task = benchmark.headline if task is None else benchmark.find_task(task)
    if by_recipe:
        runs, unusable = list_recipe_steps(load_recipes(connection), runs)
        if not runs:
            raise NothingToShowError(
                " ".join(["No recipe has a step that can be used.", *(each.text for each in unusable)])
            )
        selection_notes += unusable
    members = group_into_series(runs)
    runs = [run for line in members.values() for run in line]
    scores = [score for line in members.values() for score in rank_arms(connection, line, [task])]
    if not scores:
        raise NothingToShowError(
            f"None of these checkpoints has a score on {benchmark.name_of(task)} ({task}). Try another --task."
        )
    pairing = Pairing(connection, benchmark, scores)
    lines = follow_lines(connection, members, scores, pairing)
    names = names_in_sentences(runs)
    units = listed(sorted({line.unit for line in lines}, reverse=True))
    return Trend(
        title=f"{heading(benchmark, task)} by training {units}",
        verdict=trend_verdicts.judge_lines(lines),
        notes=[
            *note_scores(benchmark, runs, scores, names, find_flags(connection, runs, [task])),
            *_note_seeds(lines),
            *selection_notes,
            *_note_gaps(runs, lines, pairing, names),
            *caveats.note_few_clusters(benchmark, [score.n_clusters for score in scores]),
            *trend_verdicts.note_falls(lines),
            *trend_verdicts.note_close_ties(lines),
            *caveats.note_simulation(runs),
        ],
        is_simulated=any_simulated(runs),
        benchmark=benchmark,
        lines=lines,
    )


def _to_record(line: Line, checkpoint: Checkpoint) -> dict[str, object]:
    is_best, score = checkpoint is line.best, checkpoint.score
    return {
        **vars(checkpoint.run),
        **vars(score),
        **{column: getattr(checkpoint.change, name, None) for name, column in _CHANGE_COLUMNS.items()},
        "run_id": score.run_id if score.n_seeds == 1 else None,
        "previous_step": checkpoint.previous.step if checkpoint.previous else None,
        "n_shared": checkpoint.n_shared,
        "is_best": is_best,
        "is_tied_with_best": line.is_tied_with_best(checkpoint),
        "held_out_accuracy": line.held_out_accuracy if is_best else None,
        "n_seeds": score.n_seeds,
        "line": line.name,
        "display_name": _show_name(line),
    }


def _show_name(line: Line) -> str:
    """A line that is named for one run, as a base model's is, takes that run's display name."""
    run, stem = line.checkpoints[0].run, line.name.partition(" (")[0]
    if stem == run.recipe != run.model:
        return display_recipe(list_members(each.run for each in line.checkpoints)) + line.name.removeprefix(stem)
    return display_as(run, line.name) if stem == run.model else line.name


def _note_seeds(lines: list[Line]) -> list[Note]:
    """Name each recipe's seeds once for its line, and then the steps that some of them lack."""
    parts, fullest = [], {}
    for line in lines:
        arms = [each.run for each in line.checkpoints if isinstance(each.run, Arm)]
        if not arms:
            continue
        fullest[line.name] = max(arms, key=lambda arm: len(arm.runs))
        gaps = [f"{seed_notes.say_who_lacks(arm)} {name_step(arm)}" for arm in arms if arm.absent_seeds]
        seeds = seed_notes.name_all_seeds(fullest[line.name])
        if fullest[line.name].seed_names != (fullest[line.name].recipe,):
            parts.append(f"{line.name}: {seeds}{f', but {listed(gaps, most=6)}' if gaps else ''}")
    scores = [each.score for line in lines for each in line.checkpoints]
    names = {arm.run_id: name for name, arm in fullest.items()}
    return [
        *([Note("seeds", f"Runs used for {'; '.join(parts)}.")] if parts else []),
        *seed_notes.note_few_seeds(list(fullest.values()), scores, names),
    ]


def _note_gaps(runs: list[Run], lines: list[Line], pairing: Pairing, names: dict[int, str]) -> list[Note]:
    checkpoints = [each for line in lines for each in line.checkpoints]
    shown = {each.run.run_id for each in checkpoints}
    unscored = {run.run_id: full_name(run) for run in runs if run.run_id not in shown}
    steps = [(each.previous.run_id, each.run.run_id) for each in checkpoints if each.previous]
    sharing_a_step = {
        each.run.run_id: each.run.model
        for line in lines
        for each in line.checkpoints
        if sum(other.run.step == each.run.step for other in line.checkpoints) > 1
    }
    without_best = [line.name for line in lines if line.best is None]
    return [
        *caveats.note_runs("left_out", "Left out, with no score on this task", unscored),
        *pairing.note_untested(steps, (each.change.pair for each in checkpoints if each.change), names),
        *caveats.note_runs("untested", "Sharing a step, and so each tested against the step before", sharing_a_step),
        *(
            [Note("untested", f"No best step, since the seeds have none in common: {listed(without_best)}.")]
            if without_best
            else []
        ),
    ]
