"""Each further benchmark against its official scorer's output, in one warehouse with the paper's runs."""

import ast
import json
import re
import shutil

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from spatialiq.benchmarks import builtin_definitions
from spatialiq.warehouse import engine, sql_objects, store

from support import answer, cli, files_in, ingest, python, read_csv, rows, said, table

pytestmark = pytest.mark.usefixtures("quick_figures")

NATIVE = "mindcube/MindCube_tinybench_{}_synthetic-model_responses"


@pytest.fixture(scope="module")
def data(reference):
    return reference / "data"


@pytest.fixture(scope="module")
def loaded(data, published_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("all")
    path = shutil.copy(published_warehouse, folder / "all.duckdb")
    (folder / "mine.csv").write_text("model,task,item,score\nqwen,a,1,1\nqwen,a,2,0.5\nqwen,b,3,0\n")
    (folder / "runs.toml").write_text('["mine.csv"]\nbenchmark = "mine"\n')
    places = ["mindcube", "spatialgeneval/synthetic-model-results.jsonl", "spatialtree", "theory-of-space"]
    ingest(path, *(data / place for place in places), folder, duplicates="first")
    return path


@pytest.fixture(autouse=True)
def _on_that_warehouse(loaded, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(loaded))


def json_lines(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def warnings_of(*run):
    return {row["check_name"]: row["detail"] for row in answer("check", *run) if row["severity"] == "warning"}


def test_the_paper_is_unchanged_and_the_report_has_every_benchmark(reference, published, tmp_path):
    cli("report", "--stage", "analysis")
    tool, expected = reference / "tools/compare_tables.py", published / "analyses_results/tables"
    assert python(tool, expected, "analyses_results/tables").stdout == "34 of 34 tables agree\n"
    overview = read_csv("analyses_results/benchmarks/overview.csv")
    assert {row["benchmark"] for row in overview} == {*builtin_definitions(), "mine"}
    assert {row["benchmark"] for row in overview if row["display_name"] == "Qwen"} == {"spatial_iq", "mine"}
    assert "spatialgeneval/judge_agreement.csv" in files_in(tmp_path / "analyses_results/benchmarks")
    assert answer("leaderboard", "qwen")[0]["n"] == 3000


def test_no_prompt_image_or_configuration_is_stored(loaded):
    stored = str(rows(loaded, "select * from response_history where benchmark != 'spatial_iq'"))
    stored += str(rows(loaded, "select attributes from derived.run_items where benchmark != 'spatial_iq'"))
    assert [
        text
        for text in ("Which object", "Synthetic prompt", "Synthetic question", "iVBOR", "api_key")
        if text in stored
    ] == []


def test_every_benchmark_view_is_the_same_in_an_old_client(loaded, old_duckdb):
    names = [each.name for each in sql_objects.all_objects().values() if each.schema in builtin_definitions()]
    names.append("checks.found order by all")
    script = f"import duckdb; c = duckdb.connect(); c.execute(\"attach '{loaded}' as w (read_only)\")\n"
    script += f"print([c.execute('from w.' + name).fetchall() for name in {names}])"
    assert python("-c", script, env=old_duckdb).stdout == f"{[rows(loaded, f'from {name}') for name in names]}\n"


@pytest.mark.parametrize("config", ["raw_qa", "plain_cgmap_ffr_out"])
def test_mindcube_letters_and_settings(data, loaded, config):
    expected = [
        row
        for row in json_lines(data / f"{NATIVE.format(config)}.expected_items.jsonl")
        if row["case"] != "duplicate id"
    ]
    sql = f"""
        select item, task, prediction, score from responses join runs using (run_id)
        where condition['harness'] = 'native' and condition['config'] = '{config}'
    """
    assert set(rows(loaded, sql)) == {
        (row["id"], row["setting"], row["extracted"], row["correct"] if row["counted"] else None) for row in expected
    }
    official = json.loads((data / f"{NATIVE.format(config)}_eval_results.json").read_text())["results"]
    [board] = answer("leaderboard", f"synthetic-model:native:{config}")
    n = official["total"] - (config == "raw_qa")  # The official scorer counts its repeated id twice.
    assert (board["n"], board["accuracy"]) == (n, official["gen_cogmap_correct"] / n)


def test_mindcube_maps(data, loaded):
    expected = {
        row["case"]: row for row in json_lines(data / f"{NATIVE.format('plain_cgmap_ffr_out')}.expected_items.jsonl")
    }
    del expected["gold map leak"]["map"]  # The official scorer scores the gold map against itself.
    sql = "select * exclude (run_id, model, setting, coverage) from mindcube.maps"
    sql += " semi join runs on maps.run_id = runs.run_id"
    found = {item: rest for item, *rest in rows(loaded, f"{sql} and condition['config'] != 'raw_qa'")}

    def list_values(case):
        official = expected[case].get("map", {})
        flags = [official.get(name, False) for name in ("parsable_json", "valid_graph", "isomorphic")]
        similarities = [
            official[f"{name}_similarity"] if flags[1] else None for name in ("directional", "facing", "overall")
        ]
        return [*flags, *similarities]

    for case, row in expected.items():
        exact = list_values("plain exact" if case == "turned 90" else case)
        assert found[row["id"]] == approx([*exact, *list_values(case)[2:]]), case
    totals = json.loads((data / f"{NATIVE.format('plain_cgmap_ffr_out')}_eval_results.json").read_text())["results"]
    for setting in ("among", "rotation"):
        official, n = totals["settings"][setting]["cogmap_similarity"], totals["settings"][setting]["total"]
        sql = "select valid_rate, official_isomorphic_rate, official_overall_similarity from mindcube.map_scores"
        sql += f" where setting = '{setting}'"
        assert table(loaded, sql) == [
            (official["total_valid"] / n, official["isomorphic_count"] / n, official["avg_overall_similarity"])
        ]


def test_mindcube_through_the_harnesses(data, loaded):
    sql = "select overall, rotation, among, around from mindcube.summary where harness = '{}'"
    official = json.loads(next(data.glob("mindcube/lmms_eval/*/*_results.json")).read_text())["results"][
        "mindcube_tiny"
    ]
    assert table(loaded, sql.format("lmms-eval")) == [tuple(official.values())]
    percentages = next(data.glob("mindcube/vlmevalkit/*_acc.csv")).read_text().split()[4:]
    assert rows(loaded, sql.format("vlmevalkit")) == [
        approx(tuple(float(each) / 100 for each in percentages), abs=1e-6)
    ]
    assert rows(loaded, "select revision, is_current from run_history where condition['harness'] = 'lmms-eval'") == [
        (1, False),
        (2, True),
    ]
    assert "differ in harness (lmms-eval, native and vlmevalkit)" in said("leaderboard", "--benchmark", "mindcube")
    assert "differ in harness" in said("compare", "synthetic/model:mindcube", "synthetic-model:vlmevalkit", code=1)


def test_mindcube_warnings():
    found = warnings_of("synthetic-model:native:raw_qa")
    assert found["accidental_letter"] == '4 of its letters, such as the one in "3D"'
    assert found["engine_error"].startswith("2 of its replies")
    assert found["missing_items"].startswith("has 31 of the benchmark's 1,050 questions")
    assert "unknown_scenes" in warnings_of("synthetic/model:lmms-eval").keys() - found.keys()


@pytest.mark.parametrize(("min_count", "name"), [(4, "expected"), (3, "expected_min_count_3")])
def test_spatialgeneval(data, loaded, min_count, name):
    _, means, dimensions = (data / f"spatialgeneval/synthetic-model-results.{name}.txt").read_text().splitlines()
    sql = f"""
        select task, accuracy from spatialgeneval.by_threshold join definitions.tasks using (task)
        where min_count = {min_count} and benchmark = 'spatialgeneval' order by position
    """
    found = dict(rows(loaded, sql))
    assert [f"{value:.3f}" for value in list(found.values())[1:11]] == ast.literal_eval(dimensions)
    # The official means are of rounded values, which can move their last digit.
    official = [float(each) for each in re.findall(r"[0-9.]{5}", means)]
    assert [found[task] for task in ("overall", "basic", "spatial")] == approx(official, abs=1e-3)
    if min_count == 4:
        stored = rows(loaded, "select task, accuracy from analysis.accuracy where benchmark = 'spatialgeneval'")
        assert dict(stored) == approx(found)


def test_spatialgeneval_clusters_by_prompt(data, loaded):
    records = json_lines(data / "spatialgeneval/synthetic-model-results.jsonl")
    per_prompt = [np.mean(record["true-or-false"]) for record in records]
    [board] = answer("leaderboard", "--benchmark", "spatialgeneval")
    assert [board[name] for name in ("n", "n_clusters", "accuracy", "se")] == approx(
        [130, 13, 89 / 130, stats.sem(per_prompt)]
    )
    votes = [[lines[index][0] for lines in record["model_preds_cot"]] for record in records for index in range(10)]
    agreement = np.mean([max(map(each.count, each)) / 5 for each in votes])
    assert table(loaded, "select agreement from spatialgeneval.judge_agreement where task = 'overall'") == [
        (agreement,)
    ]
    assert warnings_of("synthetic-model:spatialgeneval").keys() == {"doubtful_votes", "missing_items"}


def test_a_cut_off_line_is_named(data):
    assert "line 6: the JSON is cut off" in said(
        "ingest", data / "spatialgeneval/synthetic-rerun-results.jsonl", code=1
    )


def test_spatialtree_nodes_and_interval(data, loaded):
    expected = json.loads((data / "spatialtree/synthetic/expected_nodes.json").read_text())
    found = rows(loaded, "select node, score from spatialtree.scores where weight_set = 'scorer'")
    assert dict(found) == approx(
        {name.removeprefix("SpaTree/").replace("SpaTree", "Overall"): value for name, value in expected.items()}
    )
    results = [record["SpaTreeBench"] for record in json_lines(next(data.glob("spatialtree/synthetic/*/*.jsonl")))]
    weights = (
        "select task, level_weight * ability_weight * leaf_weight from spatialtree.weights where weight_set = 'scorer'"
    )
    variance = 0
    for leaf, weight in rows(loaded, weights):
        if scores := [each["score"] for each in results if each["spatree2"] == leaf]:
            variance += weight**2 * (stats.sem(scores) ** 2 if len(scores) > 1 else 0.25)
    [board] = answer("leaderboard", "--benchmark", "spatialtree")
    reach = stats.t.isf(0.025, 73 - 26) * variance**0.5
    assert [board[name] for name in ("accuracy", "se", "ci_high")] == approx(
        [expected["SpaTree"], variance**0.5, expected["SpaTree"] + reach]
    )
    assert warnings_of("--benchmark", "spatialtree") == {
        "missing_items": "has 75 of the benchmark's 6,300 questions (1.2%)",
        "empty_leaves": "no item for Route: 3.5% of the total's weight",
        "unmatched_tags": '2 of its items, tagged "3D Detection", "NotALeaf"',
    }


def test_the_published_weights_give_spatialtrees_published_averages(data, loaded):
    sql = """
        select distinct position, level_weight * ability_weight from derived.spatialtree_weights
        where weight_set = 'published' order by position
    """
    weights, published = (
        [weight for _, weight in rows(loaded, sql)],
        read_csv(data / "spatialtree/published_abilities.csv"),
    )
    residuals = [
        np.dot(weights, [float(each) for each in list(row.values())[3:14]]) - float(row["avg"]) for row in published
    ]
    assert residuals == approx([float(row["residual_hybrid_weights"]) for row in published], abs=0.0051)
    assert (sum(abs(each) <= 0.1 for each in residuals), len(residuals)) == (29, 32)


def test_theory_of_space(data, loaded):
    expected = json.loads((data / "theory-of-space/synthetic/expected_by_spec.json").read_text())
    sql = """
        select coalesce(condition['mode'], 'default'), task, n, accuracy from analysis.accuracy
        where benchmark = 'theory_of_space' and model = 'synthetic-model' and task not in ('route', 'survey')
    """
    found = {(mode, task): approx((n, accuracy)) for mode, task, n, accuracy in rows(loaded, sql)}
    del found["use_gt_cogmap", "RotEvaluationTask"]
    assert found == {(mode, "overall"): (each["n"], each["avg_accuracy"]) for mode, each in expected.items()} | {
        ("default", task): (each["total_count"], each["accuracy"])
        for task, each in expected["default"]["task_metrics"].items()
    }
    sql = "select average, explorer from theory_of_space.summary where model like 'gemini%' and mode is null"
    assert rows(loaded, sql) == [(1, "strategist")]


def test_theory_of_spaces_averaging_rule_on_the_real_summaries(data, warehouse, tmp_path):
    expected = {}
    for index, path in enumerate(sorted(data.glob("theory-of-space/real*/**/metrics.json"))):
        summary = json.loads(path.read_text())["evaluation"]
        expected[f"m{index}"] = approx((summary["overall"]["n_total"], summary["overall"]["avg_accuracy"]))
        log = {
            task: {f"{task}{n}": {"evaluation_log": {"score": each["avg_accuracy"]}} for n in range(each["n_total"])}
            for task, each in summary["per_task"].items()
        }
        place = tmp_path / f"in/m{index}/scene/text/active/think/evaluation_turn_logs.json"
        place.parent.mkdir(parents=True)
        place.write_text(json.dumps(log))
    ingest(warehouse, "in")
    with store.reading(warehouse) as connection:
        found = engine.fetch(connection, "select model, n, average from theory_of_space.summary").rows
    assert {model: (n, average) for model, n, average in found} == expected
    assert len(expected) == 7
