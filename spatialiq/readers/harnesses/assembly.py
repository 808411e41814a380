"""Making a run of a harness's records: its sub-tasks, clusters and attributes, and the average that it is scored by."""

import json
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cache, partial
from statistics import fmean

from spatialiq.benchmarks.benchmark import OVERALL
from spatialiq.files.raw_rows import column_name
from spatialiq.files.text_table import fold_spelling
from spatialiq.readers.evaluations import Evaluation, Request
from spatialiq.readers.harnesses import averages
from spatialiq.readers.harnesses.averages import ScoredItem, Total
from spatialiq.readers.harnesses.naming import NamedTask
from spatialiq.readers.harnesses.records import HEADLINE, Record, choose_attributes, hash_text, list_values
from spatialiq.readers.rows import NO_REPEAT, SOLE_TASK, Row, RunRows, collect_rows

_SUBTASK_FIELDS = ("question_type", "sub_task", "sub_task_type", "category", "l2_category", "task", "subject")
_CLUSTER_FIELDS = ("scene_name", "scene", "video", "source_filename", "image_path")
_ROTATION_OFFSET = 1_000_000  # Each rotation of a question's options adds this to its index.


@dataclass(frozen=True)
class Findings:
    """What a harness's files say of a run, besides its records."""

    total: Total
    score_name: str = ""
    n_full: int | None = None
    subtask: str | None = None  # The harness declares this field, and the next.
    cluster: str | None = None
    average: str = "micro"  # This is the harness's default.
    is_circular: bool = False  # Each record stands for all the rotations of a question.
    counted_split: str | None = None  # The total is of only the records whose `split` is this.
    notes: list[str] = field(default_factory=list)


def assemble(named: NamedTask, records: list[Record], findings: Findings) -> RunRows:
    for record in records:
        _derive_fields(named, record, is_circular=findings.is_circular)
    _link_rotations(records)
    subtask_fields = _choose_subtask_fields(named, records, findings)
    advice, benchmark = named.format, named.benchmark
    wanted = {"n_options", "n_outcomes", *advice.attributes, *(factor.factor for factor in benchmark.factors)}
    attributes = choose_attributes(records, wanted)
    cluster = _choose_cluster(named, records, findings)
    for record in records:
        record.fields["cluster"] = _name_cluster(named, record, cluster, is_private=cluster not in attributes)

    def is_counted(record: Record) -> bool:
        return findings.counted_split in (None, record.fields.get("split"))

    usual = averages.name_average(named, advice.average or findings.average, _make_task_namer(named, subtask_fields))
    items = _reduce_repeats([record for record in records if is_counted(record)])
    average, stated, total = averages.find_average(named, items, findings.total, usual, attributes)
    if cluster is None and (grouped_by := average.terms[0].grouped_by):
        for record in records:
            record.fields["cluster"] = _name_cluster(named, record, grouped_by, is_private=False)

    def task_of(record: Record) -> str:
        return average.task_of(record) if is_counted(record) else f"{record.fields.get('split')} split"

    rows = [row for record in records for row in _make_rows(named, record, task_of(record), attributes)]
    counted = {task_of(record) for record in records if is_counted(record)}
    chance_attribute = "n_outcomes" if findings.is_circular else "n_options"
    evaluation = Evaluation(
        harness=advice.harness,
        metric=stated.key,
        score_name=findings.score_name,
        reported=stated.value,
        total=total,
        average=average.name,
        terms=None if average.terms == averages.MICRO else json.dumps([asdict(term) for term in average.terms]),
        other_tasks=sorted({row.task for row in rows} - counted),
        chance_attribute=chance_attribute,
        tasks_with_chance=sorted(counted - {task_of(each) for each in records if chance_attribute not in each.fields}),
        n_full=findings.n_full,
        lacks_clusters=bool(advice.cluster) and cluster is None,
    )
    requests = {
        (_name_item(named, record), 1 if record.repeat == NO_REPEAT else record.repeat): record.request
        for record in records
        if record.request != Request()
    }
    return replace(collect_rows(rows, ("item", "task"), findings.notes), evaluation=evaluation, requests=requests)


def _derive_fields(named: NamedTask, record: Record, *, is_circular: bool) -> None:
    fields = record.fields
    for name, (source, pattern) in named.format.attributes.items():
        if match := re.fullmatch(pattern, fields.get(source, "")):
            fields[name] = "".join(filter(None, match.groups())) or match[0]
    if is_circular and (n_options := int(fields.pop("n_options", 0))):
        fields["n_outcomes"] = str(n_options**n_options)  # A guess must be right in every rotation.


def _link_rotations(records: list[Record]) -> None:
    indexes = [int(index) for index in list_values(records, "index") if index.isdecimal()]
    if len(indexes) == len(records) and len({index % _ROTATION_OFFSET for index in indexes}) < len(set(indexes)):
        for record, index in zip(records, indexes, strict=True):
            record.fields["unrotated_index"] = str(index % _ROTATION_OFFSET)


def _choose_subtask_fields(named: NamedTask, records: list[Record], findings: Findings) -> list[str]:
    """Return the fields that name a record's sub-task. With none, that is the member of its group, if any."""
    stated = [column_name(findings.subtask)] if findings.subtask else named.format.subtask
    if stated is not None and all(list_values(records, name) for name in stated[:1]):
        return stated
    if any(record.member for record in records):
        return []
    usable = (name for name in _SUBTASK_FIELDS if _could_name_tasks(set(list_values(records, name))))
    return list(filter(None, [next(usable, None)]))


def _could_name_tasks(values: set[str]) -> bool:
    return 0 < len(values) <= averages.MOST_SUBTASKS and not any(value.startswith("{") for value in values)


def _make_task_namer(named: NamedTask, fields: list[str]) -> Callable[[Record], str]:
    """Harnesses spell one task differently, so a name that fits one of the definition's takes that spelling."""
    tasks = named.benchmark.tasks
    defined = {_simplify(name): name for name, task in tasks.items() if not task.is_composite}
    spellings: dict[str, str] = {}

    @cache
    def name_by(values: tuple[str, ...]) -> str:
        starts = (_simplify(" ".join(values[:end])) for end in range(len(values), 0, -1))
        name = next((defined[each] for each in starts if each in defined), values[0] or "(none)")
        name = spellings.setdefault(fold_spelling(name), name)
        is_taken = name.lower() == OVERALL or (name in tasks and tasks[name].is_composite)
        return f"{name} (task)" if is_taken else name

    return lambda record: name_by(
        tuple(record.fields.get(name, "") for name in fields) or (record.member or SOLE_TASK,)
    )


def _simplify(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.casefold()).strip("_")


def _choose_cluster(named: NamedTask, records: list[Record], findings: Findings) -> str | None:
    stated = [column_name(findings.cluster)] if findings.cluster else named.format.cluster
    if found := next((name for name in stated or () if list_values(records, name)), None):
        return found
    items = list({record.item: record for record in records}.values())
    shared = (name for name in _CLUSTER_FIELDS if len(set(values := list_values(items, name))) < len(values))
    return None if stated == [] else next(shared, None)


def _name_cluster(named: NamedTask, record: Record, name: str | None, *, is_private: bool) -> str:
    """The path of an image is never stored, and its hash groups the items just as well."""
    if name is None or name not in record.fields:
        return _name_item(named, record)
    return hash_text(record.fields[name]) if is_private else record.fields[name]


def _name_item(named: NamedTask, record: Record) -> str:
    """Each harness and split has ids of its own, which must never be paired with another's."""
    return "/".join(filter(None, [named.format.harness, named.condition.get("split"), record.item]))


def _reduce_repeats(records: Sequence[Record]) -> list[ScoredItem]:
    by_item: dict[tuple[str, str], dict[int, Record]] = defaultdict(dict)
    for record in records:
        by_item[record.item, record.member].setdefault(record.repeat, record)
    items = []
    for first, *others in (repeats.values() for repeats in by_item.values()):
        scores = [score for each in (first, *others) if (score := each.scores.get(HEADLINE)) is not None]
        if (reduced := first.reduced.get(HEADLINE)) is not None or scores:
            items.append(ScoredItem(first, fmean(scores) if reduced is None else reduced))
    return items


def _make_rows(named: NamedTask, record: Record, task: str, attributes: Sequence[str]) -> Iterator[Row]:
    fields = record.fields
    described = {name: fields.get(name) for name in ("cluster", *attributes)}
    make_row = partial(Row, record.line, _name_item(named, record), fields["cluster"], attributes=described)
    for metric, score in record.scores.items():
        scored = partial(make_row, score=score, repeat=record.repeat, reduced=record.reduced.get(metric))
        if metric == HEADLINE:
            yield scored(task, prediction=record.prediction, truth=record.truth, reply=record.reply)
        else:
            yield scored(_name_metric_task(metric))
    for metric in sorted(record.reduced.keys() - record.scores.keys()):
        yield make_row(_name_metric_task(metric), record.reduced[metric])


def _name_metric_task(metric: str) -> str:
    return f"{metric} (metric)" if metric.lower() in (OVERALL, SOLE_TASK) else metric
