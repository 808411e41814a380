"""A run that a file holds, before it is decided whether to load it."""

from dataclasses import dataclass, field
from pathlib import Path

from spatialiq.readers.interface import Origin, Reader, RunSource
from spatialiq.readers.runs import RunSpec, Settings


@dataclass(frozen=True)
class Candidate:
    """A run that a file holds. The plan decides whether it is loaded."""

    reader: Reader
    source: RunSource
    spec: RunSpec
    flags: Settings  # These are given now, or were saved when the file was loaded.
    is_described: bool = False  # Flags or a runs.toml say something of it, so it is more than a stray copy.
    is_named: bool = False
    is_merged: bool = False  # It comes from another warehouse.
    why_not_joined: str = ""  # Other files claim its run, and this says why they are not its shards.
    notes: list[str] = field(default_factory=list)
    alternatives: "Alternatives | None" = None

    @property
    def origin(self) -> Origin:
        return self.source.origin

    @property
    def path(self) -> Path:
        return self.origin.path


@dataclass(frozen=True)
class Alternatives:
    """What a run in a tree of checkpoints would be if the id in its file were not used. `trees.py` chooses."""

    by_folders: Candidate
    with_model: Candidate  # This has the file's model in place of the folders' recipe.
