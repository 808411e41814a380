"""A report redoes only what has changed, and ends as one made from nothing would."""

import json
import shutil
from functools import partial
from pathlib import Path

import pytest
from spatialiq.queries.answer import ask

from spatialiq.queries import leaderboard
from spatialiq.report import cache, drawing
from spatialiq.warehouse import store

from support import cli, files_in, ingest, outputs_in, write_run

OUT = Path("analyses_results")
IMAGE_FIGURE = "figures/figure_17_image_task_accuracy.png"
IMAGE_TABLE = "tables/table_08_image_task_accuracy.csv"


@pytest.fixture(scope="module")
def reported(empty_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("reported")
    path = Path(shutil.copy(empty_warehouse, folder / "spatialiq.duckdb"))
    ingest(
        path, write_run(folder / "eval_raw_a_text.csv", main="10"), write_run(folder / "eval_raw_image_e.csv", main="1")
    )
    cli("report", "--warehouse", path, "--output-dir", folder / OUT, "--threads", 1)
    return folder


@pytest.fixture
def drawn(reported, warehouse, monkeypatch):
    """A copy of a finished report. Returns the tables that are drawn from now on."""
    shutil.copy(reported / "spatialiq.duckdb", warehouse)
    shutil.copytree(reported / OUT, OUT)
    tables, paint = [], drawing.paint
    monkeypatch.setattr(drawing, "paint", lambda figure, *more: tables.append(figure.table) or paint(figure, *more))
    return tables


def test_with_nothing_changed_nothing_is_written_and_the_notes_are_repeated(drawn):
    stamps = {path: path.stat().st_mtime_ns for path in OUT.rglob("*")}
    result = cli("report")
    assert result.stdout.startswith("Already up to date in analyses_results: 23 tables, 3 figures,")
    assert "Skipped the group mcq5" in result.stderr
    assert (drawn, {path: path.stat().st_mtime_ns for path in OUT.rglob("*")}) == ([], stamps)


def test_a_changed_run_redraws_only_its_groups_figures(drawn, warehouse):
    ingest(warehouse, write_run("eval_raw_image_e.csv", main="01"), replace=True)
    assert "1 figure" in cli("report").stdout.splitlines()[0]
    assert drawn == [IMAGE_TABLE]
    cli("report", "--output-dir", "fresh")
    assert files_in(OUT) == files_in("fresh")


def test_a_board_is_tested_again_only_when_its_scores_change(warehouse, monkeypatch):
    tested, differences = [], leaderboard.differences

    def report(**scores):
        ingest(warehouse, *(write_run(f"eval_raw_{name}.csv", main=main) for name, main in scores.items()))
        tested.clear()
        cli("report", "--groups", "text,image", "--threads", 1)
        return len(tested)

    monkeypatch.setattr(
        leaderboard, "differences", lambda *given, **more: tested.append(1) or differences(*given, **more)
    )
    assert report(a_text="1100", b_text="1100", image_e="10") == 2
    assert report(image_e="11") == 1
    with_stale_ranks = (OUT / cache.FILE_NAME).read_text().replace("[[1, 2], [1, 2]]", "[[1, 1], [2, 2]]")
    assert "[[1, 1], [2, 2]]" in with_stale_ranks
    (OUT / cache.FILE_NAME).write_text(with_stale_ranks)
    assert report(image_e="00") == 2


@pytest.mark.parametrize("change", ["raw.responses set score = 1 - score", "raw.items set cluster = 'one'"])
def test_a_boards_checksum_sees_changes_that_leave_the_accuracy(load, change):
    with store.scratch_copy(load(a_text={"main": "1100"})) as connection:
        checksum = partial(ask, connection, "scores_checksum", runs=[1], benchmark="spatial_iq", task="main")
        before = checksum()
        assert checksum() == before
        connection.execute(f"update {change}")
        assert checksum() != before


def test_a_new_setting_is_a_change_although_the_file_is_the_same(drawn, reported, warehouse):
    ingest(warehouse, reported / "eval_raw_image_e.csv", flags={"display_name": "The Editor"})
    cli("report")
    assert drawn == [IMAGE_TABLE]
    assert "The Editor" in (OUT / "report.html").read_text()


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes().replace(b"a", b"b"))])
@pytest.mark.parametrize("name", [IMAGE_FIGURE, IMAGE_TABLE, "report.html", "paper_output_manifest.csv"])
def test_a_missing_or_edited_output_is_made_again(drawn, name, harm):
    before = files_in(OUT)
    harm(OUT / name)
    cli("report")
    assert files_in(OUT) == before
    assert drawn == [IMAGE_TABLE] * (name == IMAGE_FIGURE)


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
    monkeypatch.setattr(cache, "_code_hash", lambda: "a later version")
    cli("report")
    assert len(drawn) == 1 + 3


@pytest.mark.parametrize(
    "change", [None, "[1]", {"seals": [1]}, {"results": {"board text": 1}}, {"notes": ["planted"], "files": 3}]
)
def test_a_damaged_cache_costs_only_time(drawn, change):
    before, path = outputs_in(OUT), OUT / cache.FILE_NAME
    path.write_text(json.dumps(json.loads(path.read_text()) | change) if isinstance(change, dict) else change or "")
    assert "planted" not in cli("report").output
    assert outputs_in(OUT) == before
