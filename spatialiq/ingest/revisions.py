"""The stored record of runs, their revisions and their files."""

import os
from dataclasses import dataclass, fields
from datetime import datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from spatialiq.files.content import File
from spatialiq.readers.interface import FolderName, Origin, Recency
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.readers.scans import Scan
from spatialiq.warehouse.engine import Connection

_REVISIONS = """
select any_value(runs) as run, list(files order by files.path) as files
from raw.runs inner join raw.run_files as files using (run_id)
group by run_id
order by run_id
"""
SCORED_MARK = " scored"
# A run from a DataFrame has this in place of its file's path. The next such run of its name is its next revision.
DATAFRAME = Path("<DataFrame>")


class StoredOptions(BaseModel):
    """The JSON in `raw.run_files.options`. Its keys are part of the stored format, and old rows lack the later ones."""

    flags: Settings
    duplicates: str | None
    sha256: str | None = None
    stamp: str = ""  # This is the time of the evaluation, with a mark if the file is scored.
    path: str | None = None
    scan: Scan | None = None
    shard: Scan | None = None  # Where a table lies in several files, this is the scan of the row's own.
    folder_name: FolderName | None = None


@dataclass(frozen=True)
class Revision:
    run_id: int
    number: int
    is_current: bool
    spec: RunSpec
    n_items: int
    loaded_at: datetime
    origin: Origin
    flags: Settings
    duplicates: str | None  # If the file has differing duplicates, this says which were kept.

    @property
    def path(self) -> Path:
        return self.origin.path

    @property
    def parts(self) -> tuple[Origin, ...]:
        """The origin of each of its shards, or else its own."""
        return self.origin.shards or (self.origin,)

    def is_at(self, path: Path) -> bool:
        return find_real_place(path) in self._real_places

    def was_made_of(self, origin: Origin) -> bool:
        """Return whether it was loaded from this very file, with this content."""
        return any(
            each.sha256 == origin.sha256 and is_same_place(each.path, origin.path)
            for each in (self.origin, *self.parts)
        )

    def came_from(self, origin: Origin) -> bool:
        """Return whether this is its file, which may have changed or moved."""
        return self.is_at(origin.path) or (any(each.sha256 == origin.sha256 for each in self.parts) and self.is_gone())

    def has_file_name(self, path: Path) -> bool:
        return path.name in self._file_names

    def is_gone(self) -> bool:
        return self.path != DATAFRAME and not any(file.exists() for file in self.origin.files)

    @cached_property
    def _file_names(self) -> set[str]:
        return {each.path.name for each in self.parts}

    @cached_property
    def _real_places(self) -> set[str]:
        return {find_real_place(each.path) for each in self.parts}


def is_same_place(first: Path, second: Path) -> bool:
    """Return whether two paths have one name in one folder, by whichever links the folder was reached."""
    return find_real_place(first) == find_real_place(second)


@cache
def find_real_place(path: Path) -> str:
    """Every file is held against every stored run, so each path is asked about many times. An ingest clears this."""
    return os.path.normcase(path.parent.resolve() / path.name)


def load_revisions(connection: Connection) -> list[Revision]:
    return [_parse_revision(run, files) for run, files in connection.execute(_REVISIONS).fetchall()]


def _parse_revision(run: dict[str, Any], files: list[dict[str, Any]]) -> Revision:
    options = StoredOptions.model_validate_json(files[0]["options"])
    return Revision(
        run_id=run["run_id"],
        number=run["revision"],
        is_current=run["is_current"],
        spec=RunSpec(**{field.name: run[field.name] for field in fields(RunSpec)}),
        n_items=run["n_items"],
        loaded_at=run["loaded_at"],
        origin=Origin(
            reader=files[0]["reader"],
            reader_version=files[0]["reader_version"],
            path=Path(options.path or files[0]["path"]),
            files=tuple(sorted(File(Path(each["path"]), each["sha256"], each["n_bytes"]) for each in files)),
            sha256=options.sha256 or files[0]["sha256"],
            recency=Recency(options.stamp.removesuffix(SCORED_MARK), options.stamp.endswith(SCORED_MARK)),
            scan=options.scan,
            shards=tuple(filter(None, map(_parse_shard, files))) if options.shard else (),
            folder_name=options.folder_name,
        ),
        flags=options.flags,
        duplicates=options.duplicates,
    )


def _parse_shard(row: dict[str, Any]) -> Origin | None:
    scan = StoredOptions.model_validate_json(row["options"]).shard
    file = File(Path(row["path"]), row["sha256"], row["n_bytes"])
    return Origin(row["reader"], row["reader_version"], file.path, (file,), scan.sha256, scan=scan) if scan else None
