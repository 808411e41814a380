"""The worked values and required findings, on the published runs."""

import shutil

import pytest
from pytest import approx

from support import answer, cli, ingest, rows, said, table

SIX_DECIMALS = {"abs": 5e-7}


@pytest.fixture(autouse=True)
def _on_the_published_runs(published_warehouse, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(published_warehouse))


def values(row, names):
    return [row[name] for name in names.split()]


def test_qwens_interval_is_twice_as_wide_as_published(published_warehouse):
    [qwen] = answer("leaderboard", "qwen")
    assert values(qwen, "n n_clusters") == [3000, 554]
    assert values(qwen, "accuracy se ci_low ci_high") == approx(
        [0.177333, 0.014824, 0.150104, 0.208291], **SIX_DECIMALS
    )
    sql = """
        select ci_low_wilson, ci_high_wilson from paper.table_06_text_task_accuracy
        where model = 'qwen' and task = 'Target1'
    """
    assert rows(published_warehouse, sql) == [approx((0.164, 0.191), abs=5e-4)]


def test_the_variance_is_two_to_four_times_what_the_paper_assumes(published_warehouse):
    sql = (
        "select min(design_effect), max(design_effect) from analysis.accuracy where task = 'main' and modality = 'text'"
    )
    assert rows(published_warehouse, sql) == [approx((2.1, 4.5), abs=0.05)]


def test_a_difference_and_its_power():
    compared = answer("compare", "sft-32b-cot-100pct", "dapo-32b-tight", "--detect", 0.02)
    [main] = [row for row in compared if row["task"] == "main"]
    expected = [0.158333, 0.013807, 0.131213, 0.185454, 0.038682]
    assert values(main, "difference se ci_low ci_high detectable") == approx(expected, **SIX_DECIMALS)
    assert values(main, "fixed broken clusters_needed") == [722, 247, 2073]
    assert len(answer("compare", "sft-32b-cot-100pct", "dapo-32b-tight", "--list", "fixed")) == 722


def test_rank_ranges():
    assert [tuple(values(row, "model rank_best rank_worst")) for row in answer("leaderboard")] == [
        ("human", 1, 1),
        ("qwen", 2, 3),
        ("gemini", 2, 5),
        ("claude", 3, 5),
        ("kimi", 3, 5),
        ("gpt", 6, 6),
        ("vla0", 7, 8),
        ("glm", 7, 9),
        ("qwen3b", 8, 9),
    ]


def test_seven_of_eight_models_count_hidden_objects_worse_than_always_saying_zero():
    models = [row for row in answer("leaderboard", "--task", "task8") if row["model"] != "human"]
    assert [row["baseline"] for row in models] == approx([0.506333] * 8, **SIX_DECIMALS)
    assert sum(row["accuracy"] < row["baseline"] for row in models) == 7


def test_the_two_directions_of_visible_support(published_warehouse):
    sql = """
        select round(100 * avg(rate), 1) from analysis.hierarchy
        where model = 'sft-32b-plain-100pct' and edge in ('task3->task5', 'task4->task5')
        group by conditional order by conditional
    """
    assert rows(published_warehouse, sql) == [(85.0,), (9.8,)]


def test_a_partial_run_is_marked(published, warehouse, tmp_path):
    lines = (published / "inference_results/eval_raw_qwen_text.csv").read_text().splitlines(keepends=True)
    (tmp_path / "eval_raw_first500_text.csv").write_text("".join(lines[:501]))
    shutil.copy(published / "inference_results/eval_raw_qwen_text.csv", tmp_path)
    ingest(warehouse, *tmp_path.glob("*.csv"))
    board = answer("leaderboard", "--warehouse", warehouse)
    assert [values(row, "accuracy coverage is_partial rank_best rank_worst") for row in board] == [
        approx([0.222, 1 / 6, True, 1, 2]),
        approx([532 / 3000, 1, False, 1, 2]),
    ]
    assert "3,000 - - first500 22.2%" in (screen := said("leaderboard", "--warehouse", warehouse))
    assert "500 partial" in screen
    assert "qwen (17.7%) is the only fully scored run on the board." in screen


def test_where_the_best_checkpoints_counting_breaks():
    found = answer("diagnose", "dapo-32b-tight")
    wrong = {row["subject"]: (row["count"], row["n"]) for row in found if row["measure"] == "wrong_total"}
    counts = {"visible_only": 629, "hidden_only": 221, "both": 255, "neither": 18, "unscored": 0}
    assert wrong == {case: (n, 1123) for case, n in counts.items()}
    of_total = {row["measure"]: row["value"] for row in found if row["task"] == "main"}
    assert values(of_total, "mean_absolute_error bias") == approx([0.543, -0.158], abs=5e-4)


@pytest.mark.parametrize(
    ("run", "task", "check_name", "detail"),
    [
        ("qwen:mcq", "main", "letter_dependence", "100.0% of items whose answer is A, and on 0.0% of the rest"),
        ("claude:mcq", "main", "letter_dependence", "99.5% of items whose answer is B, and on <0.1% of the rest"),
        ("qwen", "task8", "constant_answer", "answers 0 on 98.3%"),
        ("glm", "main", "unanswered_scored_zero", "9,897 in the whole run"),
        ("glm", "task3", "unanswered_scored_zero", "9,897 in the whole run"),
        ("claude4CQ", "task10", "unscored_items", "67.8%"),
        ("claude4CQ", "task11", "unscored_items", "70.8%"),
        ("gpt4CQ", "task10", "unscored_items", "55.4%"),
        ("gpt4CQ", "task11", "unscored_items", "57.4%"),
        ("sft-7b-plain-100pct", None, "same_answer_everywhere", "8 of 8 other tasks"),
        ("sft-32b-plain-100pct", None, "same_answer_everywhere", "8 of 8 other tasks"),
    ],
)
def test_required_findings(run, task, check_name, detail):
    [finding] = [row for row in answer("check", run) if (row["task"], row["check_name"]) == (task, check_name)]
    assert finding["severity"] == "warning"
    assert detail in finding["detail"]


def test_sound_runs_raise_nothing(published_warehouse):
    assert answer("check", "human:mcq", "dapo-32b-tight", "--strict") == []
    sql = "select count(*) from checks.findings where check_name = 'same_answer_everywhere'"
    assert rows(published_warehouse, sql) == [(2,)]


def test_half_the_wrong_picks_on_the_hidden_count_are_fillers(published_warehouse):
    sql = "select sum(n_picked) filter (is_filler) / sum(n_picked) from analysis.distractors where task = 'task8'"
    assert rows(published_warehouse, sql) == [approx((0.51,), abs=0.005)]


def test_an_error_that_fills_two_options_is_tested_against_two(published_warehouse):
    ours = """
        select rate, guess_high, p > 0.5 from analysis.distractors
        where model = 'gpt' and task = 'task3' and label = 'merge_two_columns'
    """
    assert rows(published_warehouse, ours) == [approx((0.379, 0.4, True), abs=0.005)]
    theirs = """
        select above_chance_p < 1e-100 from paper.figure_05_mcq5_wrong_answer_preferences
        where model = 'gpt' and raw_label = 'merge_two_columns'
    """
    assert rows(published_warehouse, theirs) == [(True,)]
    untested = "select count(p) from analysis.distractors where is_filler or model like '%CQ'"
    assert table(published_warehouse, untested) == [(0,)]


@pytest.mark.parametrize(
    "command",
    [
        "leaderboard --group all",
        "compare Qwen2.5-VL-32B-Instruct human:mcq --detect 0.01",
        "compare qwen gemini --by camera --detect 0.01",
        "compare qwen gemini --list broken",
        "diagnose sft-7b-plain-100pct",
        "diagnose claude3CQ",
        "check",
        "check qwen:mcq",
    ],
)
def test_screens_fit_100_columns(command):
    lines = cli(*command.split()).stdout.splitlines()
    assert max(map(len, lines)) <= 100
    assert not [line for line in lines if "…" in line or not line.isascii()]


@pytest.mark.parametrize(
    ("command", "is_cautioned"),
    [
        ("diagnose qwen", True),
        ("compare qwen gemini --task task11", True),
        ("leaderboard --task task10", True),
        ("compare qwen gemini --task main", False),
        ("diagnose kimi:mcq", False),
        ("diagnose dapo-32b-tight", False),
    ],
)
def test_mental_rotation_carries_a_caution_wherever_a_text_runs_is_shown(command, is_cautioned):
    assert ("Mental Rotation is asked the wrong way round" in said(*command.split())) == is_cautioned


def test_verdicts_that_differ_by_their_corrections_each_say_how_many_tests():
    assert "not significantly ahead of gemini after correcting for 36 tests." in said("leaderboard")
    screen = said("compare", "qwen", "gemini", "--task", "main")
    assert "in 1 test, with no correction" in screen
    assert "gemini is worse than qwen at Object Counting" in screen


def test_the_default_leaderboard_names_every_run_that_it_leaves_out():
    note = said("leaderboard").partition("Left out, since this is the text group: 28 runs. --group all shows")[2]
    shown = {row["run_id"] for row in answer("leaderboard")}
    others = [row["model"] for row in answer("runs") if row["run_id"] not in shown]
    assert [model for model in others if f" {model}" not in note] == []
