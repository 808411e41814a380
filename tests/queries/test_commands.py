"""The five questions, on runs small enough to work out by hand. Scenes come four to a structure."""

import csv
import io
import re
import shutil
import sys
from pathlib import Path

import click
import pytest
from pytest import approx

import spatialiq
from spatialiq.cli import main

from support import CAMERAS, answer, cli, files_in, ingest, said, view, write_run

POOR, GOOD = "1000" * 10 + "0000" * 10, "1110" * 10 + "1100" * 5 + "1111" * 5


def columns(rows, names):
    return [tuple(row[name] for name in names.split()) for row in rows]


@pytest.fixture
def small(small_warehouse, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(small_warehouse))


@pytest.fixture(scope="module")
def small_warehouse(empty_warehouse, tmp_path_factory):
    sizes = {"total_blocks": [5] * 40 + [20] * 36 + [500] * 4}
    runs = {
        "poor_text": {"main": POOR, "task2": GOOD, "task3": POOR, **sizes},
        "good_text": {"main": GOOD, "task2": POOR, "task3": POOR, "task4": GOOD},
        "half_text": {"main": GOOD[:40]},
        "single_text": {"main": "1100"},
        "none_text": {"main": "0" * 80},
        "every_text": {"main": "1" * 80},
        "pick3CQ_mcq": {"main": "1100" * 20},
        "pick_mcq": {"main": "1100" * 10 + "0011" * 10},
        "elsewhere_text": {"view": [view(index) for index in range(100, 108)], "main": "10001100"},
    }
    folder = tmp_path_factory.mktemp("small")
    path = Path(shutil.copy(empty_warehouse, folder))
    ingest(path, *(write_run(folder / f"eval_raw_{name}.csv", **run) for name, run in runs.items()))
    return path


@pytest.mark.parametrize(
    ("command", "heading"),
    [
        (
            "leaderboard",
            "rank,model,modality,n,n_clusters,accuracy,se,ci_low,ci_high,rank_best,rank_worst,coverage,baseline",
        ),
        (
            "compare poor good --by fov --detect 0.1",
            "task,n,n_clusters,accuracy_a,accuracy_b,difference,se,ci_low,ci_high,p,p_holm,fixed,broken,detectable",
        ),
        ("check", "severity,check_name,model,modality,task,detail"),
    ],
)
def test_the_named_columns_come_first(small, command, heading):
    result = cli(*command.split(), "--format", "csv")
    assert result.stdout.startswith(heading + ",")
    assert len({len(row) for row in csv.reader(io.StringIO(result.stdout))}) == 1
    assert result.stderr.endswith(".\n")


def test_too_little_data_leaves_intervals_empty_and_ranks_open(small):
    board = {row["model"]: row for row in answer("leaderboard")}
    assert columns([board["single"]], "accuracy se ci_low ci_high") == [(0.5, None, None, None)]
    t = 2.0930240544
    assert columns([board["none"]], "accuracy se ci_low ci_high") == [approx((0, None, 0, t * t / (20 + t * t)))]
    assert columns([board["every"]], "rank se ci_high") == [(1, None, 1)]
    # Nothing can be said against the run that shares no scene, or the one with a single structure.
    assert columns([board["elsewhere"], board["single"]], "rank_best rank_worst") == [(1, 7), (1, 7)]
    assert columns([board["every"], board["none"]], "rank_best rank_worst") == [(1, 3), (5, 7)]
    screen = said("leaderboard")
    assert "Untested, with no scene in common: 6 pairs of runs." in screen
    assert "A row with one structure has no interval and no test." in screen


def test_coverage_is_of_the_boards_items(small):
    assert columns(answer("leaderboard", "half", "poor"), "model coverage is_partial") == [
        ("half", 0.5, True),
        ("poor", 1, False),
    ]
    assert columns(answer("leaderboard", "half", "half"), "coverage is_partial") == [(1, False)]
    assert "Left out, with no score on this task: half." in said("leaderboard", "half", "good", "--task", "layer count")


def test_different_numbers_of_choices_are_chance_adjusted(small):
    assert columns(answer("leaderboard", "pick3CQ", "pick"), "model accuracy raw_accuracy baseline") == [
        approx(("pick", 0.375, 0.5, 0)),
        approx(("pick3CQ", 0.25, 0.5, 0)),
    ]
    assert columns(answer("compare", "pick3CQ", "pick"), "accuracy_a accuracy_b difference chance_adjusted") == [
        approx((0.25, 0.375, 0.125, True))
    ]
    assert "chance-adjusted, since the runs have 3 and 5 choices" in said(
        "compare", "pick3CQ", "pick", "--format", "csv"
    )
    assert "have 5 choices, or none" in said("compare", "good", "pick")
    assert "adjusted" not in said("leaderboard", "--group", "mcq5")


def test_compare_gives_a_row_per_shared_task_and_a_verdict(small):
    compared = answer("compare", "poor", "good")
    assert columns(compared, "task n difference fixed broken") == [
        ("task3", 80, 0, 0, 0),
        ("task2", 80, -0.625, 0, 50),
        ("main", 80, 0.625, 50, 0),
    ]
    assert columns(compared[:1], "se ci_low p p_holm detectable") == [(None, None, 1, 1, None)]
    screen = said("compare", "poor", "good")
    assert screen.endswith(
        "good is better than poor at Object Counting (+62.5 points, 95% interval +52.1 to +72.9); "
        "of the other tasks it is better at none, and worse at Top Layer."
    )
    assert "Left out: Layer Count, not scored in both." in screen


@pytest.mark.parametrize(
    ("arguments", "sentence"),
    [
        ("good poor --task main", "poor is worse than good at Object Counting (-62.5 points"),
        ("good half", "Left out: 40 scenes that only good has"),
        ("good half", "half scores the same as good on every shared scene at Object Counting."),
        ("poor single", "One structure is not enough to tell single from poor at Object Counting (+25.0 points)."),
        ("poor good --by structure", "No row has more than one structure, so none could be tested."),
        (
            "none half --task main --by fov",
            "half is significantly better than none on fov 1 and fov 3, and worse nowhere.",
        ),
        ("none every", "every is better than none at Object Counting (+100.0 points)."),
        (
            "poor good --by total_blocks",
            "and worse on Top Layer with total_blocks 19-25 and Top Layer with total_blocks 4-8.",
        ),
    ],
)
def test_a_comparisons_verdict_claims_only_what_was_tested(small, arguments, sentence):
    assert sentence in said("compare", *arguments.split())


@pytest.mark.parametrize(
    ("runs", "sentence"),
    [
        ("good poor", "good (75.0%) leads the runs, significantly ahead of poor."),
        ("single poor none", "poor (12.5%) leads the fully scored runs, significantly ahead of none."),
        ("half elsewhere", "half (75.0%, partial) is the most complete run on the board."),
    ],
)
def test_a_leaderboards_verdict_claims_only_what_was_tested(small, runs, sentence):
    assert said("leaderboard", *runs.split()).endswith(sentence)


def test_a_star_that_rests_on_a_few_structures_is_doubted(load):
    load(a_text={"main": "0" * 2000}, b_text={"main": "1000" * 4 + "0" * 1984})
    assert "rests on differences in only 4 structures" in said("compare", "a", "b")


def test_a_narrow_terminal_continues_a_table_below(small, capsys, monkeypatch):
    monkeypatch.setenv("COLUMNS", "60")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    main(["compare", "poor", "good"], standalone_mode=False)
    lines = click.unstyle(capsys.readouterr().out).splitlines()
    assert max(map(len, lines)) <= 60
    cells = [line.split()[2:] for line in lines if line.startswith("Object Counting")]
    assert cells == [["main", "12.5%", "75.0%", "+62.5*", "+52.1", "to", "+72.9"], ["<0.001", "50", "0", "80"]]


def test_a_split_loses_no_scene(small):
    def split(factor):
        return columns(answer("compare", "poor", "good", "--task", "main", "--by", factor), "level n fixed")

    assert split("total_blocks") == [("4-8", 40, 20), ("19-25", 36, 26), (None, 4, 4)]
    assert split("scenes.total_blocks") == [("5", 40, 20), ("20", 36, 26), ("500", 4, 4)]
    assert split("offset") == [("3", 40, 30), ("12.5", 40, 20)]
    assert [level for level, *_ in split("camera")] == sorted(CAMERAS)


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ("compare poor elsewhere", 1, "poor and elsewhere share no scene"),
        ("compare poor poor:text", 1, "are the same run"),
        ("compare poor god", 1, "Did you mean good"),
        ("compare poor good@2", 1, "good:text has 1 revision: try good:text@1."),
        ("compare poor good --task task4", 1, "no scores in common on task4. They share task3, task2 and main."),
        ("compare poor good --by colour", 1, "There is no factor"),
        ("compare poor good --detect 2", 2, "such as 0.02"),
        ("compare poor good --detect nan", 2, "such as 0.02"),
        ("compare poor good --list fixed --by fov", 2, "does not go with"),
        ("leaderboard --task Task6", 1, "The paper's Task6, Top Layer, is task2."),
        ("leaderboard --task task11", 1, "None of these runs has a score on Mental Rotation 180"),
        ("leaderboard --group image", 1, "Choose text, mcq5 or all"),
        ("leaderboard --group txt", 1, "Did you mean text"),
        ("leaderboard good --group text", 2, "not both"),
        ("diagnose good --plot good.gif", 2, "End it in .png, .pdf or .svg"),
        ("trend", 1, "No run has a training step."),
    ],
)
def test_a_question_that_cannot_be_answered_is_refused_with_its_cause(small, arguments, code, message):
    assert message in said(*arguments.split(), code=code)


def test_a_papers_label_with_a_space_is_not_taken_for_a_files_task(small):
    assert "The paper's Task6, Top Layer, is task2." in said("leaderboard", "--task", "task 6", code=1)


@pytest.mark.parametrize("command", ["leaderboard", "trend", "check"])
def test_an_empty_warehouse_says_so(warehouse, command):
    assert "has no runs" in said(command, code=1)


def test_past_revisions_answer_too_and_nothing_is_changed(load, tmp_path):
    load(a_text={"main": "1010", "main_pred": ["3", "", "5", "9"], "main_gt": "3456"})
    load(a_text={"main": "0110", "main_pred": "2457", "main_gt": "3456"})
    before = files_in(tmp_path / "warehouse")
    assert columns(answer("compare", "a@1", "a"), "fixed broken") == [(1, 1)]
    assert columns(answer("compare", "a@1", "a", "--list", "broken"), "item answer_a answer_b truth") == [
        (view(0), "3", "2", "3")
    ]
    screen = said("compare", "#1", "#2")
    assert screen.startswith("A = a@1, B = a@2")
    assert "warns of unanswered_scored_zero in a@1" in screen
    assert columns(answer("leaderboard", "a@1", "a"), "revision accuracy") == [(2, 0.5), (1, 0.5)]
    assert "unanswered_scored_zero" in said("check", "a@1", "--strict", code=1)
    assert "0 warnings" in said("check", "a", "--strict")
    assert {row["measure"]: row["value"] for row in answer("diagnose", "a@1")}["bias"] == 1
    assert files_in(tmp_path / "warehouse") == before


def test_trend_orders_by_step_and_tests_each_against_the_one_before(load):
    steps = {"rl-step1000": GOOD, "rl-step500": POOR, "rl-step1500": POOR[:40], "rl": POOR, "sft-step5": GOOD}
    load(**{f"{name}_text": {"main": scores} for name, scores in steps.items()}, **{"rl-step7_mcq": {"main": GOOD}})
    found = answer("trend", "--family", "rl")
    assert columns(found, "modality step previous_step n_shared difference is_partial") == [
        ("text", 500, None, None, None, False),
        ("text", 1000, 500, 80, 0.625, False),
        ("text", 1500, 1000, 40, -0.5, True),
        ("mcq", 7, None, None, None, False),
    ]
    [pair] = answer("compare", "rl-step500", "rl-step1000")
    assert columns(found[1:2], "difference_se p p_holm") == [(pair["se"], pair["p"], 2 * pair["p"])]
    screen = said("trend", "--plot", "trend.png")
    assert "rl is better at step 1000 than at step 500 (+62.5 points" in screen
    assert "and drops significantly at step 1500" in screen
    assert "Left out, with no step: rl." in screen
    assert "There are rl and sft" in said("trend", "--family", "grpo", code=1)
    assert Path("trend.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("run", "sentence"),
    [
        ({"task2": "10"}, "a has no score on Object Counting"),
        ({"main": "11"}, "a scores 100.0% on Object Counting."),
        ({"main": "10", "task5": "10"}, "its wrong answers cannot be traced."),
        (
            {"main": "00", "task5": "11", "task8": "11"},
            "every direct prerequisite is right in 2 of the 2 wrong answers.",
        ),
        (
            {"main": "0000", "task5": "110.", "task8": "001.", "task6": "001.", "task7": "001."},
            "Count is wrong in at least 2 of the 4 wrong answers, most often with Direct",
        ),
    ],
)
def test_diagnose_says_and_draws_what_the_tasks_allow(load, run, sentence):
    load(a_text=run)
    assert sentence in said("diagnose", "a", "--plot", "a.svg")
    assert sentence[:30] in Path("a.svg").read_text()


def test_trend_copes_with_shared_steps_unshared_items_and_many_families(load):
    later = {"view": [view(index) for index in range(100, 180)], "main": GOOD}
    runs = {"a-step1": POOR, "a-step2": GOOD, "a-ckpt2": POOR, "b-step1": POOR, "c10-step1": POOR, "c9-step1": POOR}
    load(**{f"{name}_text": {"main": scores} for name, scores in runs.items()}, **{"b-step2_text": later})
    assert columns(answer("trend", "--family", "a"), "model previous_step fixed") == [
        ("a-step1", None, None),
        ("a-ckpt2", 1, 0),
        ("a-step2", 1, 50),
    ]
    assert said("trend", "--family", "b").endswith("b's steps 1 and 2 have too little in common to be compared.")
    assert [row["family"] for row in answer("trend")][-2:] == ["c9", "c10"]
    assert said("trend").endswith("the last step is significantly better than the first in a, and worse in none.")


def test_a_figure_is_the_same_bytes_each_time(study_warehouse):
    for name in ("a.pdf", "b.pdf", "a.svg", "b.svg"):
        cli("diagnose", "sim-vlm-1:mcq", "--plot", name, "--warehouse", study_warehouse)
    assert [Path(f"a.{form}").read_bytes() == Path(f"b.{form}").read_bytes() for form in ("pdf", "svg")] == [True, True]
    assert "Simulated data" in Path("a.svg").read_text()


def test_ingest_ends_by_counting_the_new_runs_warnings(warehouse):
    write_run("inference_results/eval_raw_a_text.csv", main="1.01", task2="1.01")
    assert cli("ingest").stdout.endswith("\n2 warnings for the new run: see `spatialiq check a:text`.\n")
    assert "warning" not in cli("ingest").stdout
    for name in "bc":
        write_run(f"inference_results/eval_raw_{name}_text.csv", main="1001", task2="1001")
    assert "warning" not in cli("ingest", "--dry-run").stdout
    assert cli("ingest").stdout.endswith("\n0 warnings for the 2 new runs.\n")


def test_names_are_never_markup_and_long_ones_wrap_before_numbers_do(warehouse):
    name = "[bold]:smile:" + "x" * 90
    ingest(warehouse, write_run("run.csv", main=GOOD), flags={"model": name, "modality": "text"})
    screen = cli("leaderboard").stdout
    assert max(map(len, screen.splitlines())) <= 100
    assert "[bold]:smile:xxx" in screen
    assert re.search(r"xxx +75\.0% +\d\d\.\d to \d\d\.\d +80\n", screen)


PAIR = ["sim-vlm-1", "sim-vlm-2"]


@pytest.mark.parametrize(
    ("command", "arguments", "options"),
    [
        ("leaderboard --group mcq345 --task task5", [], {"group": "mcq345", "task": "task5"}),
        ("leaderboard sim-vlm-1 sim-vlm-2", [PAIR], {}),
        ("compare sim-vlm-1 sim-vlm-2 --by fov", PAIR, {"by": "fov"}),
        ("compare sim-vlm-1 sim-vlm-2 --list fixed", PAIR, {"list": "fixed"}),
        ("diagnose sim-vlm-1", ["sim-vlm-1"], {}),
        ("trend", [], {}),
        ("check", [], {}),
    ],
)
def test_python_gives_the_commands_table_verdict_and_notes(study_warehouse, caplog, command, arguments, options):
    words = [*command.split(), "--warehouse", study_warehouse]
    frame = getattr(spatialiq.connect(study_warehouse), words[0])(*arguments, **options)
    assert "This is simulated data." in frame.attrs["notes"]
    assert caplog.messages == frame.attrs["notes"]
    assert frame.to_dict("records") == answer(*words) != []
    assert said(*words).endswith(frame.attrs["verdict"])


def test_a_column_of_whole_rates_stays_a_float_in_python(study_warehouse):
    assert spatialiq.connect(study_warehouse).leaderboard(PAIR)["coverage"].dtype == "Float64"


def test_python_draws_a_plot(study_warehouse):
    spatialiq.connect(study_warehouse).trend(plot="trend.svg")
    assert "Training step" in Path("trend.svg").read_text()


def test_strict_raises_in_python(load):
    with pytest.raises(spatialiq.SpatialIQError, match="1 warning"):
        spatialiq.connect(load(a_text={"main": "1.0"})).check("a", strict=True)
