"""The rules that the reference cases do not show, on simulated output."""

import json
import pickle
import shutil
import zipfile
from pathlib import Path

import pytest
from pytest import approx

from spatialiq.benchmarks import harness_definitions
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.queries import verdicts
from spatialiq.readers.harnesses.naming import name_task
from spatialiq.readers.harnesses.records import NotAScoreError, read_score
from spatialiq.readers.interface import Context

from harness_outputs import write_inspect, write_json, write_lmms_eval, write_vlmevalkit
from support import ingest, read_run, read_runs, rows, said, statuses, table, write_table

UNEVEN = [("x", 1), ("y", 0), ("y", 0), ("y", 1)]


def only_reason(rejected):
    (reason,) = rejected.values()
    return reason


@pytest.mark.parametrize(
    ("value", "score"),
    [
        (True, 1),
        (0.25, 0.25),
        ("0.5", 0.5),
        ({"score": "1"}, 1),
        ({"result": "1"}, None),
        (None, None),
        (float("nan"), None),
        ({"accuracy": float("nan"), "MRA:.5:.95:.05": 0.3}, 0.3),
        ({"result": 1, "is_correct": False}, 0),
        ({"score": "A", "hit": 1}, 1),
        ({"pred": "A"}, None),
    ],
)
def test_a_value_gives_its_score(value, score):
    assert read_score(value) == score


@pytest.mark.parametrize("value", [[1, 0], "A", 2, -0.5, float("inf"), {"score": 85}])
def test_other_values_are_no_scores(value):
    with pytest.raises(NotAScoreError):
        read_score(value)


@pytest.mark.parametrize(
    ("harness", "name", "benchmark", "condition"),
    [
        ("lmms-eval", "vsibench_debiased_multiimage", "vsibench", {"split": "debiased", "input": "multiimage"}),
        ("lmms-eval", "cvbench", "cv_bench", {}),
        ("lmms-eval", "blink_jigsaw", "blink", {"split": "jigsaw"}),
        ("lmms-eval", "site_bench_video", "site", {"split": "video"}),
        ("lmms-eval", "omni_spatial", "omnispatial", {}),
        ("lmms-eval", "sparbench_tiny", "sparbench", {"split": "tiny"}),
        ("vlmevalkit", "MMSIBench_circular", "mmsi_bench", {"split": "circular"}),
        ("vlmevalkit", "OmniSpatialBench_manual_cot", "omnispatial", {"prompt": "manual_cot"}),
        ("vlmevalkit", "ViewSpatialBench", "viewspatial", {}),
        ("vlmevalkit", "EmbSpatialBench", "embspatial", {}),
        ("vlmevalkit", "MMBench_DEV_EN", "mmbench_dev_en", {}),
        ("inspect", "../My task!", "my_task", {}),
        ("inspect", "mindcube", "mindcube_inspect", {}),
    ],
)
def test_a_harness_name_gives_our_benchmark(harness, name, benchmark, condition):
    named = name_task(harness, name, Context())
    assert (named.benchmark.name, named.condition) == (benchmark, condition)


def test_twelve_benchmarks_know_both_spatial_harnesses():
    benchmarks = [builtin_benchmark(name) for name in harness_definitions()]
    assert [each.name for each in benchmarks] == list(harness_definitions())
    assert [{advice.harness for advice in each.harnesses} for each in benchmarks] == [{"lmms-eval", "vlmevalkit"}] * 12


@pytest.mark.parametrize(
    ("total", "average", "scaled"),
    [
        (0.5, "micro", 0.5),
        ("50.0", "micro", 0.5),
        (50, "micro", 0.5),
        (66.6667, "macro", 0.666667),
        (0.9, "micro", 0.9),
        (None, "micro", None),
    ],
)
def test_the_total_shows_the_average_and_its_scale(total, average, scaled):
    write_lmms_eval("shapes", [{"acc": {"score": score, "kind": kind}} for kind, score in UNEVEN], {"acc": total})
    evaluation = read_run("out")[1].evaluation
    assert (evaluation.average, evaluation.total) == (average, approx(scaled))


def test_a_total_below_one_can_be_a_percentage():
    write_lmms_eval("shapes", [{"acc": at == 0} for at in range(200)], {"acc": 0.5})
    assert read_run("out")[1].evaluation.total == 0.005


def test_the_warehouse_takes_each_average_and_warns_where_none_fits(warehouse):
    by_kind = [{"acc": {"score": score, "kind": kind}} for kind, score in UNEVEN]
    write_lmms_eval("by_kind", by_kind, {"acc": 2 / 3}, stamp="20260101_000001")
    write_lmms_eval("unmatched", by_kind, {"acc": 91.5}, stamp="20260101_000002")
    write_lmms_eval("no_totals", by_kind, None, stamp="20260101_000003")
    rotations = [at % 3 + at // 3 * 1_000_000 for at in range(6)]
    write_vlmevalkit("Turns_openai_result", "111110", {"Turns_acc.csv": "Overall\n0.6666667"}, index=rotations)
    # A fork keeps the task's name, and pools the items.
    forked = [{"vsibench_score": {"accuracy": score, "question_type": kind}} for kind, score in UNEVEN]
    write_lmms_eval("vsibench", forked, {"vsibench_score": 50.0}, stamp="20260101_000004")
    ingest(warehouse, "out")
    assert rows(warehouse, "select benchmark, n, accuracy from analysis.accuracy where task = 'overall'") == [
        ("by_kind", 4, approx(2 / 3)),
        ("no_totals", 4, 0.5),
        ("turns", 3, approx(2 / 3)),
        ("unmatched", 4, 0.5),
        ("vsibench", 4, 0.5),
    ]
    assert rows(warehouse, "select detail from checks.findings where check_name = 'harness_total'") == [
        ("lmms-eval gives no total for acc,none; the items give 50.0000%",),
        ("lmms-eval reports 91.5000% (acc,none is 91.5), but the items give 50.0000%",),
    ]


def test_runs_that_fall_to_different_metrics_are_not_ranked(warehouse):
    for model, points in {"weak": 1, "strong": 3}.items():
        metrics = [{"points": points, "solved": int(points > at % 4)} for at in range(8)]
        totals = {"points": points, "solved": points / 4}
        write_lmms_eval("shapes", metrics, totals, folder=f"out/{model}", model_name=model)
    ingest(warehouse, "out")
    assert verdicts.UNLIKE_SCORING in said("leaderboard")
    assert "the micro average of solved, and another run is not" in said("check", "strong")


@pytest.mark.usefixtures("without_statistics")
def test_a_rerun_that_may_be_incomplete_displaces_nothing(warehouse):
    write_lmms_eval("shapes", [{"acc": 1}] * 3, {"acc": 1})
    write_lmms_eval("shapes", [{"acc": 0}], None, stamp="20260102_120000")
    ingest(warehouse, "out")
    assert rows(warehouse, "select n_items from runs") == [(3,)]


def write_group(totals, members):
    """Each member has one record. The group has `totals`."""
    for task, metrics in members.items():
        write_lmms_eval(task, [metrics], None)
    summary = {
        "results": {"suite": totals, **{task: {} for task in members}},
        "group_subtasks": {"suite": list(members)},
    }
    write_json("out/sim__a/20260101_120000_results.json", summary | {"configs": {}})


def test_a_group_is_scored_by_the_metric_that_it_reports():
    write_group({"acc_norm,none": 0.5}, {"p": {"acc": 1, "acc_norm": 1}, "q": {"acc": 1, "acc_norm": 0}})
    assert read_run("out")[1].evaluation.total == 0.5
    Path("out/sim__a/20260101_120000_samples_q.jsonl").unlink()
    assert read_runs("out")[0][0][0].condition["members"] == "1-of-2-tasks"


def test_a_known_benchmark_in_a_group_with_no_total_is_a_run_of_its_own():
    write_group({}, {"erqa": {"erqa_acc": 1}, "p": {"acc": 1}, "q": {"acc": 0}})
    runs, _ = read_runs("out")
    assert [(spec.benchmark, len(run.frame), run.evaluation.total) for spec, run in runs] == [
        ("erqa", 1, None),
        ("suite", 2, None),
    ]


def test_a_yes_or_no_question_counts_in_each_of_its_categories():
    totals = {"POPE_score.csv": "split,Overall,acc,precision\nOverall,80,75,70\n"}
    write_vlmevalkit("POPE_auxmatch", "10", totals, category=["random,popular,adversarial", "random"])
    run = read_run("out")[1]
    assert (run.evaluation.average, run.frame.score.mean(), run.frame["item"].nunique()) == ("micro", 0.75, 2)


def test_a_shared_total_goes_only_to_the_judge_that_it_fits():
    write_vlmevalkit("B_gpt4_result", "10", {"B_acc.csv": "Overall\n0.5\n"})
    write_vlmevalkit("B_openai_result", "11")
    assert [run.evaluation.total for _, run in read_runs("out")[0]] == [0.5, None]


@pytest.mark.usefixtures("without_statistics")
def test_of_one_days_folders_the_linked_one_is_current(warehouse):
    linked = write_vlmevalkit("B_openai_result", "10", folder="out/sim_a/T20260101_G1a")
    write_vlmevalkit("B_openai_result", "11", folder="out/sim_a/T20260101_G9f")
    Path("out/sim_a", linked.name).symlink_to(Path("/elsewhere", *linked.parts))
    ingest(warehouse, "out")
    assert rows(warehouse, "select avg(score), max(revision) from responses") == [(0.5, 2)]


def test_a_url_names_a_model_without_its_credentials():
    write_lmms_eval("b", [{"acc": {"score": 1, "id": "/data/1.jpg"}}], {}, model_name="http://u:pw@host/m?key=k")
    spec, run = read_run("out")
    assert spec.model == "http://host/m"
    assert "jpg" not in run.frame["item"][0]


def test_a_users_table_under_a_known_name_stays_pooled_and_their_definition_wins(warehouse):
    write_table(
        "own.csv", [{"model": "m", "task": kind, "item": at, "score": y} for at, (kind, y) in enumerate(UNEVEN)]
    )
    ingest(warehouse, "own.csv", flags={"benchmark": "sparbench"})
    assert rows(warehouse, "from benchmark_definitions where benchmark = 'sparbench'") == []
    metrics = [{"sparbench_score": {"accuracy": score, "task": kind}} for kind, score in UNEVEN]
    write_lmms_eval("sparbench", metrics, {"sparbench_score": 200 / 3})
    overall = "select model, accuracy from analysis.accuracy where task = 'overall'"
    ingest(warehouse, "out", flags={"benchmark": "other"})
    assert table(warehouse, overall) == [("m", 0.5), ("sim/a", 2 / 3)]
    Path("benchmark.toml").write_text('name = "sparbench"\n[composites.overall]\nweights = { x = 1, y = 3 }\n')
    ingest(warehouse, "benchmark.toml")
    assert table(warehouse, overall) == [("m", 0.5), ("sim/a", 0.5)]
    assert "reports 66.6667%" in said("check", "sim/a")


def test_a_users_definition_can_say_how_to_read_a_harness():
    Path("benchmark.toml").write_text(
        """name = "rooms"
        [[harnesses]]
        harness = "lmms-eval"
        names = 'my_rooms_(?P<split>\\w+)'
        metrics = ["second"]
        subtask = ["kind"]
        cluster = ["room"]
        """
    )
    write_lmms_eval("my_rooms_dev", [{"first": 0, "second": {"score": 1, "kind": "near", "room": "r1"}}], None)
    spec, run = read_run("out")
    assert (spec.benchmark, spec.condition["split"]) == ("rooms", "dev")
    assert run.frame[["task", "cluster", "score"]].values.tolist() == [["near", "r1", 1], ["first", "r1", 0]]


@pytest.mark.parametrize("unusable", [[1, 1], 37.5, "B"])
def test_a_metric_that_is_no_score_gives_way_to_the_next(unusable):
    write_lmms_eval("shapes", [{"first": 0.5, "acc": 1}, {"first": unusable, "acc": 0}], {"first": 0.2, "acc": 0.5})
    run = read_run("out")[1]
    assert (run.evaluation.metric, list(run.frame.score)) == ("acc,none", [1, 0])
    assert run.notes[0].endswith("so the score is acc")


def test_only_a_unique_id_replaces_the_row_number():
    write_lmms_eval("a", [{"acc": {"score": 1, "id": 5, "qid": name}} for name in "pq"], None)
    write_lmms_eval("b", [{"acc": {"score": 1, "id": 5}}] * 2, None)
    runs, _ = read_runs("out")
    assert [list(run.frame["item"]) for _, run in runs] == [
        ["lmms-eval/p", "lmms-eval/q"],
        ["lmms-eval/row0", "lmms-eval/row1"],
    ]


@pytest.mark.parametrize(("second", "is_refused"), [(1, False), (0, True)])
def test_a_repeated_record_must_agree(second, is_refused):
    write_lmms_eval("shapes", [{"acc": 1}, {"acc": second, "doc_id": 0}], {"acc": 1})
    runs, rejections = read_runs("out")
    assert (len(runs), bool(rejections.refused)) == (not is_refused, is_refused)


def test_the_oldest_lm_eval_layout_has_a_list_and_unnamed_filters():
    records = [{"doc_id": at % 2, "target": "A", "filtered_resps": ["A"], "em": int(at > 0)} for at in range(4)]
    Path("pretrained__sim_toy.jsonl").write_text(json.dumps(records, indent=2))
    configs = {"toy": {"filter_list": [{"name": "strict"}, {"name": "loose"}], "num_fewshot": 5}}
    totals = {"toy": {"em,strict": 0.5, "em,loose": 1.0}}
    write_json("results.json", {"results": totals, "configs": configs, "config": {"model_args": "pretrained=sim"}})
    spec, run = read_run(".")
    assert (spec.model, spec.benchmark, spec.condition) == ("sim", "toy", {"harness": "lm-eval", "shots": "5-shot"})
    assert run.frame.groupby("task").score.mean().to_dict() == {"all": 0.5, "em,loose": 1}


def test_a_named_results_file_or_sheet_stands_for_its_runs():
    write_lmms_eval("shapes", [{"acc": 1}], {"acc": 1})
    write_vlmevalkit("Bench_openai_result", "10")
    write_vlmevalkit("Bench", "10", hit=None)
    runs, rejections = read_runs("out/sim__a/20260101_120000_results.json", "out/sim_a/sim_a_Bench.csv")
    assert ([spec.benchmark for spec, _ in runs], bool(rejections)) == (["shapes", "bench"], False)


@pytest.mark.parametrize("length", [0, 12, -10])
def test_a_results_file_that_is_cut_off_is_refused(length):
    write_lmms_eval("shapes", [{"acc": 1}], {"acc": 1})
    results = Path("out/sim__a/20260101_120000_results.json")
    results.write_bytes(results.read_bytes()[:length])
    runs, rejections = read_runs("out")
    assert not runs
    assert all(results.name in reason for reason in rejections.refused.values()) and rejections.refused


def test_a_question_under_any_name_is_not_an_attribute():
    docs = [{"stem": f"Where is box {at}", "source": f"x/{at}.png", "API_key": "k", "level": "easy"} for at in range(3)]
    write_lmms_eval("shapes", [{"acc": 1, "doc": doc} for doc in docs], None)
    assert {name for pairs in read_run("out")[1].frame.attributes for name, _ in pairs} == {"cluster", "level"}


def test_failed_requests_and_judges_are_counted():
    write_lmms_eval(
        "a", [{"acc": 0, "filtered_resps": reply} for reply in ["", "[LMMS_EVAL_REQUEST_FAILED]", "A"]], None
    )
    logs = ["", "Failed to predict, thus randomly generate one.", "under `exact_matching` policy", ""]
    write_vlmevalkit("B_gpt4_result", "0101", log=logs, prediction=["Failed to obtain answer via API.", *"AAA"])
    runs, _ = read_runs("out")
    assert [[request.fault for request in run.requests.values()] for _, run in runs] == [
        ["failed_request"] * 2,
        ["failed_request", "random_answer", "no_judge"],
    ]


@pytest.mark.parametrize(
    ("name", "sibling", "benchmark", "condition"),
    [
        ("MMBench_DEV_EN_openai_result", None, "mmbench_dev_en", {"judge": "openai"}),
        ("MMBench_DEV_gpt-4o-mini_result", None, "mmbench_dev", {"judge": "gpt-4o-mini"}),
        ("MMBench_DEV_my_judge_result", "MMBench_DEV", "mmbench_dev", {"judge": "my_judge"}),
        ("MMBench_DEV_result", "MMBench_DEV", "mmbench_dev", {}),
        ("BLINK_circular_gpt4_result", "BLINK", "blink", {"judge": "gpt4", "split": "circular"}),
        ("VSI-Bench_1fps_llm_gpt-4o", None, "vsibench", {"judge": "gpt-4o", "frames": "1fps"}),
    ],
)
def test_names_with_underscores_are_split_by_the_other_files(name, sibling, benchmark, condition):
    path = write_vlmevalkit(name, "10")
    if sibling:
        write_vlmevalkit(sibling, "10", hit=None)
    spec, _ = read_run(path)
    assert (spec.model, spec.benchmark, spec.condition) == ("sim_a", benchmark, {"harness": "vlmevalkit"} | condition)


@pytest.mark.parametrize(
    ("ending", "totals", "key"),
    [
        ("_score.csv", "split,Overall,acc,precision\nOverall,80,50,70\nrandom,1,2,3\n", "split=Overall|acc"),
        ("_acc.csv", "overall\tlow\n0.1\t\n0.5\t0.3\n", "overall"),
        ("_acc.csv", "sep=;\nMy totals\n\nsplit; Overall \nnone;0,5\n", "split=none|Overall"),
        ("_acc.json", '[{"split": "none", "Overall": 0.5}]', "split=none|Overall"),
    ],
)
def test_each_kind_of_totals_file_gives_its_headline(ending, totals, key):
    write_vlmevalkit("B_auxmatch", "10", {f"B{ending}": totals})
    evaluation = read_run("out")[1].evaluation
    assert (evaluation.metric, evaluation.total) == (key, 0.5)


def test_only_the_headlines_split_counts():
    totals = {"B_acc.csv": "split,Overall\ndev,1.0\nvalidation,0.5\n"}
    write_vlmevalkit("B_openai_result", "110", totals, split=["dev", "validation", "validation"])
    run = read_run("out")[1]
    assert (list(run.frame.task), run.evaluation.other_tasks) == (["dev split", "all", "all"], ["dev split"])


class Trap:
    def __reduce__(self):
        return Path.touch, (Path("unpickled"),)


@pytest.mark.parametrize("is_named", [False, True])
def test_a_pickle_is_never_opened(is_named):
    write_vlmevalkit("CV-Bench-2D", "10", {"CV-Bench-2D_acc.csv": "split,Overall\n2D,0.5\n"}, hit=None)
    (path := Path("out/sim_a/sim_a_CV-Bench-2D_openai_result.pkl")).write_bytes(pickle.dumps(Trap()))
    _, rejections = read_runs(path if is_named else "out")
    assert "only in a pickle" in only_reason(rejections.skipped)
    assert not Path("unpickled").exists()


@pytest.mark.parametrize("kind", ["copy", "broken link", "path as text"])
def test_a_shortcut_to_a_dated_folder_is_passed_over(kind):
    path = write_vlmevalkit("B_openai_result", "10", folder="out/sim_a/T20260101_G1a2b3c")
    shortcut = Path("out/sim_a", path.name)
    if kind == "copy":
        shutil.copy(path, shortcut)
    elif kind == "broken link":
        shortcut.symlink_to(f"/elsewhere/sim_a/{path.parent.name}/{path.name}")
    else:
        shortcut.write_text(f"{path.parent.name}/{path.name}")
    assert len(read_run("out")[1].frame) == 2


def test_a_users_table_that_is_named_after_its_folder_stays_theirs():
    write_vlmevalkit("results", "10")
    write_vlmevalkit("BLINK_openai_result", "10", folder="out/sim_b")
    runs, _ = read_runs("out", benchmark="mine", columns={"model": "@folder"})
    assert {(spec.benchmark, spec.model) for spec, _ in runs} == {("mine", "sim_a"), ("blink", "sim_b")}


def test_a_known_dataset_shows_the_model_in_a_renamed_folder():
    shutil.copy(write_vlmevalkit("BLINK_openai_result", "10"), ".")
    assert read_run("sim_a_BLINK_openai_result.csv")[0].model == "sim_a"


@pytest.mark.parametrize("name", ["log.eval", "renamed.zip", "log.json", "LOG.EVAL"])
def test_inspects_words_and_letters_are_grades(name):
    write_inspect(name, ["C", "P", "I", "N", "Yes", "FALSE", "0.5", "B", None], 3 / 8)
    run = read_run(".")[1]
    assert list(run.frame.score.fillna(-1)) == [1, 0.5, 0, 0, 1, 0, 0.5, 0, -1]
    assert [request.fault for request in run.requests.values()] == ["unknown_score"]


def test_an_inspect_total_is_never_a_spread_and_one_epoch_keeps_its_reducer():
    log = json.loads(write_inspect("log.json", [{"p": 0.5}, {"p": 1}], None).read_text())
    metrics = {"stderr": {"value": 0.1}, "p": {"value": 0.5}}
    log["results"]["scores"][0] |= {"metrics": metrics, "reducer": "at_least_1"}
    reduced = [{"sample_id": at, "value": {"p": at}} for at in range(2)]
    write_json("log.json", log | {"reductions": [{"scorer": "match", "reducer": "at_least_1", "samples": reduced}]})
    spec, run = read_run(".")
    assert (spec.condition["reducer"], list(run.frame.score), run.evaluation.total) == ("at_least_1", [0, 1], 0.5)


def test_an_inspect_reply_is_its_text_and_never_its_images():
    parts = [{"type": "image", "image": "attachment://picture"}, {"type": "text", "text": "attachment://long"}]
    output = {"choices": [{"message": {"content": parts}, "stop_reason": "max_tokens"}]}
    write_inspect("a.eval", ["C"], 1, sample={"output": output, "attachments": {"long": "So A.", "picture": "data:"}})
    run = read_run(".")[1]
    assert (run.frame.reply[0], run.requests["inspect/0", 1].finish_reason) == ("So A.", "max_tokens")


@pytest.mark.parametrize(
    ("arguments", "is_plain"), [({"cot": True}, True), ({"api_key": "k"}, False), ({"style": "Say why."}, False)]
)
def test_inspects_task_arguments_are_a_condition(arguments, is_plain):
    write_inspect("a.eval", ["C"], 1, task_args=arguments)
    condition = read_run(".")[0].condition["args"]
    assert condition == "cot=True" if is_plain else condition.startswith("args-")


def test_a_log_that_is_still_running_is_skipped_even_by_name(warehouse):
    write_inspect("done.eval", ["C"], 1)
    with zipfile.ZipFile("running.eval", "w") as archive:
        archive.writestr("_journal/start.json", "{}")
    write_json("logs.json", {"done.eval": {"version": 2, "status": "success", "eval": {}}})
    outcomes = ingest(warehouse, "done.eval", "running.eval", dry_run=True)
    assert statuses(outcomes) == {"done.eval": "new", "running.eval": "skipped"}
    assert len(read_runs(".")[1].skipped) == 1


@pytest.mark.parametrize("length", [0, 40, -30])
def test_a_log_that_is_cut_off_is_refused(length):
    for name in ("a.eval", f"2026-01-01T12-00-00-00-00_shapes_{'x' * 22}.json"):
        path = write_inspect(name, ["C"], 1)
        path.write_bytes(path.read_bytes()[:length])
    assert len(read_runs(".")[1].refused) == 2


def test_a_zip_that_unpacks_to_something_huge_is_refused_unread():
    path = write_inspect("a.eval", ["C"], 1)
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr("samples/9_epoch_1.json", "{}")
        archive.getinfo("samples/9_epoch_1.json").file_size = 2**31 - 1
    assert "over the limit of 250,000,000 bytes unpacked" in only_reason(read_runs(".")[1].refused)
