"""For readers that give a run as one row per item and task."""

import json
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field

from spatialiq.ingest import duplicates
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.results import Items, Read, Responses, Results, encodable
from spatialiq.phrases import quote

# A data URL, the opening bytes of a PNG or JPEG, or any long run of base64.
_EMBEDDED = re.compile(
    r"data:[\w/+.-]{1,60};base64,[\w+/=-]*|(?:iVBORw0KGg|/9j/4A)[\w+/=]*|(?<![\w+/])(?=[\w+/]{0,200}[0-9+/])[A-Za-z0-9+/]{2000,}=*"
)
# Error messages from an API often repeat the key that they were called with.
_SECRET = re.compile(r"\b(?:sk-|AIza|hf_)[\w-]{20,}|(?:(?<=key=)|(?<=token=)|(?<=Bearer ))[\w.-]{16,}")


@dataclass(frozen=True)
class Row:
    line: int = field(compare=False)
    item: str
    cluster: str
    task: str
    score: float | None
    prediction: str | None = None
    truth: str | None = None
    label: str | None = None
    reply: str | None = None
    attributes: dict[str, str | None] = field(default_factory=dict)


def from_rows(rows_of: Callable[[], Iterable[Row]], notes: Iterable[str] = (), *, one_task_each: bool = True) -> Read:
    """Where an item has one task, two rows for it are repeats even if their tasks differ."""

    def read(_modality: str, keep: str | None) -> Results:
        rows, of_repeats, had_to_choose = _without_repeats(list(rows_of()), keep, one_task_each)
        if all(row.score is None for row in rows):
            raise BadFileError("there is no scored item. Write the results again, or delete the file.")
        return Results(_items(rows), [_responses(rows)], [*notes, *of_repeats], had_to_choose)

    return read


def _without_repeats(rows: list[Row], keep: str | None, one_task_each: bool) -> tuple[list[Row], list[str], bool]:
    def difference(row: int, earlier: int) -> BadFileError | None:
        if rows[row] == rows[earlier]:
            return None
        return BadFileError(
            f"the item {quote(rows[row].item)} is also on line {rows[earlier].line}, with other results. "
            "Delete one, or choose with --duplicates first or last.",
            line=rows[row].line,
        )

    choice = duplicates.choose(
        [(encodable(row.item), "" if one_task_each else row.task) for row in rows], keep, difference
    )
    return [rows[index] for index in choice.kept], choice.notes("item", keep), choice.n_differing > 0


def _items(rows: list[Row]) -> Items:
    """An item that has several tasks is described by its first row."""
    first: dict[str, Row] = {}
    for row in sorted(rows, key=lambda row: (row.line, row.item, row.task)):
        first.setdefault(encodable(row.item), row)
    attributes = [
        json.dumps({name: _cleaned(value) for name, value in row.attributes.items() if value}, ensure_ascii=False)
        for row in first.values()
    ]
    return Items(list(first), [row.line for row in first.values()], attributes, lambda item: first[item].cluster)


def _responses(rows: list[Row]) -> Responses:
    return Responses(
        [encodable(row.item) for row in rows],
        [row.task for row in rows],
        ["" if row.score is None else repr(float(row.score)) for row in rows],
        *([_cleaned(getattr(row, part)) for row in rows] for part in ("prediction", "truth", "label", "reply")),
    )


def _cleaned(value: str | None) -> str:
    return _SECRET.sub("(secret removed)", _EMBEDDED.sub("(embedded data removed)", value)) if value else ""
