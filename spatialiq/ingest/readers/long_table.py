"""A benchmark of the user's own: a row per model, task and item. One file may hold many runs."""

import hashlib
import re
from collections import defaultdict
from functools import partial

from spatialiq.escapes import from_spreadsheet
from spatialiq.ingest import cells
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.rows import Row, from_rows
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.sheet import Sheet
from spatialiq.ingest.source import File, Source
from spatialiq.ingest.tables import read_table
from spatialiq.phrases import quote

_NAMES = ("model", "task", "item", "cluster")
_ANSWERS = ("prediction", "truth", "label", "reply")
_RISKY_NAME = re.compile(
    r"key|token|secret|password|auth|config|args|prompt|question(?!_?(id|type))|instruct|input|messag"
)
_LONGEST_KEPT = 100  # Characters. A label is shorter, and a prompt or an image longer.
_OVERALL = "overall"


def recognise(sample: Sample) -> list[Source]:
    if not sample.has_columns("task", "item", "score"):
        return []
    file, sheet = File.of(sample.path, sample.content), _validated(read_table(sample.content, "item"))
    _drop_what_may_be_private(sheet)
    return [
        Source(
            reader="long_table",
            version=1,
            path=file.path,
            files=(file,),
            # Of its own rows, so that adding a model to the file leaves the others unchanged.
            sha256=hashlib.sha256(
                repr([{**vars(row), "line": 0} for row in rows]).encode(errors="replace")
            ).hexdigest(),
            defaults={"modality": "text"} | ({"model": model} if model else {}),
            read=from_rows(partial(list, rows), [] if index else sheet.notes, one_task_each=False),
        )
        for index, (model, rows) in enumerate(_rows_by_model(sheet).items())
    ]


def _validated(sheet: Sheet) -> Sheet:
    for name in sheet.columns.keys() & {*_NAMES}:
        sheet.convert(name, _name)
    for name in sheet.columns.keys() & {"model", "task"}:
        sheet.unify_spellings(name)
    sheet.convert("score", cells.fraction)
    tasks = sheet.columns["task"]
    if _OVERALL in tasks and len(set(tasks)) > 1:
        raise BadFileError(
            f"{_OVERALL} is the name of the mean over all tasks. Rename this task, or delete its rows.",
            line=sheet.lines[tasks.index(_OVERALL)],
            column="task",
        )
    sheet.note_open_cell()
    return sheet


def _drop_what_may_be_private(sheet: Sheet) -> None:
    risky = [
        name
        for name, column in sheet.columns.items()
        if name not in (*_NAMES, *_ANSWERS, "score")
        and (_RISKY_NAME.search(name) or any(len(cell) > _LONGEST_KEPT or cell[:1] in ("{", "[") for cell in column))
    ]
    for name in risky:
        del sheet.columns[name]
    if risky:
        sheet.notes.append(f"not stored, since they may hold secrets, prompts or images: {', '.join(risky)}")


def _name(cell: str) -> str:
    if not cell:
        raise ValueError("the cell is blank. Fill it in, or delete the row.")
    return cells.name(from_spreadsheet(cell))


def _rows_by_model(sheet: Sheet) -> dict[str, list[Row]]:
    others = sorted(sheet.columns.keys() - {*_NAMES, *_ANSWERS, "score"})
    by_model: dict[str, list[Row]] = defaultdict(list)
    clusters: dict[str, tuple[str, int]] = {}
    for line, row in sheet.rows():
        cluster = row.get("cluster", row["item"])
        earlier, earlier_line = clusters.setdefault(row["item"], (cluster, line))
        if earlier != cluster:
            raise BadFileError(
                f"the item {quote(row['item'])} is in {quote(cluster)} here but in {quote(earlier)} on line "
                f"{earlier_line}. Give an item one cluster, and different items different ids, also across tasks.",
                line=line,
                column="cluster",
            )
        by_model[row.get("model", "")].append(
            Row(
                line,
                row["item"],
                cluster,
                row["task"],
                float(row["score"]) if row["score"] else None,
                row.get("prediction"),
                row.get("truth"),
                row.get("label"),
                row.get("reply"),
                {"cluster": cluster, **{name: row[name] for name in others}},
            )
        )
    return by_model
