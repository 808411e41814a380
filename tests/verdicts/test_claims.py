"""An answer says no more than the data do. Each case is a small benchmark of its own, and all share one ingest."""

import shutil
from pathlib import Path

import pytest
from pytest import approx

import spatialiq
from spatialiq.queries.causes import find_cause
from spatialiq.warehouse import sql_folders

from harness_outputs import write_inspect, write_json, write_lmms_eval
from support import ROOT, answer, cli, ingest, rows, said, write_table


def run(model, scores, task="t", **columns):
    """A row for each score. In a string, a dot is a blank and a space leaves the row out."""
    return [
        {"model": model, "task": task, "item": f"{task}{at}", "score": "" if score == "." else score}
        | {name: values[at] for name, values in columns.items()}
        for at, score in enumerate(scores)
        if score != " "
    ]


def on_shared_items(records):
    return [row | {"item": row["item"].removeprefix(row["task"])} for row in records]


def measuring(model, *cases):
    scores, predictions, truths = zip(*cases, strict=True)
    return run(model, scores, prediction=predictions, truth=truths)


def replying(model, *replies, **columns):
    return run(model, "0" * 200, reply=[*replies, *["A"] * (200 - len(replies))], **columns)


TRUTHS = "ABCD" * 25
# Each has the rest of its definition, and its rows.
CASES = {
    "truths": (
        "",
        run("a", "10" * 50, truth=TRUTHS)
        + run("respelled", "10" * 50, truth=[f"({letter.lower()})" for letter in TRUTHS])
        + run("at_limit", "10" * 50, truth="E" * 20 + TRUTHS[20:])
        + run("over_limit", "10" * 50, truth=TRUTHS[:79] + "E" * 21),
    ),
    "rotated": (
        "shuffled_options = true",
        run("a", "10" * 50, truth=TRUTHS) + run("b", "1100" * 25, truth=TRUTHS[::-1]),
    ),
    "tied": ("", run("a", "1100") + run("b", "0011") + run("c", "1000")),
    "level": ("", run("a", "10", "x") + run("a", "01", "y")),
    "edges": ("", run("high", [1, 1, 1, 0.9]) + run("low", [0, 0, 0, 0.1]) + run("mixed", [0, 0, 0, 0.8])),
    "gaps": (
        "",
        run("whole", "10" * 50)
        + run("half", "1" * 50)
        + run("nearly", "10" * 48 + "1 1 ")
        + run("blank", "100" * 32 + "00.."),
    ),
    "strict": ('unscored = "wrong"', run("a", "11..") + run("b", "1000")),
    "sampled": ("", [row | {"repeat": at} for at, scores in enumerate(["1010", "1.10"]) for row in run("a", scores)]),
    "small_task": (
        "",
        [
            *(row for model in "ab" for task in "xy" for row in run(model, "1100" * 25, task)),
            *run("a", "00", "z"),
            *(row for task, size in {"x": 100, "y": 90, "z": 2}.items() for row in run("c", "1" * size, task)),
        ],
    ),
    "side_task": (
        'headline = "x"\ntasks.z.optional = true',
        on_shared_items([*(row for task in "xyz" for row in run("a", "10", task)), *run("b", "10", "x")]),
    ),
    "renamed": (
        "",
        run("a", "1010") + run("b", "1010") + [row | {"item": f"_{row['item']}"} for row in run("c", "1010")],
    ),
    "options": (
        'chance = { one_over = "n_options" }',
        run("two", "1110" * 5, n_options="2" * 20) + run("four", "1100" * 5, n_options="4" * 20),
    ),
    "ratio": ("", measuring("a", (1, 12.4, 10.1), (0, 7.9, 10.1), (1, 8.2, 10.1), (0, 12.9, 10.1))),
    "credit": (
        "",
        measuring("a", (0.5, 8, 10), (1, 9, 10), (0, 20, 10)) + measuring("b", (0.5, 8, 10), (1, 999, 10), (0, 20, 10)),
    ),
    "one_scorer": (
        "",
        measuring("strict", *[(0, 21, 20), (0, 9, 5)] * 5) + measuring("lenient", *[(1, 6, 5), (0, 9, 5)] * 5),
    ),
    "spellings": (
        "",
        measuring("letters", (1, "(A)", "(B)"))
        + measuring("phrases", (1, "A. sofa", "(B)"))
        + measuring("right", (1, "b.", "(B)"))
        + [
            row | {"task": "u"} for row in measuring("words", (1, "No.", "yes")) + measuring("fine", (1, "Yes", "True"))
        ],
    ),
    "lost_repeats": (
        "",
        [
            row | {"repeat": at}
            for at, (a, b) in enumerate([("10" * 20, "10" * 20), ("10" * 20, "1 " * 20)])
            for row in run("a", a) + run("b", b)
        ],
    ),
    "whole_sets": (
        "composites.overall.all_or_nothing = true",
        [row | {"repeat": at} for at in range(2) for row in run("a", "1101", cluster="ppqq")],
    ),
    "rooms": ("", run("a", "1100", cluster=["Room1", "room1", "room2", "room2"])),
    "stray": ("", run("a", "1" * 100) + run("b", "10" * 50) + run("c", "1000" * 25) + run("c", "1", "debug")),
    "heavy_task": (
        'composites.overall.mean = "tasks"',
        [*(row for model in "ab" for row in run(model, "10" * 50, "x")), *run("a", "1000", "y"), *run("b", "1", "y")],
    ),
    "all_partial": ("", run("a", "10" * 45) + run("b", " " * 10 + "100" * 30) + run("c", "1" * 10)),
    "adjusted": (
        "chance = 0.25\ncomposites.overall.chance_adjusted = true",
        run("a", "1000" * 5) + run("b", "1100" * 5),
    ),
    "one_shuffled": (
        "",
        [
            *(row for model in "ab" for row in run(model, "1100" * 25, "x", truth=TRUTHS)),
            *run("a", "0" * 8, "y", truth=TRUTHS),
            *run("b", "1" * 8, "y", truth=TRUTHS[::-1]),
        ],
    ),
    "closeness": (
        "",
        measuring("relative", *[(1, 150, 152), (0, 5, 3), (1, 97, 100)] * 3)
        + measuring("slips", *[(1, 150, 152), (0, 5, 3), (1, 100, 100)] * 3)
        + measuring("lenient", *[(1, 150, 152), (1, 4, 3), (1, 97, 100)] * 3),
    ),
    "metres": ("", measuring("a", (1, 3.2, 3.3), (0, 9, 1.2)) + measuring("b", (0, 3.3, 3.3), (1, 1.3, 1.2))),
    "counts": ("exact_match = true", measuring("a", *[(1, 150, 152), (0, 5, 3), (1, 97, 100)] * 3)),
    "replies": (
        "",
        replying("one_open", "<think>so")
        + replying("two_open", "<think>so", "<think>a</think> then <THINK>b")
        + replying("closed", *["<think>so</think> A", "so</think> A", "The error is small."] * 9)
        + replying("failed", "  Error 503")
        + replying("refused", "API Error: 429")
        + replying("empty", *[""] * 4),
    ),
    "reasons": (
        "",
        on_shared_items(
            row
            for task, reason in {"x": "stop", "y": "length"}.items()
            for row in run("a", "10" * 5, task, finish_reason=[reason] * 2 + ["stop"] * 8)
        ),
    ),
    "slow_fall": (
        "",
        [
            row
            for step, n_right in enumerate([20, 60, 57, 54, 51, 48])
            for row in run(f"rl-step{step}", "1" * n_right + "0" * (100 - n_right))
        ]
        + run("rl-step6", "1" * 5),
    ),
    "cautioned": (
        '[[cautions]]\ntasks = ["y"]\ntext = "Its key leaked."',
        [row for model in "ab" for task in "xy" for row in run(model, "1100", task)],
    ),
}
MINDCUBE_FILES = {"short": ("a", 40), "whole": ("b", 1050), "misnamed": ("MindCube_raw_qa_m_responses", 1050)}


@pytest.fixture(scope="module")
def loaded(empty_warehouse, tmp_path_factory):
    root = tmp_path_factory.mktemp("claims") / "in"
    for name, (definition, records) in CASES.items():
        write_table(root / name / "results.csv", records)
        (root / name / "benchmark.toml").write_text(f'name = "{name}"\n{definition}')
    for model, truths in {"a": TRUTHS, "b": TRUTHS[::-1]}.items():
        records = [{"target": truth, "acc": 1.0} for truth in truths]
        write_lmms_eval("by_row", records, {"acc": 1.0}, folder=root / f"sim__{model}", model_name=model)
    late = [{"acc": None}] * 150 + [{"acc": 1.0}] * 50
    write_lmms_eval("late_scores", late, {"acc": 1.0}, folder=root / "sim__late")
    cut_off = {"output": {"choices": [{"stop_reason": "max_tokens", "message": {"content": "Let me see"}}]}}
    write_inspect(root / "inspect/log.json", ["I", "I"], 0.0, sample=cut_off)
    for model, (name, size) in MINDCUBE_FILES.items():
        records = [
            {"id": f"among_group{at}_q0", "gt_answer": "AB"[at % 2], "answer": "AB"[at % 2]} for at in range(size)
        ]
        write_json(root / name / f"{name}.jsonl", [records[0] | {"finish_reason": "length"}, *records[1:]])
        (root / name / "runs.toml").write_text(f'["{name}.jsonl"]\nmodel = "{model}"')
    warehouse = Path(shutil.copy(empty_warehouse, root.parent))
    ingest(warehouse, root)
    return warehouse


@pytest.fixture(autouse=True)
def _use_it(loaded, _in_a_folder_of_its_own, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(loaded))


def on(benchmark, command, code=0):
    return said(*command.split(), "--benchmark", benchmark, code=code)


def table_of(benchmark, command, names):
    return [tuple(row[name] for name in names.split()) for row in answer(*command.split(), "--benchmark", benchmark)]


def found(benchmark, check_name):
    findings = table_of(benchmark, "check", "check_name model severity detail")
    return [finding[1:] for finding in findings if finding[0] == check_name]


def test_only_the_outvoted_runs_are_warned_of_their_truths():
    assert found("truths", "different_questions") == [
        ("at_limit", "warning", "other runs have another truth for 20 of its 100 items (20.0%)"),
        ("over_limit", "warning", "other runs have another truth for 21 of its 100 items (21.0%)"),
    ]


@pytest.mark.parametrize(
    ("benchmark", "other", "code", "words"),
    [
        ("truths", "at_limit", 0, "Warning: the truth differs on 20 of their 100 shared items (20.0%)"),
        ("truths", "over_limit", 1, "not the same questions"),
        ("by_row", "b", 1, "not the same questions"),
    ],
)
def test_compare_warns_up_to_a_fifth_of_differing_truths_and_then_refuses(benchmark, other, code, words):
    assert words in on(benchmark, f"compare a {other}", code)


@pytest.mark.parametrize(("benchmark", "other"), [("truths", "respelled"), ("rotated", "b")])
def test_respelled_or_declaredly_shuffled_truths_are_the_same_questions(benchmark, other):
    assert "truth" not in on(benchmark, f"compare a {other}")


def test_an_ingest_says_when_it_gives_an_older_run_a_warning(warehouse, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(warehouse))
    cli("ingest", write_table("a.csv", run("a", "10")), "--benchmark", "mine")
    summary = said("ingest", write_table("b.csv", run("b", "1010")), "--benchmark", "mine")
    assert "`spatialiq check` now warns of partial_coverage in a:mine." in summary
    assert summary.endswith("0 warnings for the new run.")


def test_a_tie_names_no_leader_and_no_weakest_task():
    screen = on("tied", "leaderboard")
    assert screen.endswith("a and b tie for the top score among the runs (50.0%).")
    assert screen.count("1= ") == 2
    assert on("level", "diagnose a").endswith("has no one weakest task: it scores 50.0% on x and y.")


def test_an_interval_stays_in_the_possible_range():
    bounds = (
        dict(table_of("edges", "leaderboard", "model ci_high")),
        dict(table_of("edges", "leaderboard", "model ci_low")),
    )
    assert (bounds[0]["high"], bounds[1]["low"]) == (1, 0)
    assert table_of("edges", "compare mixed high", "ci_high") == [(1,)]
    assert table_of("edges", "compare high mixed", "ci_low") == [(-1,)]


def test_a_partial_run_stands_below_the_complete_ones_and_does_not_move_their_ranks():
    assert table_of("gaps", "leaderboard", "model is_partial place place_best") == [
        ("half", True, None, None),
        ("nearly", False, 1, 1),
        ("whole", False, 2, 1),
        ("blank", False, 3, 3),
    ]
    screen = on("gaps", "leaderboard")
    assert screen.index("3 3 blank") < screen.index("- - half 100.0%")


@pytest.mark.usefixtures("quick_figures")
def test_the_page_marks_partial_runs_and_puts_them_last():
    cli("report", "--runs", "half:gaps,whole:gaps,a:tied,b:tied,c:tied", "--output-dir", "out")
    page = Path("out/report.html").read_text(encoding="utf-8")
    for part in ("overview", "board-gaps"):
        last_row = page.partition(f'id="{part}"')[2].partition("</tbody>")[0].rpartition("<tr")[2]
        assert ">half<" in last_row
        assert ">partial</a>" in last_row
    assert page.count(">1=</td>") == 2


def test_every_command_and_view_gives_one_coverage_and_one_score(loaded):
    names = "accuracy ci_low ci_high coverage is_partial n_unscored"
    sql = f"select {names.replace(' ', ', ')} from analysis.accuracy where model = 'half' and task = 'overall'"
    [stored] = rows(loaded, sql)
    assert stored[3:5] == (0.5, True)
    assert table_of("gaps", "leaderboard", names)[0] == stored
    assert table_of("gaps", "diagnose half", names.replace("accuracy", "value"))[0] == stored
    assert tuple(spatialiq.connect(loaded).leaderboard(benchmark="gaps")[names.split()].iloc[0]) == stored


@pytest.mark.parametrize(
    ("benchmark", "command", "words"),
    [
        ("gaps", "leaderboard", "Rows that other runs have are missing: 2 in nearly."),
        ("gaps", "leaderboard", "Blank scores are left out, and not counted as wrong: 2 in blank."),
        ("gaps", "compare whole blank", "Blank scores are left out, and not counted as wrong: 2 in blank."),
        ("gaps", "diagnose blank", "Blank scores are left out, and not counted as wrong: 2 in blank."),
        ("gaps", "compare whole half", "with a complete run: half (50.0% of the items)."),
        ("gaps", "leaderboard half", "`spatialiq check` warns of partial_coverage in half."),
        ("strict", "leaderboard", "Blank scores count as wrong: 2 in a."),
        ("sampled", "leaderboard", "1 of the repeats in a."),
        ("options", "leaderboard", "guessing scores 50.0% in two and 25.0% in four"),
        ("options", "compare two four", "The runs have different chance levels"),
        ("small_task", "leaderboard", "Untested, since only one of the two is scored on z"),
        ("small_task", "compare a b", "b scores the same as a on every shared item at overall (shared tasks)"),
        ("lost_repeats", "compare a b", "warns of uneven_repeats in b."),
        ("whole_sets", "leaderboard", "notes first_repeat_only in a."),
        ("replies", "diagnose one_open", "notes truncated_replies in one_open."),
        ("rooms", "leaderboard", "warns of similar_ids in a."),
        ("stray", "leaderboard", "a (100.0%) leads the runs, but could not be tested against c."),
        ("heavy_task", "leaderboard", "with a complete run: b (62.5% of the items)."),
        ("all_partial", "leaderboard", "a (50.0%, partial) leads the most complete runs"),
        ("adjusted", "compare a b", "in 1 test, with no correction"),
        ("one_shuffled", "compare a b", "Left out, since these are not the same questions: y."),
        ("cautioned", "leaderboard", "Caution: Its key leaked."),
    ],
)
def test_an_answer_says_what_its_scores_lack(benchmark, command, words):
    assert words in on(benchmark, command)


def test_a_caution_on_one_task_is_not_given_for_another():
    assert "Caution" not in on("cautioned", "compare a b --task x")


def test_blanks_are_findings_however_they_are_treated():
    assert found("strict", "unscored_items") == [("a", "note", "2 of 4 items are unscored (50.0%), and count as wrong")]
    assert found("sampled", "unscored_items") == [("a", "warning", "1 of 8 repeats are unscored (12.5%), and left out")]


def test_a_harness_run_whose_first_scores_are_blank_is_loaded():
    assert table_of("late_scores", "leaderboard", "n n_unscored") == [(50, 150)]


def test_a_lacking_task_is_a_warning_however_small_unless_it_is_optional():
    assert found("small_task", "partial_coverage") == [
        ("b", "warning", "lacks z, and so has 99.0% of the items"),
        ("c", "warning", "is scored on 90 items, 90.0% of those loaded"),
    ]
    assert table_of("side_task", "check", "model task detail") == [("b", "y", "has no score on this task")]


def test_the_run_whose_ids_are_its_own_is_named():
    assert found("renamed", "unshared_items") == [("c", "warning", "no other run has 4 of its 4 items")]


@pytest.mark.parametrize(
    ("benchmark", "models"),
    [
        ("closeness", ["lenient", "slips"]),
        ("metres", ["b"]),
        ("counts", ["a"]),
        ("ratio", []),
        ("credit", ["b"]),
        ("one_scorer", ["lenient"]),
        ("spellings", ["letters", "phrases", "words"]),
    ],
)
def test_a_faulty_scorer_is_told_from_a_tolerance_or_a_spelling(benchmark, models):
    assert [model for model, *_ in found(benchmark, "score_contradicts_answer")] == models


def test_replies_are_cut_off_from_one_in_a_hundred():
    assert found("replies", "truncated_replies") == [
        ("two_open", "warning", "2 of 200 replies are cut off (1.0%)"),
        ("one_open", "note", "1 of 200 replies are cut off (0.5%)"),
    ]


@pytest.mark.parametrize(
    ("benchmark", "start"), [("reasons", "2 of 10"), ("shapes", "2 of 2"), ("mindcube", "1 of 40")]
)
def test_a_finish_reason_is_read_from_any_file(benchmark, start):
    assert found(benchmark, "truncated_replies")[0][2].startswith(start)


def test_an_error_or_an_empty_reply_is_found_in_any_table():
    assert found("replies", "engine_error") == [
        ("failed", "warning", '1 of its replies, such as "Error 503"'),
        ("refused", "warning", '1 of its replies, such as "API Error: 429"'),
    ]
    assert [model for model, *_ in found("replies", "unanswered_scored_zero")] == ["empty"]


def test_missing_items_does_not_depend_on_the_files_name():
    assert found("mindcube", "missing_items") == [
        ("short", "warning", "has 40 of the benchmark's 1,050 questions (3.8%)"),
        ("misnamed", "note", "is named for the split full, but has the size of tiny"),
    ]


def test_a_fall_in_small_steps_is_found_even_behind_an_unfinished_checkpoint():
    assert "drops" not in (screen := on("slow_fall", "trend"))
    assert "and falls significantly from its best step, 1 (-12.0 points" in screen
    [pair] = answer("compare", "rl-step1", "rl-step5")
    assert pair["difference"] == approx(-0.12)


def test_warnings_come_by_cause_with_the_gravest_first_and_stay_one_row_each():
    screen = cli("check").stdout
    causes = [find_cause(line.split()[1].rstrip(",")) for line in screen.splitlines() if line.startswith("WARNING")]
    assert causes == sorted(set(causes))
    assert len({cause.gravity for cause in causes}) > 1
    assert all(cause.effect in " ".join(screen.split()) for cause in causes)
    assert screen.count("What to do: ") == len(causes)
    assert sum(row["severity"] == "warning" for row in answer("check")) > len(causes)


def test_the_docs_give_every_check_with_its_remedy_in_the_order_of_gravity():
    page = (ROOT / "docs/checks.md").read_text(encoding="utf-8").replace("`", "")
    causes = sorted(find_cause(name) for name in sql_folders.schema_files("checks") if name != "findings")
    listed = [line.strip("| ").split(" | ") for line in page.splitlines() if line.startswith("| ")]
    assert all(cause.effect and cause.remedy for cause in causes)
    assert [(cells[0], cells[-1]) for cells in listed if "_" in cells[0] or cells[0] == "repeats"] == [
        (cause.check_name, cause.remedy.replace("`", "")) for cause in causes
    ]
