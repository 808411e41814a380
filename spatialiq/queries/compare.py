"""`compare`: two runs on the items that they share."""

from collections.abc import Sequence
from dataclasses import astuple, dataclass, fields, replace
from pathlib import Path

from spatialiq.benchmarks.benchmark import Benchmark
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import count, listed, quote, suggest
from spatialiq.queries import caveats, verdicts
from spatialiq.queries.differences import Difference, Split, compare_by_item
from spatialiq.queries.pair import SHARED_TASKS, Overlap, RunPair
from spatialiq.queries.result import Note, Result, run_query
from spatialiq.queries.runs import any_simulated, infer_benchmark, needs_adjusting, reading_runs
from spatialiq.queries.scores import Score
from spatialiq.table import Table

_COLUMNS = "task n n_clusters accuracy_a accuracy_b difference se ci_low ci_high p p_holm fixed broken detectable"
_DIRECTIONS = {"fixed": 1, "broken": -1}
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

    def is_partial(self, task: str) -> bool:
        return any(score.is_partial for score in self.scores[task])

    def to_table(self) -> Table:
        columns = [
            *_COLUMNS.split(),
            *(["clusters_needed"] if self.detect else []),
            *(["factor", "level"] if self.factor else ["n_only_a", "n_only_b"]),
            *["chance_adjusted", "raw_accuracy_a", "raw_accuracy_b"],
            *["is_partial", "n_unscored_a", "n_unscored_b", "n_tests"],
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
        }


@dataclass(frozen=True)
class ChangedItem:
    item: str
    task: str
    answer_a: str | None
    answer_b: str | None
    truth: str | None
    score_a: float
    score_b: float
    truth_a: str | None
    truth_b: str | None


@dataclass(frozen=True, kw_only=True)
class ChangedItems(Result):
    benchmark: Benchmark
    items: list[ChangedItem]

    def to_table(self) -> Table:
        return Table([field.name for field in fields(ChangedItem)], [astuple(item) for item in self.items])


@dataclass(frozen=True)
class _Attribute:
    attribute: str
    n_items: int
    n_disputed: int


def compare(
    warehouse: Path,
    a: str,
    b: str,
    *,
    tasks: Sequence[str] = (),
    by: str | None = None,
    list_items: str | None = None,
    detect: float | None = None,
    benchmark: str | None = None,
) -> Comparison | ChangedItems:
    check_options(by, list_items, detect)
    if benchmark is None:
        benchmark = infer_benchmark(warehouse, [a, b], tasks)
    with reading_runs(warehouse, [a, b], benchmark) as (connection, runs):
        if len(runs) == 1:
            raise SpatialIQError(
                f"{quote(a)} and {quote(b)} are the same run. An earlier revision is named like {runs[0].model}@1."
            )
        pair = RunPair(connection, *runs)
        return _list_changed_items(pair, tasks, list_items) if list_items else compare_pair(pair, tasks, by, detect)


def check_options(by: str | None, list_items: str | None, detect: float | None) -> None:
    if list_items not in (None, *_DIRECTIONS):
        raise SpatialIQError(f"The items to list are fixed or broken, not {list_items!r}.")
    if list_items and (by is not None or detect is not None):
        raise SpatialIQError("--list prints items, so it does not go with --by or --detect.")
    if detect is not None and not _SMALLEST_TARGET <= detect < 1:
        raise SpatialIQError(f"--detect takes a fraction, such as 0.02 for two points, not {detect:g}.")


def compare_pair(pair: RunPair, given_tasks: Sequence[str], by: str | None, detect: float | None) -> Comparison:
    benchmark, adjust = pair.benchmark, needs_adjusting(pair.runs)
    tasks = pair.find_shared_tasks(given_tasks) if given_tasks else pair.usual_tasks
    split, split_notes = (None, []) if by is None else _find_split(pair, by)
    tasks, truth_notes = pair.keep_same_questions(tasks)
    # A task that is asked for under two names is tested once.
    tested_as = {task: sole if (sole := pair.reduce_to_task(task)) in tasks else task for task in tasks}
    ids, distinct = (pair.a.run_id, pair.b.run_id), list(dict.fromkeys(tested_as.values()))
    tests = compare_by_item(pair.connection, [ids], distinct, adjust=adjust, split=split, detect=detect)
    rows = [replace(test, task=task) for task in tasks for test in tests if test.task == tested_as[task]]
    notes = [
        *truth_notes,
        *caveats.note_adjusting(pair.runs),
        *pair.note_left_out(tasks, is_of_all_tasks=not given_tasks),
        *split_notes,
        *caveats.note_few_clusters(benchmark, [row.n_clusters for row in rows]),
        *_note_thin_evidence(benchmark, rows),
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
    )


def _list_changed_items(pair: RunPair, given_tasks: Sequence[str], kind: str) -> ChangedItems:
    tasks = pair.find_shared_tasks(given_tasks or [pair.headline])
    tasks, notes = pair.keep_same_questions(tasks)
    notes += pair.note_left_out(tasks)
    parameters = {"a": pair.a.run_id, "b": pair.b.run_id, "tasks": tasks, "direction": _DIRECTIONS[kind]}
    items = run_query(ChangedItem, pair.connection, "changed_items", **parameters)
    answers = count(len(items), "answer") if items else "no answer"
    task_names = listed([pair.benchmark.name_of(task) for task in tasks])
    if any(term.grouped_by for term in pair.benchmark.terms if term.composite in tasks):
        notes.append(Note("incomparable", "These are single answers, whereas the composite counts whole sets of them."))
    return ChangedItems(
        title=pair.title,
        verdict=f"Against {pair.name_a}, {pair.name_b} has {kind} {answers} to {task_names}.",
        notes=pair.surround_notes(notes, tasks),
        is_simulated=any_simulated(pair.runs),
        benchmark=pair.benchmark,
        items=items,
    )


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
