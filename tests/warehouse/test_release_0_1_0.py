"""A warehouse that release 0.1.0 stored opens whole, and its files still load as they did.

`formats/0.1.0/` has that warehouse, with a simulated run of every format, and the files and views that go with it.
"""

import gzip
import json
import os
import shutil
from contextlib import chdir
from pathlib import Path

import duckdb
import pytest
from pytest import approx

from spatialiq.warehouse import store

from support import answer, cli, ingest, rows, unpack

FROZEN = Path(__file__).parent / "formats/0.1.0"
FROZEN_ROOT = "/tmp/simulated-study"
VIEWS = json.loads(gzip.decompress((FROZEN / "views.json.gz").read_bytes()))
RAW_TABLES = ["raw.runs", "raw.run_files", "raw.items", "raw.run_items", "raw.responses"]

# The readers that have been corrected since, by name, each with the reason. A run that one of them read keeps its
# identity and gets one new revision.
CORRECTED_READERS = {
    "mindcube_native": "It reads odd maps as the official scorer does, and adds that scorer's figures."
}

# The cells that differ on purpose: a composite's baseline is now the same composite of its tasks' baselines.
CHANGED_FOR_COMPOSITES = {"analysis.accuracy": {"baseline", "baseline_answer"}}
LOWEST_VALUES = {
    **dict.fromkeys(["analysis.accuracy", "analysis.overview", "spatialtree.scores", "theory_of_space.summary"], 0.0),
    **dict.fromkeys(["analysis.camera_effects", "theory_of_space.active_vs_passive"], -1.0),
}

RUNS = """
select benchmark, model, modality, condition::varchar, reader, revision
from runs inner join (select distinct run_id, reader from run_files) using (run_id)
"""
# What is stored of each current run, less the numbers and paths that depend on when and where it was loaded.
CONTENTS = {
    "runs": """
        select benchmark, model, modality, condition, role, base_model, n_choices, family, step, display_name,
            is_simulated, n_items
        from current_runs
    """,
    "hashes": """
        select benchmark, model, modality, condition, sha256, reader, reader_version,
            options ->> 'sha256', options ->> 'stamp', options ->> 'duplicates', options -> 'flags'
        from current_runs inner join raw.run_files using (run_id)
    """,
    "items": """
        select items.benchmark, model, modality, condition, item, cluster, line,
            from_json(attributes, '"map(varchar, varchar)"')
        from current_runs inner join raw.run_items using (run_id) inner join raw.items using (item_id)
    """,
    "responses": """
        select items.benchmark, model, modality, condition, item, task, score, prediction, truth, label, reply
        from current_runs inner join raw.responses using (run_id) inner join raw.items using (item_id)
    """,
}


def unpack_warehouse(path):
    path.write_bytes(gzip.decompress((FROZEN / "warehouse.duckdb.gz").read_bytes()))
    return path


def unpack_files(folder):
    unpack(FROZEN / "files.tar.gz", folder)
    return folder


@pytest.fixture(scope="module")
def as_stored(tmp_path_factory):
    """A plain connection to the frozen warehouse, which upgrades nothing."""
    with duckdb.connect(unpack_warehouse(tmp_path_factory.mktemp("stored") / "old.duckdb"), read_only=True) as opened:
        yield opened


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    path = unpack_warehouse(tmp_path_factory.mktemp("upgraded") / "old.duckdb")
    with store.reading(path):
        return path


@pytest.fixture(scope="module")
def loaded_afresh(tmp_path_factory):
    folder = unpack_files(tmp_path_factory.mktemp("afresh"))
    with chdir(folder):
        for arguments in json.loads(Path("ingests.json").read_text()):
            cli("ingest", *arguments, "--warehouse", "new.duckdb")
    return folder / "new.duckdb"


def test_the_frozen_warehouse_has_a_run_of_every_reader_and_past_revisions(as_stored):
    assert {reader for (reader,) in as_stored.sql("select reader from raw.run_files").fetchall()} == {
        *("spatial_iq", "mindcube_native", "mindcube_lmms_eval", "mindcube_vlmevalkit"),
        *("spatialgeneval", "spatialtree", "theory_of_space", "long_table"),
    }
    assert as_stored.sql("select count(*), count(*) filter (is_current) from raw.runs").fetchall() == [(47, 43)]


@pytest.mark.parametrize("table", RAW_TABLES)
def test_every_stored_row_survives_the_upgrade(as_stored, upgraded, table):
    sql = f"select {', '.join(as_stored.table(table).columns)} from {table} order by all"
    assert rows(upgraded, sql) == as_stored.sql(sql).fetchall()


def test_a_read_only_warehouse_answers_the_commands_and_stays_as_it_is(upgraded, tmp_path, monkeypatch):
    path = unpack_warehouse(tmp_path / "old.duckdb")
    before = path.read_bytes()
    # Permissions do not stop root, as whom the tests may run.
    monkeypatch.setattr(os, "access", lambda checked, *_, **__: Path(checked) != path)
    assert answer("leaderboard", "--warehouse", path) == answer("leaderboard", "--warehouse", upgraded)
    assert path.read_bytes() == before


def comparable(view, found):
    """Return a view's rows as dicts in a fixed order, without the cells that differ on purpose."""
    records = [dict(zip(VIEWS[view]["columns"], row, strict=True)) for row in found]
    for record in records:
        if record.get("is_composite"):
            record |= dict.fromkeys(CHANGED_FOR_COMPOSITES.get(view, ()))
    return sorted(records, key=lambda record: [sort_key(cell) for cell in record.values()])


def sort_key(cell):
    return str(round(cell + 0.0, 6) + 0.0) if isinstance(cell, int | float) else str(cell)


def within_range(view, record):
    """An interval that reached past the possible values is now cut off there."""
    if view not in LOWEST_VALUES:
        return record
    bounds = {name: record[name] for name in ("ci_low", "ci_high") if record[name] is not None}
    return record | {name: min(1.0, max(LOWEST_VALUES[view], bound)) for name, bound in bounds.items()}


def within_rounding(record):
    return {
        column: approx(cell, rel=1e-9, abs=1e-9, nan_ok=True) if isinstance(cell, float) else cell
        for column, cell in record.items()
    }


@pytest.mark.parametrize("view", VIEWS)
def test_a_public_view_gives_the_rows_that_it_gave(upgraded, view):
    released = VIEWS[view]
    columns = ", ".join(f'"{column}"' for column in released["columns"])
    found = rows(upgraded, f"select {columns} from {view}")
    as_frozen = json.loads(json.dumps(found, default=str))
    assert released["rows"]
    expected = [within_rounding(within_range(view, each)) for each in comparable(view, released["rows"])]
    assert comparable(view, as_frozen) == expected


@pytest.mark.parametrize("place", ["where they were", "moved"])
def test_loading_the_files_again_changes_no_run(as_stored, upgraded, tmp_path, place):
    warehouse = Path(shutil.copy(upgraded, tmp_path / "old.duckdb"))
    unpack_files(tmp_path)
    if place == "where they were":
        with duckdb.connect(warehouse) as connection:
            connection.execute(
                "update raw.run_files set path = replace(path, $old, $new), options = replace(options, $old, $new)",
                {"old": FROZEN_ROOT, "new": str(tmp_path)},
            )
    before = as_stored.sql(RUNS).fetchall()
    statuses = [outcome.status for outcome in ingest(warehouse, "results") if outcome.spec]
    assert sorted(statuses) == sorted("changed" if run[4] in CORRECTED_READERS else "unchanged" for run in before)
    expected = [(*run, reader, revision + (reader in CORRECTED_READERS)) for *run, reader, revision in before]
    assert sorted(rows(warehouse, RUNS)) == sorted(expected)


@pytest.mark.parametrize("part", CONTENTS)
def test_the_files_give_a_new_warehouse_the_same_content(as_stored, loaded_afresh, part):
    sql = f"""
        with current_runs as (
            from raw.runs
            where is_current and run_id not in (
                select run_id from raw.run_files where list_contains({list(CORRECTED_READERS)}::varchar[], reader)
            )
        )
        from ({CONTENTS[part]}) order by all
    """
    expected = as_stored.sql(sql).fetchall()
    assert expected
    assert rows(loaded_afresh, sql) == expected


def test_a_long_tables_content_hash_is_the_released_one(warehouse):
    """The hash decides whether a run has changed, so another value would give every stored run a new revision."""
    Path("own.csv").write_text(
        "model,task,item,score,cluster,prediction,truth,label,reply,level\n"
        "a,x,1,1,p,A,A,right,it's é,easy\na,y,2,,q,,,,,\n",
        encoding="utf-8",
    )
    ingest(warehouse, "own.csv", flags={"benchmark": "mine"})
    assert rows(warehouse, "select options ->> 'sha256' from raw.run_files") == [
        ("44caed68928fb278b2746c42bb40c08d85e6614088b19909ca010336d9bec545",)
    ]
