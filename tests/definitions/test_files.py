"""How a `benchmark.toml` is found, stored, edited and refused by `ingest`."""

import json
from pathlib import Path

import pytest

from support import cli, files_in, rows, said, write_table

DEFINITION = Path("in/benchmark.toml")
BENCHMARKS = "select distinct benchmark from runs order by all"
CLUSTERS = "select count(distinct cluster), max(revision) from responses"


def scores(model="a", **columns):
    """Return four items in two scenes, each with two tasks."""
    return [
        {"model": model, "task": task, "item": item, "score": item % 2, "scene": item // 2, "height": item} | columns
        for task in ("part", "total")
        for item in range(4)
    ]


def define(keys="", name="mine", path=DEFINITION):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(f'name = "{name}"\n{keys}\n')


@pytest.fixture
def loaded(warehouse):
    write_table("in/a.csv", scores())
    define('title = "Mine"\ncolumns.cluster = "scene"')
    cli("ingest", "in")
    return warehouse


@pytest.mark.usefixtures("without_statistics")
def test_the_nearest_definition_applies_to_a_table(warehouse):
    for folder in ("in", "in/deep/er", "in/other"):
        write_table(f"{folder}/run.csv", scores(folder.replace("/", "-")))
    define()
    define(name="theirs", path="in/other/benchmark.toml")
    cli("ingest", "in")
    assert rows(warehouse, "select model, benchmark from runs order by all") == [
        ("in", "mine"),
        ("in-deep-er", "mine"),
        ("in-other", "theirs"),
    ]


@pytest.mark.usefixtures("without_statistics")
def test_a_definition_above_a_named_file_applies_to_it(warehouse):
    define()
    cli("ingest", write_table("in/deep/a.csv", scores()))
    assert rows(warehouse, BENCHMARKS) == [("mine",)]


@pytest.mark.usefixtures("without_statistics")
def test_columns_are_renamed_whatever_their_letter_case(warehouse):
    write_table("in/a.csv", [{"Policy": "a", "Skill": "x", "Question_ID": n, "correct": n % 2} for n in range(4)])
    define('columns = { model = "policy", task = "SKILL", item = "question_id", score = "Correct" }')
    cli("ingest", "in")
    assert rows(warehouse, "select model, task, count(item), avg(score) from responses group by all") == [
        ("a", "x", 4, 0.5)
    ]


def test_a_misspelled_column_is_refused_and_not_passed_over(warehouse):
    write_table("in/a.csv", [{"model": "a", "task": "x", "item": 1, "correct": 1}])
    define('columns.score = "corect"')
    refusal = said("ingest", "in", code=1)
    assert "there is no column corect, which columns.score in benchmark.toml names" in refusal
    assert "Did you mean correct?" in refusal


@pytest.mark.parametrize(("keys", "n_items"), [("", 4), ("ids_per_task = true", 8)])
def test_equal_ids_are_different_items_only_where_the_definition_says_so(warehouse, keys, n_items):
    write_table("in/a.csv", scores())
    define(keys)
    cli("ingest", "in")
    assert rows(warehouse, "select n_items from runs") == [(n_items,)]


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_settings_and_definitions_are_read_however_an_editor_saved_them(warehouse, encoding, newline):
    write_table("in/a.csv", scores())
    DEFINITION.write_text('name = "mine"\ntitle = "Café"\n', encoding, newline=newline)
    Path("in/runs.toml").write_text('["a.csv"]\ndisplay_name = "Élan"\n', encoding, newline=newline)
    cli("ingest", "in")
    assert "Café" in said("leaderboard")
    assert rows(warehouse, "select display_name from runs") == [("Élan",)]


def test_a_stray_first_line_in_json_lines_is_named_as_such(warehouse):
    define()
    Path("in/a.jsonl").write_text("# My run\n" + "".join(f"{json.dumps(row)}\n" for row in scores()))
    assert "a.jsonl, line 1: the JSON is cut off or malformed" in said("ingest", "in", code=1)


def test_a_second_ingest_leaves_the_warehouse_as_it_is(loaded):
    before = loaded.read_bytes()
    assert "1 unchanged" in said("ingest", "in")
    assert loaded.read_bytes() == before


def test_another_cluster_needs_neither_a_revision_nor_the_files(loaded):
    assert rows(loaded, CLUSTERS) == [(2, 1)]
    Path("in/a.csv").unlink()
    define('columns.cluster = "height"')
    cli("ingest", "in")
    assert rows(loaded, CLUSTERS) == [(4, 1)]


def test_a_deleted_definition_goes_on_applying(loaded):
    DEFINITION.unlink()
    write_table("in/b.csv", scores("b"))
    cli("ingest", "in")
    assert rows(loaded, "select model, benchmark from runs order by all") == [("a", "mine"), ("b", "mine")]
    assert rows(loaded, CLUSTERS) == [(2, 1)]
    assert "Mine" in said("leaderboard")


def test_a_definition_that_is_moved_up_a_folder_and_edited_takes_effect(loaded):
    DEFINITION.unlink()
    define('title = "Moved"', path="benchmark.toml")
    cli("ingest", "in")
    assert "Moved" in said("leaderboard")


@pytest.mark.usefixtures("without_statistics")
def test_another_benchmarks_definition_above_does_not_take_a_deleted_ones_place(loaded):
    DEFINITION.unlink()
    define(name="theirs", path="benchmark.toml")
    cli("ingest", "in")
    assert rows(loaded, BENCHMARKS) == [("mine",)]


@pytest.mark.usefixtures("without_statistics")
def test_renaming_a_benchmark_pairs_each_run_with_its_own_twin(warehouse):
    write_table("in/all.csv", scores("a") + scores("b", score=1))
    for name in ("old", "new"):
        define(name=name)
        summary = said("ingest", "in")
    assert ["same content as a:old;" in summary, "used to hold" in summary] == [True, False]


@pytest.mark.usefixtures("without_statistics")
@pytest.mark.parametrize(
    ("name", "keys", "message"),
    [
        ("mine", 'titel = "Mine"', "in/benchmark.toml, titel: there is no such key"),
        ("mine", "title = Mine", "in/benchmark.toml is not valid TOML"),
        ("mine", 'tasks.total.needs = ["prt"]', "in/benchmark.toml, tasks.total.needs: there is no task prt"),
        ("mine", 'tasks.total.needs = ["total"]', "in/benchmark.toml, tasks.total.needs: there is a cycle"),
        ("mine", 'headline = "sum"', "in/benchmark.toml, headline: there is no task sum"),
        ("mine", 'columns.cluster = "room"', "there is no column room, which columns.cluster"),
        ("MindCube", "", "in/benchmark.toml, name: MindCube is built in"),
    ],
)
def test_a_bad_definition_is_refused_with_its_file_and_key_and_nothing_is_lost(loaded, name, keys, message):
    write_table("in/b.csv", scores("b"))
    define(keys, name)
    before = files_in(".")
    assert message in said("ingest", "in", code=1)
    assert files_in(".") == before


@pytest.mark.usefixtures("without_statistics")
def test_two_definitions_of_one_benchmark_must_agree(warehouse):
    for folder, keys in (("one", "chance = 0.25"), ("two", "chance = 0.5")):
        write_table(f"in/{folder}/run.csv", scores(folder))
        define(keys, path=f"in/{folder}/benchmark.toml")
    assert "also defines mine, and the two differ" in said("ingest", "in", code=1)
    define("chance = 0.25  # The same.", path="in/two/benchmark.toml")
    assert "2 new" in said("ingest", "in")


def test_a_definition_elsewhere_takes_over_only_with_replace(loaded):
    write_table("other/b.csv", scores("b"))
    define('title = "Theirs"', path="other/benchmark.toml")
    assert "use --replace to make it the definition" in said("ingest", "other", code=1)
    cli("ingest", "other", "--replace")
    assert "Theirs" in said("leaderboard")


def test_an_items_rows_must_agree_on_a_factor(warehouse):
    records = scores()
    records[-1]["height"] = 9
    write_table("in/a.csv", records)
    define('factors = ["height"]')
    assert 'line 9, column height: the item "3" has "9" here but "3" on line 5' in said("ingest", "in", code=1)
