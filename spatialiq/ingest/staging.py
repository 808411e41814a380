"""Staging for readers that give a run as one row per item and task."""

import glob
import json
import re
import tempfile
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path

from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.source import Stage, Staged
from spatialiq.phrases import count, quote
from spatialiq.warehouse.definitions import sql_files
from spatialiq.warehouse.engine import Connection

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


def staging(read: Callable[[], Iterable[Row]], notes: Iterable[str] = (), *, one_task_each: bool = True) -> Stage:
    """Where an item has one task, two rows for it are repeats even if their tasks differ."""

    def stage(connection: Connection, _modality: str, keep: str | None) -> Staged:
        rows, staged = _without_repeats(read(), keep, one_task_each)
        if all(row.score is None for row in rows):
            raise BadFileError("there is no scored item. Write the results again, or delete the file.")
        lines = [_as_json(row) for row in rows]
        with tempfile.TemporaryDirectory(prefix="spatialiq-") as folder:
            path = Path(folder) / "rows.jsonl"
            path.write_bytes(b"\n".join(lines))
            parameters = {"path": glob.escape(str(path)), "longest": max(2**24, 2 * max(map(len, lines)))}
            connection.execute(f"create or replace temp table file_rows as {sql_files('staging')['rows']}", parameters)
        define_staged(connection, "rows")
        return Staged([*notes, *staged.notes], staged.had_to_choose)

    return stage


def define_staged(connection: Connection, prefix: str) -> None:
    for name in ("items", "responses"):
        connection.execute(f"create or replace temp view staged_{name} as\n{sql_files('staging')[f'{prefix}_{name}']}")


def _without_repeats(rows: Iterable[Row], keep: str | None, one_task_each: bool) -> tuple[list[Row], Staged]:
    kept: dict[tuple[str, str], Row] = {}
    identical = differing = 0
    for row in rows:
        key = row.item, "" if one_task_each else row.task
        earlier = kept.setdefault(key, row)
        if earlier is row:
            continue
        if earlier == row:
            identical += 1
            continue
        if keep is None:
            raise BadFileError(
                f"the item {quote(row.item)} is also on line {earlier.line}, with other results. "
                "Delete one, or choose with --duplicates first or last.",
                line=row.line,
            )
        differing += 1
        if keep == "last":
            kept[key] = row
    notes = [f"{count(identical, 'identical repeated item')} collapsed"] if identical else []
    notes += [f"{count(differing, 'differing repeated item')} dropped, keeping the {keep} of each"] if differing else []
    return list(kept.values()), Staged(notes, differing > 0)


def _as_json(row: Row) -> bytes:
    attributes = {name: _cleaned(value) for name, value in row.attributes.items() if value}
    texts = {name: _cleaned(getattr(row, name)) for name in ("prediction", "truth", "label", "reply")}
    # JSON can hold half of a surrogate pair, which UTF-8 cannot.
    return json.dumps(vars(replace(row, attributes=attributes)) | texts, ensure_ascii=False).encode(errors="replace")


def _cleaned(value: str | None) -> str | None:
    return _SECRET.sub("(secret removed)", _EMBEDDED.sub("(embedded data removed)", value)) if value else None
