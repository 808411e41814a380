import gc
import os
import shutil
from pathlib import Path

import pytest
from filelock import FileLock

from spatialiq.demo.study import Size, write_study
from spatialiq.figures import render
from spatialiq.ingest import pipeline
from spatialiq.queries import result
from spatialiq.warehouse import engine, refresh, store
from spatialiq.warehouse.sql_objects import SqlObject, all_objects, dependencies

from support import OLDEST_CLIENT, ingest, python, views_in, write_run

# The tests keep many objects and make few cycles, so frequent collections would take much time and find little.
gc.set_threshold(200_000, 10, 100)


@pytest.fixture(autouse=True)
def _in_a_folder_of_its_own(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("SPATIALIQ_WAREHOUSE", "SPATIALIQ_MEMORY_LIMIT"):
        monkeypatch.delenv(name, raising=False)
    # The tests themselves keep the cores busy. The shared warehouses are loaded before this, and so with all threads.
    monkeypatch.setenv("SPATIALIQ_THREADS", "1")


@pytest.fixture
def all_threads(_in_a_folder_of_its_own, monkeypatch):
    monkeypatch.delenv("SPATIALIQ_THREADS")


@pytest.fixture(autouse=True)
def _every_query_keeps_to_its_key(monkeypatch):
    """Holds each file of sql/queries/ to its key, whenever any test runs it."""

    def fetch_and_check(row_type, connection, sql, parameters):
        found = engine.fetch_as(row_type, connection, sql, parameters)
        key = SqlObject("queries", "", sql).key
        assert len({repr([getattr(row, name) for name in key]) for row in found}) == len(found), sql
        return found

    monkeypatch.setattr(result, "fetch_as", fetch_and_check)


@pytest.fixture
def without_statistics(monkeypatch):
    """For a test of which runs get loaded. Computing the statistics would take most of its time.

    Only the tables behind the core views are refreshed. The others are dropped, so a test that reads one fails.
    Warnings are left uncounted, so a test that expects a count of zero fails too.
    """
    objects, needs, refresh_all = all_objects(), refresh._list_needs(), refresh.refresh
    kept, pending = {}, [*views_in("core"), *refresh._SCOPES]
    while pending:
        name = pending.pop()
        pending += needs[name] if name in needs else dependencies()[name]
        if name in needs:
            kept[name] = needs[name]

    def refresh_and_drop(connection, *arguments):
        refresh_all(connection, *arguments)
        for name in objects.keys() & needs.keys() - kept.keys():
            connection.execute(f"drop table if exists {name}")

    monkeypatch.setattr(refresh, "_list_needs", lambda: kept)
    monkeypatch.setattr(refresh, "refresh", refresh_and_drop)
    monkeypatch.setattr(pipeline._Ingest, "_read_warnings", lambda self, connection: None)


@pytest.fixture
def quick_figures(monkeypatch):
    """Draws coarsely, for a test that does not look at pixels."""
    monkeypatch.setattr(render, "_choose_dpi", lambda figure: 20)


@pytest.fixture(scope="session")
def reference():
    """The folder with the published runs and tables, and the tools that compare and derive them."""
    if not os.environ.get("SPATIALIQ_REFERENCE"):
        pytest.skip("this test needs the reference material: set SPATIALIQ_REFERENCE to its folder")
    return Path(os.environ["SPATIALIQ_REFERENCE"])


@pytest.fixture(scope="session")
def published(reference):
    return reference / "data/spatial-iq"


@pytest.fixture(scope="session")
def shared_folder(tmp_path_factory, worker_id):
    """A folder that all the workers see."""
    own = tmp_path_factory.getbasetemp()
    return own if worker_id == "master" else own.parent


@pytest.fixture(scope="session")
def training_warehouse(reference, shared_folder):
    """The reference material's simulated training study, whose files are in the folder of the same name."""
    path = shared_folder / "training.duckdb"
    with FileLock(path.with_suffix(".loading")):
        if not path.exists():
            python(reference / "tools/simulate_study.py", path.with_suffix(""), 0, check=True)
            ingest(path, path.with_suffix(""))
    return path


@pytest.fixture(scope="session")
def published_warehouse(published, shared_folder):
    """The published runs, loaded once for all workers. Shared, so not to be changed."""
    path = shared_folder / "paper.duckdb"
    with FileLock(path.with_suffix(".loading")):
        if not path.exists():
            ingest(path, published / "inference_results")
    return path


@pytest.fixture(scope="session")
def empty_warehouse(tmp_path_factory):
    path = tmp_path_factory.mktemp("empty") / "empty.duckdb"
    # Each table takes a block or more, so small blocks make this file far quicker to copy.
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(engine, "_NEW_FILE_OPTIONS", f"{engine._NEW_FILE_OPTIONS}, block_size 16384")
        with store.writing(path):
            pass
    return path


@pytest.fixture
def warehouse(empty_warehouse, tmp_path):
    """An empty warehouse at the default path. Copying one is quicker than installing the SQL again."""
    (tmp_path / "warehouse").mkdir()
    return Path(shutil.copy(empty_warehouse, tmp_path / "warehouse/spatialiq.duckdb"))


@pytest.fixture
def load(warehouse):
    """Loads runs given as `a_text={"main": "10."}`, and returns the warehouse."""

    def load_runs(**runs):
        for name, columns in runs.items():
            write_run(f"inference_results/eval_raw_{name}.csv", **columns)
        ingest(warehouse, "inference_results")
        return warehouse

    return load_runs


@pytest.fixture(scope="session")
def study(shared_folder):
    """A small simulated study with all five groups. Shared, so not to be changed."""
    folder = shared_folder / "study"
    with FileLock(folder.with_suffix(".writing")):
        if not folder.exists():
            write_study(folder, Size(structures=30, models=2, checkpoints=2))
    return folder


@pytest.fixture(scope="session")
def study_warehouse(study):
    path = study.with_suffix(".duckdb")
    with FileLock(path.with_suffix(".loading")):
        if not path.exists():
            ingest(path, study)
    return path


@pytest.fixture(scope="session")
def old_duckdb():
    """The environment for a Python that imports the oldest DuckDB that can read a warehouse."""
    if not os.environ.get("SPATIALIQ_OLD_DUCKDB"):
        pytest.skip(f"`make test` installs DuckDB {OLDEST_CLIENT} and sets SPATIALIQ_OLD_DUCKDB")
    return os.environ | {"PYTHONPATH": os.environ["SPATIALIQ_OLD_DUCKDB"]}
