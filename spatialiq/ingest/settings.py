"""What the user says about a run, in flags or in a `runs.toml`, over what its file's name suggests."""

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
    if type(value) is not kind or (values and value not in values) or value == "":
        raise SpatialIQError(f"{source}: {name} must be {expected}, not {given!r}.")
    return value


class SettingsFiles:
    """The `runs.toml` files in a result file's folder and above it. The nearest one wins."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, dict[str, Settings]] = {}

    def for_file(self, path: Path) -> Settings:
        settings: Settings = {}
        for folder in reversed(path.parents):
            entries = self.in_folder(folder)
            settings |= entries.get(path.name, {}) | entries.get(path.relative_to(folder).as_posix(), {})
        return settings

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
        if not isinstance(entry, dict) or any(isinstance(value, dict) for value in entry.values()):
            raise SpatialIQError(
                f'{short_path(path)}, {name}: put settings under a file\'s name in quotes, as in ["results.csv"].'
            )
    return {
        name.replace("\\", "/").removeprefix("./"): validated(entry, f'{short_path(path)}, ["{name}"]')
        for name, entry in entries.items()
    }
