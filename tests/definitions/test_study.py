"""The simulated training study of the reference material, with its two made-up benchmarks."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

from support import analysis_tables, answer, ingest, repeated_keys, rows, said

SIX_DECIMALS = {"abs": 5e-7}


@pytest.fixture
def loaded(training_warehouse):
    return training_warehouse


@pytest.fixture(autouse=True)
def _on_the_study(loaded, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(loaded))


def test_the_hierarchy_has_its_worked_value():
    found = {(row["subject"], row["task"], row["measure"]): row["value"] for row in answer("diagnose", "base:towers")}
    assert found["visible", "total", "dependent_given_prerequisite"] == approx(0.676692, **SIX_DECIMALS)


def test_a_comparison_by_factor_has_its_worked_value():
    by_height = answer("compare", "base", "grpo-seed1-step400", "--task", "total", "--by", "height")
    [row] = [row for row in by_height if row["level"] == "4"]
    assert (row["difference"], row["se"]) == approx((0.230769, 0.060678), **SIX_DECIMALS)


def test_a_mean_of_unequal_tasks_has_its_worked_value():
    [base] = [row for row in answer("leaderboard", "--benchmark", "mazes") if row["model"] == "base"]
    assert (base["accuracy"], base["se"], base["baseline"]) == approx((0.527407, 0.042448, 0.25), **SIX_DECIMALS)


@pytest.mark.parametrize(("benchmark", "shown"), [("towers", "All blocks"), ("mazes", "shortest")])
def test_a_diagnosis_is_drawn_with_or_without_a_hierarchy(benchmark, shown):
    assert shown in said("diagnose", f"base:{benchmark}", "--plot", "base.svg")
    assert shown in Path("base.svg").read_text()


def test_no_relation_repeats_a_key(loaded):
    assert repeated_keys(loaded) == []


def test_an_edited_definition_gives_what_a_fresh_load_gives_with_no_new_revision(loaded, warehouse, tmp_path):
    edited = Path(shutil.copy(loaded, tmp_path / "edited.duckdb"))
    folder = Path(shutil.copytree(loaded.with_suffix(""), tmp_path / "study"))
    path = folder / "towers/benchmark.toml"
    path.write_text(
        path.read_text()
        .replace('needs = ["layers"]', 'needs = ["columns"]\nanswer = "number"')
        .replace('cluster = "scene"', "")
        .replace('headline = "total"', "chance = 0.1\nbins.height = [3]")
    )
    ingest(edited, folder, replace=True)
    ingest(warehouse, folder)
    assert rows(edited, "select max(revision) from run_history") == [(1,)]
    assert analysis_tables(edited) == analysis_tables(warehouse) != analysis_tables(loaded)


def test_a_healthy_study_raises_no_warning():
    assert "Checked 51 runs: 0 warnings" in said("check", "--strict")
