"""Studies as they really are: seeds that lag or lack items, uneven repeats, and benchmarks that a recipe lacks."""

import shutil
from math import comb
from pathlib import Path

import numpy as np
import pytest
from pytest import approx

import spatialiq
from spatialiq.queries import batches
from spatialiq.queries.drawn_scores import fetch_slices
from spatialiq.queries.runs import current_runs
from spatialiq.warehouse import store

from support import HOSTILE, answer, cli, ingest, rows, said, write_table

N_ITEMS = 60
MODELS = """
    base lag-step0 lag-seed1-step1 lag-seed1-step2 lag-seed1-step3 lag-seed2-step1 lag-seed2-step2 lag-seed10-step1
    lag-seed10-step2 apart-seed1-step1 apart-seed2-step2 solo-seed7-step5 solo-seed7 pair_seed_1 pair_seed_2
    both-seed1-step9 both-seed1-epoch1 both-seed1-epoch2 taken taken-seed1-step4 taken-seed2-step4 twice-seed1-step1
    twice-seed1-checkpoint-1
"""
VOTES = {
    "agree": [("3", 1), ("3.0", 1), ("4", 0)],
    "tie": [("a", 1), ("b", 0), ("", 0), ("", 0)],
    "blank": [("", 0), ("", 0)],
    "lone": [("x", 1)],
    "outvoted": [("1", 0), ("1", 0), ("2", 1), ("3", 0), ("4", 0)],
}


def write_run(folder, model, rate=0.5, *, items=range(N_ITEMS), tasks=("t",), like=None, shift=0):
    """Runs with one `like` score alike. `shift` moves the truths, as shuffled ids would."""
    draws = np.random.default_rng(list((like or model).encode())).random((N_ITEMS, len(tasks))) < rate
    records = [
        {
            "model": model,
            "item": f"{task}{item}",
            "task": task,
            "score": int(right),
            "truth": item + shift,
            "cluster": item,
        }
        | {"prediction": item + shift + (not right), "reply": f"{model} on {item}", "parity": item % 2}
        for item in items
        for task, right in zip(tasks, draws[item], strict=True)
    ]
    return write_table(folder / f"{len(list(folder.glob('*')))}.csv", records)


def define(folder, name, more=""):
    (folder / name).mkdir()
    (folder / name / "benchmark.toml").write_text(f'name = "{name}"\n{more}')
    return folder / name


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    root = tmp_path_factory.mktemp("ragged")
    names = define(root, "names")
    for model in MODELS.split():
        write_run(names, model, {"lag-seed1-step3": 1, "lag-step0": 0.9}.get(model, 0.5))
    other = define(root, "other")
    for model in ("base", "lag-seed1-step1", "lag-seed2-step1", HOSTILE):
        write_run(other, model)
    gaps = define(root, "gaps", "[composites.overall]\nweights = { t = 1, u = 1 }")
    for model in ("base", "cut-seed1", "mixed-seed1", "thin-seed1"):
        write_run(gaps, model, 0.3 if model == "base" else 0.9, tasks="tu")
    write_run(gaps, "twin", 0.3, tasks="tu", like="base")
    write_run(gaps, "cut-seed2", 0.9, items=range(45), tasks="tu")
    write_run(gaps, "mixed-seed2", 0.9, tasks="tu", shift=1)
    write_run(gaps, "thin-seed2", 0.9)
    for seed, rate in ((1, 0.3), (2, 0.7)):
        for recipe in ("same", "copy"):
            write_run(gaps, f"{recipe}-seed{seed}", rate, tasks="tu", like="base")
    for seed in (1, 2, 3):
        write_run(gaps, f"holes-seed{seed}", items=[each for each in range(60) if each // 2 != seed], tasks="tu")
        write_run(gaps, f"zero-seed{seed}", 0, tasks="tu")
    for step, rate, n_items in ((1, 0.2, 60), (2, 0.8, 60), (3, 0.8, 60), (4, 1, 20)):
        write_run(gaps, f"line-step{step}", rate, items=range(n_items), tasks="tu", like="line")
    tiny = define(root, "tiny")
    for step in (1, 2):
        write_run(tiny, f"few-step{step}", items=range(4))
    votes = [
        {"model": "m", "item": item, "repeat": repeat, "prediction": given, "score": score}
        for item, answers in VOTES.items()
        for repeat, (given, score) in enumerate(answers, 1)
    ]
    folder = define(root, "votes")
    write_table(folder / "m.csv", votes)
    write_table(folder / "graded.csv", [row | {"model": "graded", "score": row["score"] / 2} for row in votes])
    write_table(folder / "mute.csv", [row | {"model": "mute", "prediction": ""} for row in votes])
    ingest(root / "ragged.duckdb", root)
    return root / "ragged.duckdb"


@pytest.fixture(autouse=True)
def _on_the_study(loaded, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(loaded))


@pytest.mark.parametrize(
    ("name", "note"),
    [
        ("lag", "seeds 1, 2 and 10 at step 2, the last that they all have (seeds 2 and 10 lack step 3)."),
        ("lag-checkpoint-3", "seed 1 at step 3, which seeds 2 and 10 lack. Note: One seed cannot speak for its recipe"),
        ("solo", "seed 7 at step 5, and not its runs without a step, which solo-final names. Note: One seed cannot"),
        ("solo-final", "Runs used for solo-final: seed 7."),
        ("lag-seed10", "lag-seed10-step2 ("),
        ("pair", "seeds 1 and 2. Note: Two seeds are few"),
        ("both-epoch2", "seed 1 at epoch 2."),
        ("taken-step4", "seeds 1 and 2 at step 4."),
    ],
)
def test_an_answer_says_which_seeds_and_step_it_used(name, note):
    assert note in said("leaderboard", name, "--benchmark", "names")


@pytest.mark.parametrize(
    ("names", "cause"),
    [
        ("base apart", "no step in common: seed 1 has step 1; seed 2 has step 2. Name a step, such as apart-step2"),
        ("base both", "has both steps and epochs. Say which is meant: both-epoch2 or both-step9."),
        ("base twice", "several runs of seed 1 at step 1: twice-seed1-checkpoint-1 and twice-seed1-step1."),
        ("lag lag-step2", "are the same runs."),
        ("lag lag-seed1-step2", "both hold the run lag-seed1-step2"),
        ("base lag@1", "It is a recipe"),
        ("base lag-step7", "Did you mean lag-step3"),
    ],
)
def test_a_name_that_cannot_be_used_is_refused_with_its_cause(names, cause):
    assert cause in said("compare", *names.split(), "--benchmark", "names", code=1)


def test_a_recipe_is_never_removed_by_its_name():
    assert "It is a recipe, whose runs are solo-seed7" in said("remove", "solo", code=1)


def test_a_board_of_recipes_leaves_out_those_that_it_cannot_name(loaded):
    board = spatialiq.connect().leaderboard(benchmark="names", recipes=True)
    expected = {"base": 1, "lag": 3, "lag-step0": 1, "pair": 2, "solo": 1, "taken": 1, "taken-step4": 2}
    assert dict(zip(board.model, board.n_seeds, strict=True)) == expected
    assert sum(note.startswith("Left out. The") for note in board.attrs["notes"]) == 3
    sql = """
        select accuracy, ci_low from analysis.recipes
        where benchmark = 'names' and task = 'overall' and is_last_common_step
    """
    assert [approx(row) for row in sorted(rows(loaded, sql))] == sorted(zip(board.accuracy, board.ci_low, strict=True))


def test_the_view_of_recipes_follows_a_seed_that_is_removed(loaded, warehouse):
    database = spatialiq.connect(shutil.copy(loaded, warehouse))
    database.remove("lag-seed10-step2")
    board = database.leaderboard("lag-step2", "lag", benchmark="names").sort_values("step")
    sql = """
        select n_seeds, accuracy, ci_low, is_last_common_step from analysis.recipes
        where benchmark = 'names' and recipe = 'lag' and task = 'overall' and step in (1, 2) order by step
    """
    expected = zip([3, 2], board.accuracy, board.ci_low, [True, False], strict=True)
    assert rows(warehouse, sql) == [approx(row) for row in expected]


def test_named_runs_are_joined_into_their_recipes():
    board = answer("leaderboard", "lag-seed1-step2", "lag-seed10-step2", "taken", "--recipes", "--benchmark", "names")
    assert {row["model"]: row["n_seeds"] for row in board} == {"lag-step2": 2, "taken": 1}


def test_a_recipes_line_chooses_among_its_start_and_the_steps_of_all_its_seeds(loaded):
    frame = spatialiq.connect().trend("lag", benchmark="names", recipes=True)
    assert list(zip(frame.line, frame.step, frame.n_seeds, strict=True)) == [
        ("lag", 0, 1),
        ("lag", 1, 3),
        ("lag", 2, 3),
        ("lag", 3, 1),
    ]
    assert (frame.accuracy[3], list(frame.is_best)) == (1, [True, False, False, False])
    sql = """
        select best_step, n_steps, held_out_accuracy from analysis.best_checkpoints
        where benchmark = 'names' and kind = 'recipe' and name = 'lag' and task = 'overall'
    """
    assert rows(loaded, sql) == [(0, 3, approx(frame.held_out_accuracy[0]))]
    assert "Runs used for lag: seeds 1, 2 and 10, but seeds 2 and 10 lack step 3." in frame.attrs["notes"]


def test_steps_with_no_seed_in_common_are_not_tested_and_have_no_best():
    frame = spatialiq.connect().trend("apart", benchmark="names", recipes=True)
    assert (len(frame), frame.p.notna().any(), frame.is_best.any()) == (2, False, False)
    assert "Untested, since they have no seed in common" in " ".join(frame.attrs["notes"])


def test_steps_and_epochs_share_no_line_and_no_axis():
    table = answer("trend", "--family", "both", "--benchmark", "names", "--plot", "both.svg")
    lines = [(row["line"], row["step"], row["previous_step"]) for row in table]
    assert lines == [("both-seed1 (epochs)", 1, None), ("both-seed1 (epochs)", 2, 1), ("both-seed1 (steps)", 9, None)]
    assert [Path("both.svg").read_text().count(f"Training {unit}") for unit in ("step", "epoch")] == [1, 1]


def test_the_best_step_is_the_earliest_of_the_complete_ones(loaded):
    table = answer("trend", "--benchmark", "gaps")
    assert [(row["is_best"], row["is_tied_with_best"]) for row in table] == [
        (False, False),
        (True, True),
        (False, True),
        (False, True),
    ]
    assert table[1]["held_out_accuracy"] == approx(table[1]["accuracy"])
    sql = "select name, best_step, held_out_accuracy from analysis.best_checkpoints where task = 'overall'"
    found = {name: rest for name, *rest in rows(loaded, sql)}
    assert found["line"] == [2, approx(table[1]["accuracy"])]
    assert (found["few"][1], found["solo-seed7"]) == (None, [5, None])


def test_a_benchmark_that_a_recipe_lacks_is_a_dash_and_another_step_is_noted():
    text = said("matrix", "lag", "pair", HOSTILE, "--baseline", "base", "--benchmark", "other", "--benchmark", "names")
    assert "pair 2 – " in text
    assert "lag: on other seeds 1 and 2 at step 1, but on names seeds 1, 2 and 10 at step 2" in text
    assert "Not of one step in every column: lag." in text
    assert "\x1b" not in text


def test_a_seed_that_lacks_items_is_named_and_its_recipe_is_partial(loaded):
    frame = spatialiq.connect().matrix("cut", "thin", baseline="base", benchmark="gaps").set_index("model")
    assert (frame.n.to_dict(), list(frame.is_partial)) == ({"base": 120, "cut": 90, "thin": 60}, [False, True, True])
    assert not frame.is_best.any()
    assert frame.difference.notna().to_dict() == {"base": False, "cut": True, "thin": False}
    assert "cut-seed2 (75.0% of the items)" in " ".join(frame.attrs["notes"])
    sql = "select recipe from analysis.recipes where benchmark = 'gaps' and task = 'overall' and is_partial"
    assert rows(loaded, sql) == [("cut",), ("line",), ("thin",)]


def test_small_gaps_in_each_seed_are_noted_but_make_no_recipe_partial():
    frame = spatialiq.connect().leaderboard("holes", "twin").set_index("model")
    assert (frame.n["holes"], frame.is_partial["holes"]) == (108, False)
    assert "which are under 95% of some seed's: holes." in " ".join(frame.attrs["notes"])


def test_seeds_that_were_asked_other_questions_are_not_paired():
    assert "These are not the same questions" in said("compare", "base", "mixed", code=1)
    assert "Untested, since their truths differ" in said("leaderboard", "base", "mixed", "--benchmark", "gaps")


def test_a_recipe_with_no_error_takes_wilsons_interval(loaded):
    frame = spatialiq.connect().leaderboard("zero", "twin", task="t").set_index("model")
    t_squared = 2.000995378**2
    assert frame.loc["zero", ["ci_low", "ci_high"]].tolist() == approx([0, t_squared / (N_ITEMS + t_squared)])
    assert "Near 0% or 100%" in " ".join(frame.attrs["notes"])
    sql = "select se, ci_high from analysis.recipes where recipe = 'zero' and task = 't'"
    assert rows(loaded, sql) == [(None, approx(frame.ci_high["zero"]))]


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        ("base twin --require not-worse --margin 0", 0, "the scores are identical"),
        ("base twin --require better", 1, "the scores are identical"),
        ("same copy --require not-worse --margin 0.01", 0, "copy (2 seeds) is not worse than same (2 seeds)"),
        ("cut-seed2 cut-seed1 --require not-worse --margin 0.5", 0, "on only the 90 items that cut-seed2 has"),
        ("base cut --require better", 1, "cut lacks 25.0% of base's items"),
        ("base thin --require not-worse --margin 0.5", 1, "thin lacks u"),
        ("base thin --require better --task t", 0, "is above 0"),
        ("thin cut-seed1 --require not-worse --margin 0.5", 0, "is above -50"),
    ],
)
def test_the_gate_does_not_pass_on_too_little(arguments, code, words):
    assert words in cli("compare", *arguments.split(), code=code).stdout.splitlines()[-1]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--require not-worse", "go together"),
        ("--margin 0.02", "go together"),
        ("--require not-worse --margin 2", "takes a fraction"),
        ("--require not-worse --margin nan", "takes a fraction"),
        ("--require better --by parity", "judges whole tasks"),
        ("--require better --list fixed", "prints items"),
        ("--measure pass@0", "There is no measure"),
    ],
)
def test_options_that_do_not_fit_are_a_fault_of_usage(options, cause):
    assert cause in said("compare", "base", "twin", *options.split(), code=2)


def test_uneven_repeats_count_the_items_that_have_enough(loaded):
    counts = [(len(answers), sum(score for _, score in answers)) for answers in VOTES.values()]
    expected = {("majority", None): (5, (1 + 0.5 + 0 + 1 + 0) / 5)}
    for k in range(1, 6):
        enough = [(n, right) for n, right in counts if n >= k]
        expected["pass_at_k", k] = len(enough), np.mean([1 - comb(n - right, k) / comb(n, k) for n, right in enough])
        expected["all_of_k", k] = len(enough), np.mean([comb(right, k) / comb(n, k) for n, right in enough])
    found = rows(loaded, "select measure, k, n, value from analysis.repeats where model = 'm' and task = 'overall'")
    assert {(measure, k): approx((n, value)) for measure, k, n, value in found} == expected
    variances = [np.var([score for _, score in each], ddof=1) / len(each) for each in VOTES.values() if len(each) > 1]
    sql = "select se_sampling from analysis.sampling_errors where model = 'm' and task = 'overall'"
    assert rows(loaded, sql) == [(approx(sum(variances) ** 0.5 / 5),)]


@pytest.mark.parametrize(
    ("measure", "ranked", "reason"),
    [
        ("pass@3", {"m", "mute"}, "Left out, with no pass@3: in graded, there are scores other than 0 and 1."),
        ("majority", {"m", "graded"}, "Left out, with no majority: in mute, there are no answers to vote on."),
    ],
)
def test_a_run_that_cannot_be_measured_so_is_left_out_with_the_reason(measure, ranked, reason):
    board = spatialiq.connect().leaderboard(benchmark="votes", measure=measure)
    assert set(board.model) == ranked
    assert reason in board.attrs["notes"]
    assert set(board.is_partial) == {measure == "pass@3"}
    table = spatialiq.connect().matrix(benchmark="votes", measure=measure)
    assert (sorted(table.accuracy), reason in table.attrs["notes"]) == (sorted(board.accuracy), True)


def test_replies_are_shown_beside_the_items():
    [first, *_] = answer("compare", "base", "cut-seed1", "--list", "fixed")
    number = first["item"][1:]
    assert (first["reply_a"], first["reply_b"]) == (f"base on {number}", f"cut-seed1 on {number}")
    assert f"cut-seed1 on {number}" in said("items", first["item"], "--benchmark", "gaps")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("t1", "each have an item"),
        ("AGREE", 'Did you mean "agree"?'),
        ("--benchmark votes --pool mcq", "choose from text"),
    ],
)
def test_an_item_that_is_not_found_is_refused_with_its_cause(arguments, cause):
    assert cause in said("items", *arguments.split(), code=1)


def test_too_few_runs_suspect_nothing():
    assert "that takes 4 strong runs" in said("items", "--benchmark", "tiny")


@pytest.mark.parametrize(
    "question",
    [
        "trend --benchmark names",
        "trend --benchmark names --recipes",
        "matrix cut holes thin --baseline base --benchmark gaps --all-tasks",
    ],
)
def test_small_batches_change_no_answer(question, monkeypatch):
    expected = answer(*question.split())
    monkeypatch.setattr(batches, "_RESPONSES_PER_BATCH", 1)
    assert answer(*question.split()) == expected


def test_small_batches_change_no_slice_and_not_their_order(loaded, monkeypatch):
    with store.reading(loaded) as connection:
        runs = [run for run in current_runs(connection) if run.benchmark == "other"]
        expected = fetch_slices(connection, runs, "overall")
        monkeypatch.setattr(batches, "_RESPONSES_PER_BATCH", 1)
        assert fetch_slices(connection, runs[::-1], "overall") == expected
    assert [row["level"] for row in expected.records()] == ["0"] * 4 + ["1"] * 4


def test_some_seeds_of_a_step_do_not_get_the_score_of_them_all(loaded):
    seeds = ["lag-seed1-step2", "lag-seed2-step2", "lag-seed10-step2"]
    alone = {row["model"]: row["accuracy"] for row in answer("leaderboard", *seeds, "--benchmark", "names")}
    for named in (seeds[:2], seeds[1:], seeds):
        [row] = answer("leaderboard", *named, "--recipes", "--benchmark", "names")
        assert row["accuracy"] == approx(np.mean([alone[seed] for seed in named]))
    assert len(set(alone.values())) == 3


def test_a_misspelt_name_is_refused_before_one_that_it_leaves_ambiguous():
    assert 'No run is named "twinn". Did you mean twin' in said("compare", "base", "twinn", code=1)
