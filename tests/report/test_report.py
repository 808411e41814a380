import hashlib
import json
import re
import shutil
from pathlib import Path

import duckdb
import pytest
from PIL import Image

from spatialiq import paths
from spatialiq.warehouse import sql_objects

from support import cli, files_in, outputs_in, read_csv, write_run

pytestmark = pytest.mark.usefixtures("quick_figures")

OUT = Path("analyses_results")
CHOSEN = re.compile(r"runs.toml|eval_raw_sim-(vlm-1_text|human_text|vlm-2_mcq).csv")


def manifest():
    return {row["figure_file"] or row["analysis_csv"]: row for row in read_csv(OUT / "paper_output_manifest.csv")}


def without_run_ids(folder):
    """Return a report's files without the column and the colours that depend on the order of loading."""
    provenance = json.loads((folder / "provenance.json").read_text()) | {"colours": None}
    return {
        name: [row | {"run_id": None} for row in read_csv(folder / name)] if name.endswith(".csv") else content
        for name, content in outputs_in(folder).items()
    } | {"provenance.json": provenance}


def test_a_single_run_is_enough(load):
    load(a_text={"main": "10"})
    result = cli("report")
    assert result.stdout.splitlines() == [
        "Wrote 21 tables, 3 figures, the manifest and the page to analyses_results.",
        "Open analyses_results/report.html to read it.",
    ]
    assert "Skipped the group image: there are no image runs." in result.stderr
    listed = manifest()
    assert listed["tables/table_03_image_summary.csv"]["status"] == "skipped"
    assert listed["figures/figure_17_image_task_accuracy.png"]["notes"] == "There are no image runs."
    assert (
        listed["figures/figure_22_text_composition_diagnostics.png"]["notes"] == "No run has the columns that it needs."
    )
    assert all((OUT / name).is_file() == (row["status"] == "generated") for name, row in listed.items() if name)
    assert (OUT / "tables/table6_mcnemar_object_counting_text.csv").read_text().count("\n") == 1


@pytest.mark.parametrize(
    "groups", [["image", "mcq5"], ["image,mcq5"], ["image,", "mcq5"], ["image", "--groups", "mcq5"]]
)
def test_groups_take_spaces_or_commas(study_warehouse, groups):
    cli("report", "--groups", *groups, "--stage", "analysis", "--warehouse", study_warehouse)
    assert sorted(name[:9] for name in files_in(OUT / "tables")) == [
        *("figure_05", "figure_19", "figure_24"),
        *("table_03_", "table_05_", "table_07_", "table_08_"),
    ]
    assert manifest()["tables/table_01_text_summary.csv"]["status"] == "missing"


def test_stages_add_up_to_the_whole_and_need_no_warehouse_after_the_first(study_warehouse):
    cli("report", "--groups", "image", "--warehouse", study_warehouse, "--output-dir", "whole")
    cli("report", "--groups", "image", "--warehouse", study_warehouse, "--stage", "analysis")
    assert not (OUT / "figures").exists()
    cli("report", "--stage", "figures")
    (OUT / "paper_output_manifest.json").unlink()
    cli("report", "--stage", "manifest")
    Path("whole/report.html").unlink()
    assert outputs_in(OUT) == outputs_in("whole")
    with Image.open(OUT / "figures/figure_17_image_task_accuracy.png") as image:
        assert image.info["Warning"] == "Simulated data"
    assert manifest()["tables/table_03_image_summary.csv"]["notes"] == "Simulated data."


def test_outputs_that_no_longer_match_the_data_do_not_pass_as_current(load):
    load(a_text={"main": "10"}, image_e={"main": "11"})
    cli("report")
    (OUT / "tables/mine.csv").write_text("kept")
    load(a_text={"main": "11"})
    cli("remove", "e")
    result = cli("report", "--stage", "analysis")
    assert "as stale" in result.stderr
    assert manifest()["figures/figure_04_text_task_accuracy.png"]["status"] == "stale"
    assert [name for name in files_in(OUT) if "image" in name] == []
    assert (OUT / "tables/mine.csv").read_text() == "kept"


def test_a_partial_report_marks_the_groups_that_it_leaves_outdated(load):
    load(a_text={"main": "10"}, a_mcq={"main": "10"}, image_e={"main": "11"})
    cli("report", "--stage", "analysis")
    load(a_mcq={"main": "11"})
    cli("report", "--stage", "analysis", "--groups", "text")
    assert (
        "in was not read" in cli("report", "--stage", "manifest", "--input-dir", write_run("in/x", a="1").parent).stderr
    )
    assert manifest()["tables/table_07_mcq5_task_accuracy.csv"]["status"] == "stale"
    assert manifest()["tables/table_08_image_task_accuracy.csv"]["status"] == "generated"
    cli("report", "--stage", "analysis")
    assert "stale" not in {row["status"] for row in manifest().values()}


def test_runs_in_no_group_do_not_empty_an_earlier_report(study_warehouse):
    cli("report", "--stage", "analysis", "--groups", "image", "--warehouse", study_warehouse)
    before = files_in(OUT)
    write_run("in/eval_raw_a3CQ_mcq.csv", main="1")
    assert "would be emptied" in cli("report", "--input-dir", "in", code=1).stderr
    assert files_in(OUT) == before


def test_a_figure_names_the_runs_that_it_cannot_show(load):
    load(
        a_mcq={"main": "0", "main_choice_type": ["low_by_1"]}, human_mcq={"main": "1", "main_choice_type": ["correct"]}
    )
    cli("report", "--figure-format", "svg")
    assert "for Human." in (OUT / "figures/figure_05_mcq5_wrong_answer_preferences.svg").read_text()


def test_input_dir_reports_on_exactly_that_folder_and_stores_nothing(load):
    warehouse = load(a_text={"main": "10"})
    before = files_in(warehouse.parent)
    write_run("other/eval_raw_b_text.csv", main="11")
    write_run("other/eval_raw_c3CQ_mcq.csv", main="10")
    result = cli("report", "--input-dir", "other", "--stage", "analysis")
    assert [row["model"] for row in read_csv(OUT / "tables/table_01_text_summary.csv")] == ["b"]
    assert "in none of its tables: c3CQ:mcq" in result.stderr
    assert files_in(warehouse.parent) == before
    assert [run["model"] for run in json.loads((OUT / "provenance.json").read_text())["groups"]["text"]] == ["b"]


@pytest.mark.parametrize(
    ("arguments", "code", "message"),
    [
        ([], 1, "has no runs"),
        (["--warehouse", "typo.duckdb"], 1, "There is no warehouse at typo.duckdb"),
        (["--input-dir", ""], 1, "A path is empty"),
        (["--input-dir", "typo"], 1, "typo does not exist"),
        (["--input-dir", "warehouse"], 1, "There are no result files in warehouse"),
        (["--stage", "figures", "--output-dir", "typo"], 1, "typo has no tables"),
        (["--stage", "manifest", "--output-dir", "typo"], 1, "typo has no tables"),
        (["--stage", "figures"], 1, "table_06_text_task_accuracy.csv is not as a report writes it: it lacks"),
        (["--output-dir", "warehouse/spatialiq.duckdb"], 1, "is a file"),
        (["--groups", "text", "mcq"], 2, "Did you mean mcq5"),
        (["--table-format", "latex,docx"], 2, "There is no table format"),
        (["--stage", "analysis", "--figure-format", "pdf"], 2, "draws no figures"),
        (["--stage", "figures", "--runs", "a"], 2, "writes no tables"),
        (["--runs", "nobody"], 1, "No run is named"),
        (["inference_results"], 2, "--input-dir"),
    ],
)
def test_a_refusal_changes_no_output(warehouse, tmp_path, arguments, code, message):
    write_run(OUT / "tables/table_06_text_task_accuracy.csv", main="1")
    before = files_in(tmp_path)
    assert message in cli("report", *arguments, code=code).stderr
    assert files_in(tmp_path) == before


def test_chosen_runs_give_what_a_warehouse_of_only_them_would(study, study_warehouse):
    before = study_warehouse.read_bytes()
    chosen = ["--runs", "sim-vlm-1", "sim-human", "sim-vlm-2:mcq", "--stage", "analysis"]
    cli("report", *chosen, "--warehouse", study_warehouse)
    shutil.copytree(study, "in", ignore=lambda _, names: [name for name in names if not CHOSEN.fullmatch(name)])
    cli("report", "--input-dir", "in", "--stage", "analysis", "--output-dir", "alone")
    assert without_run_ids(OUT) == without_run_ids(Path("alone"))
    assert len(read_csv(OUT / "tables/table6_mcnemar_object_counting_text.csv")) == 1
    assert study_warehouse.read_bytes() == before


def test_a_report_can_be_of_a_past_revision_and_keeps_warnings_that_need_other_runs(load):
    load(a_mcq={"main": "1" * 40 + "0" * 40}, lender_mcq={"main": "10" * 40, "main_gt": "A" * 40 + "B" * 40})
    load(a_mcq={"main": "1" * 80})
    assert "holds one revision of a:mcq" in cli("report", "--runs=a@1", "a", code=1).stderr
    cli("report", "--runs", "a@1")
    page = (OUT / "report.html").read_text()
    assert "right on 100.0% of items whose answer is A" in page
    assert "lender" not in page
    assert [row["accuracy"] for row in read_csv(OUT / "tables/table_07_mcq5_task_accuracy.csv")] == ["0.5"]
    assert "report.html is about other runs" in cli("report", "--stage", "analysis").stderr


def test_chosen_runs_leave_the_other_groups_files_alone(load):
    load(a_text={"main": "10"}, b_text={"main": "11"}, a_mcq={"main": "10"})
    cli("report", "--stage", "analysis")
    assert "None of those runs is in image" in cli("report", "--runs", "a,b", "--groups", "image", code=1).stderr
    assert "Deleted" not in cli("report", "--runs", "a", "--stage", "analysis").stderr
    assert manifest()["tables/table_07_mcq5_task_accuracy.csv"]["status"] == "generated"
    assert [row["model"] for row in read_csv(OUT / "tables/table_01_text_summary.csv")] == ["a"]
    load(a_mcq={"main": "11"})
    assert "as stale" in cli("report", "--runs", "a", "--stage", "analysis").stderr
    assert manifest()["tables/table_07_mcq5_task_accuracy.csv"]["status"] == "stale"


def test_provenance_names_the_code_and_every_file(load):
    load(a_text={"main": "10"}, b3CQ_mcq={"main": "10"})
    cli("report", "--stage", "analysis")
    recorded = json.loads((OUT / "provenance.json").read_text())
    files = {path.name: hashlib.sha256(path.read_bytes()).hexdigest() for path in Path("inference_results").iterdir()}
    assert {each["file"]: each["sha256"] for run in recorded["runs"] for each in run["files"]} == files
    assert recorded["sql_sha256"] == sql_objects.sql_hash()
    assert (recorded["versions"]["duckdb"], recorded["seeds"]["seed"]) == (duckdb.__version__, 0)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    target = tmp_path / "table.csv"
    paths.write_atomically(target, b"old")

    def write_half(path, content):
        with path.open("wb") as file:
            file.write(content[:1])
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_bytes", write_half)
    with pytest.raises(OSError, match=r"No space left on device: .*/table\.csv"):
        paths.write_atomically(target, b"new")
    assert files_in(tmp_path) == {"table.csv": b"old"}


def test_files_are_replaced_and_not_rewritten_in_place(load):
    load(image_e={"main": "10"})
    cli("report")
    before = files_in(OUT)
    shutil.copytree(OUT, "links", copy_function=lambda source, link: Path(link).hardlink_to(source))
    load(image_e={"main": "11"})
    cli("report")
    assert files_in("links") == before
    assert {Path(name).suffix for name, _ in files_in(OUT).items() - before.items()} == {
        ".csv",
        ".html",
        ".json",
        ".png",
    }


def test_a_group_without_runs_is_skipped_when_asked_for_alone(load):
    load(a_text={"main": "10"})
    assert "Skipped the group image: there are no image runs." in cli("report", "--groups", "image").stderr
    assert not (OUT / "report.html").exists()
