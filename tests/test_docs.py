"""The manual's examples run, and it leaves nothing public out."""

import re
import shlex
import shutil
from pathlib import Path

import duckdb
import pytest

from spatialiq.benchmarks import schema
from spatialiq.benchmarks.definition import parse_definition
from spatialiq.cli import main
from spatialiq.demo.study import Size
from spatialiq.demo.training import write_training
from spatialiq.ingest.settings import SettingsFiles
from spatialiq.report.html import page as html_page
from spatialiq.warehouse import sql_folders, sql_objects

from support import ROOT, cli, rows

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)


def examples(language, page=None):
    text = (ROOT / page).read_text(encoding="utf-8") if page else MANUAL
    found = re.findall(rf"```{language}\n(.*?)```", text, re.DOTALL)
    assert found
    return found


def assert_output_is_real(shown_examples):
    """An ellipsis on a line of its own stands for lines that are left out."""
    for example in shown_examples:
        command, shown = example.removeprefix("$ spatialiq ").split("\n", 1)
        printed = cli(*shlex.split(command)).output
        assert [part for part in shown.split("…\n") if part not in printed] == [], printed


@pytest.fixture
def as_in_the_readme(published, published_warehouse, warehouse, quick_figures, blank_figures):
    shutil.copy(published_warehouse, warehouse)
    Path("inference_results").symlink_to(published / "inference_results")
    return warehouse


def test_the_commands_run(as_in_the_readme, monkeypatch):
    monkeypatch.setattr(html_page, "render_page", lambda *given: b"")  # test_paper.py makes these runs' page.
    commands = [shlex.split(line, comments=True) for line in "".join(examples("sh")).splitlines()]
    assert {words[0] for words in commands} == {"spatialiq", "make"}
    ours = dict.fromkeys(tuple(words[1:]) for words in commands if words[0] == "spatialiq")
    assert {words[0] for words in ours} == main.commands.keys()
    for words in ours:
        result = cli(*words)
        assert result.stdout or "--output" in words


def test_the_queries_run_and_shown_output_is_real(as_in_the_readme):
    for sql in examples("sql"):
        if sql.startswith("attach"):
            with duckdb.connect() as connection:
                assert connection.execute(sql).fetchall()
        else:
            assert rows(as_in_the_readme, sql)
    of_other_data = [*examples("console", "README.md"), *examples("console", "docs/walkthrough.md")]
    assert_output_is_real(each for each in examples("console") if each not in of_other_data)


def test_the_readme_goes_from_real_output_to_a_table(reference, warehouse):
    source = reference / "data/harnesses/vlmevalkit/real-flat-two-models"
    shutil.copytree(source, "outputs", ignore=shutil.ignore_patterns("expected.json"))
    assert_output_is_real(examples("console", "README.md"))


def test_the_walk_through_does_a_whole_study(warehouse, quick_figures):
    demo = {each.name: each.default for each in main.commands["demo"].params}
    write_training(
        Path("study/inference_results"), Size(*map(demo.get, ("structures", "models", "checkpoints"))), demo["seed"]
    )
    assert_output_is_real(examples("console", "docs/walkthrough.md"))
    assert r"\textbf{61.8 ±1.9}" in Path("results.tex").read_text(encoding="utf-8")
    assert (Path("trend.png").exists(), Path("broken.html").read_text(encoding="utf-8").count("<article")) == (
        True,
        200,
    )


def test_the_manual_names_no_private_view():
    private = [name for name in sql_objects.all_objects() if not sql_objects.is_public(name)]
    # The page for maintainers shows how to write a view, which reads private ones.
    for_users = "\n".join(page.read_text(encoding="utf-8") for page in PAGES if page.name != "architecture.md")
    assert [name for name in private if re.search(rf"\b{re.escape(name)}\b", for_users)] == []


def test_the_python_and_the_settings_run(as_in_the_readme, tmp_path):
    names = {}
    for code in examples("python"):
        exec(code, names)
    assert Path("gains.png").exists()
    definition, for_harnesses, *settings = sorted(examples("toml"), key=lambda text: text.startswith('["'))
    assert parse_definition(for_harnesses, "benchmark.toml").harnesses[0].cluster == ["room"]
    assert parse_definition(definition, "benchmark.toml").traced_task == "total"
    (tmp_path / "runs.toml").write_text("\n".join(settings))
    assert SettingsFiles().for_file(tmp_path / "results.csv")["role"] == "checkpoint"


@pytest.mark.parametrize("keys", [schema.BenchmarkKeys, *schema.KEYS_UNDER.values()])
def test_every_key_of_a_definition_is_documented(keys):
    page = (ROOT / "docs/definitions.md").read_text(encoding="utf-8")
    assert [key for key in keys.model_fields if f"`{key}`" not in page] == []


def test_every_command_and_option_is_documented():
    names = [f"spatialiq {name}" for name in main.commands]
    names += [
        flag for command in main.commands.values() for each in command.params for flag in each.opts if "--" in flag
    ]
    assert [name for name in names if name not in MANUAL] == []


def test_every_public_view_check_and_owned_schema_is_documented(empty_warehouse):
    installed = sql_objects.all_objects().values()
    names = {each.stem for each in installed if sql_objects.is_public(each.name)} | {each.schema for each in installed}
    names |= sql_folders.schema_files("checks").keys()
    columns = "select column_name from duckdb_columns() where schema_name in ('core', 'analysis')"
    names |= {name for (name,) in rows(empty_warehouse, columns)}
    assert [name for name in names if f"`{name}`" not in MANUAL] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")):
        path = page.parent / target if target else page
        assert path.exists()
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
