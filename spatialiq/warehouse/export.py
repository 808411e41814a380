"""`export`: the public data as Parquet, in the folder layout that Hive, Spark and Trino read."""

import tempfile
from pathlib import Path

import duckdb

from spatialiq.errors import SpatialIQError
from spatialiq.table import Table
from spatialiq.warehouse import store
from spatialiq.warehouse.engine import fetch_value, literal
from spatialiq.warehouse.sql_objects import all_objects

_VIEWS = {
    "runs": "from main.runs order by run_id",
    "items": "from main.items order by item",
    # A benchmark may add a view that describes its items.
    **{
        view.stem: f"select *, '{view.benchmark}' as benchmark from {view.name} order by item"
        for view in all_objects().values()
        if view.schema == "core" and view.benchmark
    },
    "tasks": "from main.tasks order by position",
    "responses": "from main.responses",
    # Only the responses with repeats have rows here, since the others would be written twice.
    "samples": "from main.samples semi join (from main.responses where n_repeats > 1) using (run_id, item, task)",
}


def export(warehouse: Path, folder: Path) -> Table:
    """Replace any earlier export whole, so that no partition of a removed run is left."""
    _refuse_other_files(folder)
    with store.reading(warehouse) as connection:
        if not fetch_value(connection, "select count(*) from main.runs"):
            raise SpatialIQError("The warehouse has no runs to export.")
        folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".partial-", dir=folder) as name:
            draft, written = Path(name).resolve(), []
            for view, sql in _VIEWS.items():
                (draft / view).mkdir()
                target = literal(str(draft / view))
                try:
                    n_rows = fetch_value(
                        connection,
                        f"copy ({sql}) to {target} (format parquet, compression zstd, partition_by benchmark)",
                    )
                except duckdb.IOException as error:
                    raise SpatialIQError(f"Could not export to {folder}, which was left as it was. {error}") from error
                if n_rows or view != "samples":
                    written.append((view, n_rows, str(folder / view)))
            for view in _VIEWS:
                if (folder / view).exists():
                    (folder / view).rename(draft / f"old-{view}")
            for view, _, _ in written:
                (draft / view).rename(folder / view)
    return Table(["view", "n_rows", "path"], written)


def _refuse_other_files(folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise SpatialIQError(f"{folder} is a file, and the export needs a folder.")
    for view in _VIEWS:
        ours = set((folder / view).glob("benchmark=*/data_*.parquet"))
        for path in [folder / view, *(folder / view).rglob("*")]:
            if path.is_symlink() or (path.is_file() and path not in ours and path.name != ".DS_Store"):
                raise SpatialIQError(
                    f"{path} is not from an export, and would be lost. Move it, or name another folder."
                )
