"""One scene's `metrics.json`: its numbers on exploration, maps and revision, each named for its path of keys."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from spatialiq.files.errors import BadFileError
from spatialiq.files.records import as_text, read_object
from spatialiq.phrases import quote
from spatialiq.readers.theory_of_space.inertia import compute_inertia
from spatialiq.readers.theory_of_space.questions import rename_task

FILE_NAME = "metrics.json"
REVISION_LOG = "false_belief_turn_logs.json"

_REVISION = "cogmap.cogmap_fb.metrics"
_INERTIA = f"{_REVISION}.inertia_list"
_RENAMED = {"exploration.information_gain_per_turn": "exploration.infogain_per_turn"}
_DEEPEST = 8
_LARGEST = 1e9

# The keys are a field and a position, as in a `Measurement`.
Values = dict[tuple[str, int], float | None]


@dataclass(frozen=True)
class Summary:
    paths: list[Path]  # These are the files that were read for it.
    measures: Values
    # These two are of whichever evaluation mode was saved last.
    average: float | None
    task_scores: Values


def read_summary(path: Path) -> Summary:
    content, paths = read_object(path), [path]
    with BadFileError.in_file(path):
        if not content.keys() & {"exploration", "evaluation", "cogmap"}:
            raise BadFileError("a scene's summary has exploration, evaluation or cogmap, and this has none of them.")
        measures: Values = {
            key: value for part in ("exploration", "cogmap") for key, value in _list_numbers(content.get(part), part)
        }
        scores = dict(_list_numbers(content.get("evaluation"), "evaluation"))
    if (revision := _find_part(content, _REVISION)) and "inertia_list" not in revision:
        if (log := path.with_name(REVISION_LOG)).exists():
            paths.append(log)
            measures |= {(_INERTIA, position): value for position, value in enumerate(compute_inertia(log), 1)}
        else:
            measures[_INERTIA, 0] = None
    task_scores: Values = {
        (f"evaluation.per_task.{rename_task(task)}.avg_accuracy", 0): score
        for task in _find_part(content, "evaluation.per_task")
        if (score := scores.get((f"evaluation.per_task.{task}.avg_accuracy", 0))) is not None
    }
    # A scene that was asked nothing has an average of 0 in its summary.
    was_asked = scores.get(("evaluation.overall.n_total", 0)) != 0
    average = scores.get(("evaluation.overall.avg_accuracy", 0)) if was_asked else None
    return Summary(paths, dict(sorted(measures.items())), average, dict(sorted(task_scores.items())))


def _find_part(content: Any, field: str) -> dict[str, Any]:
    for key in field.split("."):
        content = content.get(key) if isinstance(content, dict) else None
    return content if isinstance(content, dict) else {}


def _list_numbers(value: Any, field: str) -> Iterator[tuple[tuple[str, int], float]]:
    """Yield every number below a key. A null, an empty object and a text are no value, and so are never zero."""
    if isinstance(value, dict) and field.count(".") < _DEEPEST:
        for key, each in value.items():
            yield from _list_numbers(each, f"{field}.{key}")
        return
    for position, each in enumerate(value, 1) if isinstance(value, list) else [(0, value)]:
        if (number := _read_number(each, field)) is not None:
            yield (_RENAMED.get(field, field), position), number


def _read_number(value: Any, field: str) -> float | None:
    try:
        number = float(value)
    except (TypeError, ValueError):
        return None
    except OverflowError:
        number = math.inf
    if abs(number) > _LARGEST:
        raise BadFileError(f"{field} is {quote(as_text(value) or '', 60)}, which is not a usable number.")
    return None if math.isnan(number) else number
