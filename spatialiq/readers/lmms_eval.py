"""How the benchmarks with readers of their own name a run, from `<org>__<model>/<timestamp>_samples_<task>.jsonl`."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from spatialiq.files.errors import BadFileError
from spatialiq.files.records import read_records
from spatialiq.readers.interface import Recency
from spatialiq.readers.runs import Settings


class SamplesPath(NamedTuple):
    defaults: Settings  # This has the model, if the file's place gives it.
    recency: Recency
    task: str


def parse_path(path: Path) -> SamplesPath:
    name = re.fullmatch(r"(?:([0-9]{8}_[0-9]{6})_)?samples_(\w+)\..+", path.name)
    evaluated_at, task = (name[1] or "", name[2]) if name else ("", "")
    model = path.parent.name.replace("__", "/")
    if "/" not in model:
        # Any folder could hold a copied file, so only the harness's own summary is believed.
        model = _read_model(path.with_name(f"{evaluated_at}_results.json"))
    return SamplesPath({"model": model} if model else {}, Recency(evaluated_at), task)


def _read_model(summary: Path) -> str:
    with suppress(BadFileError):
        for _, record in read_records(summary):
            return "/".join(str(record.get("model_name") or "").strip("/").split("/")[-2:])
    return ""
