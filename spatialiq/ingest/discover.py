"""Finding the files that an ingest should consider."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.files.walking import walk_files
from spatialiq.phrases import suggest


@dataclass(frozen=True)
class Inputs:
    folders: list[Path]
    named_files: list[Path]  # The user gave these one by one, and so means them to load.
    files: list[Path]  # These are the named files and all that the folders hold.

    @property
    def is_one_file(self) -> bool:
        return not self.folders and len(self.files) == 1


def discover(paths: Sequence[Path]) -> Inputs:
    for path in paths:
        if not path.exists():
            siblings = [str(each) for each in path.parent.glob("[!.]*")] if path.parent.is_dir() else []
            raise SpatialIQError(f"{path} does not exist.{suggest(str(path), siblings)}")
        if not path.is_dir() and not path.is_file():
            raise SpatialIQError(f"{path} is not a file or a folder. Save the results to a file first.")
    folders = [_make_absolute(path) for path in paths if path.is_dir()]
    named_files = [_make_absolute(path.parent) / path.name for path in paths if not path.is_dir()]
    found = {*named_files, *(file for folder in folders for file in walk_files(folder))}
    return Inputs(folders, named_files, sorted(found))


def _make_absolute(folder: Path) -> Path:
    """Links stay as typed, so that the runs.toml files above a linked folder still apply."""
    return folder.resolve() if ".." in folder.parts else folder.absolute()
