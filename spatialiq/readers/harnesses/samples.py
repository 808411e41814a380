"""One task's samples, as lmms-eval and lm-evaluation-harness log them, and the choice of its headline metric."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from spatialiq.files.errors import BadFileError
from spatialiq.files.json_tables import find_field
from spatialiq.files.records import JsonObject, as_text, require_field
from spatialiq.files.spool import Spool
from spatialiq.phrases import listed, quote
from spatialiq.readers.evaluations import Request
from spatialiq.readers.harnesses.averages import Total
from spatialiq.readers.harnesses.naming import NamedTask
from spatialiq.readers.harnesses.records import (
    HEADLINE,
    NotAScoreError,
    Record,
    as_count,
    as_id,
    is_number,
    read_fields,
    read_score,
)
from spatialiq.readers.harnesses.summaries import NO_FILTER, Summary, list_objects
from spatialiq.readers.interface import NotARunError
from spatialiq.readers.rows import FINISH_REASON_NAMES, read_finish_reason

KEYS = {"doc_id", "target", "filtered_resps"}
_NOT_METRICS = {
    *KEYS,
    *FINISH_REASON_NAMES,
    *("doc", "resps", "arguments", "input", "input_media", "token_counts", "filter", "metrics"),
    *("doc_hash", "prompt_hash", "target_hash"),
}
_ID_FIELDS = ("id", "idx", "question_id", "qid")
_FAILURE = "[LMMS_EVAL_REQUEST_FAILED"
_LONGEST_ANSWER = 200


@dataclass(frozen=True)
class ScoredTask:
    records: list[Record]
    total: Total
    score_name: str
    notes: list[str]


@dataclass
class _Metrics:
    """What the records show of each `<metric>,<filter>`."""

    keys: dict[str, None] = field(default_factory=dict)
    faults: dict[str, str] = field(default_factory=dict)
    objects: set[str] = field(default_factory=set)

    def read(self, sample: JsonObject, filter_name: str) -> dict[str, float | None]:
        scores = {}
        for name in (name for name in sample if name not in _NOT_METRICS):
            self.keys[key := f"{name},{filter_name}"] = None
            if isinstance(sample[name], dict):
                self.objects.add(key)
            try:
                scores[key] = read_score(sample[name])
            except NotAScoreError as error:
                self.faults[key] = str(error)
        return scores


def read_task(
    task: str, samples: Iterable[tuple[int, JsonObject]], summary: Summary, named: NamedTask, spool: Spool
) -> ScoredTask:
    """Return a task's records with their scores, or raise a NotARunError if none of its metrics is a score."""
    filters, metrics = summary.list_filters(task), _Metrics()
    times_seen: Counter[tuple[str, str]] = Counter()
    records: dict[tuple[str, int], Record] = {}  # A second record of one row and filter is left to the loader.
    for line, sample in samples:
        row = read_row_number(sample, line)
        require_field(sample, "filtered_resps", object, line)
        # Each filter writes every item again, and older records do not say which filter they are of.
        filter_name = str(sample.get("filter") or filters[times_seen[row, ""] % len(filters)])
        key = row, times_seen[row, filter_name]
        times_seen[row, ""] += 1
        times_seen[row, filter_name] += 1
        if key not in records:
            records[key] = _make_record(sample, line, f"row{row}", named, spool)
        records[key].scores |= metrics.read(sample, filter_name)
    if not records:
        raise BadFileError("the file has no records. Write the results again, or delete it.")
    return _choose_metrics(task, list(records.values()), metrics, summary, named)


def has_blank_metric(sample: JsonObject) -> bool:
    values = (sample[name] for name in sample.keys() - _NOT_METRICS)
    return any(value is None or (isinstance(value, dict) and None in value.values()) for value in values)


def read_row_number(record: JsonObject, line: int) -> str:
    """A pass through pandas or a spreadsheet can leave a `doc_id` as 3.0 or "3", so those are accepted too."""
    given = str(require_field(record, "doc_id", int | float | str, line))
    if not (number := re.fullmatch(r"([0-9]+)(\.0)?", given)):
        raise BadFileError(f"doc_id {quote(given, 60)} is not a row number.", line=line)
    return number[1]


def read_reply(replies: Any) -> str | None:
    """Most versions write a reply as a list of one."""
    while isinstance(replies, list) and len(replies) == 1:
        replies = replies[0]
    return as_text(replies)


def _make_record(sample: JsonObject, line: int, item: str, named: NamedTask, spool: Spool) -> Record:
    objects = [value for name, value in sample.items() if name not in _NOT_METRICS and isinstance(value, dict)]
    # A metric's fractions are further measures of the answer, and say nothing of the item.
    merged = {name: value for each in reversed(objects) for name, value in each.items() if not isinstance(value, float)}
    record = Record(line, item, {}, read_fields(sample.get("doc")) | read_fields(merged))
    ids = {name: each[name] for each in reversed(objects) for name in _ID_FIELDS if each.get(name) is not None}
    record.fields |= {f"own {name}": as_id(value) for name, value in ids.items()}
    record.truth = as_text(merged.get("gt_content", sample.get("target")))
    if (likelihoods := _read_likelihoods(sample["filtered_resps"])) is None:
        filtered = read_reply(sample["filtered_resps"])
        reply = read_reply(sample["resps"]) if "resps" in sample else filtered
        is_an_answer = filtered != reply and len(filtered or "") <= _LONGEST_ANSWER
        record.prediction = as_text(merged.get("pred_parsed")) or (filtered if is_an_answer else None)
        record.reply = spool.keep(reply or "")
        has_failed = named.format.harness == "lmms-eval" and (not reply or reply.startswith(_FAILURE))
    else:
        has_failed = False
        if len(likelihoods) > 1:
            record.prediction = str(likelihoods.index(max(likelihoods)))
            record.fields["n_options"] = str(len(likelihoods))
    with suppress(KeyError):
        rest = find_field(sample, named.format.one_minus_chance) if named.format.one_minus_chance else 0
        if is_number(rest) and 0 < rest < 1:
            record.fields["n_options"] = str(round(1 / (1 - rest)))
    counts = list_objects(sample.get("token_counts"))
    record.request = Request(
        _add_tokens(counts, "input_tokens"),
        _add_tokens(counts, "output_tokens"),
        _add_tokens(counts, "reasoning_tokens"),
        finish_reason=read_finish_reason(sample),
        fault="failed_request" if has_failed else None,
    )
    return record


def _read_likelihoods(responses: Any) -> list[float] | None:
    """A task that is scored by likelihood has no reply, but a pair for each option."""
    if isinstance(responses, list) and responses and all(isinstance(each, list) for each in responses):
        with suppress(TypeError, ValueError):
            if all(str(is_greedy) in ("True", "False") for _, is_greedy in responses):
                return [float(likelihood) for likelihood, _ in responses]
    return None


def _add_tokens(token_counts: list[JsonObject], name: str) -> int | None:
    counts = [count for each in token_counts if (count := as_count(each.get(name))) is not None]
    return sum(counts) if counts else None


def _choose_metrics(
    task: str, records: list[Record], metrics: _Metrics, summary: Summary, named: NamedTask
) -> ScoredTask:
    values: dict[str, list[float]] = defaultdict(list)
    for record in {record.item: record for record in records}.values():
        for key, score in record.scores.items():
            if score is not None:
                values[key].append(score)
    keys = _rank_metrics(task, named.name, list(metrics.keys), summary, named)
    faults = {
        key: "is better when lower"
        if summary.is_lower_better(task, key.partition(",")[0])
        else metrics.faults.get(key, "" if values[key] else "has no score in the records")
        for key in keys
    }
    usable = [key for key in keys if not faults[key]]
    passed_over = [f"{_shorten(key)} {faults[key]}" for key in (keys[: keys.index(usable[0])] if usable else keys)]
    if not usable:
        reasons = listed(passed_over, most=4) or "its records have no metric"
        raise NotARunError(f"{task} has no score for each item: {reasons}; {summary.first_total(task).describe()}")
    headline, totals = usable[0], summary.totals(task)

    def is_worth_keeping(key: str) -> bool:
        # One object is often copied under the keys of every sub-task, so only its own total shows a real metric.
        is_copy = key in metrics.objects and (
            values[key] == values[headline] or len(values[key]) < len(values[headline])
        )
        if totals.get(key) is None:
            return key not in metrics.objects
        return not is_copy and Total(key, totals[key]).match(fmean(values[key])) is not None

    kept = {headline: HEADLINE} | {key: _shorten(key) for key in usable[1:] if is_worth_keeping(key)}
    for record in records:
        record.scores = {HEADLINE: None} | {kept[key]: score for key, score in record.scores.items() if key in kept}
        if record.reply is None and not headline.startswith("acc,"):
            record.prediction = None  # Only plain accuracy picks the likeliest option.
    _use_own_ids(records)
    metric, _, filter_name = headline.partition(",")
    score_name = "" if metric in named.format.metrics and filter_name == NO_FILTER else _shorten(headline)
    notes = [f"{listed(passed_over, most=4)}, so the score is {_shorten(headline)}"] if passed_over else []
    return ScoredTask(records, Total(headline, totals.get(headline)), score_name, notes)


def _rank_metrics(task: str, group: str, keys: list[str], summary: Summary, named: NamedTask) -> list[str]:
    """Return the keys in the order in which they could be the headline."""
    declared, filters, known = summary.list_metrics(task), summary.list_filters(task), named.format.metrics
    group_totals = summary.totals(group) if group != task else {}
    leading = rf"average|{re.escape(task)}(_score|_acc|_accuracy)?|.*overall.*"

    def position(name: str, names: list[str]) -> int:
        return names.index(name) if name in names else len(names)

    def rank(key: str) -> tuple[int, ...]:
        is_of_group = group_totals.get(key) is not None
        metric, _, filter_name = key.partition(",")
        is_leading = named.format.harness == "lmms-eval" and re.fullmatch(leading, metric, re.IGNORECASE)
        by_name = position(metric, known), not is_leading, position(metric, declared)
        return not is_of_group, position(filter_name, filters), *by_name

    return sorted(keys, key=rank)


def _shorten(key: str) -> str:
    return key.removesuffix(f",{NO_FILTER}")


def _use_own_ids(records: list[Record]) -> None:
    """A row number changes when a data set is shuffled or filtered, so its own ids are better if they are unique."""
    ids = {name: [record.fields.pop(f"own {name}", None) for record in records] for name in _ID_FIELDS}
    n_rows = len({record.item for record in records})
    for values in ids.values():
        if None not in values and len(set(values)) == n_rows:
            for record, value in zip(records, values, strict=True):
                record.item = str(value)
            return
