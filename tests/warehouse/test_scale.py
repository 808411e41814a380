"""The batches and shortcuts that large data needs give the same results as the plain way."""

import gc
import itertools
import random
import shutil
import weakref
from pathlib import Path

import duckdb
import numpy as np
import pandas as pd
import pytest
from pytest import approx

import spatialiq
from spatialiq.ingest import staging
from spatialiq.queries import batches, board_tests, differences
from spatialiq.queries.runs import current_runs
from spatialiq.queries.scores import rank_scores
from spatialiq.stats import fixed_effects
from spatialiq.warehouse import refresh, side_by_side, store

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
        assert side_by_side.count_at_once(connection) == expected


def test_work_that_runs_side_by_side_knows_the_limits(warehouse):
    limits = spatialiq.resources.Resources.parse(2, "3GB")
    with limits.applied(), store.reading(warehouse) as connection:
        seen = side_by_side.run_each(connection, "abc", lambda cursor, name: (name, spatialiq.resources.current()))
    assert seen == [(name, limits) for name in "abc"]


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
    monkeypatch.setattr(refresh, "_ITEMS_PER_BATCH", 700)
    cli("ingest", study, "--memory-limit", "200MB", "--threads", 1)
    assert paper_tables(warehouse) == paper_tables(study_warehouse)
    assert analysis_tables(warehouse) == analysis_tables(study_warehouse)


def test_a_runs_frame_is_freed_before_the_transaction_ends():
    with duckdb.connect() as connection:
        connection.execute("create table numbers (a integer, b integer, c integer); begin")
        frame = pd.DataFrame({"c": [1], "a": [2]})
        staging.insert_frame(connection, "numbers", frame, a="10 * a")
        reference = weakref.ref(frame)
        del frame
        gc.collect()
        assert (reference(), connection.table("numbers").fetchall()) == (None, [(20, None, 1)])


def test_runs_that_say_the_same_of_the_data_set_share_a_representative(load):
    alike = {"main": "10", "main_gt": "34", "total_blocks": "34"}
    warehouse = load(a_text=alike, b_text=alike | {"main": "01"}, c_text=alike | {"num_layers": "12"})
    representatives = (
        "select model, n_alike from derived.representative_runs inner join runs using (run_id) order by model"
    )
    assert rows(warehouse, representatives) == [("a", 2), ("c", 1)]
    cli("remove", "a")
    assert rows(warehouse, representatives) == [("b", 1), ("c", 1)]
    write_run("eval_raw_d_text.csv", **alike | {"main_gt": "35"})
    assert "contradicts" in said("ingest", "eval_raw_d_text.csv", code=1)


@pytest.mark.usefixtures("without_statistics")
@pytest.mark.parametrize(
    "cell", ["a\tb", "a\fb\u2028c", 'say "4"', '"4"', "a\r\nb", "back\\slash\\n", "\\N", "NULL", "é" * 99_000]
)
def test_text_survives_staging(warehouse, cell):
    ingest(warehouse, write_run("eval_raw_a_text.csv", main="10", main_pred_raw=[cell, "3"], note=[cell, "x"]))
    stored = "select reply, attributes['note'] from responses inner join derived.run_items using (item) order by item"
    assert rows(warehouse, stored) == [(cell, cell), ("3", "x")]


@pytest.mark.parametrize("adjust", [False, True])
@pytest.mark.parametrize("pairs_per_batch", [2, 100])
def test_a_board_gives_the_tests_that_items_give(ragged_warehouse, monkeypatch, adjust, pairs_per_batch):
    by_item = []

    def compare_by_item(connection, pairs, *arguments, **options):
        by_item.extend(pairs)
        return differences.compare_by_item(connection, pairs, *arguments, **options)

    monkeypatch.setattr(batches, "_RESPONSES_PER_BATCH", pairs_per_batch * 2 * 80)
    monkeypatch.setattr(board_tests, "_TESTS_AT_ONCE", 2 * pairs_per_batch)
    monkeypatch.setattr(board_tests, "compare_by_item", compare_by_item)
    with store.reading(ragged_warehouse) as connection:
        scores = rank_scores(connection, current_runs(connection), ["main"])
        board = board_tests.compare_all_pairs(connection, scores, [], adjust=adjust)
        pairs = list(itertools.combinations(range(1, 9), 2))
        expected = differences.compare_by_item(connection, pairs, ["main"], adjust=adjust)

    def numbers(tests):
        found = sorted((each.run_a, each.run_b, each.difference, each.se, each.df, each.p_holm) for each in tests)
        return np.array(found, dtype=float)

    assert 0 < len(by_item) < len(expected) == 28
    np.testing.assert_allclose(
        numbers(board.list_against(a)[b] for a, b in pairs), numbers(expected), rtol=1e-9, atol=1e-12
    )


@pytest.fixture(scope="module")
def ragged_warehouse(empty_warehouse, tmp_path_factory):
    """Five runs are complete, of which two are the same and one has choices. Three have blanks."""
    rng, folder = random.Random(0), tmp_path_factory.mktemp("ragged")
    scores = ["".join(rng.choices(kinds, k=80)) for kinds in ["01", "011", "001", "00111.", "0001.", "01..", "01"]]
    runs = {f"m{n}_text": each for n, each in enumerate(scores[:6])} | {"same_text": scores[0], "pick_mcq": scores[6]}
    warehouse = Path(shutil.copy(empty_warehouse, folder))
    ingest(warehouse, *(write_run(folder / f"eval_raw_{name}.csv", main=each) for name, each in runs.items()))
    return warehouse


def test_pairs_and_slopes_are_right_for_many_runs(load):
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
