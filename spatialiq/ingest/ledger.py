"""The stored record of runs, their revisions and their files."""

import json
from dataclasses import asdict, dataclass, fields
from pathlib import Path

from spatialiq.ingest.naming import RunSpec
from spatialiq.ingest.readers import spatial_iq
from spatialiq.ingest.settings import Settings
from spatialiq.warehouse.engine import Connection, fetch, fetch_value

_OF_RUN = "benchmark = $benchmark and model = $model and modality = $modality"


@dataclass(frozen=True)
class Revision:
    run_id: int
    number: int
    is_current: bool
    spec: RunSpec
    n_items: int
    path: Path
    sha256: str
    reader_version: int
    flags: Settings
    duplicates: str | None  # Which of its differing repeated rows were kept, if it has any.

    def is_at(self, path: Path) -> bool:
        """Whether this is its file's place, by whichever links the folder was reached."""
        return path.name == self.path.name and (
            path == self.path or path.parent.resolve() == self.path.parent.resolve()
        )


def revisions(connection: Connection) -> list[Revision]:
    stored = fetch(
        connection,
        "from raw.runs inner join raw.run_files using (run_id) where benchmark = ? order by run_id",
        [spatial_iq.BENCHMARK],
    )
    return [
        Revision(
            run_id=row["run_id"],
            number=row["revision"],
            is_current=row["is_current"],
            spec=RunSpec(**{field.name: row[field.name] for field in fields(RunSpec)}),
            n_items=row["n_items"],
            path=Path(row["path"]),
            sha256=row["sha256"],
            reader_version=row["reader_version"],
            **json.loads(row["options"]),
        )
        for row in stored.records()
    ]


def add_staged(connection: Connection, spec: RunSpec, sha256: str, n_bytes: int, duplicates: str | None) -> int:
    """Store the staged rows as the run's next revision, for `make_current` to complete. Returns its id."""
    run_id: int = fetch_value(connection, "select coalesce(max(run_id), 0) + 1 from raw.runs")
    run = {"run_id": run_id, "benchmark": spatial_iq.BENCHMARK}
    connection.execute(
        f"""
        insert into raw.runs by name
        select
            $run_id as run_id, $benchmark as benchmark, map {{}} as condition, false as is_current,
            {", ".join(f"${name} as {name}" for name in asdict(spec))},
            (select coalesce(max(revision), 0) + 1 from raw.runs where {_OF_RUN}) as revision,
            (select count(*) from staged_items) as n_items,
            now() at time zone 'UTC' as loaded_at
        """,
        run | asdict(spec),
    )
    connection.execute(
        "insert into raw.run_files values (?, '', ?, ?, ?, ?, ?)",
        [run_id, sha256, n_bytes, spatial_iq.BENCHMARK, spatial_iq.VERSION, json.dumps({"duplicates": duplicates})],
    )
    connection.execute(
        """
        insert into raw.items
        select (select coalesce(max(item_id), 0) from raw.items) + row_number() over (order by line), $1, item, cluster
        from staged_items
        where item not in (select item from raw.items where benchmark = $1)
        """,
        [spatial_iq.BENCHMARK],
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
            run,
        )
    return run_id


def make_current(connection: Connection, run_id: int, spec: RunSpec, path: Path, flags: Settings) -> None:
    """Show this revision, described by `spec`, in place of the run's others."""
    connection.execute(
        f"update raw.runs set is_current = (run_id = $run_id) where {_OF_RUN}", {"run_id": run_id} | _identity(spec)
    )
    connection.execute(
        f"update raw.runs set {', '.join(f'{name} = ${name}' for name in asdict(spec))} where run_id = $run_id",
        {"run_id": run_id} | asdict(spec),
    )
    options = json.loads(fetch_value(connection, "select options from raw.run_files where run_id = ?", [run_id]))
    connection.execute(
        "update raw.run_files set path = ?, options = ? where run_id = ?",
        [str(path), json.dumps(options | {"flags": flags}), run_id],
    )


def rename(connection: Connection, old: RunSpec, new: RunSpec) -> None:
    """Move all a run's revisions to a name that has none."""
    renamed = {name: getattr(new, name) for name in ("model", "modality", "base_model", "n_choices")}
    connection.execute(
        f"update raw.runs set {', '.join(f'{name} = $new_{name}' for name in renamed)} where {_OF_RUN}",
        _identity(old) | {f"new_{name}": value for name, value in renamed.items()},
    )


def retire(connection: Connection, run_id: int) -> None:
    """Take a run out of every view but the two histories."""
    connection.execute("update raw.runs set is_current = false where run_id = ?", [run_id])


def _identity(spec: RunSpec) -> dict[str, str]:
    return {"benchmark": spatial_iq.BENCHMARK, "model": spec.model, "modality": spec.modality}
