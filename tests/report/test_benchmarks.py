"""Every benchmark gets its tables, its figures and its part of the page."""

import html
import json
import re
import shutil
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

from support import HOSTILE, cli, ingest, outputs_in, read_csv, rows, write_run, write_table

CHAIN = [f"t{index}" for index in range(70)]
DEFINITIONS = {
    "towers": f"""
        title = {json.dumps(HOSTILE)}
        headline = "total"
        factors = ["height"]
        tasks.total = {{ needs = ["visible", "hidden"], answer = "number" }}
    """,
    "chain": "\n".join(f'tasks.{CHAIN[n + 1]}.needs = ["{CHAIN[n]}"]' for n in range(69)),
}


def simulate(tasks, models=("a", HOSTILE)):
    rng = np.random.default_rng(0)
    return [
        {"model": model, "task": task, "item": item, "score": int(error == 0), "prediction": 5 + error, "truth": 5}
        | {"height": item % 3}
        for model in models
        for task in tasks
        for item, error in enumerate(rng.choice([0, 0, 0, -1, 2], 30))
    ]


TOWERS = simulate(["visible", "hidden", "total"])


@pytest.fixture(scope="module")
def reported(empty_warehouse, tmp_path_factory):
    """A report on two benchmarks that have definitions and one that has none."""
    folder = tmp_path_factory.mktemp("own")
    warehouse = Path(shutil.copy(empty_warehouse, folder))
    for name, records in (("towers", TOWERS), ("chain", simulate(CHAIN, ["a"]))):
        write_table(folder / f"in/{name}/runs.csv", records)
        (folder / f"in/{name}/benchmark.toml").write_text(f'name = "{name}"\n{DEFINITIONS[name]}')
    ingest(warehouse, folder / "in")
    ingest(warehouse, write_table(folder / "plain.csv", simulate(["x", "y"])), flags={"benchmark": "plain"})
    cli("report", "--warehouse", warehouse, "--output-dir", folder / "out")
    return folder / "out"


@pytest.fixture(scope="module")
def page(reported):
    return (reported / "report.html").read_text(encoding="utf-8")


def test_each_has_scores_by_task_and_by_any_factor(reported):
    assert sorted(outputs_in(reported / "benchmarks")) == [
        *(
            "chain/accuracy.csv",
            "chain/accuracy.png",
            "chain/slices.csv",
            "chain/slices.png",
            "overview.csv",
            "plain/accuracy.csv",
            "plain/accuracy.png",
        ),
        *("plain/slices.csv", "plain/slices.png"),
        *("towers/accuracy.csv", "towers/accuracy.png", "towers/slices.csv", "towers/slices.png"),
    ]


def test_the_manifest_lists_every_file_of_every_benchmark(reported):
    listed = read_csv(reported / "paper_output_manifest.csv")
    files = {row[column] for row in listed for column in ("analysis_csv", "figure_file") if row[column]}
    assert files == {f"benchmarks/{name}" for name in outputs_in(reported / "benchmarks")}
    assert {row["status"] for row in listed} == {"generated"}


def test_without_a_definition_only_attributes_that_look_like_factors_are_sliced(warehouse):
    def describe(item):
        unfit = {"number": item, "same": "x", "rare": item % 2 if item < 50 else "", "kind": item % 2}
        return {
            "task": "xy"[item % 2],
            "item": item,
            "cluster": item // 10,
            "room": item // 10,
            "size": item % 3,
        } | unfit

    records = [{"model": "m", "score": item % 5 // 3} | describe(item) for item in range(60)]
    ingest(warehouse, write_table("plain.csv", records), flags={"benchmark": "plain"})
    assert rows(warehouse, "select distinct factor from analysis.slices") == [("size",)]


def test_the_slices_are_the_headline_at_each_level(reported):
    total = [row for row in TOWERS if (row["model"], row["task"]) == ("a", "total")]
    written = [row for row in read_csv(reported / "benchmarks/towers/slices.csv") if row["run"] == "a"]
    assert {row["level"]: float(row["accuracy"]) for row in written} == {
        str(height): approx(np.mean([row["score"] for row in total if row["height"] == height])) for height in range(3)
    }


def test_each_has_a_board_and_each_run_a_card(page):
    assert sorted(re.findall(r'id="board-(\w+)"', page)) == ["chain", "plain", "towers"]
    cards = re.findall(r'<article class="card.*?</article>', page, re.DOTALL)
    assert sorted(card.count('<rect class="box') for card in cards) == [0, 0, 3, 3, 70]


@pytest.mark.parametrize("view", ["accuracy", "slices", "hierarchy", "first_failures", "counting_errors"])
def test_the_page_has_the_analysis_views_of_a_users_benchmark(page, view):
    assert f'id="analysis.{view}--towers"' in page


def test_a_users_title_and_names_stay_text(page):
    assert page.count("<script") == 1
    assert "<script>alert(1)</script> & 5%" in html.unescape(page)


def test_groups_narrow_only_the_benchmark_that_has_them(warehouse):
    ingest(warehouse, write_run("eval_raw_a_text.csv", main="10"), write_run("eval_raw_image_e.csv", main="10"))
    ingest(warehouse, write_table("plain.csv", simulate(["x"])), flags={"benchmark": "plain"})
    cli("report", "--groups", "image", "--stage", "analysis")
    written = outputs_in("analyses_results")
    assert "benchmarks/plain/accuracy.csv" in written
    assert [name for name in written if "text" in name] == []
