"""The stored record of runs, their revisions and their files."""

import json
from dataclasses import dataclass, fields, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from spatialiq.ingest.naming import RunSpec
from spatialiq.ingest.settings import Settings
from spatialiq.ingest.source import File, Source
from spatialiq.table import Record
from spatialiq.warehouse.engine import Connection, fetch

_REVISIONS = """
select any_value(runs) as run, list(files order by files.path) as files
from raw.runs inner join raw.run_files as files using (run_id)
group by run_id
order by run_id
"""


@dataclass(frozen=True)
class Revision:
    run_id: int
    number: int
    is_current: bool
    spec: RunSpec
    n_items: int
    loaded_at: datetime
    path: Path  # These six are as in `Source`.
    files: tuple[File, ...]
    sha256: str
    stamp: str
    reader: str
    reader_version: int
    flags: Settings
    duplicates: str | None  # Which of its differing repeated rows were kept, if it has any.

    def is_at(self, path: Path) -> bool:
        """Whether this is its file's place, by whichever links the folder was reached."""
        return path.name == self.path.name and (
            path == self.path or path.parent.resolve() == self.path.parent.resolve()
        )

    def is_gone(self) -> bool:
        return not any(file.path.exists() for file in self.files)


def revisions(connection: Connection) -> list[Revision]:
    return [_revision(run, files) for run, files in fetch(connection, _REVISIONS).rows]


def _revision(run: dict[str, Any], files: list[dict[str, Any]]) -> Revision:
    options = json.loads(files[0]["options"])
    return Revision(
        run_id=run["run_id"],
        number=run["revision"],
        is_current=run["is_current"],
        spec=RunSpec(**{field.name: run[field.name] for field in fields(RunSpec)}),
        n_items=run["n_items"],
        loaded_at=run["loaded_at"],
        path=Path(options.get("path", files[0]["path"])),
        files=tuple(sorted(File(Path(each["path"]), each["sha256"], each["n_bytes"]) for each in files)),
        sha256=options.get("sha256", files[0]["sha256"]),
        stamp=options.get("stamp", ""),
        reader=files[0]["reader"],
        reader_version=files[0]["reader_version"],
        flags=options["flags"],
        duplicates=options["duplicates"],
    )


class Ledger:
    """The revisions, changed in memory and then saved together."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._stored = {each.run_id: each for each in revisions(connection)}
        self.revisions = dict(self._stored)

    def add(self, spec: RunSpec, source: Source, n_items: int, duplicates: str | None) -> int:
        """The run's next revision, which is not yet current. Returns its id."""
        run_id = 1 + max(self.revisions, default=0)
        self.revisions[run_id] = Revision(
            run_id=run_id,
            number=1 + max((each.number for each in self._of_run(spec)), default=0),
            is_current=False,
            spec=spec,
            n_items=n_items,
            loaded_at=datetime.now(UTC).replace(tzinfo=None),
            flags={},
            duplicates=duplicates,
            **_origin(source),
        )
        return run_id

    def make_current(self, run_id: int, spec: RunSpec, source: Source, flags: Settings) -> None:
        """Show this revision, described by `spec`, in place of the run's others."""
        for each in self._of_run(spec):
            self.retire(each.run_id)
        self._change(run_id, is_current=True, spec=spec, flags=flags, **_origin(source))

    def rename(self, old: RunSpec, new: RunSpec) -> None:
        """Move all a run's revisions to a name that has none."""
        name = {part: getattr(new, part) for part in ("model", "modality", "condition", "base_model", "n_choices")}
        for each in self._of_run(old):
            self._change(each.run_id, spec=replace(each.spec, **name))

    def retire(self, run_id: int) -> None:
        """Take a run out of every view but the two histories."""
        self._change(run_id, is_current=False)

    def save(self) -> None:
        changed = [each for run_id, each in self.revisions.items() if each != self._stored.get(run_id)]
        if changed:
            self._replace("raw.runs", [_run_row(each) for each in changed])
            self._replace("raw.run_files", [row for each in changed for row in _file_rows(each)])

    def _of_run(self, spec: RunSpec) -> list[Revision]:
        return [each for each in self.revisions.values() if each.spec.identity == spec.identity]

    def _change(self, run_id: int, **changes: Any) -> None:
        self.revisions[run_id] = replace(self.revisions[run_id], **changes)

    def _replace(self, table: str, rows: list[Record]) -> None:
        columns = {name: [row[name] for row in rows] for name in rows[0]}
        casts = {"condition": "::json::map(varchar, varchar)"}
        selected = ", ".join(f"unnest(${name}){casts.get(name, '')} as {name}" for name in columns)
        self._connection.execute(f"delete from {table} where list_contains(?, run_id)", [columns["run_id"]])
        self._connection.execute(f"insert into {table} by name select {selected}", columns)


def _origin(source: Source) -> dict[str, Any]:
    same_names = {name: getattr(source, name) for name in ("path", "files", "sha256", "stamp", "reader")}
    return same_names | {"reader_version": source.version}


def _run_row(revision: Revision) -> Record:
    return {
        **{field.name: getattr(revision.spec, field.name) for field in fields(RunSpec)},
        **{name: getattr(revision, name) for name in ("run_id", "is_current", "n_items", "loaded_at")},
        "revision": revision.number,
        # Maps are equal only in the same order.
        "condition": json.dumps(revision.spec.condition, sort_keys=True),
    }


def _file_rows(revision: Revision) -> list[Record]:
    options = {name: getattr(revision, name) for name in ("flags", "duplicates", "sha256", "stamp")}
    shared = {name: getattr(revision, name) for name in ("run_id", "reader", "reader_version")}
    shared["options"] = json.dumps(options | {"path": str(revision.path)})
    return [shared | file._asdict() | {"path": str(file.path)} for file in revision.files]
