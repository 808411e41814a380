"""SpatialGenEval's results: a line per prompt, with a judge's votes on ten questions about the generated image."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.files.records import JsonObject, as_text, read_records, require_field
from spatialiq.readers.interface import Context, Reader, RunSource
from spatialiq.readers.rows import Row, RunRows, collect_rows
from spatialiq.readers.runs import RunSpec, Settings

# A question's dimension is known only from its position.
_DIMENSIONS = (
    *("object", "attribute", "position", "orientation", "layout"),
    *("comparison", "proximity", "occlusion", "motion", "causal"),
)
_VOTES_NEEDED = 4
_JUDGE_HINT = "the file does not name its judge, so that is `unknown`; set it with --condition judge=NAME"


class SpatialGenEvalReader(Reader):
    name = benchmark = "spatialgeneval"

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not {"id", "answers", "model_preds_cot"} <= probe.keys:
            return []
        defaults: Settings = {"modality": "image", "condition": {"judge": "unknown"}}
        images_folder = _read_image_path(probe.first_record).parent.name
        if named := re.fullmatch(r"(.+)-results\..+", probe.path.name):
            defaults["model"] = named[1]
        elif images_folder not in ("", "images", ".."):
            defaults["model"] = images_folder
        return [RunSource(self.locate(probe.file), defaults, hints={"judge": _JUDGE_HINT})]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        return collect_rows(
            row for line, record in read_records(source.origin.path) for row in _make_rows(record, line)
        )


def _make_rows(record: JsonObject, line: int) -> Iterator[Row]:
    prompt = str(require_field(record, "id", str | int, line)).zfill(6)
    answers, rollouts = (require_field(record, name, list, line) for name in ("answers", "model_preds_cot"))
    if len(answers) != len(_DIMENSIONS) or not all(map(_are_texts, [answers, *rollouts])):
        raise BadFileError("a prompt needs ten answers, and a list of the judge's lines for each rollout.", line=line)
    attributes = {"scene": as_text(record.get("scene")), "image": _read_image_path(record).name}
    for position, (dimension, truth) in enumerate(zip(_DIMENSIONS, answers, strict=True)):
        votes = [rollout[position] for rollout in rollouts if position < len(rollout)]
        yield Row(
            line=line,
            item=f"{prompt}/{position + 1:02}",
            cluster=prompt,
            task=dimension,
            score=float(sum(vote[:1] == truth for vote in votes) >= _VOTES_NEEDED),
            truth=truth,
            reply=json.dumps(votes, ensure_ascii=False),
            attributes=attributes,
        )


def _read_image_path(record: JsonObject) -> PurePosixPath:
    return PurePosixPath(str(record.get("image_path") or "").replace("\\", "/"))


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
