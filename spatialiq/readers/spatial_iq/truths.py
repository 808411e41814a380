"""Finding each scene's truth: in its `gt.json`, or else in the runs that are loaded or are being loaded."""

import json
import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from spatialiq.errors import SpatialIQError
from spatialiq.files import cells
from spatialiq.files.content import hash_file
from spatialiq.files.errors import BadFileError
from spatialiq.files.records import read_object
from spatialiq.readers.interface import Context
from spatialiq.readers.spatial_iq import columns, names, views
from spatialiq.warehouse.sql_folders import sql_files

FILE_NAME = "gt.json"

# A key is a scene's fact alone, a modality with a task, or "mcq" with a task and a letter for that option's kind.
Truth = dict[tuple[str, ...], str]
# This is a run's scene, modality, task, truth, answer and label, and the scene's attributes.
_Statement = tuple[Any, ...]


@dataclass
class Truths:
    """One ingest's sources of truth. Many runs share them, so what has been read is kept."""

    context: Context
    _read: dict[Path, Truth | str] = field(default_factory=dict)
    _borrowed: dict[frozenset[str], dict[str, Truth]] = field(default_factory=dict)

    @classmethod
    def of_ingest(cls, context: Context) -> "Truths":
        shared: Truths = context.surroundings.kept.setdefault(__name__, cls(context))
        return shared

    def read_file(self, view: str, places: Sequence[Path] = ()) -> Truth | str:
        """Return what a scene's gt.json says, which is nothing if there is none, or else what is wrong with it."""
        for path in [*(place / FILE_NAME for place in places), *self._files.get(view, [])]:
            if path not in self._read and path.is_file():
                self._read[path] = _read_truth(path)
            if path in self._read:
                return self._read[path]
        return {}

    def borrow(self, scenes: Collection[str]) -> dict[str, Truth]:
        """Return what other runs say of these scenes, leaving out whatever they disagree on."""
        if (wanted := frozenset(scenes)) and wanted not in self._borrowed:
            sql = sql_files(f"{columns.BENCHMARK}/staging")["known_truths"]
            stored = self.context.surroundings.query_warehouse(sql, {"items": sorted(wanted)}).rows
            earlier = _find_agreed((*row[:-1], json.loads(row[-1])) for row in stored)
            incoming = _find_agreed(each for each in self._incoming if each[0] in wanted)
            self._borrowed[wanted] = {view: earlier[view] | incoming[view] for view in wanted}
        return self._borrowed.get(wanted, {})

    @cached_property
    def _files(self) -> dict[str, list[Path]]:
        found = defaultdict(list)
        for path in self.context.surroundings.files:
            if path.name == FILE_NAME and (tree := views.find_tree(path.parent, self.context.surroundings.folders)):
                found[tree.name_view(path.parent)].append(path)
        return found

    @cached_property
    def _incoming(self) -> list[_Statement]:
        """What the tables of this ingest say. They are not stored yet, and one that is bad is refused in its turn."""
        found: dict[tuple[Any, ...], None] = {}
        for path in self.context.surroundings.files:
            if defaults := names.parse_file_name(path):
                modality = (defaults | self.context.surroundings.list_settings(path))["modality"]
                with suppress(SpatialIQError):
                    if hash_file(path).sha256 not in self.context.stored:
                        table = columns.read_scenes(path, may_be_unscored=True)
                        frame = columns.unpivot_tasks(table).frame.assign(modality=modality)
                        parts = ["item", "modality", "task", "truth", "prediction", "label", "attributes"]
                        found |= dict.fromkeys(zip(*(frame[part].tolist() for part in parts), strict=True))
        return [(*each[:-1], dict(each[-1])) for each in found]


def read_count(value: Any) -> str:
    with suppress(ValueError):
        return cells.parse_count(str(value))
    return ""


def read_letter(value: Any) -> str:
    return letter if re.fullmatch("[A-E]", letter := str(value).strip().upper()) else ""


def _read_truth(path: Path) -> Truth | str:
    try:
        stated = read_object(path)
    except BadFileError as error:
        return error.about(path)
    truth = _list_facts(stated)
    for task in columns.list_tasks():
        key = "task_main" if task == "main" else task
        question = _as_object(_as_object(stated.get("mcq")).get(key))
        truth["text", task] = read_count(stated.get(key))
        truth["mcq", task] = read_letter(question.get("correct_letter"))
        kinds = _as_object(question.get("choice_types"))
        truth |= {("mcq", task, letter): kind for letter, kind in kinds.items() if isinstance(kind, str)}
    return {key: value for key, value in truth.items() if value}


def _list_facts(stated: dict[str, Any]) -> Truth:
    kind = stated.get("object_type")
    facts: Truth = {(name,): read_count(stated.get(name)) for name in columns.SCENE_COUNTS}
    return facts | {("object_type",): kind.strip() if isinstance(kind, str) else ""}


def _as_object(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _find_agreed(statements: Iterable[_Statement]) -> dict[str, Truth]:
    said: dict[tuple[str, tuple[str, ...]], set[str]] = defaultdict(set)
    described = set()
    for view, modality, task, truth, answer, label, attributes in statements:
        if (description := (view, *attributes.items())) not in described:
            described.add(description)
            for key, value in _list_facts(attributes).items():
                said[view, key].add(value)
        if modality != "mcq":
            said[view, ("text", task)].add(read_count(truth) if truth else "")
        elif letter := read_letter(truth):
            said[view, ("mcq", task)].add(letter)
            said[view, ("mcq", task, letter)].add("correct")
            said[view, ("mcq", task, read_letter(answer))].add(label)
    agreed: dict[str, Truth] = defaultdict(dict)
    for (view, key), values in said.items():
        if len(filled := values - {""}) == 1 and all(key):
            agreed[view][key] = min(filled)
    return agreed
