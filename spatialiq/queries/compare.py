"""`compare`: two runs or recipes on the items that they share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import listed, quote, suggest
from spatialiq.queries import caveats, verdicts
from spatialiq.queries.changed_items import DIRECTIONS, ChangedItems, list_changed_items
from spatialiq.queries.differences import Difference, Split, add_p_values, compare_by_item
from spatialiq.queries.gate import Gate, Requirement, judge_gate
from spatialiq.queries.measures import ACCURACY, Measure, find_obstacles, refuse_measure
from spatialiq.queries.pair import SHARED_TASKS, RunPair
from spatialiq.queries.pair_facts import Overlap, PairFacts
from spatialiq.queries.result import Note, Result, run_query
from spatialiq.queries.runs import any_simulated, infer_benchmark, load_common_benchmark, needs_adjusting, reading_runs
from spatialiq.queries.scores import Score
from spatialiq.table import Table
from spatialiq.warehouse.engine import Connection
from spatialiq.warehouse.runs import Run

_COLUMNS = "task n n_clusters accuracy_a accuracy_b difference se ci_low ci_high p p_holm fixed broken detectable"
_SMALLEST_TARGET = 1e-6
_FEW_CHANGES = 10


@dataclass(frozen=True, kw_only=True)
class Comparison(Result):
    benchmark: Benchmark
    differences: list[Difference]
    overlap: dict[str | None, Overlap]
    scores: dict[str, tuple[Score, Score]]  # These are the two runs' own scores, by task.
    uneven_tasks: set[str]  # These composites are compared on only the tasks that both runs have.
    factor: str | None
    detect: float | None
    is_chance_adjusted: bool
    runs: list[Run]
    measure: Measure
    gate: Gate | None

    @property
    def has_seeds(self) -> bool:
        return any(len(run.members) > 1 for run in self.runs)

    def is_partial(self, task: str) -> bool:
        return any(score.is_partial for score in self.scores[task])

    def to_table(self) -> Table:
        columns = [
            *_COLUMNS.split(),
            *(["clusters_needed"] if self.detect else []),
            *(["factor", "level"] if self.factor else ["n_only_a", "n_only_b"]),
            *["chance_adjusted", "raw_accuracy_a", "raw_accuracy_b"],
            *["is_partial", "n_unscored_a", "n_unscored_b", "n_tests"],
            *["n_seeds_a", "n_seeds_b", "se_items", "df", "step_a", "step_b", "measure"],
            *(["passes"] if self.gate else []),
        ]
        return Table.from_records(map(self._to_record, self.differences), columns)

    def _to_record(self, row: Difference) -> dict[str, object]:
        a, b = self.scores[row.task]
        return {
            **vars(self.overlap[row.task]),
            **vars(row),
            "task": row.task + SHARED_TASKS if row.task in self.uneven_tasks else row.task,
            "factor": self.factor,
            "chance_adjusted": self.is_chance_adjusted,
            "is_partial": self.is_partial(row.task),
            "n_unscored_a": a.n_unscored,
            "n_unscored_b": b.n_unscored,
            "n_seeds_a": a.n_seeds,
            "n_seeds_b": b.n_seeds,
            "step_a": self.runs[0].step,
            "step_b": self.runs[1].step,
            "measure": self.measure.label,
            "passes": self.gate.passes.get(row.task) if self.gate else None,
        }


@dataclass(frozen=True)
class _Attribute:
    attribute: str
    n_items: int
    n_disputed: int


@dataclass(frozen=True)
class CompareOptions:
    tasks: Sequence[str] = ()
    by: str | None = None
    list_items: str | None = None
    detect: float | None = None
    measure: Measure = ACCURACY
    requirement: Requirement | None = None

    def __post_init__(self) -> None:
        if self.list_items not in (None, *DIRECTIONS):
            raise SpatialIQError(f"The items to list are fixed or broken, not {self.list_items!r}.")
        if self.list_items and (self.by is not None or self.detect is not None):
            raise SpatialIQError("--list prints items, so it does not go with --by or --detect.")
        if self.list_items and (self.requirement or self.measure != ACCURACY):
            raise SpatialIQError("--list prints items, so it does not go with --require or --measure.")
        if self.requirement and self.by is not None:
            raise SpatialIQError("--require judges whole tasks, so it does not go with --by.")
        if self.detect is not None and not _SMALLEST_TARGET <= self.detect < 1:
            raise SpatialIQError(f"--detect takes a fraction, such as 0.02 for two points, not {self.detect:g}.")


def compare(
    warehouse: Path, a: str, b: str, options: CompareOptions, benchmark: str | None = None
) -> Comparison | ChangedItems:
    if benchmark is None:
        benchmark = infer_benchmark(warehouse, [a, b], options.tasks)
    with reading_runs(warehouse, [a, b], benchmark) as (connection, runs):
        if len(runs) == 1:
            example = runs[0].members[0].model
            same = "runs" if len(runs[0].members) > 1 else "run"
            raise SpatialIQError(
                f"{quote(a)} and {quote(b)} are the same {same}. An earlier revision is named like {example}@1."
            )
        notes = _check_measure(connection, runs, options)
        pair = RunPair(PairFacts(connection, [(runs[0], runs[1])], options.measure), runs[0], runs[1])
        if options.list_items:
            return list_changed_items(pair, options.tasks, options.list_items)
        return compare_pair(pair, options, notes)


def compare_pair(
    pair: RunPair,
    options: CompareOptions,
    measure_notes: Sequence[Note] = (),
    known_tests: Mapping[str, Difference] | None = None,
) -> Comparison:
    """`known_tests` are the pair's tests by task, if they were made beforehand."""
    benchmark, adjust = pair.benchmark, needs_adjusting(pair.runs)
    given_tasks, by, detect = options.tasks, options.by, options.detect
    tasks = pair.find_shared_tasks(given_tasks) if given_tasks else pair.usual_tasks
    split, split_notes = (None, []) if by is None else _find_split(pair, by)
    judged = tasks if given_tasks else [benchmark.headline]
    tasks, truth_notes = pair.keep_same_questions(tasks)
    # A task that is asked for under two names is tested once.
    tested_as = {task: sole if (sole := pair.reduce_to_task(task)) in tasks else task for task in tasks}
    distinct = list(dict.fromkeys(tested_as.values()))
    if known_tests is None:
        asked: dict[str, Any] = {"adjust": adjust, "split": split, "detect": detect, "measure": pair.measure}
        tests = compare_by_item(pair.connection, [pair.ids], distinct, arms=pair.runs, **asked)
    else:
        tests = add_p_values([known_tests[task] for task in distinct if task in known_tests])
    rows = [
        test if test.task == task else replace(test, task=task)
        for task in tasks
        for test in tests
        if test.task == tested_as[task]
    ]
    notes = [
        *truth_notes,
        *measure_notes,
        *caveats.note_adjusting(pair.runs),
        *pair.note_left_out(tasks, is_of_all_tasks=not given_tasks),
        *split_notes,
        *caveats.note_few_clusters(benchmark, [row.n_clusters for row in rows]),
        *_note_thin_evidence(benchmark, rows),
        *_note_out_of_reach(benchmark, rows, detect),
    ]
    return Comparison(
        title=f"{pair.title}, by {by}" if by else pair.title,
        verdict=verdicts.judge_split(rows, pair, by) if by else verdicts.judge_tasks(rows, pair, is_adjusted=adjust),
        notes=pair.surround_notes(notes, tasks if given_tasks else benchmark.in_order([pair.headline, *tasks])),
        is_simulated=any_simulated(pair.runs),
        benchmark=benchmark,
        differences=rows,
        overlap=pair.overlap,
        scores={task: pair.scores_on(task) for task in tasks},
        uneven_tasks=set(filter(pair.is_uneven, tasks)),
        factor=by,
        detect=detect,
        is_chance_adjusted=adjust,
        runs=pair.runs,
        measure=pair.measure,
        gate=judge_gate(options.requirement, pair, judged, rows) if options.requirement else None,
    )


def _check_measure(connection: Connection, runs: list[Run], options: CompareOptions) -> list[Note]:
    """Refuse a measure that the tasks asked for do not allow. Return a note on the other tasks that do not."""
    if not (obstacles := find_obstacles(connection, runs, options.measure)):
        return []
    benchmark = load_common_benchmark(connection, runs)
    for wanted in [*map(benchmark.find_task, options.tasks)] or [benchmark.headline]:
        if own := [each for each in obstacles if each.task == wanted]:
            raise refuse_measure(benchmark, options.measure, own)
    names = listed([benchmark.name_of(task) for task in benchmark.in_order({each.task for each in obstacles})], most=6)
    return [] if options.tasks else [Note("left_out", f"Left out, with no {options.measure.label}: {names}.")]


def _find_split(pair: RunPair, given: str) -> tuple[Split, list[Note]]:
    """An attribute's name means its bins, if it has any. With the items' noun before it, as in `items.height`, it
    means its exact values.
    """
    benchmark = pair.benchmark
    rows = run_query(_Attribute, pair.connection, "attributes", benchmark=benchmark.name)
    attributes = {row.attribute.casefold(): row for row in rows}
    name = given.casefold()
    is_exact = name not in attributes
    found = attributes.get(name.removeprefix(f"{benchmark.item_noun}s.") if is_exact else name)
    if found is None:
        usable = [row.attribute for row in rows if row.n_items]
        if not usable:
            raise SpatialIQError(
                f"{benchmark.title}'s {benchmark.item_noun}s have no attribute to split by. "
                "A table's other columns, such as difficulty, become attributes."
            )
        raise SpatialIQError(
            f"There is no factor {quote(given)}: choose from {', '.join(usable)}.{suggest(given, usable)}"
        )
    if not found.n_items:
        raise SpatialIQError(
            f"{found.attribute} differs between the runs, or between the rows of one {benchmark.item_noun}, "
            f"so it cannot split the {benchmark.item_noun}s."
        )
    text = f"The runs differ on {found.attribute} for {benchmark.count_items(found.n_disputed)}, which have no level."
    return Split(found.attribute, is_exact), [Note("left_out", text)] if found.n_disputed else []


def _note_thin_evidence(benchmark: Benchmark, rows: Sequence[Difference]) -> list[Note]:
    texts = []
    # The t-test can call four changed clusters significant, where an exact test needs six.
    fewest = min((row.n_differing_clusters for row in rows if row.is_significant), default=_FEW_CHANGES)
    if fewest < _FEW_CHANGES:
        texts.append(
            f"A starred row rests on differences in only {benchmark.count_clusters(fewest)}. Its p is likely too small."
        )
    if any(row.se is None and row.n_clusters > 1 for row in rows):
        texts.append(f"Where every {benchmark.cluster_noun} shows the same difference, there is no interval.")
    return [Note("thin_evidence", text) for text in texts]


def _note_out_of_reach(benchmark: Benchmark, rows: Sequence[Difference], detect: float | None) -> list[Note]:
    tasks = [benchmark.name_of(row.task) for row in rows if detect and row.se and row.clusters_needed is None]
    text = (
        f"The seeds differ so much that no number of {benchmark.cluster_noun}s would detect that difference at "
        f"{listed(list(dict.fromkeys(tasks)), most=6)}. It needs more seeds."
    )
    return [Note("thin_evidence", text)] if tasks else []
