"""The files that an ingest will not load, each with the reason."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

from spatialiq.files.errors import BadFileError
from spatialiq.phrases import short_path
from spatialiq.readers.interface import NotARunError, UnscoredError


@dataclass(frozen=True)
class Rejections:
    refused: dict[Path, str] = field(default_factory=dict)  # These are bad. Each message names its file.
    skipped: dict[Path, str] = field(default_factory=dict)  # These are sound, but are not runs to load.
    blocked: dict[Path, Path] = field(default_factory=dict)  # Each of these tables has a refused definition.

    @classmethod
    def from_error(cls, path: Path, error: BadFileError | NotARunError, *, is_named: bool = True) -> Self:
        if isinstance(error, UnscoredError) and not is_named:
            return cls(skipped={path: str(error)})
        return cls({path: error.about(path)}) if isinstance(error, BadFileError) else cls(skipped={path: str(error)})

    def __or__(self, other: "Rejections") -> "Rejections":
        return Rejections(self.refused | other.refused, self.skipped | other.skipped, self.blocked | other.blocked)

    def __bool__(self) -> bool:
        return bool(self.refused or self.skipped or self.blocked)

    def __contains__(self, path: Path) -> bool:
        return path in self.refused or path in self.skipped or path in self.blocked

    def explain_blocked(self) -> dict[Path, str]:
        return {
            table: f"{short_path(table)}: its definition, {short_path(definition)}, is refused."
            for table, definition in self.blocked.items()
        }
