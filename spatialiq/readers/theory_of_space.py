"""Theory of Space's result tree: a question log per scene. A run is one log's name, across all of a model's scenes.

The run's condition is read from the folders. The files that hold the model's configuration are never opened.
"""

import glob
import hashlib
import re
from pathlib import Path
from typing import Any

from spatialiq.files.content import File, hash_file
from spatialiq.files.errors import BadFileError
from spatialiq.files.probe import FileProbe
from spatialiq.files.records import as_text, read_records, require_field
from spatialiq.phrases import count
from spatialiq.readers.interface import Context, Origin, Reader, RunSource
from spatialiq.readers.rows import Row, RunRows, as_score, collect_rows
from spatialiq.readers.runs import RunSpec

_LOG = r"evaluation_turn_logs(?:_(?P<mode>\w+))?(?i:\.json)"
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


class TheoryOfSpaceReader(Reader):
    name = benchmark = "theory_of_space"

    def find(self, probe: FileProbe, context: Context) -> list[RunSource]:
        if not re.fullmatch(_LOG, probe.path.name):
            return []
        place = _TREE.fullmatch(probe.path.as_posix())
        if not place:
            raise BadFileError(
                "a question log is described by its folders. Put it in "
                "<model>/<scene>/<text|vision>/<active|passive>/<think|nothink>/, as Theory of Space does."
            )
        root, below = Path(place["root"]), place["below"]
        paths = sorted(root.glob(f"*/{glob.escape(below)}"))
        files = tuple(_hash_log(path) for path in paths if not _name_scene(path, root).startswith("."))
        scenes = [(_name_scene(file.path, root), file.sha256) for file in files]
        origin = Origin(
            self.name, self.version, root / "*" / below, files, hashlib.sha256(repr(scenes).encode()).hexdigest()
        )
        condition = {name: place[name] for name in ("exploration", "reasoning", "explorer", "mode") if place[name]}
        return [RunSource(origin, {"model": place["model"], "modality": place["modality"], "condition": condition})]

    def read(self, source: RunSource, run: RunSpec) -> RunRows:
        root = next(folder.parent for folder in source.origin.path.parents if folder.name == "*")
        logs = {file: _read_log(file.path, _name_scene(file.path, root)) for file in source.origin.files}
        filled = [file for file, rows in logs.items() if rows]
        n_copies, n_empty = len(filled) - len({file.sha256 for file in filled}), len(logs) - len(filled)
        notes = [f"{count(n_copies, 'scene')} with the same log as another, and counted again"] if n_copies else []
        notes += [f"{count(n_empty, 'scene')} with no questions"] if n_empty else []
        return collect_rows((row for rows in logs.values() for row in rows), ("item", "task"), notes)


def _name_scene(path: Path, root: Path) -> str:
    return path.relative_to(root).parts[0]


def _hash_log(path: Path) -> File:
    with BadFileError.in_file(path):
        return hash_file(path)


def _read_log(path: Path, scene: str) -> list[Row]:
    questions: dict[tuple[str, str], Row] = {}
    with BadFileError.in_file(path):
        logs = [log for _, log in read_records(path)]
        if len(logs) != 1:
            raise BadFileError("a question log is one JSON object. Write it again, or delete it.")
        for name in logs[0]:
            stem = name.removesuffix(_SUFFIX)
            task = _RENAMED[stem] + _SUFFIX if stem in _RENAMED else name
            # Where a task has both its old name and its new, the later record of a question wins.
            for question, record in require_field(logs[0], name, dict, None).items():
                questions[task, question] = _make_row(scene, task, question, record)
    return list(questions.values())


def _make_row(scene: str, task: str, question: str, record: Any) -> Row:
    if not isinstance(record, dict) or not isinstance(log := record.get("evaluation_log"), dict):
        raise BadFileError(f"the question {question} of {task} has no evaluation_log.")
    data = log.get("evaluation_data")
    return Row(
        line=1,
        item=f"{scene}/{question}",
        cluster=scene,
        task=task,
        score=as_score(log.get("score") or 0, None),
        truth=as_text(data.get("answer")) if isinstance(data, dict) else None,
        reply=as_text(log.get("user_answer")),
    )
