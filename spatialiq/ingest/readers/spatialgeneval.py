"""SpatialGenEval's results: a line per prompt, with a judge's votes on ten questions about the generated image."""

import json
import re
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from spatialiq.ingest import records
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.rows import Row, from_rows
from spatialiq.ingest.sample import Sample
from spatialiq.ingest.settings import Settings
from spatialiq.ingest.source import File, Source

# A question's dimension is known only from its position.
_DIMENSIONS = "object attribute position orientation layout comparison proximity occlusion motion causal"
_VOTES_NEEDED = 4
_JUDGE_HINT = "the file does not name its judge, so that is `unknown`; set it with --condition judge=NAME"


def recognise(sample: Sample) -> list[Source]:
    if not {"id", "answers", "model_preds_cot"} <= sample.keys:
        return []
    file = File.of(sample.path, sample.content)
    defaults: Settings = {"benchmark": "spatialgeneval", "modality": "image", "condition": {"judge": "unknown"}}
    named = re.fullmatch(r"(.+)-results\..+", file.path.name)
    folder = _image(sample.first_record).parent.name
    if model := named[1] if named else folder if folder not in ("images", "..") else "":
        defaults["model"] = model
    return [
        Source.of_file(
            "spatialgeneval", 1, file, defaults, from_rows(lambda: _rows(file)), hints={"judge": _JUDGE_HINT}
        )
    ]


def _rows(file: File) -> Iterator[Row]:
    dimensions = _DIMENSIONS.split()
    for line, record in records.records(records.decoded(file.read())):
        prompt = str(records.field(record, "id", str | int, line)).zfill(6)
        answers, rollouts = (records.field(record, name, list, line) for name in ("answers", "model_preds_cot"))
        if len(answers) != len(dimensions) or not all(map(_are_texts, [answers, *rollouts])):
            raise BadFileError(
                "a prompt needs ten answers, and a list of the judge's lines for each rollout.", line=line
            )
        attributes = {"scene": records.as_text(record.get("scene")), "image": _image(record).name}
        for position, (dimension, truth) in enumerate(zip(dimensions, answers, strict=True)):
            said = [rollout[position] for rollout in rollouts if position < len(rollout)]
            yield Row(
                line=line,
                item=f"{prompt}/{position + 1:02}",
                cluster=prompt,
                task=dimension,
                score=float(sum(each[:1] == truth for each in said) >= _VOTES_NEEDED),
                truth=truth,
                reply=json.dumps(said, ensure_ascii=False),
                attributes=attributes,
            )


def _image(record: records.JsonObject) -> PurePosixPath:
    return PurePosixPath(str(record.get("image_path") or "").replace("\\", "/"))


def _are_texts(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(each, str) for each in value)
