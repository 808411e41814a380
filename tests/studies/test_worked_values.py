"""The worked values of the reference material's simulated training study, by command, in Python and as views."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
from pytest import approx

import spatialiq
from spatialiq import SpatialIQError

from support import answer, cli, read_csv, rows, said

TOWERS = ("--benchmark", "towers")
COMPARISONS = {
    ("towers", "total", "sft", "grpo"): (0.137963, 0.022775, 0.018173, 4.661363, 0.078114, 0.197812, 0.002254),
    ("towers", "total", "base", "sft"): (0.075, 0.026986, 0.024746, 16.698041, 0.017987, 0.132013, 0.013012),
    ("mazes", "overall", "sft", "grpo"): (0.066914, 0.021572, 0.021572, 3.813432, 0.005847, 0.127980, 0.038559),
}


def six(expected):
    return approx(expected, abs=5e-7)


def pick(row, columns):
    return tuple(row[name] for name in columns.split())


@pytest.fixture(autouse=True)
def loaded(training_warehouse, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(training_warehouse))
    return training_warehouse


@pytest.mark.parametrize(("case", "expected"), COMPARISONS.items())
def test_a_comparison_of_recipes(case, expected):
    benchmark, task, a, b = case
    [row] = answer("compare", a, b, "--benchmark", benchmark, "--task", task)
    assert pick(row, "difference se se_items df ci_low ci_high p") == six(expected)
    assert pick(row, "n_seeds_a n_seeds_b step_b") == (1 if a == "base" else 3, 3, 400)


def test_a_recipe_alone_is_the_same_everywhere(loaded):
    columns, expected = (
        "accuracy se se_items df ci_low ci_high",
        (0.560185, 0.030198, 0.028971, 24.373474, 0.49791, 0.62246),
    )
    board = spatialiq.connect().leaderboard(benchmark="towers", recipes=True)
    assert list(board.model) == ["grpo", "sft", "base", "sampler"]
    assert list(board.n_seeds) == [3, 3, 1, 1]
    assert pick(board.iloc[0], columns) == six(expected)
    assert board.attrs["notes"] == ["Runs used for grpo and sft: seeds 1, 2 and 3 at step 400."]
    sql = "from analysis.recipes where recipe = 'grpo' and task = 'total' and is_last_common_step"
    assert rows(loaded, f"select {', '.join(columns.split())} {sql}") == [
        approx(pick(board.iloc[0], columns), rel=1e-12)
    ]
    diagnosis = [row for row in answer("diagnose", "grpo:towers") if row["task"] == "total"]
    assert pick(diagnosis[0], "value ci_low ci_high") == six((0.560185, 0.49791, 0.62246))
    seeds = [row["value"] for row in diagnosis if row["section"] == "seeds"]
    assert board.seed_sd[0] == approx((sum((each - sum(seeds) / 3) ** 2 for each in seeds) / 2) ** 0.5)


def test_a_recipes_diagnosis_adds_up_its_seeds(loaded):
    found = {pick(row, "section task measure subject"): row for row in answer("diagnose", "grpo:towers")}
    sql = """
        select sum(n_both), sum(n) from analysis.hierarchy
        where model like 'grpo-%-step400' and edge = 'visible->total' and conditional = 'dependent_given_prerequisite'
    """
    edge = found["hierarchy", "total", "dependent_given_prerequisite", "visible"]
    assert ([pick(edge, "count n")], edge["ci_low"]) == (rows(loaded, sql), None)
    wrong = [row for key, row in found.items() if key[2] == "wrong_total"]
    assert sum(row["count"] for row in wrong) == wrong[0]["n"] == round(3 * 360 * (1 - 0.560185))


def test_the_results_table(quick_figures):
    table = {pick(row, "model benchmark"): row for row in answer("matrix", "--baseline", "base", "--plot", "gains.svg")}
    assert pick(table["grpo", "towers"], "difference difference_se") == six((0.212963, 0.027444))
    assert pick(table["grpo", "mazes"], "difference difference_se") == six((0.107160, 0.035846))
    assert ("sampler", "mazes") not in table
    tested = sorted((row for row in table.values() if row["p"] is not None), key=lambda row: row["p"])
    assert [row["p_holm"] for row in tested] == approx([row["p"] * (5 - rank) for rank, row in enumerate(tested)])
    assert "+21.3*" in Path("gains.svg").read_text()


@pytest.mark.parametrize(
    ("form", "line"),
    [
        ("table", "grpo 3 > 63.5 ±2.8 +10.7* > 56.0 ±3.0 +21.3* sampler 1 – 34.2 ±2.7 -0.5"),
        ("markdown", r"| grpo | 3 | **63.5 ±2.8** | +10.7\* | **56.0 ±3.0** | +21.3\* |"),
        ("latex", r"grpo & 3 & \textbf{63.5 ±2.8} & +10.7{*} & \textbf{56.0 ±3.0} & +21.3{*} \\"),
    ],
)
def test_people_get_the_results_table_wide(form, line):
    assert line in said("matrix", "--baseline", "base", "--format", form)


def test_a_transfer_table_marks_those_tied_with_the_best():
    cli("matrix", "grpo-step300", "grpo", "base", *TOWERS, "--task", "total", "--task", "layers", "--output", "t.tex")
    lines = Path("t.tex").read_text().splitlines()
    assert r"Model & Seeds & All blocks & layers \\" in lines
    cells = [re.sub(r"[0-9.]+ ±[0-9.]+", "x", line).split(" & ")[:3] for line in lines if "±" in line and " & " in line]
    assert cells == [["grpo-step300", "3", r"\underline{x}"], ["grpo", "3", r"\textbf{x}"], ["base", "1", "x"]]
    if shutil.which("pdflatex"):
        Path("paper.tex").write_text(
            r"\documentclass{article}\usepackage{booktabs}\begin{document}\input{t}\end{document}"
        )
        subprocess.run(["pdflatex", "-halt-on-error", "paper"], stdin=subprocess.DEVNULL, check=True)


def test_the_best_checkpoints(loaded):
    table = answer("trend", *TOWERS)
    best = {row["family"]: pick(row, "step accuracy held_out_accuracy") for row in table if row["is_best"]}
    assert best["sft-seed1"] == six((200, 0.483333, 0.452778))
    assert best["grpo-seed1"] == six((300, 0.538889, 0.519444))
    assert (len(table), sum(row["held_out_accuracy"] is not None for row in table)) == (24, 6)
    recipes = answer("trend", *TOWERS, "--recipes")
    assert [pick(row, "family step n_seeds") for row in recipes][3:5] == [("grpo", 400, 3), ("sft", 100, 3)]
    best |= {row["family"]: pick(row, "step accuracy held_out_accuracy") for row in recipes if row["is_best"]}
    sql = "select name, best_step, accuracy, held_out_accuracy from analysis.best_checkpoints where task = 'total'"
    assert {name: approx(tuple(rest)) for name, *rest in rows(loaded, sql)} == best


def test_repeats(loaded):
    sql = "select measure, k, value, se from analysis.repeats where task = 'total'"
    found = {(measure, k): (value, se) for measure, k, value, se in rows(loaded, sql)}
    assert found["pass_at_k", 1] == six((0.342361, 0.027131))
    keys = [("pass_at_k", 4), ("pass_at_k", 8), ("all_of_k", 4), ("majority", None)]
    assert [found[key][0] for key in keys] == six([0.622143, 0.741667, 0.105040, 0.397222])
    assert len(found) == 17


@pytest.mark.parametrize(("measure", "condition"), [("pass@4", "pass_at_k' and k = 4"), ("majority", "majority'")])
def test_a_leaderboard_by_a_measure_agrees_with_the_view(loaded, measure, condition):
    [row] = answer("leaderboard", "sampler", "--measure", measure)
    sql = f"select value, se, ci_low, ci_high, n from analysis.repeats where task = 'total' and measure = '{condition}"
    assert rows(loaded, sql) == [approx(pick(row, "accuracy se ci_low ci_high n"), rel=1e-12)]


def test_a_vote_is_set_against_a_single_answer():
    frame = spatialiq.connect().compare("base", "sampler", task="total", measure="majority")
    assert pick(frame.iloc[0], "accuracy_a accuracy_b") == six((0.347222, 0.397222))
    assert "and so no vote: base." in " ".join(frame.attrs["notes"])
    refusal = said("compare", "base", "sampler", "--measure", "pass@4", code=1)
    assert "There is no pass@4 on All blocks: in base, no item has more than 1 scored answer." in refusal


def test_more_items_would_help_and_more_samples_would_not():
    frame = spatialiq.connect().diagnose("sampler")
    values = frame[(frame.section == "repeats") & (frame.task == "total")].set_index("measure").value
    assert (values["se_sampling"], values["se"]) == six((0.007036, 0.027131))
    # The worked value, 0.026203, is the root of the other two as they are rounded.
    assert values["se_unlimited"] == approx((values["se"] ** 2 - values["se_sampling"] ** 2) ** 0.5, rel=1e-12)
    assert values["se_unlimited"] == approx(0.026203, abs=1e-6)
    assert frame.attrs["notes"][-1].endswith("more items would help, and more samples would not.")


def test_only_the_item_with_a_wrong_truth_is_suspect(loaded):
    database = spatialiq.connect()
    items = database.items(benchmark="towers")
    assert pick(items.iloc[0], "item truth top_answer top_share mean_score") == ("7-0", "30", "20", 1, 0)
    assert (len(items), items.is_suspect.sum(), items.top_share[1:].is_monotonic_decreasing) == (360, 1, True)
    scores = database.query("from responses where task = 'total'").pivot(index="model", columns="item", values="score")
    varying, totals = scores.loc[:, scores.nunique() > 1], scores.sum(axis=1)
    expected = {item: own.corr(totals - own) for item, own in varying.items()}
    assert items.set_index("item").discrimination.dropna().to_dict() == approx(expected, abs=1e-8)
    answers = database.items("7-0", task="total")
    assert (len(answers), set(answers.answer), answers.model.nunique()) == (33, {"20"}, 26)


def test_the_published_text_runs_have_ten_suspect_scenes(published_warehouse):
    database = spatialiq.connect(published_warehouse)
    suspects = database.items(task="main").query("is_suspect")
    human = database.query(
        "select item, prediction from responses where model = 'human' and modality = 'text' and task = 'main'"
    )
    both = suspects.merge(human, on="item")
    assert (len(suspects), (both.top_answer.astype(float) == both.prediction.astype(float)).sum()) == (10, 3)


@pytest.mark.parametrize(
    ("arguments", "code", "ending"),
    [
        ("sft grpo --require better", 0, "+7.81 points, is above 0."),
        ("grpo sft --require better", 1, "and nor is the upper, -7.81, so it is worse."),
        ("grpo sft --require not-worse --margin 0.2", 0, "-19.78 points, is above -20."),
        (
            "grpo sft --require not-worse --margin 0.1",
            1,
            "not above -10; the upper is -7.81, so the data are too few to tell.",
        ),
    ],
)
def test_the_gate_names_its_bound_in_the_last_line(arguments, code, ending):
    last = cli("compare", *arguments.split(), *TOWERS, code=code).stdout.splitlines()[-1]
    assert last.startswith("FAIL" if code else "PASS")
    assert last.endswith(ending)


def test_the_gate_judges_each_task_that_is_named():
    arguments = ["compare", "sft", "grpo", "--task", "total", "--task", "columns", "--require", "better"]
    assert [row["passes"] for row in answer(*arguments)] == [True, True]
    result = cli(
        "compare",
        "base",
        "sft",
        "--task",
        "total",
        "--task",
        "columns",
        "--require",
        "better",
        "--output",
        "g.csv",
        code=1,
    )
    assert {row["task"]: row["passes"] for row in read_csv("g.csv")} == {"columns": "False", "total": "True"}
    assert result.stderr.splitlines()[-1].startswith(
        "FAIL: sft (3 seeds, step 400) is not shown to be better than base. At columns, "
    )
    with pytest.raises(SpatialIQError, match=r"^FAIL: sft .* is not shown to be better than grpo"):
        spatialiq.connect().compare("grpo", "sft", task="total", require="better")


def test_single_seeds_do_not_speak_for_their_recipes():
    text = said("compare", "sft-seed1-step400", "grpo-seed1-step400", "--task", "total")
    assert "cannot speak for its recipe, since another seed may score otherwise." in text
    assert "name sft and grpo." in text


def test_the_report_shows_the_results_table_and_the_trends(quick_figures):
    cli("report", "--runs", "base:mazes,sft:mazes,grpo-step300:mazes,grpo:mazes")
    folder = Path("analyses_results/benchmarks")
    results = {row["model"]: float(row["accuracy"]) for row in read_csv(folder / "results.csv")}
    assert results["grpo"] - results["base"] == six(0.107160)
    assert [row["model"] for row in read_csv(folder / "mazes/trend.csv")] == [
        "grpo-step300",
        "grpo-step400",
        "sft-step400",
    ]
    page = Path("analyses_results/report.html").read_text()
    assert re.findall(r'<section id="(\w+)"', page)[:2] == ["results", "leaderboard"]
    assert "<strong>63.5 ±2.8</strong>" in page
    assert re.search(r'id="trend-mazes".*?<img.*?grpo: The best is step', page, re.DOTALL)
