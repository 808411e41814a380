"""The manual's examples run, and it leaves nothing public out."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest

from spatialiq.cli import main
from spatialiq.ingest.settings import SettingsFiles
from spatialiq.warehouse import definitions

from support import ROOT, cli, rows

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def examples(language):
    found = re.findall(rf"```{language}\n(.*?)```", MANUAL, re.DOTALL)
    assert found
    return found


def test_the_examples_run(study, study_warehouse, warehouse, tmp_path):
    shutil.copytree(study, "inference_results")
    shutil.copy(study_warehouse, warehouse)
    commands = re.findall(r'^spatialiq (runs|query [^"]*"[^"]*")', "".join(examples("sh")), re.MULTILINE)
    assert len(commands) == 4
    for command in commands:
        assert "sim-human" in cli(*shlex.split(command)).stdout
    [attaching] = [sql for sql in examples("sql") if sql.startswith("attach")]
    with duckdb.connect() as connection:
        assert connection.execute(attaching).fetchall()
    (tmp_path / "runs.toml").write_text(examples("toml")[0])
    assert SettingsFiles().for_file(tmp_path / "results.csv")["role"] == "checkpoint"


def test_the_examples_on_the_published_runs_run(published, published_warehouse, warehouse):
    shutil.copy(published_warehouse, warehouse)
    for sql in examples("sql"):
        assert sql.startswith("attach") or rows(warehouse, sql)
    questions = re.findall(r"^spatialiq ((?:leaderboard|compare|diagnose|check)[^#\n]*)", MANUAL, re.MULTILINE)
    assert len(questions) > 8
    for command in questions:
        assert cli(*shlex.split(command)).stdout
    for example in examples("console"):
        command, shown = example.removeprefix("$ spatialiq ").split("\n", 1)
        printed = cli(*shlex.split(command)).stdout
        assert [part for part in shown.split("…\n") if part not in printed] == []
    Path("inference_results").symlink_to(published / "inference_results")
    for code in examples("python"):
        exec(code, {})


def test_every_command_and_option_is_documented():
    names = [f"spatialiq {name}" for name in main.commands]
    names += [
        flag for command in main.commands.values() for each in command.params for flag in each.opts if "--" in flag
    ]
    assert [name for name in names if name not in MANUAL] == []


def test_every_public_view_and_owned_schema_is_documented(empty_warehouse):
    installed = definitions.all_definitions().values()
    names = {
        each.stem
        for each in installed
        if each.schema in ("main", "paper", "analysis", "checks") and each.stem != "found"
    } | {each.schema for each in installed}
    names |= {
        name
        for (name,) in rows(
            empty_warehouse, "select column_name from duckdb_columns() where schema_name in ('core', 'analysis')"
        )
    }
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https:)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
