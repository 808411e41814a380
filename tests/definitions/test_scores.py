"""What each key of a definition does to the numbers. The expected values are worked out here, apart from the SQL."""

import shutil
from itertools import pairwise
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy import stats

import spatialiq

from support import ingest, repeated_keys, said, write_table

RNG = np.random.default_rng(0)


def responses(model, task, scores, prefix=None, **columns):
    """Return a row per character of `scores`, in which a dot is a blank. A column is a list, repeated as needed."""
    return [
        {
            "model": model,
            "task": task,
            "item": f"{task if prefix is None else prefix}{index}",
            "score": score.strip("."),
        }
        | {name: values[index % len(values)] for name, values in columns.items()}
        for index, score in enumerate(scores)
    ]


def random_scores(n):
    return "".join(RNG.choice(["0", "1"], n))


SIZES = {"a": 60, "b": 24, "c": 9}
MIXED = [
    row
    for model in ("x", "y", "z", "short")
    for task, n in SIZES.items()
    for row in responses(model, task, random_scores(n), cluster=range(12), size=[1, 2, 3, 4, 5], side="lr")
    if (model, task) != ("short", "c")
]
CHAIN = [f"t{index:03}" for index in range(70)]

# For each benchmark, its definition and its rows.
BENCHMARKS = {
    "uneven": (
        '[composites.overall]\nmean = "tasks"',
        responses("x", "few", "10" * 5) + responses("x", "many", "10" * 500),
    ),
    "mixed": (
        """
        factors = ["size", "side"]
        chance = 0.25
        bins = { size = [2, 4] }
        tasks.c.chance = 0.5
        composites.overall.weights = { a = 1, b = 1, c = 2 }
        composites.pooled.tasks = ["a", "b"]
        composites.nested.weights = { pooled = 3, c = 1 }
        composites.even.mean = "tasks"
        """,
        MIXED,
    ),
    "circular": (
        """
        chance = 0.5
        composites.overall.all_or_nothing = true
        composites.by_pair.all_or_nothing = "pair"
        """,
        responses("x", "t", "1111" + "1110" + "1100" + "111.", cluster="aaaabbbbccccdddd", pair="eeffgghhiijjkkll")
        + responses("y", "t", "1111" + "1111" + "0100" + "1111", cluster="aaaabbbbccccdddd", pair="eeffgghhiijjkkll"),
    ),
    "holes": (
        "composites.overall.all_or_nothing = true",
        responses("full", "t", "111011", cluster="aabbcc") + responses("holed", "t", "111", cluster="aabbcc"),
    ),
    "lacking": (
        "composites.strata = { weights = { t = 1, u = 1 }, stratified = true }",
        responses("x", "t", "1110", "") + responses("x", "u", "1000", "") + responses("y", "t", "1110", ""),
    ),
    "unsure": (
        'tasks.answer = { needs = ["see"], pair_on = "cluster" }',
        responses("x", "see", "1.11", cluster="aabb") + responses("x", "answer", "11", cluster="ab"),
    ),
    "spelled": (
        'factors = ["side", "size"]',
        responses("x", "t", "1010", side=["left", "Left", "up", "up"], size=[1, 1, 2, 2])
        + responses("y", "t", "1110", side=["LEFT", "left", "up", "up"], size=[1, 1, 2, 3]),
    ),
    "by_row": (
        "",
        [
            row
            for model in "xy"
            for task, level in (("t", "easy"), ("u", "hard"))
            for row in responses(model, task, "10", "", level=[level])
        ],
    ),
    "silent": ('unscored = "wrong"', responses("x", "t", "10..", prediction=["a", "b", "", ""], truth="a")),
    "strict": ('unscored = "wrong"', responses("x", "t", "111.......") + responses("y", "t", "1111100000")),
    "options": (
        'chance = { one_over = "n_options" }',
        responses("x", "t", "1100", n_options=[2, 4]) + responses("x", "u", "10", n_options=[2, ""]),
    ),
    "coin": ("", responses("x", "t", "1010", truth=["yes", "no"]) + responses("x", "u", "10", truth=["left", "right"])),
    "three": (
        'headline = "d"\ntasks.d.needs = ["a", "b", "c"]',
        [
            row
            for task, scores in {"a": "0110111", "b": "1010.11", "c": "1111111", "d": "000001."}.items()
            for row in responses("x", task, scores, "")
        ],
    ),
    "scenes": (
        'ids_per_task = true\ntasks.answer = { needs = ["see"], pair_on = "cluster" }',
        responses("x", "see", "111001", "", cluster="aabbcc")
        + responses("x", "answer", "1101010", "", cluster="aaabbcd"),
    ),
    "chain": (
        "\n".join(f'tasks.{task}.needs = ["{before}"]' for before, task in pairwise(CHAIN)),
        [row for index, task in enumerate(CHAIN) for row in responses("x", task, "10" if index >= 65 else "11", "")],
    ),
    "typed": (
        'tasks.n.answer = "number"\ntasks.pick.answer = "choice"',
        responses("x", "n", "100", prediction=[3, 5, 2.5], truth=[3])
        + responses("x", "pick", "101", prediction="AAA", truth="ABA")
        + responses("x", "plain", "10", prediction=[1, 2], truth=[1])
        + responses("y", "pick", "011", prediction=[""], truth=[""]),
    ),
    "shuffled": (
        'shuffled_options = true\ntasks.pick.answer = "choice"',
        responses("x", "pick", "101", truth="ABA") + responses("y", "pick", "011", truth=[""]),
    ),
    "timed": (
        "",
        responses("x", "t", "1010", seconds=[1, 2, 3, 4], kind="ppqq")
        + responses("y", "t", "1110", seconds=[5, 6, 7, 8], kind="ppqp"),
    ),
}


def write_benchmark(folder, name):
    toml, records = BENCHMARKS[name]
    write_table(folder / name / "results.csv", records)
    (folder / name / "benchmark.toml").write_text(f'name = "{name}"\n{toml}')
    return folder / name


@pytest.fixture(scope="module")
def loaded(empty_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("benchmarks")
    path = Path(shutil.copy(empty_warehouse, folder))
    ingest(path, *(write_benchmark(folder, name) for name in BENCHMARKS))
    return spatialiq.connect(path)


def select(warehouse, columns, view, benchmark, condition="true"):
    frame = warehouse.query(f"select {columns} from {view} where benchmark = '{benchmark}' and {condition}")
    return [tuple(None if pd.isna(cell) else cell for cell in row) for row in frame.itertuples(index=False)]


def weighted_mean(frame, weights):
    """Return the mean, its error and its degrees of freedom. `weights` is keyed by the tasks that a stratum pools."""
    strata = {tasks: rows for tasks in weights if len(rows := frame[frame.task.isin(list(tasks))])}
    shares = {tasks: weights[tasks] / sum(weights[each] for each in strata) for tasks in strata}
    residuals = pd.concat(
        rows.assign(residual=shares[tasks] * (rows.score - rows.score.mean()) / len(rows))
        for tasks, rows in strata.items()
    )
    sums = residuals.groupby("cluster").residual.sum()
    mean = sum(shares[tasks] * rows.score.mean() for tasks, rows in strata.items())
    return mean, np.sqrt(len(sums) / (len(sums) - 1) * (sums**2).sum()), len(sums) - 1


def scores_of(model):
    return pd.DataFrame(MIXED).query("model == @model").astype({"score": float}).set_index("item")


def gains(a, b):
    return scores_of(b).assign(score=scores_of(b).score - scores_of(a).score).dropna()


WEIGHTS = {
    "overall": {"a": 1, "b": 1, "c": 2},
    "pooled": {"ab": 1},
    "nested": {"ab": 3, "c": 1},
    "even": {"a": 1, "b": 1, "c": 1},
}


def test_no_relation_repeats_a_key(loaded):
    assert repeated_keys(loaded.path) == []


def test_a_mean_of_tasks_has_its_own_error(loaded):
    assert select(loaded, "accuracy, se", "analysis.accuracy", "uneven", "task = 'overall'") == [
        approx((0.5, 0.0795), abs=5e-5)
    ]


@pytest.mark.parametrize("model", ["x", "short"])
@pytest.mark.parametrize("composite", WEIGHTS)
def test_a_composites_residuals_are_summed_by_cluster_across_its_tasks(loaded, composite, model):
    found = select(loaded, "accuracy, se", "analysis.accuracy", "mixed", f"(model, task) = ('{model}', '{composite}')")
    assert found == [approx(weighted_mean(scores_of(model), WEIGHTS[composite])[:2])]


@pytest.mark.parametrize("model", ["y", "short"])
@pytest.mark.parametrize("composite", WEIGHTS)
def test_a_difference_in_a_composite_is_estimated_in_the_same_way(loaded, composite, model):
    difference, se, df = weighted_mean(gains("x", model), WEIGHTS[composite])
    [row] = loaded.compare("x", model, task=composite, benchmark="mixed").itertuples()
    assert (row.difference, row.se, row.p) == approx((difference, se, 2 * stats.t.sf(abs(difference) / se, df)))
    assert row.accuracy_b - row.accuracy_a == approx(difference)


def test_a_run_that_lacks_a_weighted_task_is_marked_wherever_its_mean_is_shown(loaded):
    board = loaded.leaderboard(benchmark="mixed")
    assert board[board.is_partial][["model", "coverage"]].to_numpy().tolist() == [["short", 0.5]]
    assert "short on overall (lacks c)" in str(loaded.compare("x", "short", benchmark="mixed").attrs["notes"])
    assert "short on overall (lacks c)" in str(loaded.diagnose("short", benchmark="mixed").attrs["notes"])
    assert "lacks c, and so has 50.0% of the weight" in str(loaded.check("short").detail.tolist())


def test_a_composites_baseline_is_the_same_composite_of_its_tasks_baselines(loaded):
    found = select(loaded, "task, baseline", "analysis.accuracy", "mixed", "model = 'x'")
    expected = {"a": 0.25, "b": 0.25, "c": 0.5, "overall": 0.375, "pooled": 0.25, "nested": 0.3125, "even": 1 / 3}
    assert dict(found) == approx(expected)
    assert select(loaded, "baseline, baseline_answer", "analysis.accuracy", "coin", "is_composite") == [(0.5, None)]


def test_chance_from_an_attribute_is_its_mean_and_needs_every_item(loaded):
    found = select(loaded, "task, baseline, adjusted_accuracy", "analysis.accuracy", "options")
    assert found == [("overall", None, 0.5), ("t", 0.375, approx(0.2)), ("u", None, 0.5)]


def test_slices_have_the_bins_in_order_and_the_weighted_mean_of_each(loaded):
    columns, condition = "factor, level, accuracy, se", "(model, task) = ('x', 'overall')"
    x = scores_of("x")
    levels = {
        ("size", "<=2"): x["size"] <= 2,
        ("size", "(2, 4]"): x["size"].isin([3, 4]),
        ("size", ">4"): x["size"] > 4,
        ("side", "l"): x.side == "l",
        ("side", "r"): x.side == "r",
    }
    assert select(loaded, columns, "analysis.slices", "mixed", condition) == [
        approx((*level, *weighted_mean(x[rows], WEIGHTS["overall"])[:2])) for level, rows in levels.items()
    ]


def test_a_comparison_by_factor_takes_bins_or_exact_values(loaded):
    binned, exact = (
        loaded.compare("x", "y", task="overall", by=by, benchmark="mixed") for by in ("size", "items.size")
    )
    assert (binned.level.tolist(), exact.level.tolist()) == (["<=2", "(2, 4]", ">4"], list("12345"))
    top = weighted_mean(gains("x", "y").query("size == 5"), WEIGHTS["overall"])[:2]
    assert [tuple(each[["difference", "se"]].iloc[-1]) for each in (binned, exact)] == [approx(top)] * 2


def test_an_attribute_needs_no_definition_but_must_be_the_items_own(loaded):
    assert sorted(select(loaded, "item, attribute, value", "item_attributes", "timed")) == [
        ("t0", "kind", "p"),
        ("t1", "kind", "p"),
        ("t2", "kind", "q"),
    ]
    by_kind = loaded.compare("x", "y", task="t", by="kind", benchmark="timed")
    assert by_kind.n.tolist() == [2, 1, 1]
    assert "The runs differ on kind for 1 item, which have no level." in by_kind.attrs["notes"]
    with pytest.raises(spatialiq.SpatialIQError, match="seconds differs between the runs"):
        loaded.compare("x", "y", by="seconds", benchmark="timed")


def test_all_or_nothing_scores_whole_sets_and_leaves_out_one_with_a_blank(loaded):
    assert select(loaded, "model, task, n, accuracy, baseline", "analysis.accuracy", "circular", "is_composite") == [
        approx(("x", "overall", 3, 1 / 3, 1 / 16)),
        approx(("x", "by_pair", 7, 5 / 7, 1 / 4)),
        approx(("y", "overall", 4, 3 / 4, 1 / 16)),
        approx(("y", "by_pair", 8, 6 / 8, 1 / 4)),
    ]
    [row] = loaded.compare("x", "y", task="overall", benchmark="circular").itertuples()
    assert (row.n, row.difference, row.fixed, row.broken) == approx((3, 1 / 3, 1, 0))


def findings(warehouse, benchmark, check):
    found = warehouse.check(benchmark=benchmark).query("check_name == @check")
    return [(row.model, None if pd.isna(row.task) else row.task, row.detail) for row in found.itertuples()]


def test_a_set_that_lacks_a_row_is_left_out_and_not_passed(loaded):
    scores = select(loaded, "model, n, accuracy", "analysis.accuracy", "holes", "is_composite")
    assert scores == [approx(("full", 3, 2 / 3)), ("holed", 1, 1)]
    [row] = loaded.compare("full", "holed", task="overall").itertuples()
    assert (row.n, row.difference) == (1, 0)
    assert findings(loaded, "holes", "incomplete_sets") == [
        ("holed", "overall", "1 of 2 sets lack a score, and are left out")
    ]


def test_a_run_that_shows_a_set_to_be_larger_changes_the_earlier_runs(warehouse, tmp_path):
    toml, records = BENCHMARKS["holes"]
    Path("benchmark.toml").write_text(f'name = "holes"\n{toml}')
    sizes = []
    for model in ("holed", "full"):
        ingest(warehouse, write_table(f"{model}.csv", [row for row in records if row["model"] == model]))
        sizes += select(spatialiq.connect(warehouse), "n", "analysis.overview", "holes", "model = 'holed'")
    assert sizes == [(2,), (1,)]


def test_listing_the_answers_behind_whole_sets_says_so(loaded):
    listing = loaded.compare("x", "y", task="overall", list="fixed", benchmark="circular")
    assert "These are single answers, whereas the composite counts whole sets of them." in listing.attrs["notes"]


def test_a_run_that_has_every_item_but_lacks_a_task_is_warned_of(loaded):
    detail = "lacks u, and so has 50.0% of the items"
    assert sorted(findings(loaded, "lacking", "partial_coverage")) == [
        ("y", "overall", detail),
        ("y", "strata", detail),
    ]
    notes = loaded.compare("x", "y", task="strata", benchmark="lacking").attrs["notes"]
    assert "Left out: u, not scored in both; a stratified composite counts those as 0 in both runs." in notes


def test_a_prerequisite_with_a_blank_in_the_cluster_is_not_known(loaded):
    assert select(loaded, "n, n_both", "analysis.hierarchy", "unsure") == [(1, 1)] * 2


def test_letter_case_does_not_split_a_level_and_a_real_dispute_is_warned_of(loaded):
    sides = select(loaded, "level, n", "analysis.slices", "spelled", "model = 'x' and task = 't' and factor = 'side'")
    assert sides == [("left", 2), ("up", 2)]
    detail = "the runs differ on size for 1 of its items"
    assert findings(loaded, "spelled", "disputed_attribute") == [("x", None, detail), ("y", None, detail)]


def test_a_column_that_differs_between_an_items_rows_is_no_attribute(loaded):
    assert select(loaded, "attribute", "item_attributes", "by_row") == []
    with pytest.raises(spatialiq.SpatialIQError, match="or between the rows of one item"):
        loaded.compare("x", "y", by="level", benchmark="by_row")


def test_a_chance_that_cannot_be_worked_out_gets_a_note(loaded):
    assert findings(loaded, "options", "unknown_chance") == [
        ("x", "u", "some items have no usable n_options, so chance is not known")
    ]


def test_a_missing_answer_whose_blank_counts_as_wrong_is_warned_of(loaded):
    assert findings(loaded, "silent", "unanswered_scored_zero") == [
        ("x", "t", "2 of 4 answers are missing and scored 0; 2 in the whole run")
    ]


def test_blanks_count_as_wrong_where_the_definition_says_so(loaded):
    columns = "n, accuracy, coverage, n_unscored"
    assert select(loaded, columns, "analysis.accuracy", "strict", "model = 'x'") == [(10, 0.3, 1, 7)] * 2
    assert loaded.compare("x", "y", task="t", benchmark="strict").difference.tolist() == [approx(0.2)]
    assert loaded.check(benchmark="strict").severity.tolist() == ["note"]


def test_wrong_answers_are_broken_down_by_any_number_of_prerequisites(loaded):
    assert select(loaded, "wrong_components, n", "analysis.total_breakdown", "three", "total = 'wrong'") == [
        ("a_only", 1),
        ("b_only", 1),
        ("c_only", 0),
        ("several", 1),
        ("none", 1),
        ("unscored", 1),
    ]
    assert "a is wrong in at least 2 of the 5 wrong answers." in said("diagnose", "x:three", "--warehouse", loaded.path)


def test_a_prerequisite_paired_on_the_cluster_is_met_when_all_its_items_there_are_right(loaded):
    assert select(loaded, "conditional, n, n_both", "analysis.hierarchy", "scenes") == [
        ("dependent_given_prerequisite", 3, 2),
        ("prerequisite_given_dependent", 4, 2),
    ]
    assert select(loaded, "wrong_components, n", "analysis.total_breakdown", "scenes", "total = 'wrong'") == [
        ("see_only", 1),
        ("none", 1),
        ("unscored", 1),
    ]


def test_a_hierarchy_may_have_more_tasks_than_an_integer_has_bits(loaded):
    assert select(loaded, "count(distinct edge)", "analysis.hierarchy", "chain") == [(69,)]
    assert select(loaded, "component, first_failure, n", "analysis.first_failures", "chain") == [("t068", "t065", 1)]


def test_only_a_task_answered_with_a_number_has_error_sizes(loaded):
    assert select(loaded, "task, mean_absolute_error, bias", "analysis.counting_errors", "typed") == [
        approx(("n", 2.5 / 3, 0.5))
    ]


@pytest.mark.parametrize(("benchmark", "borrowed"), [("typed", [("y", "A", 1), ("y", "B", 1)]), ("shuffled", [])])
def test_letters_are_borrowed_unless_the_options_are_shuffled(loaded, benchmark, borrowed):
    found = select(loaded, "model, correct_letter, n_correct", "analysis.letter_accuracy", benchmark)
    assert found == [("x", "A", 2), ("x", "B", 0), *borrowed]
