"""The further benchmarks on small made-up files: revisions, names, refusals, and what the fixtures leave out."""

import gzip
import json
import shutil
from pathlib import Path

import duckdb
import numpy as np
import pytest
from pytest import approx
from scipy import stats

import spatialiq
from spatialiq.files import limits
from spatialiq.readers.mindcube import maps

from simulated_files import question_log, tree, write
from support import answer, cli, files_in, ingest, rows, said, statuses, table

pytestmark = pytest.mark.usefixtures("quick_figures")

GOLD = {"objects": [{"name": "a", "position": [0, 0], "facing": "up"}, {"name": "b", "position": [3, 3]}]}


def native(letters):
    return [
        {"id": f"among_group{n // 2}_q{n}", "gt_answer": "A", "answer": f"{each}."} for n, each in enumerate(letters)
    ]


def prompt(number, votes="BBBBB", image=None):
    rollouts = [[f"{vote}: reason"] * 10 for vote in votes]
    path = f"images/painter/{image or number:06}.png"
    return {"id": f"{number:06}", "image_path": path, "answers": ["B"] * 10, "model_preds_cot": rollouts}


def history(warehouse):
    sql = "select revision, is_current, parse_filename(path)[:8] from raw.runs join raw.run_files using (run_id)"
    return rows(warehouse, f"{sql} order by run_id")


def test_timestamped_files_are_revisions_and_the_latest_is_current(warehouse):
    def evaluate(day, score):
        return write(f"out/org__m/202601{day:02}_000000_samples_spatialtreebench.jsonl", tree(Distance=[score, 0]))

    evaluate(5, 0.5), evaluate(2, 0.2)
    assert list(statuses(ingest(warehouse, "out")).values()) == ["new", "changed"]
    assert list(statuses(ingest(warehouse, "out")).values()) == ["skipped", "unchanged"]
    evaluate(3, 0.3), evaluate(7, 0.7), evaluate(9, 0.5)
    ingest(warehouse, "out")
    assert history(warehouse) == [(1, False, "20260102"), (2, True, "20260109"), (3, False, "20260107")]
    assert "--replace would load this one" in said("ingest", evaluate(4, 0.4))
    assert answer("compare", "org/m@1", "org/m")[0]["difference"] == approx(0.25 * 0.5 * 0.65 * 0.15)


@pytest.mark.usefixtures("without_statistics")
def test_a_replaced_evaluation_stays_replaced_and_a_renamed_run_keeps_its_history(warehouse):
    full = write("out/a__m/20260101_000000_samples_spatialtreebench.jsonl", tree(Distance=[1, 0, 0]))
    write("out/a__m/20260102_000000_samples_spatialtreebench.jsonl", tree(Distance=[1]))
    assert "down from 3 items to 1" in said("ingest", "out")
    write("out/runs.toml", '["a__m"]\nmodel = "nice"\n')
    assert list(statuses(ingest(warehouse, "out")).values()) == ["skipped", "updated"]
    ingest(warehouse, full, replace=True)
    assert list(statuses(ingest(warehouse, "out")).values()) == ["unchanged", "skipped"]
    assert rows(warehouse, "select model, revision, is_current from run_history order by all") == [
        ("nice", 1, True),
        ("nice", 2, False),
    ]


@pytest.mark.usefixtures("without_statistics")
def test_an_evaluation_from_another_folder_gets_a_note(warehouse):
    for day in (1, 2):
        write(f"out/t{day}/a__m/2026010{day}_000000_samples_spatialtreebench.jsonl", tree(Distance=[day / 2]))
    assert "if it is another experiment" in said("ingest", "out")


@pytest.mark.usefixtures("without_statistics")
def test_a_file_that_has_held_two_conditions_must_be_told_which(warehouse):
    for judge, votes in (("one", "BBBBB"), ("two", "CCCCC")):
        ingest(warehouse, write("f-results.jsonl", [prompt(1, votes)]), flags={"condition": {"judge": judge}})
    assert [(each.spec.condition, each.status) for each in ingest(warehouse, ".")] == [({"judge": "two"}, "unchanged")]
    assert "Say which with --condition" in said("ingest", write("f-results.jsonl", [prompt(2)]), code=1)


@pytest.mark.usefixtures("without_statistics")
def test_a_judges_sheet_takes_the_place_of_its_unscored_twin(warehouse):
    name = "out/m_MindCubeBench_tiny_raw_qa"
    ingest(warehouse, write(f"{name}.tsv", "index\tcategory\tanswer\tprediction\n0\tamong\tB\tb\n"))
    write(f"{name}_llm_gpt.tsv", "index\tcategory\tanswer\tprediction\thit\n0\tamong\tB\tb\t1\n")
    ingest(warehouse, "out")
    assert rows(warehouse, "select condition['judge'] from runs") == [("gpt",)]


def test_a_scored_sheet_follows_its_unscored_twin(warehouse):
    name = "out/m/T20260101-120000/m_MindCubeBench_tiny_raw_qa"
    write(f"{name}.tsv", "index\tcategory\tanswer\tprediction\n0\tAmong.\tB\tb\n1\ttranslation\tB\tB.\n")
    ingest(warehouse, "out")
    assert [row["accuracy"] for row in answer("leaderboard")] == [0.5]
    assert rows(warehouse, "select task from responses order by item") == [("among",), ("other",)]
    assert "unscored_sheet" in said("check")
    write(
        f"{name}_extract_matching.tsv",
        "index\tcategory\tanswer\tprediction\thit\n0\tamong\tB\tb\t1\n1\ttranslation\tB\tB.\t1\n",
    )
    ingest(warehouse, "out")
    assert [(row["accuracy"], row["revision"]) for row in answer("leaderboard")] == [(1, 2)]
    assert "unscored_sheet" not in said("check")


def test_a_tree_is_one_run_whichever_of_its_files_is_named(warehouse):
    first = question_log("out/m/s1/text/active/think", [1, 0])
    write("out/m/config.json", '{"api_key": "sk-secret"}')
    question_log("out/m/s2/text/active/think", [True])
    assert [(each.status, each.n_items) for each in ingest(warehouse, first)] == [("new", 3)]
    assert [each.status for each in ingest(warehouse, "out")] == ["unchanged"]
    Path("out").rename("moved")
    assert [each.status for each in ingest(warehouse, "moved")] == ["unchanged"]
    third = question_log("moved/m/s3/text/active/think", [None])
    assert [(each.status, each.n_items) for each in ingest(warehouse, "moved")] == [("changed", 4)]
    cli("report", "--stage", "analysis")
    [run] = json.loads(Path("analyses_results/provenance.json").read_text())["runs"]
    assert [each["file"][:7] for each in run["files"]] == ["s1/text", "s2/text", "s3/text"]
    assert b"sk-secret" not in warehouse.read_bytes()
    third.write_text(third.read_text()[:-9])
    assert "s3/text/active/think/evaluation_turn_logs.json, line 7: the JSON is cut off" in said(
        "ingest", "moved", code=1
    )
    shutil.rmtree("moved/m")
    assert [each.status for each in ingest(warehouse, "moved", prune=True)] == ["removed"]


def test_active_against_passive_is_paired_by_scene(warehouse):
    active, passive = np.random.default_rng(0).random((2, 8, 3)).round(2)
    for scene in range(8):
        question_log(f"out/m/s{scene}/vision/active/think", active[scene].tolist())
        question_log(f"out/m/s{scene + (scene == 7)}/vision/passive/think/scout", passive[scene].tolist())
    ingest(warehouse, "out")
    test = stats.ttest_rel(active[:7].mean(axis=1), passive[:7].mean(axis=1))
    sql = "select n_scenes, difference, ci_low, ci_high from theory_of_space.active_vs_passive where task = 'overall'"
    assert table(warehouse, sql) == [(7, (active - passive)[:7].mean(), *test.confidence_interval())]
    assert answer("compare", "m:passive", "m:active")[0]["p"] == approx(test.pvalue)
    assert "could be" in said("diagnose", "m", code=1)
    assert f"scores {active.mean():.1%} on 24 questions" in said("diagnose", "m:active")


def test_active_is_set_only_against_the_passive_run_of_the_same_condition(warehouse):
    for rooms, (active, passive) in {"2": (1, 0.5), "4": (0.25, 0)}.items():
        question_log(f"out/{rooms}/m/s/vision/active/think", [active])
        question_log(f"out/{rooms}/m/s/vision/passive/think/scout", [passive])
    write("out/runs.toml", '["2"]\ncondition = {rooms = "2"}\n["4"]\ncondition = {rooms = "4"}')
    ingest(warehouse, "out")
    sql = "select tags, difference from theory_of_space.active_vs_passive where task = 'overall' order by tags"
    assert rows(warehouse, sql) == [("rooms=2", 0.5), ("rooms=4", 0.25)]


def test_spatialtree_across_runs(warehouse):
    scores = np.random.default_rng(0).random((4, 2, 6)).round(3)
    for run, (distance, allo) in enumerate(scores.tolist()):
        write(
            f"out/org__m{run}/samples_spatialtreebench.jsonl", tree(Distance=distance, Allo=allo, Route=[7] * (not run))
        )
    ingest(warehouse, "out")
    sql = (
        "select r, p from spatialtree.ability_correlations where ability_a = 'L1/Geometry' and ability_b = 'L1/Motion'"
    )
    assert table(warehouse, sql) == [tuple(stats.pearsonr(*scores.mean(axis=2).T))]
    gains, weights = scores[2] - scores[1], 0.25 * np.array([0.5 * 0.65, 0.05 * 0.5])
    test = answer("compare", "org/m1", "org/m2")[0]
    expected = [weights @ gains.mean(axis=1), np.hypot(*(weights * stats.sem(gains, axis=1)))]
    assert [test["task"], test["difference"], test["se"]] == approx(["overall", *expected])
    assert test["p"] == approx(2 * stats.t.sf(abs(expected[0]) / expected[1], 10))
    sql = "select difference from spatialtree.differences where (model, baseline, kind) = ('org/m2', 'org/m1', 'total')"
    assert table(warehouse, sql) == [(expected[0],)] * 2
    assert "1 outside 0 to 1, from 7 to 7" in said("check", "org/m0")


def test_spatialgenevals_judge_and_warnings(warehouse):
    path = write("log.jsonl", [prompt(1), prompt(2, "BBB"), prompt(3, ["Based on", *"BBBC"], image=4), prompt(1)])
    assert "does not name its judge" in said("ingest", path)
    assert [each.status for each in ingest(warehouse, path, flags={"condition": {"judge": "gpt-4o"}})] == ["updated"]
    assert [each.status for each in ingest(warehouse, ".")] == ["unchanged"]
    assert rows(warehouse, "select model, judge, n_prompts, overall from spatialgeneval.summary") == [
        ("painter", "gpt-4o", 3, 2 / 3)
    ]
    details = {row["check_name"]: row["detail"] for row in answer("check")}
    assert details["shifted_images"] == "1 of its prompts, starting with 000003 judged on 000004.png"
    assert details["irregular_votes"] == "10 of its questions, with 3 to 3 votes"
    assert details["doubtful_votes"].startswith("10 of 130 votes")


@pytest.mark.usefixtures("without_statistics")
def test_a_folders_entry_in_runs_toml_names_the_runs_below_it(warehouse):
    write("in/mc/predictions.jsonl", native("AB"))
    write("in/mc/README.md", "notes")
    assert "nothing says which model" in said("ingest", "in", code=1)
    write("in/runs.toml", '["mc"]\nmodel = "m"\ncondition = {config = "raw_qa"}\n')
    assert "no such file" not in said("ingest", "in")
    assert rows(warehouse, "select model, condition from runs") == [("m", {"config": "raw_qa", "harness": "native"})]
    assert said("remove", "m", "--benchmark", "mindcube").startswith("Removed m:mindcube:raw_qa:native.")


def test_tuned_mindcube_checkpoints_make_a_trend(warehouse):
    for step, letters in ((50, "ABBB"), (100, "AAAB")):
        write(f"sft/raw_qa/MindCube_tinybench_raw_qa_checkpoint-{step}_responses.jsonl", native(letters))
    write("rl/raw_qa/MindCube_tinybench_raw_qa_checkpoint-50_responses.jsonl", native("BBBB"))
    ingest(warehouse, "sft", "rl")
    assert [(row["step"], row["difference"]) for row in answer("trend", "--family", "sft-raw_qa")] == [
        (50, None),
        (100, 0.5),
    ]


@pytest.mark.parametrize(
    "encode",
    [
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: gzip.compress(text.encode()),
        lambda text: json.dumps([json.loads(line) for line in text.splitlines()], indent=2).encode(),
    ],
)
def test_other_spellings_of_json_lines(warehouse, encode):
    path = write("MindCube_raw_qa_m_responses.jsonl", native("ABA"))
    path.write_bytes(encode(path.read_text()))
    ingest(warehouse, ".")
    assert rows(warehouse, "select split, n, overall from mindcube.summary") == [("full", 3, 2 / 3)]


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ('{"id": "among_x", "gt_answer": "A", "answer": "B', "the JSON is cut off or malformed"),
        ('{"id": "x", "gt_answer": "A", "answer": ' + "[" * 100_000, "nested too deeply"),
        (
            '{"id": "x", "gt_answer": "A", "answer": "' + "a" * 300_000 + '"}',
            "over the limit of 200,000 characters in a record",
        ),
        ('{"id": 7, "gt_answer": "A", "answer": "A"}', 'id has the wrong form: "7"'),
    ],
    ids=["cut", "deep", "huge", "type"],
)
@pytest.mark.parametrize("line", [1, 3])
def test_a_bad_line_is_refused_by_number(warehouse, tmp_path, monkeypatch, bad, message, line):
    monkeypatch.setattr(limits, "WHOLE_BYTES", 200_000)
    lines = [json.dumps(record) for record in native("ABA")]
    lines.insert(line - 1, bad)
    write("in/MindCube_raw_qa_m_responses.jsonl", "\n".join(lines))
    before = warehouse.read_bytes()
    refusal = said("ingest", "in", code=1)
    assert f"line {line}: " in refusal
    assert message in refusal
    assert warehouse.read_bytes() == before


@pytest.mark.usefixtures("without_statistics")
def test_embedded_images_are_dropped_and_long_reasoning_is_not(warehouse):
    replies = ["see data:image/png;base64,AAAA+/== A.", "think " * 50_000 + "\ud83d A.", "ab1+" * 1000]
    records = [record | {"answer": reply} for record, reply in zip(native("AAA"), replies, strict=True)]
    ingest(warehouse, write("MindCube_raw_qa_m_responses.jsonl", records))
    assert [reply for (reply,) in rows(warehouse, "select reply from responses order by item")] == [
        "see (embedded data removed) A.",
        replies[1].replace("\ud83d", "?"),
        "(embedded data removed)",
    ]


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        ('{"a": {"position": [0, 0], "facing": "down"}, "b": {"position": [-3, -3]}}', "isomorphic"),
        ("{a: {position: [0, 0]}, b: {position: [3, 3],},}", "isomorphic"),
        ('{"a": [], "b": {"position": [3, 3]}}', "parsable"),
        ('{"a": {"position": [1e999, true]}}', "parsable"),
        ('{"a": {"position": [0, 0]}}', "valid"),
        ("{" * 50_000 + "}", "none"),
    ],
    ids=range(6),
)
def test_odd_maps(reply, expected):
    assert maps.measure_map(reply, GOLD)["map"] == expected


OWN = "model,task,item,score,cluster\na,x,1,1,p\na,y,1,0.5,p\na,x,2,0,q\nb,x,1,0,p\nb,x,2,0,q\n"


@pytest.mark.parametrize("form", ["csv", "parquet", "jsonl"])
def test_a_table_of_your_own(warehouse, form):
    write("own.txt", OWN)
    duckdb.sql(f"copy (from read_csv('own.txt')) to 'own.{form}'")
    assert "with --benchmark" in said("ingest", f"own.{form}", code=1)
    spatialiq.connect().ingest(f"own.{form}", benchmark="mine")
    board = spatialiq.connect().leaderboard(benchmark="mine")
    assert board[["model", "n", "n_clusters", "accuracy"]].to_numpy().tolist() == [["a", 3, 2, 0.5], ["b", 2, 2, 0]]
    assert board.loc[0, "se"] == approx(np.sqrt(2 * (0.5**2 + 0.5**2)) / 3)
    assert rows(warehouse, "select task from tasks where benchmark = 'mine'") == [("x",), ("y",)]


@pytest.mark.usefixtures("without_statistics")
def test_a_table_keeps_its_labels_but_no_secret_or_prompt(warehouse):
    private = {
        "openai_key": "x",
        "model_args": "api_key=x",
        "meta": {"a": "x"},
        "question_text": "x",
        "notes": "x" * 101,
    }
    row = {
        "model": "a",
        "task": "t",
        "level": "hard",
        "reply": "403 for /v1?key=AIzaSyA1234567890abcdefghijk",
        **private,
    }
    ingest(
        warehouse, write("own.jsonl", [row | {"item": 1}, row | {"item": 2, "score": 1}]), flags={"benchmark": "mine"}
    )
    sql = "select attributes, reply from derived.run_items join responses using (item) where item = '2'"
    assert rows(warehouse, sql) == [({"cluster": "2", "level": "hard"}, "403 for /v1?key=(secret removed)")]


def test_each_model_of_a_table_is_a_run_with_its_own_revisions(warehouse):
    def load_again(text):
        write("in/own.csv", text)
        return [(each.spec.model, each.status, list(each.notes)) for each in ingest(warehouse, "in")]

    ingest(warehouse, write("in/own.csv", OWN).parent, flags={"benchmark": "mine"})
    changed = OWN.replace("b,x,2,0", "b,x,2,1") + "c,x,1,1,p\n"
    assert load_again(changed) == [("a", "unchanged", []), ("b", "changed", []), ("c", "new", [])]
    assert len(rows(warehouse, "select distinct sha256 from run_files")) == 1
    load_again(changed.replace(",q", ",p"))
    assert rows(warehouse, "select distinct n_clusters from analysis.accuracy") == [(1,)]
    write("in/own.csv", OWN.replace(",q", ",p"))
    assert [each.spec.model for each in ingest(warehouse, "in", prune=True) if each.status == "removed"] == ["c"]
    other = write("other.csv", "model,task,item,score,cluster\nd,x,2,1,z\n")
    assert 'column cluster: "z" contradicts "p"' in said("ingest", other, "--benchmark", "mine", code=1)


@pytest.mark.parametrize(
    ("old", "new", "arguments", "message"),
    [
        ("0.5", "50", [], 'line 3, column score: score "50" is not a number from 0 to 1'),
        ("a,y,1,0.5,p", "a,x,1,0.5,p", [], 'line 3: the item "1" is also on line 2'),
        ("a,y,1,0.5,p", "a,y,1,0.5,z", [], "Give an item one cluster"),
        ("a,y,1", "a,y,", [], "line 3, column item: the cell is blank"),
        ("a,y", "a,overall", [], "the name of the mean over all tasks"),
        ("score", "points", [], "`spatialiq ingest own.csv --benchmark mine --column score=points`"),
        ("", "", ["--model", "m"], "it holds several models"),
        ("", "", ["--benchmark", "mindcube"], "a name of its own"),
        ("", "", ["--benchmark", "../up"], "benchmark must be letters"),
    ],
)
def test_a_bad_table_is_refused(warehouse, old, new, arguments, message):
    path = write("own.csv", OWN.replace(old, new))
    assert message in said("ingest", path, "--benchmark", "mine", *arguments, code=1)


def test_the_overview_marks_a_warning_on_one_task_of_a_composite(warehouse):
    records = [each | {"gt_answer": "AB"[n % 2]} for n, each in enumerate(native("A" * 1050))]
    ingest(warehouse, write("own.csv", OWN), flags={"benchmark": "mine"})
    ingest(warehouse, write("MindCube_tinybench_raw_qa_stuck_responses.jsonl", records))
    assert {row["task"] for row in answer("check", "stuck") if row["severity"] == "warning"} == {"among"}
    cli("report", "--threads", 1)
    overview = Path("analyses_results/report.html").read_text().partition('id="overview"')[2].partition("</table>")[0]
    assert ["#warning-constant_answer" in row for row in overview.split("<tr>") if "stuck" in row.lower()] == [True]


def test_a_report_of_other_benchmarks_alone(warehouse, tmp_path):
    ingest(warehouse, write("own.csv", OWN), flags={"benchmark": "mine"})
    ingest(warehouse, write("MindCube_raw_qa_a_responses.jsonl", native("ABA")))
    assert "Choose mindcube or mine with --benchmark" in said("leaderboard", code=1)
    assert "share no items" in said("compare", "a:mindcube", "b", code=1)
    assert "Did you mean mine" in said("check", "--benchmark", "mien", code=1)
    assert "Skipped" not in said("report", "--figure-format", "svg")
    page = Path("analyses_results/report.html").read_text()
    assert [page.count(part) for part in ('id="overview"', "<img", 'id="paper"')] == [1, 2, 0]
    ingest(warehouse, write("MindCube_raw_qa_c_responses.jsonl", native("ABB")))
    outdated = said("report", "--runs", "b")
    assert ("mindcube is about other runs" in outdated, "mine is about" in outdated) == (True, False)
    cli("report", "--stage", "analysis")
    cli("remove", "a:mindcube")
    cli("remove", "c:mindcube")
    cli("remove", "b", "--benchmark", "mine")
    assert "The manifest marks 1 older output as stale" in said("report", "--stage", "analysis")
    manifest = Path("analyses_results/paper_output_manifest.csv").read_text().splitlines()
    assert ["mine/accuracy.png" in row for row in manifest if "stale" in row] == [True]
    assert "A full report" not in said("report")
    assert not Path("analyses_results/benchmarks/mindcube").exists()
    assert sorted(files_in(tmp_path / "analyses_results/benchmarks")) == [
        *("mine/accuracy.csv", "mine/accuracy.png", "mine/accuracy.svg", "overview.csv")
    ]
