"""Theory of Space's result tree: a question log per scene. A run is one log's name, across all of a model's scenes.

The run's condition is read from the folders. The files that hold the model's configuration are never opened.
"""

import glob
import hashlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from spatialiq.ingest import records
from spatialiq.ingest.refusal import BadFileError
from spatialiq.ingest.rows import Row, from_rows
from spatialiq.ingest.sample import Sample, read_file
from spatialiq.ingest.source import File, Source
from spatialiq.phrases import count

_LOG = r"evaluation_turn_logs(?:_(?P<mode>\w+))?\.json"
_TREE = re.compile(
    r"(?P<root>.*/(?P<model>[^/]+))/[^/]+/(?P<below>(?P<modality>text|vision)/(?P<exploration>active|passive)/"
    rf"(?P<reasoning>think|nothink)(?:/(?P<explorer>[^/]+))?/{_LOG})"
)
_RENAMED = {
    "Action2Location": "Location2View",
    "Action2LocationText": "Location2View",
    "Action2LocationVision": "Location2View",
    "Location2Action": "View2LocationText",
    "Location2ActionText": "View2LocationText",
    "Location2ActionVision": "View2LocationVision",
}
_SUFFIX = "EvaluationTask"


def recognise(sample: Sample) -> list[Source]:
    if not re.fullmatch(_LOG, sample.path.name):
        return []
    place = _TREE.fullmatch(sample.path.as_posix())
    if not place:
        raise BadFileError(
            "a question log is described by its folders. Put it in "
            "<model>/<scene>/<text|vision>/<active|passive>/<think|nothink>/, as Theory of Space does."
        )
    root, below = Path(place["root"]), place["below"]
    paths = sorted(
        path for path in root.glob(f"*/{glob.escape(below)}") if not path.relative_to(root).parts[0].startswith(".")
    )
    scenes = {path.relative_to(root).parts[0]: _file(path) for path in paths}
    condition = {name: place[name] for name in ("exploration", "reasoning", "explorer", "mode") if place[name]}
    n_copies = len(scenes) - len({file.sha256 for file in scenes.values()})
    notes = [f"{count(n_copies, 'scene')} with the same log as another, and counted again"] if n_copies else []
    return [
        Source(
            reader="theory_of_space",
            version=1,
            path=root / "*" / below,
            files=tuple(scenes.values()),
            sha256=hashlib.sha256(repr([(scene, file.sha256) for scene, file in scenes.items()]).encode()).hexdigest(),
            defaults={
                "benchmark": "theory_of_space",
                "model": place["model"],
                "modality": place["modality"],
                "condition": condition,
            },
            read=from_rows(
                lambda: (row for each in scenes.items() for row in _rows(*each)), notes, one_task_each=False
            ),
        )
    ]


def _file(path: Path) -> File:
    with BadFileError.in_file(path):
        return File.of(path, read_file(path))


def _rows(scene: str, file: File) -> Iterator[Row]:
    questions: dict[tuple[str, str], Row] = {}
    with BadFileError.in_file(file.path):
        logs = [log for _, log in records.records(records.decoded(file.read()))]
        if len(logs) != 1:
            raise BadFileError("a question log is one JSON object. Write it again, or delete it.")
        for name in logs[0]:
            stem = name.removesuffix(_SUFFIX)
            task = _RENAMED[stem] + _SUFFIX if stem in _RENAMED else name
            # Where a task has both its old name and its new, the later record of a question wins.
            for question, record in records.field(logs[0], name, dict, None).items():
                questions[task, question] = _row(scene, task, question, record)
    yield from questions.values()


def _row(scene: str, task: str, question: str, record: Any) -> Row:
    if not isinstance(record, dict) or not isinstance(log := record.get("evaluation_log"), dict):
        raise BadFileError(f"the question {question} of {task} has no evaluation_log.")
    data = log.get("evaluation_data")
    return Row(
        line=1,
        item=f"{scene}/{question}",
        cluster=scene,
        task=task,
        score=records.as_score(log.get("score") or 0, None),
        truth=records.as_text(data.get("answer")) if isinstance(data, dict) else None,
        reply=records.as_text(log.get("user_answer")),
    )
