"""What lmms-eval's sample files share, whatever the task: `<org>__<model>/<timestamp>_samples_<task>.jsonl`."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spatialiq.ingest import records
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.sample import read_file
from spatialiq.ingest.settings import Settings
from spatialiq.phrases import quote


class Origin(NamedTuple):
    defaults: Settings  # The model, if the file's place gives it.
    stamp: str
    task: str


def origin_of(path: Path) -> Origin:
    name = re.fullmatch(r"(?:([0-9]{8}_[0-9]{6})_)?samples_(\w+)\..+", path.name)
    stamp, task = (name[1] or "", name[2]) if name else ("", "")
    model = path.parent.name.replace("__", "/")
    if "/" not in model:
        # Any folder could hold a copied file, so it is believed only beside the harness's own summary.
        model = _model_in(path.with_name(f"{stamp}_results.json"))
    return Origin({"model": model} if model else {}, stamp, task)


def _model_in(summary: Path) -> str:
    with suppress(BadFileError):
        for _, record in records.records(records.decoded(read_file(summary))):
            return "/".join(str(record.get("model_name") or "").strip("/").split("/")[-2:])
    return ""


def row_number(record: records.JsonObject, line: int) -> str:
    """Also as 3.0 or "3", which a pass through pandas or a spreadsheet can leave."""
    given = str(records.field(record, "doc_id", int | float | str, line))
    if not (number := re.fullmatch(r"([0-9]+)(\.0)?", given)):
        raise BadFileError(f"doc_id {quote(given, 60)} is not a row number.", line=line)
    return number[1]


def reply_of(record: records.JsonObject) -> str | None:
    """Before March 2026 the reply was a list of one."""
    reply = record.get("filtered_resps")
    while isinstance(reply, list) and len(reply) == 1:
        reply = reply[0]
    return records.as_text(reply)
