"""What a sheet of items shows of each: its attributes, its truth, and every run's answer and reply."""

from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path

from spatialiq.phrases import natural, percent
from spatialiq.queries.changed_items import ChangedItems
from spatialiq.queries.item_answers import Answer, ItemAnswers
from spatialiq.queries.items import Items, ItemSummary
from spatialiq.queries.recipes import list_members
from spatialiq.queries.result import run_query
from spatialiq.queries.runs import reading_runs, run_ids, short_names

Listable = Items | ItemAnswers | ChangedItems


@dataclass(frozen=True)
class SheetItem:
    """One item on one task."""

    item: str
    task: str
    summary: str
    is_suspect: bool
    attributes: dict[str, str]
    answers: list[Answer]

    @property
    def truths(self) -> list[str]:
        return list(dict.fromkeys(each.truth for each in self.answers if each.truth is not None))


@dataclass(frozen=True)
class Sheet:
    result: Listable
    items: list[SheetItem]
    n_listed: int  # The result has this many, of which the sheet holds the first.
    names: dict[int, str]  # These are the stored runs' names, in the order of their answers.


@dataclass(frozen=True)
class _Fact:
    item: str
    attribute: str
    value: str


def gather_sheet(warehouse: Path, result: Listable, limit: int) -> Sheet:
    listed, names = _list_keys(result), _name_runs(result)
    shown = dict(list(listed.items())[:limit])
    answers, attributes = defaultdict(list), defaultdict[str, dict[str, str]](dict)
    if items := sorted({item for item, _ in shown}):
        with reading_runs(warehouse, [f"#{run_id}" for run_id in names]) as (connection, _):
            tasks = sorted({task for _, task in shown})
            found = run_query(Answer, connection, "item_answers", runs=list(names), items=items, tasks=tasks)
            facts = run_query(_Fact, connection, "item_facts", benchmark=result.benchmark.name, items=items)
        order = {run_id: index for index, run_id in enumerate(names)}
        for answer in sorted(found, key=lambda each: (order[each.run_id], each.repeat)):
            answers[answer.item, answer.task].append(answer)
        for fact in facts:
            attributes[fact.item][fact.attribute] = fact.value
    rows = [
        SheetItem(item, task, _summarise(row), bool(row and row.is_suspect), attributes[item], answers[item, task])
        for (item, task), row in shown.items()
    ]
    return Sheet(result, rows, len(listed), names)


def _list_keys(result: Listable) -> dict[tuple[str, str], ItemSummary | None]:
    """Return each item and task in the result's order, with its summary if it has one."""
    if isinstance(result, Items):
        return {(each.item, each.task): each for each in result.items}
    rows = result.answers if isinstance(result, ItemAnswers) else result.items
    return dict.fromkeys((each.item, each.task) for each in rows)


def _name_runs(result: Listable) -> dict[int, str]:
    if isinstance(result, ChangedItems):
        names = short_names(list_members(result.runs))
        sides = zip("AB", result.runs, strict=True)
        return {run_id: f"{side}: {names[run_id]}" for side, run in sides for run_id in run_ids(run.members)}
    names = result.names if isinstance(result, ItemAnswers) else short_names(result.runs)
    return dict(sorted(names.items(), key=lambda entry: natural(entry[1])))


def _summarise(row: ItemSummary | None) -> str:
    if row is None:
        return ""
    mean = f"The mean score is {percent(row.mean_score)}."
    if row.top_answer is None or row.top_share is None:
        return mean
    return f"{mean} The strong runs' commonest answer is {row.top_answer}, from {percent(row.top_share)} of them."
