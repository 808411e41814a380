"""Every SQL file says which columns tell its rows apart, and its rows keep to that.

`conftest.py` holds the files of `sql/queries/` to their keys, and `tests/definitions/` the views on users' benchmarks.
"""

import duckdb
import pytest

from spatialiq.warehouse.sql_objects import SqlObject, all_objects

from support import ROOT, STORED_KEYS, repeated_keys, rows

FILES = [path for path in sorted((ROOT / "sql").rglob("*.sql")) if path.parent.name != "migrations"]


def gives_rows(sql_object):
    return (
        sql_object.code.split()[0] not in ("create", "update", "insert", "delete") or " as table\n" in sql_object.code
    )


def test_every_file_that_gives_rows_declares_its_key():
    found = {path: SqlObject(path.parent.name, path.stem, path.read_text(encoding="utf-8")) for path in FILES}
    assert [path.name for path, each in found.items() if gives_rows(each) and not each.key] == []


def test_no_table_that_outlives_a_write_stores_a_number_that_a_write_may_change(empty_warehouse):
    """Items and clusters are numbered by name, so a new item renumbers those after it."""
    sql = """
        select schema_name || '.' || table_name from duckdb_columns()
        where column_name in ('item_number', 'cluster_number')
    """
    stored = {all_objects()[name].stored for (name,) in rows(empty_warehouse, sql)}
    assert stored == {None, "whole"}


def test_every_stored_table_has_a_key(empty_warehouse):
    tables = rows(empty_warehouse, "select 'raw.' || table_name from duckdb_tables() where schema_name = 'raw'")
    assert {name for (name,) in tables} <= STORED_KEYS.keys()


@pytest.mark.parametrize("loaded", ["study_warehouse", "published_warehouse"])
def test_no_relation_repeats_a_key(loaded, request):
    assert repeated_keys(request.getfixturevalue(loaded)) == []


def test_a_second_row_for_one_response_is_caught(load):
    warehouse = load(a_text={"main": "10"})
    with duckdb.connect(warehouse) as connection:
        connection.execute("insert into raw.responses from raw.responses limit 1")
    assert {"raw.responses", "main.responses", "derived.scores"} <= set(repeated_keys(warehouse))
