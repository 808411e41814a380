"""What the user says about a run, in flags or in a `runs.toml`, over what its file's name suggests."""

import re
import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from spatialiq import typed_text
from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path, suggest

FILE_NAME = "runs.toml"
MODALITIES = ("text", "mcq", "image")
ROLES = ("model", "checkpoint", "human")

Settings = dict[str, Any]

# For each setting: its type, the values allowed if not all, and how to say so.
_ALLOWED: dict[str, tuple[type, Any, str]] = {
    "model": (str, None, "text"),
    "modality": (str, MODALITIES, "text, mcq or image"),
    "choices": (int, range(2, 10), "a number from 2 to 9"),
    "role": (str, ROLES, "model, checkpoint or human"),
    "family": (str, None, "text"),
    "step": (int, range(10**18), "a whole number"),
    "display_name": (str, None, "text"),
    "simulated": (bool, None, "true or false"),
    "benchmark": (str, None, "letters, digits, - and _"),
    "condition": (dict, None, 'names with texts, as in {judge = "gpt-4o"}'),
}


def validated(settings: Mapping[str, Any], source: str) -> Settings:
    """The settings that are given. `source` says where, for messages."""
    given = {name.lower().replace("-", "_"): value for name, value in settings.items() if value is not None}
    return {name: _checked(name, value, source) for name, value in given.items()}


def _checked(name: str, given: Any, source: str) -> Any:
    if name not in _ALLOWED:
        raise SpatialIQError(f"{source}: {name} is not a setting.{suggest(name, _ALLOWED)}")
    kind, values, expected = _ALLOWED[name]
    value = given
    if isinstance(given, str):
        value = unicodedata.normalize("NFC", given).strip()
        value = int(value) if kind is int and value.isdecimal() else value.lower() if values else value
    if type(value) is not kind or (values and value not in values) or value == "" or not _is_well_formed(name, value):
        raise SpatialIQError(f"{source}: {name} must be {expected}, not {given!r}.")
    return value


def _is_well_formed(name: str, value: Any) -> bool:
    if name == "benchmark":  # It also names a folder in a report and in an export.
        return bool(re.fullmatch(r"[^\W_][\w-]{0,60}", value))
    return name != "condition" or all(isinstance(each, str) and each for pair in value.items() for each in pair)


def merged(earlier: Settings, later: Settings) -> Settings:
    """The later wins, within a condition too."""
    condition = earlier.get("condition", {}) | later.get("condition", {})
    return earlier | later | ({"condition": condition} if condition else {})


class SettingsFiles:
    """The `runs.toml` files in a result file's folder and above it. The nearest one wins."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, dict[str, Settings]] = {}

    def for_file(self, path: Path) -> Settings:
        """An entry for a folder holds for all the files below it, unless theirs say otherwise."""
        settings: Settings = {}
        for folder in reversed(path.parents):
            if entries := self.in_folder(folder):
                relative = path.relative_to(folder)
                for name in (*reversed(relative.parents), Path(path.name), relative):
                    settings = merged(settings, entries.get(name.as_posix(), {}))
        return settings

    def names(self, path: Path) -> bool:
        """Whether the file has an entry of its own."""
        return any(
            self.in_folder(folder).keys() & {path.name, path.relative_to(folder).as_posix()}
            for folder in path.parents
            if self.in_folder(folder)
        )

    def in_folder(self, folder: Path) -> dict[str, Settings]:
        if folder not in self._by_folder:
            self._by_folder[folder] = _read(folder / FILE_NAME) if (folder / FILE_NAME).is_file() else {}
        return self._by_folder[folder]


def _read(path: Path) -> dict[str, Settings]:
    content = path.read_bytes()
    try:
        entries = tomllib.loads(typed_text.decode(content))
    except UnicodeDecodeError as error:
        raise SpatialIQError(f"{short_path(path)} is not UTF-8 text. Save it as UTF-8.") from error
    except tomllib.TOMLDecodeError as error:
        raise SpatialIQError(f"{short_path(path)} is not valid TOML: {error}.") from error
    for name, entry in entries.items():
        if not isinstance(entry, dict) or any(isinstance(entry[key], dict) for key in entry.keys() - {"condition"}):
            raise SpatialIQError(
                f'{short_path(path)}, {name}: put settings under a file\'s name in quotes, as in ["results.csv"].'
            )
    return {
        name.replace("\\", "/").removeprefix("./").removesuffix("/") or ".": validated(
            entry, f'{short_path(path)}, ["{name}"]'
        )
        for name, entry in entries.items()
    }
