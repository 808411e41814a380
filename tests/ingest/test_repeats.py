"""Repeats are stored, and never count as items."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

import spatialiq

from support import ingest, paper_tables, read_run, repeated_keys, rows, view, write_run, write_table

N_SCENES = 40


def write_scenes(model, *repeats):
    """Each repeat is a score for every scene. A wrong answer is always 3."""
    scores = "".join(repeats)
    return write_run(
        f"{model}/eval_raw_{model[0]}_text.csv",
        view=[view(at) for _ in repeats for at in range(N_SCENES)],
        main=scores,
        task5=scores,
        main_pred=[3 if score == "0" else 10 + at % N_SCENES for at, score in enumerate(scores)],
        main_gt=[10 + at for _ in repeats for at in range(N_SCENES)],
        **({"repeat": [number for number in range(len(repeats)) for _ in range(N_SCENES)]} if repeats[1:] else {}),
    )


FIRST = "1" + "0" * (N_SCENES - 1)


@pytest.fixture(scope="module")
def repeated(empty_warehouse, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("repeats"))
        warehouse = Path(shutil.copy(empty_warehouse, folder / "repeated.duckdb"))
        ingest(warehouse, write_scenes("a", FIRST, "0" * N_SCENES, "01" + "0" * (N_SCENES - 2)))
    return warehouse


def test_a_response_is_the_mean_of_its_samples(repeated):
    sql = "select score, n_repeats, prediction from responses where task = 'main' order by score desc, item limit 2"
    assert rows(repeated, sql) == [(approx(1 / 3), 3, "10"), (approx(1 / 3), 3, "3")]
    assert rows(repeated, "select count(*), max(repeat), sum(score) from samples where task = 'main'") == [(120, 2, 2)]
    assert repeated_keys(repeated) == []


def test_repeats_are_not_items_and_keep_wilsons_interval(repeated):
    ((n, coverage, accuracy, low, design_effect),) = rows(
        repeated, "select n, coverage, accuracy, ci_low, design_effect from analysis.accuracy where task = 'main'"
    )
    assert (n, coverage, accuracy) == (N_SCENES, 1, approx(2 / 120))
    assert low > 0
    assert design_effect is not None


def test_an_export_keeps_every_repeat(repeated):
    exported = spatialiq.connect(repeated).export("out").set_index("view").n_rows
    assert (exported["responses"], exported["samples"]) == (2 * N_SCENES, 6 * N_SCENES)


def test_the_paper_reads_the_first_repeat_and_says_so(repeated, warehouse):
    ingest(warehouse, write_scenes("a_once", FIRST))
    assert paper_tables(repeated) == paper_tables(warehouse)
    hierarchy = "select * exclude (run_id) from analysis.hierarchy"
    assert rows(repeated, hierarchy) == rows(warehouse, hierarchy)
    assert (
        "read only the first" in rows(repeated, "select detail from checks.findings where check_name = 'repeats'")[0][0]
    )


def test_checks_read_every_repeat_and_blank_ones_follow_the_definition(warehouse):
    answers = [(1, "A", 1), (2, "B", 1), (3, "", ""), (4, "", "")]
    records = [{"item": "q", "repeat": at, "prediction": said, "truth": "A", "score": y} for at, said, y in answers]
    for name, keys in {"strict": 'unscored = "wrong"', "plain": ""}.items():
        write_table(f"{name}/t.csv", [each | {"model": "m"} for each in [*records, records[0] | {"item": "r"}]])
        Path(name, "benchmark.toml").write_text(f'name = "{name}"\n{keys}')
    ingest(warehouse, "strict", "plain")
    overall = "select benchmark, n, accuracy from analysis.accuracy where task = 'overall'"
    assert rows(warehouse, overall) == [("plain", 2, 1), ("strict", 2, 0.75)]
    contradicted = "select distinct detail from checks.findings where check_name = 'score_contradicts_answer'"
    assert rows(warehouse, contradicted) == [("wrong or missing answers scored 1: 1; right answers scored 0: 0",)]


def test_a_repeat_column_that_tells_no_rows_apart_is_an_attribute():
    path = write_table("t.csv", [{"model": "m", "item": at, "repeat": at, "score": 1} for at in range(2)])
    frame = read_run(path, benchmark="b")[1].frame
    assert "repeat" not in frame
    assert ("repeat", "1") in frame.attributes[1]
