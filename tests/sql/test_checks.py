"""Each check, on either side of its threshold."""

from support import rows, view


def found(warehouse, check_name):
    sql = f"select model, severity, detail from checks.findings where check_name = '{check_name}'"
    return rows(warehouse, sql)


def test_missing_items_scores_and_answers_warn_from_their_thresholds(load):
    warehouse = load(
        a_text={"main": "0" * 200, "main_pred": ".." + "12" * 99, "task1": "." * 200},
        b_text={"main": "0" * 189 + ".", "main_pred": "." + "123" * 63},
        c_text={"main": "0" * 187 + "..", "task2": "." * 189, "task2_pred": "1" * 189},
    )
    assert found(warehouse, "partial_coverage") == [
        ("b", "warning", "is scored on 189 items, 94.5% of those loaded"),
        ("c", "warning", "has 189 of the 200 items that are loaded (94.5%)"),
    ]
    assert found(warehouse, "unscored_items") == [
        ("c", "warning", "189 of 189 items are unscored (100.0%), and left out"),
        ("c", "warning", "2 of 189 items are unscored (1.1%), and left out"),
        ("b", "note", "1 of 190 items are unscored (0.5%), and left out"),
    ]
    assert found(warehouse, "unanswered_scored_zero") == [
        ("a", "warning", "2 of 200 answers are missing and scored 0; 2 in the whole run"),
        ("b", "note", "1 of 189 answers are missing and scored 0; 1 in the whole run"),
    ]


def test_a_score_that_contradicts_its_answer_is_a_warning(load):
    warehouse = load(
        a_text={"main": "1001", "main_pred": ["4", "3.0", "3", "3"], "main_gt": "3333"},
        b_text={"main": "1010", "main_pred": ["three", "two", "+3", "4"], "main_gt": "3333"},
        c_mcq={"main": "110", "main_pred": "aBC", "main_gt": "AAB"},
        d_text={"main": "110", "main_pred": "3..", "main_gt": "333"},
        image_e={"main": "1100", "main_verdict": ["correct", "incorrect", "correct", ""]},
        image_f={"main": "10", "main_verdict": ["yes", "no"]},
    )
    assert found(warehouse, "score_contradicts_answer") == [
        ("a", "warning", "wrong or missing answers scored 1: 1; right answers scored 0: 2"),
        ("c", "warning", "wrong or missing answers scored 1: 1; right answers scored 0: 0"),
        ("d", "warning", "wrong or missing answers scored 1: 1; right answers scored 0: 0"),
        ("e", "warning", "wrong or missing answers scored 1: 1; right answers scored 0: 1"),
    ]
    unanswered = [(model, detail[:6]) for model, _, detail in found(warehouse, "unanswered_scored_zero")]
    assert unanswered == [("b", "1 of 4"), ("d", "1 of 3"), ("e", "1 of 4")]


def test_nothing_right_on_two_tasks_is_a_warning(load):
    warehouse = load(
        a_text={"main": "0" * 50, "task2": "0" * 50},
        b_text={"main": "0" * 50, "task2": "0" * 49 + "1"},
        c_text={"main": "0" * 100},
    )
    assert found(warehouse, "never_right") == [("a", "warning", "all 100 of its scores are 0")]


def test_a_scene_outside_the_bins_or_with_no_structure_is_a_warning(load):
    warehouse = load(
        a_text={"view": [view(0), view(1), "lone"], "main": "101", "num_columns": [2, 15, 3]},
        b_text={"view": [view(2), view(3)], "main": "10", "num_columns": ["14", ""]},
    )
    assert found(warehouse, "outside_bins") == [("a", "warning", "num_columns is outside every bin in 2 of its scenes")]
    assert found(warehouse, "unknown_structure") == [
        ("a", "warning", '1 of its views cannot be parsed, such as "lone"')
    ]


def test_a_score_not_above_its_baseline_is_a_note(load):
    warehouse = load(
        a_mcq={"main": "1000" * 10}, b_mcq={"main": "1100" * 10}, c_text={"main": "0001", "main_gt": "7772"}
    )
    assert found(warehouse, "not_above_baseline") == [
        ("a", "note", "25.0% is not clearly above the 20.0% of guessing"),
        ("c", "note", "25.0% is below the 75.0% of always answering 7"),
    ]


def test_one_wrong_answer_nine_times_in_ten_is_a_warning(load):
    warehouse = load(
        a_text={"main": "10" * 10, "main_pred": ["0", "0.0"] * 9 + ["1", "2"]},
        b_text={"main": "10" * 10, "main_pred": "0" * 17 + "123"},
        c_text={"main": "0" * 19, "main_pred": "0" * 19},
        d_text={"main": "1" * 20, "main_pred": "0" * 20},
    )
    assert found(warehouse, "constant_answer") == [("a", "warning", "answers 0 on 90.0% of its answered items")]


def test_accuracy_that_depends_on_the_letter_is_a_note_or_a_warning(load):
    warehouse = load(
        a_mcq={"main": "1" * 150 + "0" * 50 + "1" * 50 + "0" * 150},
        b_mcq={"main": "1" * 150 + "0" * 50 + "1" * 80 + "0" * 120, "main_gt": "A" * 200 + "B" * 200},
        c_mcq={"main": "1" * 150 + "0" * 50 + "1" * 101 + "0" * 99},
        d_mcq={"main": "." * 197 + "111000"},
    )
    assert found(warehouse, "letter_dependence") == [
        (
            "a",
            "warning",
            "right on 75.0% of items whose answer is A, and on 25.0% of the rest (by other runs' letters)",
        ),
        ("b", "note", "right on 75.0% of items whose answer is A, and on 40.0% of the rest"),
    ]


def test_giving_the_total_to_other_tasks_is_a_warning(load):
    def run(**answers):
        columns = {f"{task}_pred": each * 20 for task, each in answers.items()}
        return columns | {"main": "1" * 20, "main_pred": ["9.0"] * 20, "main_gt": ["9.0"] * 20, "task5_gt": "9" * 20}

    # task5's truth is the total, so repeating it there is no fault.
    warehouse = load(a_text=run(task2="9", task3="9", task4="2"), b_text=run(task2="9", task3="3", task5="9"))
    assert found(warehouse, "same_answer_everywhere") == [
        ("a", "warning", "gives the total as its answer to 2 of 3 other tasks, on 100.0% of their scenes")
    ]


def test_absurd_counts_are_a_warning_when_common_or_large(load):
    def run(*odd):
        return {"main": "0" * 300, "main_pred": [*odd, *["30"] * (300 - len(odd))], "main_gt": ["40"] * 300}

    warehouse = load(a_text=run("80", "0"), b_text=run("81", "-1"), c_text=run("2.5", "-1", "-7"), d_text=run("999"))
    assert found(warehouse, "absurd_count") == [
        ("c", "warning", "3 of 300 answers, the most extreme being -7"),
        ("d", "warning", "1 of 300 answers, the most extreme being 999"),
        ("b", "note", "2 of 300 answers, the most extreme being 81"),
    ]
