"""`diagnose`: where one run or recipe goes wrong."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, percent, quote
from spatialiq.queries import caveats, pooling
from spatialiq.queries.arm_scores import rank_arms
from spatialiq.queries.diagnosis import (
    BreakdownCase,
    Diagnosis,
    Distractor,
    EdgeRate,
    ErrorSizes,
    FirstFailure,
    RepeatSummary,
)
from spatialiq.queries.measures import list_runs_with_repeats
from spatialiq.queries.recipes import Arm, list_members
from spatialiq.queries.result import Note, NothingToShowError, run_query
from spatialiq.queries.runs import (
    choose_human,
    current_runs,
    full_name,
    load_common_benchmark,
    names_in_sentences,
    reading_runs,
    run_ids,
)
from spatialiq.queries.score_notes import find_flags, note_scores
from spatialiq.queries.scores import Score, are_tied, fetch_scores
from spatialiq.queries.seed_notes import note_arms
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_WORTHWHILE_SHARE = 0.9  # More samples help if they could take a tenth off the standard error.
_Row = TypeVar("_Row", Score, EdgeRate, BreakdownCase, FirstFailure, ErrorSizes, Distractor, RepeatSummary)


def diagnose(warehouse: Path, name: str, benchmark: str | None = None) -> Diagnosis:
    with reading_runs(warehouse, [name], benchmark) as (connection, runs):
        if not fetch_scores(connection, list_members(runs)):
            raise NothingToShowError(f"{quote(name)} has no scored item. `spatialiq views` lists what else is stored.")
        return _diagnose_arm(connection, runs[0]) if isinstance(runs[0], Arm) else diagnose_runs(connection, runs)[0]


def diagnose_runs(connection: Connection, runs: list[Run]) -> list[Diagnosis]:
    """Diagnose runs of one benchmark together, which is quicker than one by one. Any with no score is left out."""
    benchmark = load_common_benchmark(connection, runs)
    ids, tasks = run_ids(runs), list(benchmark.tasks)
    humans = _list_humans(connection, benchmark)
    scores = _by_run(fetch_scores(connection, [*runs, *humans]))
    edge_rates = _by_run(run_query(EdgeRate, connection, "edge_rates", runs=ids))
    breakdown = _by_run(run_query(BreakdownCase, connection, "breakdown", runs=ids))
    first_failures = _by_run(run_query(FirstFailure, connection, "first_failures", runs=ids, tasks=tasks))
    errors = _by_run(run_query(ErrorSizes, connection, "error_sizes", runs=ids, tasks=tasks))
    distractors = _by_run(run_query(Distractor, connection, "distractors", runs=ids, tasks=tasks))
    sampled = run_ids(list_runs_with_repeats(connection, runs))
    repeats = _by_run(run_query(RepeatSummary, connection, "repeat_summaries", runs=sampled) if sampled else [])
    flags = find_flags(connection, runs, tasks)

    def diagnose_run(run: Run) -> Diagnosis:
        human = choose_human(run, humans)
        by_task = {score.task: score for score in scores[run.run_id]}
        diagnosis = Diagnosis(
            title=_describe_run(run, benchmark),
            verdict="",
            notes=[
                *note_scores(benchmark, [run], by_task.values(), names_in_sentences([run]), flags),
                *_note_limits(run, human, by_task, benchmark),
                *_note_sampling(benchmark, repeats[run.run_id]),
            ],
            is_simulated=run.is_simulated,
            run=run,
            benchmark=benchmark,
            scores={task: by_task[task] for task in benchmark.in_order(by_task)},
            human_accuracy={score.task: score.accuracy for score in scores[human.run_id]} if human else {},
            edge_rates=edge_rates[run.run_id],
            breakdown=breakdown[run.run_id],
            first_failures=first_failures[run.run_id],
            errors=errors[run.run_id],
            distractors=distractors[run.run_id],
            repeats=sorted(repeats[run.run_id], key=lambda each: benchmark.in_order(by_task).index(each.task)),
        )
        return replace(diagnosis, verdict=_judge(diagnosis))

    return [diagnose_run(run) for run in runs if scores[run.run_id]]


def _diagnose_arm(connection: Connection, arm: Arm) -> Diagnosis:
    """Its accuracies allow for both items and seeds. The rest is its seeds' counts, added up."""
    seeds = diagnose_runs(connection, list(arm.runs))
    first, benchmark, names = seeds[0], seeds[0].benchmark, names_in_sentences([arm])
    by_task = {score.task: score for score in rank_arms(connection, [arm], list(first.scores))}
    if not by_task:
        raise SpatialIQError(
            f"The seeds of {arm.model} have no scores in common. Diagnose one, such as {first.run.model}."
        )
    scores: dict[str, Score] = {task: by_task[task] for task in benchmark.in_order(by_task)}
    seed_notes = note_arms([arm], [by_task.get(benchmark.headline) or next(iter(by_task.values()))], names)
    if len(seeds) == 1:
        return replace(first, notes=[*first.notes, *seed_notes])
    text = (
        "Beyond the accuracies, these are the seeds' counts added up, with no intervals. For those, and for wrong "
        f"options and repeats, diagnose one run, such as {first.run.model}."
    )
    diagnosis = replace(
        first,
        title=_describe_run(arm, benchmark),
        notes=[
            *note_scores(benchmark, [arm], scores.values(), names, find_flags(connection, [arm], list(scores))),
            *seed_notes,
            Note("seeds", text),
            *_note_limits(arm, choose_human(arm, _list_humans(connection, benchmark)), scores, benchmark),
        ],
        run=arm,
        scores=scores,
        edge_rates=pooling.pool_edge_rates([row for seed in seeds for row in seed.edge_rates]),
        breakdown=pooling.pool_breakdown([row for seed in seeds for row in seed.breakdown]),
        first_failures=pooling.pool_first_failures([row for seed in seeds for row in seed.first_failures]),
        errors=pooling.pool_errors([row for seed in seeds for row in seed.errors]),
        distractors=[],
        repeats=[],
    )
    return replace(diagnosis, verdict=_judge(diagnosis))


def _list_humans(connection: Connection, benchmark: Benchmark) -> list[Run]:
    return [run for run in current_runs(connection) if run.role == "human" and run.benchmark == benchmark.name]


def _note_sampling(benchmark: Benchmark, repeats: list[RepeatSummary]) -> list[Note]:
    """Say whether more samples or more items would narrow the headline's interval."""
    row = next((each for each in repeats if each.task == benchmark.headline), None)
    if row is None or row.se is None or row.se_unlimited is None:
        return []
    can_help = row.se_unlimited < _WORTHWHILE_SHARE * row.se
    advice = (
        "more samples would help, and so would more {}s"
        if can_help
        else "more {}s would help, and more samples would not"
    )
    text = (
        f"On {benchmark.name_of(row.task)}, unlimited sampling would take the standard error from {100 * row.se:.2f} "
        f"to {100 * row.se_unlimited:.2f} points: {advice.format(benchmark.item_noun)}."
    )
    return [Note("sampling", text)]


def _by_run(rows: Iterable[_Row]) -> defaultdict[int, list[_Row]]:
    found = defaultdict(list)
    for row in rows:
        found[row.run_id].append(row)
    return found


def _describe_run(run: Run, benchmark: Benchmark) -> str:
    article = "an" if run.modality in ("mcq", "image") else "a"
    choices = f" with {run.n_choices} choices" if run.n_choices else ""
    kind = f"{len(run.members)} {run.modality} runs" if len(run.members) > 1 else f"{article} {run.modality} run"
    return f"{full_name(run)}: {kind}{choices}, {benchmark.count_items(run.n_items)}"


def _note_limits(run: Run, human: Run | None, scores: dict[str, Score], benchmark: Benchmark) -> list[Note]:
    notes = []
    if human and human.n_items != run.n_items:
        text = f"The human's accuracy is over that run's own {benchmark.count_items(human.n_items)}."
        notes.append(Note("incomparable", text))
    if human and human.n_choices != run.n_choices:
        notes.append(Note("incomparable", f"The human had {human.n_choices} choices, and this run {run.n_choices}."))
    return [
        *notes,
        *caveats.note_few_clusters(benchmark, [min(score.n_clusters for score in scores.values())]),
        *caveats.note_simulation([run, human] if human else [run]),
    ]


def _judge(diagnosis: Diagnosis) -> str:
    benchmark, name = diagnosis.benchmark, full_name(diagnosis.run)
    if benchmark.traced_task is None:
        tasks = [score for task, score in diagnosis.scores.items() if not benchmark.tasks[task].is_composite]
        weakest = min(tasks, key=lambda score: score.accuracy)
        size = f"{percent(weakest.accuracy)} on {benchmark.count_items(weakest.n)}"
        size += ", which is partial" if weakest.is_partial else ""
        if len(tasks) == 1:
            return f"{name} scores {size}. With one task, there is no weakest to name."
        if len(tied := [benchmark.name_of(score.task) for score in tasks if are_tied(score, weakest)]) > 1:
            return f"{name} has no one weakest task: it scores {percent(weakest.accuracy)} on {listed(tied, most=4)}."
        return f"{name} scores lowest on {benchmark.name_of(weakest.task)}: {size}."
    task = benchmark.name_of(benchmark.traced_task)
    if not (score := diagnosis.scores.get(benchmark.traced_task)):
        return f"{name} has no score on {task}, so there is no wrong answer to trace."
    sentence = f"{name} scores {percent(score.accuracy)}{' (partial)' if score.is_partial else ''} on {task}"
    if score.baseline is not None and score.shortfall:
        sentence += f", {score.shortfall} the baseline's {percent(score.baseline)}"
    return f"{sentence}." if score.accuracy == 1 else f"{sentence}; {_trace_wrong_answers(diagnosis)}."


def _trace_wrong_answers(diagnosis: Diagnosis) -> str:
    name_of = diagnosis.benchmark.name_of
    counts = {name: case.n for name, case in diagnosis.cases_among("wrong").items()}
    n_wrong, n_unscored = sum(counts.values()), counts.get("unscored", 0)
    if n_wrong == n_unscored:
        return "without scores on all its prerequisites, its wrong answers cannot be traced"

    def among_wrong(n: int) -> str:
        return f"{'at least ' if n_unscored else ''}{n:,} of the {count(n_wrong, 'wrong answer')}"

    # The rows of one component come with its commonest first failure first, which is the one that `max` returns.
    worst = max(diagnosis.first_failures, key=lambda failure: failure.n_failures, default=None)
    n_unexplained = counts.get("neither", 0) + counts.get("none", 0)
    if worst is None or n_unexplained > worst.n_failures:
        return f"every direct prerequisite is right in {among_wrong(n_unexplained)}"
    clause = f"{name_of(worst.component)} is wrong in {among_wrong(worst.n_failures)}"
    component = diagnosis.benchmark.tasks[worst.component]
    if worst.first_failure == "unscored" or not component.needs:
        return clause
    if worst.first_failure == "none":
        return f"{clause}, most often with all its prerequisites right"
    return f"{clause}, most often with {name_of(worst.first_failure)} as its first wrong prerequisite"
