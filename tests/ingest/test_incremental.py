"""Files that come, change, move and go."""

import os
import random
import shutil
from pathlib import Path

import pytest

from spatialiq import SpatialIQError
from spatialiq.files import limits
from spatialiq.ingest.removal import remove
from spatialiq.warehouse import statistics, store
from spatialiq.warehouse.runs import find_run

from support import analysis_tables, files_in, ingest, paper_tables, rows, statuses, view, write_run

A, B = "eval_raw_a_text.csv", "eval_raw_b_text.csv"
ACCURACY = "select model, revision, avg(score) from responses group by all order by all"


def test_content_decides_and_revisions_stay(warehouse):
    path = write_run(f"in/{A}", main="1100")
    assert statuses(ingest(warehouse, "in")) == {A: "new"}
    stamp, stored = path.stat(), warehouse.read_bytes()
    path.touch()
    assert statuses(ingest(warehouse, "in")) == {A: "unchanged"}
    assert warehouse.read_bytes() == stored

    write_run(path, main="1110")
    os.utime(path, ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    assert statuses(ingest(warehouse, "in")) == {A: "changed"}
    assert rows(warehouse, ACCURACY) == [("a", 2, 0.75)]
    assert rows(warehouse, ACCURACY.replace("responses", "response_history")) == [("a", 1, 0.5), ("a", 2, 0.75)]

    write_run(path, main="1100")
    assert statuses(ingest(warehouse, "in")) == {A: "reverted"}
    assert rows(warehouse, "select object_count from paper.table_01_text_summary") == [(0.5,)]
    write_run(path, main="0000")
    ingest(warehouse, "in")
    assert rows(warehouse, "select run_id, revision, is_current from run_history order by all") == [
        (1, 1, False),
        (2, 2, False),
        (3, 3, True),
    ]
    with store.reading(warehouse) as connection:
        assert [find_run(connection, name).run_id for name in ("a", "a@1", "a:text@2", "#2")] == [3, 1, 2, 2]


@pytest.mark.usefixtures("without_statistics")
def test_a_moved_folder_is_unchanged_and_is_followed(warehouse):
    write_run("old/results.csv", main="10")
    ingest(warehouse, "old/results.csv", flags={"model": "a", "role": "checkpoint"})
    Path("old").rename("new")
    assert statuses(ingest(warehouse, "new")) == {"results.csv": "unchanged"}
    write_run("new/results.csv", main="11")
    assert statuses(ingest(warehouse, "new")) == {"results.csv": "changed"}
    assert rows(warehouse, "select model, role, revision from runs") == [("a", "checkpoint", 2)]


@pytest.mark.usefixtures("without_statistics")
def test_another_path_cannot_take_a_run_unasked(warehouse):
    ingest(warehouse, write_run(f"mine/{A}", main="10"))
    theirs = write_run(f"theirs/{A}", main="11")
    with pytest.raises(SpatialIQError, match=rf"theirs/{A}: it claims the run a:text, as does mine/{A}.*--replace"):
        ingest(warehouse, theirs)
    ingest(warehouse, theirs, flags={"model": "a2"})
    assert statuses(ingest(warehouse, "theirs")) == {A: "unchanged"}
    ingest(warehouse, write_run(f"third/{A}", main="00"), replace=True)
    assert rows(warehouse, ACCURACY) == [("a", 2, 0), ("a2", 1, 1)]


@pytest.mark.usefixtures("without_statistics")
def test_two_files_for_one_run_in_a_batch(warehouse):
    write_run(f"in/x/{A}", main="10")
    write_run(f"in/y/{A}", main="11")
    with pytest.raises(SpatialIQError, match=f"in/x/{A}: it claims the run a:text, as does in/y/{A}"):
        ingest(warehouse, "in", replace=True)
    write_run(f"in/y/{A}", main="10")
    assert [outcome.status for outcome in ingest(warehouse, "in")] == ["new", "skipped"]


@pytest.mark.usefixtures("without_statistics")
def test_one_path_can_carry_a_series_of_runs(warehouse):
    for step, scores in ((1, "10"), (2, "11")):
        ingest(warehouse, write_run("in/results.csv", main=scores), flags={"model": f"m-step{step}"})
    assert statuses(ingest(warehouse, "in")) == {"results.csv": "unchanged"}
    assert rows(warehouse, ACCURACY) == [("m-step1", 1, 0.5), ("m-step2", 1, 1)]
    write_run("in/results.csv", main="00")
    with pytest.raises(SpatialIQError, match="has held several runs"):
        ingest(warehouse, "in")


@pytest.mark.usefixtures("without_statistics")
def test_a_flag_given_over_runs_toml_holds_until_the_file_or_the_entry_changes(warehouse):
    write_run("in/results.csv", main="10")
    Path("in/runs.toml").write_text('["results.csv"]\nmodel = "a"')
    ingest(warehouse, "in")
    ingest(warehouse, write_run("in/results.csv", main="11"), flags={"model": "b"})
    assert statuses(ingest(warehouse, "in")) == {"results.csv": "unchanged"}
    assert rows(warehouse, ACCURACY) == [("a", 1, 0.5), ("b", 1, 1)]
    Path("in/runs.toml").write_text('["results.csv"]\nmodel = "c"')
    ingest(warehouse, "in")
    assert rows(warehouse, ACCURACY) == [("a", 1, 0.5), ("c", 1, 1)]
    Path("in/runs.toml").write_text('["results.csv"]\nmodel = "d"')
    write_run("in/results.csv", main="00")
    assert "used to hold c:text, which stays loaded" in ingest(warehouse, "in")[0].notes[-1]


@pytest.mark.usefixtures("without_statistics")
def test_a_linked_folder_is_one_place_by_either_path(warehouse):
    write_run(f"nas/{A}", main="10")
    Path("in").mkdir()
    Path("in/linked").symlink_to("../nas")
    Path("in/runs.toml").write_text(f'["{A}"]\nrole = "human"')
    ingest(warehouse, "in/linked")
    assert rows(warehouse, "select role from runs") == [("human",)]
    path = write_run(f"nas/{A}", main="11")
    assert statuses(ingest(warehouse, "nas")) == {A: "changed"}
    path.unlink()
    assert statuses(ingest(warehouse, "in/linked", prune=True)) == {A: "removed"}


@pytest.mark.usefixtures("without_statistics")
def test_a_replaced_file_that_stays_in_the_folder_is_skipped(warehouse):
    ingest(warehouse, write_run(f"in/first/{A}", main="10"))
    ingest(warehouse, write_run(f"in/second/{A}", main="11"), replace=True)
    assert [outcome.status for outcome in ingest(warehouse, "in")] == ["skipped", "unchanged"]


@pytest.mark.usefixtures("without_statistics")
def test_a_run_that_shrinks_or_shares_no_scene_gets_a_note(load):
    warehouse = load(a_text={"main": "101"})
    assert "down from 3 items to 1" in ingest(warehouse, write_run(f"inference_results/{A}", main="1"))[0].notes[0]
    (outcome,) = ingest(warehouse, write_run(B, view=[f"elsewhere/{view(0)}"], main="1"))
    assert "shares no scene" in outcome.notes[0]


@pytest.mark.usefixtures("without_statistics")
def test_a_restored_run_keeps_its_role(warehouse):
    ingest(warehouse, write_run(A, main="1"), flags={"role": "checkpoint"})
    remove(warehouse, "a")
    assert ingest(warehouse, A)[0].spec.role == "checkpoint"


@pytest.mark.usefixtures("without_statistics")
def test_a_good_file_is_not_blamed_for_a_bad_ones_old_revision(load):
    warehouse = load(a_text={"main": "1", "main_gt": "5"}, b_text={"main": "1", "main_gt": "5"})
    write_run(f"inference_results/{A}", main="1", main_gt="6")
    write_run(f"inference_results/{B}", main="7", main_gt="6")
    with pytest.raises(SpatialIQError) as refusal:
        ingest(warehouse, "inference_results")
    assert A not in str(refusal.value)
    assert set(statuses(ingest(warehouse, "inference_results", keep_going=True)).values()) == {"refused"}


def test_a_deleted_file_leaves_its_run_until_its_own_folder_is_pruned(warehouse):
    paths = [
        write_run(f"in/{A}", main="10"),
        write_run(f"in2/{B}", main="11"),
        write_run("in/eval_raw_c_text.csv", main="00"),
    ]
    ingest(warehouse, "in", "in2")
    paths[0].unlink()
    paths[1].unlink()
    ingest(warehouse, "in")
    assert len(rows(warehouse, "from runs")) == 3
    assert statuses(ingest(warehouse, "in", prune=True)) == {A: "removed", "eval_raw_c_text.csv": "unchanged"}
    assert rows(warehouse, "select model from paper.table_01_text_summary") == [("b",), ("c",)]


@pytest.mark.usefixtures("without_statistics")
def test_remove_keeps_the_history_and_an_ingest_restores_the_run(load):
    warehouse = load(a_text={"main": "10"}, a_mcq={"main": "111"}, b3CQ_mcq={"main": "1"})
    assert remove(warehouse, "a:mcq").spec.modality == "mcq"
    assert rows(warehouse, "select (select count(*) from scenes), count(*) from run_history") == [(2, 3)]
    with pytest.raises(SpatialIQError, match=r"No run is named \"b3CQ:mqc\"\. Did you mean b3CQ:mcq"):
        remove(warehouse, "b3CQ:mqc")
    with pytest.raises(SpatialIQError, match="is not current"):
        remove(warehouse, "#1")
    assert statuses(ingest(warehouse, "inference_results"))["eval_raw_a_mcq.csv"] == "restored"


@pytest.mark.usefixtures("without_statistics")
def test_run_names(warehouse):
    Path("runs.toml").write_text('["x.csv"]\nmodel = "a:mcq"\n')
    names = ["x.csv", "eval_raw_a_mcq.csv", "eval_raw_a_image.csv", "eval_raw_b_mcq.csv", B]
    ingest(warehouse, *(write_run(name, main="1") for name in names))
    with store.reading(warehouse) as connection:
        assert [find_run(connection, name).modality for name in ("a:mcq", "a:image", "b")] == [
            "text",
            "image",
            "text",
        ]
        with pytest.raises(SpatialIQError, match="could be a:image or a:mcq"):
            find_run(connection, "a")


def test_an_edit_to_runs_toml_takes_effect(warehouse, caplog):
    write_run(f"in/{A}", main="10")
    write_run("in/results.csv", main="10", main_choice_type=["correct", "low_by_1"])
    toml = Path("in/runs.toml")
    toml.write_text('["results.csv"]\nmodel = "m"\n["typo.csv"]\nrole = "human"')
    ingest(warehouse, "in")
    assert 'lists "typo.csv", but there is no such file' in caplog.text
    toml.write_text(f'["results.csv"]\nmodel = "m"\nchoices = 4\n["{A}"]\nrole = "checkpoint"\ndisplay_name = "A!"')
    assert statuses(ingest(warehouse, "in")) == {A: "updated", "results.csv": "updated"}
    assert rows(warehouse, "select display_name from paper.table_04_trained_text_summary") == [("A!",)]
    assert rows(warehouse, "select model, n_choices from run_history where modality = 'mcq'") == [("m4CQ", 4)]
    assert rows(warehouse, "select p from stats.task_above_chance") == [(pytest.approx(1 - 0.75**2),)]


@pytest.mark.usefixtures("without_statistics")
def test_files_that_are_not_runs_are_listed_with_the_reason(warehouse):
    for name in (A, "eval_raw_a_text (1).csv", "eval_raw_a_text.csv.bak", "results.csv", f"._{B}"):
        write_run(f"in/{name}", main="1")
    for name in ("eval_main_ocr_a.csv", "eval_raw_ocr_text.csv"):
        Path("in", name).write_text("rel_key,correct\nx,1\n")
    Path("in/README.md").write_text("Runs.")
    Path("in/Runs.toml.txt").touch()
    reasons = {each.path.name: each.notes[0] for each in ingest(warehouse, "in") if each.status != "new"}
    expected = {
        "eval_raw_a_text (1).csv": "its name gives no model",
        "eval_raw_a_text.csv.bak": "its name does not end in",
        "results.csv": "runs.toml",
        "Runs.toml.txt": "named exactly runs.toml",
        "eval_main_ocr_a.csv": "OCR",
        "eval_raw_ocr_text.csv": "OCR",
    }
    assert reasons.keys() == expected.keys()
    assert all(expected[name] in reason for name, reason in reasons.items())


def test_odd_paths_and_names_stay_literal(tmp_path):
    names = ["run[1]", "run1", "main=1", 'it\'s "x"', "模型 é", "a*?"]
    for index, name in enumerate(names):
        write_run(f"main=0/[x] y/eval_raw_{name}_text.csv", main="1" * index + "0")
    warehouse = tmp_path / "it's [a]=b/paper.duckdb"
    ingest(warehouse, "main=0")
    assert rows(warehouse, "select model from paper.table_01_text_summary order by object_count") == [
        (n,) for n in names
    ]


@pytest.mark.usefixtures("without_statistics")
def test_one_bad_file_loads_nothing_and_all_are_listed(warehouse, monkeypatch):
    monkeypatch.setattr(limits, "ROWS", 50)
    write_run(f"in/{A}", main="12")
    write_run(f"in/{B}", main="11")
    write_run("in/eval_raw_big_text.csv", main="1" * 100)
    Path("in/eval_raw_link_text.csv").symlink_to("gone.csv")
    before = warehouse.read_bytes()
    with pytest.raises(SpatialIQError) as refusal:
        ingest(warehouse, "in")
    assert [line[:65] for line in str(refusal.value).splitlines()] == [
        'in/eval_raw_a_text.csv, line 3, column main: score "2" is not 0, ',
        "in/eval_raw_big_text.csv: over the limit of 50 rows. Keep one run",
        "in/eval_raw_link_text.csv: it is a broken link, or not a regular ",
        "Nothing was loaded. Fix the files, or use --keep-going to load th",
    ]
    assert warehouse.read_bytes() == before
    assert sorted(statuses(ingest(warehouse, "in", keep_going=True)).values()) == ["new", *["refused"] * 3]
    assert rows(warehouse, "select run_id, model from run_history") == [(1, "b")]


@pytest.mark.usefixtures("without_statistics")
def test_a_view_repeated_with_other_values_needs_a_choice(warehouse):
    path = write_run(A, view=[view(0), view(1), "dataset/" + view(0)], main="001")
    with pytest.raises(SpatialIQError, match=r'line 4: .* on line 2, .* main is "1" here but "0" there.*--duplicates'):
        ingest(warehouse, path)
    ingest(warehouse, path, duplicates="first")
    assert rows(warehouse, ACCURACY) == [("a", 1, 0)]
    ingest(warehouse, path, duplicates="last")
    assert statuses(ingest(warehouse, path)) == {A: "unchanged"}
    assert rows(warehouse, ACCURACY) == [("a", 2, 0.5)]


@pytest.mark.usefixtures("without_statistics")
@pytest.mark.parametrize(
    ("column", "old", "new"), [("total_blocks", 5, 6), ("main_gt", 5, 6), ("object_type", "a", "b")]
)
def test_contradictions_are_judged_after_the_whole_batch(warehouse, column, old, new):
    def write(name, value):
        write_run(f"in/{name}", main="10", **{column: [old, value]})

    write(A, old)
    write(B, old)
    ingest(warehouse, "in")
    write(B, new)
    with pytest.raises(SpatialIQError, match=f'{B}, line 3, column {column}: "{new}" contradicts "{old}" .* a:text'):
        ingest(warehouse, "in")
    write(A, new)
    assert statuses(ingest(warehouse, "in")) == {A: "changed", B: "changed"}


@pytest.mark.usefixtures("without_statistics")
def test_keep_going_drops_the_run_that_contradicts_the_rest(warehouse):
    for model, truth in zip("abcd", ["6", "5", "5.0", ""], strict=True):
        write_run(f"in/eval_raw_{model}_text.csv", main="1", main_gt=[truth])
    write_run("in/eval_raw_e_mcq.csv", main="1", main_gt=[2])
    assert [each.status for each in ingest(warehouse, "in", keep_going=True)] == ["refused", *["new"] * 4]


def test_a_file_without_scene_columns_borrows_them(load):
    sql = "select model, object_type from paper.figure_20_text_object_accuracy"
    assert rows(load(a_text={"main": "1"}), sql) == []
    warehouse = load(b_mcq={"main": "1", "object_type": ["cube"]})
    assert rows(warehouse, sql) == [("a", "cube")]


@pytest.mark.parametrize("has_warehouse", [False, True])
def test_a_dry_run_checks_everything_and_changes_nothing(tmp_path, has_warehouse):
    warehouse = tmp_path / "warehouse/w.duckdb"
    if has_warehouse:
        ingest(warehouse, write_run(B, main="1"))
    write_run("in/eval_raw_sft-step5_text.csv", main="10")
    before = files_in(tmp_path)
    (outcome,) = ingest(warehouse, "in", dry_run=True)
    assert (outcome.status, outcome.spec.role, outcome.spec.step, outcome.n_items) == ("new", "checkpoint", 5, 2)
    assert files_in(tmp_path) == before
    with pytest.raises(SpatialIQError, match="is not 0, 1 or blank"):
        ingest(warehouse, write_run(A, main="7"), dry_run=True)


def test_only_the_affected_statistics_are_recomputed(study, study_warehouse, warehouse, monkeypatch):
    shutil.copy(study_warehouse, warehouse)
    computed = {}
    insert_results = statistics.insert_results

    def recording(connection, table, rows_sql, parameters):
        computed[table.stem] = len(connection.execute(rows_sql, parameters).fetchall())
        insert_results(connection, table, rows_sql, parameters)

    monkeypatch.setattr(statistics, "insert_results", recording)
    ingest(warehouse, shutil.copy(study / "eval_raw_sim-vlm-1_text.csv", "eval_raw_sft-new_text.csv"))
    # Its own tests, its pool's ten edges, and the table of Student's t, which is remade each time.
    expected = {"composition": 1, "camera_clustered": 22, "dependence": 10, "critical_values": 29}
    assert {name: n for name, n in computed.items() if n} == expected


@pytest.mark.usefixtures("all_threads")
@pytest.mark.parametrize("seed", range(2))
def test_any_sequence_of_changes_equals_a_fresh_load(study, warehouse, empty_warehouse, tmp_path, seed):
    rng = random.Random(seed)
    names = ["human_frq", "a_text", "b_text", "sft-1_text", "a3CQ_mcq", "a4CQ_mcq"]
    folder = tmp_path / "in"
    folder.mkdir()

    def version(name, number):
        """One of three versions of a run, each on other scenes."""
        source = study / f"eval_raw_sim-vlm-{1 + number % 2}_{'mcq' if 'mcq' in name else 'text'}.csv"
        header, *lines = source.read_text().splitlines(keepends=True)
        return "".join([header, *random.Random(f"{name}{number}").sample(lines, 60)])

    seen = set()
    for _ in range(10):
        for name in rng.sample(names, 4):
            path = folder / f"eval_raw_{name}.csv"
            if not path.exists() or rng.random() < 0.75:
                path.write_text(version(name, rng.randrange(3)))
                continue
            path.unlink()
            if rng.random() < 0.5:
                model, modality = name.replace("frq", "text").split("_")
                remove(warehouse, f"{model}:{modality}")
        seen |= set(statuses(ingest(warehouse, folder, prune=True)).values())
    assert seen >= {"new", "changed", "reverted", "removed", "restored"}
    fresh = Path(shutil.copy(empty_warehouse, tmp_path / "fresh.duckdb"))
    ingest(fresh, folder)
    assert paper_tables(warehouse) == paper_tables(fresh)
    assert analysis_tables(warehouse) == analysis_tables(fresh)
    for sql in ("from scenes", "from items", "select * exclude (run_id, revision) from responses"):
        assert rows(warehouse, f"{sql} order by all") == rows(fresh, f"{sql} order by all")
