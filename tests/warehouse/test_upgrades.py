"""Warehouses from other versions, and files that are not warehouses."""

import gzip
import random
from pathlib import Path

import duckdb
import pytest

import spatialiq
from spatialiq import SpatialIQError, stats
from spatialiq.warehouse import migrate, sql_folders, store

from support import cli, ingest, rows, view, write_run

SUMMARY = "select model, object_count from paper.table_01_text_summary"


def execute(warehouse, sql):
    with duckdb.connect(warehouse) as connection:
        connection.execute(sql)


@pytest.mark.parametrize("version", range(1, migrate.latest_format() + 1))
def test_a_warehouse_of_each_format_opens_whole(tmp_path, version):
    """formats/make.py stores these rows. A new format needs a new file there, and the old ones never change."""
    warehouse = tmp_path / "old.duckdb"
    warehouse.write_bytes(gzip.decompress((Path(__file__).parent / f"formats/{version:03}.duckdb.gz").read_bytes()))
    ingest(warehouse, write_run("eval_raw_new_text.csv", main="00"))
    assert rows(warehouse, SUMMARY) == [("sim-a", 1), ("new", 0)]
    sql = f"select modality, revision, score, prediction, label from response_history where item = '{view(1)}'"
    assert rows(warehouse, f"{sql} and model != 'new' order by all") == [
        ("mcq", 1, 0, None, "low_by_1"),
        ("text", 1, 0, "11.6", None),
        ("text", 2, 1, "12", None),
    ]
    assert rows(warehouse, "select distinct attributes['seed'] from derived.run_items where model = 'sim-a'") == [
        ("7",)
    ]
    assert rows(warehouse, "from scratch.mine") == [("kept",)]


def test_the_rules_for_ids_and_task_names_reach_the_runs_of_format_1(tmp_path):
    warehouse = tmp_path / "old.duckdb"
    warehouse.write_bytes(gzip.decompress((Path(__file__).parent / "formats/001.duckdb.gz").read_bytes()))
    stored = {"a": ("Depth", ["1", "2"]), "b-seed_7": ("depth", ["1.0", "3.0"]), "c": ("DEPTH", ["2", "2.0"])}
    item_ids = {item: 100 + at for at, item in enumerate(["1", "2", "1.0", "2.0", "3.0"])}
    statements = [f"insert into raw.items values ({at}, 'own', '{item}', '{item}')" for item, at in item_ids.items()]
    for run_id, (model, (task, items)) in enumerate(stored.items(), 100):
        statements += [
            f"""insert into raw.runs values ({run_id}, 'own', '{model}', 'text', map {{}}, 1, true, 'model', '{model}',
                null, '{model}', null, null, false, 2, now())""",
            f"""insert into raw.run_files values
                ({run_id}, 'gone.csv', '', 0, 'long_table', 1, '{{"flags": {{}}, "duplicates": null}}')""",
            *(
                f"insert into raw.run_items values ({run_id}, {item_ids[each]}, 2, json_object('cluster', '{each}'))"
                for each in items
            ),
            *(
                f"insert into raw.responses (run_id, item_id, task) values ({run_id}, {item_ids[each]}, '{task}')"
                for each in items
            ),
        ]
    execute(warehouse, ";".join(statements))
    Path("d.csv").write_text("model,task,item,score\nd,dEPTH,3,1\n")
    ingest(warehouse, "d.csv", flags={"benchmark": "own"})
    sql = "select model, task, list(item order by item), list(cluster order by item) from responses"
    assert rows(warehouse, f"{sql} where benchmark = 'own' group by all order by model") == [
        (model, "Depth", items, items)
        for model, items in {"a": ["1", "2"], "b-seed_7": ["1", "3"], "c": ["2", "2.0"], "d": ["3"]}.items()
    ]
    assert rows(warehouse, "select model, seed from runs where seed is not null") == [("b-seed_7", 7)]


def test_a_new_migration_is_applied_once_by_any_command(load, monkeypatch):
    warehouse = load(a_text={"main": "10"})
    next_version = migrate.latest_format() + 1
    monkeypatch.setitem(
        sql_folders.sql_files("migrations"), f"{next_version}_more", "alter table raw.items add size int"
    )
    for _ in range(2):
        assert rows(warehouse, SUMMARY) == [("a", 0.5)]
    assert rows(warehouse, "select list(version order by version) from meta.migrations") == [
        ([*range(1, next_version + 1)],)
    ]
    assert rows(warehouse, "select count(size) from raw.items") == [(0,)]


@pytest.mark.parametrize("change", ["sql", "statistics"])
def test_other_sql_or_statistics_are_reinstalled_and_users_objects_survive(load, monkeypatch, change):
    warehouse = load(a_mcq={"main": "11"})
    execute(
        warehouse,
        """
        create table main.notes as select 'mine' as note;
        create view paper.my_view as
            select model, above_chance_p, note from paper.table_07_mcq5_task_accuracy, main.notes;
        create macro scratch.twice(x) as 2 * x;
        update stats.task_above_chance set p = 9;
        create view metrics.retired as select 1;
        insert into meta.definitions values ('metrics.retired', 'view', '')
        """,
    )
    if change == "sql":
        execute(warehouse, "update meta.installation set sql_hash = 'older'")
    else:
        monkeypatch.setattr(stats, "VERSION", stats.VERSION + 1)
    assert rows(warehouse, "select *, scratch.twice(2) from paper.my_view") == [("a", pytest.approx(0.04), "mine", 4)]
    assert rows(warehouse, "from duckdb_views() where view_name = 'retired'") == []


def test_a_users_object_is_never_replaced_by_one_of_ours(warehouse, caplog):
    execute(
        warehouse,
        """
        drop view main.items; create table main.items as select 'mine';
        delete from meta.definitions where name = 'main.items'; update meta.installation set sql_hash = 'older'
        """,
    )
    assert rows(warehouse, "from items") == [("mine",)]
    assert "could not be updated" in caplog.text
    assert "items" in caplog.text


def test_an_older_package_reads_but_never_downgrades(load, monkeypatch):
    warehouse = load(a_text={"main": "10"})
    execute(warehouse, "update meta.installation set sql_hash = 'newer', package_version = '0.10.0'")
    monkeypatch.setattr(spatialiq, "__version__", "0.9.0")
    before = warehouse.read_bytes()
    assert rows(warehouse, SUMMARY) == [("a", 0.5)]
    with pytest.raises(SpatialIQError, match=r"last written by spatialiq 0\.10\.0"):
        ingest(warehouse, write_run("eval_raw_b_text.csv", main="1"))
    assert warehouse.read_bytes() == before


def with_a_flipped_block(path):
    """Damage where no command would look: the responses of a run that is already loaded."""
    with store.reading(path) as connection:
        sql = "select max(block_id) from pragma_storage_info('raw.responses') where column_name = 'reply'"
        block = connection.execute(sql).fetchall()[0][0]
        size = connection.execute("select max(block_size) from pragma_database_size()").fetchall()[0][0]
    content = bytearray(path.read_bytes())
    content[3 * 4096 + block * size + 100] ^= 0xFF
    path.write_bytes(content)


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda path: execute(path, "insert into meta.migrations values (999, now())"), "has format 999"),
        (lambda path: execute(path, "drop table meta.migrations"), "not a spatialiq warehouse"),
        (lambda path: path.write_text("view,main\na,1\n"), "is damaged, or is not a warehouse"),
        (lambda path: path.write_bytes(b""), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:20_000]), "is damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:12_288].ljust(path.stat().st_size, b"x")), "is damaged"),
    ],
)
def test_a_newer_or_damaged_file_is_refused_and_left_untouched(warehouse, spoil, message):
    spoil(warehouse)
    before = warehouse.read_bytes()
    for command in (["ingest", write_run("eval_raw_a_text.csv", main="1")], ["runs"], ["report"], ["remove", "a"]):
        assert message in cli(*command, code=1).stderr
    assert warehouse.read_bytes() == before


def test_damage_among_stored_responses_stops_a_write(load):
    warehouse = load(a_text={"main": "1" * 5000, "main_pred_raw": [random.Random(n).random() for n in range(5000)]})
    with_a_flipped_block(warehouse)
    before = warehouse.read_bytes()
    assert "is damaged" in cli("ingest", write_run("eval_raw_b_text.csv", main="1"), code=1).stderr
    assert warehouse.read_bytes() == before
