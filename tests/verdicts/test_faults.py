"""The reference inputs that once gave a confident wrong answer, each with its right one."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

from support import answer, cli, said

TABLES = ["shuffled-ids", "task-case", "missing-task", "one-task-holm", "coin", "tolerance-scores", "overtraining"]
BUILT_IN = ["failed-requests-unflagged", "truncated-replies", "mindcube-judge-phrase", "tos-modes", "no-truth-columns"]


@pytest.fixture(scope="module")
def loaded(reference, published, empty_warehouse, tmp_path_factory):
    """Each table is a benchmark of its own, so that all share one ingest. Returns the warehouse and the summary."""
    root = tmp_path_factory.mktemp("faults")
    for name in [*TABLES, *BUILT_IN]:
        shutil.copytree(reference / "faults" / name, root / "in" / name, copy_function=shutil.copyfile)
        if name in TABLES:
            (root / "in" / name).chmod(0o755)
            (root / "in" / name / "benchmark.toml").write_text(f'name = "{name}"')
    warehouse = Path(shutil.copy(empty_warehouse, root))
    lender = next((published / "inference_results").rglob("eval_raw_gemini_text.csv"))
    return warehouse, said("ingest", root / "in", lender, "--warehouse", warehouse)


@pytest.fixture(autouse=True)
def _use_it(loaded, _in_a_folder_of_its_own, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(loaded[0]))


def warnings(*arguments):
    return [(row["check_name"], row["detail"]) for row in answer("check", *arguments) if row["severity"] == "warning"]


def test_runs_with_shuffled_ids_are_warned_of_and_never_paired(loaded):
    where = ["--benchmark", "shuffled-ids"]
    assert "Warning of different_questions in a:shuffled-ids and b:shuffled-ids" in loaded[1]
    for options in ([], ["--list", "fixed"]):
        refusal = said("compare", "a", "b", *where, *options, code=1)
        assert "These are not the same questions" in refusal
        assert "149 of their 200 shared items" in refusal
    assert said("leaderboard", *where).endswith("but could not be tested against a.")


def test_a_task_in_another_case_is_the_same_task():
    rows = answer("compare", "a", "b", "--benchmark", "task-case")
    assert [row["task"] for row in rows] == ["overall", "Depth", "size"]
    assert rows[0]["difference"] == approx(-0.25)


def test_a_run_that_lacks_a_task_fails_the_check_and_is_ranked_last():
    assert warnings("crashed") == [("partial_coverage", "lacks hard, and so has 50.0% of the items")]
    cli("check", "crashed", "--strict", code=1)
    board = answer("leaderboard", "--benchmark", "missing-task")
    assert {row["model"]: (row["is_partial"], row["place"]) for row in board} == {
        "full": (False, 1),
        "crashed": (True, None),
    }
    assert "1 1 full 55.0% 48.0 to 61.8 200 - - crashed 80.0%" in said("leaderboard", "--benchmark", "missing-task")
    assert "overall 80.0% 70.9 to 86.8 100 partial" in said("diagnose", "crashed")


def test_a_composite_that_lacks_a_task_is_not_compared_as_if_whole():
    assert [row["task"] for row in answer("compare", "full", "crashed")] == ["easy"]
    assert [row["task"] for row in answer("compare", "full", "crashed", "--task", "overall")] == [
        "overall (shared tasks)"
    ]
    screen = said("compare", "full", "crashed")
    assert "crashed on overall (lacks hard)" in screen
    assert screen.endswith("overall as a whole cannot be compared, since their tasks differ.")


@pytest.mark.parametrize("tasks", [[], ["--task", "overall", "--task", "t"]])
def test_one_task_gets_one_test(tasks):
    rows = answer("compare", "a", "b", "--benchmark", "one-task-holm", *tasks)
    assert {(round(row["p_holm"], 3), row["n_tests"]) for row in rows} == {(0.045, 1)}
    assert said("leaderboard", "--benchmark", "one-task-holm").endswith("significantly ahead of a.")


def test_a_composites_baseline_is_that_of_its_tasks():
    assert answer("leaderboard", "coin")[0]["baseline"] == 0.5


def test_a_run_without_truths_is_held_to_the_other_runs():
    detail = "wrong or missing answers scored 1: 56; right answers scored 0: 0 (by other runs' truths)"
    assert ("score_contradicts_answer", detail) in warnings("buggy")


def test_a_score_by_closeness_contradicts_nothing():
    assert warnings("--benchmark", "tolerance-scores") == []


def test_each_lines_fall_from_its_best_step_is_said():
    screen = said("trend", "--benchmark", "overtraining")
    for line in "abcd":
        assert f"{line} falls significantly from its best step, 200 (-35.0 points" in screen
    assert screen.endswith("it is significantly below the line's best step in a, b, c and d.")
    assert "worse in none" not in screen
    assert "and falls significantly from its best step, 200" in said(
        "trend", "--benchmark", "overtraining", "--family", "a"
    )


@pytest.mark.parametrize(
    ("run", "start"),
    [
        ("org/lm:mindcube", '2 of its replies, such as "[LMMS_EVAL_REQUEST_FAILED'),
        ("org/lm:spatialtree", '18 of its replies, such as "[LMMS_EVAL_REQUEST_FAILED'),
        ("vk:mindcube", '2 of its replies, such as "Failed to obtain answer'),
    ],
)
def test_failed_requests_are_a_warning(run, start):
    assert dict(warnings(run))["engine_error"].startswith(start)


def test_replies_that_are_cut_off_are_a_warning():
    assert ("truncated_replies", "16 of 40 replies are cut off (40.0%)") in warnings("m:mindcube")


def test_a_judges_phrase_contradicts_nothing():
    assert [name for name, _ in warnings("vk:gpt-4.1")] == ["missing_items", "unknown_scenes"]


def test_a_run_that_was_handed_the_map_is_cautioned_and_partial():
    assert ("partial_coverage", "has 8 of the 12 items that are loaded (66.7%)") in warnings("m:use_gt_cogmap")
    screen = said("leaderboard", "--benchmark", "theory_of_space")
    assert "Caution on m:active:use_gt_cogmap: In the mode use_gt_cogmap a run is handed the true map" in screen
    assert screen.endswith("m:active (16.7%) is the only fully scored run without a caution on the board.")
