"""The four other papers' remaining tables: against the reference material, and on simulated runs against SciPy."""

import json
import shutil
import sys
from contextlib import chdir
from pathlib import Path

import matplotlib.style
import numpy as np
import pytest
from figures.inspection import find_text_faults, lay_out
from pytest import approx
from scipy import stats

import spatialiq
from spatialiq import plots
from spatialiq.benchmarks.definition import builtin_benchmark
from spatialiq.readers.mindcube import maps
from spatialiq.warehouse import sql_objects

from simulated_files import question_log, tree, write
from support import answer, cli, files_in, ingest, python, read_csv, read_run, repeated_keys, rows, said, table

RNG = np.random.default_rng(0)
LEAVES = [name for name, task in builtin_benchmark("spatialtree").tasks.items() if not task.is_composite]
TRAINED_ON = {"a": "Distance", "b": "size", "both": "size + distance", "lone": "Distance+Shape"}
TREE_SCORES = {model: RNG.random((len(LEAVES), 4)).round(2) for model in ["base", *TRAINED_ON]}
# Each judge's verdicts are by generator, prompt and question. The last two generators tie under the first judge.
VERDICTS = {judge: RNG.random((4, 12, 10)) < 0.5 for judge in ("one", "two")}
VERDICTS["one"][3] = VERDICTS["one"][2, ::-1]
SCENE_SCORES = {key: RNG.random((6, 3)).round(2) for key in [("text", ""), ("vision", ""), ("text", "use_gt_cogmap")]}
MAPS = {modality: RNG.random(6).round(2) for modality in ("text", "vision")}
CORRECTNESS = "cogmap.exploration.correctness.last_global_vs_gt_full.overall"
INERTIA = "cogmap.cogmap_fb.metrics.inertia_list"
MAP_FAULTS = ["map-field", "map-repair", "map-validity", "turned-maps"]


def summary(correctness, per_turn=()):
    return {
        "exploration": {"action_cost": round(20 * correctness)},
        "evaluation": {"overall": {"n_total": 3, "avg_accuracy": 0.123}},
        "cogmap": {
            "exploration": {"correctness": {"last_global_vs_gt_full": {"overall": correctness}}},
            "per_turn_metrics": {"fog_probe_f1_per_turn": list(per_turn)},
        },
    }


def write_simulated_runs():
    settings = []
    for model, scores in TREE_SCORES.items():
        write(f"{model}/samples_spatialtreebench.jsonl", tree(**dict(zip(LEAVES, scores.tolist(), strict=True))))
        condition = f'condition = {{base = "base", trained_on = "{TRAINED_ON[model]}"}}' if model != "base" else ""
        settings.append(f'["{model}"]\nmodel = "{model}"\n{condition}')
    for judge, verdicts in VERDICTS.items():
        settings.append(f'["{judge}"]\ncondition = {{judge = "{judge}"}}')
        for generator, prompts in enumerate(verdicts):
            records = [
                {
                    "id": f"{number:06}",
                    "image_path": f"{number:06}.png",
                    "answers": list("BBBBBBBCCC"),
                    "model_preds_cot": [["BC"[at > 6] if is_right else "A" for at, is_right in enumerate(row)]] * 5,
                }
                for number, row in enumerate(prompts)
            ]
            write(f"{judge}/g{generator}-results.jsonl", records)
    for (modality, mode), scores in SCENE_SCORES.items():
        for scene, own in enumerate(scores.tolist()):
            folder = question_log(f"sim/s{scene}/{modality}/active/think", own, mode).parent
            write(folder / "metrics.json", [summary(MAPS[modality][scene], [[0.2, None, 0.6], [0.4]][scene % 2])])
    write("runs.toml", "\n".join(settings))


@pytest.fixture(scope="module")
def beliefs(reference):
    return reference / "data/theory-of-space-beliefs"


@pytest.fixture(scope="module")
def loaded(reference, beliefs, empty_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("papers")
    with chdir(folder):
        write_simulated_runs()
        for fault in MAP_FAULTS:
            (path,) = reference.glob(f"faults/mindcube-{fault}/in/*")
            write(path.name.replace("_m_", f"_{fault}_"), path.read_text())
        unlogged = shutil.ignore_patterns("false_belief*")
        shutil.copytree(beliefs / "synthetic/synthetic-model", "no-logs", ignore=unlogged)
    path = Path(shutil.copy(empty_warehouse, tmp_path_factory.mktemp("warehouse") / "papers.duckdb"))
    ingest(path, folder, beliefs)
    return path


@pytest.fixture
def asking(loaded, monkeypatch):
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(loaded))


@pytest.mark.parametrize(
    ("folder", "model"), [("transcribed", "gemini-3-pro-preview"), ("synthetic", "synthetic-model")]
)
def test_theory_of_spaces_measures_and_curve(beliefs, loaded, folder, model):
    expected = json.loads((beliefs / folder / "expected.json").read_text())
    sql = f"select field, value, n from theory_of_space.measures where model = '{model}'"
    found = {field: (value, n) for field, value, n in rows(loaded, sql)}
    for field, each in expected["measures"].items():
        assert found[field] == (approx(each["mean"], abs=1e-5), each["n"]), field
        assert found[field][0] == approx(each.get("published", each["mean"]), abs=0.0005), field
    assert all(value != approx(expected["wrong_inertia_mean_of_scene_means"]) for value, _ in found.values())
    curve = rows(loaded, f"select value from theory_of_space.curves where model = '{model}' order by turn")
    assert [value for (value,) in curve] == approx(expected["information_gain_curve"], abs=1e-5)


def test_the_papers_tables_have_the_ten_scene_means_of_its_columns(loaded):
    def list_means(view):
        sql = f"select columns('_mean$') from theory_of_space.{view} where model like 'gemini%'"
        return list(rows(loaded, sql)[0])

    probing = [29.9, 63.9, 53.6, 43.7, 68.1, 53.8, 68.9, 59.7, 63.0, 99.1, 72.8, 68.4]
    assert [round(100 * value, 1) for value in list_means("beliefs")] == probing
    revision = [10.2, 3.2, 0.217, 0.813, 0.4, 0.657, 0.45, 0.135, 11.5]
    assert [round(value, 3) for value in list_means("revision")] == revision
    sql = "select mode, average, avg_step from theory_of_space.summary where model like 'gemini%'"
    assert rows(loaded, sql) == [("unknown", approx(0.607842, abs=1e-6), 14)]


def test_map_against_accuracy(beliefs, loaded):
    expected = json.loads((beliefs / "transcribed/expected.json").read_text())
    sql = "select r, p, n from theory_of_space.map_vs_accuracy where model like 'gemini%' order by field desc"
    assert rows(loaded, sql) == [
        approx(tuple(expected[name][part] for part in "rpn"), abs=1e-5)
        for name in ("map_vs_accuracy", "map_vs_information_gain")
    ]
    # A run with question logs takes its scores from those, and only in the default mode.
    test = stats.pearsonr(MAPS["text"], SCENE_SCORES["text", ""].mean(axis=1))
    sql = "select r, p, ci_low, ci_high from theory_of_space.map_vs_accuracy"
    sql += " where (model, modality, field) = ('sim', 'text', 'overall')"
    assert table(loaded, sql) == [(*test, *test.confidence_interval())]


def test_intervals_are_over_scenes_and_inertia_is_clustered_by_scene(beliefs, loaded):
    sql = (
        "select ci_low, ci_high from theory_of_space.measures where model = '{}' and modality = 'text' and field = '{}'"
    )
    interval = stats.ttest_1samp(MAPS["text"], 0).confidence_interval()
    assert table(loaded, sql.format("sim", CORRECTNESS)) == [tuple(interval)] * 2
    scenes = json.loads((beliefs / "synthetic/expected.json").read_text())["scenes"].values()
    lists = [np.array(scene["inertia_list"]) for scene in scenes if scene["inertia_list"]]
    mean = np.concatenate(lists).mean()
    reach = stats.t.isf(0.025, 3) * np.sqrt(4 / 3 * sum((each - mean).sum() ** 2 for each in lists)) / 6
    assert rows(loaded, sql.format("synthetic-model", INERTIA)) == [approx((mean - reach, mean + reach), abs=1e-5)]


def test_a_curve_of_probes_is_not_extended(loaded):
    sql = "select turn, value, n from theory_of_space.curves where model = 'sim' and modality = 'text'"
    assert table(loaded, sql) == [(1, 0.3, 6), (3, 0.6, 3)]


@pytest.mark.usefixtures("asking")
def test_inertia_without_its_log_is_left_out_with_a_warning(beliefs, loaded):
    expected = json.loads((beliefs / "synthetic/expected.json").read_text())["inertia_from_summaries_only"]
    sql = f"select value, n from theory_of_space.measures where model = 'no-logs' and field = '{INERTIA}'"
    assert rows(loaded, sql) == [(approx(expected["mean"], abs=1e-5), expected["n"])]
    assert [row["model"] for row in answer("check") if row["check_name"] == "missing_inertia"] == ["no-logs"]
    assert "has no scored item" in said("diagnose", "no-logs", code=1)
    assert "the mode is unknown" in " ".join(said("leaderboard", "gemini-3-pro-preview").split())


@pytest.mark.usefixtures("asking")
def test_the_gaps_are_paired_by_scene(loaded):
    def pair(first, second):
        test = stats.ttest_rel(first, second)
        return [(np.mean(first - second), *test.confidence_interval(), test.pvalue)]

    text, vision, with_map = (scores.mean(axis=1) for scores in SCENE_SCORES.values())
    sql = "select difference, ci_low, ci_high, p from theory_of_space.{} where {}"
    assert table(loaded, sql.format("text_vs_vision", "field = 'overall'")) == pair(text, vision)
    assert table(loaded, sql.format("text_vs_vision", f"field = '{CORRECTNESS}'")) == pair(*MAPS.values())
    assert table(loaded, sql.format("mode_gaps", "task = 'overall'")) == pair(with_map, text)
    assert answer("compare", "sim:text", "sim:use_gt_cogmap")[0]["p"] == approx(pair(with_map, text)[0][-1])


def test_question_logs_take_the_place_of_summaries_and_a_merge_keeps_the_measures(warehouse):
    folder = Path("out/m/s1/text/active/think")
    content = summary(0.5) | {"cogmap": {"cogmap_fb": {"metrics": {"changed": {"pos": 1}}}}}
    write(folder / "metrics.json", [content])
    ingest(warehouse, "out")
    question_log(folder, [1, 0])
    assert [each.status for each in ingest(warehouse, "out")] == ["new", "removed"]
    write(folder / "metrics.json", [content | {"evaluation": {}}])
    assert [each.status for each in ingest(warehouse, folder / "metrics.json")] == ["unchanged"]
    ingest(Path("merged.duckdb"), warehouse)
    assert rows(Path("merged.duckdb"), "select field, value, n from theory_of_space.measures order by field") == [
        ("cogmap.cogmap_fb.metrics.changed.pos", 1, 1),
        (INERTIA, None, 0),
        ("evaluation.overall.avg_accuracy", 0.5, 1),
        ("exploration.action_cost", 10, 1),
    ]


def test_no_file_with_an_api_key_is_opened_and_a_damaged_summary_costs_no_scores():
    folder = question_log("out/m/s1/text/active/think", [1]).parent
    write(folder / "metrics.json", '{"exploration": {"action_co')
    for path in ("out/m/config.json", folder / "history_state.json"):
        write(path, [{"id": 1, "score": 1, "api_key": "sk-secret"}])
    opened, is_listening = [], True
    sys.addaudithook(lambda event, found: is_listening and event == "open" and opened.append(str(found[0])))
    _, run = read_run("out")
    is_listening = False
    assert {Path(each).name for each in opened if each.endswith(".json")} == {
        "evaluation_turn_logs.json",
        "metrics.json",
    }
    assert "s1/text/active/think/metrics.json, line 1: the JSON is cut off" in run.notes[0]


def read_inertia(old):
    """Return the inertia and the notes of a scene whose lamp was first put at `old`. With none, its log is empty."""
    folder = question_log("out/m/s1/text/active/think", [1]).parent
    write(folder / "metrics.json", [summary(0.5) | {"cogmap": {"cogmap_fb": {"metrics": {"changed": {"pos": 1}}}}}])
    probe = {"inertia_data_per_object": {"lamp": {"old_pos": old, "new_pos": [1, 0], "gt_pos": [0, 0]}}}
    write(folder / "false_belief_turn_logs.json", [{"false_belief_log": {"cogmap_log": probe}}] if old else "")
    _, run = read_run("out")
    return [each.value for each in run.measures if each.field == INERTIA], run.notes


@pytest.mark.parametrize("old", [[1, 0], ["1", "0"]])
def test_a_revision_log_gives_inertia_from_numbers_or_their_text(old):
    assert read_inertia(old)[0] == [1]


@pytest.mark.parametrize(("old", "cause"), [([float("nan"), 0], "one is nan"), (None, "it has no turns")])
def test_a_revision_log_that_gives_no_finite_inertia_is_named(old, cause):
    inertia, notes = read_inertia(old)
    assert not inertia
    assert cause in notes[0]


@pytest.mark.parametrize("fault", MAP_FAULTS)
def test_mindcubes_maps_agree_with_the_official_scorer(reference, loaded, fault):
    sql = "select item, is_parsable, is_valid, official_is_isomorphic, official_overall_similarity from mindcube.maps"
    assert table(loaded, f"{sql} where model = '{fault}'") == [
        (item, *(flag == "true" for flag in flags), float(similarity) if similarity else None)
        for item, *flags, similarity in map(dict.values, read_csv(reference / f"faults/mindcube-{fault}/expected.csv"))
    ]


def test_mindcubes_table_has_the_official_figures_and_the_released_columns_stay_exact(loaded):
    sql = "select {} from mindcube.{} where model = 'turned-maps' limit 1"
    assert table(loaded, sql.format("official_overall_similarity, official_isomorphic_rate", "summary")) == [
        ((1 + 0.86 + 0.93 + 0.86) / 4, 0.25)
    ]
    assert table(loaded, sql.format("overall_similarity, isomorphic_rate, coverage", "map_scores")) == [(1, 1, 1)]


def test_a_map_that_leaves_objects_out_loses_only_coverage():
    gold = {name: {"position": [x, 0]} for x, name in enumerate("abcd")}
    found = maps.measure_map(json.dumps({name: gold[name] for name in "abc"}), gold)
    assert (found["map"], found["official_overall_similarity"], found["map_coverage"]) == ("valid", "1.0", "0.75")


def test_spatialtrees_leaves_are_correlated_across_runs(loaded):
    scores = np.array(list(TREE_SCORES.values())).mean(axis=2)
    test = stats.pearsonr(scores[:, LEAVES.index("Distance")], scores[:, LEAVES.index("Route")])
    sql = "select n_runs, r, p, ci_low, ci_high from spatialtree.leaf_correlations"
    assert table(loaded, f"{sql} where leaf_a like '%/Distance' and leaf_b like '%/Route'") == [
        (5, *test, *test.confidence_interval())
    ]
    assert len(rows(loaded, sql)) == 27 * 26 / 2


@pytest.mark.usefixtures("asking")
def test_spatialtrees_transfer_table_is_the_one_that_matrix_gives(loaded):
    found = answer("matrix", "a", "--baseline", "base", "--benchmark", "spatialtree", "--task", "paper")
    gains = [(row["difference"], row["difference_ci_low"], row["difference_ci_high"]) for row in found[12:]]
    sql = "select gain, ci_low, ci_high from spatialtree.transfer where model = 'a' and kind != 'level'"
    assert table(loaded, sql) == gains
    assert (len(gains), found[0]["task"]) == (12, "overall_published")


@pytest.mark.usefixtures("asking")
def test_training_together_against_the_sum_of_training_alone(loaded):
    sql = "select task, level_weight * ability_weight * leaf_weight from spatialtree.weights"
    by_leaf = dict(rows(loaded, f"{sql} where weight_set = 'published'"))
    weights = np.array([by_leaf[leaf] for leaf in LEAVES])
    base, a, b, both, _ = TREE_SCORES.values()
    excess = (both - base) - (a - base) - (b - base)
    mean, se = weights @ excess.mean(axis=1), np.linalg.norm(weights * stats.sem(excess, axis=1))
    gains = [weights @ each.mean(axis=1) for each in (both - base, a + b - 2 * base)]
    sql = "select model, gain, sum_of_gains, synergy, ci_low, ci_high from spatialtree.synergy where kind = 'total'"
    assert table(loaded, sql) == [("both", *gains, mean, *stats.t.interval(0.95, 27 * 3, mean, se))]
    assert [(row["model"], row["detail"]) for row in answer("check") if row["check_name"] == "unmatched_training"] == [
        ("lone", "no one run of its base and seed was trained only on shape")
    ]


def test_two_judges_on_the_same_questions(loaded):
    one, two = (verdicts[0] for verdicts in VERDICTS.values())
    agreement, by_chance = (one == two).mean(), one.mean() * two.mean() + (~one).mean() * (~two).mean()
    sql = "select n, accuracy_a, accuracy_b, agreement, kappa, ci_low < agreement and agreement < ci_high"
    assert table(loaded, f"{sql} from spatialgeneval.judges_on_items where model = 'g0' and task = 'overall'") == [
        (120, one.mean(), two.mean(), agreement, (agreement - by_chance) / (1 - by_chance), True)
    ]


def test_two_judges_on_the_ranking(loaded):
    one, two = (verdicts.sum(axis=(1, 2)) for verdicts in VERDICTS.values())
    n_swapped = (np.subtract.outer(one, one) * np.subtract.outer(two, two) < 0).sum() / 2
    sql = "select n_generators, spearman, kendall, n_pairs, n_swapped from spatialgeneval.judges_on_ranking"
    assert table(loaded, f"{sql} where task = 'overall'") == [
        (4, stats.spearmanr(one, two).statistic, stats.kendalltau(one, two).statistic, 6, n_swapped)
    ]


def test_the_guessing_baselines(loaded):
    assert table(loaded, "select baseline, accuracy from spatialgeneval.baselines") == [
        ("paper", 0.198),
        ("one_guess", 0.2),
        ("random_votes", stats.binom.sf(3, 5, 0.2)),
        ("commonest_letter", 0.7),
    ]


def test_the_views_keep_their_keys_and_are_the_same_in_an_old_client(loaded, old_duckdb):
    assert not repeated_keys(loaded)
    schemas = ("mindcube", "spatialgeneval", "spatialtree", "theory_of_space")
    names = [each.name for each in sql_objects.all_objects().values() if each.schema in schemas]
    script = f"import duckdb; c = duckdb.connect(); c.execute(\"attach '{loaded}' as w (read_only)\")\n"
    script += f"print([c.execute('from w.' + name).fetchall() for name in {names}])"
    assert python("-c", script, env=old_duckdb).stdout == f"{[rows(loaded, f'from {name}') for name in names]}\n"


@pytest.mark.usefixtures("asking", "quick_figures")
def test_the_report_has_the_tables_and_their_figures(tmp_path):
    cli("report")
    page, files = Path("analyses_results/report.html").read_text(), files_in(tmp_path / "analyses_results/benchmarks")
    views = [each for each in sql_objects.all_objects().values() if each.title and each.stem != "active_vs_passive"]
    assert [each.name for each in views if f'id="{each.name}"' not in page] == []
    drawn = {f"{each.schema}/{each.stem}.png" for each in views if each.chart}
    assert (len(drawn), drawn - set(files)) == (6, set())


@pytest.mark.usefixtures("asking")
@pytest.mark.parametrize("view", [each.name for each in sql_objects.all_objects().values() if each.chart])
def test_each_figure_is_legible_in_one_column(view):
    with matplotlib.style.context(["spatialiq.report", "spatialiq.column"]):
        figure = lay_out(plots.view(spatialiq.connect(), view))
    assert (find_text_faults(figure, 7), figure.get_figwidth()) == ([], approx(3.25))
