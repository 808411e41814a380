"""The simulator as a model of the benchmark, and the command that shows it off."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from spatialiq.demo.stacks import simulate_scenes, truths_of
from spatialiq.demo.study import Size, write_study

from support import cli, files_in, read_csv, rows

pytestmark = pytest.mark.usefixtures("quick_figures")


def test_truths_of_a_solid_block_and_of_two_towers():
    block, towers = np.zeros((2, 4, 4), dtype=int)
    block[:2, :2] = 2
    towers[0, 3], towers[3, 0] = 3, 1
    truths = {task: counts.tolist() for task, counts in truths_of(np.array([block, towers]), 3, 1).items()}
    # Of a 2×2×2 block seen from a corner, only the far bottom object is hidden.
    assert truths == {
        "main": [8, 4],
        "task2": [4, 1],
        "task3": [4, 2],
        "task4": [2, 3],
        "task5": [7, 4],
        "task6": [3, 1],
        "task7": [3, 2],
        "task8": [1, 0],
        "task9": [1, 2],
        "task10": [1, 0],
        "task11": [1, 0],
    }


def test_truths_are_consistent_with_each_other():
    scenes = simulate_scenes(300, np.random.default_rng(0))
    t, hidden = scenes.truths, scenes.facts["num_hidden_blocks"]
    assert len(set(scenes.views)) == 4 * len({view.rsplit("/", 1)[0] for view in scenes.views}) == 1600
    assert (t["task3"] + t["task4"] - 1 <= t["main"]).all()
    assert (t["main"] <= t["task3"] * t["task4"]).all()
    assert ((t["task6"] <= t["task2"]) & (t["task6"] <= t["task7"]) & (t["task9"] <= t["task3"])).all()
    assert all((t[task] <= hidden).all() for task in ("task8", "task10", "task11"))
    assert 0.2 < np.mean(hidden == 0) < 0.8
    assert (np.ptp(t["main"].reshape(-1, 4), axis=1) == 0).all()
    assert np.ptp(t["task5"].reshape(-1, 4), axis=1).any()


def test_errors_pass_up_the_hierarchy_and_cluster_by_structure(tmp_path):
    write_study(tmp_path, Size(structures=400, models=2, checkpoints=0))
    human, strong, weak = (pd.read_csv(f"eval_raw_sim-{name}_text.csv") for name in ("human", "vlm-1", "vlm-2"))
    assert human.main.mean() > strong.main.mean() + 0.1 > weak.main.mean() + 0.2
    assert (strong.main == (strong.main_pred == strong.main_gt)).all()
    structure = strong.view.str.rsplit("/", n=2).str[0]
    within = strong[["task3", "task5", "main"]] - strong[["task3", "task5", "main"]].groupby(structure).transform(
        "mean"
    )
    assert within.task3.corr(within.task5) > 0.1
    assert within.task5.corr(within.main) > 0.3
    design_effect = (
        ((strong.main - strong.main.mean()).groupby(structure).sum() ** 2).sum() / len(strong) / strong.main.var()
    )
    assert design_effect > 1.8


def test_the_seed_decides_the_files_and_more_runs_leave_them_alone(tmp_path):
    for name, models, seed in (("a", 1, 0), ("more", 3, 0), ("other", 1, 1)):
        write_study(tmp_path / name, Size(5, models, 1), seed)
    first = {name: content for name, content in files_in("a").items() if name.endswith(".csv")}
    assert first.items() < files_in("more").items()
    assert not first.items() & files_in("other").items()


def test_demo_can_be_run_again_and_keeps_to_its_folder(tmp_path, monkeypatch, blank_figures):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", "mine.duckdb")
    write_study(tmp_path / "demo/inference_results", Size(5, 3, 2), 9)
    Path("demo/SIMULATED.md").touch()
    cli("ingest", "demo/inference_results", "--warehouse", "demo/warehouse/spatialiq.duckdb")
    result = cli("demo", "--structures", 12, "--models", 1, "--checkpoints", 1)
    assert "Wrote 43 tables, 27 figures" in result.stdout
    assert "simulated" in result.stdout
    assert [path.name for path in tmp_path.iterdir()] == ["demo"]
    sql = "select count(*), bool_and(model like 'sim-%' and is_simulated), max(n_items) from runs"
    assert rows(tmp_path / "demo/warehouse/spatialiq.duckdb", f"{sql} group by benchmark order by benchmark") == [
        (1, True, 24),
        (1, True, 12),
        (7, True, 48),
        (8, True, 64),
        (7, True, 48),
    ]
    written = {path.name for path in Path("demo/analyses_results/benchmarks").iterdir()}
    assert written == {"erqa", "mazes", "rooms", "spatial_iq", "towers", "overview.csv", "results.csv"}
    made = [row for row in read_csv("demo/analyses_results/paper_output_manifest.csv") if row["kind"] != "static"]
    assert {row["status"] for row in made} == {"generated"}
    assert [row["paper_id"] for row in made if "Simulated" not in row["notes"]] == ["Table 5"]


@pytest.mark.parametrize("folder", [".", "notes.txt"])
def test_demo_refuses_a_place_that_holds_other_things(tmp_path, folder):
    Path("notes.txt").write_text("mine")
    assert "a folder of its own" in cli("demo", folder, code=1).stderr
    assert files_in(tmp_path) == {"notes.txt": b"mine"}
