"""A report draws only the figures that have changed, and ends as one made from nothing would."""

import json
import shutil
from contextlib import chdir
from pathlib import Path

import pytest

from spatialiq.report import figure_cache, figures, last_report
from spatialiq.warehouse import store

from support import cli, files_in, ingest, outputs_in, write_run

OUT = Path("analyses_results")
IMAGE_FIGURE = "figures/figure_17_image_task_accuracy.png"
IMAGE_TABLE = "tables/table_08_image_task_accuracy.csv"
SCORES_TABLE = "benchmarks/spatial_iq/accuracy.csv"


@pytest.fixture(scope="module")
def reported(empty_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reported")
    (folder / "warehouse").mkdir()
    path = Path(shutil.copy(empty_warehouse, folder / "warehouse/spatialiq.duckdb"))
    ingest(
        path, write_run(folder / "eval_raw_a_text.csv", main="10"), write_run(folder / "eval_raw_image_e.csv", main="1")
    )
    with chdir(folder):
        cli("report", "--threads", 1)
    return folder


@pytest.fixture
def drawn(reported, warehouse, monkeypatch):
    """A copy of a finished report. Returns the tables that are drawn from now on."""
    shutil.copy(reported / "warehouse/spatialiq.duckdb", warehouse)
    shutil.copytree(reported / OUT, OUT)
    tables, draw = [], figures._draw
    monkeypatch.setattr(figures, "_draw", lambda job: tables.append(job.figure.table_file) or draw(job))
    return tables


def test_with_nothing_changed_nothing_is_written_and_the_notes_are_repeated(drawn, monkeypatch):
    stamps = read_stamps()
    result = cli("report")
    assert result.stdout.startswith("Already up to date in analyses_results: 25 tables, 4 figures,")
    assert "Skipped the group mcq5" in result.stderr
    assert (drawn, read_stamps()) == ([], stamps)

    # The second time, the record of the last report answers, and the warehouse is not even opened.
    monkeypatch.setattr(store, "reading", None)
    again = cli("report")
    assert (again.stdout, again.stderr, read_stamps()) == (result.stdout, result.stderr, stamps)


def read_stamps():
    return {name: (OUT / name).stat().st_mtime_ns for name in files_in(OUT)}


def test_a_changed_run_redraws_only_the_figures_that_show_it(drawn, warehouse):
    ingest(warehouse, write_run("eval_raw_image_e.csv", main="01"), replace=True)
    assert "2 figures" in cli("report").stdout.splitlines()[0]
    assert sorted(drawn) == [SCORES_TABLE, IMAGE_TABLE]
    cli("report", "--output-dir", "fresh")
    assert files_in(OUT) == files_in("fresh")


def test_a_new_setting_is_a_change_although_the_file_is_the_same(drawn, reported, warehouse):
    ingest(warehouse, reported / "eval_raw_image_e.csv", flags={"display_name": "The Editor"})
    cli("report")
    assert IMAGE_TABLE in drawn
    assert "The Editor" in (OUT / "report.html").read_text()


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes().replace(b"a", b"b"))])
@pytest.mark.parametrize("name", [IMAGE_FIGURE, IMAGE_TABLE, "report.html", "paper_output_manifest.csv"])
def test_a_missing_or_edited_output_is_made_again(drawn, name, harm):
    before = files_in(OUT)
    harm(OUT / name)
    cli("report")
    assert files_in(OUT) == before
    assert drawn == ([IMAGE_TABLE] if name == IMAGE_FIGURE else [])


def test_a_figure_of_an_edited_table_does_not_outlive_the_edit(drawn):
    before = files_in(OUT)
    (OUT / IMAGE_TABLE).write_text((OUT / IMAGE_TABLE).read_text().replace(",1.0,", ",0.5,"))
    cli("report", "--stage", "figures")
    assert files_in(OUT)[IMAGE_FIGURE] != before[IMAGE_FIGURE]
    cli("report")
    assert files_in(OUT) == before


def test_other_code_or_another_format_redraws(drawn, monkeypatch):
    cli("report", "--figure-format", "svg", "--groups", "image")
    assert drawn == [IMAGE_TABLE]
    monkeypatch.setattr(figure_cache, "hash_code", lambda *given: "a later version")
    cli("report")
    assert len(drawn) == 1 + 4


@pytest.mark.parametrize("content", ["", "[1]", json.dumps({IMAGE_FIGURE: 3})])
def test_a_damaged_cache_costs_only_time(drawn, content):
    before = outputs_in(OUT)
    (OUT / figure_cache.FILE_NAME).write_text(content)
    cli("report")
    assert (len(drawn), outputs_in(OUT)) == (4, before)


def test_the_record_of_the_last_report_does_not_hide_a_change(drawn, warehouse):
    cli("report")
    before = files_in(OUT)
    (OUT / IMAGE_TABLE).write_text("edited")
    cli("report")
    assert files_in(OUT) == before
    cli("report", "--bare", "--groups", "image")
    assert drawn == [IMAGE_TABLE]
    ingest(warehouse, write_run("eval_raw_image_e.csv", main="01"), replace=True)
    cli("report", "--bare", "--groups", "image")
    assert files_in(OUT)[IMAGE_TABLE] != before[IMAGE_TABLE]


@pytest.mark.parametrize("content", ["", "[1]", '{"key": 3}'])
def test_a_damaged_record_of_the_last_report_is_no_record(content, tmp_path):
    (tmp_path / last_report.FILE_NAME).write_text(content)
    assert last_report.recall(tmp_path, "key") is None
