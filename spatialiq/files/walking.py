"""Listing the files below a folder."""

import os
from collections.abc import Iterator
from pathlib import Path

from spatialiq.errors import SpatialIQError
from spatialiq.phrases import short_path


def walk_files(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[Path]:
    """Yield every file below a folder but hidden ones and Excel's locks. Follow links, but not round a loop."""
    if folder.resolve() in above:
        return
    try:
        entries = list(os.scandir(folder))
    except OSError as error:
        raise SpatialIQError(f"{short_path(folder)} cannot be listed: {error.strerror}.") from error
    for entry in entries:
        if entry.name.startswith((".", "~$")):
            continue
        if entry.is_dir():
            yield from walk_files(Path(entry.path), (*above, folder.resolve()))
        else:
            yield Path(entry.path)
