"""What holds for every view."""

import itertools
import json
import math
import random
import re
import shutil
from pathlib import Path

import pytest

from spatialiq.output.data import to_csv
from spatialiq.warehouse import engine, sql_objects, store

from support import OLDEST_CLIENT, ROOT, analysis_tables, ingest, paper_tables, python, rows, views_in, write_table

RELATIONS = [each for each in sql_objects.all_objects().values() if each.schema != "macros"]


def test_an_empty_warehouse_has_rows_only_in_the_public_views_of_definitions(empty_warehouse):
    with store.reading(empty_warehouse) as connection:
        filled = {each.name for each in RELATIONS if connection.execute(f"from {each.name}").fetchall()}
    assert set(filter(sql_objects.is_public, filled)) == {
        "main.benchmark_definitions",
        "main.tasks",
        "paper.table_05_task_queries",
        "spatialtree.weights",
    }


@pytest.mark.parametrize("scores", ["0", "1", "000000000000", "111111111111"])
def test_degenerate_runs_give_null_and_never_nan(load, scores):
    tasks = dict.fromkeys(["main", *(f"task{n}" for n in range(1, 12))], scores)
    with store.reading(load(a_text=tasks, b_text=tasks, a_mcq=tasks)) as connection:
        cells = [
            cell for each in RELATIONS for row in connection.execute(f"from {each.name}").fetchall() for cell in row
        ]
    numbers = [cell for cell in cells if isinstance(cell, float)]
    assert numbers
    assert all(map(math.isfinite, numbers))


def test_every_header_is_stored_as_a_comment(empty_warehouse):
    sql = """
        select schema_name || '.' || view_name, comment from duckdb_views()
        union all select schema_name || '.' || table_name, comment from duckdb_tables()
    """
    comments = dict(rows(empty_warehouse, sql))
    assert all(each.description and comments[each.name] == each.description for each in RELATIONS)


def test_tables_do_not_depend_on_load_order_or_threads(study, study_warehouse, warehouse, monkeypatch):
    expected = paper_tables(study_warehouse) | analysis_tables(study_warehouse)
    shutil.copytree(study, "runs")
    # With its rows reversed, the first file loaded gives the scenes other ids too.
    files = sorted((warehouse.parent.parent / "runs").glob("*.csv"), reverse=True)
    header, *lines = files[0].read_text().splitlines(keepends=True)
    files[0].write_text("".join([header, *reversed(lines)]))
    for threads, batch in ((1, files[:1]), (7, files[1::2]), (3, files)):
        monkeypatch.setenv("SPATIALIQ_THREADS", str(threads))
        ingest(warehouse, *batch)
    with engine.in_memory() as connection:
        assert engine.fetch_value(connection, "select current_setting('threads')") == 3
    assert paper_tables(warehouse) | analysis_tables(warehouse) == expected


PLAIN_CLIENT = """
import csv, duckdb, io, json, sys
if sys.argv[2] == "attached":
    connection, prefix = duckdb.connect(), "other."
    connection.execute(f"attach '{sys.argv[1]}' as other (read_only)")
else:
    connection, prefix = duckdb.connect(sys.argv[1], read_only=True), ""
tables = {}
views = connection.execute("select schema_name, view_name from duckdb_views() where not internal").fetchall()
for schema, name in views:
    result = connection.execute(f"from {prefix}{schema}.{name}")
    text = io.StringIO()
    csv.writer(text, lineterminator="\\n").writerows([[each[0] for each in result.description], *result.fetchall()])
    if schema in ("paper", "analysis"):
        tables[name] = text.getvalue()
print(json.dumps([duckdb.__version__, tables]))
"""


@pytest.fixture(scope="module")
def with_every_view(study_warehouse, tmp_path_factory):
    """The study, and a recipe whose seeds answer several times. Returns the warehouse, and its views as CSV."""
    folder = tmp_path_factory.mktemp("seeds")
    path = Path(shutil.copy(study_warehouse, folder))
    keys = itertools.product(("r-seed1-step1", "r-seed2-step1", "r-seed1-step2", "r-seed2-step2"), range(12), (1, 2))
    rng = random.Random(0)
    records = [{"model": model, "item": item, "repeat": n, "score": rng.randint(0, 1)} for model, item, n in keys]
    ingest(path, write_table(folder / "own.csv", records), flags={"benchmark": "own"})
    with store.reading(path) as connection:
        analysis = {name.partition(".")[2]: engine.fetch(connection, f"from {name}") for name in views_in("analysis")}
    assert all(each.rows for each in analysis.values())
    return path, paper_tables(path) | {name: to_csv(each) for name, each in analysis.items()}


@pytest.mark.parametrize("opened", ["directly", "attached"])
@pytest.mark.parametrize("is_old", [False, True])
def test_views_are_complete_in_a_plain_client(with_every_view, opened, is_old, request):
    path, expected = with_every_view
    environment = request.getfixturevalue("old_duckdb") if is_old else None
    result = python("-c", PLAIN_CLIENT, path, opened, env=environment, timeout=120)
    assert result.stderr == ""
    version, tables = json.loads(result.stdout)
    assert (version == OLDEST_CLIENT) == is_old
    assert [name for name in expected | tables if tables.get(name) != expected.get(name)] == []


def test_the_oldest_versions_that_are_promised_are_those_that_are_tested():
    assert f"Any DuckDB client from {OLDEST_CLIENT} on" in (ROOT / "README.md").read_text(encoding="utf-8")
    required, tested = re.findall(r'"duckdb[>=]=([0-9.]+)"', (ROOT / "pyproject.toml").read_text(encoding="utf-8"))
    assert required == tested


def test_runs_join_the_papers_groups_by_modality_role_and_choices(load):
    names = [
        "human_frq",
        "human_mcq",
        "a_text",
        "a_mcq",
        "a3CQ_mcq",
        "a4cq_mcq",
        "b_mcq",
        "b3CQ_mcq",
        "DAPO_text",
        "image_e",
    ]
    warehouse = load(**{name: {"main": "1"} for name in names})
    assert dict(
        rows(warehouse, "select run_group, list(model order by model) from derived.paper_runs group by all")
    ) == {
        "text": ["a", "human"],
        "trained_text": ["DAPO", "human"],
        "mcq5": ["a", "b", "human"],
        "mcq345": ["a", "a3CQ", "a4cq", "human"],
        "image": ["e"],
    }


def test_the_human_alone_is_no_group_of_checkpoints_or_of_mixed_choices(load):
    warehouse = load(human_frq={"main": "1"}, human_mcq={"main": "1"})
    assert rows(warehouse, "select run_group from derived.paper_runs order by all") == [("mcq5",), ("text",)]
