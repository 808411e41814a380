"""Each view behind the paper's tables on a few rows, with the answers worked out by hand or by another library."""

import numpy as np
from scipy import stats
from statsmodels.stats.proportion import proportion_confint

from support import rows, table, view


def test_task_accuracy_leaves_blanks_out_and_adjusts_for_chance(load):
    warehouse = load(a4CQ_mcq={"main": "1110.", "task2": "....."}, b_text={"main": "00001", "task2": "11111"})
    assert rows(warehouse, "select task, score from metrics.task_scores where run_id = 1 order by item_id") == [
        *[("main", 1)] * 3,
        ("main", 0),
    ]
    assert rows(warehouse, "select bit_count(task_set) from metrics.run_task_bits order by run_id") == [(1,), (2,)]
    sql = "select task, n, n_correct, accuracy, adjusted_accuracy from metrics.task_accuracy order by run_id, task"
    assert table(warehouse, sql) == [("main", 4, 3, 0.75, 2 / 3), ("main", 5, 1, 0.2, 0.2), ("task2", 5, 5, 1, 1)]


def test_the_task_table_has_wilson_intervals_and_leads_with_the_best_run(load):
    warehouse = load(a_mcq={"main": "0000", "task2": "1111"}, b_mcq={"main": "1110"})
    sql = """
        select model, task, binom_se, ci_low_wilson, ci_high_wilson, chance_adjusted_ci_low, above_chance_p
        from layouts.task_accuracy order by row_order
    """

    def expected(k, se, p):
        low, high = proportion_confint(k, 4, alpha=2 * stats.norm.sf(1.96), method="wilson")
        return se, low, high, (low - 0.2) / 0.8, p

    assert table(warehouse, sql) == [
        ("b", "Target1", *expected(3, 3**0.5 / 8, 4 * 0.2**3 * 0.8 + 0.2**4)),
        ("a", "Task6", *expected(4, 0, 0.2**4)),
        ("a", "Target1", *expected(0, 0, 1)),
    ]


def test_difficulty_bins_are_closed_above_and_drop_scenes_outside(load):
    facts = {"total_blocks": [8, 9, 11, 101], "num_columns": [2, 3, 5, 15], "num_layers": [4, 3, 4, 7]}
    warehouse = load(a_text={"main": "1011", **facts})
    sql = "select factor, bin, n, n_correct from metrics.difficulty_accuracy order by factor, position"
    assert rows(warehouse, sql) == [
        ("fill_ratio", "Dense", 3, 2),
        ("fill_ratio", "Sparse", 1, 1),  # 11 / 20 is exactly the bound.
        ("num_columns", "3-5", 2, 1),
        ("num_layers", "3", 1, 0),
        ("num_layers", "4", 2, 2),
        ("num_layers", "7", 1, 1),
        ("total_blocks", "4-8", 1, 1),
        ("total_blocks", "9-12", 2, 1),
    ]
    assert rows(
        warehouse, "select factor_name, bin, n_incorrect from layouts.difficulty order by row_order limit 2"
    ) == [
        ("Number of objects", "4-8", 0),
        ("Number of objects", "9-12", 1),
    ]


def test_slices_pool_the_runs_and_keep_their_empty_cells(load):
    facts = {"object_type": ["cube", "cube", "can", ""], "total_blocks": [5, 10, 5, 5]}
    warehouse = load(a_text={"main": "10.1", **facts}, b_text={"main": "1110"})
    assert rows(warehouse, "select run_id, object_type, n, accuracy from metrics.object_accuracy order by all") == [
        (1, "cube", 2, 0.5),
        (2, "can", 1, 1),
        (2, "cube", 2, 1),
    ]
    assert rows(warehouse, "select model, n_incorrect from layouts.objects order by row_order") == [
        ("a", 1),
        ("b", 0),
        ("b", 0),
    ]
    slices = rows(warehouse, "select object_type, bin, n, accuracy from metrics.pooled_slices where task = 'main'")
    assert len(slices) == 2 + 5 + 2 * 5
    assert {row for row in slices if row[2]} == {
        ("cube", None, 4, 0.75),
        ("can", None, 1, 1),
        (None, "4-8", 5, 0.8),
        (None, "9-12", 2, 0.5),
        ("cube", "4-8", 2, 1),
        ("cube", "9-12", 2, 0.5),
        ("can", "4-8", 1, 1),
    }
    assert {row[3] for row in slices if not row[2]} == {None}


def test_summation_cells_count_only_scenes_with_all_three_scores(load):
    warehouse = load(a_text={"task5": "11100.1", "task8": "1110011", "main": "110101."}, b_text={"main": "1111111"})
    assert table(warehouse, "from metrics.summation_cells order by visible_score desc, hidden_score desc") == [
        (1, 1, 1, 3, 2, 2 / 3),
        (1, 1, 0, 0, 0, None),
        (1, 0, 1, 0, 0, None),
        (1, 0, 0, 2, 1, 0.5),
    ]
    sql = "select cell, share_of_scenes, overall_main_accuracy, overall_n from layouts.summation order by row_order"
    assert rows(warehouse, sql) == [
        ("V+ H+", 0.6, 0.6, 5),
        ("V+ H-", 0, 0.6, 5),
        ("V- H+", 0, 0.6, 5),
        ("V- H-", 0.4, 0.6, 5),
    ]


COUNTS = {
    "task5": "100001",
    "task5_pred": [5, 4, 7, 10.5, 3, 5],
    "task5_gt": [5] * 6,
    "task8": "100101",
    "task8_pred": [1, 0, 3, 1.1, "many", 1],
    "task8_gt": [1] * 6,
    "main": "100000",
    "main_pred": [7, 5, 8, 12.6, 4, 8],
    "main_gt": [7] * 6,
}


def test_composition_uses_errors_and_keeps_decimals(load):
    warehouse = load(a_text=COUNTS, b_text=COUNTS | {"main_pred": [0.1] * 6}, c_mcq=COUNTS)
    # Residuals: 0, 0, -3, 0 and 1. The row with "many" is left out.
    r, p = stats.pearsonr([6, 4, 10, 11.6, 6], [7, 5, 8, 12.6, 8])
    assert table(warehouse, "from metrics.composition where run_id = 1") == [(1, 5, r, 0.6, 2, 0.5, 0.8, -0.4)]
    sql = "select model, prediction_correlation_r, prediction_correlation_p from layouts.composition order by all"
    assert table(warehouse, sql) == [("a", r, p), ("b", None, None)]


def test_summary_uses_counts_where_there_are_any_and_scores_elsewhere(load):
    warehouse = load(a_text=COUNTS | {"task10": "111000"}, c4CQ_mcq=COUNTS | {"task10": "111111", "task11": "1000.."})
    assert table(warehouse, "from metrics.run_summary order by run_id") == [
        (1, 1 / 6, 1 / 3, 1 / 2, 0.5, 0.6),
        (2, -1 / 9, 1 / 9, 1 / 3, 0.5, 1 / 3),
    ]


def test_wrong_answers_keep_fillers_apart(load):
    labels = ["correct", "low_by_1", "low_by_1", "low_by_1_fallback_unique_0", ""]
    warehouse = load(a_mcq={"main": "1000.", "main_choice_type": labels}, b_image={"main": "0", "main_verdict": ["no"]})
    assert rows(warehouse, "select label, n_picked, n_total from metrics.wrong_answers order by all") == [
        ("low_by_1", 2, 4),
        ("low_by_1_fallback_unique_0", 1, 4),
    ]
    sql = "select reason, chance_adjusted_preference, above_chance_p from layouts.wrong_answers order by row_order"
    assert table(warehouse, sql) == [("Low By 1", 0.375, 1 - 0.8**4 - 0.8**4), ("Low By 1", 0.0625, 1 - 0.8**4)]


def test_a_joint_edge_needs_all_three_scores(load):
    warehouse = load(a_text={"task3": "11101.", "task4": "110111", "task5": "100011"})
    joint = "where edge = 'task3&task4->task5'"
    assert rows(warehouse, f"select met, dependent from metrics.scene_edges {joint} order by item_id") == [
        (1, 1),
        (1, 0),
        (0, 0),
        (0, 0),
        (1, 1),
    ]
    sql = f"select * exclude (run_id, edge) from metrics.edge_counts {joint}"
    assert table(warehouse, sql) == [(5, 3, 2, 2, 2 / 3, 1, 2 / 3, False)]
    sql = f"select n, n_both, rate from analysis.hierarchy {joint} order by conditional"
    assert table(warehouse, sql) == [(3, 2, 2 / 3), (2, 2, 1)]


def test_a_run_is_included_from_twenty_scenes_on_each_side(load):
    def run(n_met):
        return {"task3": "1" * n_met + "0" * 20, "task4": "1" * (n_met + 20), "task5": "1" * n_met + "0001" * 5}

    warehouse = load(a_text=run(20), b_text=run(19))
    sql = "select model, included, marginal_lift from paper.tableF_per_responder_lift_text"
    assert rows(warehouse, sql) == [("a", True, 0.75), ("b", False, None)]


def test_relations_run_in_both_directions(load):
    scores = {"task2": "1100", "task6": "1110", "task7": "0011", "task3": "1000", "task4": "1100", "task5": "1110"}
    scores |= {"task8": "1010", "main": "1111"}
    without_task7 = {task: cells for task, cells in scores.items() if task != "task7"}
    warehouse = load(a_text=without_task7, dapo_text=scores, human_frq=scores)
    sql = """
        select forward, backward from metrics.relation_scores
        where relation ~ '(Hidden|Internal).*' and run_id < 3 order by run_id, relation
    """
    assert table(warehouse, sql) == [(1, None), (1, 2 / 3), (0.75, 0.5), (2 / 3, 3 / 5)]
    sql = """
        select model, referential_chain, visible_support from layouts.summary
        where "group" = 'trained_text' order by row_order
    """
    assert table(warehouse, sql) == [("dapo", 2 / 3, 1), ("human", 3 / 5, 0.5)]


def test_rotation_correlations_select_scenes_where_either_task_varies(load):
    warehouse = load(a_text={"task10": "110010", "main": "100011"}, b_text={"task10": "00001.", "main": "101110"})
    sql = "select task, correlation_type, n, r from metrics.rotation_correlations where run_id = 1 order by all"
    assert table(warehouse, sql) == [
        ("main", "naive", 6, 1 / 3),
        ("main", "within_scene", 5, 1 / 6),
        ("task10", "naive", 6, None),
        ("task10", "within_scene", 2, None),
    ]


def test_bundle_correlations_use_the_scenes_where_the_bundle_varies(load):
    warehouse = load(
        a_text={"task5": "11001", "task8": "10.01", "main": "11001", "task10": "11010"},
        b_text={"task5": "01100", "main": "0110."},
    )
    summation = "where bundle = 'Summation Mechanism'"
    sql = f"select list(points / 27720 order by item_id) from metrics.bundle_scores {summation} and run_id = 1"
    assert rows(warehouse, sql) == [([1, 0.5, 0, 0, 1],)]
    # The last scene varies although b has no total there.
    sql = f"select list(varies order by item_id), list(n order by item_id) from metrics.bundle_scenes {summation}"
    assert rows(warehouse, sql) == [([True, True, True, False, True], [2, 2, 2, 2, 1])]
    x, y = [0.5, -0.5, -0.25, 0.25, -0.5, 0.5, 0, 0, 0], [0.5, -0.5, 0, 0, -0.5, 0.5, 0, 0, 0]
    sql = f"select n_tasks, n_varying, n, r from metrics.pooled_bundle_correlations {summation}"
    assert table(warehouse, sql) == [(2, 4, 9, np.corrcoef(x, y)[0, 1])]
    sql = f"select n_tasks, n, r from metrics.run_bundle_correlations {summation} order by run_id"
    assert table(warehouse, sql) == [(2, 4, np.corrcoef([1, 0.5, 0, 1], [1, 1, 0, 1])[0, 1]), (1, 3, 1)]
    sql = "select n_varying, n, r from metrics.run_bundle_correlations where bundle = 'Mental Rotation 90'"
    assert table(warehouse, sql) == [(0, 5, 1 / 6)]
    sql = f"select model, p from layouts.bundle_correlations {summation} order by level, model"
    assert table(warehouse, sql) == [
        ("aggregate", stats.pearsonr(x, y).pvalue),
        ("a", stats.pearsonr([1, 0.5, 0, 1], [1, 1, 0, 1]).pvalue),
        ("b", 0),
    ]


def test_a_hierarchy_bundle_that_varies_nowhere_has_no_correlation(load):
    warehouse = load(a_text={"task5": "1100", "main": "1100"})
    assert rows(warehouse, "select kind, r from metrics.run_bundle_correlations order by all") == [
        ("hierarchy", None),
        ("hierarchy", None),
        ("rotation", 1),
    ]


def test_camera_effects_agree_with_welchs_and_the_paired_t_test(load):
    warehouse = load(a_text={"main": "01010111110001..1011", "task2": "1" * 20})
    sql = "select factor, n_levels, low_level, high_level from metrics.camera_ranges order by all"
    assert rows(warehouse, sql) == [("offset", 2, 3, 12.5), ("perspective", 2, 0, 1)]
    strong, weak = [1, 1, 1, 1, 1, 0, 1, 0, 1], [0, 0, 0, 1, 1, 0, 0, 1, 1]
    welch = stats.ttest_ind(strong, weak, equal_var=False)
    sql = "select delta, t, df from metrics.camera_unpaired where factor = 'perspective' order by task"
    assert table(warehouse, sql) == [(1 / 3, welch.statistic, welch.df), (0, None, None)]
    paired = stats.ttest_1samp([1, 0.5, 0, 1, -0.5], 0)
    assert table(warehouse, "select factor, n_poses, delta, t from metrics.camera_paired order by task, factor") == [
        ("offset", 4, 0, None),
        ("perspective", 5, 0.4, paired.statistic),
        ("offset", 5, 0, None),
        ("perspective", 5, 0, None),
    ]


def test_a_camera_factor_needs_two_levels_and_the_unpaired_test_exactly_two(load):
    views = [f"set/s/v/offset{offset}_fov1_dist1" for offset in (1, 2, 3)]
    warehouse = load(a_text={"view": views, "main": "011"})
    assert rows(warehouse, "from metrics.camera_unpaired") == []
    assert rows(warehouse, "select factor, n_poses, delta from metrics.camera_paired order by all") == [
        ("offset", 1, 1),
        ("perspective", 0, None),
    ]


def test_pairs_count_a_blank_as_wrong_and_need_ten_common_scenes(load):
    warehouse = load(
        b_text={"main": "11111110.0"},
        a_text={"main": "1000000010"},
        c_text={"view": [view(index) for index in range(1, 11)], "main": "0000000011"},
    )
    sql = "select model_a, model_b, n_common, only_a, only_b from metrics.run_pairs order by rank_a, rank_b"
    assert rows(warehouse, sql) == [("b", "a", 10, 6, 1), ("b", "c", 9, 0, 0), ("a", "c", 9, 0, 0)]
    sql = "select p_mcnemar, p_mcnemar_fdr, is_adjacent from paper.table6_mcnemar_object_counting_text"
    assert table(warehouse, sql) == [(16 / 128, 16 / 128, True), (None, None, False), (None, None, True)]


def test_pooled_lift_uses_scenes_where_either_prerequisite_varies(load):
    warehouse = load(
        a_text={"task3": "11010", "task4": "11101", "task5": "11010"},
        human_frq={"task3": "10111", "task4": "11110", "task5": "00101"},
    )
    assert rows(warehouse, "select subset, run_id from metrics.subset_runs order by all") == [
        ("all", 1),
        ("all", 2),
        ("models_only", 1),
    ]
    joint = "where edge = 'task3&task4->task5' and subset = 'all'"
    # In the last scene neither run meets the prerequisite, but each of its tasks varies.
    assert rows(warehouse, f"select varies, n_met, n_both from metrics.edge_scenes {joint} order by item_id") == [
        (False, 2, 1),
        (True, 1, 1),
        (True, 1, 1),
        (True, 1, 0),
        (True, 0, 0),
    ]
    chi_squared = stats.chi2_contingency([[2, 1], [2, 3]], correction=False).statistic
    sql = f"select n, naive_lift, n_varying, ws_met, ws_unmet, chi_squared, r_within from metrics.pooled_lift {joint}"
    assert table(warehouse, sql) == [(10, 0.2, 4, 2 / 3, 0.4, chi_squared, 0.5 / (1.5 * 2.5) ** 0.5)]
    assert len(rows(warehouse, "from metrics.tested_lifts")) == 3


def test_a_lift_on_under_ten_rows_is_not_reported(load):
    warehouse = load(a_text={"task3": "11001", "task5": "11001"}, b_text={"task3": "0011.", "task5": "00110"})
    assert rows(warehouse, "select n, ws_lift from metrics.pooled_lift") == [(9, 1)]
    assert rows(warehouse, "from paper.tableF_within_scene_lift_text") == []
