"""The batches and shortcuts that large data needs give the same results as the plain way."""

import itertools
import random

import numpy as np
import pytest
from pytest import approx

import spatialiq
from spatialiq.ingest import staging
from spatialiq.queries import differences
from spatialiq.stats import fixed_effects
from spatialiq.warehouse import definitions, engine, parallel, refresh, store

from support import analysis_tables, cli, ingest, paper_tables, rows, said, write_run

SETTINGS = "select current_setting('threads') as threads, current_setting('memory_limit') as memory"


def test_limits_reach_duckdb_from_flags_the_environment_or_python(warehouse, monkeypatch):
    assert said("query", SETTINGS, "--threads", 3, "--memory-limit", "512MiB").endswith("3 512.0 MiB")
    monkeypatch.setenv("SPATIALIQ_THREADS", "5")
    monkeypatch.setenv("SPATIALIQ_MEMORY_LIMIT", "1 gib")
    assert said("query", SETTINGS).endswith("5 1.0 GiB")
    assert spatialiq.connect(threads=1).query(SETTINGS).to_numpy().tolist() == [[1, "1.0 GiB"]]
    assert spatialiq.connect(memory_limit="2GiB").query(SETTINGS).to_numpy().tolist() == [[5, "2.0 GiB"]]


@pytest.mark.parametrize(
    ("threads", "memory", "expected"), [(1, "8GB", 1), (3, "8GB", 3), (3, "1GB", 2), (3, "200MB", 1)]
)
def test_limits_bound_the_statements_that_run_at_once(warehouse, threads, memory, expected):
    with spatialiq.resources.Resources.parse(threads, memory).applied(), store.reading(warehouse) as connection:
        assert parallel.n_at_once(connection) == expected


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [
        ("--threads", "0", "must be from 1 to 1,024"),
        ("--threads", "all", "must be from 1 to 1,024"),
        ("--memory-limit", "4", "a size such as 4GB"),
        ("--memory-limit", "80%", "a size such as 4GB"),
        ("--memory-limit", "1MB", "at least 100MB"),
    ],
)
def test_a_bad_limit_is_a_wrong_call(flag, value, message):
    assert message in cli("ingest", flag, value, code=2).stderr


def test_running_out_of_memory_names_the_limit(warehouse):
    hungry = "select len(list(range)) from range(100_000_000)"
    assert "--memory-limit" in cli("query", hungry, "--memory-limit", "100MB", code=1).stderr


def test_small_batches_and_little_memory_change_no_byte(study, study_warehouse, warehouse, monkeypatch):
    monkeypatch.setattr(staging, "_RESPONSES_PER_BATCH", 4_000)
    monkeypatch.setattr(refresh, "_ITEMS_PER_BATCH", 700)
    cli("ingest", study, "--memory-limit", "200MB", "--threads", 1)
    assert paper_tables(warehouse) == paper_tables(study_warehouse)
    assert analysis_tables(warehouse) == analysis_tables(study_warehouse)


def test_a_table_stored_by_run_needs_no_other_runs_rows_of_the_large_tables(study_warehouse):
    """A refill hides those rows. A table that needs them must read them through a view."""
    by_run = [each for each in definitions.all_objects().values() if str(each.stored).endswith(" run")]
    assert by_run
    with store.reading(study_warehouse) as connection:
        ids = engine.fetch_value(connection, "select list(run_id)::varchar from runs where model = 'sim-vlm-2'")
        condition = f"run_id in ({ids.strip('[]')})"
        for table in by_run:
            narrowed, plain = refresh.rows_where(table, condition), f"from (\n{table.sql}) where {condition}"
            if narrowed != plain:
                found, expected = (engine.fetch(connection, f"{sql} order by all") for sql in (narrowed, plain))
                assert found == expected, table.name


def test_runs_that_say_the_same_of_the_data_set_share_a_witness(load):
    alike = {"main": "10", "main_gt": "34", "total_blocks": "34"}
    warehouse = load(a_text=alike, b_text=alike | {"main": "01"}, c_text=alike | {"num_layers": "12"})
    witnesses = "select model, n_alike from derived.representative_runs inner join runs using (run_id) order by model"
    assert rows(warehouse, witnesses) == [("a", 2), ("c", 1)]
    cli("remove", "a")
    assert rows(warehouse, witnesses) == [("b", 1), ("c", 1)]
    write_run("eval_raw_d_text.csv", **alike | {"main_gt": "35"})
    assert "contradicts" in said("ingest", "eval_raw_d_text.csv", code=1)


@pytest.mark.parametrize(
    "cell", ["a\tb", "a\fb\u2028c", 'say "4"', '"4"', "a\r\nb", "back\\slash\\n", "\\N", "NULL", "é" * 99_000]
)
def test_text_survives_staging(warehouse, cell):
    ingest(warehouse, write_run("eval_raw_a_text.csv", main="10", main_pred_raw=[cell, "3"], note=[cell, "x"]))
    stored = "select reply, attributes['note'] from responses inner join derived.run_items using (item) order by item"
    assert rows(warehouse, stored) == [(cell, cell), ("3", "x")]


def test_a_board_needs_no_items_where_clusters_are_whole_and_may_ask_in_batches(load, monkeypatch):
    rng = random.Random(0)
    scores = ["".join(rng.choices(kinds, k=80)) for kinds in ["01", "011", "001", "00111.", "0001.", "01.."]]
    warehouse = load(**{f"m{n}_text": {"main": each} for n, each in enumerate(scores)})
    with store.reading(warehouse) as connection:

        def tested(**options):
            pairs = [(b, a) if a % 2 else (a, b) for a, b in itertools.combinations(range(1, 7), 2)]
            found = differences.differences(connection, "spatial_iq", pairs, ["main"], **options)
            return [row | {"fixed": None, "broken": None} for row in found]

        expected = tested()
        assert len(expected) == 15
        assert tested(itemise=False) == expected
        monkeypatch.setattr(differences, "_ITEMS_PER_BATCH", 4 * 80)
        assert tested(itemise=False) == tested() == expected


def test_bits_count_rightly_past_64_runs_and_64_scenes(load):
    rng = np.random.default_rng(0)
    x = rng.integers(2, size=(66, 70))
    y = np.where(rng.random(x.shape) < 0.3, x, rng.integers(2, size=x.shape))
    warehouse = load(
        **{f"m{n:02}_text": {"task2": x[n].tolist(), "task6": y[n].tolist(), "main": y[n].tolist()} for n in range(66)}
    )
    pairs = rows(warehouse, "select model_a[2:]::int, model_b[2:]::int, only_a, only_b from metrics.run_pairs")
    assert len(pairs) == 66 * 65 / 2
    assert all((only_a, only_b) == (sum(y[a] > y[b]), sum(y[a] < y[b])) for a, b, only_a, only_b in pairs)
    run, scene = np.indices(x.shape).reshape(2, -1)
    expected = fixed_effects.fixed_effects_slope(scene, run, x.ravel(), y.ravel()).slope
    assert rows(warehouse, "select n_runs, slope from analysis.dependence") == [(66, approx(expected))]
