"""The stored record of runs, their revisions and their files."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path
from typing import Any

from spatialiq.ingest.naming import RunSpec
from spatialiq.ingest.settings import Settings
from spatialiq.ingest.source import File, Source
from spatialiq.warehouse.engine import Connection, fetch, fetch_value

_AS_MAP = "::json::map(varchar, varchar)"
_OF_RUN = f"benchmark = $benchmark and model = $model and modality = $modality and condition = $condition{_AS_MAP}"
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
    path: Path  # These four are as in `Source`.
    files: tuple[File, ...]
    sha256: str
    stamp: str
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
        path=Path(options.get("path", files[0]["path"])),
        files=tuple(sorted(File(Path(each["path"]), each["sha256"], each["n_bytes"]) for each in files)),
        sha256=options.get("sha256", files[0]["sha256"]),
        stamp=options.get("stamp", ""),
        reader_version=files[0]["reader_version"],
        flags=options["flags"],
        duplicates=options["duplicates"],
    )


def add_staged(connection: Connection, spec: RunSpec) -> int:
    """Store the staged rows as the run's next revision, for `make_current` to complete. Returns its id."""
    run_id: int = fetch_value(connection, "select coalesce(max(run_id), 0) + 1 from raw.runs")
    connection.execute(
        f"""
        insert into raw.runs by name
        select
            $run_id as run_id, false as is_current,
            {", ".join(f"{_placeholder(name)} as {name}" for name in asdict(spec))},
            (select coalesce(max(revision), 0) + 1 from raw.runs where {_OF_RUN}) as revision,
            (select count(*) from staged_items) as n_items,
            now() at time zone 'UTC' as loaded_at
        """,
        {"run_id": run_id} | _values(spec),
    )
    connection.execute(
        """
        insert into raw.items
        select
            (select coalesce(max(item_id), 0) from raw.items) + row_number() over (order by line, item),
            $1, item, cluster
        from staged_items
        where item not in (select item from raw.items where benchmark = $1)
        """,
        [spec.benchmark],
    )
    for table, staged in (("run_items", "staged_items"), ("responses", "staged_responses")):
        unstored = "item, cluster" if table == "run_items" else "item"
        connection.execute(
            f"""
            insert into raw.{table} by name
            select $run_id as run_id, items.item_id, staged.* exclude ({unstored})
            from {staged} as staged
            inner join raw.items on staged.item = items.item and items.benchmark = $benchmark
            """,
            {"run_id": run_id, "benchmark": spec.benchmark},
        )
    return run_id


def make_current(connection: Connection, run_id: int, spec: RunSpec, source: Source, **options: Any) -> None:
    """Show this revision, described by `spec`, in place of the run's others. `options` are its flags and duplicates."""
    connection.execute(
        f"update raw.runs set is_current = (run_id = $run_id) where {_OF_RUN}", {"run_id": run_id} | _identity(spec)
    )
    connection.execute(
        f"update raw.runs set {', '.join(f'{name} = {_placeholder(name)}' for name in asdict(spec))} "
        "where run_id = $run_id",
        {"run_id": run_id} | _values(spec),
    )
    options |= {"path": str(source.path), "sha256": source.sha256, "stamp": source.stamp}
    paths, hashes, sizes = map(list, zip(*source.files, strict=True))
    connection.execute("delete from raw.run_files where run_id = ?", [run_id])
    connection.execute(
        "insert into raw.run_files select ?, unnest(?), unnest(?), unnest(?), ?, ?, ?",
        [run_id, list(map(str, paths)), hashes, sizes, source.reader, source.version, json.dumps(options)],
    )


def adopt_clusters(connection: Connection, run_ids: list[int]) -> None:
    """Items outlive revisions, so a corrected cluster must be written over the one that they came with."""
    connection.execute(
        """
        update raw.items set cluster = stated.cluster
        from (
            select distinct item_id, attributes['cluster'] as cluster
            from raw.run_items inner join raw.run_files using (run_id)
            where list_contains(?, run_id) and reader = 'long_table'
        ) as stated
        where items.item_id = stated.item_id and items.cluster != stated.cluster
        """,
        [run_ids],
    )


def rename(connection: Connection, old: RunSpec, new: RunSpec) -> None:
    """Move all a run's revisions to a name that has none."""
    names = ("model", "modality", "condition", "base_model", "n_choices")
    connection.execute(
        f"update raw.runs set {', '.join(f'{name} = ' + _placeholder(name, 'new_') for name in names)} where {_OF_RUN}",
        _identity(old) | {f"new_{name}": _values(new)[name] for name in names},
    )


def retire(connection: Connection, run_id: int) -> None:
    """Take a run out of every view but the two histories."""
    connection.execute("update raw.runs set is_current = false where run_id = ?", [run_id])


def _values(spec: RunSpec) -> dict[str, Any]:
    """Maps are equal only in the same order, so a condition is stored sorted."""
    return asdict(spec) | {"condition": json.dumps(spec.condition, sort_keys=True)}


def _placeholder(name: str, prefix: str = "") -> str:
    return f"${prefix}{name}" + _AS_MAP * (name == "condition")


def _identity(spec: RunSpec) -> dict[str, Any]:
    return {name: _values(spec)[name] for name in ("benchmark", "model", "modality", "condition")}
