import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import spatialiq
from spatialiq.cli import main

from support import cli, python, write_run

pytestmark = pytest.mark.usefixtures("quick_figures")


def test_ingest_says_what_it_loaded_and_skipped(warehouse):
    write_run("inference_results/eval_raw_a3CQ_mcq.csv", main="10")
    write_run("inference_results/eval_raw_a_text (1).csv", main="10")
    lines = cli("ingest").stdout.splitlines()
    assert lines[2].split() == ["new", "a3CQ", "mcq", "(3)", "model", "2", "1"]
    assert lines[3].startswith("Skipped inference_results/eval_raw_a_text (1).csv: its name gives no model")
    assert lines[4] == "1 new, 1 skipped. The warehouse is warehouse/spatialiq.duckdb."
    write_run("inference_results/eval_raw_bad_text.csv", main="7")
    result = cli("ingest", "--keep-going", code=1)
    assert 'Refused inference_results/eval_raw_bad_text.csv, line 2, column main: score "7"' in result.stderr
    assert "1 unchanged, 1 skipped, 1 refused." in result.stdout


def test_flags_describe_one_file(warehouse):
    path = write_run("in/results.csv", main="10")
    flags = [
        "--model",
        "m",
        "--choices",
        4,
        "--role",
        "checkpoint",
        "--family",
        "f",
        "--step",
        9,
        "--display-name",
        "M",
    ]
    assert "name exactly one file" in cli("ingest", "in", *flags, code=1).stderr
    assert "load it with --model" in cli("ingest", path, code=1).stderr
    cli("ingest", path, *flags)
    expected = {"model": "m4CQ", "modality": "mcq", "role": "checkpoint", "family": "f", "step": 9, "display_name": "M"}
    assert expected.items() <= json.loads(cli("runs", "--format", "json").stdout)[0].items()
    assert cli("remove", "m4CQ").stdout == "Removed m4CQ:mcq.\n"


@pytest.mark.parametrize(
    ("path", "message"),
    [("empty", "There are no result files in empty"), ("emtpy", "does not exist. Did you mean empty?")],
)
def test_ingest_of_nothing_is_an_error_that_creates_nothing(tmp_path, path, message):
    Path("empty").mkdir()
    assert message in cli("ingest", path, code=1).stderr
    assert [each.name for each in tmp_path.iterdir()] == ["empty"]


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
def test_the_progress_bar_shows_on_a_terminal_only(warehouse):
    assert "Loading runs" not in cli("ingest", write_run("eval_raw_a_text.csv", main="1")).output
    screen, terminal = os.openpty()
    command = [sys.executable, "-m", "spatialiq", "ingest", write_run("eval_raw_b_text.csv", main="0")]
    with subprocess.Popen(command, stderr=terminal, env=os.environ | {"TERM": "xterm"}):
        os.close(terminal)
        shown = b""
        try:
            while chunk := os.read(screen, 4096):
                shown += chunk
        except OSError:  # How Linux says that the other end has closed.
            pass
    os.close(screen)
    assert b"Loading runs" in shown


def test_the_warehouse_is_the_flag_or_the_environment_or_the_default(study_warehouse, warehouse, monkeypatch):
    assert "sim-human" not in cli("runs").stdout
    monkeypatch.setenv("SPATIALIQ_WAREHOUSE", str(study_warehouse))
    assert "sim-human" in cli("runs").stdout
    assert "sim-human" not in cli("runs", "--warehouse", warehouse).stdout


@pytest.mark.parametrize("command", main.commands)
def test_help_has_an_example(command):
    assert f"spatialiq {command}" in cli(command, "--help").stdout.partition("Example")[2]


def test_help_lists_every_command_once_under_its_job():
    jobs = cli("--help").stdout.partition("Load results:")[2]
    assert sorted(re.findall(r"(?m)^  (\w+)", jobs)) == sorted(main.commands)
    assert "Find what goes wrong:\n  diagnose" in jobs


def test_quick_commands_do_not_import_the_heavy_libraries(study_warehouse):
    script = (
        "import sys; from spatialiq.cli import main; main(sys.argv[1:], standalone_mode=False); print(*sys.modules)"
    )
    for arguments in (["--help"], ["query", "from paper.table_01_text_summary", "--warehouse", study_warehouse]):
        imported = set(python("-c", script, *arguments).stdout.split())
        assert imported & {"click", "pandas", "scipy", "matplotlib"} == {"click"}


def test_the_python_interface_mirrors_the_commands(warehouse):
    with spatialiq.connect() as opened:
        loaded = opened.ingest(write_run("results.csv", main="10"), model="m-step5", role="checkpoint")
        assert loaded.loc[0, ["status", "model", "step", "n_items"]].tolist() == ["new", "m-step5", 5, 2]
        assert opened.query("select avg(score) as mean from responses where task = ?", ["main"])["mean"].tolist() == [
            0.5
        ]
        manifest = opened.report("out", stage="analysis", groups="trained_text")
        assert manifest.loc[manifest.paper_id == "Table 4", "status"].tolist() == ["generated"]
        opened.remove("m-step5")
        assert opened.runs().empty
        with pytest.raises(spatialiq.SpatialIQError, match="role must be"):
            opened.ingest("results.csv", role="boss")
