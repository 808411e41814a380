"""A DataFrame as a table to ingest. It is written to a file of JSON Lines, and then loads as any other table does."""

import json
import re
import shlex
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import pandas as pd

from spatialiq.errors import SpatialIQError
from spatialiq.ingest import pipeline
from spatialiq.ingest.options import IngestOptions, Outcome
from spatialiq.ingest.revisions import DATAFRAME
from spatialiq.phrases import short_path

# Each of these flags is repeated, and in Python is one dict.
_MAPPINGS = {"--column": "columns", "--condition": "condition"}


def ingest(warehouse: Path, frame: pd.DataFrame, request: IngestOptions) -> list[Outcome]:
    with _as_file(frame) as path:
        try:
            outcomes = pipeline.ingest(warehouse, replace(request, paths=[path], is_dataframe=True))
        except SpatialIQError as error:
            raise SpatialIQError(_reword(str(error), path)) from None
        return [
            replace(
                each,
                path=DATAFRAME if each.path == path else each.path,
                notes=[_reword(note, path) for note in each.notes],
            )
            for each in outcomes
        ]


def _reword(message: str, path: Path) -> str:
    """A message about the temporary file must name the DataFrame, and show a call in place of a command."""
    message = re.sub(r"`spatialiq ingest ([^`]+)`", lambda command: _write_call(shlex.split(command[1])[1:]), message)
    for name in (short_path(path), str(DATAFRAME)):
        message = message.replace(f"{name}, line ", "The DataFrame, row ").replace(f"{name}:", "The DataFrame:")
    return message.replace("also on line", "also in row").replace(" Fix the file.", "")


def _write_call(words: list[str]) -> str:
    arguments: dict[str, Any] = {}
    for flag, value in zip(words[::2], words[1::2], strict=True):
        if flag in _MAPPINGS:
            key, _, mapped = value.partition("=")
            arguments.setdefault(_MAPPINGS[flag], {})[key] = mapped
        else:
            arguments[flag.removeprefix("--").replace("-", "_")] = value
    return f"`ingest({', '.join(['frame', *(f'{name}={value!r}' for name, value in arguments.items())])})`"


@contextmanager
def _as_file(frame: pd.DataFrame) -> Iterator[Path]:
    if frame.empty:
        raise SpatialIQError("The DataFrame has no rows.")
    named_levels = [name for name in frame.index.names if name is not None and name not in frame.columns]
    frame = frame.reset_index(named_levels) if named_levels else frame
    names = [str(name) for name in frame.columns]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise SpatialIQError(f"The DataFrame has the column {repeated[0]} twice. Rename or drop one.")
    # Widened as it is, a float32's 0.1 would become 0.10000000149.
    for name in [name for name, dtype in frame.dtypes.items() if str(dtype).lower() in ("float16", "float32")]:
        frame = frame.copy()
        frame[name] = frame[name].astype("string").astype("Float64")
    with tempfile.TemporaryDirectory(prefix="spatialiq-") as folder:
        path = Path(folder) / "DataFrame.jsonl"
        with path.open("w", encoding="ascii") as file:
            for row in frame.astype(object).where(frame.notna(), None).itertuples(index=False, name=None):
                file.write(json.dumps(dict(zip(names, row, strict=True)), default=_as_json) + "\n")
        yield path


def _as_json(value: Any) -> Any:
    if hasattr(value, "tolist"):
        return value.tolist()
    # An image or any other object is no label, and a text that begins like a document is never stored as one.
    is_a_label = type(value).__module__.partition(".")[0] in ("datetime", "decimal", "pandas", "pathlib", "uuid")
    return str(value) if is_a_label else "{object}"
