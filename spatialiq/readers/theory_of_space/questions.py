"""One scene's question log."""

from pathlib import Path
from typing import Any

from spatialiq.files.errors import BadFileError
from spatialiq.files.records import as_text, read_records, require_field
from spatialiq.readers.rows import Row, as_score

_RENAMED = {
    "Action2Location": "Location2View",
    "Action2LocationText": "Location2View",
    "Action2LocationVision": "Location2View",
    "Location2Action": "View2LocationText",
    "Location2ActionText": "View2LocationText",
    "Location2ActionVision": "View2LocationVision",
}
_SUFFIX = "EvaluationTask"


def rename_task(name: str) -> str:
    """Return the name that a task has in the benchmark's latest code."""
    stem = name.removesuffix(_SUFFIX)
    return _RENAMED[stem] + _SUFFIX if stem in _RENAMED else name


def read_log(path: Path, scene: str) -> list[Row]:
    questions: dict[tuple[str, str], Row] = {}
    with BadFileError.in_file(path):
        logs = [log for _, log in read_records(path)]
        if len(logs) != 1:
            raise BadFileError("a question log is one JSON object. Write it again, or delete it.")
        for name in logs[0]:
            task = rename_task(name)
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
