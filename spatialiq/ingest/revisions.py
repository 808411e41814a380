"""The stored record of runs, their revisions and their files."""

import json
import os
from dataclasses import asdict, dataclass, fields, replace
from datetime import UTC, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import pandas as pd
from pydantic import BaseModel

from spatialiq.files.content import File
from spatialiq.ingest.staging import insert_frame
from spatialiq.readers.interface import FolderName, Origin, Recency
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.readers.scans import Scan
from spatialiq.warehouse.engine import Connection, fetch_value

_REVISIONS = """
select any_value(runs) as run, list(files order by files.path) as files
from raw.runs inner join raw.run_files as files using (run_id)
group by run_id
order by run_id
"""
_SCORED_MARK = " scored"
# A run from a DataFrame has this in place of its file's path. The next such run of its name is its next revision.
DATAFRAME = Path("<DataFrame>")


class _StoredOptions(BaseModel):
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


class RevisionStore:
    """The revisions, which are changed in memory and then saved together."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._stored = {each.run_id: each for each in load_revisions(connection)}
        self.revisions = dict(self._stored)
        self._last_purged_id = fetch_value(connection, "select coalesce(max(run_id), 0) from raw.purged_runs")

    @property
    def next_run_id(self) -> int:
        return 1 + int(max(self._last_purged_id, *self.revisions, 0))

    def add(self, spec: RunSpec, origin: Origin, n_items: int, duplicates: str | None) -> None:
        """Add a run's next revision under `next_run_id`. It is not yet current."""
        run_id = self.next_run_id
        self.revisions[run_id] = Revision(
            run_id=run_id,
            number=1 + max((each.number for each in self._find_revisions(spec)), default=0),
            is_current=False,
            spec=spec,
            n_items=n_items,
            loaded_at=datetime.now(UTC).replace(tzinfo=None),
            origin=origin,
            flags={},
            duplicates=duplicates,
        )

    def make_current(self, run_id: int, spec: RunSpec, origin: Origin, flags: Settings) -> None:
        """Show this revision, described by `spec`, in place of the run's others."""
        for each in self._find_revisions(spec):
            self.retire(each.run_id)
        self.revisions[run_id] = replace(self.revisions[run_id], is_current=True, spec=spec, origin=origin, flags=flags)

    def rename(self, old: RunSpec, new: RunSpec) -> None:
        """Move all of a run's revisions to a name that has none."""
        name = {
            part: getattr(new, part) for part in ("model", "modality", "condition", "base_model", "n_choices", "seed")
        }
        for each in self._find_revisions(old):
            self.revisions[each.run_id] = replace(each, spec=replace(each.spec, **name))

    def retire(self, run_id: int) -> None:
        """Take a revision out of every view but the two histories."""
        self.revisions[run_id] = replace(self.revisions[run_id], is_current=False)

    def save(self) -> None:
        changed = [each for run_id, each in self.revisions.items() if each != self._stored.get(run_id)]
        if not changed:
            return
        for table in ("raw.runs", "raw.run_files"):
            self._connection.execute(
                f"delete from {table} where list_contains(?, run_id)", [[each.run_id for each in changed]]
            )
        runs = pd.DataFrame(map(_as_run_row, changed), dtype=object)
        insert_frame(self._connection, "raw.runs", runs, condition="condition::json")
        files = pd.DataFrame((row for each in changed for row in _as_file_rows(each)), dtype=object)
        insert_frame(self._connection, "raw.run_files", files)

    def _find_revisions(self, spec: RunSpec) -> list[Revision]:
        return [each for each in self.revisions.values() if each.spec.identity == spec.identity]


def _parse_revision(run: dict[str, Any], files: list[dict[str, Any]]) -> Revision:
    options = _StoredOptions.model_validate_json(files[0]["options"])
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
            recency=Recency(options.stamp.removesuffix(_SCORED_MARK), options.stamp.endswith(_SCORED_MARK)),
            scan=options.scan,
            shards=tuple(filter(None, map(_parse_shard, files))) if options.shard else (),
            folder_name=options.folder_name,
        ),
        flags=options.flags,
        duplicates=options.duplicates,
    )


def _parse_shard(row: dict[str, Any]) -> Origin | None:
    scan = _StoredOptions.model_validate_json(row["options"]).shard
    file = File(Path(row["path"]), row["sha256"], row["n_bytes"])
    return Origin(row["reader"], row["reader_version"], file.path, (file,), scan.sha256, scan=scan) if scan else None


def _as_run_row(revision: Revision) -> dict[str, object]:
    return asdict(revision.spec) | {
        "run_id": revision.run_id,
        "revision": revision.number,
        "is_current": revision.is_current,
        "n_items": revision.n_items,
        "loaded_at": revision.loaded_at,
        # Two maps are equal only if their keys are in the same order.
        "condition": json.dumps(revision.spec.condition, sort_keys=True),
    }


def _as_file_rows(revision: Revision) -> list[dict[str, object]]:
    origin = revision.origin
    options = _StoredOptions(
        flags=revision.flags,
        duplicates=revision.duplicates,
        sha256=origin.sha256,
        stamp=origin.recency.evaluated_at + (_SCORED_MARK if origin.recency.is_scored else ""),
        path=str(origin.path),
        scan=origin.scan,
        folder_name=origin.folder_name,
    )
    shards = {each.path: each.scan for each in origin.shards}
    return [
        {
            "run_id": revision.run_id,
            "path": str(DATAFRAME if origin.path == DATAFRAME else file.path),
            "sha256": file.sha256,
            "n_bytes": file.n_bytes,
            "reader": origin.reader,
            "reader_version": origin.reader_version,
            "options": options.model_copy(update={"shard": shards.get(file.path)}).model_dump_json(),
        }
        for file in origin.files
    ]
