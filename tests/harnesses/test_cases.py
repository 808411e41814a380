"""Every case in the reference material, against the totals that its harness wrote."""

import json
import shutil
from pathlib import Path

import pytest
from pytest import approx

from spatialiq.queries.leaderboard import leaderboard

from support import ingest, repeated_keys, rows, unpack

# These have the same made-up model and benchmark as another case, and so get a warehouse of their own.
APART = {"lmms-eval/v05-vsi-mmsi"}
CASES = [
    *("inspect/dict-and-letters-json", "inspect/epochs-mean-zstd", "inspect/epochs-reducers"),
    *("inspect/errors-unscored", "inspect/limit-full-failed", "inspect/no-scorer", "inspect/real-deflate"),
    *("inspect/real-pubmedqa-json", "lm-eval/corpus-metric", "lm-eval/group-pooled", "lm-eval/real-unbounded-metric"),
    *("lm-eval/repeats-no-name", "lm-eval/two-filters", "lmms-eval/real-legacy-vsibench-limit"),
    *("lmms-eval/real-scienceqa", "lmms-eval/v05-vsi-mmsi", "lmms-eval/v07-full-then-limit"),
    *("lmms-eval/v07-no-samples", "lmms-eval/v07-spatial-suite", "vlmevalkit/real-flat-two-models"),
    *("vlmevalkit/real-no-item-scores", "vlmevalkit/status-spatial-suite", "vlmevalkit/tsv-failures-rerun"),
]


@pytest.fixture(scope="module")
def cases(reference, tmp_path_factory):
    folder = tmp_path_factory.mktemp("cases") / "cases"
    shutil.copytree(reference / "data/harnesses", folder, copy_function=shutil.copyfile)
    for packed in folder.glob("*/*/tree.tar.gz"):
        packed.parent.chmod(0o755)
        unpack(packed, packed.parent)
    assert sorted(path.relative_to(folder).as_posix() for path in folder.glob("*/*/")) == CASES
    return folder


@pytest.fixture(scope="module")
def loaded(cases, empty_warehouse):
    """Return the warehouse and the outcomes of each case."""
    found = {}
    for number, names in enumerate([sorted({*CASES} - APART), APART]):
        warehouse = Path(shutil.copy(empty_warehouse, cases.parent / f"{number}.duckdb"))
        outcomes = ingest(warehouse, *(cases / name for name in names))
        found |= {name: (warehouse, [each for each in outcomes if cases / name in each.path.parents]) for name in names}
    return found


@pytest.fixture(scope="module")
def everything(loaded):
    return loaded["lmms-eval/v07-spatial-suite"][0]


def scores_of(warehouse, run_id):
    return dict(rows(warehouse, f"select task, accuracy from analysis.accuracy where run_id = {run_id}"))


@pytest.mark.parametrize("case", CASES)
def test_a_case_gives_its_harness_totals(cases, loaded, case):
    warehouse, outcomes = loaded[case]
    expected = json.loads((cases / case / "expected.json").read_text(encoding="utf-8"))
    stored = rows(
        warehouse,
        f"""
        select distinct run_id, model, total, n_full, (
            select count(distinct item) from responses where responses.run_id = totals.run_id and score is not null
        )
        from harness_totals as totals inner join run_files using (run_id, model)
        where contains(path, '/{case}/')
        """,
    )
    assert len(stored) == len(expected)
    assert expected or {outcome.status for outcome in outcomes} == {"skipped"}
    for run in expected:
        ((run_id, _, _, n_full, _),) = [
            each
            for each in stored
            if run["model"] in (None, each[1])
            and (each[2], each[4]) == (approx(run["headline"], abs=1e-6), run["n_items"])
        ]
        scores = scores_of(warehouse, run_id)
        assert scores["overall"] == approx(run["headline"], abs=1e-6)
        assert n_full == run.get("n_full", n_full)
        others = {key: value for key, value in run.get("also", {}).items() if key != "stderr"}
        # F1 is no mean of items, and the tasks' chance-adjusted scores are a column of their own.
        adjusted = rows(warehouse, f"select adjusted_accuracy from analysis.accuracy where run_id = {run_id}")
        for key, value in (run["subsets"] | others).items():
            is_adjusted = key.endswith("_caa") and key != "overall_caa"
            among = [each for (each,) in adjusted] if is_adjusted else scores.values()
            assert key.startswith("f1") or approx(value, abs=1e-6) in among, key
        if "stderr" in run.get("also", {}) and run["also"]["stderr"]:
            se = rows(warehouse, f"select se from analysis.accuracy where run_id = {run_id} and task = 'overall'")
            assert se == [(approx(run["also"]["stderr"]),)]
        repeats = rows(warehouse, f"select max(n_repeats) from responses where run_id = {run_id}")
        assert repeats == [(run.get("epochs", 1),)]


def test_no_total_is_disputed_and_no_key_is_repeated(everything):
    disputed = """
        select distinct benchmark, check_name from checks.findings
        where check_name in ('harness_total', 'unlike_scores')
    """
    # Two cases use this task's name with different scorers.
    assert rows(everything, disputed) == [("toy_relations", "unlike_scores")]
    assert repeated_keys(everything) == []


def test_a_second_ingest_changes_nothing(cases, everything):
    before = everything.read_bytes()
    outcomes = ingest(everything, *(cases / name for name in {*CASES} - APART))
    assert {outcome.status for outcome in outcomes} == {"unchanged", "skipped"}
    assert everything.read_bytes() == before


@pytest.mark.parametrize(
    ("case", "reason"),
    [
        ("inspect/no-scorer", "has no scorer"),
        ("inspect/limit-full-failed", "unfinished: its status is error"),
        ("lm-eval/real-unbounded-metric", "mae is better when lower; its total is mae,none = inf"),
        ("lmms-eval/v07-no-samples", "exact_match,none = 0.775); the harness writes them with --log_samples"),
        ("lmms-eval/real-scienceqa", "no samples of pope"),
        ("vlmevalkit/real-no-item-scores", "no score for each item of ChartQA_TEST; its total is Overall = 50.88"),
    ],
)
def test_a_file_without_item_scores_is_skipped_with_its_reason(loaded, case, reason):
    (skipped,) = [outcome for outcome in loaded[case][1] if outcome.status == "skipped"]
    assert reason in skipped.notes[0]


def test_links_and_companion_files_need_no_word(loaded):
    assert [outcome.status for outcome in loaded["vlmevalkit/status-spatial-suite"][1]] == ["new"] * 10


def test_one_benchmark_has_one_name_whatever_the_harness(everything):
    names = rows(everything, "select benchmark from runs group by all having count(distinct condition['harness']) = 2")
    assert {name for (name,) in names} == {
        *("3dsrbench", "blink", "cv_bench", "erqa", "mmsi_bench", "realworldqa", "site", "vsibench")
    }


@pytest.mark.parametrize("benchmark", ["vsibench", "blink", "3dsrbench", "site"])
def test_the_same_replies_give_the_same_official_score_through_both_harnesses(everything, benchmark):
    scores = rows(
        everything,
        f"""
        select accuracy from analysis.accuracy
        where benchmark = '{benchmark}' and task = '{"circular" if benchmark == "3dsrbench" else "official"}'
            and model like '%7b' and n > 2 and coalesce(condition['split'], '') != 'video'
            and (benchmark != 'blink' or condition['split'] is null)
        """,
    )
    assert scores == [approx(scores[0])] * 2


def test_items_are_never_paired_across_harnesses(everything):
    board = leaderboard(everything, ["example-org/sim-vlm-7b", "sim_vlm_7b"], benchmark="mmsi_bench")
    assert {note.kind for note in board.notes} >= {"incomparable", "untested"}


def test_clusters_and_chance_come_from_the_items(everything):
    sql = """
        select benchmark, n_clusters, round(baseline, 3) from analysis.accuracy
        where task = 'overall'
            and (model = 'vila_8b' or model = 'sim_vlm_7b' and benchmark in ('vsibench', '3dsrbench'))
        order by benchmark
    """
    # CCBench is circular, so a guess must be right in all four rotations.
    assert rows(everything, sql) == [
        ("3dsrbench", 9, 0.236),
        ("ccbench", 510, round(0.25**4, 3)),
        ("realworldqa", 765, 0.377),
        ("vsibench", 9, 0.34),
    ]


def test_limits_failures_and_lost_clusters_are_warned_of(everything):
    found = rows(everything, "select benchmark, check_name, detail from checks.findings where severity = 'warning'")
    assert {
        ("erqa", "limited_run", "was limited to 5 of 40 items"),
        ("toy_letters", "failed_requests", "requests that failed: 2"),
        (
            "cv_bench",
            "unknown_clusters",
            "lmms-eval does not record the clusters, so the items are taken as independent",
        ),
    } <= set(found)


def test_a_rerun_is_the_next_revision(everything):
    sql = """
        select revision, avg(score), count(*) filter (reply like 'Failed to obtain%') > 0 from response_history
        where model = 'sim-vlm-2b' group by all order by all
    """
    assert rows(everything, sql) == [(1, 0.625, True), (2, 0.775, False)]


def test_tokens_are_kept(everything):
    sql = """
        select distinct input_tokens, output_tokens from requests
        where item = 'lmms-eval/ERQA_1' or benchmark = 'popularity' and item = 'inspect/9' order by all
    """
    assert rows(everything, sql) == [(61, 2), (300, 2)]


def test_no_question_path_or_argument_is_stored(everything):
    tables = rows(everything, "select table_name from duckdb_tables() where schema_name = 'raw'")
    stored = repr([rows(everything, f"from raw.{name}") for (name,) in tables])
    assert "object_counting" in stored
    for private in ["Made-up question", "How many", ".jpg", ".mp4", "pretrained=", "device_map", "base64", "https://"]:
        assert private not in stored
