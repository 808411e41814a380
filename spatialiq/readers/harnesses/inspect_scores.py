"""Inspect's scores: a value for each scorer, sample and epoch, which a reducer makes into one value per sample."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from spatialiq.files.records import JsonObject, as_text
from spatialiq.phrases import listed
from spatialiq.readers.harnesses.averages import Total
from spatialiq.readers.harnesses.records import HEADLINE, NotAScoreError, Record, as_id, as_number, read_score
from spatialiq.readers.harnesses.summaries import list_objects, look_up
from spatialiq.readers.interface import NotARunError

# Here `C` is correct, and not option C. Only the words may be in any case.
_GRADES = {"C": 1.0, "P": 0.5, "I": 0.0, "N": 0.0}
_SPREAD = re.compile(r"stderr|^(std|var)$")  # Such a metric is no mean of the scores.
_WORDS = {"yes": 1.0, "true": 1.0, "no": 0.0, "false": 0.0}


@dataclass(frozen=True)
class Entry:
    """One of a log's totals: a scorer, or one key of its values, under one reducer."""

    scorer: str
    name: str
    metric: str
    reducer: str | None  # None stands for the mean.
    total: Total
    subtask: str | None
    cluster: str | None
    is_macro: bool

    @property
    def label(self) -> str:
        return "/".join(dict.fromkeys([self.scorer, self.name, self.reducer or "mean"]))


def list_entries(header: JsonObject) -> list[Entry]:
    """Return the totals with the headline first."""
    stated = look_up(header, "results", "headline")
    named = [look_up(stated, key) for key in ("scorer", "score", "reducer")]

    def is_headline(total: JsonObject) -> bool:
        found = [total.get(key) for key in ("scorer", "name", "reducer")]
        return all(wanted in (None, each) for wanted, each in zip(named, found, strict=True))

    totals = sorted(list_objects(look_up(header, "results", "scores")), key=lambda total: not is_headline(total))
    return [_parse_entry(total, None if at else look_up(stated, "metric")) for at, total in enumerate(totals)]


def _parse_entry(total: JsonObject, wanted: Any) -> Entry:
    given = total.get("metrics")
    metrics = given if isinstance(given, dict) else {}
    candidates = [name for name in (wanted, *metrics) if isinstance(name, str) and name in metrics]
    metric = next((name for name in candidates if not _SPREAD.search(name)), "")
    parameters = look_up(metrics, metric, "params")
    if look_up(parameters, "group_key"):  # The first of a grouped metric's values is of only one group.
        metric = str(look_up(parameters, "all_label") or "all")

    def declared(name: str) -> str | None:
        return as_text(next(filter(None, (look_up(each, "params", name) for each in metrics.values())), None))

    name = str(total.get("name"))
    key = "/".join(filter(None, [name, as_text(total.get("reducer")), metric]))
    return Entry(
        scorer=str(total.get("scorer") or name),
        name=name,
        metric=metric,
        reducer=_name_reducer(total),
        total=Total(key, as_number(look_up(metrics, metric, "value"))),
        subtask=declared("group_key"),
        cluster=declared("cluster"),
        is_macro=look_up(parameters, "all") == "groups",
    )


def _name_reducer(holder: JsonObject) -> str | None:
    return None if holder.get("reducer") in (None, "mean") else str(holder["reducer"])


class Scorers:
    """Reads every entry's value from each sample, and in the end keeps those that proved to be scores."""

    def __init__(self, entries: list[Entry], reductions: list[JsonObject]) -> None:
        self._entries = entries
        self._reduced = {
            (each.get("scorer"), _name_reducer(each)): {
                as_id(sample.get("sample_id")): sample.get("value") for sample in list_objects(each.get("samples"))
            }
            for each in reductions
        }
        self._faults: dict[Entry, str] = {}
        self._answers: dict[tuple[int, str], str | None] = {}
        self._unknown: set[tuple[int, str]] = set()

    def add_scores(self, record: Record, given: Any) -> None:
        reduced = {}
        for entry in self._entries:
            self._answers[record.line, entry.label] = as_text(look_up(given, entry.scorer, "answer"))
            record.scores[entry.label] = self._read(entry, look_up(given, entry.scorer, "value"), record)
            if record.item in (values := self._reduced.get((entry.scorer, entry.reducer), {})):
                reduced[entry.label] = self._read(entry, values[record.item], record)
        record.reduced = reduced

    def choose_headline(self, records: list[Record]) -> tuple[Entry, list[str]]:
        """Rename the records' scores for the run, and return the headline with notes on it."""
        for entry in self._entries:
            if all(record.scores[entry.label] is None for record in records):
                self._faults.setdefault(entry, "has no value in any sample")
        usable = [entry for entry in self._entries if entry not in self._faults]
        before = self._entries[: self._entries.index(usable[0])] if usable else self._entries
        passed_over = listed([f"{entry.name} {self._faults[entry]}" for entry in before], most=4)
        if not usable:
            raise NotARunError(f"it has no score for each sample: {passed_over}; {before[0].total.describe()}")
        headline = usable[0]
        names = {entry.label: self._name_task(entry) for entry in usable} | {headline.label: HEADLINE}
        # A further reducer of the same scores needs no second copy of their epochs.
        with_epochs = {(entry.scorer, entry.name): entry.label for entry in reversed(usable)}.values()
        for record in records:
            record.prediction = self._answers[record.line, headline.label]
            if (record.line, headline.label) in self._unknown:
                record.request = record.request._replace(fault="unknown_score")
            record.scores = {names[label]: score for label, score in record.scores.items() if label in with_epochs}
            record.reduced = {names[label]: score for label, score in record.reduced.items() if label in names}
        _keep_one_copy(records)
        return headline, [f"{passed_over}, so the score is {headline.name}"] if before else []

    def _name_task(self, entry: Entry) -> str:
        namesakes = [each for each in self._entries if each.name == entry.name]
        scorer = [entry.scorer] if len({each.scorer for each in namesakes}) > 1 else []
        reducer = [entry.reducer or "mean"] if len({each.reducer for each in namesakes}) > 1 else []
        return "/".join([*scorer, entry.name, *reducer])

    def _read(self, entry: Entry, value: Any, record: Record) -> float | None:
        if isinstance(value, dict) and (entry.name in value or entry.name != entry.scorer):
            value = value.get(entry.name)
        elif isinstance(value, dict) and entry.metric in value:  # A metric of the task's own averages one key.
            value = value[entry.metric]
        if isinstance(value, str) and (value := _parse_text(value)) is None:
            self._unknown.add((record.line, entry.label))
            return 0.0  # Inspect itself counts any other text as wrong.
        try:
            return read_score(value)
        except NotAScoreError as error:
            self._faults[entry] = str(error)
            return None


def _parse_text(text: str) -> float | None:
    with suppress(ValueError):
        return float(text)
    return _GRADES.get(text, _WORDS.get(text.lower()))


def _keep_one_copy(records: list[Record]) -> None:
    """Leave the values of the further reducers with only one of each sample's epochs."""
    seen = set()
    for record in records:
        if record.item in seen:
            record.reduced = {name: score for name, score in record.reduced.items() if name in record.scores}
        seen.add(record.item)
