"""Changing the stored record of runs and their revisions."""

import json
from dataclasses import asdict, replace
from datetime import UTC, datetime

import pandas as pd

from spatialiq.ingest.revisions import DATAFRAME, SCORED_MARK, Revision, StoredOptions, load_revisions
from spatialiq.ingest.staging import insert_frame
from spatialiq.readers.interface import Origin
from spatialiq.readers.runs import RunSpec, Settings
from spatialiq.warehouse.engine import Connection, fetch_value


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
    options = StoredOptions(
        flags=revision.flags,
        duplicates=revision.duplicates,
        sha256=origin.sha256,
        stamp=origin.recency.evaluated_at + (SCORED_MARK if origin.recency.is_scored else ""),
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
