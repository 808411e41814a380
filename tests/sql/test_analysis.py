"""Each view in `analysis` on a few rows. Scenes come four to a pose, and a pose to a structure."""

import itertools

import numpy as np
from scipy import stats

from support import CAMERAS, rows, table


def test_a_baseline_uses_the_runs_own_truths_or_else_those_of_its_modality(load):
    warehouse = load(
        a_text={"main": "1000.0", "main_pred": "3.99.9", "main_gt": ["3", "3.0", "4", "5", "4", "6"]},
        b_text={"main": "..100"},
        c_text={"main": "0000000."},
        d_text={"main": "00", "main_pred": "..", "main_gt": "33"},
        e4CQ_mcq={"main": "10"},
        image_f={"main": "10"},
    )
    sql = "select baseline, baseline_answer, coverage, n_unscored, n_unanswered from analysis.accuracy order by model"
    assert table(warehouse, sql) == [
        (2 / 5, "3", 5 / 8, 1, 1),
        (2 / 3, "4", 3 / 8, 2, None),  # Borrowed from a.
        (None, None, 7 / 8, 1, None),  # Nobody knows the truth of its last scene.
        (1, "3", 2 / 8, 0, 2),
        (0.25, None, 2 / 8, 0, None),
        (None, None, 2 / 8, 0, None),
    ]


def test_the_overview_has_each_runs_headline(load):
    warehouse = load(qwen_text={"main": "10", "task2": "11"}, b_text={"task2": "11"})
    assert rows(warehouse, "select display_name, task, accuracy from analysis.overview") == [("Qwen", "main", 0.5)]


def test_clusters_that_agree_within_double_the_error_but_never_shrink_the_interval(load):
    warehouse = load(a_text={"main": "11110000" * 5, "task2": "1100" * 10})
    sql = "select se, design_effect, ci_high - ci_low from analysis.accuracy order by task"
    t = stats.t.isf(0.025, 9)
    assert table(warehouse, sql) == [(1 / 6, 40 / 9, t / np.sqrt(9 + t * t)), (None, None, t / np.sqrt(40 + t * t))]


def test_hierarchy_names_both_directions(load):
    warehouse = load(a_text={"task3": "1111" + "1100" + "0000", "task5": "1110" + "0001" + "11.1"})
    sql = "select prerequisite, dependent, conditional, n, n_clusters, rate, se from analysis.hierarchy"
    assert table(warehouse, sql) == [
        ("task3", "task5", "dependent_given_prerequisite", 6, 2, 0.5, 1 / 3),
        ("task3", "task5", "prerequisite_given_dependent", 7, 3, 3 / 7, np.sqrt(1.5 * (144 + 9 + 81) / 49) / 7),
    ]


def test_a_condition_that_is_never_met_gives_null(load):
    warehouse = load(a_text={"task3": "00000000", "task5": "10001000"})
    assert rows(warehouse, "select n, rate, ci_low from analysis.hierarchy") == [(0, None, None), (2, 0, 0)]


def test_dependence_is_not_fooled_by_ability(load):
    rng, runs = np.random.default_rng(0), {}
    for name, ability in (("a_text", 0.1), ("b_text", 0.5), ("c_text", 0.9), ("d3CQ_mcq", 0.5)):
        task3, task5, main = (rng.random((3, 3200)) < ability).astype(int)
        main = np.where(rng.random(3200) < 0.5, task5, main)
        runs[name] = {"task3": task3, "task5": task5, "main": main}
    sql = "select pool, n_runs, slope, ci_low, ci_high, pooled_lift from analysis.dependence"
    alone, _, unrelated, related = rows(load(**runs), sql)
    assert alone[:5] == ("mcq", 1, None, None, None)
    assert unrelated[3] < 0 < unrelated[4] < 0.1 < 0.35 < unrelated[5]
    assert 0.4 < related[3] < 0.5 < related[4] < 0.6


def test_error_sizes_leave_out_choices_blanks_and_words(load):
    answers = {"main": "1000" + "000.", "main_pred": ["5", "4", "2", "many", "7", "5.5", "", "9"], "main_gt": "5" * 8}
    warehouse = load(a_text=answers, a_mcq=answers)
    sql = "select n, mean_absolute_error, bias, n_too_low, n_too_high, n_off_by_one, bias_ci_high, absolute_ci_low"
    assert table(warehouse, f"{sql} from analysis.counting_errors") == [
        (5, 1.3, -0.3, 2, 2, 1, -0.3 + stats.t.isf(0.025, 1) * 2 * 3.1 / 5, 1.3 - stats.t.isf(0.025, 1) * 2 * 0.1 / 5)
    ]


def test_wrong_totals_are_traced_to_the_first_wrong_task(load):
    tasks = {
        "main": "00000001",
        "task5": "0001110" + "0",
        "task8": "11100.0" + "0",
        "task3": "0111111" + "0",
        "task4": "00.1111" + "1",
        "task2": "1110111" + "1",
        "task6": "1110011" + "1",
        "task7": "1111011" + "1",
    }
    warehouse = load(a_text=tasks, b_text={"main": "0", "task5": "0"})
    sql = "select model, total, wrong_components, n, n_totals from analysis.total_breakdown where n > 0"
    assert rows(warehouse, sql) == [
        ("a", "wrong", "visible_only", 3, 7),
        ("a", "wrong", "hidden_only", 2, 7),
        ("a", "wrong", "both", 1, 7),
        ("a", "wrong", "unscored", 1, 7),
        ("a", "right", "both", 1, 1),
    ]
    sql = "select component, first_failure, n, n_failures from analysis.first_failures where model = 'a'"
    assert rows(warehouse, sql) == [
        *[("task5", cause, 1, 4) for cause in ("task3", "task4", "none", "unscored")],
        *[("task8", cause, 1, 3) for cause in ("task2", "task6", "none")],
    ]


def test_camera_effects_are_clustered_by_structure(load):
    poses = ["0101", "0101", "0001", "0001", "1111", "1111"]
    views = [f"set/s{index // 2}/pose{index}/{camera}" for index in range(6) for camera in CAMERAS]
    warehouse = load(image_a={"view": views, "main": "".join(poses)})
    test = stats.ttest_1samp([1, 0.5, 0], 0)
    sql = "select n_poses, n_clusters, difference, ci_low, ci_high, p from analysis.camera_effects"
    assert table(warehouse, f"{sql} where factor = 'perspective'") == [
        (6, 3, 0.5, test.confidence_interval().low, 1, test.pvalue)
    ]


OPTIONS = ["correct", "merge", "merge", "split", "split_fallback_unique_0"]


def picks(choices, *, shift=0, keeps_letters=True):
    """A run that takes these options. The right one's letter moves on with each scene."""
    run = {"main": [int(each == 0) for each in choices], "main_choice_type": [OPTIONS[each] for each in choices]}
    letters = {
        "main_pred": ["ABCDE"[(scene + each + shift) % 5] for scene, each in enumerate(choices)],
        "main_gt": ["ABCDE"[(scene + shift) % 5] for scene in range(len(choices))],
    }
    return run | letters if keeps_letters else run


def revealing_runs():
    return {f"w{option}_mcq": picks([option] * 200) for option in range(1, 5)}


def test_distractors_are_tested_against_the_share_of_options_that_carry_them(load):
    guesses = list(itertools.islice(itertools.cycle(range(5)), 200))
    warehouse = load(
        **revealing_runs(),
        blind_mcq=picks(guesses, keeps_letters=False),
        few3CQ_mcq=picks(guesses),
        lured_mcq=picks([1] * 120 + [0] * 80, keeps_letters=False),
        shuffled_mcq=picks(guesses, shift=1),
    )
    sql = (
        "select label, base_label, is_filler, rate, share_of_wrong, guess_low, guess_high, p from analysis.distractors"
    )
    assert table(warehouse, f"{sql} where model = 'blind'") == [
        ("merge", "merge", False, 0.4, 0.5, 0.4, 0.4, 0.5),
        ("split", "split", False, 0.2, 0.25, 0.2, 0.2, 0.5),
        ("split_fallback_unique_0", "split", True, 0.2, 0.25, None, None, None),
    ]
    expected = stats.ttest_1samp([1] * 30 + [0] * 20, 0.4, alternative="greater").pvalue
    assert table(warehouse, f"{sql} where model = 'lured'") == [("merge", "merge", False, 0.6, 1, 0.4, 0.4, expected)]
    assert rows(warehouse, "select count(*), count(p) from analysis.distractors where model = 'few3CQ'") == [(3, 0)]


def test_a_preference_among_wrong_answers_is_not_diluted_by_skill(load):
    warehouse = load(**revealing_runs(), able_mcq=picks([0, 0, 0, 1] * 40 + [0, 0, 0, 3] * 10, keeps_letters=False))
    sql = "select rate, p > 0.99, share_of_wrong, guess_high_of_wrong, p_of_wrong from analysis.distractors"
    expected = stats.ttest_1samp([1] * 40 + [0] * 10, 0.5, alternative="greater").pvalue
    assert table(warehouse, f"{sql} where model = 'able' and label = 'merge'") == [(0.2, True, 0.8, 0.5, expected)]


def test_options_that_nobody_picked_widen_the_bounds_or_stop_the_test(load):
    partly_known = revealing_runs() | {"w2_mcq": picks([2] * 50 + [0] * 150)}
    sql = "select guess_low, guess_high from analysis.distractors where model = 'w1'"
    assert table(load(**partly_known), sql) == [(0.25, 0.4)]
    assert rows(load(w2_mcq=picks([2] * 19 + [0] * 181)), sql) == [(None, None)]


def test_a_run_that_saw_other_options_is_not_tested(load):
    known = revealing_runs()
    known["w3_mcq"]["main_choice_type"][100:] = ["other"] * 100
    warehouse = load(**known, a_mcq=picks([3] * 200, keeps_letters=False))
    assert rows(
        warehouse, "select model, count(p) from analysis.distractors where label = 'split' group by all order by all"
    ) == [
        ("a", 0),
        ("w3", 1),
    ]


def test_letters_are_borrowed_from_the_majority_when_a_later_run_brings_them(load):
    sql = "select correct_letter, n, n_correct, is_borrowed from analysis.letter_accuracy where model = 'a'"
    assert rows(load(a_mcq={"main": "1000"}), sql) == []
    lettered_runs = {
        f"{name}_mcq": {"main": "1111", "main_gt": key}
        for name, key in zip("bcd", ["AABC", "aabD", "BBAE"], strict=True)
    }
    assert rows(load(**lettered_runs), sql) == [("A", 2, 1, True), ("B", 1, 0, True)]
    assert rows(load(), sql.replace("'a'", "'d'"))[0] == ("A", 1, 1, False)
