"""Spatial-IQ from what its inference scripts leave: trees of replies, unscored tables, and OCR logs."""

import csv
import json
import shutil
from pathlib import Path

import duckdb
import pytest

from spatialiq.readers.spatial_iq import answers
from spatialiq.warehouse import store

from support import cli, ingest, read_csv, read_run, read_runs, rows, said, statuses, unpack, view, write_run

RUNS = {
    "eval_raw_alpha_mcq.csv": ("alpha", "mcq", 5),
    "eval_raw_alpha_text.csv": ("alpha", "text", None),
    "eval_raw_beta_v23CQ_mcq.csv": ("beta_v23CQ", "mcq", 3),
    "eval_raw_beta_v2_text.csv": ("beta_v2", "text", None),
}
TASKS = [*(f"task{n}" for n in range(1, 12)), "main"]
FACTS = ["object_type", "total_blocks", "num_hidden_blocks", "num_columns", "num_layers"]
SCENE = "eval_set/data_1/level_1/sample_{:02}/view_01/offset3_fov1_dist1"


@pytest.fixture
def clone(reference):
    unpack(reference / "data/spatial-iq-replies/tree.tar.gz", "clone")
    return Path("clone")


def write(path, text):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(text if isinstance(text, str) else json.dumps(text), encoding="utf-8")
    return Path(path)


def reply(scene, text, name="task_main_pred_text_m.txt", root="out/dataset"):
    return write(f"{root}/{SCENE.format(scene)}/{name}", text)


def truth(scene, total, root="dataset"):
    question = {"correct_letter": "B", "choice_types": {"A": "low_by_1", "B": "correct"}}
    content = {"task_main": total, "total_blocks": total, "mcq": {"task_main": question}}
    return write(f"{root}/{SCENE.format(scene)}/gt.json", content)


def cells(run):
    found = run.frame.assign(score=run.frame["score"].map({0: "0", 1: "1"}).fillna(""))
    return {(row.item, row.task): (row.score, row.prediction, row.truth, row.label) for row in found.itertuples()}


def test_the_tree_gives_the_official_scorers_cells_under_the_better_rules(reference, clone):
    data = reference / "data/spatial-iq-replies"
    runs, rejections = read_runs(clone / "inference_results")
    assert not rejections
    found = {(spec.model, spec.modality, spec.n_choices): run for spec, run in runs}
    assert found.keys() == set(RUNS.values())
    for name, key in RUNS.items():
        records = read_csv(data / "expected" / name)
        expected = {
            (row["view"], task): tuple(row.get(task + part, "") for part in ("", "_pred", "_gt", "_choice_type"))
            for row in records
            for task in TASKS
        }
        for row in (row for row in read_csv(data / "differences.csv") if row["file"] == name):
            cell = row["view"], row["task"]
            expected[cell] = (row["score"], row["pred"], expected[cell][2], row["choice_type"])
        ours = cells(found[key])
        assert ours == {cell: expected[cell] for cell in ours}
        assert [cell for cell in expected.keys() - ours.keys() if any(expected[cell][:2])] == []
        facts = {row["view"]: {fact: row[fact] for fact in FACTS if row[fact]} for row in records}
        assert all(dict(row.attributes) == facts[row.item] for row in found[key].frame.itertuples())


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Layer 1: 6, then 14", "14"),
        ("14 blocks in 3 layers", "3"),
        ("1,024", "24"),
        ("5</think>7", "7"),
        ("<think>1</think>4<think>2</think>", "4"),
        ("6 <think>no, 7", "6"),
        ("<think>so 7", ""),
        ("<ANSWER>3</Answer> or <answer>4</answer> 5", "3"),
        ("<|begin_of_box|>12<|end_of_box|>", "12"),
        ("3-4", "4"),
        ("about -2", "-2"),
        ("12.0", "12"),
        ("3.5", ""),
        ("It is 12.", "12"),
        ("Twenty.", "20"),
        ("NONE", "0"),
        ("two blocks", ""),
        ("\u0661\u0662", "12"),
        ("007", "7"),
        ("9" * 5000, "9" * 5000),
        ("<think>" * 50_000, ""),
        ("", ""),
    ],
    ids=lambda text: text[:20],
)
def test_a_count_is_read_from_a_reply(text, expected):
    assert answers.read_answer(text, "text").value == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**B**", "B"),
        ("C. A block is missing", "A"),
        ("the answer is (d).", "D"),
        ("a block", ""),
        ("None", ""),
        ("Not sure", ""),
        ("n/a", ""),
        ("B, or N/A", "B"),
        ("F", ""),
    ],
)
def test_a_letter_is_read_from_a_reply_and_never_drawn(text, expected):
    assert answers.read_answer(text, "mcq").value == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2)the number of COLUMNS: 4\n 8) a: 1 + 1: 2\n<answer>9</answer>", {"task3": "4", "task6": "2", "main": "9"}),
        ("6) seen:\n6) seen: 5\n<answer>many</answer> The total is 5+2 = 7", {"task5": "5", "main": "7"}),
        ("7) support: 3\n8) The number of", {"task7": "3", "main": ""}),
        ("I count 11", {"main": "11"}),
    ],
)
def test_a_chain_of_thought_answers_several_tasks(text, expected):
    assert {task: answer.value for task, answer in answers.read_chain_of_thought(text).items()} == expected


def test_a_setting_overrides_the_guess_of_a_chain_of_thought():
    truth(1, 4), reply(1, "2) The number of columns: 4")
    assert cells(read_run("out")[1])[SCENE.format(1), "main"][:2] == ("0", "")
    write("out/runs.toml", '["*_pred_text_m.txt"]\nchain_of_thought = false\nmodel = "plain"\n')
    spec, run = read_run("out")
    assert (spec.model, cells(run)) == ("plain", {(SCENE.format(1), "main"): ("1", "4", "4", "")})


@pytest.mark.parametrize(
    ("replies", "truths", "given"),
    [
        ("out/dataset", "dataset", ["out"]),
        ("data", "data", ["data"]),
        ("out/dataset", "far/away", ["out", "far"]),
        ("out/dataset", "dataset", [f"out/dataset/{SCENE.format(1)}/task_main_pred_text_m.txt"]),
    ],
    ids=["mirrored", "beside", "elsewhere", "one file"],
)
def test_the_truth_is_found(replies, truths, given):
    for scene in (1, 2):
        truth(scene, 4, truths), reply(scene, str(3 + scene), root=replies)
    assert [(item, found[0]) for (item, _), found in cells(read_run(*given)[1]).items()] == [
        (SCENE.format(1), "1"),
        (SCENE.format(2), "0"),
    ]


@pytest.mark.parametrize("below", ["mine/dataset", "mine"])
def test_without_eval_set_a_view_starts_below_dataset_or_the_folder_given(below):
    write(f"{below}/s/p/offset3_fov1/task2_pred_text_m.txt", "1")
    write(f"{below}/s/p/offset3_fov1/gt.json", {"task2": 1})
    assert list(cells(read_run("mine")[1])) == [("s/p/offset3_fov1", "task2")]


def test_a_run_with_no_truth_is_refused_once_and_says_where_it_looked():
    reply(1, "4"), reply(2, "4")
    (message,) = read_runs("out")[1].refused.values()
    assert f"and dataset/{SCENE.format(1)}/gt.json" in message


def test_a_damaged_truth_is_named_whether_or_not_the_run_loads():
    reply(1, "4"), reply(2, "4"), write(f"dataset/{SCENE.format(2)}/gt.json", '{"task_main": 4, "to')
    fault = f"gt.json cannot be read in 1 scene, such as dataset/{SCENE.format(2)}/gt.json, line 1: the JSON is cut off"
    (message,) = read_runs("out")[1].refused.values()
    assert fault in message
    truth(1, 4)
    damage, unscored = read_run("out")[1].notes
    assert damage.startswith(fault)
    assert unscored == "no truth, and so no score, for 1 answer"


def test_a_bad_cell_in_a_table_of_answers_is_named():
    path = write("eval_raw_m_text.csv", f"view,total_blocks,main_pred,main_gt\n{SCENE.format(1)},about 4,4,4\n")
    (message,) = read_runs(path)[1].refused.values()
    assert "line 2, column total_blocks" in message


def test_replies_are_taken_over_an_unscored_table_of_the_same_answers(warehouse):
    reply(1, "It is 4"), truth(1, 4)
    write("out/eval_raw_m_text.csv", f"view,main_pred,main_gt\n{SCENE.format(1)},4,4\n")
    assert statuses(ingest(warehouse, "out")) == {"eval_raw_m_text.csv": "skipped", "*_pred_text_m.txt": "new"}


def test_replies_with_no_model_need_one_and_an_older_spelling_is_another_model():
    truth(1, 4), truth(2, 4), reply(1, "B", "task_main_pred_mcq.txt"), reply(2, "B", "task_main_pred_mcq.txt")
    (reason,) = read_runs("out")[1].skipped.values()
    assert 'runs.toml as ["*_pred_mcq.txt"]' in reason
    assert read_run("out", model="m")[0].name == "m:mcq"
    reply(1, "B", "task_main_pred_mcq_qwen3CQ.txt"), reply(2, "B", "task_main_pred_mcq_qwen3.txt")
    found = {(spec.model, spec.n_choices, len(run.frame)) for spec, run in read_runs("out")[0]}
    assert found == {("qwen3CQ", 3, 1), ("qwen3", 5, 1)}


def test_a_reply_saved_as_utf_16_is_refused_by_name():
    truth(1, 12), reply(1, "").write_text("12", encoding="utf-16")
    (message,) = read_runs("out")[1].refused.values()
    assert "task_main_pred_text_m.txt: it has been saved as UTF-16" in message


@pytest.mark.usefixtures("without_statistics")
def test_a_tree_that_grows_or_gains_its_truth_makes_a_new_revision(warehouse):
    def load(*paths, **options):
        return [(each.status, each.revision, each.n_items) for each in ingest(warehouse, *paths, **options)]

    truth(1, 4, "far"), reply(1, "4")
    assert load("out", "far") == [("new", 1, 1)]
    assert load("out") == [("unchanged", 1, 1)]
    reply(2, "5")
    assert load("out") == [("changed", 2, 2)]
    truth(2, 5)
    assert load("out") == [("changed", 3, 2)]
    assert rows(warehouse, "select score, reply from responses order by item") == [(1, "4"), (1, "5")]
    Path("out").rename("moved")
    assert load("moved") == [("unchanged", 3, 2)]
    shutil.rmtree("moved/dataset")
    assert load("moved", prune=True) == [("removed", 3, 2)]


@pytest.mark.parametrize("is_loaded", [True, False], ids=["already loaded", "in the same ingest"])
@pytest.mark.usefixtures("without_statistics")
def test_other_runs_stand_in_for_the_truth(warehouse, is_loaded):
    write_run("in/eval_raw_a_text.csv", main="11", main_gt=[7, 8], total_blocks=[7, 8])
    write_run("in/eval_raw_a_mcq.csv", main="01", main_gt="BB", main_pred="AB", main_choice_type=["low", "correct"])
    if is_loaded:
        ingest(warehouse, "in")
    for index, (number, letter) in enumerate([("7", "A"), ("7", "C")]):
        write(f"out/dataset/{view(index)}/task_main_pred_text_m.txt", number)
        write(f"out/dataset/{view(index)}/task_main_pred_mcq_m.txt", letter)
    output = said("ingest", "out", *([] if is_loaded else ["in"]))
    assert "the truth of 2 scenes is taken from other runs" in output
    assert "the kind of wrong option is unknown for 1 answer" in output
    sql = "select score, truth, label from responses where model = 'm' order by modality, item"
    assert rows(warehouse, sql) == [(0, "B", "low"), (0, "B", None), (1, "7", None), (0, "8", None)]
    assert set(statuses(ingest(warehouse, "in", "out")).values()) == {"unchanged"}


def test_letters_that_runs_disagree_on_are_not_borrowed():
    write_run("in/eval_raw_a_mcq.csv", main="11", main_gt="BB")
    write_run("in/eval_raw_b_mcq.csv", main="11", main_gt="BC")
    write_run("in/eval_raw_m_mcq.csv", main_pred="BB")
    (run,) = [run for spec, run in read_runs("in")[0] if spec.model == "m"]
    assert [found[0] for found in cells(run).values()] == ["1", ""]


def test_the_published_runs_score_a_published_models_answers_as_published(published):
    source = published / "inference_results"
    for name in ("eval_raw_kimi_mcq.csv", "eval_raw_qwen_text.csv"):
        records = read_csv(source / name)[:200]
        shutil.copyfile(source / name, write(f"in/{name}", ""))
        kept = ["view", *(f"{task}_pred" for task in TASKS if f"{task}_pred" in records[0])]
        with Path("in", name.replace("raw_", "raw_again-")).open("w", newline="") as file:
            csv.writer(file).writerows([kept, *([row[column] for column in kept] for row in records)])
    found = {spec.model: cells(run) for spec, run in read_runs("in")[0]}
    for model in ("kimi", "qwen"):
        again = {cell: values for cell, values in found[f"again-{model}"].items() if values[0]}
        assert len(again) > 2000
        assert again == {cell: found[model][cell] for cell in again}


@pytest.mark.usefixtures("without_statistics")
def test_the_root_of_a_used_clone_loads_the_replies_in_place_of_their_scores(reference, clone, warehouse):
    shutil.copytree(reference / "data/spatial-iq-replies/expected", clone / "scores", copy_function=shutil.copyfile)
    write_run(clone / "analyses/eval_raw_published_text.csv", main="10")
    for name in ("paper_output_manifest.csv", "tables/table_01_text_summary.csv"):
        write(clone / "analyses/analyses_results" / name, "model,accuracy\npublished,0.5\n")
    write(clone / "inference_results/summary.json", {"accuracy": 0.5})
    outcomes = ingest(warehouse, clone)
    assert sorted(each.path.name for each in outcomes if each.status == "skipped") == sorted(RUNS)
    assert [each.status for each in outcomes].count("new") == 5
    assert {each.status for each in ingest(warehouse, clone)} == {"unchanged", "skipped"}
    assert rows(warehouse, "select model from run_files where reader = 'spatial_iq'") == [("published",)]


@pytest.mark.usefixtures("without_statistics")
def test_a_run_that_was_loaded_from_its_scores_keeps_them_until_it_is_replaced(warehouse):
    write("in/eval_raw_m_text.csv", f"view,main,main_pred,main_gt\n{SCENE.format(1)},1,4,4\n")
    ingest(warehouse, "in")
    reply(1, "It is 4", root="in/dataset")
    assert "--replace would score these replies instead" in said("ingest", "in")
    cli("ingest", "in", "--replace")
    assert rows(warehouse, "select reply from responses") == [("It is 4",)]


@pytest.mark.usefixtures("without_statistics")
def test_replies_never_displace_another_run_of_their_name(warehouse):
    write("in/eval_raw_m_text.csv", f"view,main,main_pred,main_gt\n{SCENE.format(1)},1,4,4\n")
    reply(1, "5", root="in/dataset")
    assert 'a model of their own under ["*_pred_text_m.txt"]' in said("ingest", "in")
    write("in/runs.toml", '["*_pred_text_m.txt"]\nmodel = "mine"\n')
    assert "no such file" not in said("ingest", "in")
    assert rows(warehouse, "select model, score from responses order by model") == [("m", 1), ("mine", 0)]


@pytest.mark.parametrize("scores", [{}, {"main": "...."}], ids=["no column", "blank column"])
def test_a_table_with_answers_but_no_scores_is_scored(scores):
    path = write_run("eval_raw_m_text.csv", **scores, main_pred=["12.0", "so 3", "unsure", ""], main_gt=[12, 4, 4, 4])
    assert [found[:2] for found in cells(read_run(path)[1]).values()] == [("1", "12"), ("0", "3"), ("0", ""), ("", "")]


def test_a_table_with_answers_and_no_truth_says_where_it_looked():
    (message,) = read_runs(write_run("eval_raw_m_text.csv", main_pred="12"))[1].refused.values()
    assert "in its _gt columns" in message


def ocr_log(name, *lines):
    keys = [SCENE.format(scene).removeprefix("eval_set/") + "," + rest for scene, rest in lines]
    return write(f"in/eval_main_ocr_{name}.csv", "\n".join(["rel_key,correct,consensus,gt,reason", *keys, ""]))


def image_run(model):
    return write(f"in/eval_raw_image_{model}.csv", f"view,task2\n{SCENE.format(1)},1\n{SCENE.format(2)},0\n")


def test_an_ocr_log_gives_its_image_run_the_main_task(warehouse):
    image_run("gemini-image"), ingest(warehouse, "in")
    ocr_log("gemini_subset", (1, "1,4,4,no_majority_one_matches_gt"), (2, ",,5,"))
    ocr_log("gemini_rest", (3, "0,7.0,6,majority"))
    ocr_log("gemini_subset_review", (1, "0,9,4,"))
    outcomes = ingest(warehouse, "in")
    assert [(each.status, each.path.name[-10:]) for each in outcomes] == [
        ("skipped", "review.csv"),
        ("changed", "-image.csv"),
    ]
    sql = "select score, prediction, truth from responses where task = 'main' order by item"
    assert rows(warehouse, sql) == [(1, "4", "4"), (None, None, "5"), (0, "7", "6")]
    assert "1 of 2 scenes are right only by that rule" in said("check")
    assert [each.status for each in ingest(warehouse, "in/eval_raw_image_gemini-image.csv")] == ["unchanged"]


def test_an_ocr_log_goes_to_the_model_with_the_longest_name_and_must_agree_with_the_others():
    image_run("q"), image_run("q_edit"), ocr_log("q_edit", (1, "1,4,4,"))
    assert {spec.model for spec, run in read_runs("in")[0] if "main" in set(run.frame["task"])} == {"q_edit"}
    ocr_log("q_edit_again", (1, "0,5,4,"))
    (message,) = read_runs("in")[1].refused.values()
    assert "has another reading on line 2" in message


@pytest.mark.parametrize("prefix", ["/home/a/", "C:\\data\\", "/eval_set/copy/dataset/"])
def test_an_absolute_view_is_cut_at_eval_set(prefix):
    path = write("eval_raw_m_text.csv", f"view,main\n{prefix}{SCENE.format(1)},1\n")
    assert list(cells(read_run(path)[1])) == [(SCENE.format(1), "main")]


def test_views_that_differ_only_before_eval_set_stay_apart():
    path = write("eval_raw_m_text.csv", f"view,main\na/{SCENE.format(1)},1\nb/{SCENE.format(1)},0\n")
    assert len(cells(read_run(path)[1])) == 2


def test_stored_absolute_views_are_cut_by_the_upgrade(warehouse):
    for model, prefixes in {"a": [""], "b": ["x/"], "c": ["y/", "z/"]}.items():
        lines = [f"{prefix}{SCENE.format(1).replace('eval_set', 'EVAL')},1\n" for prefix in prefixes]
        write(f"in/eval_raw_{model}_text.csv", "view,main\n" + "".join(lines))
    ingest(warehouse, "in")
    with duckdb.connect(warehouse) as connection:
        connection.execute("update raw.items set item = replace(item, 'EVAL', 'eval_set')")
        connection.execute("drop table raw.measures; delete from meta.migrations where version >= 5")
    with store.reading(warehouse):
        pass
    assert rows(warehouse, "select model, item from responses order by all") == [
        ("a", SCENE.format(1)),
        ("b", SCENE.format(1)),
        ("c", f"y/{SCENE.format(1)}"),
        ("c", f"z/{SCENE.format(1)}"),
    ]
