"""What the user says about a run, in flags or in a `runs.toml`. It overrides what the run's file suggests."""

import tomllib
import unicodedata
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, get_args

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, StringConstraints, ValidationError

from spatialiq.benchmarks.schema import Column, Role
from spatialiq.errors import SpatialIQError
from spatialiq.files.errors import BadFileError
from spatialiq.files.text import read_text
from spatialiq.ingest import ROLES, STEP_UNITS
from spatialiq.phrases import listed, short_path, suggest
from spatialiq.readers.runs import Settings, merge_settings

FILE_NAME = "runs.toml"


def _tidy_text(value: Any) -> Any:
    return unicodedata.normalize("NFC", value).strip() if isinstance(value, str) else value


def _parse_quoted_number(value: Any) -> Any:
    return int(value) if isinstance(value, str) and value.strip().isdecimal() else value


_NotEmpty = Annotated[str, StringConstraints(min_length=1)]
_Text = Annotated[_NotEmpty, BeforeValidator(_tidy_text)]
_Word = Annotated[str, StringConstraints(pattern=r"^[^\W_][\w-]{0,60}$"), BeforeValidator(_tidy_text)]
_Role = Annotated[str, StringConstraints(pattern=f"^(?i:{'|'.join(ROLES)})$"), BeforeValidator(_tidy_text)]
_StepUnit = Annotated[str, StringConstraints(pattern=f"^(?i:{'|'.join(STEP_UNITS)})$"), BeforeValidator(_tidy_text)]
_Number = Annotated[int, BeforeValidator(_parse_quoted_number)]


class _SettingsKeys(BaseModel):
    """Each description completes the sentence "<setting> must be …" in a refusal."""

    model_config = ConfigDict(extra="forbid", strict=True)

    model: _Text | None = Field(None, description="text")
    modality: Annotated[_Word, AfterValidator(str.lower)] | None = Field(None, description="one word, such as text")
    choices: _Number | None = Field(None, ge=2, le=9, description="a number from 2 to 9")
    role: Annotated[_Role, AfterValidator(str.lower)] | None = Field(None, description=listed(ROLES, "or"))
    family: _Text | None = Field(None, description="text")
    step: _Number | None = Field(None, ge=0, lt=10**18, description="a whole number")
    seed: _Number | None = Field(None, ge=0, lt=10**18, description="a whole number")
    recipe: _Text | None = Field(None, description="text")
    step_unit: Annotated[_StepUnit, AfterValidator(str.lower)] | None = Field(
        None, description=listed(STEP_UNITS, "or")
    )
    display_name: _Text | None = Field(None, description="text")
    simulated: bool | None = Field(None, description="true or false")
    chain_of_thought: bool | None = Field(None, description="true or false")
    # A benchmark's name is also that of a folder in a report and in an export.
    benchmark: _Word | None = Field(None, description="letters, digits, - and _")
    condition: dict[_NotEmpty, _NotEmpty] | None = Field(None, description='names with texts, as in {judge = "gpt-4o"}')
    columns: dict[Role, Column] | None = Field(
        None, description=f"roles with names, as in item=question_id, where the roles are {listed(get_args(Role))}"
    )


def validated(settings: Mapping[str, Any], source: str) -> Settings:
    """Return the settings that are given, in their stored spelling. `source` says where they are, for a refusal."""
    given = {name.lower().replace("-", "_"): value for name, value in settings.items() if value is not None}
    try:
        keys = _SettingsKeys.model_validate(given)
    except ValidationError as error:
        name, known = str(error.errors()[0]["loc"][0]), _SettingsKeys.model_fields
        if name not in known:
            raise SpatialIQError(f"{source}: {name} is not a setting.{suggest(name, known)}") from error
        raise SpatialIQError(f"{source}: {name} must be {known[name].description}, not {given[name]!r}.") from error
    return {name: getattr(keys, name) for name in given}


class SettingsFiles:
    """The `runs.toml` files in a result file's folder and above it. The nearest one wins."""

    def __init__(self) -> None:
        self._by_folder: dict[Path, dict[str, Settings]] = {}

    def for_file(self, path: Path) -> Settings:
        """An entry for a folder holds for all the files below it, unless their own entries say otherwise."""
        settings: Settings = {}
        for folder in reversed(path.parents):
            if entries := self.in_folder(folder):
                relative = path.relative_to(folder)
                for name in (*reversed(relative.parents), Path(path.name), relative):
                    settings = merge_settings(settings, entries.get(name.as_posix(), {}))
        return settings

    def has_own_entry(self, path: Path) -> bool:
        return any(
            self.in_folder(folder).keys() & {path.name, path.relative_to(folder).as_posix()}
            for folder in path.parents
            if self.in_folder(folder)
        )

    def in_folder(self, folder: Path) -> dict[str, Settings]:
        if folder not in self._by_folder:
            self._by_folder[folder] = _read_entries(folder / FILE_NAME) if (folder / FILE_NAME).is_file() else {}
        return self._by_folder[folder]


def _read_entries(path: Path) -> dict[str, Settings]:
    try:
        entries = tomllib.loads(read_text(path))
    except BadFileError as error:
        raise SpatialIQError(error.about(path)) from error
    except (ValueError, RecursionError) as error:
        raise SpatialIQError(f"{short_path(path)} is not valid TOML: {error}.") from error
    for name, entry in entries.items():
        if not isinstance(entry, dict) or any(
            isinstance(entry[key], dict) for key in entry.keys() - {"condition", "columns"}
        ):
            raise SpatialIQError(
                f'{short_path(path)}, {name}: put settings under a file\'s name in quotes, as in ["results.csv"].'
            )
    return {
        _normalise_key(name): validated(entry, f'{short_path(path)}, ["{name}"]') for name, entry in entries.items()
    }


def _normalise_key(name: str) -> str:
    return name.replace("\\", "/").removeprefix("./").removesuffix("/") or "."
