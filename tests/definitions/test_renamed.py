"""Spatial-IQ is a benchmark like any other: as a long table under other names, it gives the same answers."""

import re
import shutil
from pathlib import Path

import pytest
from pytest import approx

import spatialiq
from spatialiq.benchmarks import builtin_definitions
from spatialiq.benchmarks.definition import builtin_benchmark

NEW_NAMES = {task: f"q{13 - each.position:02}" for task, each in builtin_benchmark("spatial_iq").tasks.items()}
LONG_TABLE = """
select
    model, task, item, cluster, score, prediction, truth, label,
    scenes.total_blocks, scenes.num_hidden_blocks, scenes.num_layers, scenes.num_columns, scenes.fill_ratio,
    scenes.object_type
from responses inner join scenes using (item)
where run_id = ?
"""


def rename(text):
    return re.sub(r"\b(task[0-9]+|main)\b", lambda task: NEW_NAMES[task[0]], text).replace("spatial_iq", "stacks")


@pytest.fixture(scope="module")
def both(study_warehouse, empty_warehouse, tmp_path_factory):
    original, folder = spatialiq.connect(study_warehouse), tmp_path_factory.mktemp("stacks")
    settings = []
    for run in original.runs().itertuples():
        table = original.query(LONG_TABLE, [run.run_id])
        table.assign(task=table.task.map(NEW_NAMES)).to_csv(folder / f"{run.run_id}.csv", index=False)
        settings += [f'["{run.run_id}.csv"]', f'modality = "{run.modality}"', f'role = "{run.role}"']
        settings += [f"choices = {run.n_choices}"] if run.modality == "mcq" else []
    (folder / "runs.toml").write_text("\n".join(settings))
    (folder / "benchmark.toml").write_text(rename(builtin_definitions()["spatial_iq"]))
    renamed = spatialiq.connect(Path(shutil.copy(empty_warehouse, folder.parent / "stacks.duckdb")))
    renamed.ingest(folder)
    return original, renamed


def records(frame):
    kept = frame.drop(columns=["run_id", "display_name", "warnings", "condition", "recipe"], errors="ignore")
    return [
        {name: rename(cell) if isinstance(cell, str) else cell for name, cell in row.items()}
        for row in kept.astype(object).where(kept.notna(), None).to_dict("records")
    ]


def assert_same(original, renamed):
    assert len(original) > 1
    assert records(renamed) == [
        {name: approx(cell, rel=1e-9, abs=1e-12) if isinstance(cell, float) else cell for name, cell in row.items()}
        for row in records(original)
    ]


@pytest.mark.parametrize("group", [None, "trained_text", "mcq5", "all"])
def test_the_leaderboard_is_the_same(both, group):
    assert_same(*(warehouse.leaderboard(group=group) for warehouse in both))


@pytest.mark.parametrize("factor", ["total_blocks", "fill_ratio", "object_type", "scenes.total_blocks"])
def test_a_comparison_by_factor_is_the_same(both, factor):
    original, renamed = (each.compare("sim-vlm-1:text", "sim-vlm-2:text", by=factor) for each in both)
    assert_same(original, renamed)
    assert renamed.attrs["verdict"] == original.attrs["verdict"]


@pytest.mark.parametrize(
    ("run", "last_section"), [("sim-vlm-1:text", "counting_errors"), ("sim-vlm-2:mcq", "distractors")]
)
def test_a_diagnosis_is_the_same(both, run, last_section):
    original, renamed = (warehouse.diagnose(run) for warehouse in both)
    assert renamed.section.unique().tolist() == ["accuracy", "hierarchy", "totals", "first_failures", last_section]
    # Equally common first failures are in the order of their names, which differ.
    order = ["section", "task", "measure", "subject"]
    original = original.assign(task=original.task.map(NEW_NAMES), subject=original.subject.map(rename, "ignore"))
    assert_same(original.sort_values(order), renamed.sort_values(order))


@pytest.mark.parametrize("view", ["slices", "hierarchy", "dependence", "total_breakdown", "letter_accuracy"])
def test_an_analysis_view_is_the_same(both, view):
    assert_same(*(warehouse.query(f"from analysis.{view}") for warehouse in both))
