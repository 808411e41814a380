"""The published tables, reproduced from the published runs."""

import functools
import http.server
import json
import shutil
import threading

import pytest
from PIL import Image

from spatialiq.fetch.download import paper_runs

from support import cli, files_in, ingest, outputs_in, paper_tables, python, read_csv, rows

DEPENDENCE = """
select ours.slope, theirs.twoway_fe_slope, ours.ci_low, ours.ci_high, lifts.ws_lift, log10(lifts.p_ws_lift + 1e-300)
from analysis.dependence as ours
inner join paper.tableF_responder_controlled_lift_text as theirs on ours.edge = theirs.relation
inner join paper.tableF_within_scene_lift_text as lifts on ours.edge = lifts.relation
where ours.pool = 'text' and theirs.subset = 'all' and ours.edge = 'task3&task4->task5'
"""


@pytest.fixture(scope="module")
def reproduced(published_warehouse, tmp_path_factory):
    folder = tmp_path_factory.mktemp("paper")
    cli("report", "--warehouse", published_warehouse, "--output-dir", folder / "out")
    return folder


def verdict(reference, expected, actual):
    return python(reference / "tools/compare_tables.py", expected, actual).stdout


def test_all_published_tables_agree(reference, published, reproduced):
    said = verdict(reference, published / "analyses_results/tables", reproduced / "out/tables")
    assert said == "34 of 34 tables agree\n"


@pytest.mark.parametrize(("kind", "n"), [("ragged", 34), ("weak", 18)])
def test_derived_inputs_agree(reference, published, tmp_path, kind, n):
    python(reference / "tools/derive_runs.py", kind, published / "inference_results", "runs", check=True)
    cli("ingest", "runs")
    cli("report", "--stage", "analysis")
    said = verdict(reference, reference / "data/derived" / kind, tmp_path / "analyses_results/tables")
    assert said == f"{n} of {n} tables agree\n"
    [(slope, published_slope, low, high, lift, log_p)] = rows(tmp_path / "warehouse/spatialiq.duckdb", DEPENDENCE)
    assert slope == pytest.approx(published_slope)
    # In the weak runs no task depends on another, and only the slope says so.
    assert (low < 0 < high) == (kind == "weak")
    if kind == "weak":
        assert (round(lift, 2), round(log_p), round(slope, 2)) == (0.34, -46, -0.01)


def test_files_and_manifest_are_the_published_ones(published, reproduced):
    theirs, ours = published / "analyses_results", reproduced / "out"
    general = {f"benchmarks/spatial_iq/{stem}.{form}" for stem in ("accuracy", "slices") for form in ("csv", "png")}
    added = {"provenance.json", "report.html", "benchmarks/overview.csv", *general}
    assert outputs_in(ours).keys() == files_in(theirs).keys() | added
    with Image.open(ours / "figures/figure_17_image_task_accuracy.png") as image:
        assert round(image.info["dpi"][0]) == 300
    assert (ours / "report.html").stat().st_size < 10_000_000
    for read in (read_csv, lambda path: json.loads(path.with_suffix(".json").read_text())):
        expected, actual = (
            [row | {"title": "", "notes": ""} for row in read(folder / "paper_output_manifest.csv")]
            for folder in (theirs, ours)
        )
        assert [list(row.items()) for row in actual[: len(expected)]] == [list(row.items()) for row in expected]
        listed = {row[column] for row in actual[len(expected) :] for column in ("analysis_csv", "figure_file")}
        assert set(filter(None, listed)) == {"benchmarks/overview.csv", *general}


def test_figures_are_drawn_from_the_tables_alone(reproduced, tmp_path):
    shutil.copytree(reproduced / "out/tables", "analyses_results/tables")
    # The colours follow the order of loading, which the tables do not tell.
    colours = json.loads((reproduced / "out/provenance.json").read_text())["colours"]
    record = {"groups": {}, "outdated_groups": [], "colours": colours}
    (tmp_path / "analyses_results/provenance.json").write_text(json.dumps(record))
    cli("report", "--stage", "figures", "--groups", "image,mcq5")
    redrawn = files_in(tmp_path / "analyses_results/figures")
    assert len(redrawn) == 4
    assert redrawn.items() <= files_in(reproduced / "out/figures").items()


def test_the_published_runs_load_whole(published_warehouse):
    counts = (
        "select (select count(*) from responses), count(*), count(distinct pose), count(distinct structure) from scenes"
    )
    assert rows(published_warehouse, counts) == [(1_257_000, 3000, 750, 554)]


def test_load_order_does_not_change_a_byte(published, reproduced, warehouse):
    files = sorted((published / "inference_results").iterdir(), reverse=True)
    ingest(warehouse, *files[::2])
    ingest(warehouse, *files[1::2])
    written = {name: content.decode() for name, content in files_in(reproduced / "out/tables").items()}
    assert {f"{name}.csv": text for name, text in paper_tables(warehouse).items()} == written


def test_fetch_lists_exactly_the_published_runs(published, tmp_path):
    class Quiet(http.server.SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    handler = functools.partial(Quiet, directory=published / "inference_results")
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        result = cli("fetch", "--from", f"http://127.0.0.1:{server.server_port}")
        server.shutdown()
    assert files_in(tmp_path / "inference_results") == files_in(published / "inference_results")
    assert paper_runs().credit in result.stdout
