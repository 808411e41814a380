"""Merging another warehouse, and purging a run before a warehouse is passed on."""

import gzip
import shutil
from pathlib import Path

import duckdb
import pytest

import spatialiq
from spatialiq import SpatialIQError
from spatialiq.warehouse import store

from harness_outputs import write_inspect, write_lmms_eval
from support import ROOT, analysis_tables, cli, ingest, paper_tables, rows, said, write_run, write_table

DEFINITION = 'name = "mine"\ncomposites.overall.mean = "tasks"\n'
CONTENT = [
    f"select * exclude (run_id) from {view} order by all" for view in ("samples", "requests", "harness_totals")
] + [
    "from items order by all",
    "from item_attributes order by all",
    "select benchmark, toml from benchmark_definitions",
]


def write_own(folder, scores, model="m"):
    records = [{"model": model, "task": "xyy"[at], "item": at, "score": y, "k": at} for at, y in enumerate(scores)]
    write_table(f"{folder}/t.csv", records)
    Path(folder, "benchmark.toml").write_text(DEFINITION)
    return folder


@pytest.fixture(scope="module")
def theirs(empty_warehouse, tmp_path_factory):
    """A colleague's warehouse with a run of several kinds. Shared, so not to be changed."""
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("theirs"))
        write_own("in/own", "101")
        write_run("in/eval_raw_a_text.csv", main="1010", task5="1110", main_pred=[1, 2, 3, 4])
        write_inspect("in/a.eval", "CICC", 0.75, epochs=2, sample={"model_usage": {"sim/a": {"input_tokens": 9}}})
        by_kind = [{"acc": {"score": int(kind == "x"), "category": kind}} for kind in "xyy"]
        write_lmms_eval("kinds", by_kind, {"acc": 0.5}, folder="in/sim__a")
        ingest(path := Path(shutil.copy(empty_warehouse, folder / "theirs.duckdb")), "in")
    return path


def test_a_merge_gives_the_same_views_and_leaves_the_other_file_alone(theirs, warehouse):
    before = theirs.read_bytes(), sorted(theirs.parent.iterdir())
    assert "4 new" in said("ingest", theirs)
    assert analysis_tables(warehouse) == analysis_tables(theirs)
    assert paper_tables(warehouse) == paper_tables(theirs)
    assert [rows(warehouse, sql) for sql in CONTENT] == [rows(theirs, sql) for sql in CONTENT]
    for source in (theirs, theirs.parent / "in"):
        assert {each.status for each in ingest(warehouse, source, dry_run=True)} == {"unchanged"}
    assert (theirs.read_bytes(), sorted(theirs.parent.iterdir())) == before


def test_a_differing_run_or_definition_needs_replace(theirs, warehouse):
    ingest(warehouse, write_own("own", "111"))
    assert "it claims the run m:mine, as does own/t.csv" in said("ingest", theirs, code=1)
    Path("own/benchmark.toml").write_text('name = "mine"')
    ingest(warehouse, "own")
    assert "its definition of mine differs from the one in own/benchmark.toml" in said("ingest", theirs, code=1)
    ingest(warehouse, theirs, replace=True)
    sql = "select revision, accuracy from analysis.accuracy join runs using (run_id, model) where model = 'm'"
    assert rows(warehouse, f"{sql} and task = 'overall'") == [(2, 0.75)]


def test_a_released_warehouse_merges_without_being_upgraded(warehouse):
    content = gzip.decompress((ROOT / "tests/warehouse/formats/0.1.0/warehouse.duckdb.gz").read_bytes())
    (old := Path("old.db")).write_bytes(content)
    ingest(warehouse, old)
    sql = "select benchmark, model, modality, item, task, score, reply from responses order by all"
    with store.reading_as_stored(old) as connection:
        assert rows(warehouse, sql) == connection.execute(sql).fetchall()
    assert old.read_bytes() == content


def test_only_another_sound_warehouse_merges(theirs, warehouse):
    Path("cut.duckdb").write_bytes(theirs.read_bytes()[:5000])
    duckdb.connect("plain.duckdb").close()
    assert "cannot be merged into itself" in said("ingest", warehouse, code=1)
    assert "cut.duckdb is damaged" in said("ingest", "cut.duckdb", code=1)
    assert "not a spatialiq warehouse" in said("ingest", "plain.duckdb", code=1)
    assert "without --model" in said("ingest", theirs, "--model", "x", code=1)


def test_a_purge_asks_first_and_leaves_no_trace(theirs, warehouse):
    shutil.copy(theirs, warehouse)
    for reply in ("Zq first embargoed", "Zq second embargoed"):
        write_table("t.csv", [{"model": "Zq-model", "item": "Zq-item", "score": 1, "reply": reply}])
        ingest(warehouse, "t.csv", flags={"benchmark": "mine"})
    with duckdb.connect(warehouse) as connection:
        connection.execute("create table scratch.mine as select 'kept'")
    before = warehouse.read_bytes()
    assert b"Zq-model" in before
    assert "Delete Zq-model:mine, with 2 revisions" in cli("remove", "Zq-model", "--purge", stdin="n\n", code=1).output
    assert warehouse.read_bytes() == before
    cli("remove", "Zq-model", "--purge", stdin="y\n")
    assert b"Zq" not in warehouse.read_bytes()
    assert analysis_tables(warehouse) == analysis_tables(theirs)
    assert rows(warehouse, "from scratch.mine") == [("kept",)]
    described = "select view_name, comment from duckdb_views() where not internal order by all"
    assert rows(warehouse, described) == rows(theirs, described)
    ingest(warehouse, "t.csv", flags={"benchmark": "mine"})
    assert rows(warehouse, "select run_id, revision from runs where model = 'Zq-model'") == [(7, 1)]


def test_a_removed_run_can_still_be_purged(theirs, warehouse):
    shutil.copy(theirs, warehouse)
    connection = spatialiq.connect()
    connection.remove("a")
    connection.remove("a", purge=True)
    assert rows(warehouse, "from run_history where benchmark = 'spatial_iq'") == []
    assert rows(warehouse, "from paper.table_01_text_summary") == []
    with pytest.raises(SpatialIQError, match="No run is named"):
        connection.remove("a", purge=True)
